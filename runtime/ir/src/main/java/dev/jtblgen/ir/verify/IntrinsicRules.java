package dev.jtblgen.ir.verify;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The signatures of the common intrinsics. A shape is a letter for the result, a colon, and a
 * letter for each parameter; a bar separates alternatives.
 *
 * <ul>
 *   <li>{@code I}, {@code F}, {@code T}: an integer or vector of integers, a float or vector of
 *       floats, and any type. All three stand for one type within a shape.
 *   <li>{@code e}: the element of that type. {@code m}: its shape with lanes of i1. {@code o}: a
 *       struct of it and its {@code m}. {@code j}: its shape with any integer.
 *   <li>{@code v}: void. {@code p}: a pointer. {@code n}: a scalar integer. {@code 1}, {@code 8},
 *       {@code w}: i1, i8, i32. {@code B}, {@code W}: a constant i1, a constant i32.
 *   <li>{@code x}: a struct of two, whose first is the overloaded type. {@code M}: metadata.
 * </ul>
 */
final class IntrinsicRules {
  private static final Map<String, List<String>> SHAPES =
      table(
          "I:I bitreverse bswap ctpop",
          "I:IB abs ctlz cttz",
          "I:II smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat expect",
          "I:III fshl fshr",
          "j:II scmp ucmp",
          "o:II sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow",
          "o:II smul.with.overflow umul.with.overflow",
          "F:F sqrt fabs floor ceil trunc rint nearbyint round roundeven canonicalize",
          "F:F arithmetic.fence",
          "F:F sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10",
          "F:FF pow atan2 copysign minnum maxnum minimum maximum minimumnum maximumnum",
          "F:FFF fma fmuladd",
          "F:Fn powi",
          "F:Fj ldexp",
          "x:F frexp sincos modf",
          "j:F lround llround lrint llrint fptosi.sat fptoui.sat",
          "m:FW is.fpclass",
          "e:I vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or",
          "e:I vector.reduce.xor vector.reduce.smax vector.reduce.smin vector.reduce.umax",
          "e:I vector.reduce.umin",
          "e:F vector.reduce.fmax vector.reduce.fmin vector.reduce.fmaximum vector.reduce.fminimum",
          "e:eF vector.reduce.fadd vector.reduce.fmul",
          "v:ppnB memcpy memcpy.inline memmove",
          "v:p8nB memset memset.inline",
          "v:p|v:np lifetime.start lifetime.end",
          "v:1 assume",
          "v: trap debugtrap donothing sideeffect nvvm.barrier0",
          "1:T is.constant",
          "T:T ssa.copy threadlocal.address launder.invariant.group strip.invariant.group",
          "T:Tn|T:Tj ptrmask",
          "n:pBBB objectsize",
          "p: stacksave thread.pointer",
          "v:p stackrestore va_start va_end eh.sjlj.longjmp",
          "n:p eh.sjlj.setjmp",
          "v:pp va_copy clear_cache",
          "v:n ubsantrap",
          "p:n frameaddress returnaddress",
          "n:M read_register read_volatile_register",
          "v:Mn write_register",
          "v:w nvvm.barrier.cta.sync.aligned.all nvvm.bar.warp.sync",
          "w: nvvm.read.ptx.sreg.laneid nvvm.read.ptx.sreg.warpsize",
          "w: " + axes("tid") + axes("ntid") + axes("ctaid") + axes("nctaid"));

  private IntrinsicRules() {}

  private static String axes(String register) {
    String stem = "nvvm.read.ptx.sreg." + register;
    return stem + ".x " + stem + ".y " + stem + ".z ";
  }

  /** The alternatives for each family, without their colons. */
  private static Map<String, List<String>> table(String... rows) {
    Map<String, List<String>> shapes = new HashMap<>();
    for (String row : rows) {
      String[] words = row.strip().split(" ", -1);
      List<String> alternatives = List.of(words[0].replace(":", "").split("\\|", -1));
      for (int i = 1; i < words.length; i++) {
        shapes.put(words[i], alternatives);
      }
    }
    return Collections.unmodifiableMap(shapes);
  }

  static void check(Instruction call, IrFunction callee) {
    Type.Function signature = callee.signature();
    if (!signature.equals(call.signature())) {
      throw Verifier.fault(
          call, "'" + callee + "' has type '" + signature + "', not '" + call.signature() + "'");
    }
    String family = callee.intrinsicFamily();
    List<String> shapes = SHAPES.get(family);
    if (shapes == null) {
      return;
    }
    for (String shape : shapes) {
      if (matches(shape, signature) && suits(family, signature)) {
        immediates(call, shape.substring(1));
        return;
      }
    }
    throw Verifier.fault(call, "'llvm." + family + "' cannot have the type '" + signature + "'");
  }

  /** The conditions that a shape cannot state. */
  private static boolean suits(String family, Type.Function signature) {
    long resultBits = Types.primitiveBits(signature.result().scalar());
    if (family.startsWith("vector.")) {
      return signature.parameters().get(signature.parameters().size() - 1) instanceof Type.Vector;
    }
    return switch (family) {
      case "bswap" -> resultBits % 16 == 0;
      case "scmp", "ucmp" -> resultBits >= 2;
      default -> true;
    };
  }

  private static void immediates(Instruction call, String letters) {
    for (int i = 0; i < letters.length(); i++) {
      if ("BW".indexOf(letters.charAt(i)) >= 0 && !(call.operand(i + 1) instanceof Constant.Int)) {
        throw Verifier.fault(
            call, "argument " + (i + 1) + " of '" + call.callee() + "' must be a constant");
      }
    }
  }

  private static boolean matches(String letters, Type.Function signature) {
    List<Type> types = new ArrayList<>(signature.parameters());
    types.add(0, signature.result());
    if (signature.variadic() || types.size() != letters.length()) {
      return false;
    }
    Type overloaded = Type.VOID;
    for (int i = 0; i < types.size(); i++) {
      overloaded = "IFT".indexOf(letters.charAt(i)) >= 0 ? types.get(i) : overloaded;
    }
    for (int i = 0; i < types.size(); i++) {
      if (!matches(letters.charAt(i), types.get(i), overloaded)) {
        return false;
      }
    }
    return true;
  }

  private static boolean matches(char letter, Type type, Type overloaded) {
    Type mask = Types.withScalar(overloaded, Type.I1);
    return switch (letter) {
      case 'I' -> type.equals(overloaded) && type.scalar() instanceof Type.Int;
      case 'F' -> type.equals(overloaded) && type.scalar() instanceof Type.Floating;
      case 'T' -> type.equals(overloaded);
      case 'e' -> type.equals(overloaded.scalar());
      case 'm' -> type.equals(mask);
      case 'o' -> type.equals(Type.Struct.of(overloaded, mask));
      case 'j' -> type.scalar() instanceof Type.Int && Types.withScalar(type, Type.I1).equals(mask);
      case 'x' ->
          type instanceof Type.Struct pair
              && pair.fields().size() == 2
              && pair.fields().get(0).equals(overloaded);
      case 'v' -> type == Type.VOID;
      case 'p' -> type instanceof Type.Pointer;
      case 'n' -> type instanceof Type.Int;
      case '1', 'B' -> type.equals(Type.I1);
      case 'M' -> type == Type.METADATA;
      case '8' -> type.equals(Type.I8);
      default -> type.equals(Type.I32);
    };
  }
}
