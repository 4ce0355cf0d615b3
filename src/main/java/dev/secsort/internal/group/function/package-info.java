/** The functions of added columns and summaries. */
package dev.secsort.internal.group.function;
