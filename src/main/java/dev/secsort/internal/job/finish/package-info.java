/** Sorts partitions, runs the operators on them and on cut groups, and writes pieces of output. */
package dev.secsort.internal.job.finish;
