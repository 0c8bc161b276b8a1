package dev.jtblgen.lsp.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jtblgen.lsp.internal.workspace.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The server on a stream. In these messages an apostrophe stands for a quotation mark. */
final class ProtocolTest {
  private static final String INITIALIZE = request(1, "initialize", "{'capabilities':{}}");
  private static final String SHUTDOWN = request(9, "shutdown", "null");
  private static final String EXIT = notification("exit", "null");
  private static final String OPEN =
      notification(
          "textDocument/didOpen",
          "{'textDocument':{'uri':'untitled:é','languageId':'','version':7,'text':'def X : Y;'}}");

  @TempDir Path folder;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private int status;

  private static String framed(String json) {
    return "Content-Length: " + json.getBytes(UTF_8).length + "\r\n\r\n" + json.replace('\'', '"');
  }

  private static String request(int id, String method, String params) {
    return framed(
        "{'jsonrpc':'2.0','id':%d,'method':'%s','params':%s}".formatted(id, method, params));
  }

  private static String notification(String method, String params) {
    return framed("{'jsonrpc':'2.0','method':'%s','params':%s}".formatted(method, params));
  }

  /** Each answer as its id and its error's code, and each notification as its method. */
  private List<String> talk(String... messages) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(String.join("", messages).getBytes(UTF_8));
    Transport transport = new Transport(in, out, Transport.Style.STANDARD);
    Log errors = new Log(new PrintStream(log, true, UTF_8), Log.Level.ERROR);
    status = new Server(Settings.NONE, folder, transport, errors, false).run();
    List<String> answers = new ArrayList<>();
    for (String rest = out.toString(ISO_8859_1); !rest.isEmpty(); ) {
      Matcher header = Pattern.compile("Content-Length: (\\d+)\r\n\r\n").matcher(rest);
      assertWithMessage("%s", rest).that(header.lookingAt()).isTrue();
      int end = header.end() + Integer.parseInt(header.group(1));
      answers.add(
          summary(JsonParser.parseString(rest.substring(header.end(), end)).getAsJsonObject()));
      rest = rest.substring(end);
    }
    return answers;
  }

  private static String summary(JsonObject message) {
    if (message.has("method")) {
      return message.get("method").getAsString();
    }
    return message.get("id")
        + " "
        + (message.has("result") ? "ok" : message.getAsJsonObject("error").get("code"));
  }

  @Test
  void requestsAreTakenOnlyBetweenInitializeAndShutdown() throws IOException {
    assertThat(
            talk(
                request(0, "shutdown", "null"),
                OPEN,
                INITIALIZE,
                request(2, "initialize", "{'capabilities':{}}"),
                OPEN,
                SHUTDOWN,
                request(10, "shutdown", "null"),
                EXIT,
                request(11, "shutdown", "null")))
        .containsExactly(
            "0 -32002", "1 ok", "2 -32600", "textDocument/publishDiagnostics", "9 ok", "10 -32600")
        .inOrder();
    assertThat(status).isEqualTo(0);
  }

  @Test
  void leavingWithoutShutdownIsAFailure() throws IOException {
    talk(INITIALIZE, EXIT);
    assertThat(status).isEqualTo(1);
    talk(INITIALIZE, "Content-Length: 100\r\n\r\n{");
    assertThat(status).isEqualTo(1);
  }

  static Stream<Arguments> badMessages() {
    String place = "{'textDocument':{'uri':'untitled:no'},'position':{'line':-1,'character':9}}";
    return Stream.of(
        arguments(framed("{"), "null -32700"),
        arguments(framed(""), "null -32700"),
        arguments(framed("{'id':2,'method':'shutdown',]"), "2 -32700"),
        arguments(framed("[1]"), "null -32600"),
        arguments(framed("{}"), "null -32600"),
        arguments(request(2, "textDocument/hover", "[".repeat(100_000)), "2 -32602"),
        arguments(request(2, "textDocument/hover", "null"), "2 -32602"),
        arguments(request(2, "textDocument/hover", "{}"), "2 -32602"),
        arguments(request(2, "textDocument/hover", "{'position':'x'}"), "2 -32602"),
        arguments(request(2, "textDocument/hover", place), "2 ok"),
        arguments(request(2, "textDocument/rename", place), "2 -32602"),
        arguments(request(2, "textDocument/codeAction", place), "2 -32602"),
        arguments(
            request(2, "textDocument/rangeFormatting", "{'textDocument':{'uri':'a'},'range':{}}"),
            "2 -32602"),
        arguments(request(2, "workspace/symbol", "{}"), "2 -32602"),
        arguments(request(2, "textDocument/moniker", place), "2 -32601"),
        arguments(request(2, "no/such", "{}"), "2 -32601"),
        arguments("Content-Length: 99999999999\r\n\r\nabc", "null -32700"),
        arguments("\0garbage\r\n\r\nContent-Length: -1\r\n\r\n" + "x".repeat(5000), null),
        arguments(framed("{'jsonrpc':'2.0','id':5,'result':null}"), null),
        arguments(notification("$/cancelRequest", "{'id':5}"), null),
        arguments(notification("textDocument/didOpen", "{'textDocument':{}}"), null),
        arguments(
            notification(
                "textDocument/didChange",
                "{'textDocument':{'uri':'a','version':1},'contentChanges':[{'text':''}]}"),
            null));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("badMessages")
  void theServerOutlivesABadMessage(String message, String answer) throws IOException {
    assertThat(talk(INITIALIZE, message, SHUTDOWN, EXIT))
        .containsExactlyElementsIn(
            Stream.of("1 ok", answer, "9 ok").filter(Objects::nonNull).toList());
    assertThat(status).isEqualTo(0);
    assertThat(log.toString(UTF_8)).doesNotContain("internal error");
  }
}
