package dev.secsort.internal.beam.groups;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.bytes.Words;
import dev.secsort.internal.sort.Records;
import java.io.Serializable;
import java.util.List;

/**
 * How the elements of one collection become {@link Records}.
 *
 * <p>A record's key is the encoded group key, the order's parts, and then the encoded value, which
 * so settles ties. Its payload is only the value's length: one byte, or else four.
 */
public record Grouping<InputT, K, T>(
    Keying.Keyed<InputT, K, T> keyed, List<KeyWriter<? super T>> order, GroupSettings settings)
    implements Serializable {

  /** Appends an element's record, and returns where that starts. */
  int writeRecord(InputT element, ByteSink out) {
    int record = Records.begin(out);
    Coders.encode(keyed.keyCoder(), keyed.key().apply(element), out);
    int groupEnd = out.size();
    T value = keyed.value().apply(element);
    for (int part = 0; part < order.size(); part++) {
      order.get(part).write(value, out);
    }
    int valueStart = out.size();
    Coders.encode(keyed.valueCoder(), value, out);
    int keyEnd = out.size();
    int length = keyEnd - valueStart;
    if (length <= 0xFF) {
      out.write(length);
    } else {
      out.writeWord((long) length << 32, Integer.BYTES);
    }
    Records.end(out, record, groupEnd, keyEnd);
    return record;
  }

  /** Where a record's value starts. It ends where the payload starts. */
  static int valueStart(byte[] bytes, int record) {
    int payload = Records.payloadStart(bytes, record);
    return payload
        - (Records.payloadLength(bytes, record) == 1
            ? bytes[payload] & 0xFF
            : (int) (Words.bigEndian(bytes, payload) >>> 32));
  }
}
