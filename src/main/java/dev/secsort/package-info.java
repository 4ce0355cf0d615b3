/**
 * Secondary sort on Apache Beam: {@link dev.secsort.SecondarySort} for any collection, and {@link
 * dev.secsort.SortFiles} for files. All under {@code dev.secsort.internal} may change in any
 * release.
 */
package dev.secsort;
