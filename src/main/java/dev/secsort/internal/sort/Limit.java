package dev.secsort.internal.sort;

import java.io.Serializable;

/** Keeps the first or the last {@code rows} rows of each group. */
public record Limit(long rows, boolean fromEnd) implements Serializable {}
