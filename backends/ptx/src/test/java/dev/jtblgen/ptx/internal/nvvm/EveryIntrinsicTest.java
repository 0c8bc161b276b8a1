package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has outside programs judge every instruction of td/PTX/Intrinsics. */
class EveryIntrinsicTest {
  private static final List<Declared> ALL =
      Declared.all().stream().filter(EveryIntrinsicTest::isFor64Bits).toList();

  /** Ours alone, gone from LLVM 22, or in a form that llc 22 does not select for sm_100. */
  private static final Pattern NOT_IN_LLC =
      Pattern.compile(
          "llvm\\.nvvm\\.(handle\\..*|ld\\.global\\.nc.*|ldu\\..*|h2f|f2h\\..*|tanh\\..*|move\\..*|abs\\.bf16.*"
              + "|rcp\\.approx\\.f|shfl\\.(?!sync).*|vote\\.\\w+)");

  private static final Pattern PARAMETER = Pattern.compile("ld\\.param.*\\[\\w+_param_(\\d+)");
  private static final Pattern REGISTER = Pattern.compile("%(r|rs|rd|f|fd|p)\\d+");

  @TempDir Path folder;

  private static boolean isFor64Bits(Declared each) {
    return !each.name().matches(".*(isspacep|mapa|getctarank).*")
        || each.parameters().get(0).type().equals("i64");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void assemblesForItsFirstProcessorAndVersion(boolean withConstants) throws IOException {
    Map<String, List<Declared>> groups = new TreeMap<>();
    for (Declared each : ALL) {
      String key = each.processor() + " " + each.version() + " " + each.takesSampler();
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(each);
    }
    assertThat(ALL.size()).isGreaterThan(1000);
    List<Executable> checks = new ArrayList<>();
    for (List<Declared> group : groups.values()) {
      // Functions came with sm_20, and samplers in registers with sm_30.
      int least = group.get(0).takesSampler() && !withConstants ? 30 : 20;
      MachineOptions options = Compiler.on(Math.max(least, group.get(0).processor()));
      String ptx = Compiler.compile(Declared.module(group, withConstants), options);
      checks.add(() -> Compiler.assertAssembles(ptx, folder));
    }
    // Within assertAll, a skip would count as a failure.
    Oracles.program("ptxas");
    Assertions.assertAll(checks);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void isTheInstructionThatLlcSelects(boolean withSamplers) throws IOException {
    List<Declared> shared =
        ALL.stream()
            .filter(each -> each.takesSampler() == withSamplers)
            .filter(each -> !NOT_IN_LLC.matcher(each.name()).matches())
            .map(LlvmSignatures::of)
            .toList();
    String ir = Declared.module(shared, false);
    Path file = Files.writeString(folder.resolve("all.ll"), ir);
    Oracles.Run llc =
        Oracles.run(
            Oracles.program("llc-22"),
            "-mtriple=nvptx64",
            "-mcpu=sm_100",
            "-mattr=+ptx88",
            file,
            "-o",
            "-");
    assertWithMessage("%s", llc.errors()).that(llc.status()).isEqualTo(0);
    String ours = Compiler.compile(ir, Compiler.on(100));

    List<String> differences = new ArrayList<>();
    for (int index = 0; index < shared.size(); index++) {
      List<String> expected = instructions(llc.output(), "f" + index);
      List<String> actual = instructions(ours, "f" + index);
      if (expected.isEmpty() || !actual.containsAll(expected)) {
        differences.add(
            shared.get(index).name() + ": llc has " + expected + ", but we have " + actual);
      }
    }
    assertWithMessage("%s", String.join("\n", differences)).that(differences.size()).isEqualTo(0);
  }

  /**
   * What a function does, besides passing values. Qualifiers are sorted, and a register is called
   * {@code aN} if it holds parameter N, or a part of it.
   */
  private static List<String> instructions(String ptx, String function) {
    int start = ptx.indexOf("\n{", ptx.indexOf(" " + function + "("));
    Map<String, String> origins = new HashMap<>();
    List<String> found = new ArrayList<>();
    for (String line : ptx.substring(start + 2, ptx.indexOf("\n}", start)).split(";", -1)) {
      String text = line.replaceAll("//.*", "").strip();
      Matcher load = PARAMETER.matcher(text);
      List<String> registers = REGISTER.matcher(text).results().map(MatchResult::group).toList();
      if (load.lookingAt()) {
        registers.forEach(each -> origins.put(each, "a" + load.group(1)));
      } else if (text.matches(
          "(and|or|shl|shr|setp|cvt\\.[us]\\d+\\.[us]|mov\\S+\\s+%r\\w+, %r).*")) {
        origins.put(
            registers.get(0), origins.getOrDefault(registers.get(registers.size() - 1), "_"));
      } else if (!text.matches("(ld\\.param|st\\.param|\\.reg|ret\\b|selp|$).*")) {
        String[] parts = text.replace("mov.b32", "mov.u32").split("\\s+", 2);
        String operands = parts.length == 1 ? "" : parts[1].replaceAll("\\s", "");
        found.add(
            Stream.of(parts[0].split("\\.")).sorted().collect(Collectors.joining("."))
                + " "
                + REGISTER
                    .matcher(operands)
                    .replaceAll(each -> origins.getOrDefault(each.group(), "_")));
      }
    }
    return found;
  }
}
