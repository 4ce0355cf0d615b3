/** Files, globs, compression and publishing, on any file system. */
package dev.secsort.internal.storage;
