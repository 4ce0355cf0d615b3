/**
 * What is done with sorted groups: the {@link dev.secsort.internal.group.GroupOperator} mechanism,
 * which works the same on a group in one task and on a group that is cut over many.
 */
package dev.secsort.internal.group;
