package dev.secsort.sort;

/** Takes records one at a time. It must copy any that it wants to keep. */
public interface RecordSink {
  void accept(byte[] bytes, int record);
}
