package dev.jtblgen.tools.internal;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Writes IR that stores values as one type and reads them as another. Its function {@code run}
 * fills {@code out}, with one result in every 16 bytes.
 */
final class ByteOrderProgram {
  static final int RESULT_BYTES = 16;
  private static final int BUFFER_BYTES = 24;

  /** A number, or a vector of numbers. Each type fills whole bytes. */
  private record Type(int lanes, String element, int elementBits) {
    static Type of(int lanes, int bits) {
      return new Type(lanes, "i" + bits, bits);
    }

    int bytes() {
      return Math.max(1, lanes) * elementBits / Byte.SIZE;
    }

    Type integer() {
      return of(0, bytes() * Byte.SIZE);
    }

    @Override
    public String toString() {
      return lanes == 0 ? element : "<%d x %s>".formatted(lanes, element);
    }
  }

  private static final List<Type> TYPES =
      List.of(
          Type.of(0, 8),
          Type.of(0, 16),
          Type.of(0, 24),
          Type.of(0, 32),
          Type.of(0, 48),
          Type.of(0, 64),
          Type.of(0, 128),
          new Type(0, "float", 32),
          new Type(0, "double", 64),
          Type.of(8, 1),
          Type.of(16, 1),
          Type.of(4, 4),
          Type.of(2, 8),
          Type.of(3, 8),
          Type.of(4, 8),
          Type.of(2, 16),
          Type.of(2, 24),
          Type.of(4, 16),
          Type.of(2, 32),
          Type.of(2, 64));

  private final Random random;
  private final StringBuilder globals = new StringBuilder();
  private final StringBuilder body = new StringBuilder();
  private final StringBuilder calls = new StringBuilder();
  private int names;
  private int results;

  ByteOrderProgram(long seed, boolean hasAtomics) {
    random = new Random(seed);
    for (Type type : TYPES) {
      function(() -> overlaps(type, "alloca [" + BUFFER_BYTES + " x i8], align 16"));
      function(() -> overlaps(type, "getelementptr i8, ptr @buffer, i16 0"));
      function(() -> initializer(type, "constant"));
      function(() -> initializer(type, "global"));
      function(() -> casts(type));
      if (type.elementBits() >= Byte.SIZE) {
        function(() -> passes(type));
      }
    }
    if (hasAtomics) {
      function(this::atomics);
    }
  }

  int resultBytes() {
    return results * RESULT_BYTES;
  }

  String text() {
    return """
        @out = global [%d x i8] zeroinitializer, align 16
        @buffer = internal global [%d x i8] zeroinitializer, align 16
        define void @run() {
        %s  ret void
        }
        %s%s"""
        .formatted(resultBytes(), BUFFER_BYTES, calls, globals, body);
  }

  private void function(Runnable code) {
    int number = names++;
    calls.append("  call void @f%d()\n".formatted(number));
    body.append("define internal void @f%d() noinline {\n".formatted(number));
    code.run();
    body.append("  ret void\n}\n");
  }

  /** A value of the type is overwritten in part, and another value is read across it. */
  private void overlaps(Type type, String makeBuffer) {
    String buffer = value(makeBuffer);
    for (int offset = 0; offset < BUFFER_BYTES; offset += Long.BYTES) {
      store(Type.of(0, 64), constant(Type.of(0, 64)), buffer, offset);
    }
    int start = offsetFor(type);
    store(type, variable(type), buffer, start);
    store(Type.of(0, 8), constant(Type.of(0, 8)), buffer, start + random.nextInt(type.bytes()));
    report(type, load(type, buffer, start));
    Type other = pick(TYPES);
    report(other, load(other, buffer, Math.min(start, BUFFER_BYTES - other.bytes())));
    report(type, load(type, buffer, offsetFor(type)));
  }

  private void initializer(Type type, String kind) {
    String name = "@g" + names++;
    Type before = pick(TYPES.subList(0, 2));
    globals.append(
        "%s = %s <{%s, %s, i128}> <{%s %s, %s %s, i128 %s}>, align 16\n"
            .formatted(
                name,
                kind,
                before,
                type,
                before,
                constant(before),
                type,
                constant(type),
                constant(Type.of(0, 128))));
    // Only the bytes up to the end of the member are the same under every layout.
    int end = before.bytes() + type.bytes();
    report(type, load(type, name, before.bytes()));
    for (int count = 0; count < 2; count++) {
      Type other = pick(TYPES.stream().filter(each -> each.bytes() <= end).toList());
      report(other, load(other, name, random.nextInt(end - other.bytes() + 1)));
    }
  }

  private void casts(Type type) {
    Type other = pick(TYPES.stream().filter(each -> each.bytes() == type.bytes()).toList());
    for (String source : List.of(constant(type), variable(type))) {
      String cast = value("bitcast %s %s to %s", type, source, other);
      if (other.lanes() == 0) {
        report(other, cast);
      } else {
        int lane = random.nextInt(other.lanes());
        String member = value("extractelement %s %s, i32 %d", other, cast, lane);
        report(Type.of(0, 128), value("zext %s %s to i128", other.element(), member));
      }
    }
  }

  /** The second value starts in the last register or on the stack. */
  private void passes(Type type) {
    int number = names++;
    globals.append(
        "define %1$s @p%2$d(i8 %%pad, %1$s %%a, %1$s %%b) noinline { ret %1$s %%%3$s }\n"
            .formatted(type, number, random.nextBoolean() ? "a" : "b"));
    report(
        type,
        value(
            "call %1$s @p%2$d(i8 0, %1$s %3$s, %1$s %4$s)",
            type, number, variable(type), constant(type)));
  }

  private void atomics() {
    for (Type type : TYPES.subList(0, 2)) {
      for (int offset = 0; offset < Integer.BYTES; offset += type.bytes()) {
        String at = value("getelementptr i8, ptr @buffer, i16 %d", offset);
        report(type, value("atomicrmw add ptr %s, %s %s monotonic", at, type, constant(type)));
        String old = load(type, "@buffer", offset);
        value(
            "cmpxchg ptr %1$s, %2$s %3$s, %2$s %4$s monotonic monotonic",
            at, type, old, constant(type));
        report(Type.of(0, 32), load(Type.of(0, 32), "@buffer", 0));
      }
    }
  }

  /** A value that no optimizer knows. */
  private String variable(Type type) {
    String name = "@v" + names++;
    globals.append("%s = global %s %s, align 16\n".formatted(name, type, constant(type)));
    return load(type, name, 0);
  }

  /** Lanes are 0, all ones, only the sign or random, and a float is never a NaN. */
  private String constant(Type type) {
    if (type.lanes() > 0) {
      return IntStream.range(0, type.lanes())
          .mapToObj(lane -> type.element() + " " + constant(Type.of(0, type.elementBits())))
          .collect(joining(", ", "<", ">"));
    }
    if (!type.equals(type.integer()) && type.elementBits() >= Float.SIZE) {
      double number = type.bytes() == Float.BYTES ? random.nextFloat() : random.nextDouble();
      return "0x%016X".formatted(Double.doubleToLongBits(-number));
    }
    int bits = type.elementBits();
    return switch (bits == 1 ? -1 : random.nextInt(12)) {
      case 0 -> "1";
      case 1 -> "-2";
      case 2 -> BigInteger.ONE.shiftLeft(bits - 1).toString();
      default -> new BigInteger(bits, random).toString();
    };
  }

  private int offsetFor(Type type) {
    int offset = random.nextInt(BUFFER_BYTES - type.bytes() + 1);
    return offset & -(1 << random.nextInt(4));
  }

  private String load(Type type, String base, int offset) {
    return value("load %s, ptr %s", type, place(base, offset));
  }

  private void store(Type type, String value, String base, int offset) {
    String place = place(base, offset);
    body.append("  store %s %s, ptr %s\n".formatted(type, value, place));
  }

  private String place(String base, int offset) {
    String address = value("getelementptr i8, ptr %s, i16 %d", base, offset);
    return address + ", align " + Integer.lowestOneBit(offset | RESULT_BYTES);
  }

  private void report(Type type, String value) {
    store(type, value, "@out", RESULT_BYTES * results++);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private String value(String format, Object... arguments) {
    String name = "%v" + names++;
    body.append("  %s = %s\n".formatted(name, format.formatted(arguments)));
    return name;
  }

  private Type pick(List<Type> types) {
    return types.get(random.nextInt(types.size()));
  }
}
