package dev.secsort.cloud;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.GZIPInputStream;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.util.DoFnInfo;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.util.StringUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Cloud Storage and the Dataflow service, on loopback. A submitted job is rebuilt from its JSON and
 * run on DirectRunner, so it has only what a worker would be sent.
 */
public final class StandInCloud implements AutoCloseable {
  public final StandInStorage storage;
  final List<JsonNode> jobs = new CopyOnWriteArrayList<>();
  volatile boolean refusesJobs;

  /** Steps then get the objects that the step before gave, as where a worker fuses them. */
  volatile boolean fusesSteps;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final String root;
  private volatile CompletableFuture<?> running = new CompletableFuture<>();

  public StandInCloud() throws IOException {
    server = newServer();
    root = "http://127.0.0.1:" + server.getAddress().getPort();
    storage = new StandInStorage(root);
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  static HttpServer newServer() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true"); // Else each reply waits 40 ms.
    return HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  }

  /** The Beam options that point everything here, and look for no credentials. */
  public List<String> options() {
    return List.of(
        "--project=test-project",
        "--region=test-region",
        "--credentialFactoryClass=org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory",
        "--gcsEndpoint=" + root + "/storage/v1/",
        "--dataflowEndpoint=" + root + "/",
        "--tempLocation=gs://bucket/temp");
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      boolean packed = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
      byte[] body =
          (packed ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody())
              .readAllBytes();
      URI uri = exchange.getRequestURI();
      StandInStorage.Reply reply =
          uri.getPath().startsWith("/v1b3/")
              ? dataflow(uri.getPath(), body)
              : storage.answer(
                  exchange.getRequestMethod(),
                  uri,
                  exchange.getRequestHeaders().getFirst("Range"),
                  body);
      byte[] bytes =
          reply.body() instanceof byte[] raw
              ? raw
              : new ObjectMapper().writeValueAsBytes(reply.body());
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      reply.headers().forEach(exchange.getResponseHeaders()::set);
      exchange.sendResponseHeaders(reply.status(), bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private StandInStorage.Reply dataflow(String path, byte[] body) throws IOException {
    if (!path.endsWith("/jobs")) {
      String state =
          !running.isDone() ? "RUNNING" : running.isCompletedExceptionally() ? "FAILED" : "DONE";
      return StandInStorage.Reply.ok(Map.of("id", "job-1", "currentState", "JOB_STATE_" + state));
    } else if (refusesJobs) {
      return StandInStorage.Reply.error(403, "Dataflow is not enabled in this project");
    }
    JsonNode job = new ObjectMapper().readTree(body);
    jobs.add(job);
    running = CompletableFuture.runAsync(() -> run(job), threads);
    return StandInStorage.Reply.ok(Map.of("id", "job-1"));
  }

  /** Our jobs are one chain of steps. */
  @SuppressWarnings("unchecked")
  private void run(JsonNode job) {
    DirectOptions options =
        PipelineOptionsFactory.fromArgs(options().toArray(String[]::new)).as(DirectOptions.class);
    options.setEnforceEncodability(!fusesSteps);
    options.setEnforceImmutability(!fusesSteps);
    Pipeline pipeline = Pipeline.create(options);
    PCollection<Object> last = null;
    for (JsonNode step : job.get("steps")) {
      String name = step.get("name").asText();
      JsonNode properties = step.get("properties");
      switch (step.get("kind").asText()) {
        case "ParallelRead" -> {
          byte[] bytes =
              Base64.getDecoder()
                  .decode(properties.findValue("serialized_source").get("value").asText());
          last =
              pipeline.apply(
                  name,
                  Read.from(
                      (BoundedSource<Object>)
                          SerializableUtils.deserializeFromByteArray(bytes, name)));
        }
        case "GroupByKey" ->
            last =
                (PCollection<Object>)
                    (PCollection<?>)
                        ((PCollection<KV<Object, Object>>) (PCollection<?>) last)
                            .apply(name, GroupByKey.create());
        case "ParallelDo" -> {
          byte[] bytes =
              StringUtils.jsonStringToByteArray(
                  properties.get("serialized_fn").get("value").asText());
          DoFnInfo<Object, Object> info =
              (DoFnInfo<Object, Object>) SerializableUtils.deserializeFromByteArray(bytes, name);
          last =
              last.apply(name, ParDo.of(info.getDoFn()))
                  .setCoder((Coder<Object>) info.getOutputCoders().get(info.getMainOutput()));
        }
        default -> throw new IllegalArgumentException(step.get("kind").asText());
      }
    }
    pipeline.run().waitUntilFinish();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
