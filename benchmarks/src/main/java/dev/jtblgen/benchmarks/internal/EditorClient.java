package dev.jtblgen.benchmarks.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Talks to a language server about one file. What the server never says ends in a failure. */
final class EditorClient implements AutoCloseable {
  private final Gson gson = new Gson();
  private final Process server;
  private final InputStream in;
  private final String uri;
  private int id;
  private int version;

  /** Opens the file, and waits for its first diagnostics. */
  EditorClient(Process server, Path workspace, Path file) throws IOException {
    this.server = server;
    this.in = new BufferedInputStream(server.getInputStream());
    this.uri = file.toUri().toString();
    request(
        "initialize", Map.of("rootUri", workspace.toUri().toString(), "capabilities", Map.of()));
    notify("initialized", Map.of());
    Map<String, Object> document =
        Map.of("uri", uri, "languageId", "tablegen", "version", 0, "text", Files.readString(file));
    notify("textDocument/didOpen", Map.of("textDocument", document));
    awaitDiagnostics();
  }

  long pid() {
    return server.pid();
  }

  /** Replaces the text, and waits for its first list of diagnostics. */
  void edit(String text) throws IOException {
    notify(
        "textDocument/didChange",
        Map.of(
            "textDocument", Map.of("uri", uri, "version", ++version),
            "contentChanges", List.of(Map.of("text", text))));
    awaitDiagnostics();
  }

  private void awaitDiagnostics() throws IOException {
    while (true) {
      JsonObject list = receive().getAsJsonObject("params");
      if (list != null && new JsonPrimitive(version).equals(list.get("version"))) {
        return;
      }
    }
  }

  /** A request about the file, which must have a result. */
  void ask(String method, Map<String, Object> params) throws IOException {
    Map<String, Object> all = new HashMap<>(params);
    all.put("textDocument", Map.of("uri", uri));
    request("textDocument/" + method, all);
  }

  private void request(String method, Object params) throws IOException {
    send(Map.of("jsonrpc", "2.0", "id", ++id, "method", method, "params", params));
    JsonObject answer = receive();
    while (!answer.has("id")) {
      answer = receive();
    }
    if (answer.has("error")) {
      throw NoResult.failed(method + ": " + answer.get("error"));
    }
  }

  private void notify(String method, Object params) throws IOException {
    send(Map.of("jsonrpc", "2.0", "method", method, "params", params));
  }

  private void send(Object message) throws IOException {
    byte[] body = gson.toJson(message).getBytes(UTF_8);
    OutputStream out = server.getOutputStream();
    out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
    out.write(body);
    out.flush();
  }

  private JsonObject receive() throws IOException {
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      if (next < 0) {
        throw NoResult.failed("the server has ended, or has passed the limit");
      }
      header.append((char) next);
    }
    byte[] body = in.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
    return JsonParser.parseString(new String(body, UTF_8)).getAsJsonObject();
  }

  @Override
  public void close() {
    server.destroy();
  }
}
