/** The failures of a file job. */
package dev.secsort.error;
