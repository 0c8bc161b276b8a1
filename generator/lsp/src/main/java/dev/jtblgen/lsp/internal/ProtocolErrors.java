package dev.jtblgen.lsp.internal;

import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Makes the errors with which the server answers a request. */
final class ProtocolErrors {
  private ProtocolErrors() {}

  static ResponseErrorException of(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, message, null));
  }

  /** LSP4J leaves a part null if the message lacks it. */
  static <T> T required(@Nullable T part, String name) {
    if (part == null) {
      throw of(ResponseErrorCode.InvalidParams, "the request has no " + name);
    }
    return part;
  }

  /** The answer to a request that threw. The causes are searched, since LSP4J wraps exceptions. */
  static ResponseError describe(Throwable thrown, Log log) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof ResponseErrorException refusal) {
        return refusal.getResponseError();
      } else if (cause instanceof UnsupportedOperationException
          && cause.getStackTrace()[0].getClassName().startsWith("org.eclipse.lsp4j.")) {
        return new ResponseError(ResponseErrorCode.MethodNotFound, "this is not supported", null);
      }
    }
    log.error(thrown);
    return new ResponseError(ResponseErrorCode.InternalError, "internal error: " + thrown, null);
  }
}
