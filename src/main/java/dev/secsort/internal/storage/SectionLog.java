package dev.secsort.internal.storage;

import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.sort.RecordSink;
import dev.secsort.internal.sort.Records;
import java.util.ArrayList;
import java.util.List;

/** Passes records to a later step through a work file, in sections small enough to read whole. */
public final class SectionLog implements RecordSink, AutoCloseable {
  private final SectionWriter writer;
  private List<Section> sections = new ArrayList<>();

  public SectionLog(String path) {
    writer = new SectionWriter(path);
  }

  @Override
  public void accept(byte[] bytes, int record) {
    writer.sink().append(bytes, record, Records.size(bytes, record));
    if (writer.isFull()) {
      sections.add(writer.cut());
    }
  }

  /** The records added since the last call. They can be replayed once this log is closed. */
  public List<Section> take() {
    if (writer.sink().size() > 0) {
      sections.add(writer.cut());
    }
    List<Section> taken = sections;
    sections = new ArrayList<>();
    return taken;
  }

  public static void replay(List<Section> sections, RecordSink sink) {
    for (Section section : sections) {
      byte[] bytes = section.read(Words.SLACK);
      for (int at = 0; at < section.length(); at = Records.next(bytes, at)) {
        sink.accept(bytes, at);
      }
    }
  }

  @Override
  public void close() {
    writer.close();
  }
}
