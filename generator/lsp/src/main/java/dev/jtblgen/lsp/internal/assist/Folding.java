package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets;
import dev.jtblgen.lsp.internal.assist.sketch.Node;
import dev.jtblgen.lsp.internal.assist.sketch.Sketch;
import dev.jtblgen.lsp.internal.assist.sketch.TokenRange;
import dev.jtblgen.lsp.internal.assist.sketch.Tokens;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeKind;
import org.jspecify.annotations.Nullable;

/**
 * Finds the folding ranges. They cover whole lines, and at most one starts on a line, because that
 * is what every editor supports.
 */
final class Folding {
  private static final Pattern CLOSER = Pattern.compile("\\s*[}\\])>]");

  private final Tokens tokens;
  private final SourceFile file;
  private final Map<Integer, FoldingRange> byFirstLine = new HashMap<>();

  private Folding(Tokens tokens) {
    this.tokens = tokens;
    this.file = tokens.file();
  }

  /** The ranges in order. If there are more than {@code most}, the longest are kept. */
  static List<FoldingRange> of(Sketch sketch, int most) {
    Folding folding = new Folding(sketch.tokens());
    sketch.nodes().forEach(node -> folding.add(node.extent()));
    sketch.brackets().stream().map(Brackets::extent).forEach(folding::add);
    folding.codeBlocks();
    folding.includes(sketch.root().children());
    folding.comments();
    folding.conditionals();
    return folding.byFirstLine.values().stream()
        .sorted(Comparator.comparingInt(range -> range.getStartLine() - range.getEndLine()))
        .limit(most)
        .sorted(Comparator.comparingInt(FoldingRange::getStartLine))
        .toList();
  }

  /**
   * A last line stays in view if it starts with a closing bracket, or if other code follows on it.
   */
  private void add(TokenRange run) {
    int first = lineOf(run.span().start());
    int last = lineOf(run.span().end());
    if (first == last) {
      return;
    }
    boolean startsWithCloser = CLOSER.matcher(file.line(last + 1).text()).lookingAt();
    int next = tokens.kind(run.to()) == Token.SEMICOLON ? run.to() + 1 : run.to();
    boolean isFollowed = next < tokens.size() && lineOf(tokens.start(next)) == last;
    add(first, startsWithCloser || isFollowed ? last - 1 : last, null);
  }

  private void add(int first, int last, @Nullable String kind) {
    if (first < last) {
      FoldingRange range = new FoldingRange(first, last);
      range.setKind(kind);
      byFirstLine.merge(first, range, (old, added) -> old.getEndLine() < last ? added : old);
    }
  }

  private void codeBlocks() {
    for (int token = 0; token < tokens.size(); token++) {
      if (tokens.kind(token) == Token.CODE_BLOCK) {
        add(lineOf(tokens.start(token)), lineOf(tokens.end(token)) - 1, null);
      }
    }
  }

  private void includes(List<Node> statements) {
    int first = -1;
    int previous = -1;
    for (Node statement : statements) {
      if (statement.kind() == Node.Kind.INCLUDE) {
        int line = lineOf(statement.extent().span().start());
        first = first >= 0 && line <= previous + 1 ? first : line;
        previous = line;
        add(first, line, FoldingRangeKind.Imports);
      }
    }
  }

  /** Comments on consecutive lines fold as one range. A comment that follows code is left out. */
  private void comments() {
    int first = -1;
    int previous = -1;
    for (Lexeme comment : tokens.trivia()) {
      int line = lineOf(comment.start());
      int before = tokens.firstStartingFrom(comment.start()) - 1;
      if (comment.kind() == Token.COMMENT && (before < 0 || lineOf(tokens.end(before)) < line)) {
        first = first >= 0 && line <= previous + 1 ? first : line;
        previous = lineOf(comment.end());
        boolean isFollowed =
            before + 1 < tokens.size() && lineOf(tokens.start(before + 1)) == previous;
        add(first, isFollowed ? previous - 1 : previous, FoldingRangeKind.Comment);
      }
    }
  }

  private void conditionals() {
    Deque<Integer> open = new ArrayDeque<>();
    for (Lexeme directive : tokens.trivia()) {
      String text =
          directive.kind() == Token.DIRECTIVE ? file.text(directive.start(), directive.end()) : "";
      int line = lineOf(directive.start());
      if ((text.equals("#else") || text.equals("#endif")) && !open.isEmpty()) {
        add(open.pop(), line - 1, FoldingRangeKind.Region);
      }
      if (text.startsWith("#if") || text.equals("#else")) {
        open.push(line);
      }
    }
  }

  private int lineOf(int offset) {
    return file.lineOf(offset) - 1;
  }
}
