package example.msp430;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our code calls clang's, and is called by it, with seeded random lists of arguments. */
class AbiTest {
  private static final int BASE = 0x200;
  private static final int FUNCTIONS = 40;

  private static final String PRELUDE =
      """
      #include <stdarg.h>
      typedef struct { char c[1]; } One;
      typedef struct { int v[3]; } Six;
      typedef struct { char c[5]; } Five;
      typedef long long Long;
      typedef _Complex float Pair;
      unsigned mix(unsigned sum, const void *bytes, unsigned size);
      extern const union { Long aligned; char bytes[64]; } noise;
      #define VALUE(type, at) (*(const type *) (noise.bytes + at))
      """;

  private static final String RUNTIME =
      """
      const union { long long aligned; char bytes[64]; } noise = {.bytes = {%s}};
      unsigned mix(unsigned sum, const unsigned char *bytes, unsigned size) {
        while (size--) sum = (sum << 3 | sum >> 13) + *bytes++;
        return sum;
      }
      void *memcpy(char *to, const char *from, unsigned size) {
        for (unsigned i = 0; i < size; i++) to[i] = from[i];
        return to;
      }
      unsigned checksum(void);
      __attribute__((section(".start"))) unsigned start(void) { return checksum(); }
      """;

  /**
   * Only the first five are variable arguments: others are promoted, or misread by clang's va_arg.
   */
  private static final List<String> TYPES =
      List.of(
          "int", "long", "long", "Long", "double", "Six", "Five", "char", "float", "One", "Pair");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void agreesWithClang(int seed) throws IOException {
    Random random = new Random(seed);
    StringBuilder callees = new StringBuilder(PRELUDE);
    StringBuilder callers = new StringBuilder(PRELUDE);
    StringBuilder calls = new StringBuilder();
    for (int number = 0; number < FUNCTIONS; number++) {
      addFunction("f" + number, random, callees, callers, calls);
    }
    callers.append("unsigned checksum(void) { unsigned sum = 0;\n" + calls + "return sum; }\n");
    String noise = random.ints(64, 1, 64).mapToObj(String::valueOf).collect(joining(","));
    Path runtime = byClang("runtime", RUNTIME.formatted(noise));
    Path theirCallers = byClang("callers", callers);
    Path theirCallees = byClang("callees", callees);

    long expected = run(runtime, theirCallers, theirCallees);
    assertThat(run(runtime, byUs("our-callers", callers), theirCallees)).isEqualTo(expected);
    assertThat(run(runtime, theirCallers, byUs("our-callees", callees))).isEqualTo(expected);
  }

  private static void addFunction(
      String name,
      Random random,
      StringBuilder callees,
      StringBuilder callers,
      StringBuilder calls) {
    int fixed = 1 + random.nextInt(5);
    int variable = random.nextInt(4) == 0 ? 1 + random.nextInt(3) : 0;
    String result = TYPES.get(random.nextInt(TYPES.size()));
    StringJoiner parameters = new StringJoiner(", ");
    StringJoiner arguments = new StringJoiner(", ");
    StringBuilder body = new StringBuilder("unsigned sum = 0; ");
    for (int index = 0; index < fixed + variable; index++) {
      boolean isVariable = variable > 0 && index >= fixed - 1;
      String type = TYPES.get(random.nextInt(isVariable ? 5 : TYPES.size()));
      arguments.add("VALUE(%s, %d)".formatted(type, 2 * random.nextInt(24)));
      if (index < fixed) {
        parameters.add(type + " a" + index);
      } else {
        body.append(index == fixed ? "va_list list; va_start(list, a" + (fixed - 1) + "); " : "");
        body.append("%s a%d = va_arg(list, %1$s); ".formatted(type, index));
      }
      body.append("sum = mix(sum, &a%d, sizeof a%1$d); ".formatted(index));
    }
    String header = "%s %s(%s%s)".formatted(result, name, parameters, variable > 0 ? ", ..." : "");
    callees.append(
        "%s { %s total += sum; return VALUE(%s, (sum & 30)); }\n"
            .formatted(header, "extern unsigned total; " + body, result));
    callers.append(header + ";\n" + (name.equals("f0") ? "unsigned total;\n" : ""));
    calls.append(
        "{ %s r = %s(%s); sum = mix(sum + total, &r, sizeof r); }\n"
            .formatted(result, name, arguments));
  }

  private Path clang(String name, CharSequence source, String output, String... flags)
      throws IOException {
    List<Object> arguments = new ArrayList<>(List.of("--target=msp430", "-ffreestanding", "-w"));
    arguments.addAll(List.of(flags));
    Path result = folder.resolve(name + output);
    arguments.addAll(List.of(Files.writeString(folder.resolve(name + ".c"), source), "-o", result));
    ProgramsTest.output(Oracles.program("clang-22"), arguments.toArray());
    return result;
  }

  private Path byClang(String name, CharSequence source) throws IOException {
    return clang(name, source, ".o", "-O1", "-fno-strict-aliasing", "-c");
  }

  private Path byUs(String name, CharSequence source) throws IOException {
    Path module = clang(name, source, ".ll", "-O1", "-fno-strict-aliasing", "-S", "-emit-llvm");
    Path assembly = folder.resolve(name + ".s");
    Files.writeString(assembly, ProgramsTest.compile(Files.readString(module), 2));
    Path object = folder.resolve(name + ".o");
    ProgramsTest.output(
        Oracles.program("llvm-mc-22"), "-triple=msp430", "-filetype=obj", assembly, "-o", object);
    return object;
  }

  private long run(Path runtime, Path callers, Path callees) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("image.ld"),
            "SECTIONS { . = %d; .text : { *(.start) *(.text* .rodata* .data* .bss*) } }"
                .formatted(BASE));
    Path image = folder.resolve("image");
    ProgramsTest.output(
        Oracles.program("ld.lld-22"),
        "-T",
        script,
        "-e",
        "start",
        "--oformat=binary",
        runtime,
        callers,
        callees,
        "-o",
        image);
    return new Emulator(Files.readAllBytes(image), BASE).call(BASE) & 0xFFFF;
  }
}
