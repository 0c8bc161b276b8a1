package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files being read, innermost first. An include may stand between any two tokens. */
final class Inputs {
  private static final String MISSING = "missing-include";

  private record Input(
      IncludeSearch.Found found, Cursor cursor, Preprocessor preprocessor, int macrosAtStart) {}

  /** Problems found between tokens, for the parser to put into the tree. */
  final List<Diagnostic> problems = new ArrayList<>();

  final List<MacroMention> macroMentions = new ArrayList<>();

  /** Whether text was lost that may have defined names. */
  boolean lostText;

  /** Whether a limit was reached, so that nothing more is read. */
  private boolean abandoned;

  private final Deque<Input> stack = new ArrayDeque<>();
  private final SourceMap sources;

  /** Null if includes are passed over. */
  private final @Nullable IncludeSearch search;

  private final Set<String> macros;
  private boolean finished;

  Inputs(
      IncludeSearch.Found root,
      SourceMap sources,
      @Nullable IncludeSearch search,
      List<String> macros) {
    this.sources = sources;
    this.search = search;
    this.macros = new HashSet<>(macros);
    push(root, root.file());
    for (String macro : macros) {
      if (!Preprocessor.isMacroName(macro)) {
        int start = root.file().textStart();
        problems.add(
            Diagnostic.warning(
                "invalid-macro",
                new Span(root.file(), start, start),
                "-D " + macro + " has no effect: a macro is one name, and has no value"));
      }
    }
  }

  /**
   * Moves to the next token, and returns the cursor of its file. Only the root's can be at its end.
   */
  Cursor nextToken() {
    while (true) {
      Input input = stack.element();
      Cursor cursor = input.cursor();
      if (abandoned) {
        cursor.position = cursor.bytes.length;
      }
      cursor.skipSpace();
      int next = cursor.peek(0);
      if (next == Cursor.END) {
        if (!finished) {
          finish(input);
        }
        if (stack.size() == 1) {
          finished = true;
          return cursor;
        }
        stack.pop();
      } else if (next != '#' || !cursor.atLineStart || !input.preprocessor().run()) {
        return cursor;
      }
    }
  }

  private void finish(Input input) {
    Cursor cursor = input.cursor();
    if (cursor.openComment >= 0) {
      lose(
          "unterminated-comment",
          cursor.span(cursor.openComment, cursor.openComment + 2),
          "this comment is never closed with '*/'");
    } else if (!abandoned) {
      input.preprocessor().finish();
    }
  }

  boolean followsIncludes() {
    return search != null;
  }

  void include(String name, Span directive) {
    if (search == null) {
      return;
    }
    IncludeSearch.Found includer = stack.element().found();
    IncludeSearch.Found found;
    try {
      found = search.find(name, includer);
    } catch (IOException failure) {
      lose(MISSING, directive, IncludeSearch.cannotRead(name, failure));
      return;
    }
    if (found == null) {
      Diagnostic error =
          Diagnostic.error(MISSING, directive, "cannot find the included file '" + name + "'");
      problems.add(IncludeSearch.withAdvice(error, name, includer));
      lostText = true;
    } else if (repeats(found.file())) {
      problems.add(
          Diagnostic.error(
              "include-cycle",
              directive,
              "'" + name + "' includes itself; guard it with #ifndef and #define"));
      abandoned = true;
      lostText = true;
    } else if (stack.size() > Limit.INCLUDE_DEPTH.most) {
      abandon(directive, Limit.INCLUDE_DEPTH.message());
    } else if (!sources.hasRoomFor(found.file())) {
      abandon(directive, Limit.INCLUDES.message() + ", or 256 MiB of text");
    } else {
      push(found, found.file().includedAt(directive));
    }
  }

  /**
   * Macros are only ever added, so a file entered again with no new macro will do the same again.
   */
  private boolean repeats(SourceFile file) {
    for (Input input : stack) {
      Cursor open = input.cursor();
      if (input.macrosAtStart() == macros.size()
          && open.bytes.length == file.length()
          && isSameFile(open.file, file)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSameFile(SourceFile first, SourceFile second) {
    if (first.path().isEmpty() || second.path().isEmpty()) {
      return first.name().equals(second.name());
    }
    return first
        .path()
        .get()
        .toAbsolutePath()
        .normalize()
        .equals(second.path().get().toAbsolutePath().normalize());
  }

  void abandon(Span span, String message) {
    lose("limit", span, message);
    abandoned = true;
  }

  private void lose(String tag, Span span, String message) {
    problems.add(Diagnostic.error(tag, span, message));
    lostText = true;
  }

  private void push(IncludeSearch.Found found, SourceFile file) {
    Cursor cursor = new Cursor(file, sources.add(file));
    if (search == null || !search.isBundled(found)) {
      sources.noteUnbundled(file);
    }
    stack.push(
        new Input(
            found,
            cursor,
            new Preprocessor(cursor, macros, problems, macroMentions),
            macros.size()));
    if (isWideEncoding(cursor)) {
      lose("encoding", cursor.span(0, 0), "this file is in UTF-16 or UTF-32; save it as UTF-8");
      cursor.position = cursor.bytes.length;
    }
  }

  private static boolean isWideEncoding(Cursor cursor) {
    int mark = cursor.peek(0) << 8 | cursor.peek(1);
    return mark == 0xFFFE
        || mark == 0xFEFF
        || (cursor.peek(0) == 0 && cursor.peek(2) == 0)
        || (mark == 0 && cursor.peek(2) == 0xFE)
        || (cursor.peek(1) == 0 && cursor.peek(3) == 0);
  }
}
