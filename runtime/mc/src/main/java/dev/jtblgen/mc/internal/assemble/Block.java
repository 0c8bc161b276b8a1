package dev.jtblgen.mc.internal.assemble;

import java.util.Set;
import java.util.function.Consumer;

/** The body of a macro or a repetition, while the reader skips its lines to find the end. */
final class Block {
  /** The directives that start a kind of body, and those that end it. */
  record Brackets(Set<String> openers, Set<String> closers, String closer) {
    static final Brackets MACRO =
        new Brackets(Set.of(".macro"), Set.of(".endm", ".endmacro"), ".endm");
    static final Brackets REPETITION =
        new Brackets(Set.of(".rept", ".rep", ".irp", ".irpc"), Set.of(".endr"), ".endr");
  }

  private final Brackets brackets;
  private final int start;
  private final int headEnd;
  private int depth = 1;

  /** Receives the body. The default discards it, as happens after an error in the opening line. */
  Consumer<Text> action = body -> {};

  Block(Brackets brackets, int start, int headEnd) {
    this.brackets = brackets;
    this.start = start;
    this.headEnd = headEnd;
  }

  /** Tracks the nesting of one line's directive, and returns whether the line ends the body. */
  boolean isClosedBy(String directive) {
    depth += brackets.openers().contains(directive) ? 1 : 0;
    depth -= brackets.closers().contains(directive) ? 1 : 0;
    return depth == 0;
  }

  void close(Text text, int end) {
    action.accept(text.part(headEnd, end));
  }

  SourceError unclosed() {
    return new SourceError(start, headEnd, "this has no " + brackets.closer());
  }
}
