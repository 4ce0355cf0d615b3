/** Reads splits as records, and keeps account of every row. */
package dev.secsort.internal.job.read;
