/** Records, ranges, radix sort and merge. */
package dev.secsort.internal.sort;
