package dev.secsort.internal.order;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is known, before any value is read, about how numbers and times are written.
 *
 * @param decimalMark {@code '.'} or {@code ','} if the user stated it
 * @param timeFormat a java.time pattern if the user stated one
 * @param commaIsLikely the file is of a kind that goes with decimal commas, so that {@code 1.234}
 *     may well mean 1234 and cannot be taken as the standard spelling
 */
public record Spellings(
    @Nullable Character decimalMark, @Nullable String timeFormat, boolean commaIsLikely)
    implements Serializable {}
