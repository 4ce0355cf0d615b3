/** The Beam steps of the file job, and the environment that they run in. */
package dev.secsort.internal.beam.files;
