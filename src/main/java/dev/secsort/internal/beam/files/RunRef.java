package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.storage.Workspace;
import dev.secsort.job.JobListener;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.security.MessageDigest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds a {@link Run} from any worker. Steps carry this in place of the plan, which is too large to
 * copy into each of thousands of splits: a worker reads that from the workspace, once.
 */
final class RunRef implements Serializable {
  private static final long serialVersionUID = 1;
  static final String PLAN_FILE = "plan";
  private static final Map<String, Run> STARTED_HERE = new ConcurrentHashMap<>();

  /** A worker is never told that a run is over, so it keeps only the last, and only softly. */
  private static SoftReference<Run> lastLoaded = new SoftReference<>(null);

  private record Stored(Plan plan, Destination destination) implements Serializable {}

  private final String folder;

  /** Whoever can write to the output's folder must not thereby choose what workers deserialize. */
  private final byte @Nullable [] planDigest;

  private RunRef(String folder, byte @Nullable [] planDigest) {
    this.folder = folder;
    this.planDigest = planDigest;
  }

  static RunRef publish(Run run) {
    String folder = run.workspace().folder();
    if (run.plan().placement().isInProcess()) {
      STARTED_HERE.put(folder, run);
      return new RunRef(folder, null);
    }
    byte[] stored = Serial.toBytes(new Stored(run.plan(), run.destination()));
    Serial.writeFile(folder + PLAN_FILE, stored);
    return new RunRef(folder, DigestUtils.sha256(stored));
  }

  static void withdraw(Run run) {
    STARTED_HERE.remove(run.workspace().folder());
  }

  String folder() {
    return folder;
  }

  Run get() {
    Run run = planDigest == null ? STARTED_HERE.get(folder) : load();
    if (run == null) {
      throw new SortException("the run was stopped, or this pipeline has been run before");
    }
    return run;
  }

  private Run load() {
    synchronized (RunRef.class) {
      Run run = lastLoaded.get();
      if (run == null || !run.workspace().folder().equals(folder)) {
        byte[] bytes = Serial.readFile(folder + PLAN_FILE);
        if (!MessageDigest.isEqual(planDigest, DigestUtils.sha256(bytes))) {
          throw new SortException("the plan in " + folder + " is damaged");
        }
        Stored stored = Serial.fromBytes(bytes, Stored.class);
        JobListener nobody = note -> {};
        run = new Run(stored.plan(), stored.destination(), Workspace.shared(folder), nobody);
        lastLoaded = new SoftReference<>(run);
      }
      return run;
    }
  }
}
