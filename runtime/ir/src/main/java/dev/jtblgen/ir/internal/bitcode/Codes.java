package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.CallingConvention;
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

  /** Those of floats are numbered from 0, and those of integers from 32, both in this order. */
  private static final List<Predicate> PREDICATES = List.of(Predicate.values());

  private static final int FLOAT_PREDICATES = 16;
  private static final int FIRST_INTEGER_PREDICATE = 32;

  /** From bit 1 up. Bit 0 is the old flag that stood for them all. */
  private static final List<Flag> FAST_MATH =
      List.of(Flag.NNAN, Flag.NINF, Flag.NSZ, Flag.ARCP, Flag.CONTRACT, Flag.AFN, Flag.REASSOC);

  private static final String CONVENTIONS =
      """
      \s\
      8=fastcc 9=coldcc 10=ghccc 13=anyregcc 14=preserve_mostcc 15=preserve_allcc 16=swiftcc \
      17=cxx_fast_tlscc 18=tailcc 19=cfguard_checkcc 20=swifttailcc 21=preserve_nonecc \
      64=x86_stdcallcc 65=x86_fastcallcc 66=arm_apcscc 67=arm_aapcscc 68=arm_aapcs_vfpcc \
      69=msp430_intrcc 70=x86_thiscallcc 71=ptx_kernel 72=ptx_device 75=spir_func 76=spir_kernel \
      77=intel_ocl_bicc 78=x86_64_sysvcc 79=win64cc 80=x86_vectorcallcc 81=hhvmcc 82=hhvm_ccc \
      83=x86_intrcc 84=avr_intrcc 85=avr_signalcc 87=amdgpu_vs 88=amdgpu_gs 89=amdgpu_ps \
      90=amdgpu_cs 91=amdgpu_kernel 92=x86_regcallcc 93=amdgpu_hs 95=amdgpu_ls 96=amdgpu_es \
      97=aarch64_vector_pcs 98=aarch64_sve_vector_pcs 100=amdgpu_gfx 104=amdgpu_cs_chain \
      105=amdgpu_cs_chain_preserve 106=m68k_rtdcc 107=graalcc 110=riscv_vector_cc \
      124=amdgpu_gfx_whole_wave 125=cheriot_compartmentcallcc 126=cheriot_compartmentcalleecc \
      127=cheriot_librarycallcc \
      """;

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
      throw Unreadable.unknown("predicate", code);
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
      throw Unreadable.unknown("for '" + opcode.keyword() + "', the set of flags", stored);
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

  static CallingConvention convention(long code) {
    if (code == 0) {
      return CallingConvention.C;
    }
    String key = " " + code + "=";
    int found = CONVENTIONS.indexOf(key);
    int start = found + key.length();
    return new CallingConvention(
        found < 0 ? "cc " + code : CONVENTIONS.substring(start, CONVENTIONS.indexOf(' ', start)));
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
      default -> throw Unreadable.unknown("linkage", code);
    };
  }
}
