package dev.jtblgen.ir.text;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads constants, with the expressions that LLVM has dropped since version 15. */
final class ConstantParser {
  private final Lexer lexer;
  private final TypeParser types;
  private final GlobalTable globals;
  private final SharedTables tables;

  ConstantParser(Lexer lexer, SharedTables tables, TypeParser types, GlobalTable globals) {
    this.lexer = lexer;
    this.tables = tables;
    this.types = types;
    this.globals = globals;
  }

  /** The names in a function. {@code blockaddress} reaches them before and after its body. */
  LocalScope scope(IrFunction function) {
    LocalScope scope = tables.scopes.get(function);
    if (scope == null) {
      scope = new LocalScope(lexer);
      if (!tables.isOutOfOrder) {
        tables.scopes.put(function, scope);
      }
    }
    return scope;
  }

  void checkComplete() {
    for (LocalScope scope : tables.scopes.values()) {
      scope.checkComplete();
    }
  }

  Constant typed() {
    return constant(types.valueType());
  }

  Constant constant(Type type) {
    int offset = lexer.offset();
    lexer.enter();
    Constant constant = unchecked(type);
    lexer.leave();
    if (!constant.type().equals(type)) {
      String what = constant instanceof Global ? "'" + constant + "'" : "this constant";
      throw lexer.error(
          offset, what + " has type '" + constant.type() + "', but is used as '" + type + "'");
    }
    return constant;
  }

  private Constant unchecked(Type type) {
    if (type instanceof Type.Special) {
      if (type != Type.TOKEN || !(lexer.is("none") || lexer.is("poison") || lexer.is("undef"))) {
        throw mismatch(type);
      }
      lexer.advance();
      return new Constant.Zero(type);
    }
    return switch (lexer.kind()) {
      case GLOBAL -> globals.find(Name.take(lexer));
      case INTEGER -> integer(type, lexer.integer());
      case FLOAT -> floating(type);
      case WORD -> word(type);
      default -> aggregate(type);
    };
  }

  private IrException mismatch(Type type) {
    return lexer.expected("a value of type '" + type + "'");
  }

  private Constant integer(Type type, @Nullable BigInteger value) {
    if (value == null || !(type instanceof Type.Int integer)) {
      throw mismatch(type);
    }
    lexer.advance();
    return new Constant.Int(integer, value);
  }

  private Constant floating(Type type) {
    if (!(type instanceof Type.Floating floating)) {
      throw mismatch(type);
    }
    int offset = lexer.offset();
    String literal = lexer.take();
    if (literal.endsWith("nan") && lexer.is('(')) {
      literal += "(" + lexer.parenthesized() + ")";
    }
    Constant constant = FloatLiterals.parse(floating, literal);
    if (constant == null) {
      throw lexer.error(offset, FloatLiterals.fault(floating, literal));
    }
    return constant;
  }

  private Constant word(Type type) {
    String word = lexer.text();
    if (word.startsWith("u0x") || word.startsWith("s0x")) {
      BigInteger value = FloatLiterals.hexadecimal(word.substring(3), Type.Int.MAX_BITS);
      if (value != null && word.charAt(0) == 's' && value.signum() > 0) {
        // The highest bit that is set is the sign.
        value = value.subtract(BigInteger.ONE.shiftLeft(value.bitLength()));
      }
      return integer(type, value);
    }
    if (FloatLiterals.isWord(word)) {
      return floating(type);
    }
    int offset = lexer.offset();
    lexer.advance();
    Constant constant =
        switch (word) {
          case "true" -> Constant.TRUE;
          case "false" -> Constant.FALSE;
          case "undef" -> new Constant.Undef(type);
          case "poison" -> new Constant.Poison(type);
          case "zeroinitializer" -> Constant.zero(type);
          case "null" -> type instanceof Type.Pointer ? Constant.zero(type) : null;
          case "c" -> new Constant.Bytes(lexer.string());
          case "splat" -> type instanceof Type.Vector ? splat(type) : null;
          case "blockaddress" -> blockAddress();
          case "dso_local_equivalent", "no_cfi" -> constant(type);
          default -> expression(Keywords.OPCODES.get(word));
        };
    if (constant == null) {
      lexer.seek(offset);
      throw mismatch(type);
    }
    return constant;
  }

  private Constant splat(Type type) {
    lexer.expect('(');
    Constant lane = member(type.scalar());
    lexer.implyLanes(Types.memberCount(type));
    lexer.expect(')');
    return Constant.splat(type, lane);
  }

  private Constant blockAddress() {
    tables.requireOrder();
    lexer.expect('(');
    int offset = lexer.offset();
    if (!lexer.is(Lexer.Kind.GLOBAL)
        || !(globals.find(Name.take(lexer)) instanceof IrFunction function)) {
      throw lexer.error(offset, "expected the name of a function");
    }
    lexer.expect(',');
    Name name = Name.at(lexer);
    lexer.take(Lexer.Kind.LOCAL, "the name of a block");
    lexer.expect(')');
    return new Constant.BlockAddress(function, (BasicBlock) scope(function).use(name, Type.LABEL));
  }

  private Constant aggregate(Type type) {
    String brackets;
    if (type instanceof Type.Struct struct) {
      brackets = struct.packed() ? "<{}>" : "{}";
    } else {
      brackets = type instanceof Type.Array ? "[]" : type instanceof Type.Vector ? "<>" : "";
    }
    if (brackets.isEmpty() || !lexer.is(brackets.charAt(0))) {
      throw mismatch(type);
    }
    int offset = lexer.offset();
    int half = brackets.length() / 2;
    punctuation(brackets.substring(0, half));
    long count = Types.memberCount(type);
    List<Constant> elements = new ArrayList<>();
    if (!lexer.is(brackets.charAt(half))) {
      do {
        if (elements.size() == count) {
          throw lexer.error("too many elements: '" + type + "' has " + count);
        }
        elements.add(member(Types.member(type, elements.size())));
      } while (lexer.accept(','));
    }
    punctuation(brackets.substring(half));
    if (elements.size() < count) {
      throw lexer.error(offset, "too few elements: '" + type + "' has " + count);
    }
    return new Constant.Aggregate(type, elements);
  }

  private void punctuation(String characters) {
    for (int i = 0; i < characters.length(); i++) {
      lexer.expect(characters.charAt(i));
    }
  }

  private Constant member(Type expected) {
    int offset = lexer.offset();
    Type type = types.type();
    if (!type.equals(expected)) {
      throw lexer.error(
          offset, "expected an element of type '" + expected + "', not '" + type + "'");
    }
    return constant(expected);
  }

  private @Nullable Constant expression(@Nullable Opcode opcode) {
    int arity = opcode == null ? 0 : arity(opcode);
    if (opcode == null || arity == 0) {
      return null;
    }
    Set<Flag> flags = Keywords.flags(lexer);
    boolean compares = opcode == Opcode.ICMP || opcode == Opcode.FCMP;
    Predicate predicate = compares ? Keywords.predicate(lexer, opcode) : null;
    if (lexer.accept("inrange")) {
      lexer.parenthesized();
    }
    lexer.expect('(');
    boolean address = opcode == Opcode.GETELEMENTPTR;
    Type elementType = Type.VOID;
    if (address) {
      elementType = types.valueType();
      lexer.expect(',');
    }
    List<Constant> operands = new ArrayList<>(List.of(typed()));
    while (address ? lexer.is(',') : operands.size() < arity) {
      lexer.expect(',');
      lexer.accept("inrange");
      operands.add(typed());
    }
    Type type = InstructionParser.resultType(opcode, operands);
    if (opcode.isCast()) {
      lexer.expect("to");
      type = types.valueType();
    }
    lexer.expect(')');
    return new Constant.Expression(opcode, type, operands, flags, elementType, predicate);
  }

  /** The least number of operands of an expression, or 0 if the opcode cannot be one. */
  private static int arity(Opcode opcode) {
    return switch (opcode) {
      case GETELEMENTPTR, FNEG -> 1;
      case ICMP, FCMP, EXTRACTELEMENT -> 2;
      case SELECT, INSERTELEMENT -> 3;
      default -> opcode.isCast() ? 1 : opcode.isBinary() ? 2 : 0;
    };
  }
}
