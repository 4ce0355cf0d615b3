package dev.secsort.internal.storage;

import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.io.FileSystem;
import org.apache.beam.sdk.io.FileSystemRegistrar;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * The options that Beam's file systems were last set up with, in a driver or on a worker. Beam
 * tells them only to a registrar, so this is one, with no file system of its own.
 */
public final class FileSystemOptions implements FileSystemRegistrar {
  private static volatile @Nullable PipelineOptions current;

  @Override
  public Iterable<FileSystem<?>> fromOptions(PipelineOptions options) {
    remember(options);
    return List.of();
  }

  private static void remember(PipelineOptions options) {
    current = options;
  }

  /** An option of one of Beam's modules, or null if that is not on the class path. */
  static @Nullable Object get(String type, String getter) {
    PipelineOptions options = current;
    try {
      Class<? extends PipelineOptions> view = Class.forName(type).asSubclass(PipelineOptions.class);
      return options == null ? null : view.getMethod(getter).invoke(options.as(view));
    } catch (ClassNotFoundException e) {
      return null;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot call Beam's " + getter, e);
    }
  }

  /** Changes such an option, and sets the file systems up anew. */
  static void set(String type, String setter, Object value) {
    PipelineOptions options = Objects.requireNonNull(current);
    try {
      Class<? extends PipelineOptions> view = Class.forName(type).asSubclass(PipelineOptions.class);
      view.getMethod(setter, value.getClass()).invoke(options.as(view), value);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot call Beam's " + setter, e);
    }
    FileSystems.setDefaultPipelineOptions(options);
  }
}
