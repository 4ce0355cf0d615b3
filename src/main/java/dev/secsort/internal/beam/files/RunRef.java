package dev.secsort.internal.beam.files;

import java.io.Serializable;

/**
 * Finds a {@link Run} from any worker. Steps carry this in place of the plan, which is too large to
 * copy into each of thousands of splits.
 */
interface RunRef extends Serializable {
  Run get();
}
