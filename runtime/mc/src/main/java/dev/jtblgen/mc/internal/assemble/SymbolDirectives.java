package dev.jtblgen.mc.internal.assemble;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.mc.object.ElfSymbol;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The directives for a symbol's binding, visibility, type and size, and {@code .ident}. Only an
 * object records these.
 */
final class SymbolDirectives {
  private static final int INTERNAL = 1;
  private static final int PROTECTED = 3;

  /** Where {@code @} starts a comment, {@code @function} is read as the empty type. */
  private static final Map<String, Integer> TYPES =
      Map.of(
          "", ElfSymbol.NO_TYPE,
          "notype", ElfSymbol.NO_TYPE,
          "common", ElfSymbol.OBJECT,
          "object", ElfSymbol.OBJECT,
          "gnu_unique_object", ElfSymbol.OBJECT,
          "func", ElfSymbol.FUNCTION,
          "function", ElfSymbol.FUNCTION,
          "tls", ElfSymbol.TLS,
          "tls_object", ElfSymbol.TLS);

  private final Unit unit;

  SymbolDirectives(Unit unit) {
    this.unit = unit;
  }

  /** Reads the arguments and acts on them, or returns false if the directive is none of these. */
  boolean run(String name, Cursor cursor) {
    switch (name) {
      case ".globl", ".global" -> each(cursor, SymbolDirectives::export);
      case ".extern" -> each(cursor, symbol -> symbol.isDeclared = true);
      case ".local" -> each(cursor, SymbolDirectives::keepLocal);
      case ".weak" -> each(cursor, symbol -> symbol.isWeak = true);
      case ".internal" -> visibility(cursor, INTERNAL);
      case ".hidden" -> visibility(cursor, ElfSymbol.HIDDEN);
      case ".protected" -> visibility(cursor, PROTECTED);
      case ".type" -> type(cursor);
      case ".size" -> size(cursor);
      case ".ident" -> ident(cursor);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void export(Symbol symbol) {
    symbol.isDeclared = true;
    symbol.isGlobal = true;
    symbol.isLocal = false;
  }

  private static void keepLocal(Symbol symbol) {
    symbol.isGlobal = false;
    symbol.isLocal = true;
  }

  private void each(Cursor cursor, Consumer<Symbol> action) {
    Directives.each(cursor, () -> action.accept(unit.symbol(cursor.symbolName())));
  }

  private void visibility(Cursor cursor, int visibility) {
    do {
      unit.symbol(cursor.symbolName()).visibility = visibility;
    } while (cursor.accept(","));
  }

  private void type(Cursor cursor) {
    String name = cursor.symbolName();
    cursor.accept(",");
    int start = cursor.skip();
    String written = cursor.typeName();
    String lower = written.toLowerCase(Locale.ROOT).replaceFirst("^stt_", "");
    Integer type = TYPES.get(lower);
    if (type == null || (type == ElfSymbol.TLS && unit.output == Output.IMAGE)) {
      throw new SourceError(start, cursor.at, "the symbol type '" + written + "' is not supported");
    }
    Symbol symbol = unit.symbol(name);
    symbol.type = type;
    // Programs are linked statically, where a weak symbol is just as unique.
    symbol.isWeak |= lower.equals("gnu_unique_object");
  }

  private void size(Cursor cursor) {
    String name = cursor.symbolName();
    cursor.expect(",");
    int start = cursor.skip();
    if (unit.output == Output.OBJECT) {
      Expression bytes = ExpressionParser.require(unit, cursor);
      unit.symbol(name).size = new Symbol.Size(bytes, start, cursor.at);
    } else {
      // The labels that the size names need not be placed.
      ExpressionParser.require(unit.scratch(), cursor);
    }
  }

  private void ident(Cursor cursor) {
    int start = cursor.skip();
    String text = cursor.string() + "\0";
    if (unit.output == Output.OBJECT) {
      Section comment = unit.section(".comment");
      if (comment.items.isEmpty()) {
        comment.linking = Section.Linking.STRINGS;
        text = "\0" + text;
      }
      comment.items.add(new Item.Bytes(start, text.getBytes(ISO_8859_1)));
    }
  }
}
