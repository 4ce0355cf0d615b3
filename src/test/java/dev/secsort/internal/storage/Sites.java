package dev.secsort.internal.storage;

import dev.secsort.cloud.StandInCloud;
import dev.secsort.cloud.StandInS3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.beam.sdk.io.hdfs.HadoopFileSystemOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** Local files, a real HDFS, and stand-ins for Cloud Storage and S3, all on loopback. */
final class Sites implements AutoCloseable {
  enum Kind {
    LOCAL,
    HDFS,
    GCS,
    S3
  }

  final StandInCloud cloud = new StandInCloud();
  final StandInS3 s3 = new StandInS3();
  final PipelineOptions options;
  private final Path folder;
  private final MiniDFSCluster hdfs;
  private int sitesMade;

  Sites(Path folder) throws IOException {
    this.folder = folder;
    Configuration settings = new Configuration();
    settings.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, folder.resolve("hdfs").toString());
    // A client that closes a file soon after writing it would wait 400 ms for the name node.
    settings.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    settings.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    hdfs = new MiniDFSCluster.Builder(settings).build();
    List<String> all = new ArrayList<>(cloud.options());
    all.addAll(s3.options());
    all.add("--targetParallelism=2");
    options = PipelineOptionsFactory.fromArgs(all.toArray(String[]::new)).create();
    options.as(S3Options.class).setS3UploadBufferSizeBytes(5 << 20); // As on a small heap.
    options
        .as(HadoopFileSystemOptions.class)
        .setHdfsConfiguration(List.of(new Configuration(settings)));
    FileSystems.setDefaultPipelineOptions(options);
  }

  /** A new, empty one. */
  Site open(Kind kind) throws IOException {
    String name = "site" + sitesMade++ + "/";
    return switch (kind) {
      case LOCAL -> new Site.Local(Files.createDirectory(folder.resolve(name)));
      case HDFS -> new Site.Hdfs(hdfs.getFileSystem(), "/" + name);
      case GCS -> new Site.Bucket("gs", cloud.storage.objects, name);
      case S3 -> new Site.Bucket("s3", s3.objects, name);
    };
  }

  @Override
  public void close() {
    cloud.close();
    s3.close();
    hdfs.close();
  }
}
