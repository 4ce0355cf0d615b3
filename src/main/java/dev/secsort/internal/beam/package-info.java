/** The Beam steps of both transforms, and what they need to know of their runner. */
package dev.secsort.internal.beam;
