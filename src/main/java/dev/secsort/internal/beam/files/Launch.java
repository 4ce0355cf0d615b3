package dev.secsort.internal.beam.files;

import dev.secsort.error.UsageException;
import dev.secsort.internal.beam.Engine;
import dev.secsort.internal.format.Opener;
import dev.secsort.internal.job.plan.Job;
import dev.secsort.internal.job.plan.Plan;
import dev.secsort.internal.job.plan.Planner;
import dev.secsort.internal.job.plan.Tuning;
import dev.secsort.internal.job.write.Destination;
import dev.secsort.internal.request.JobBinder;
import dev.secsort.internal.request.Request;
import dev.secsort.job.JobListener;
import dev.secsort.job.JobOptions;
import dev.secsort.job.SortSummary;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Takes a job from its options to a planned run, refusing what cannot work before any starts. */
public final class Launch {
  private final Request request;
  private final Engine engine;
  private final Environment.Factory environments;
  private final Tuning tuning;

  /** Checks all that can be checked without a file system. */
  public Launch(JobOptions options, Engine engine, Tuning tuning) {
    this.tuning = tuning;
    this.engine = engine;
    environments = Environment.on(engine);
    request = Request.parse(environments.admit(options));
  }

  /** Plans the job, and adds it to a pipeline that someone else will run. */
  public PCollection<SortSummary> expand(PBegin begin, JobListener listener) {
    if (engine.speculates()) {
      // The copy that loses is killed at any point, such as just after it has deleted _SUCCESS.
      throw new UsageException(
          "inside a pipeline, SortFiles publishes from a task, which spark.speculation would run twice at once; turn that off, or call SortFiles.run");
    }
    return new FileJob(plan(listener), true).expand(begin);
  }

  /** The caller closes the run. */
  Run plan(JobListener listener) {
    Destination destination = Destination.of(request.options());
    request.options().allInputs().forEach(destination::requireApartFrom);
    Environment environment = environments.open(request.options(), destination);
    try {
      return new Run(
          plan(environment.opener(), destination, listener), destination, environment, listener);
    } catch (RuntimeException e) {
      environment.close();
      throw e;
    }
  }

  private Plan plan(Opener opener, Destination destination, JobListener listener) {
    Job job = JobBinder.bind(request, opener, listener);
    if (destination.rejects() != null) {
      job.input().requireApartFrom(destination.rejects());
    }
    return Planner.plan(request.options(), job, engine.placement(), engine.threads(), tuning);
  }
}
