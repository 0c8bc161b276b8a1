package dev.jtblgen.mc.select;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The table gives the values that LLVM's constant folder gives, and is undefined where that is. */
final class OperationOracleTest {
  private static final int SAMPLES = 60;
  private static final List<ValueType> INTEGERS = types("i1 i7 i8 i16 i32 i48 i64 i65 i128");
  private static final List<ValueType> FLOATS = types("f16 bf16 f32 f64 f80 f128");
  private static final Map<String, String> FLOAT_NAMES =
      Map.of(
          "f16",
          "half",
          "bf16",
          "bfloat",
          "f32",
          "float",
          "f64",
          "double",
          "f80",
          "x86_fp80",
          "f128",
          "fp128");

  /**
   * LLVM folds the first group only for the common formats, and the second only for some values.
   */
  private static final Pattern LEFT_TO_RUN_TIME =
      Pattern.compile(
          "F(ABS|CEIL|FLOOR|RINT|ROUND|TRUNC) (bf16|f80|f128)|F(MAXNUM|MINNUM|SQRT) .*");

  private record Case(Operation operation, ValueType type, List<BitValue> operands) {}

  private final Samples samples = new Samples(1);
  private final List<Case> cases = new ArrayList<>();
  private final StringBuilder module = new StringBuilder();

  @TempDir Path folder;

  @Test
  void everyValueIsThatOfLlvm() throws IOException {
    Path opt = Oracles.program("opt-22");
    INTEGERS.forEach(this::integers);
    FLOATS.forEach(this::floats);
    vectors();
    Path file = Files.writeString(folder.resolve("cases.ll"), module);
    Oracles.Run run = Oracles.run(opt, "-S", "-passes=instsimplify", file);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);

    Matcher results = Pattern.compile("ret i\\d+ (\\S+)").matcher(run.output());
    Set<Operation> judged = EnumSet.noneOf(Operation.class);
    List<String> wrong = new ArrayList<>();
    for (Case each : cases) {
      assertThat(results.find()).isTrue();
      String result = results.group(1).replace("true", "1").replace("false", "0");
      BitValue[] operands = each.operands().toArray(BitValue[]::new);
      boolean isDefined = each.operation().isDefined(each.type(), operands);
      if (result.startsWith("%")) {
        if (!LEFT_TO_RUN_TIME.matcher(each.operation() + " " + each.type()).matches()) {
          wrong.add(each + ": LLVM does not fold it");
        }
      } else if (result.equals("poison") ? isDefined : !agrees(each, result, isDefined)) {
        wrong.add(
            each + ": " + result + ", not " + each.operation().evaluate(each.type(), operands));
      } else {
        judged.add(each.operation());
      }
    }
    assertThat(wrong.stream().limit(20).toList()).isEmpty();
    assertThat(Stream.of(Operation.values()).filter(it -> it.hasValue() && !judged.contains(it)))
        .containsExactly(Operation.BRANCHING_SELECT);
  }

  private static boolean agrees(Case each, String result, boolean isDefined) {
    BitValue[] operands = each.operands().toArray(BitValue[]::new);
    BitValue value = new BitValue(each.type(), new BigInteger(result));
    // LLVM knows that the remainder of an overflowing division of one bit is zero.
    return (isDefined || each.type().bits() == 1) && each.operation().allows(value, operands);
  }

  private void integers(ValueType type) {
    uniform("ADD SUB MUL SDIV SREM UDIV UREM AND OR XOR SHL", "$name T $0, $1", type, 2);
    uniform("SRA", "ashr T $0, $1", type, 2);
    uniform("SRL", "lshr T $0, $1", type, 2);
    uniform("SMAX SMIN UMAX UMIN", "call T @llvm.$name(T $0, T $1)", type, 2);
    for (String name : List.of("sadd", "ssub", "uadd", "usub")) {
      uniform(upper(name) + "SAT", "call T @llvm." + name + ".sat(T $0, T $1)", type, 2);
    }
    uniform("FSHL FSHR", "call T @llvm.$name(T $0, T $1, T $2)", type, 3);
    uniform("ROTL", "call T @llvm.fshl(T $0, T $0, T $1)", type, 2);
    uniform("ROTR", "call T @llvm.fshr(T $0, T $0, T $1)", type, 2);
    uniform("ABS CTLZ CTTZ", "call T @llvm.$name(T $0, i1 false)", type, 1);
    uniform("BITREVERSE CTPOP", "call T @llvm.$name(T $0)", type, 1);
    if (type.bits() % 16 == 0) {
      uniform("BSWAP", "call T @llvm.bswap(T $0)", type, 1);
    }
    ValueType wide = ValueType.integer(2 * type.bits());
    String high =
        "$ext T $0 to W; $ext T $1 to W; mul W %0, %1; lshr W %2, N; trunc W %3 to T"
            .replace("W", wide.toString())
            .replace("N", Integer.toString(type.bits()));
    uniform("MULHS", high.replace("$ext", "sext"), type, 2);
    uniform("MULHU", high.replace("$ext", "zext"), type, 2);
    add(Operation.SELECT, "select i1 $0, T $1, T $2", type, List.of(ValueType.I1, type, type));
    convert(Operation.SIGN_EXTEND, "sext", type, wide);
    convert(Operation.ZERO_EXTEND, "zext", type, wide);
    convert(Operation.ANY_EXTEND, "sext", type, wide);
    convert(Operation.TRUNCATE, "trunc", wide, type);
    add(
        Operation.SIGN_EXTEND_INREG,
        "trunc T $0 to " + type + "; sext " + type + " %0 to T",
        wide,
        List.of(wide, type));
    compare("icmp", type, "eq=EQ ne=NE slt=LT sle=LE sgt=GT sge=GE ult ule ugt uge");
  }

  private void floats(ValueType type) {
    uniform("FADD FSUB FMUL FDIV FREM", "$name T $0, $1", type, 2);
    uniform("FNEG", "fneg T $0", type, 1);
    uniform("FABS", "call T @llvm.fabs(T $0)", type, 1);
    uniform("FMA", "call T @llvm.fma(T $0, T $1, T $2)", type, 3);
    for (String name : List.of("ceil", "floor", "rint", "round", "sqrt", "trunc")) {
      uniform("F" + upper(name), "call T @llvm." + name + "(T $0)", type, 1);
    }
    for (String name : List.of("copysign", "maximum", "maxnum", "minimum", "minnum")) {
      uniform("F" + upper(name), "call T @llvm." + name + "(T $0, T $1)", type, 2);
    }
    for (ValueType other : FLOATS) {
      if (other.bits() > type.bits()) {
        convert(Operation.FP_EXTEND, "fpext", type, other);
        convert(Operation.FP_ROUND, "fptrunc", other, type);
      }
    }
    for (ValueType integer : types("i8 i32 i64 i128")) {
      convert(Operation.FP_TO_SINT, "fptosi", type, integer);
      convert(Operation.FP_TO_UINT, "fptoui", type, integer);
      convert(Operation.SINT_TO_FP, "sitofp", integer, type);
      convert(Operation.UINT_TO_FP, "uitofp", integer, type);
    }
    compare("fcmp", type, "oeq one olt ole ogt oge ord=O uno=UO ueq une ult ule ugt uge");
  }

  private void vectors() {
    ValueType quad = ValueType.I16.times(4);
    ValueType pair = ValueType.I16.times(2);
    ValueType half = ValueType.I16;
    uniform("ADD MUL", "$name T $0, $1", quad, 2);
    uniform("FADD", "fadd T $0, $1", ValueType.F32.times(2), 2);
    convert(Operation.SIGN_EXTEND, "sext", quad, ValueType.I32.times(4));
    convert(Operation.BITCAST, "bitcast", quad, ValueType.F64);
    add(
        Operation.VSELECT,
        "select <4 x i1> $0, T $1, T $2",
        quad,
        List.of(ValueType.I1.times(4), quad, quad));
    String build =
        "insertelement <2 x i16> poison, i16 $0, i32 0; insertelement <2 x i16> %0, i16 ";
    add(Operation.BUILD_VECTOR, build + "$1, i32 1", pair, List.of(half, half));
    add(Operation.SPLAT_VECTOR, build + "$0, i32 1", pair, List.of(half));
    add(
        Operation.BUILD_PAIR,
        build + "$1, i32 1; bitcast <2 x i16> %1 to T",
        ValueType.F32,
        List.of(half, half));
    ValueType index = ValueType.integer(3);
    add(
        Operation.EXTRACT_VECTOR_ELT,
        "extractelement <4 x i16> $0, i3 $1",
        half,
        List.of(quad, index));
    add(
        Operation.INSERT_VECTOR_ELT,
        "insertelement T $0, i16 $1, i3 $2",
        quad,
        List.of(quad, half, index));
    add(
        Operation.EXTRACT_ELEMENT,
        "bitcast float $0 to <2 x i16>; extractelement <2 x i16> %0, i3 $1",
        half,
        List.of(ValueType.F32, index));
    add(
        new Case(
            Operation.VECTOR_SHUFFLE,
            pair,
            List.of(BitValue.of(quad, 0x1111222233334444L), BitValue.of(ValueType.I32, 0x13))),
        "shufflevector <4 x i16> $0, <4 x i16> poison, <2 x i32> <i32 3, i32 1>");
  }

  /** Each word is a predicate, with the end of its condition's name if that differs. */
  private void compare(String instruction, ValueType type, String predicates) {
    for (String predicate : predicates.split(" ", -1)) {
      String[] names = predicate.split("=", -1);
      BitValue condition = Condition.valueOf("SET" + upper(names[names.length - 1])).asValue();
      for (int count = 0; count < SAMPLES / 2; count++) {
        BitValue left = samples.next(type);
        BitValue right = count % 5 == 0 ? left : samples.next(type);
        add(
            new Case(Operation.SETCC, ValueType.I1, List.of(left, right, condition)),
            instruction + " " + names[0] + " " + spell(type) + " $0, $1");
      }
    }
  }

  private void convert(Operation operation, String instruction, ValueType from, ValueType to) {
    add(operation, instruction + " " + spell(from) + " $0 to T", to, List.of(from));
  }

  private void uniform(String operations, String code, ValueType type, int operandCount) {
    for (String name : operations.split(" ", -1)) {
      add(
          Operation.valueOf(name),
          code.replace("$name", name.toLowerCase(Locale.ROOT)),
          type,
          Collections.nCopies(operandCount, type));
    }
  }

  private void add(Operation operation, String code, ValueType type, List<ValueType> operands) {
    for (int count = 0; count < SAMPLES; count++) {
      add(new Case(operation, type, operands.stream().map(this::sample).toList()), code);
    }
  }

  private BitValue sample(ValueType type) {
    return BitValue.join(
        type, Stream.generate(() -> samples.next(type.element())).limit(type.lanes()).toList());
  }

  /** In {@code code}, T is the result's type, $0 an operand, and %0 the first instruction. */
  private void add(Case added, String code) {
    String bits = "i" + added.type().bits();
    module.append("define %s @f%s() {\nentry:\n".formatted(bits, cases.size()));
    for (int at = 0; at < added.operands().size(); at++) {
      BitValue operand = added.operands().get(at);
      module.append("%%a%s = bitcast %s\n".formatted(at, cast(operand)));
    }
    String[] lines = code.replace("T", spell(added.type())).replace("$", "%a").split("; ", -1);
    module.append(
        IntStream.range(0, lines.length)
            .mapToObj(at -> "%" + at + " = " + lines[at] + "\n")
            .collect(joining()));
    module.append(
        "%%r = bitcast %s %%%s to %s\nret %3$s %%r\n}\n"
            .formatted(spell(added.type()), lines.length - 1, bits));
    cases.add(added);
  }

  private static String cast(BitValue value) {
    return "i" + value.type().bits() + " " + value.bits() + " to " + spell(value.type());
  }

  private static String spell(ValueType type) {
    return type.isVector()
        ? "<" + type.lanes() + " x " + spell(type.element()) + ">"
        : FLOAT_NAMES.getOrDefault(type.toString(), type.toString());
  }

  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private static List<ValueType> types(String names) {
    return Arrays.stream(names.split(" ", -1)).map(ValueType::named).toList();
  }
}
