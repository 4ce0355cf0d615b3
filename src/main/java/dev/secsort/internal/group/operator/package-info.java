/** The operators: distinct, join, added columns, limits and summaries, applied in that order. */
package dev.secsort.internal.group.operator;
