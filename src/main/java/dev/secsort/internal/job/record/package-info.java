/** Turns rows of any format into records: a key, the fields that operators read, and a payload. */
package dev.secsort.internal.job.record;
