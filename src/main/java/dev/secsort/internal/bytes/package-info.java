/** Buffers, and eight bytes at a time. */
package dev.secsort.internal.bytes;
