package dev.jtblgen.codegen.internal.transform;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Writes functions without undefined behaviour, and a main that prints what each one returns. */
final class RandomPrograms {
  private static final int BYTES = 48;
  private static final String FRAME = "{ i32, float, [3 x i16], i8, <4 x i32>, ptr, double }";
  private static final Map<String, Integer> SIZES =
      new TreeMap<>(
          Map.of(
              "i8",
              1,
              "i16",
              2,
              "i24",
              3,
              "i32",
              4,
              "i64",
              8,
              "float",
              4,
              "double",
              8,
              "<2 x i16>",
              4,
              "<4 x i32>",
              16,
              "ptr",
              8));

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private int names;
  private String sum = "";

  private RandomPrograms(long seed) {
    random = new Random(seed);
  }

  static String write(long seed, int functions, Consumer<RandomPrograms> body) {
    RandomPrograms program = new RandomPrograms(seed);
    program.line("@format = constant [6 x i8] c\"%%llx\\0A\\00\"\ndeclare i32 @printf(ptr, ...)");
    program.line(
        "@table = constant { i64, [20 x i16] } { i64 -2, [20 x i16] [%s] }",
        program.random.ints(20).mapToObj(n -> "i16 " + (short) n).collect(joining(", ")));
    for (int i = 0; i < functions; i++) {
      program.line("define i64 @f%d(i64 %%x) noinline {", i);
      program.sum = "%x";
      body.accept(program);
      program.line("ret i64 %s\n}", program.sum);
    }
    program.line("define i32 @main() {");
    for (int i = 0; i < functions; i++) {
      String result = program.value("call i64 @f%d(i64 %d)", i, program.random.nextLong());
      program.value("call i32 (ptr, ...) @printf(ptr @format, i64 %s)", result);
    }
    return program.text + "ret i32 0\n}\n";
  }

  @FormatMethod
  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }

  @FormatMethod
  private String value(String format, Object... arguments) {
    line("%%v%d = %s", ++names, format.formatted(arguments));
    return "%v" + names;
  }

  private String pick(String choices) {
    String[] all = choices.split(" ", -1);
    return all[random.nextInt(all.length)];
  }

  private String resize(String value, int from, int to) {
    return from == to
        ? value
        : value("%s i%d %s to i%d", from < to ? "zext" : "trunc", from, value, to);
  }

  private void mix(String value, int bits) {
    if (bits > 64) {
      mix(resize(value("lshr i%d %s, 64", bits, value), bits, 64), 64);
    }
    sum = value("add i64 %s, %s", value("mul i64 %s, 1099511628211", sum), resize(value, bits, 64));
  }

  /** Overlapping loads, stores, copies and fills of every length on two allocas. */
  void memory() {
    List<String> objects =
        List.of(value("alloca %s, align 16", FRAME), value("alloca [%d x i8], align 16", BYTES));
    for (String object : objects) {
      line("call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr @table, i64 %d, i1 0)", object, BYTES);
    }
    for (int step = random.nextInt(12); step >= 0; step--) {
      String object = objects.get(random.nextInt(2));
      if (random.nextInt(3) == 0) {
        bulk(object, objects.get(random.nextInt(2)));
      } else {
        access(object, random.nextBoolean());
      }
    }
    for (int offset = 0; offset < BYTES; offset += 4) {
      for (String object : objects) {
        if (random.nextInt(3) > 0) {
          mix(value("load i32, ptr %s", address(object, offset)), 32);
        }
      }
    }
  }

  private String address(String object, int offset) {
    return value("getelementptr i8, ptr %s, i32 %d", object, offset);
  }

  private void access(String object, boolean stores) {
    String type = List.copyOf(SIZES.keySet()).get(random.nextInt(SIZES.size()));
    int size = SIZES.get(type);
    int offset = random.nextInt(BYTES - size + 1);
    String address = address(object, random.nextInt(6) == 0 ? offset : offset - offset % size);
    boolean pointer = type.equals("ptr");
    if (stores) {
      String bits = resize(sum, 64, 8 * size);
      String value =
          value("%s i%d %s to %s", pointer ? "inttoptr" : "bitcast", 8 * size, bits, type);
      line(
          "store { %s } %s, ptr %s, align 1",
          type,
          value("insertvalue { %s } undef, %s %s, 0", type, type, value),
          size == 3 ? address(object, 4) : address);
    } else {
      String value = value("load %s, ptr %s, align 1", type, address);
      mix(
          value("%s %s %s to i%d", pointer ? "ptrtoint" : "bitcast", type, value, 8 * size),
          8 * size);
    }
  }

  private void bulk(String destination, String source) {
    int alignment = 1 << random.nextInt(4);
    int length = random.nextInt(BYTES + 1);
    int to = random.nextInt(BYTES - length + 1) & -alignment;
    int from = random.nextInt(BYTES - length + 1) & -alignment;
    String count = random.nextInt(4) == 0 ? value("urem i64 %s, %d", sum, length + 1) : "" + length;
    String target = "ptr align " + alignment + " " + address(destination, to);
    if (random.nextInt(3) == 0) {
      String fill = random.nextBoolean() ? resize(sum, 64, 8) : "-91";
      line("call void @llvm.memset.p0.i64(%s, i8 %s, i64 %s, i1 0)", target, fill, count);
    } else {
      line(
          "call void @llvm.%s.p0.p0.i64(%s, ptr align %d %s, i64 %s, i1 0)",
          destination.equals(source) ? "memmove" : "memcpy",
          target,
          alignment,
          address(source, from),
          count);
    }
  }

  /** Chains of integer operations on edge values, then floating-point ones on constants. */
  void arithmetic() {
    int bits = Integer.parseInt(pick("1 5 8 32 64 128"));
    String last = resize(sum, 64, bits);
    for (int step = 0; step < 8; step++) {
      String left = random.nextInt(3) == 0 ? edge(bits) : last;
      String right = random.nextInt(5) == 0 ? last : edge(bits);
      int width = Integer.parseInt(pick("1 5 8 32 64 128"));
      String cast = width == bits ? "bitcast" : width < bits ? "trunc" : pick("zext sext");
      int kind = random.nextInt(6);
      last =
          switch (kind) {
            case 0 ->
                value("%s i%d %s, %d", pick("shl lshr ashr"), bits, left, random.nextInt(bits));
            case 1 ->
                bits == 1
                    ? last
                    : value(
                        "%s i%d %s, %s",
                        pick("udiv sdiv urem srem"), bits, left, pick("1 2 3 8 -7 -16"));
            case 2 ->
                value(
                    "icmp %s i%d %s, %s",
                    pick("eq ne ult ule ugt uge slt sle sgt sge"), bits, left, right);
            case 3 -> value("%s i%d %s to i%d", cast, bits, left, width);
            default -> value("%s i%d %s, %s", pick("add sub mul and or xor"), bits, left, right);
          };
      bits = kind == 2 ? 1 : kind == 3 ? width : bits;
      if (random.nextInt(3) == 0 || step == 7) {
        mix(last, bits);
      }
    }
    floating();
  }

  private String edge(int bits) {
    BigInteger top = BigInteger.ONE.shiftLeft(bits - 1);
    return pick(
        "0 0 1 -1 2 "
            + top.negate()
            + " "
            + top.subtract(BigInteger.ONE)
            + " "
            + random.nextLong());
  }

  private void floating() {
    String type = pick("float double");
    int bits = type.equals("float") ? 32 : 64;
    String left = value("%s i64 %s to %s", pick("sitofp uitofp"), edge(64), type);
    String right = pick("3.0 -0.375 16777216.0");
    String result = value("%s %s %s, %s", pick("fadd fsub fmul fdiv frem"), type, left, right);
    mix(value("bitcast %s %s to i%d", type, value("fneg %s %s", type, result), bits), bits);
    String predicate = pick("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une");
    mix(
        value("fcmp %s %s %s, %s", predicate, type, left, pick("0.0 -0.0 1.0 0x7FF8000000000000")),
        1);
    mix(value("fptosi %s %s to i32", type, right), 32);
  }

  /**
   * A random graph of branches and switches over variables in memory, which stops when out of fuel.
   */
  void controlFlow() {
    int blocks = 2 + random.nextInt(10);
    List<String> variables = List.of(value("alloca i64"), value("alloca i64"), value("alloca i64"));
    String fuel = value("alloca i32");
    variables.forEach(variable -> line("store i64 %%x, ptr %s", variable));
    line("store i32 40, ptr %s\nbr label %%b0", fuel);
    for (int block = 0; block < blocks; block++) {
      line("b%d:", block);
      sum = value("load i64, ptr %s", variables.get(random.nextInt(3)));
      if (random.nextBoolean()) {
        sum = value("add i64 %s, %d", sum, random.nextLong());
        line("store i64 %s, ptr %s", sum, variables.get(random.nextInt(3)));
      }
      int first = block + 1;
      if (random.nextInt(3) == 0) {
        String left = value("sub i32 %s, 1", value("load i32, ptr %s", fuel));
        line("store i32 %s, ptr %s", left, fuel);
        line(
            "br i1 %s, label %%b%d, label %%c%d\nc%d:",
            value("icmp eq i32 %s, 0", left), blocks, block, block);
        first = 0;
      }
      terminator(first, Math.min(blocks, block + 3));
    }
    line("b%d:", blocks);
    sum = "1";
    variables.forEach(variable -> mix(value("load i64, ptr %s", variable), 64));
  }

  /** Three hundred nested loops, each of which now and then runs again. */
  void deepLoops() {
    int depth = 300;
    String state = value("alloca i64");
    line("store i64 %%x, ptr %s\nbr label %%b0", state);
    for (int block = 0; block < 2 * depth; block++) {
      line("b%d:", block);
      sum = value("load i64, ptr %s", state);
      mix("" + (2 * block + 1), 64);
      line("store i64 %s, ptr %s", sum, state);
      String again = block < depth ? "false" : value("icmp ult i64 %s, %d", sum, 1L << 56);
      int header = block < depth ? block + 1 : 2 * depth - 1 - block;
      line("br i1 %s, label %%b%d, label %%b%d", again, header, block + 1);
    }
    line("b%d:", 2 * depth);
  }

  private void terminator(int first, int last) {
    Supplier<String> label = () -> "label %b" + random.nextInt(first, last + 1);
    switch (random.nextInt(5)) {
      case 0, 1 -> line("br %s", label.get());
      case 2, 3 ->
          line(
              "br i1 %s, %s, %s",
              random.nextInt(8) == 0 ? pick("0 1") : resize(sum, 64, 1), label.get(), label.get());
      default ->
          line(
              "switch i4 %s, %s [%s]",
              random.nextInt(8) == 0 ? "3" : resize(sum, 64, 4),
              label.get(),
              random
                  .ints(random.nextInt(20), -8, 8)
                  .distinct()
                  .mapToObj(n -> "i4 " + n + ", " + label.get())
                  .collect(joining(" ")));
    }
  }
}
