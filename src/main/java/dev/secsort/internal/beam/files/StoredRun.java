package dev.secsort.internal.beam.files;

import dev.secsort.error.SortException;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.storage.SharedWorkspace;
import dev.secsort.job.JobListener;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;

/** A run whose plan is a file in a shared workspace, which each worker reads once. */
final class StoredRun implements RunRef {
  private static final long serialVersionUID = 1;

  static final String PLAN_FILE = "plan";

  /** A worker is never told that a run is over, so it keeps only the last, and only softly. */
  private static SoftReference<Run> lastLoaded = new SoftReference<>(null);

  private record Stored(Plan plan, Destination destination) implements Serializable {}

  private final String folder;

  /** Whoever can write to the output's folder must not thereby choose what workers deserialize. */
  private final byte[] planDigest;

  private StoredRun(String folder, byte[] planDigest) {
    this.folder = folder;
    this.planDigest = planDigest;
  }

  static StoredRun write(Run run) {
    String folder = run.workspace().folder();
    byte[] stored = Serial.toBytes(new Stored(run.plan(), run.destination()));
    Serial.writeFile(folder + PLAN_FILE, stored);
    return new StoredRun(folder, DigestUtils.sha256(stored));
  }

  @Override
  public Run get() {
    synchronized (StoredRun.class) {
      Run run = lastLoaded.get();
      if (run == null || !run.workspace().folder().equals(folder)) {
        run = load();
        lastLoaded = new SoftReference<>(run);
      }
      return run;
    }
  }

  private Run load() {
    byte[] bytes = Serial.readFile(folder + PLAN_FILE);
    if (!MessageDigest.isEqual(planDigest, DigestUtils.sha256(bytes))) {
      throw new SortException("the plan in " + folder + " is damaged");
    }
    Stored stored = Serial.fromBytes(bytes, Stored.class);
    String tempDir = stored.plan().options().tempDir();
    Environment environment =
        new SharedStorage(new SharedWorkspace(folder, tempDir), tempDir, stored.destination());
    JobListener nobody = note -> {};
    return new Run(stored.plan(), stored.destination(), environment, nobody);
  }
}
