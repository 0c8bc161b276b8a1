package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;

/** Reads the operands of instructions in one function. */
final class OperandParser {
  private final Parsers parsers;
  private final Lexer lexer;
  private final LocalScope scope;

  OperandParser(Parsers parsers, LocalScope scope) {
    this.parsers = parsers;
    this.lexer = parsers.lexer();
    this.scope = scope;
  }

  Value value(Type type) {
    if (type == Type.METADATA) {
      Metadata metadata = parsers.metadata().metadata();
      return new Metadata.Operand(metadata == null ? new Metadata.Node() : metadata);
    }
    return lexer.is(Lexer.Kind.LOCAL)
        ? scope.use(Name.take(lexer), type)
        : parsers.constants().constant(type);
  }

  /** Reads the arguments of {@code llvm.dbg.declare}. */
  void declaration() {
    parsers.metadata().declaration(scope::defined);
  }

  Value typed() {
    return value(parsers.types().valueType());
  }

  /** Reads a comma and then a typed value. */
  Value next() {
    lexer.expect(',');
    return typed();
  }

  /** Reads {@code label %name}. */
  Value label() {
    lexer.expect("label");
    return value(Type.LABEL);
  }
}
