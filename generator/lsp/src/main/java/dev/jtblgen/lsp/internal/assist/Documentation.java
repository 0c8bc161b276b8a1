package dev.jtblgen.lsp.internal.assist;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Shows a comment as it is written. Only text in backquotes is taken for Markdown. */
final class Documentation {
  private static final Pattern CODE_OR_MARK = Pattern.compile("`[^`\n]+`|([\\\\`*_<>\\[\\]#&~$])");

  private Documentation() {}

  static @Nullable Either<String, MarkupContent> of(String comment, boolean asMarkdown) {
    if (comment.isEmpty()) {
      return null;
    } else if (!asMarkdown) {
      return Either.forLeft(comment);
    }
    String escaped =
        CODE_OR_MARK
            .matcher(comment)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement((found.group(1) == null ? "" : "\\") + found.group()));
    return Either.forRight(new MarkupContent(MarkupKind.MARKDOWN, escaped));
  }
}
