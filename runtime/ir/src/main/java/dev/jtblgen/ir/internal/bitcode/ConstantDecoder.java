package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Builds one constant from its record, with the expressions that LLVM has dropped since 15. */
final class ConstantDecoder {
  private static final int NULL = 2;
  private static final int UNDEF = 3;
  private static final int INTEGER = 4;
  private static final int WIDE_INTEGER = 5;
  private static final int FLOAT = 6;
  private static final int AGGREGATE = 7;
  private static final int STRING = 8;
  private static final int TERMINATED_STRING = 9;
  private static final int BINARY = 10;
  private static final int CAST = 11;
  private static final int OLD_ADDRESS = 12;
  private static final int SELECT = 13;
  private static final int EXTRACT_ELEMENT = 14;
  private static final int INSERT_ELEMENT = 15;
  private static final int SHUFFLE = 16;
  private static final int COMPARISON = 17;
  private static final int RESIZING_SHUFFLE = 19;
  private static final int OLD_INBOUNDS_ADDRESS = 20;
  private static final int BLOCK_ADDRESS = 21;
  private static final int DATA = 22;
  private static final int OLDER_ASSEMBLY = 23;
  private static final int OLD_ADDRESS_IN_RANGE = 24;
  private static final int UNARY = 25;
  private static final int POISON = 26;
  private static final int LOCAL_EQUIVALENT = 27;
  private static final int OLD_ASSEMBLY = 28;
  private static final int NO_CFI = 29;
  private static final int ASSEMBLY = 30;
  private static final int ADDRESS_IN_RANGE = 31;
  private static final int ADDRESS = 32;
  private static final int SIGNED_POINTER = 33;
  private static final int NEWER_SIGNED_POINTER = 34;

  private final TypeTable types;
  private final ValueTable values;
  private final Bodies bodies;

  ConstantDecoder(TypeTable types, ValueTable values, Bodies bodies) {
    this.types = types;
    this.values = values;
    this.bodies = bodies;
  }

  Value decode(Entry entry, Type type) {
    int code = entry.code();
    if (code == ASSEMBLY || code == OLD_ASSEMBLY || code == OLDER_ASSEMBLY) {
      return assembly(entry);
    }
    if (type instanceof Type.Special) {
      if (type != Type.TOKEN || (code != NULL && code != UNDEF && code != POISON)) {
        throw mismatch(type);
      }
      return new Constant.Zero(type);
    }
    Constant constant = unchecked(entry, type);
    if (!constant.type().equals(type)) {
      throw mismatch(type);
    }
    return constant;
  }

  private static MalformedBitcode mismatch(Type type) {
    return MalformedBitcode.damaged("a constant does not match its type, '" + type + "'");
  }

  private Constant unchecked(Entry entry, Type type) {
    return switch (entry.code()) {
      case NULL -> Constant.zero(type);
      case UNDEF -> new Constant.Undef(type);
      case POISON -> new Constant.Poison(type);
      case INTEGER -> integer(type, BigInteger.valueOf(entry.nextSigned()));
      case WIDE_INTEGER -> integer(type, entry.nextWide(entry.remaining()));
      case FLOAT -> splat(type, floating(entry, type.scalar()));
      case STRING, TERMINATED_STRING -> {
        values.imply(entry.remaining() / Long.SIZE);
        yield new Constant.Bytes(entry.restAsText() + (entry.code() == STRING ? "" : "\0"));
      }
      case AGGREGATE, DATA -> aggregate(entry, type);
      case BLOCK_ADDRESS -> blockAddress(entry);
      case LOCAL_EQUIVALENT, NO_CFI -> nextTyped(entry);
      case SHUFFLE, RESIZING_SHUFFLE ->
          throw MalformedBitcode.refused(
              "the constant expression 'shufflevector' is not supported");
      case SIGNED_POINTER, NEWER_SIGNED_POINTER ->
          throw MalformedBitcode.refused("the constant 'ptrauth' is not supported");
      default -> expression(entry, type);
    };
  }

  private Constant integer(Type type, BigInteger value) {
    if (!(type.scalar() instanceof Type.Int integer)) {
      throw mismatch(type);
    }
    values.allocate((integer.bits() - 1) / (4 * Long.SIZE));
    return splat(type, new Constant.Int(integer, value));
  }

  private Constant splat(Type type, Constant lane) {
    values.allocate(Types.memberCount(type));
    return Constant.splat(type, lane);
  }

  private static Constant floating(Entry entry, Type type) {
    if (!(type instanceof Type.Floating floating)) {
      throw mismatch(type);
    }
    if (floating.bits() <= Long.SIZE) {
      return Constant.Floating.ofBits(floating, entry.next());
    }
    BigInteger first = Constant.Int.of(Type.I64, entry.next()).value();
    long second = entry.next();
    return new Constant.Floating(
        floating,
        floating == Type.Floating.X86_FP80
            ? first.shiftLeft(16).or(BigInteger.valueOf(second & 0xffff))
            : Constant.Int.of(Type.I64, second).value().shiftLeft(Long.SIZE).or(first));
  }

  private Constant aggregate(Entry entry, Type type) {
    boolean hasMembers = Types.isAggregate(type) || type instanceof Type.Vector;
    if (!hasMembers || Types.memberCount(type) != entry.remaining()) {
      throw mismatch(type);
    }
    values.imply(entry.remaining());
    List<Constant> elements = new ArrayList<>(entry.remaining());
    while (entry.hasNext()) {
      Type member = Types.member(type, elements.size());
      Constant element;
      if (entry.code() == AGGREGATE) {
        element = next(entry);
      } else if (member instanceof Type.Int integer && integer.bits() <= Long.SIZE) {
        element = Constant.Int.of(integer, entry.next());
      } else if (member instanceof Type.Floating floating && floating.bits() <= Long.SIZE) {
        element = Constant.Floating.ofBits(floating, entry.next());
      } else {
        throw mismatch(type);
      }
      if (!element.type().equals(member)) {
        throw mismatch(type);
      }
      elements.add(element);
    }
    return new Constant.Aggregate(type, elements);
  }

  private Constant blockAddress(Entry entry) {
    if (!(nextTyped(entry) instanceof IrFunction function)) {
      throw MalformedBitcode.damaged("'blockaddress' names no function");
    }
    return new Constant.BlockAddress(function, bodies.block(function, entry.next()));
  }

  private Constant next(Entry entry) {
    return values.constant(entry.next());
  }

  private Constant nextTyped(Entry entry) {
    entry.next();
    return next(entry);
  }

  private Constant expression(Entry entry, Type type) {
    values.imply(1);
    return switch (entry.code()) {
      case UNARY -> plain(Codes.unary(entry.next()), type, List.of(next(entry)));
      case BINARY -> {
        Opcode opcode = Codes.binary(entry.next(), type);
        List<Constant> operands = List.of(next(entry), next(entry));
        Set<Flag> flags = Codes.flags(opcode, entry.nextOrZero());
        yield new Constant.Expression(opcode, type, operands, flags, Type.VOID, null);
      }
      case CAST -> {
        Opcode opcode = Codes.cast(entry.next());
        Constant operand = nextTyped(entry);
        // Casts between typed pointers do nothing once the pointers are opaque.
        yield opcode == Opcode.BITCAST && operand.type().equals(type)
            ? operand
            : Constant.Expression.cast(opcode, operand, type);
      }
      case SELECT -> plain(Opcode.SELECT, type, List.of(next(entry), next(entry), next(entry)));
      case EXTRACT_ELEMENT ->
          plain(Opcode.EXTRACTELEMENT, type, List.of(nextTyped(entry), nextTyped(entry)));
      case INSERT_ELEMENT ->
          plain(Opcode.INSERTELEMENT, type, List.of(next(entry), next(entry), nextTyped(entry)));
      case COMPARISON -> {
        List<Constant> operands = List.of(nextTyped(entry), next(entry));
        Predicate predicate = Codes.predicate(entry.next());
        Opcode opcode = predicate.isFloating() ? Opcode.FCMP : Opcode.ICMP;
        yield new Constant.Expression(opcode, type, operands, Set.of(), Type.VOID, predicate);
      }
      case ADDRESS, ADDRESS_IN_RANGE, OLD_ADDRESS, OLD_INBOUNDS_ADDRESS, OLD_ADDRESS_IN_RANGE ->
          address(entry, type);
      default -> throw MalformedBitcode.unknown("constant record", entry.code());
    };
  }

  private static Constant plain(Opcode opcode, Type type, List<Constant> operands) {
    return new Constant.Expression(opcode, type, operands, Set.of(), Type.VOID, null);
  }

  private Constant address(Entry entry, Type type) {
    Type element = types.ofValue(entry.next());
    long stored =
        switch (entry.code()) {
          case OLD_ADDRESS -> 0;
          case OLD_INBOUNDS_ADDRESS -> 1;
          case OLD_ADDRESS_IN_RANGE -> entry.next() & 1;
          default -> entry.next();
        };
    if (entry.code() == ADDRESS_IN_RANGE) {
      long width = entry.next(4 * Long.SIZE, "the width of an offset");
      AttributeSpellings.nextRange(entry, TypeTable.integer(width));
    }
    List<Constant> operands = new ArrayList<>(List.of(nextTyped(entry)));
    boolean moves = false;
    while (entry.hasNext()) {
      Constant index = nextTyped(entry);
      moves |= !(index instanceof Constant.Int number && number.isZero());
      operands.add(index);
    }
    Set<Flag> flags = Codes.flags(Opcode.GETELEMENTPTR, stored);
    // Typed pointers need zero indices to reach the first element, and opaque ones do not.
    return moves
        ? new Constant.Expression(Opcode.GETELEMENTPTR, type, operands, flags, element, null)
        : operands.get(0);
  }

  private static Value assembly(Entry entry) {
    if (entry.code() == ASSEMBLY) {
      // The signature, which each call has too.
      entry.next();
    }
    InlineAsm.Option[] all = InlineAsm.Option.values();
    long stored = entry.next();
    if (stored >>> all.length != 0) {
      throw MalformedBitcode.unknown("for inline assembly, the set of flags", stored);
    }
    Set<InlineAsm.Option> options = new HashSet<>();
    for (int i = 0; i < all.length; i++) {
      if ((stored >>> i & 1) != 0) {
        options.add(all[i]);
      }
    }
    String text = entry.nextText(entry.next());
    return new InlineAsm(text, entry.nextText(entry.next()), options);
  }
}
