/** Order-preserving keys, the parsers of numbers and times, and exact arithmetic on them. */
package dev.secsort.internal.order;
