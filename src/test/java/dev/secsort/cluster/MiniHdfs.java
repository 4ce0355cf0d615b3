package dev.secsort.cluster;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** HDFS on loopback, in a folder. It prints its two ports, and runs until its input ends. */
public final class MiniHdfs {
  private MiniHdfs() {}

  public static void main(String[] args) throws IOException {
    Configuration settings = new Configuration();
    settings.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, args[0]);
    try (MiniDFSCluster hdfs = new MiniDFSCluster.Builder(settings).build()) {
      System.out.println(
          hdfs.getNameNodePort() + " " + hdfs.getNameNode().getHttpAddress().getPort());
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
