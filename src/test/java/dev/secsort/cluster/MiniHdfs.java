package dev.secsort.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/**
 * HDFS on loopback, in a folder. It prints its port, and then runs each line of its input as a
 * tab-separated {@code hdfs dfs} command, answering with the exit status.
 */
public final class MiniHdfs {
  private MiniHdfs() {}

  public static void main(String[] args) throws Exception {
    Configuration settings = new Configuration();
    settings.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, args[0]);
    try (MiniDFSCluster hdfs = new MiniDFSCluster.Builder(settings).build()) {
      System.out.println(hdfs.getNameNodePort());
      BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = commands.readLine(); line != null; line = commands.readLine()) {
        System.out.println("status " + new FsShell(settings).run(line.split("\t", -1)));
      }
    }
  }
}
