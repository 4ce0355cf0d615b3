package dev.secsort.internal.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.secsort.internal.message.Messages;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Local files, through java.nio. Beam's local file system cannot sync, reads brackets in a folder's
 * name as a glob, and makes missing folders, which would revive deleted scratch space.
 */
final class LocalStore implements Store, Tree {
  /** Java has no exception of its own for these, and a glob can give either. */
  private static final Set<String> CANNOT_EXIST = Set.of("Not a directory", "File name too long");

  @Override
  public Tree treeOf(String glob) {
    return this;
  }

  @Override
  public @Nullable Entry find(String path) throws IOException {
    Path file = Storage.localPath(path);
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(file, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      return Files.isSymbolicLink(file) ? new Entry(path, Entry.Kind.LINK_TO_NOTHING, 0) : null;
    } catch (FileSystemException e) {
      if (e.getReason() != null && CANNOT_EXIST.contains(e.getReason())) {
        return null;
      }
      throw e;
    }
    if (attributes.isDirectory()) {
      return Entry.folder(path);
    } else if (path.endsWith("/")) {
      return null;
    }
    // The files of /proc claim to be empty.
    boolean isPipe = !attributes.isRegularFile() || file.toAbsolutePath().startsWith("/proc");
    return new Entry(path, isPipe ? Entry.Kind.PIPE : Entry.Kind.FILE, attributes.size());
  }

  @Override
  public List<Entry> list(String folder, Predicate<String> wanted) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(Storage.localPath(folder))) {
      for (Path child : listing) {
        String name = child.getFileName().toString();
        if (wanted.test(name)) {
          Entry entry = find(folder + name);
          if (entry != null) {
            entries.add(entry);
          } else if (Files.exists(child)) {
            throw new IOException("the name " + Messages.quote(name) + " is not valid text");
          }
        }
      }
    } catch (DirectoryIteratorException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    return entries;
  }

  @Override
  public @Nullable Version versionOf(String path) throws IOException {
    Path file = Storage.localPath(path);
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      // Not the file key, whose device number differs between the machines that share a mount.
      boolean hasInodes = file.getFileSystem().supportedFileAttributeViews().contains("unix");
      Object id = hasInodes ? Files.getAttribute(file, "unix:ino") : now.creationTime();
      return new Version(id.toString(), now.size(), now.lastModifiedTime().toInstant(), false);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  @Override
  public boolean filesCanGrow() {
    return true;
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    return FileChannel.open(Storage.localPath(path));
  }

  @Override
  public WritableByteChannel create(String path) throws IOException {
    return FileChannel.open(Storage.localPath(path), CREATE_NEW, WRITE);
  }

  @Override
  public WritableByteChannel createReplacement(String path, String target, long bytes)
      throws IOException {
    Path file = Storage.localPath(path);
    Path replaced = Storage.localPath(target);
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (view == null || !Files.exists(replaced)) {
      return create(path);
    }
    PosixFileAttributes old = Files.readAttributes(replaced, PosixFileAttributes.class);
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (IOException e) {
      // Only root may give a file away.
    }
    view.setPermissions(old.permissions());
    return FileChannel.open(file, WRITE);
  }

  @Override
  public void rename(List<String> from, List<String> to) throws IOException {
    for (int i = 0; i < from.size(); i++) {
      Files.move(Storage.localPath(from.get(i)), Storage.localPath(to.get(i)), ATOMIC_MOVE);
    }
    to.stream().map(Storage::folderOf).distinct().forEach(LocalStore::sync);
  }

  private static void sync(String folder) {
    try (FileChannel channel = FileChannel.open(Storage.localPath(folder))) {
      channel.force(true);
    } catch (IOException e) {
      // Not every system can sync a folder, and the files are already in place.
    }
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    for (String path : paths) {
      Files.deleteIfExists(Storage.localPath(path));
    }
  }
}
