package dev.jtblgen.tools.internal;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A kernel {@code k(in, out)} of random operations on vectors, with a loop that carries some. Its
 * floats are whole numbers too small to be rounded, so every target must give the same bits.
 */
final class RandomVectorProgram {
  static final int INPUT_WORDS = 64;
  private static final int[] LENGTHS = {2, 2, 3, 3, 4, 4, 4, 4, 5, 8, 16};
  private static final int EXACT_BITS = 23;
  private static final int SMALL_BITS = 6;

  /** A float's magnitude is at most 2 to the power {@code bits}. */
  private record Value(String name, String element, int length, int bits) {
    String type() {
      return vector(element, length);
    }

    boolean isFloat() {
      return element.equals("float");
    }

    @Override
    public String toString() {
      return type() + " " + name;
    }
  }

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final Set<String> declarations = new TreeSet<>();
  private final List<Value> values = new ArrayList<>();
  private int names;
  private int outputWords;

  RandomVectorProgram(int seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    text.append("target triple = \"spir-unknown-unknown\"\n");
    text.append(
        "define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {\nentry:\n");
    steps(3, this::load);
    steps(10, this::step);
    loop();
    steps(6, this::step);
    text.append("  ret void\n}\n");
    declarations.forEach(text::append);
  }

  String text() {
    return text.toString();
  }

  int outputWords() {
    return outputWords;
  }

  private void loop() {
    List<Value> starts = Stream.generate(this::any).limit(3).map(this::tame).toList();
    List<Value> phis = new ArrayList<>();
    text.append("  br label %loop\nloop:\n  %i = phi i32 [0, %entry], [%next, %latch]\n");
    for (Value start : starts) {
      phis.add(
          define(
              start,
              "phi %s [%s, %%entry], [%%back%d, %%latch]",
              start.type(),
              start.name(),
              phis.size()));
    }
    values.addAll(phis);
    steps(12, this::step);
    text.append("  br label %latch\nlatch:\n");
    for (int index = 0; index < phis.size(); index++) {
      Value phi = phis.get(index);
      text.append(
          "  %%back%d = freeze %s\n".formatted(index, tame(like(phi.element(), phi.length()))));
    }
    text.append("  %next = add i32 %i, 1\n  %more = icmp ult i32 %next, 3\n");
    text.append("  br i1 %more, label %loop, label %exit\nexit:\n");
    phis.forEach(this::store);
  }

  private void steps(int count, Supplier<Value> step) {
    for (int index = 0; index < count; index++) {
      Value value = step.get();
      values.add(value);
      if (random.nextInt(3) == 0 || index == count - 1) {
        store(value);
      }
    }
  }

  private Value step() {
    Value a = any();
    return switch (random.nextInt(12)) {
      case 0 -> load();
      case 1, 2 -> shuffle(a, like(a.element(), a.length()), length());
      case 3 -> insert(a);
      case 4 -> convert(a, pick("i32", "i32", "float", "float", "i8", "i64"));
      case 5, 6 -> choose(a);
      default -> a.isFloat() ? onFloats(a) : onIntegers(a);
    };
  }

  private Value load() {
    Value shape = new Value("", "i32", length(), 0);
    String address =
        scalar(
            "getelementptr i32, ptr addrspace(1) %%in, i32 %d", random.nextInt(INPUT_WORDS - 16));
    return define(shape, "load %s, ptr addrspace(1) %s, align 4", shape.type(), address);
  }

  private void store(Value value) {
    String address = scalar("getelementptr i32, ptr addrspace(1) %%out, i32 %d", outputWords);
    Value stored = value.element().equals("i8") ? convert(value, "i32") : value;
    text.append("  store %s, ptr addrspace(1) %s, align 4\n".formatted(stored, address));
    outputWords += value.length() * (value.element().equals("i64") ? 2 : 1);
  }

  private Value onIntegers(Value a) {
    Value b = like(a.element(), a.length());
    return switch (random.nextInt(6)) {
      case 0 -> binary(pick("shl", "lshr", "ashr"), a, binary("and", b, constant(a, 7, 8)));
      case 1 -> binary(pick("udiv", "urem", "sdiv", "srem"), a, constant(a, 1, 9));
      case 2 -> call(a, pick("smin", "smax", "umin", "umax", "sadd.sat"), a, b);
      default -> binary(pick("add", "sub", "mul", "and", "or", "xor"), a, b);
    };
  }

  private Value onFloats(Value a) {
    Value b = like("float", a.length());
    if (a.bits() + b.bits() >= EXACT_BITS) {
      return tame(a);
    }
    Value wide = new Value("", "float", a.length(), a.bits() + b.bits() + 1);
    return switch (random.nextInt(6)) {
      case 0 -> call(a, pick("fabs", "floor", "rint"), a);
      case 1 -> call(wide, pick("fmuladd", "fma"), a, b, a);
      case 2 -> define(a, "fneg %s", a);
      default -> define(wide, "%s %s, %s", pick("fadd", "fsub", "fmul"), a, b.name());
    };
  }

  private Value choose(Value a) {
    Value left = like(pick("i32", "float"), a.length());
    String test =
        left.isFloat()
            ? "fcmp " + pick("olt", "ule", "oeq", "one")
            : "icmp " + pick("sgt", "ule", "ne");
    Value truths =
        define(
            new Value("", "i1", a.length(), 0),
            "%s %s, %s",
            test,
            left,
            like(left.element(), a.length()).name());
    Value b = like(a.element(), a.length());
    return switch (random.nextInt(4)) {
      case 0 ->
          define(
              new Value("", "i32", a.length(), 0),
              "%s %s to %s",
              pick("sext", "zext"),
              truths,
              vector("i32", a.length()));
      case 1 -> define(either(a, b), "select i1 %s, %s, %s", extract(truths), a, b);
      default -> define(either(a, b), "select %s, %s, %s", truths, a, b);
    };
  }

  private Value insert(Value into) {
    Value from = convert(any(), into.element());
    String lane = extract(from);
    if (!from.isFloat() && random.nextBoolean()) {
      lane = scalar("add %s %s, %s", from.element(), lane, extract(into));
    }
    return define(
        either(into, from),
        "insertelement %s, %s %s, i32 %d",
        into,
        into.element(),
        lane,
        random.nextInt(into.length()));
  }

  private String extract(Value from) {
    return scalar("extractelement %s, i32 %d", from, random.nextInt(from.length()));
  }

  private Value shuffle(Value a, Value b, int length) {
    int reach = List.of(1, a.length(), 2 * a.length(), 2 * a.length()).get(random.nextInt(4));
    Value shape = new Value("", a.element(), length, Math.max(a.bits(), b.bits()));
    return define(
        shape,
        "shufflevector %s, %s, %s",
        a,
        b,
        constant(new Value("", "i32", length, 0), 0, reach));
  }

  private Value convert(Value value, String element) {
    if (value.element().equals(element)) {
      return value;
    }
    Value shape = new Value("", element, value.length(), SMALL_BITS);
    if (!value.element().equals("i32") && !element.equals("i32")) {
      return convert(convert(value, "i32"), element);
    }
    if (shape.isFloat()) {
      Value small = binary("ashr", value, constant(value, Integer.SIZE - SMALL_BITS, Integer.SIZE));
      return define(shape, "sitofp %s to %s", small, shape.type());
    }
    boolean narrows = element.equals("i8") || value.element().equals("i64");
    String cast =
        value.isFloat() ? pick("fptosi", "bitcast") : narrows ? "trunc" : pick("sext", "zext");
    return define(shape, "%s %s to %s", cast, value, shape.type());
  }

  private Value tame(Value value) {
    Value small =
        value.isFloat() && value.bits() > SMALL_BITS
            ? convert(convert(value, "i32"), "float")
            : value;
    return new Value(small.name(), small.element(), small.length(), SMALL_BITS);
  }

  /** A constant or an earlier value, brought to this type. */
  private Value like(String element, int length) {
    if (random.nextInt(4) == 0) {
      return constant(new Value("", element, length, 0), -2, 6);
    }
    Value value = convert(any(), element);
    return value.length() == length ? value : shuffle(value, value, length);
  }

  private Value constant(Value shape, int least, int beyond) {
    String lanes =
        random
            .ints(shape.length(), least, beyond)
            .mapToObj(lane -> shape.element() + " " + lane + (shape.isFloat() ? ".0" : ""))
            .collect(Collectors.joining(", ", "<", ">"));
    return new Value(lanes, shape.element(), shape.length(), 3);
  }

  private Value binary(String opcode, Value a, Value b) {
    return define(a, "%s %s, %s", opcode, a, b.name());
  }

  private Value call(Value shape, String family, Value... arguments) {
    String callee =
        "%s @llvm.%s.v%d%s"
            .formatted(
                shape.type(), family, shape.length(), shape.isFloat() ? "f32" : shape.element());
    declarations.add(
        "declare %s(%s)\n"
            .formatted(
                callee, String.join(", ", Collections.nCopies(arguments.length, shape.type()))));
    return define(
        shape,
        "call %s(%s)",
        callee,
        Stream.of(arguments).map(Value::toString).collect(Collectors.joining(", ")));
  }

  private static Value either(Value a, Value b) {
    return new Value("", a.element(), a.length(), Math.max(a.bits(), b.bits()));
  }

  @FormatMethod
  private Value define(Value shape, String format, Object... arguments) {
    return new Value(scalar(format, arguments), shape.element(), shape.length(), shape.bits());
  }

  @FormatMethod
  private String scalar(String format, Object... arguments) {
    String name = "%v" + names++;
    text.append("  ")
        .append(name)
        .append(" = ")
        .append(String.format(format, arguments))
        .append('\n');
    return name;
  }

  private Value any() {
    return values.get(values.size() - 1 - random.nextInt(Math.min(values.size(), 8)));
  }

  private int length() {
    return LENGTHS[random.nextInt(LENGTHS.length)];
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String vector(String element, int length) {
    return "<" + length + " x " + element + ">";
  }
}
