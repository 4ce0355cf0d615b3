package dev.secsort.internal.storage;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.scratch.Extent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value on its way from one step to another, which may be too large for many like it to be on one
 * heap. A large one waits in the workspace. Each {@link #open} gives a copy of its own.
 */
public final class Parcel<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int LARGEST_INLINE = 16 << 10;

  private final Class<T> type;

  /** The value; or its digest, so that whoever can write the file cannot choose what is read. */
  private final byte[] bytes;

  private final @Nullable Section file;

  private Parcel(Class<T> type, byte[] bytes, @Nullable Section file) {
    this.type = type;
    this.bytes = bytes;
    this.file = file;
  }

  public static <T extends Serializable> Parcel<T> of(Class<T> type, T value, Workspace workspace) {
    ByteSink packed = new ByteSink();
    try (ObjectOutputStream out = new ObjectOutputStream(packed)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] bytes = packed.toArray();
    if (bytes.length <= LARGEST_INLINE) {
      return new Parcel<>(type, bytes, null);
    }
    try (SectionWriter writer = new SectionWriter(workspace.newPath("parcel"))) {
      writer.sink().write(bytes);
      return new Parcel<>(type, DigestUtils.sha256(bytes), writer.cut());
    }
  }

  public T open() {
    byte[] packed = bytes;
    if (file != null) {
      packed = file.read(0);
      if (!MessageDigest.isEqual(bytes, DigestUtils.sha256(packed))) {
        throw Extent.damaged(file.path(), false);
      }
    }
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(packed))) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
