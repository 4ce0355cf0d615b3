package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.internal.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import org.apache.beam.sdk.util.SerializableUtils;

/** Small values that pass between the steps of one run. They never outlive it. */
final class Serial {
  private Serial() {}

  static byte[] toBytes(Serializable value) {
    return SerializableUtils.serializeToByteArray(value);
  }

  static <T> T fromBytes(byte[] bytes, Class<T> type) {
    return type.cast(SerializableUtils.deserializeFromByteArray(bytes, type.getName()));
  }

  static void writeFile(String path, byte[] bytes) {
    try (WritableByteChannel file = Storage.create(path)) {
      Storage.writeFully(ByteBuffer.wrap(bytes), file);
    } catch (IOException e) {
      throw SortException.cannot("write " + path, e);
    }
  }

  static byte[] readFile(String path) {
    try (InputStream file = Channels.newInputStream(Storage.open(path))) {
      return file.readAllBytes();
    } catch (IOException e) {
      throw SortException.cannot("read " + path, e);
    }
  }
}
