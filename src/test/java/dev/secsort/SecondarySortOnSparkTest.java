package dev.secsort;

import dev.secsort.testing.Pipelines;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.junit.jupiter.api.extension.RegisterExtension;

class SecondarySortOnSparkTest extends SecondarySortContract {
  @RegisterExtension
  final TestPipelineExtension pipelines =
      TestPipelineExtension.fromOptions(Pipelines.spark("TestSparkRunner"));
}
