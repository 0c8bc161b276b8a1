package dev.jtblgen.ir.text;

import java.util.HashMap;
import java.util.Map;

/**
 * Where each top-level name is defined, from a quick first scan. With it the parsers resolve a
 * forward reference on the spot, so types and constants can be immutable.
 */
final class Outline {
  /** The offset of each type's name. */
  final Map<String, Integer> types = new HashMap<>();

  /** The offset at which each global's definition begins, by {@link Name#key}. */
  final Map<String, Integer> globals = new HashMap<>();

  /** The offset of each attribute group's opening brace. */
  final Map<String, Integer> attributeGroups = new HashMap<>();

  /** The offset of each tuple of metadata, by its number. */
  final Map<String, Integer> tuples = new HashMap<>();

  /** The offset of the kind, such as {@code !DILocation}, of each node of debug information. */
  final Map<String, Integer> debugNodes = new HashMap<>();

  /**
   * Maps the offset of each top-level opening brace to that of the token after its closing brace.
   */
  final Map<Integer, Integer> ends = new HashMap<>();

  Outline(Lexer lexer, int start) {
    lexer.seek(start);
    int function = -1;
    while (!lexer.is(Lexer.Kind.END)) {
      if (lexer.is('{')) {
        int brace = lexer.offset();
        lexer.skipBraces();
        ends.put(brace, lexer.offset());
        continue;
      }
      if (lexer.is("define") || lexer.is("declare")) {
        function = lexer.offset();
      } else if (lexer.is(Lexer.Kind.GLOBAL) && function >= 0) {
        globals.putIfAbsent(Name.at(lexer).key(), function);
        function = -1;
      } else if (lexer.peek() == '=') {
        definition(lexer);
        continue;
      }
      lexer.advance();
    }
  }

  private void definition(Lexer lexer) {
    Lexer.Kind kind = lexer.kind();
    Name name = Name.take(lexer);
    lexer.advance();
    if (kind == Lexer.Kind.LOCAL && lexer.is("type")) {
      types.putIfAbsent(name.text(), name.offset());
    } else if (kind == Lexer.Kind.GLOBAL) {
      globals.putIfAbsent(name.key(), name.offset());
    } else if (kind == Lexer.Kind.HASH) {
      attributeGroups.put(name.text(), lexer.offset());
    } else if (kind == Lexer.Kind.METADATA && name.numbered()) {
      lexer.accept("distinct");
      if (lexer.is(Lexer.Kind.METADATA)) {
        debugNodes.put(name.text(), lexer.offset());
      } else {
        tuples.put(name.text(), lexer.offset());
      }
    }
  }
}
