package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lsp.internal.text.Markdown;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Shows a comment as it is written, in the form that the editor takes. */
final class Documentation {
  private Documentation() {}

  static @Nullable Either<String, MarkupContent> of(String comment, boolean asMarkdown) {
    if (comment.isEmpty()) {
      return null;
    }
    return asMarkdown
        ? Either.forRight(new MarkupContent(MarkupKind.MARKDOWN, Markdown.text(comment)))
        : Either.forLeft(comment);
  }
}
