/** CSV, TSV and their kin: finding the dialect and the header, scanning rows, and writing lines. */
package dev.secsort.internal.format.delimited;
