/** The Beam steps of {@code SecondarySort}. */
package dev.secsort.internal.beam.groups;
