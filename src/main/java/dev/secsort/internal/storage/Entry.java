package dev.secsort.internal.storage;

/**
 * What a folder holds under one name.
 *
 * @param path ends with a slash if this is a folder
 */
record Entry(String path, Kind kind, long size) {
  enum Kind {
    FILE,
    FOLDER,
    /** Or a device, or anything else that can be read only once. */
    PIPE,
    LINK_TO_NOTHING
  }

  static Entry folder(String path) {
    return new Entry(path.endsWith("/") ? path : path + "/", Kind.FOLDER, 0);
  }

  boolean isFolder() {
    return kind == Kind.FOLDER;
  }

  String name() {
    return Storage.nameOf(isFolder() ? path.substring(0, path.length() - 1) : path);
  }
}
