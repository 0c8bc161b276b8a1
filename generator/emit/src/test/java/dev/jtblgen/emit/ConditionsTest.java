package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.cpp.Conditions;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Translated C++ gives the answers that clang's code gives. */
final class ConditionsTest {
  private static final List<String> BODIES =
      List.of(
          "return isInt<12>(Imm) && !isInt<6>(Imm) && isInt<12>(-Imm);",
          "return isShiftedUInt<5, 2>(Imm) || isShiftedInt<3, 4>(Imm - 16);",
          "if (Imm < 0) return false; else if (Imm & 1) { return true; } return Imm > 0xfffe0;",
          "return ((uint32_t)Imm) < 65536;",
          "return (uint64_t)Imm < 32 || uint64_t(Imm) >> 60 == 8;",
          "return static_cast<int8_t>(Imm) == Imm || (uint16_t)Imm == 0x8000;",
          "const uint32_t Low = Imm; return Low >= 0x80000000 && isPowerOf2_32(Low);",
          "int64_t Step = 1; return Imm % 8 == 0 && Imm / 8 < Step << 40 /* far */;",
          "return Imm == 0xffffffff || Imm == -2147483648 || Imm == 4294967296LL;",
          "return Imm & 3 ? Imm > 2 - 3 - 4 : (Imm | 4) == 4 || Imm < 0 && Imm > -9;",
          "return (Imm & ~0xffULL) == 0 || Imm >= 0xffffffffffffff00;",
          "return Imm + 1 < 5u;",
          "return (unsigned)Imm - 1 < 31;",
          "return (int)Imm < 0x80000000;",
          "return Imm > -0x80000000;");
  private static final int ALWAYS_TRANSLATED = 11;

  private static final String LIBRARY =
      """
      typedef signed char int8_t; typedef unsigned short uint16_t; typedef unsigned uint32_t;
      typedef long long int64_t; typedef unsigned long long uint64_t;
      extern "C" int putchar(int);
      template <int N> bool isInt(int64_t x) { return x >= -(1LL << (N - 1)) && x < 1LL << (N - 1); }
      template <int N, int S> bool isShiftedInt(int64_t x) { return isInt<N + S>(x) && x % (1 << S) == 0; }
      template <int N, int S> bool isShiftedUInt(uint64_t x) { return x < 1ULL << (N + S) && x % (1 << S) == 0; }
      bool isPowerOf2_32(uint32_t x) { return __builtin_popcount(x) == 1; }
      """;

  private static Optional<String> translate(String body) {
    RecordSet records = TableGen.loader().loadString("Toy.td", "def Toy;").recordsOrThrow();
    return Conditions.translate(body, new Description(records, records.find("Toy").orElseThrow()))
        .map(Conditions.Translation::java);
  }

  @Test
  void whateverIsTranslatedAgreesWithClang(@TempDir Path folder) throws IOException {
    String values =
        IntStream.of(0, 2, 3, 5, 7, 8, 11, 15, 16, 20, 31, 32, 43, 62, 63)
            .boxed()
            .flatMap(bit -> Stream.of(1L << bit, -(1L << bit)))
            .flatMap(value -> Stream.of(value - 8, value - 1, value, value + 1))
            .map(value -> "0x" + Long.toHexString(value) + "L")
            .collect(joining(", "));
    StringBuilder cpp =
        new StringBuilder(LIBRARY + "uint64_t all[] = {" + values + "}; int main() {");
    StringBuilder java = new StringBuilder("StringBuilder found = new StringBuilder();");
    for (String body : BODIES) {
      Optional<String> translated = translate(body);
      assertWithMessage(body)
          .that(translated.isPresent() || BODIES.indexOf(body) >= ALWAYS_TRANSLATED)
          .isTrue();
      if (translated.isPresent()) {
        cpp.append(
            "for (int64_t x : all) putchar('0' + [](int64_t Imm) -> bool { %s }(x)); putchar(' ');\n"
                .formatted(body));
        java.append(
            "for (long value : all) found.append((%s) ? 1 : 0); found.append(' ');\n"
                .formatted(translated.get().replace("Numbers", "dev.jtblgen.mc.hooks.Numbers")));
      }
    }
    Path source = Files.writeString(folder.resolve("conditions.cpp"), cpp + "}");
    Path program = folder.resolve("conditions");
    Oracles.Run build =
        Oracles.run(
            Oracles.program("clang-22"), "-w", "-fwrapv", "-fno-exceptions", source, "-o", program);
    assertWithMessage(build.errors()).that(build.status()).isEqualTo(0);
    String expected = Oracles.run(program).output();
    assertThat(expected).containsMatch("01.*10");
    Compiled.run(
        Map.of(),
        "long[] all = {%s}; %s assertThat(found.toString()).isEqualTo(\"%s\");"
            .formatted(values, java, expected));
  }

  @Test
  void onlyTheBranchForAConstantIsLeft() {
    assertThat(
            translate(
                "int64_t N; if (MCOp.evaluateAsConstantImm(N)) return isUInt<5>(N);"
                    + " return MCOp.isBareSymbolRef();"))
        .hasValue("Numbers.isUnsigned(value, 5)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "return lookUp(Imm);",
        "Imm += 1; return Imm;",
        "for (;;) return true;",
        "return Imm / 0;",
        "return Imm == 010;",
        "return (Imm > 0",
        "return \"*/\";",
        "return STI.hasFeature(Toy::Absent);"
      })
  void theRestIsLeftToAHook(String body) {
    assertThat(translate(body)).isEmpty();
  }

  @Test
  void deepNestingIsLeftToAHook() {
    assertThat(translate("return " + "(".repeat(100_000) + "1" + ")".repeat(100_000) + ";"))
        .isEmpty();
  }
}
