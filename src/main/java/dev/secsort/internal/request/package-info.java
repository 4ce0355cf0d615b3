/**
 * Turns options into a job: parses them, finds their columns, chooses types, and picks the formats
 * and operators. It is the one place that knows those by name.
 */
package dev.secsort.internal.request;
