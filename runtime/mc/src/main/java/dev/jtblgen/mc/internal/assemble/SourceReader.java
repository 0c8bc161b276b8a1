package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.table.DirectiveTemplate;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Splits a source into statements, and adds each to a unit. */
final class SourceReader {
  private final Unit unit;
  private final Directives directives;
  private final Preprocessor preprocessor;

  /** The directives that statements stand for, by offset. The rounds of a repetition share them. */
  private final Map<Integer, Text> rewritten = new HashMap<>();

  /** Set by {@code .end}, after which no statement is read. */
  private boolean hasEnded;

  SourceReader(Unit unit, Inputs inputs) {
    this.unit = unit;
    this.directives = new Directives(unit);
    this.preprocessor = new Preprocessor(unit, inputs.files(), this::read);
    inputs.symbols().forEach(this::predefine);
  }

  private void predefine(String name, long value) {
    String bytes = new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    unit.defineVariable(bytes, new Expression.Constant(value), 0, 0);
    list(0, ".set", name + ", " + value);
  }

  /** Returns false if a limit kept the rest of the source from being read. */
  boolean read(byte[] source) {
    return preprocessor.read(source);
  }

  private void read(Text text) {
    String characters = text.characters();
    if (preprocessor.isInFile()) {
      for (PlainLines.Chunk chunk : PlainLines.of(unit, characters)) {
        read(text, chunk);
      }
      return;
    }
    for (int start = 0; start < characters.length(); ) {
      int end = characters.indexOf('\n', start);
      end = end < 0 ? characters.length() : end;
      line(text, start, end);
      start = end + 1;
    }
  }

  private void read(Text text, PlainLines.Chunk chunk) {
    int start = chunk.start();
    for (int index = 0; index < chunk.codes().size(); index++) {
      List<Encoding> code = chunk.codes().get(index);
      if (code != null && !hasEnded && unit.mayCompress && preprocessor.isIdle()) {
        unit.addCode(text.origin() + start, code);
      } else {
        line(text, start, chunk.ends()[index]);
      }
      start = chunk.ends()[index] + 1;
    }
  }

  private void line(Text text, int start, int end) {
    int last = end;
    while (last > start && text.characters().charAt(last - 1) <= ' ') {
      last--;
    }
    Cursor cursor =
        new Cursor(text.characters(), text.origin(), text.origin() + start, text.origin() + last);
    cursor.namePrefix = unit.table.dialect.privatePrefix();
    try {
      if (!hasEnded && !preprocessor.passesOver(cursor)) {
        statement(cursor);
      }
    } catch (SourceError fault) {
      unit.report(fault);
    }
  }

  private void statement(Cursor cursor) {
    while (!cursor.isAtEnd()) {
      int start = cursor.at;

      String name = cursor.name();
      int end = cursor.at;
      if (!name.isEmpty() && cursor.accept(":")) {
        unit.defineLabel(name, start, end);
        unit.listing.add(out -> out.label(start, cursor.show(start, end)));
        continue;
      }
      try {
        command(name, start, end, cursor);
      } catch (SourceError refusal) {
        if (!runTemplate(start, end, cursor)) {
          throw refusal;
        }
      }
      return;
    }
  }

  /** A directive or an instruction, whose first word has been read. */
  private void command(String name, int start, int end, Cursor cursor) {
    if (!name.isEmpty() && cursor.peek() == '=' && !unit.vocabulary.isRegister(name)) {
      String value = cursor.show(++cursor.at, cursor.end);
      directives.assign(name, start, end, cursor);
      cursor.expectEnd();
      list(start, ".set", cursor.show(start, end) + ", " + value);
    } else if (preprocessor.run(name, start, cursor)) {
      return;
    } else if (name.equalsIgnoreCase(".end") && cursor.isAtEnd()) {
      hasEnded = true;
    } else if (directives.run(name, start, cursor)) {
      cursor.expectEnd();
      list(start, cursor.show(start, end), cursor.show(end, cursor.end));
    } else {
      cursor.at = start;
      unit.following = unit.table.dialect.dotFollowsInstruction() ? new Symbol(".") : null;
      try {
        instruction(start, new SyntaxMatcher(unit, cursor));
      } finally {
        unit.following = null;
      }
    }
  }

  /** Runs a statement that matches a {@code DirectiveAlias}, or returns false if none matches. */
  private boolean runTemplate(int start, int nameEnd, Cursor cursor) {
    String statement = cursor.slice(start, cursor.end);
    for (DirectiveTemplate template : unit.table.dialect.templates()) {
      String meaning = template.rewrite(statement).orElse(null);
      if (meaning != null) {
        if (!meaning.isEmpty()) {
          runAt(meaning, start, cursor.end);
        }
        list(start, cursor.show(start, nameEnd), cursor.show(nameEnd, cursor.end));
        return true;
      }
    }
    return false;
  }

  /** Runs the directive that a statement stands for, and reports errors at that statement. */
  private void runAt(String directive, int start, int end) {
    Text text = rewritten.computeIfAbsent(start, it -> expansionOf(directive, start, end));
    Cursor cursor = new Cursor(directive, text.origin(), text.origin(), text.end());
    try {
      String name = cursor.name();
      if (!directives.run(name, text.origin(), cursor)) {
        throw new SourceError(start, end, "this stands for '" + name + "', which is no directive");
      }
      cursor.expectEnd();
    } catch (SourceError fault) {
      throw new SourceError(start, end, fault.reason);
    }
  }

  /**
   * Gives a directive offsets of its own, so that errors found during layout name its statement.
   */
  private Text expansionOf(String directive, int start, int end) {
    return unit.sources.addExpansion(
        directive,
        List.of(new SourceMap.Piece(0, start, end, false)),
        new SourceMap.Cause(start, end, "this stands for '" + Cursor.decode(directive) + "'"));
  }

  private void instruction(int start, SyntaxMatcher matcher) {
    List<Encoding> code = matcher.encodeAtOnce();
    if (code != null) {
      unit.addCode(start, code);
    } else {
      Item.Instruction instruction = matcher.match();
      unit.add(instruction);
      unit.pools.keep(instruction);
      if (unit.following != null) {
        unit.place(unit.following);
      }
      unit.listing.add(out -> instruction.code.forEach(each -> out.code(start, each)));
    }
  }

  private void list(int start, String directive, String arguments) {
    unit.listing.add(out -> out.directive(start, directive, arguments));
  }
}
