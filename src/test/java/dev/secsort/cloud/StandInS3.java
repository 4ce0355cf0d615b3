package dev.secsort.cloud;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** As much of S3's API as Beam's s3:// uses, for one bucket, on loopback. */
public final class StandInS3 implements AutoCloseable {
  private static final String BUCKET = "/bucket";
  private static final Pattern KEY = Pattern.compile("<Key>(.*?)</Key>");

  /** Small, so that listings take several pages. */
  private static final int PAGE_KEYS = 7;

  public final ConcurrentSkipListMap<String, byte[]> objects = new ConcurrentSkipListMap<>();

  /** The keys of the objects that have {@code Content-Encoding: gzip}. */
  public final Set<String> gzipEncoded = ConcurrentHashMap.newKeySet();

  /** Each of these is deleted once it has been listed. */
  public final Set<String> vanishing = ConcurrentHashMap.newKeySet();

  /** A request to delete these succeeds, with an error for each in its body. */
  public final Set<String> undeletable = ConcurrentHashMap.newKeySet();

  /** The parts of each upload that has not been completed, by key. */
  public final Map<String, List<byte[]>> uploads = new ConcurrentHashMap<>();

  /** How many parts each uploaded object came in. */
  public final Map<String, Integer> partCounts = new ConcurrentHashMap<>();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public StandInS3() throws IOException {
    server = StandInCloud.newServer();
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  /** The Beam options that point here, and look for no credentials. */
  public List<String> options() {
    return List.of(
        "--endpoint=http://127.0.0.1:" + server.getAddress().getPort(),
        "--awsRegion=test-region",
        "--awsCredentialsProvider={\"@type\": \"StaticCredentialsProvider\","
            + " \"accessKeyId\": \"test\", \"secretAccessKey\": \"test\"}");
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      String key = exchange.getRequestURI().getPath().replaceFirst(BUCKET + "/?", "");
      Map<String, String> query = StandInStorage.queryOf(exchange.getRequestURI());
      String source = exchange.getRequestHeaders().getFirst("x-amz-copy-source");
      if (query.containsKey("list-type")) {
        xml(exchange, "ListBucketResult", list(query));
      } else if (query.containsKey("delete")) {
        xml(exchange, "DeleteResult", delete(new String(body, UTF_8)));
      } else if (query.containsKey("uploads")) {
        uploads.put(key, new ArrayList<>());
        xml(exchange, "InitiateMultipartUploadResult", "<UploadId>1</UploadId>");
      } else if (query.containsKey("partNumber")) {
        byte[] part = withoutSignatures(body);
        uploads.get(key).add(part);
        exchange.getResponseHeaders().set("ETag", '"' + DigestUtils.md5Hex(part) + '"');
        exchange.sendResponseHeaders(200, -1);
      } else if (query.containsKey("uploadId")) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        partCounts.put(key, uploads.get(key).size());
        uploads.remove(key).forEach(whole::writeBytes);
        objects.put(key, whole.toByteArray());
        xml(exchange, "CompleteMultipartUploadResult", "");
      } else if (source != null) {
        objects.put(
            key, objects.get(URLDecoder.decode(source, UTF_8).replaceFirst("/?bucket/", "")));
        xml(exchange, "CopyObjectResult", "");
      } else {
        get(exchange, key);
      }
    }
  }

  private String list(Map<String, String> query) {
    List<String> keys =
        objects.tailMap(query.getOrDefault("continuation-token", ""), false).keySet().stream()
            .filter(key -> key.startsWith(query.getOrDefault("prefix", "")))
            .limit(PAGE_KEYS)
            .toList();
    StringBuilder page = new StringBuilder();
    for (String key : keys) {
      byte[] bytes = vanishing.remove(key) ? objects.remove(key) : objects.get(key);
      page.append("<Contents><Key>" + key + "</Key><Size>" + bytes.length + "</Size>");
      page.append("<LastModified>" + timeOf(bytes) + "</LastModified></Contents>");
    }
    if (keys.size() == PAGE_KEYS) {
      page.append("<NextContinuationToken>" + keys.get(PAGE_KEYS - 1) + "</NextContinuationToken>");
    }
    return page.toString();
  }

  /** As if other bytes were always written in another second. */
  private static Instant timeOf(byte[] bytes) {
    return Instant.ofEpochSecond(Arrays.hashCode(bytes) >>> 1);
  }

  private String delete(String request) {
    StringBuilder errors = new StringBuilder();
    for (Matcher key = KEY.matcher(request); key.find(); ) {
      if (undeletable.contains(key.group(1))) {
        errors.append("<Error>" + key.group() + "<Code>AccessDenied</Code></Error>");
      } else {
        objects.remove(key.group(1));
      }
    }
    return errors.toString();
  }

  /** Over plain HTTP, a body comes in chunks that each start "SIZE;chunk-signature=...". */
  private static byte[] withoutSignatures(byte[] body) {
    String text = new String(body, ISO_8859_1);
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    for (int at = 0; at < body.length; ) {
      int size = Integer.parseInt(text.substring(at, text.indexOf(';', at)), 16);
      int start = text.indexOf('\n', at) + 1;
      data.write(body, start, size);
      at = start + size + 2;
    }
    return data.toByteArray();
  }

  private void get(HttpExchange exchange, String key) throws IOException {
    byte[] bytes = objects.get(key);
    if (bytes == null) {
      exchange.sendResponseHeaders(404, -1);
      return;
    }
    exchange.getResponseHeaders().set("ETag", '"' + DigestUtils.md5Hex(bytes) + '"');
    exchange
        .getResponseHeaders()
        .set(
            "Last-Modified",
            DateTimeFormatter.RFC_1123_DATE_TIME.format(timeOf(bytes).atOffset(ZoneOffset.UTC)));
    if (gzipEncoded.contains(key)) {
      exchange.getResponseHeaders().set("Content-Encoding", "gzip");
    }
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.getResponseHeaders().set("Content-Length", "" + bytes.length);
      exchange.sendResponseHeaders(200, -1);
      return;
    }
    String range = exchange.getRequestHeaders().getFirst("Range");
    int from = range == null ? 0 : Integer.parseInt(range.replaceAll("bytes=|-.*", ""));
    send(exchange, range == null ? 200 : 206, Arrays.copyOfRange(bytes, from, bytes.length));
  }

  private static void xml(HttpExchange exchange, String tag, String inner) throws IOException {
    send(exchange, 200, ("<" + tag + ">" + inner + "</" + tag + ">").getBytes(UTF_8));
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
