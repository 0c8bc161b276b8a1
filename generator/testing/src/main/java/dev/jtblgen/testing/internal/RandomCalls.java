package dev.jtblgen.testing.internal;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * C functions with seeded random signatures, and their callers. Each side is compiled by clang and
 * by the compiler under test, and every mix of the two must report what clang's code alone does.
 */
public final class RandomCalls {
  private static final String PRELUDE =
      """
      #include <stdarg.h>
      typedef signed char Byte;
      typedef unsigned short Half;
      typedef long long Long;
      typedef void *Pointer;
      typedef long double Quad;
      typedef _Complex float Complex;
      typedef struct { char v[1]; } Bytes1;
      typedef struct { char v[3]; } Bytes3;
      typedef struct { char v[5]; } Bytes5;
      typedef struct { char v[67]; } Bytes67;
      typedef struct { short v[3]; } Halves3;
      typedef struct { long v[2]; } Words2;
      typedef struct { long v[3]; } Words3;
      typedef struct { long v[5]; } Words5;
      typedef struct { Long v[2]; } Longs2;
      typedef struct { Long v[9]; } Longs9;
      typedef struct { float v[1]; } Floats1;
      typedef struct { float v[3]; } Floats3;
      typedef struct { float v[5]; } Floats5;
      typedef struct { double v[2]; } Doubles2;
      typedef struct { double v[4]; } Doubles4;
      typedef struct { float f; long l; } Mixed;
      typedef struct { char a, b; short c; } Small;
      extern const union Noise { Quad aligned; char bytes[256]; } noise;
      extern unsigned long total;
      void mix(const void *bytes, unsigned size);
      void report(unsigned long long value);
      #define VALUE(type, at) (*(const type *) (noise.bytes + (at) * 16))
      """;

  /** No byte of the noise is above 63, so no float in it is a NaN. */
  private static final String SUPPORT =
      """
      const union Noise noise = {.bytes = {%s}};
      unsigned long total;
      void mix(const void *bytes, unsigned size) {
        for (const unsigned char *at = bytes; size--; at++) total = (total << 3 | total >> 29) + *at;
      }
      """;

  /** C promotes these, so none can be a variable argument. */
  private static final List<String> PROMOTED = List.of("Byte", "Half", "float");

  private static final List<String> FLOATS =
      List.of("float", "float", "double", "Floats1", "Floats3", "Doubles2", "Doubles4", "Complex");

  private final long seed;
  private final List<String> types =
      new ArrayList<>(
          List.of(
              ("int int int long Long Long Pointer Byte Half float float double double Complex"
                      + " Bytes1 Bytes3 Bytes5 Bytes67 Halves3 Words2 Words3 Words5 Longs2 Longs9"
                      + " Floats1 Floats3 Floats5 Doubles2 Doubles4 Mixed Small")
                  .split(" ")));
  private final List<String> attributes = new ArrayList<>(List.of(""));
  private int functions = 40;

  public RandomCalls(long seed) {
    this.seed = seed;
  }

  /** How many functions there are. */
  public RandomCalls functions(int count) {
    functions = count;
    return this;
  }

  /** Adds types, such as {@code Quad}, which is {@code long double}. */
  public RandomCalls with(String... more) {
    Collections.addAll(types, more);
    return this;
  }

  /** Leaves out the types whose names match a regular expression. */
  public RandomCalls without(String names) {
    types.removeIf(each -> each.matches(names));
    return this;
  }

  /** Gives some functions that are not variadic an attribute, such as {@code stdcall}. */
  public RandomCalls withConventions(String... names) {
    Stream.of(names).forEach(each -> attributes.add("__attribute__((" + each + ")) "));
    return this;
  }

  /**
   * Fails unless our code agrees with clang's as the caller and as the callee, at levels 0 and 2.
   *
   * @param flags for every run of clang
   */
  public void assertAgreesWithClang(
      CrossTools tools, RandomProgram.Compiler compiler, String... flags) throws IOException {
    Sources sources = sources();
    Path support = tools.object(tools.file(".c", sources.support()), flags);
    Path callers = tools.file(".c", sources.callers());
    Path callees = tools.file(".c", sources.callees());
    Path theirCallers = tools.object(callers, plus(flags));
    Path theirCallees = tools.object(callees, plus(flags));
    List<String> expected = tools.run(support, theirCallers, theirCallees).lines().toList();
    assertEquals(functions, expected.size());
    for (int level : new int[] {2, 0}) {
      for (Path source : List.of(callers, callees)) {
        Path ir = tools.ir(source, plus(flags, "-O" + level));
        Path ours = tools.assemble(compiler.compile(ir, level), flags);
        boolean isCaller = source.equals(callers);
        List<String> actual =
            tools.run(support, ours, isCaller ? theirCallees : theirCallers).lines().toList();
        for (int number = 0; number < functions; number++) {
          assertEquals(
              expected.get(number),
              actual.get(number),
              "the %s of %s at level %d, in %s"
                  .formatted(
                      isCaller ? "caller" : "callee", sources.headers().get(number), level, ir));
        }
      }
    }
  }

  private static String[] plus(String[] flags, String... more) {
    return Stream.of(flags, more, new String[] {"-fno-strict-aliasing"})
        .flatMap(Stream::of)
        .toArray(String[]::new);
  }

  /**
   * The three files of a program, whose {@code main} reports one number for each function.
   *
   * @param headers the declaration of each function
   */
  public record Sources(String callers, String callees, String support, List<String> headers) {}

  public Sources sources() {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    StringBuilder callers = new StringBuilder(PRELUDE);
    StringBuilder callees = new StringBuilder(PRELUDE);
    StringBuilder main = new StringBuilder("int main(void) {\n");
    List<String> headers = new ArrayList<>();
    for (int number = 0; number < functions; number++) {
      Function function = new Function("f" + number, random);
      headers.add(function.header(function.name));
      callees.append(function.definition());
      callers.append(function.caller(random));
      main.append("  total = 0; call_%s(); report(total);\n".formatted(function.name));
    }
    String noise = random.ints(256, 1, 64).mapToObj(String::valueOf).collect(joining(","));
    return new Sources(
        callers + main.toString() + "  return 0;\n}\n",
        callees.toString(),
        PRELUDE + SUPPORT.formatted(noise),
        headers);
  }

  private final class Function {
    final String name;
    final String attribute;
    final String result;
    final List<String> arguments = new ArrayList<>();
    final int fixed;

    /** Some functions have mostly floats, which uses up the registers for those. */
    Function(String name, Random random) {
      this.name = name;
      fixed = 1 + random.nextInt(random.nextBoolean() ? 4 : 11);
      int variable = random.nextInt(4) == 0 ? 1 + random.nextInt(6) : 0;
      attribute = variable > 0 ? "" : attributes.get(random.nextInt(attributes.size()));
      result = types.get(random.nextInt(types.size()));
      boolean likesFloats = random.nextInt(4) == 0;
      while (arguments.size() < fixed + variable) {
        List<String> from = likesFloats && random.nextInt(4) > 0 ? FLOATS : types;
        String type = from.get(random.nextInt(from.size()));
        boolean isVariable = variable > 0 && arguments.size() >= fixed - 1;
        if (types.contains(type) && !(isVariable && PROMOTED.contains(type))) {
          arguments.add(type);
        }
      }
    }

    String header(String symbol) {
      StringJoiner parameters = new StringJoiner(", ");
      for (int index = 0; index < fixed; index++) {
        parameters.add(arguments.get(index) + " a" + index);
      }
      return "%s%s %s(%s%s)"
          .formatted(attribute, result, symbol, parameters, isVariadic() ? ", ..." : "");
    }

    boolean isVariadic() {
      return arguments.size() > fixed;
    }

    /** The callee spoils its arguments, which must not reach the caller's. */
    String definition() {
      StringBuilder body = new StringBuilder(header(name) + " {\n");
      body.append(isVariadic() ? "  va_list list; va_start(list, a" + (fixed - 1) + ");\n" : "");
      for (int index = 0; index < arguments.size(); index++) {
        if (index >= fixed) {
          body.append("  %s a%d = va_arg(list, %1$s);\n".formatted(arguments.get(index), index));
        }
        body.append(mixed(arguments.get(index), "a" + index));
        body.append("  *(volatile char *) &a%d = 0;\n".formatted(index));
      }
      return body + "  return VALUE(%s, total & 7);\n}\n".formatted(result);
    }

    /** A narrow integer is mixed as a wider one, which shows whether it was extended. */
    private static String mixed(String type, String variable) {
      return type.equals("Byte") || type.equals("Half")
          ? "  total += " + variable + ";\n"
          : "  mix(&%s, sizeof %1$s);\n".formatted(variable);
    }

    /**
     * Some calls go through a function that swaps two arguments and can end in a tail call, and
     * some through a pointer.
     */
    String caller(Random random) {
      StringBuilder text = new StringBuilder(header(name) + ";\n");
      String callee = name;
      if (random.nextInt(4) == 0) {
        text.append("__typeof__(%s) *volatile to_%1$s = %1$s;\n".formatted(name));
        callee = "to_" + name;
      }
      if (!isVariadic() && random.nextInt(3) == 0) {
        List<String> passed = new ArrayList<>();
        arguments.forEach(each -> passed.add("a" + passed.size()));
        int last = fixed - 1;
        Collections.swap(passed, last, arguments.indexOf(arguments.get(last)));
        text.append(
            "__attribute__((noinline)) %s { return %s(%s); }\n"
                .formatted(header("via_" + name), callee, String.join(", ", passed)));
        callee = "via_" + name;
      }
      String values =
          arguments.stream()
              .map(each -> "VALUE(%s, %d)".formatted(each, random.nextInt(10)))
              .collect(joining(", "));
      return text
          + "__attribute__((noinline)) void call_%s(void) {\n  %s r = %s(%s);\n%s}\n"
              .formatted(name, result, callee, values, mixed(result, "r"));
    }
  }
}
