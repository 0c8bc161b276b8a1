package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.source.Span;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** The reason why a rename is not made, which the editor shows. */
final class Refusal extends ResponseErrorException {
  private static final long serialVersionUID = 1;

  Refusal(String name, String cause) {
    super(
        new ResponseError(
            ResponseErrorCode.RequestFailed, "cannot rename '" + name + "': " + cause, null));
  }

  /** The file and line, which are the same before and after a rename. */
  static String placeOf(Span span) {
    return span.file().name() + ":" + span.line();
  }
}
