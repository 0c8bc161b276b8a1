package dev.jtblgen.ir.text;

import dev.jtblgen.ir.DebugNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/**
 * Reads those nodes of debug information that something refers to. It passes over what it does not
 * understand, since debug information changes no program.
 */
final class DebugParser {
  private record Unfilled(DebugNode node, int offset) {}

  private final Lexer lexer;
  private final Outline outline;
  private final Map<String, DebugNode> nodes;
  private final Deque<Unfilled> unfilled = new ArrayDeque<>();

  DebugParser(Lexer lexer, SharedTables tables) {
    this.lexer = lexer;
    this.outline = tables.outline;
    this.nodes = tables.debugNodes;
  }

  /** The node that the current token starts or names. The lexer stays where it is. */
  DebugNode peek() {
    int resume = lexer.offset();
    DebugNode node;
    synchronized (nodes) {
      node = lexer.is(Lexer.Kind.METADATA) ? node() : DebugNode.NONE;
      // Chains of nodes can be long, so references are not followed by recursion.
      while (!unfilled.isEmpty()) {
        Unfilled next = unfilled.remove();
        lexer.seek(next.offset());
        fill(next.node());
      }
    }
    lexer.seek(resume);
    return node;
  }

  /** The node of the current token, which is {@code !0}, {@code !DIFile(} or {@code !{}}. */
  private DebugNode node() {
    if (!lexer.isNumbered()) {
      DebugNode node = empty();
      fill(node);
      return node;
    }
    String number = lexer.take();
    DebugNode node = nodes.get(number);
    if (node == null) {
      Integer offset = outline.debugNodes.getOrDefault(number, outline.tuples.get(number));
      if (offset == null) {
        return DebugNode.NONE;
      }
      int resume = lexer.offset();
      lexer.seek(offset);
      node = empty();
      lexer.seek(resume);
      nodes.put(number, node);
      unfilled.add(new Unfilled(node, offset));
    }
    return node;
  }

  private DebugNode empty() {
    return new DebugNode(lexer.is(Lexer.Kind.METADATA) ? lexer.text() : DebugNode.TUPLE);
  }

  private void fill(DebugNode node) {
    char close = lexer.is(Lexer.Kind.METADATA) ? ')' : '}';
    lexer.advance();
    lexer.expect(close == ')' ? '(' : '{');
    lexer.enter();
    while (!lexer.is(Lexer.Kind.END) && !lexer.accept(close)) {
      if (lexer.is(Lexer.Kind.LABEL)) {
        node.set(lexer.take(), value(close));
      } else {
        node.add(value(close));
      }
      lexer.accept(',');
    }
    lexer.leave();
  }

  /** Reads up to a comma. Flags are joined, and of a constant only the number is kept. */
  private Object value(char close) {
    Object value = DebugNode.NONE;
    while (!lexer.is(',') && !lexer.is(close) && !lexer.is(Lexer.Kind.END)) {
      if (lexer.is(Lexer.Kind.METADATA) || (lexer.is('!') && lexer.peek() == '{')) {
        value = node();
      } else if (lexer.is('(')) {
        lexer.parenthesized();
      } else if (lexer.accept('|') && value instanceof Long flags) {
        value = flags | (token() instanceof Long more ? more : 0);
      } else {
        value = token();
      }
    }
    return value;
  }

  private Object token() {
    Object value =
        switch (lexer.kind()) {
          case STRING -> lexer.text();
          case INTEGER -> lexer.integer().longValue();
          case WORD -> lexer.is("null") ? DebugNode.NONE : DebugKeywords.numberOf(lexer.text());
          default -> DebugNode.NONE;
        };
    lexer.advance();
    return value;
  }
}
