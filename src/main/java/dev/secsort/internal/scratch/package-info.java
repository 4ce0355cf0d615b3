/** Private, checksummed temporary files. */
package dev.secsort.internal.scratch;
