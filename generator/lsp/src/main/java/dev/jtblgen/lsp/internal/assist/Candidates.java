package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.InsertReplaceEdit;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/**
 * Collects the best names that start with the typed text. Details and comments are computed only
 * for the names that are kept.
 */
final class Candidates {
  /** Past this many, the list is marked incomplete, and the editor asks again at the next key. */
  static final int MOST = 1000;

  /** The groups of a completion list, the best first. A fitting name has the expected type. */
  enum Rank {
    FITTING_LOCAL,
    FITTING,
    FITTING_FIELD,
    FITTING_CLASS,
    LOCAL,
    ARGUMENT_NAME,
    KEYWORD,
    FIELD,
    OPERATOR,
    GLOBAL,
    CLASS
  }

  private record Candidate(
      String label, Rank rank, boolean differsInCase, Supplier<Suggestion> suggestion) {}

  private final Span word;
  private final int caret;
  private final String prefix;
  private final PriorityQueue<Candidate> worstFirst =
      new PriorityQueue<>((one, other) -> compare(other, one));
  private boolean isIncomplete;

  /** Candidates for a word that holds the caret's offset. */
  Candidates(Span word, int caret) {
    this.word = word;
    this.caret = caret;
    this.prefix = word.file().text(word.start(), caret);
  }

  boolean matches(String label) {
    return label.regionMatches(true, 0, prefix, 0, prefix.length());
  }

  void offer(String label, Rank rank, Supplier<Suggestion> suggestion) {
    if (!matches(label)) {
      return;
    }
    Candidate candidate = new Candidate(label, rank, !label.startsWith(prefix), suggestion);
    if (worstFirst.size() == MOST) {
      isIncomplete = true;
      if (compare(candidate, worstFirst.element()) >= 0) {
        return;
      }
      worstFirst.remove();
    }
    worstFirst.add(candidate);
  }

  /** The better comes first. */
  private static int compare(Candidate one, Candidate other) {
    if (one.rank() != other.rank()) {
      return one.rank().compareTo(other.rank());
    }
    return one.differsInCase() != other.differsInCase()
        ? Boolean.compare(one.differsInCase(), other.differsInCase())
        : one.label().compareTo(other.label());
  }

  CompletionList toList(Positions positions, ClientSupport client, boolean takesSnippets) {
    Range whole = positions.rangeOf(word.start(), word.end());
    Range typed = positions.rangeOf(word.start(), caret);
    List<CompletionItem> items = new ArrayList<>();
    for (Candidate candidate : worstFirst.stream().sorted(Candidates::compare).toList()) {
      Suggestion suggestion = candidate.suggestion().get();
      boolean isSnippet = takesSnippets && client.snippets() && !suggestion.snippet().isEmpty();
      String text = isSnippet ? suggestion.snippet() : suggestion.text();
      CompletionItem item = new CompletionItem(candidate.label());
      item.setKind(suggestion.kind());
      item.setDetail(suggestion.detail().isEmpty() ? null : suggestion.detail());
      item.setDocumentation(Documentation.of(suggestion.comment(), client.markdownInCompletions()));
      // Editors sort by this text, so every number must have the same count of digits.
      item.setSortText(Integer.toString(MOST + items.size()));
      item.setInsertTextFormat(isSnippet ? InsertTextFormat.Snippet : null);
      item.setTextEdit(
          client.insertOrReplace() && caret < word.end()
              ? Either.forRight(new InsertReplaceEdit(text, typed, whole))
              : Either.forLeft(new TextEdit(whole, text)));
      items.add(item);
    }
    return new CompletionList(isIncomplete, items);
  }
}
