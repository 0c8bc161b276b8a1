package dev.jtblgen.tools.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A random program of masks, shifts, extensions, selects and phis, in IR that has no poison. It
 * calls each function on pairs of edge values, and prints one line for each function.
 */
final class BitProgram {
  private record Value(String name, int bits) {
    String typed() {
      return "i" + bits + " " + name;
    }
  }

  private static final List<Integer> WIDTHS = List.of(8, 8, 16, 16, 32, 32, 32, 64, 64, 13);
  private static final List<String> PREDICATES =
      List.of("eq", "ne", "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");

  private static final String DRIVER =
      """
      @edges = global [10 x i64] [i64 0, i64 1, i64 -1, i64 128, i64 32767, i64 -32768,
          i64 2147483648, i64 4294967295, i64 -9223372036854775808, i64 6510615555426900570]
      @memory = global [600 x i64] zeroinitializer, align 8
      declare void @putchar(i16 signext)
      define ptr @hide(ptr %address) noinline {
        ret ptr %address
      }
      define internal void @report(ptr %function) noinline {
      entry:
        br label %loop
      loop:
        %n = phi i16 [0, %entry], [%next, %loop]
        %hash = phi i64 [0, %entry], [%mixed, %loop]
        %i = udiv i16 %n, 10
        %j = urem i16 %n, 10
        %first = getelementptr i64, ptr @edges, i16 %i
        %second = getelementptr i64, ptr @edges, i16 %j
        %result = call i64 %function(ptr %first, ptr %second)
        %turned = call i64 @llvm.fshl.i64(i64 %hash, i64 %hash, i64 7)
        %mixed = add i64 %turned, %result
        %next = add i16 %n, 1
        %more = icmp ult i16 %next, 100
        br i1 %more, label %loop, label %print
      print:
        %left = phi i64 [%mixed, %loop], [%rest, %print]
        %low = trunc i64 %left to i16
        %digit = and i16 %low, 15
        %letter = add i16 %digit, 97
        call void @putchar(i16 %letter)
        %rest = lshr i64 %left, 4
        %done = icmp eq i64 %rest, 0
        br i1 %done, label %end, label %print
      end:
        call void @putchar(i16 10)
        ret void
      }
      """;

  private final Random random;
  private final StringBuilder text = new StringBuilder(DRIVER);
  private final List<Value> values = new ArrayList<>();
  private String block = "entry";
  private int names;

  private BitProgram(long seed) {
    random = new Random(seed);
  }

  static String of(long seed, int functions) {
    BitProgram program = new BitProgram(seed);
    StringBuilder main = new StringBuilder("define i32 @main() {\n");
    for (int index = 0; index < functions; index++) {
      program.function("f" + index);
      main.append("  call void @report(ptr @call_f" + index + ")\n");
    }
    return program.text + main.toString() + "  ret i32 0\n}\n";
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String any(String... choices) {
    return any(List.of(choices));
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  private Value add(int bits, String instruction) {
    Value value = new Value("%v" + names++, bits);
    line("  " + value.name() + " = " + instruction);
    values.add(value);
    return value;
  }

  private void function(String name) {
    Value a = new Value("%a", any(WIDTHS));
    Value b = new Value("%b", any(WIDTHS));
    int bits = any(WIDTHS);
    String result = any("signext", "zeroext", "") + " i" + bits;
    String parameters =
        "(i%d %s %%a, i%d %s %%b)"
            .formatted(
                a.bits(), any("signext", "zeroext", ""), b.bits(), any("signext", "zeroext"));
    line("define " + result + " @" + name + parameters + any(" optsize", "", "") + " noinline {");
    start("entry");
    values.clear();
    values.addAll(List.of(a, b));
    for (int step = 0; step < 12; step++) {
      step();
    }
    Value sum = resize(recent(), 64);
    for (int count = 0; count < 3; count++) {
      sum = add(64, any("add ", "xor ") + sum.typed() + ", " + resize(any(values), 64).name());
    }
    line("  store " + sum.typed() + ", ptr @memory");
    line("  ret " + resize(any(values), bits).typed() + "\n}");

    line("define i64 @call_" + name + "(ptr %first, ptr %second) {");
    line("  %x = load i64, ptr %first\n  %y = load i64, ptr %second");
    String arguments =
        parameters
            .replace("%a", resize(new Value("%x", 64), a.bits()).name())
            .replace("%b", resize(new Value("%y", 64), b.bits()).name());
    Value returned = resize(add(bits, "call " + result + " @" + name + arguments), 64);
    Value stored = add(64, "load i64, ptr @memory");
    line("  ret " + add(64, "sub " + stored.typed() + ", " + returned.name()).typed() + "\n}");
  }

  private void start(String label) {
    block = label;
    line(label + ":");
  }

  private Value recent() {
    return values.get(values.size() - 1 - random.nextInt(Math.min(3, values.size())));
  }

  private Value resize(Value value, int bits) {
    String cast = bits < value.bits() ? "trunc " : any("sext ", "zext ");
    return value.bits() == bits ? value : add(bits, cast + value.typed() + " to i" + bits);
  }

  /** A run of ones, or a neighbour or the complement of one. */
  private String constant(int bits) {
    long run = -1L >>> (Long.SIZE - 1 - random.nextInt(random.nextBoolean() ? bits : 2));
    long placed = random.nextBoolean() ? run : run << random.nextInt(bits);
    long value = any(List.of(placed, placed, ~placed, placed + 1, placed + 2, 0L));
    return Long.toString(value << (Long.SIZE - bits) >> (Long.SIZE - bits));
  }

  private String operand(int bits) {
    return random.nextBoolean() ? constant(bits) : resize(any(values), bits).name();
  }

  private Value condition(int depth) {
    Value test;
    if (depth > 0 && random.nextInt(3) == 0) {
      String left = condition(depth - 1).name();
      String right = condition(depth - 1).name();
      String form =
          any(
              "and i1 L, R",
              "or i1 L, R",
              "xor i1 L, true",
              "select i1 L, i1 R, i1 false",
              "select i1 L, i1 true, i1 R",
              "select i1 L, i1 false, i1 R",
              "select i1 L, i1 R, i1 true");
      test = add(1, form.replace("L", left).replace("R", right));
    } else {
      Value left = recent();
      test = add(1, "icmp " + any(PREDICATES) + " " + left.typed() + ", " + operand(left.bits()));
    }
    values.remove(test);
    return test;
  }

  private void step() {
    Value x = recent();
    int bits = x.bits();
    switch (random.nextInt(14)) {
      case 0, 1 -> resize(x, any(WIDTHS));
      case 2, 3 -> add(bits, any("and ", "and ", "or ", "xor ") + x.typed() + ", " + operand(bits));
      case 4 -> add(bits, any("add ", "sub ", "mul ") + x.typed() + ", " + operand(bits));
      case 5, 6 -> shift(x);
      case 7 -> {
        String test = condition(2).typed();
        for (int count = random.nextInt(3); count >= 0; count--) {
          int width = recent().bits();
          add(
              width,
              "select %s, i%d %s, i%2$d %s".formatted(test, width, operand(width), operand(width)));
        }
      }
      case 8 -> intrinsic(resize(x, bits == 13 ? 16 : bits));
      case 9 -> throughMemory(x);
      case 10 -> phi(x);
      case 11 -> resize(condition(1), any(WIDTHS));
      case 12 ->
          add(bits, any("sdiv ", "srem ", "udiv ") + x.typed() + ", " + any("2", "8", "64", "7"));
      default -> add(bits, "sub i" + bits + " " + constant(bits) + ", " + x.name());
    }
  }

  private void shift(Value x) {
    int bits = x.bits();
    String amount = Integer.toString(random.nextInt(bits));
    if (random.nextInt(4) == 0) {
      Value other = resize(any(values), bits);
      amount = add(bits, "and " + other.typed() + ", " + (Integer.highestOneBit(bits) - 1)).name();
    }
    Value shifted = add(bits, any("shl ", "lshr ", "ashr ") + x.typed() + ", " + amount);
    if (random.nextInt(3) == 0) {
      add(bits, any("shl ", "lshr ", "ashr ") + shifted.typed() + ", " + amount);
    }
  }

  private void intrinsic(Value x) {
    String type = "i" + x.bits();
    String other = type + " " + operand(x.bits());
    String name =
        any(
            "smin",
            "smax",
            "umin",
            "umax",
            "abs",
            "fshl",
            "fshr",
            "scmp",
            "ucmp",
            "bswap",
            "ctpop",
            "uadd.with.overflow",
            "ssub.with.overflow",
            "sadd.with.overflow");
    String operands =
        switch (name) {
          case "abs" -> ", i1 false";
          case "bswap", "ctpop" -> "";
          case "fshl", "fshr" ->
              ", " + any(x.typed(), other) + ", " + type + " " + operand(x.bits());
          default -> ", " + other;
        };
    String call =
        " @llvm."
            + name
            + "."
            + (name.endsWith("cmp") ? type + "." : "")
            + type
            + "("
            + x.typed()
            + operands
            + ")";
    if (name.endsWith("overflow")) {
      String pair = "{" + type + ", i1}";
      line("  %pair" + names + " = call " + pair + call);
      Value flag = add(1, "extractvalue " + pair + " %pair" + names + ", 1");
      values.remove(flag);
      resize(flag, x.bits());
    } else if (x.bits() > 8 || !name.equals("bswap")) {
      add(x.bits(), "call " + type + call);
    }
  }

  /** The address is hidden, so that the store is not forwarded and its offset is not folded. */
  private void throughMemory(Value x) {
    int id = names++;
    line("  %%base%d = call ptr @hide(ptr @memory)".formatted(id));
    line(
        "  %%at%d = getelementptr i64, ptr %%base%1$d, i16 %s"
            .formatted(id, any("1", "260", "599")));
    line("  store %s, ptr %%at%d, align %s".formatted(x.typed(), id, any("1", "8")));
    line("  %%same%d = call ptr @hide(ptr %%at%1$d)".formatted(id));
    add(x.bits(), "load i%d, ptr %%same%d, align %s".formatted(x.bits(), id, any("1", "8", "8")));
  }

  /** Either a join after a step that may be skipped, or a loop of three rounds. */
  private void phi(Value x) {
    int id = names++;
    int bits = x.bits();
    String before = block;
    if (random.nextBoolean()) {
      line("  br %s, label %%then%d, label %%join%2$d".formatted(condition(2).typed(), id));
      int known = values.size();
      start("then" + id);
      step();
      String other = resize(recent(), bits).name();
      values.subList(known, values.size()).clear();
      line("  br label %join" + id);
      String last = block;
      start("join" + id);
      add(bits, "phi i%d [%s, %%%s], [%s, %%%s]".formatted(bits, x.name(), before, other, last));
      return;
    }
    line("  br label %loop" + id);
    start("loop" + id);
    line("  %%n%d = phi i8 [0, %%%s], [%%m%1$d, %%latch%1$d]".formatted(id, before));
    add(bits, "phi i%d [%s, %%%s], [%%next%d, %%latch%4$d]".formatted(bits, x.name(), before, id));
    step();
    line("  %%next%d = freeze %s".formatted(id, resize(recent(), bits).typed()));
    line("  br label %latch" + id);
    start("latch" + id);
    line("  %%m%d = add i8 %%n%1$d, 1\n  %%more%1$d = icmp ult i8 %%m%1$d, 3".formatted(id));
    line("  br i1 %%more%d, label %%loop%1$d, label %%done%1$d".formatted(id));
    start("done" + id);
  }
}
