package dev.jtblgen.lsp.internal;

import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** The protocol's errors. */
final class Refusals {
  private Refusals() {}

  static ResponseErrorException of(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, message, null));
  }

  /** What to answer when a request throws. LSP4J wraps what it catches. */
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
