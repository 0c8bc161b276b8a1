package dev.jtblgen.mc.internal.assemble;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Handles macros, repetitions, conditionals and includes. {@link SourceReader} offers each line to
 * this class, which calls the reader back with each expansion and included file.
 */
final class Preprocessor {
  private static final int MOST_DEPTH = 256;
  private static final int MOST_LINES = 4_000_000;
  private static final int MOST_CHARACTERS = 64 << 20;

  /** Past this, one mistake is most likely being copied over and over. */
  private static final int MOST_PROBLEMS = 1_000;

  /**
   * Stops all reading once a limit is exceeded, since reading on could take as long as having no
   * limit.
   */
  static final class Overrun extends RuntimeException {
    private static final long serialVersionUID = 1;

    final SourceError fault;

    Overrun(SourceError fault) {
      super(null, null, false, false);
      this.fault = fault;
    }
  }

  /** A file or an expansion that is being read. What opens in one must close in the same one. */
  private final class Frame {
    final Text text;
    final boolean isExpansion;
    final Conditionals conditionals = new Conditionals(unit, values);
    @Nullable Block block;
    boolean hasExited;

    Frame(Text text, boolean isExpansion) {
      this.text = text;
      this.isExpansion = isExpansion;
    }
  }

  private static final class Definition {
    final Macro macro;
    final Text body;
    int uses;

    Definition(Macro macro, Text body) {
      this.macro = macro;
      this.body = body;
    }
  }

  private final Unit unit;
  private final Comments comments;
  private final Consumer<Text> reader;
  private final KnownValues values;
  private final Includes includes;
  private final Deque<Frame> frames = new ArrayDeque<>();
  private final Map<String, Definition> macros = new HashMap<>();
  private final Set<String> includedNames = new HashSet<>();
  private int macroUses;
  private long linesLeft = MOST_LINES;
  private long charactersLeft = MOST_CHARACTERS;

  /** The reader takes a text that has no comments, and a statement on each line. */
  Preprocessor(Unit unit, Inputs.Finder files, Consumer<Text> reader) {
    this.unit = unit;
    this.comments = new Comments(unit);
    this.reader = reader;
    this.values = new KnownValues(unit);
    this.includes = new Includes(unit, files);
  }

  /** Reads a whole source, and returns false if a limit ended that early. */
  boolean read(byte[] source) {
    try {
      read(comments.ofFile(unit.sources.addSource(source)), false);
      return true;
    } catch (Overrun overrun) {
      unit.report(overrun.fault);
      return false;
    }
  }

  /** Returns false if {@code .exitm} ended the text. */
  private boolean read(Text text, boolean isExpansion) {
    Frame frame = new Frame(text, isExpansion);
    frames.push(frame);
    reader.accept(text);
    frames.pop();
    if (frame.block != null) {
      unit.report(frame.block.unclosed());
    } else if (!frame.hasExited) {
      frame.conditionals.finish();
    }
    return !frame.hasExited;
  }

  boolean isInFile() {
    return !frames.element().isExpansion;
  }

  /**
   * Whether no macro is defined and no line is being skipped, so that cached encodings are safe.
   */
  boolean isIdle() {
    return macros.isEmpty() && !isPassingOver(frames.element());
  }

  private static boolean isPassingOver(Frame frame) {
    return frame.hasExited || frame.block != null || frame.conditionals.isSkipping();
  }

  /**
   * Consumes a line that is in a body or in a branch that is not taken. Returns false for any
   * other.
   */
  boolean passesOver(Cursor cursor) {
    Frame frame = frames.element();
    if (!isPassingOver(frame) || frame.hasExited) {
      return frame.hasExited;
    }
    skipLabels(cursor);
    int start = cursor.skip();
    String name = cursor.word().toLowerCase(Locale.ROOT);
    Block block = frame.block;
    if (block == null) {
      frame.conditionals.run(name, start, cursor);
    } else if (block.isClosedBy(name)) {
      frame.block = null;
      block.close(frame.text, start);
      cursor.expectEnd();
    }
    return true;
  }

  /** Accepts any characters in a label, since the parameters in a body are not yet substituted. */
  private static void skipLabels(Cursor cursor) {
    int at = cursor.skip();
    while (cursor.charAt(at) > ' ' && cursor.charAt(at) != '"') {
      if (cursor.charAt(at++) == ':') {
        cursor.at = at;
        at = cursor.skip();
      }
    }
  }

  /** Carries out a statement whose first word has been read, or returns false if it is not ours. */
  boolean run(String written, int start, Cursor cursor) {
    Definition called = macros.isEmpty() ? null : macros.get(written);
    if (called != null) {
      call(called, start, cursor);
      return true;
    } else if (!written.startsWith(".")) {
      return false;
    }
    String name = written.toLowerCase(Locale.ROOT);
    switch (name) {
      case ".macro" -> define(open(Block.Brackets.MACRO, start, cursor), cursor);
      case ".purgem" -> purge(cursor);
      case ".exitm" -> exit(start, cursor);
      case ".rept", ".rep" -> repeat(start, cursor);
      case ".irp", ".irpc" -> iterate(name, start, cursor);
      case ".endm", ".endmacro" ->
          throw new SourceError(start, cursor.at, "there is no .macro before this");
      case ".endr" ->
          throw new SourceError(start, cursor.at, "there is no .rept or .irp before this");
      case ".include" -> include(start, cursor);
      case ".incbin" -> {
        String arguments = cursor.show(cursor.at, cursor.end);
        includes.addBytes(start, cursor);
        unit.listing.add(out -> out.directive(start, written, arguments));
      }
      case ".err", ".error", ".warning" -> {
        String message =
            cursor.isAtEnd() ? "the source reached " + name : Cursor.decode(cursor.string());
        cursor.expectEnd();
        if (!name.equals(".warning")) {
          throw new SourceError(start, cursor.end, message);
        }
        unit.problems.add(new Problem(false, start, cursor.end, message));
      }
      default -> {
        return frames.element().conditionals.run(name, start, cursor);
      }
    }
    return true;
  }

  private Block open(Block.Brackets brackets, int start, Cursor cursor) {
    Block block = new Block(brackets, start, cursor.end);
    frames.element().block = block;
    return block;
  }

  private void define(Block block, Cursor cursor) {
    int start = cursor.skip();
    Macro macro = Macro.read(cursor);
    if (macros.containsKey(macro.name())) {
      throw new SourceError(
          start,
          start + macro.name().length(),
          "the macro '" + Cursor.decode(macro.name()) + "' is already defined");
    }
    block.action = body -> macros.put(macro.name(), new Definition(macro, body));
  }

  private void purge(Cursor cursor) {
    int start = cursor.skip();
    String name = cursor.symbolName();
    cursor.expectEnd();
    if (macros.remove(name) == null) {
      throw new SourceError(start, cursor.at, "there is no macro '" + Cursor.decode(name) + "'");
    }
  }

  private void exit(int start, Cursor cursor) {
    cursor.expectEnd();
    if (!frames.element().isExpansion) {
      throw new SourceError(start, cursor.at, "this is not in a macro or a repetition");
    }
    frames.element().hasExited = true;
  }

  private void call(Definition called, int start, Cursor cursor) {
    String remark = "in this use of the macro '" + Cursor.decode(called.macro.name()) + "'";
    SourceMap.Cause cause = new SourceMap.Cause(start, cursor.at, remark);
    Map<String, String> arguments = called.macro.bind(start, cursor);
    arguments.put("@", Integer.toString(macroUses++));
    arguments.put("+", Integer.toString(called.uses++));
    expand(substitute(called.body, arguments, cause), cause);
  }

  private void repeat(int start, Cursor cursor) {
    Block block = open(Block.Brackets.REPETITION, start, cursor);
    int from = cursor.skip();
    long count = values.read(cursor);
    cursor.expectEnd();
    if (count < 0) {
      throw new SourceError(from, cursor.at, "a count cannot be " + count);
    }
    SourceMap.Cause cause = new SourceMap.Cause(start, cursor.end, "in this repetition");
    block.action =
        body -> {
          if (count > linesLeft / Math.max(1, body.statementCount())) {
            throw tooMany(cause);
          }
          // All rounds share one text if they can, so a mistake in it is reported once.
          Text shared =
              body.characters().contains("\\+") ? null : substitute(body, Map.of(), cause);
          int errors = unit.errorCount;
          for (long round = 0; round < count && unit.errorCount == errors; round++) {
            Text text =
                shared != null
                    ? shared
                    : substitute(body, Map.of("+", Long.toString(round)), cause);
            if (!expand(text, cause)) {
              break;
            }
          }
        };
  }

  private void iterate(String directive, int start, Cursor cursor) {
    Block block = open(Block.Brackets.REPETITION, start, cursor);
    String name = cursor.symbolName();
    cursor.accept(",");
    List<String> given =
        directive.equals(".irp") ? Macro.arguments(cursor) : characters(Macro.argument(cursor));
    cursor.expectEnd();
    List<String> items = given.isEmpty() ? List.of("") : given;
    block.action =
        body -> {
          for (int round = 0; round < items.size(); round++) {
            String item = items.get(round);
            String remark = Cursor.decode("in the round where '" + name + "' is '" + item + "'");
            SourceMap.Cause cause = new SourceMap.Cause(start, cursor.end, remark);
            Map<String, String> arguments = new HashMap<>();
            arguments.put("@", Integer.toString(macroUses));
            arguments.put("+", Integer.toString(round));
            arguments.put(name, item);
            if (!expand(substitute(body, arguments, cause), cause)) {
              break;
            }
          }
        };
  }

  private static List<String> characters(String text) {
    return text.chars().mapToObj(Character::toString).toList();
  }

  private void include(int start, Cursor cursor) {
    Inputs.File file = includes.file(cursor);
    cursor.expectEnd();
    SourceMap.Cause cause = new SourceMap.Cause(start, cursor.end, "included from here");
    includes.take(file.bytes().length, start, cursor.end);
    Text text = comments.ofFile(unit.sources.addFile(file, cause));
    if (!includedNames.add(file.name())) {
      spend(text, cause);
    }
    requireDepth(cause);
    read(text, false);
  }

  private Text substitute(Text body, Map<String, String> arguments, SourceMap.Cause cause) {
    Substitution result = Substitution.of(body, arguments, charactersLeft);
    Text text = unit.sources.addExpansion(result.characters(), result.pieces(), cause);
    // An argument in quotes may bring a comment, or several statements.
    return arguments.isEmpty() ? text : comments.of(text);
  }

  private boolean expand(Text text, SourceMap.Cause cause) {
    spend(text, cause);
    requireDepth(cause);
    return read(text, true);
  }

  private void requireDepth(SourceMap.Cause cause) {
    if (frames.size() > MOST_DEPTH) {
      throw overrun(
          cause, "macros, repetitions and includes nest more than " + MOST_DEPTH + " deep");
    }
  }

  private void spend(Text text, SourceMap.Cause cause) {
    linesLeft -= Math.max(1, text.statementCount());
    charactersLeft -= text.characters().length();
    if (linesLeft < 0) {
      throw tooMany(cause);
    } else if (charactersLeft < 0) {
      throw overrun(cause, "the expansions are longer than " + (MOST_CHARACTERS >> 20) + " MiB");
    } else if (unit.problems.size() > MOST_PROBLEMS) {
      throw overrun(cause, "there are too many errors and warnings to expand this");
    }
  }

  private static Overrun tooMany(SourceMap.Cause cause) {
    return overrun(cause, "the expansions have more than " + MOST_LINES + " statements");
  }

  private static Overrun overrun(SourceMap.Cause cause, String reason) {
    return new Overrun(new SourceError(cause.start(), cause.end(), reason));
  }
}
