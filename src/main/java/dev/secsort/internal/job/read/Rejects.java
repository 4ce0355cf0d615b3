package dev.secsort.internal.job.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Slices;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.format.RowBatch;
import dev.secsort.internal.sort.Records;
import dev.secsort.internal.storage.Section;
import dev.secsort.internal.storage.SectionLog;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/**
 * One split's rejected rows. They wait in a work file, since their line numbers are not yet known:
 * each is a record whose key is its file, line and reason, and whose payload is its last CSV field.
 */
public final class Rejects implements AutoCloseable {
  private static final byte[] COMMA = {','};

  private final SectionLog log;
  private final ByteSink record = new ByteSink();

  public Rejects(String path) {
    log = new SectionLog(path);
  }

  void add(int file, RowBatch rows, int row, String reason) {
    record.clear();
    int start = Records.begin(record);
    int keyStart = record.size();
    record.writeWord(file, Long.BYTES);
    record.writeWord(rows.line(row), Long.BYTES);
    record.write(reason.getBytes(UTF_8));
    int keyEnd = record.size();
    Slices whole = rows.original();
    Quoting.writeField(whole.bytes(), whole.from(row), whole.to(row), COMMA, record);
    record.write('\n');
    Records.end(record, start, keyStart, keyEnd);
    log.accept(record.bytes(), start);
  }

  List<Section> finish() {
    List<Section> sections = log.take();
    log.close();
    return sections;
  }

  @Override
  public void close() {
    log.close();
  }

  static void writeHeader(Consumer<ByteBuffer> out) {
    out.accept(ByteBuffer.wrap("file,line,reason,row\n".getBytes(UTF_8)));
  }

  /** Writes a split's rejects as CSV, with {@code lineBase} added to their lines. */
  static void writeRows(
      List<Section> sections, List<InputFile> files, long lineBase, Consumer<ByteBuffer> out) {
    ByteSink text = new ByteSink();
    for (Section section : sections) {
      text.clear();
      SectionLog.replay(
          List.of(section),
          (bytes, at) -> {
            SplitReport.Failure fault = faultOf(bytes, at);
            writeField(files.get(fault.file()).name(), text);
            writeField(Long.toString(lineBase + fault.line()), text);
            writeField(fault.reason(), text);
            text.append(bytes, Records.payloadStart(bytes, at), Records.payloadLength(bytes, at));
          });
      out.accept(ByteBuffer.wrap(text.bytes(), 0, text.size()));
    }
  }

  static SplitReport.Failure firstOf(Section section) {
    return faultOf(section.read(Words.SLACK), 0);
  }

  private static SplitReport.Failure faultOf(byte[] bytes, int record) {
    int key = Records.keyStart(bytes, record);
    int reason = key + 2 * Long.BYTES;
    return new SplitReport.Failure(
        (int) Words.bigEndian(bytes, key),
        Words.bigEndian(bytes, key + Long.BYTES),
        new String(bytes, reason, Records.payloadStart(bytes, record) - reason, UTF_8));
  }

  private static void writeField(String value, ByteSink out) {
    ByteSink text = ByteSink.of(value.getBytes(UTF_8));
    Quoting.writeField(text.bytes(), 0, text.size(), COMMA, out);
    out.write(',');
  }
}
