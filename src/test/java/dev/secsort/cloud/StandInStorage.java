package dev.secsort.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * As much of Cloud Storage's JSON API as Beam's gs:// uses, for one bucket. As in the real one, an
 * object appears whole when its upload ends, cannot be appended to, and is renamed by a copy.
 */
public final class StandInStorage {
  record Reply(int status, Map<String, String> headers, Object body) {
    static Reply ok(Object body) {
      return new Reply(200, Map.of(), body);
    }

    static Reply error(int status, String message) {
      return new Reply(
          status, Map.of(), Map.of("error", Map.of("code", status, "message", message)));
    }
  }

  private static final Pattern OBJECT =
      Pattern.compile(".*?/b/bucket/o/([^/]+)(?:/rewriteTo/b/bucket/o/([^/]+))?");
  private static final Pattern BATCHED = Pattern.compile("(?m)^(GET|POST|DELETE) (\\S+) HTTP");

  public final Map<String, byte[]> objects = new ConcurrentSkipListMap<>();

  /** The names of the objects that have {@code Content-Encoding: gzip}. */
  public final Set<String> gzipEncoded = ConcurrentHashMap.newKeySet();

  /** A copy to an object whose name ends like this is refused. */
  volatile String refusedCopy = "nothing";

  private final String root;

  StandInStorage(String root) {
    this.root = root;
  }

  Reply answer(String method, URI uri, String range, byte[] body) throws IOException {
    Map<String, String> query = queryOf(uri);
    Matcher object = OBJECT.matcher(uri.getRawPath());
    if (uri.getPath().startsWith("/batch")) {
      return batch(new String(body, UTF_8));
    } else if (uri.getPath().startsWith("/upload") && method.equals("POST")) {
      String name = java.net.URLEncoder.encode(query.get("name"), UTF_8);
      return new Reply(200, Map.of("Location", root + "/upload?name=" + name), Map.of());
    } else if (uri.getPath().startsWith("/upload")) {
      objects.put(query.get("name"), body);
      return Reply.ok(describe(query.get("name")));
    } else if (uri.getPath().endsWith("/o")) {
      String prefix = query.getOrDefault("prefix", "");
      return Reply.ok(
          Map.of(
              "items",
              objects.keySet().stream()
                  .filter(name -> name.startsWith(prefix))
                  .map(this::describe)
                  .toList()));
    } else if (!object.matches()) {
      return Reply.ok(Map.of("name", "bucket"));
    }
    return onObject(
        method, decode(object.group(1)), object.group(2), query.containsKey("alt"), range);
  }

  private Reply onObject(String method, String name, String copy, boolean media, String range) {
    byte[] bytes = method.equals("DELETE") ? objects.remove(name) : objects.get(name);
    if (bytes == null) {
      return Reply.error(404, "No such object: " + name);
    } else if (copy != null && decode(copy).endsWith(refusedCopy)) {
      return Reply.error(403, "copy refused");
    } else if (copy != null) {
      objects.put(decode(copy), bytes);
      return Reply.ok(Map.of("done", true));
    } else if (!media) {
      return Reply.ok(method.equals("DELETE") ? Map.of() : describe(name));
    } else if (gzipEncoded.contains(name)) {
      return new Reply(200, Map.of("Content-Encoding", "gzip", "x-goog-generation", "1"), bytes);
    }
    String[] ends =
        Objects.requireNonNullElse(range, "bytes=0-").substring("bytes=".length()).split("-", -1);
    int from = Integer.parseInt(ends[0]);
    int to =
        ends[1].isEmpty() ? bytes.length : Math.min(bytes.length, Integer.parseInt(ends[1]) + 1);
    String span = "bytes " + from + "-" + (to - 1) + "/" + bytes.length;
    return new Reply(
        206,
        Map.of("Content-Range", span, "x-goog-generation", "1"),
        Arrays.copyOfRange(bytes, from, to));
  }

  private Reply batch(String requests) throws IOException {
    StringBuilder replies = new StringBuilder();
    for (Matcher request = BATCHED.matcher(requests); request.find(); ) {
      Reply reply = answer(request.group(1), URI.create(request.group(2)), null, new byte[0]);
      String json = new ObjectMapper().writeValueAsString(reply.body());
      replies.append(
          "--end\r\nContent-Type: application/http\r\n\r\nHTTP/1.1 " + reply.status() + " X\r\n");
      replies.append("Content-Type: application/json\r\nContent-Length: " + json.length());
      replies.append("\r\n\r\n" + json + "\r\n");
    }
    return new Reply(
        200,
        Map.of("Content-Type", "multipart/mixed; boundary=end"),
        (replies + "--end--\r\n").getBytes(UTF_8));
  }

  private Map<String, Object> describe(String name) {
    String time = Instant.EPOCH.toString();
    byte[] bytes = objects.getOrDefault(name, new byte[0]);
    Map<String, Object> fields = new HashMap<>();
    fields.putAll(Map.of("bucket", "bucket", "name", name, "size", "" + bytes.length));
    fields.putAll(Map.of("generation", "1", "metageneration", "1"));
    fields.putAll(Map.of("timeCreated", time, "updated", time));
    fields.put("md5Hash", Base64.getEncoder().encodeToString(DigestUtils.md5(bytes)));
    if (gzipEncoded.contains(name)) {
      fields.put("contentEncoding", "gzip");
    }
    return fields;
  }

  static Map<String, String> queryOf(URI uri) {
    Map<String, String> query = new HashMap<>();
    for (String pair : Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
      query.put(pair.replaceFirst("=.*", ""), decode(pair.replaceFirst("[^=]*=?", "")));
    }
    return query;
  }

  private static String decode(String text) {
    return URLDecoder.decode(text, UTF_8);
  }
}
