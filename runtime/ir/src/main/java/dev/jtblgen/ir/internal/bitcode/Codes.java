package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The numbers that instructions, constant expressions and globals share. */
final class Codes {
  private static final List<Opcode> ON_INTEGERS =
      List.of(
          Opcode.ADD,
          Opcode.SUB,
          Opcode.MUL,
          Opcode.UDIV,
          Opcode.SDIV,
          Opcode.UREM,
          Opcode.SREM,
          Opcode.SHL,
          Opcode.LSHR,
          Opcode.ASHR,
          Opcode.AND,
          Opcode.OR,
          Opcode.XOR);

  private static final List<Opcode> CASTS =
      List.of(
          Opcode.TRUNC,
          Opcode.ZEXT,
          Opcode.SEXT,
          Opcode.FPTOUI,
          Opcode.FPTOSI,
          Opcode.UITOFP,
          Opcode.SITOFP,
          Opcode.FPTRUNC,
          Opcode.FPEXT,
          Opcode.PTRTOINT,
          Opcode.INTTOPTR,
          Opcode.BITCAST,
          Opcode.ADDRSPACECAST,
          Opcode.PTRTOADDR);

  /** Float predicates are numbered from 0, and integer predicates from 32, both in this order. */
  private static final List<Predicate> PREDICATES = List.of(Predicate.values());

  private static final int FLOAT_PREDICATES = 16;
  private static final int FIRST_INTEGER_PREDICATE = 32;

  /** From bit 1 up. Bit 0 is the old flag that stood for them all. */
  private static final List<Flag> FAST_MATH =
      List.of(Flag.NNAN, Flag.NINF, Flag.NSZ, Flag.ARCP, Flag.CONTRACT, Flag.AFN, Flag.REASSOC);

  private Codes() {}

  static Opcode binary(long code, Type type) {
    Opcode opcode = Entry.choice(ON_INTEGERS, code, "binary operation");
    if (!(type.scalar() instanceof Type.Floating)) {
      return opcode;
    }
    return switch (opcode) {
      case ADD -> Opcode.FADD;
      case SUB -> Opcode.FSUB;
      case MUL -> Opcode.FMUL;
      case SDIV -> Opcode.FDIV;
      case SREM -> Opcode.FREM;
      default -> opcode;
    };
  }

  static Opcode unary(long code) {
    return Entry.choice(List.of(Opcode.FNEG), code, "unary operation");
  }

  static Opcode cast(long code) {
    return Entry.choice(CASTS, code, "cast");
  }

  static Predicate predicate(long code) {
    if (code >= 0 && code < FLOAT_PREDICATES) {
      return PREDICATES.get((int) code);
    }
    long index = code - FIRST_INTEGER_PREDICATE + FLOAT_PREDICATES;
    if (index < FLOAT_PREDICATES || index >= PREDICATES.size()) {
      throw MalformedBitcode.unknown("predicate", code);
    }
    return PREDICATES.get((int) index);
  }

  /** The flags of an operation. What each bit means depends on the opcode. */
  static Set<Flag> flags(Opcode opcode, long stored) {
    if (stored == 0) {
      return Set.of();
    }
    List<Flag> meanings =
        switch (opcode) {
          case ADD, SUB, MUL, SHL, TRUNC -> List.of(Flag.NUW, Flag.NSW);
          case UDIV, SDIV, LSHR, ASHR -> List.of(Flag.EXACT);
          case OR -> List.of(Flag.DISJOINT);
          case ZEXT, UITOFP -> List.of(Flag.NNEG);
          case ICMP -> List.of(Flag.SAMESIGN);
          case GETELEMENTPTR -> List.of(Flag.INBOUNDS, Flag.NUSW, Flag.NUW);
          default -> FAST_MATH;
        };
    long bits = stored;
    if (meanings.equals(FAST_MATH)) {
      bits = stored >>> 1 | ((stored & 1) == 0 ? 0 : (1 << FAST_MATH.size()) - 1);
    }
    if (bits >>> meanings.size() != 0) {
      throw MalformedBitcode.unknown("for '" + opcode.keyword() + "', the set of flags", stored);
    }
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    for (int i = 0; i < meanings.size(); i++) {
      if ((bits >>> i & 1) != 0) {
        flags.add(meanings.get(i));
      }
    }
    if (flags.contains(Flag.INBOUNDS)) {
      // The text leaves out what 'inbounds' implies.
      flags.remove(Flag.NUSW);
    }
    return flags;
  }

  /** Old files have a second number for the linkages that once implied a comdat. */
  static Linkage linkage(int code) {
    return switch (code) {
      case 0 -> Linkage.EXTERNAL;
      case 2 -> Linkage.APPENDING;
      case 3 -> Linkage.INTERNAL;
      case 7 -> Linkage.EXTERN_WEAK;
      case 8 -> Linkage.COMMON;
      case 9 -> Linkage.PRIVATE;
      case 12 -> Linkage.AVAILABLE_EXTERNALLY;
      case 1, 16 -> Linkage.WEAK;
      case 10, 17 -> Linkage.WEAK_ODR;
      case 4, 18 -> Linkage.LINKONCE;
      case 11, 19 -> Linkage.LINKONCE_ODR;
      default -> throw MalformedBitcode.unknown("linkage", code);
    };
  }
}
