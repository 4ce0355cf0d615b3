package dev.secsort.internal.beam.files;

import java.nio.ByteBuffer;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;

/**
 * The element of the file job's shuffle: {@code (partition, (place, body))}.
 *
 * <p>The place is (range, split, sequence) in big-endian bytes, which is what SortValues orders by.
 * So a partition's blocks arrive range by range and, in each range, in the order of the input,
 * whichever order the runner delivered them in.
 */
final class Block {
  static final KvCoder<Integer, KV<byte[], byte[]>> CODER =
      KvCoder.of(VarIntCoder.of(), KvCoder.of(ByteArrayCoder.of(), ByteArrayCoder.of()));

  /** The partition that carries the splits' reports in place of rows. */
  static final int REPORTS = -1;

  /** The range, ahead of all others, of the notice that a split met a bad row. */
  static final int GIVE_UP = -1;

  private Block() {}

  static KV<Integer, KV<byte[], byte[]>> of(
      int partition, int range, int split, long sequence, byte[] body) {
    ByteBuffer place = ByteBuffer.allocate(2 * Integer.BYTES + Long.BYTES);
    place.putInt(range - GIVE_UP).putInt(split).putLong(sequence);
    return KV.of(partition, KV.of(place.array(), body));
  }

  static int range(KV<byte[], byte[]> block) {
    return ByteBuffer.wrap(block.getKey()).getInt() + GIVE_UP;
  }
}
