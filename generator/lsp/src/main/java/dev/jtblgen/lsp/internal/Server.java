package dev.jtblgen.lsp.internal;

import com.google.gson.JsonParseException;
import com.google.gson.stream.MalformedJsonException;
import dev.jtblgen.lsp.internal.workspace.Library;
import dev.jtblgen.lsp.internal.workspace.Settings;
import dev.jtblgen.lsp.internal.workspace.Workspace;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.MessageIssue;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/**
 * Reads messages until the editor sends {@code exit} or closes the stream. A malformed message does
 * not stop the server.
 */
public final class Server {
  private static final Duration SCRIPT_TIMEOUT = Duration.ofMinutes(10);

  /** Its level is raised, since LSP4J warns of routine events such as a late cancellation. */
  private static final Logger LSP4J_LOG = Logger.getLogger("org.eclipse.lsp4j");

  private final Transport transport;
  private final Log log;
  private final boolean isPretty;
  private final MessageJsonHandler json;
  private final Lifecycle lifecycle;
  private final RemoteEndpoint remote;

  /**
   * Prepares a server.
   *
   * @param cache where the copies of the bundled library go
   * @param isPretty whether to indent the messages
   */
  public Server(Settings settings, Path cache, Transport transport, Log log, boolean isPretty) {
    this.transport = transport;
    this.log = log;
    LSP4J_LOG.setLevel(log.level() == Log.Level.ERROR ? Level.SEVERE : Level.INFO);
    this.isPretty = isPretty;
    Map<String, JsonRpcMethod> methods = new HashMap<>();
    methods.putAll(ServiceEndpoints.getSupportedMethods(LanguageServer.class));
    methods.putAll(ServiceEndpoints.getSupportedMethods(LanguageClient.class));
    json = new MessageJsonHandler(methods);
    lifecycle = new Lifecycle(new Library(cache), new Workspace(settings), this::editor, log);
    remote =
        new RemoteEndpoint(this::send, lifecycle, thrown -> ProtocolErrors.describe(thrown, log));
    json.setMethodProvider(remote);
  }

  /** Returns the exit status, which is 0 only if the editor asked for a shutdown first. */
  public int run() throws IOException {
    try {
      while (!lifecycle.hasExited()) {
        Optional<String> message = transport.read();
        if (message.isEmpty()) {
          break;
        }
        receive(message.get());
        if (transport.style() == Transport.Style.DELIMITED) {
          // A script expects its answers in order.
          lifecycle.awaitIdle(SCRIPT_TIMEOUT);
        }
      }
      return lifecycle.exitStatus();
    } finally {
      lifecycle.finish();
    }
  }

  private void receive(String text) {
    log.add(Log.Level.VERBOSE, "received " + text);
    try {
      Message message = json.parseMessage(text);
      if (message == null) {
        refuse(ResponseErrorCode.ParseError, "the message is empty, or too long");
      } else {
        remote.consume(message);
      }
    } catch (MessageIssueException faulty) {
      report(faulty);
    } catch (JsonParseException | IllegalStateException malformed) {
      refuse(
          malformed.getCause() instanceof IOException
              ? ResponseErrorCode.ParseError
              : ResponseErrorCode.InvalidRequest,
          "this is no JSON-RPC message");
    } catch (RuntimeException | VirtualMachineError failure) {
      log.error(failure);
    }
  }

  private void report(MessageIssueException faulty) {
    MessageIssue issue = faulty.getIssues().get(0);
    boolean isJson =
        !(issue.getCause() instanceof MalformedJsonException
            || issue.getCause() instanceof EOFException);
    if (faulty.getRpcMessage() instanceof RequestMessage request) {
      ResponseErrorCode code =
          isJson ? ResponseErrorCode.InvalidParams : ResponseErrorCode.ParseError;
      respond(request.getRawId(), new ResponseError(code, issue.getText(), null));
    } else if (isJson) {
      log.add(Log.Level.ERROR, "ignored a message: " + issue.getText());
    } else {
      refuse(ResponseErrorCode.ParseError, issue.getText());
    }
  }

  private void refuse(ResponseErrorCode code, String why) {
    respond(null, new ResponseError(code, why, null));
  }

  private void respond(@Nullable Either<String, Number> id, ResponseError error) {
    ResponseMessage response = new ResponseMessage();
    response.setRawId(id);
    response.setError(error);
    send(response);
  }

  private LanguageClient editor() {
    return ServiceEndpoints.toServiceObject(remote, LanguageClient.class);
  }

  private void send(Message message) {
    String text = isPretty ? MessageJsonHandler.toString(message) : json.serialize(message);
    log.add(Log.Level.VERBOSE, "sent " + text);
    try {
      transport.write(text);
    } catch (IOException gone) {
      log.add(Log.Level.INFO, "cannot write to the editor: " + gone.getMessage());
    }
  }
}
