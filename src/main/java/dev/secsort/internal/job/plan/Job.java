package dev.secsort.internal.job.plan;

import dev.secsort.internal.format.OutputFormat;
import dev.secsort.internal.group.OperatorChain;

/** What a job does, with its columns found and its types chosen, whatever its size or runner. */
public record Job(Input input, OperatorChain operators, OutputFormat output) {}
