/**
 * What a job needs of a file format, in and out, and how users name columns. Each format has a
 * package of its own below this one.
 */
package dev.secsort.internal.format;
