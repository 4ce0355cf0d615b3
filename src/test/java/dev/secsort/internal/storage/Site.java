package dev.secsort.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;

/** A folder on one kind of file system, which a test reaches without the code that it tests. */
interface Site {
  /** Ends with a slash. */
  String root();

  /** Another file takes the name, if one has it. */
  void put(String name, byte[] bytes) throws IOException;

  /** Every file below the root, hidden or not, by name. */
  Map<String, String> files() throws IOException;

  default void put(String name, String text) throws IOException {
    put(name, text.getBytes(UTF_8));
  }

  record Local(Path folder) implements Site {
    @Override
    public String root() {
      return folder + "/";
    }

    @Override
    public void put(String name, byte[] bytes) throws IOException {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.move(Files.write(folder.resolve("draft"), bytes), folder.resolve(name), ATOMIC_MOVE);
    }

    @Override
    public Map<String, String> files() throws IOException {
      Map<String, String> files = new TreeMap<>();
      try (Stream<Path> all = Files.walk(folder)) {
        for (Path file : all.filter(Files::isRegularFile).toList()) {
          files.put(folder.relativize(file).toString(), Files.readString(file, ISO_8859_1));
        }
      }
      return files;
    }
  }

  record Hdfs(FileSystem client, String folder) implements Site {
    @Override
    public String root() {
      return client.getUri() + folder;
    }

    org.apache.hadoop.fs.Path path(String name) {
      return new org.apache.hadoop.fs.Path(folder + name);
    }

    @Override
    public void put(String name, byte[] bytes) throws IOException {
      try (OutputStream out = client.create(path(name))) {
        out.write(bytes);
      }
    }

    @Override
    public Map<String, String> files() throws IOException {
      Map<String, String> files = new TreeMap<>();
      for (RemoteIterator<LocatedFileStatus> all = client.listFiles(path(""), true);
          all.hasNext(); ) {
        org.apache.hadoop.fs.Path file = all.next().getPath();
        try (InputStream in = client.open(file)) {
          String name = file.toUri().getPath().substring(folder.length());
          files.put(name, new String(in.readAllBytes(), ISO_8859_1));
        }
      }
      return files;
    }
  }

  record Bucket(String scheme, Map<String, byte[]> objects, String prefix) implements Site {
    @Override
    public String root() {
      return scheme + "://bucket/" + prefix;
    }

    @Override
    public void put(String name, byte[] bytes) {
      objects.put(prefix + name, bytes);
    }

    @Override
    public Map<String, String> files() {
      Map<String, String> files = new TreeMap<>();
      objects.forEach(
          (key, bytes) -> {
            if (key.startsWith(prefix)) {
              files.put(key.substring(prefix.length()), new String(bytes, ISO_8859_1));
            }
          });
      return files;
    }
  }
}
