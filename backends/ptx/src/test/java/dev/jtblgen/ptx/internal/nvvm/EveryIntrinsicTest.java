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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has outside programs judge every instruction of td/PTX/Intrinsics, and every one of LLVM's. */
class EveryIntrinsicTest {
  /** llc 22 cannot select these for sm_103a. */
  private static final Pattern NOT_IN_LLC =
      Pattern.compile(
          "llvm\\.nvvm\\.(shfl\\.(?!sync).*|vote\\.\\w+|bf2h.*|fm(in|ax)\\.ftz.*bf16.*"
              + "|fma\\.rn\\.(ftz|sat).*bf16x2)");

  /** llc writes instructions for these that PTX does not have. */
  private static final Pattern NOT_IN_PTX =
      Pattern.compile(
          "llvm\\.nvvm\\.(sust\\.p\\..*i(8|16)\\.trap|lg2\\.approx\\.d|fma\\.rn\\.(ftz|sat).*bf16)");

  /** These have a form for each width of an address, and ptxas takes only that of 64 bits. */
  private static final Pattern PER_WIDTH = Pattern.compile(".*(isspacep|mapa|getctarank).*");

  private static final Pattern PARAMETER =
      Pattern.compile("ld\\.param\\S*?(\\d+)\\s.*\\[\\w+_param_(\\d+)(?:\\+(\\d+))?");
  private static final Pattern REGISTER = Pattern.compile("%(r|rs|rd|f|fd|p)\\d+");
  private static final Pattern TEMPORARY = Pattern.compile("%(answer|pair|clc_handle|e2m1x2_\\w+)");

  private static final List<Declared> OURS = Declared.all();

  /** Read by the first test that needs them, which is skipped if LLVM is missing. */
  private static final List<Declared> LLVMS = new ArrayList<>();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void assemblesForItsFirstProcessorAndVersion(boolean withConstants) throws IOException {
    Map<String, List<Declared>> groups = new TreeMap<>();
    for (Declared each : OURS) {
      if (PER_WIDTH.matcher(each.name()).matches() && each.parameters().get(0).type().equals("i32")) {
        continue;
      }
      // Samplers in registers came with sm_30.
      boolean needsMore =
          each.takesSampler() && !withConstants && each.processors().contains("sm_20");
      // Constants are tried on one processor.
      for (String processor : withConstants ? each.processors().subList(0, 1) : each.processors()) {
        // No version that we name is later than the first that has a family.
        int version = processor.endsWith("f") ? 0 : each.version();
        String key = (needsMore ? "sm_30" : processor) + " " + version + " " + each.takesSampler();
        groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(each);
      }
    }
    assertThat(OURS.size()).isGreaterThan(1000);
    List<Executable> checks = new ArrayList<>();
    groups.forEach(
        (key, group) -> {
          MachineOptions options = Compiler.on(key.substring(0, key.indexOf(' ')));
          String ptx = Compiler.compile(Declared.module(group, withConstants), options);
          checks.add(() -> Compiler.assertAssembles(ptx, folder));
        });
    // Within assertAll, a skip would count as a failure.
    Oracles.program("ptxas");
    Assertions.assertAll(checks);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachOfLlvmsIsTheInstructionThatLlcSelects(boolean withSamplers) throws IOException {
    List<Declared> all =
        llvms().stream()
            .filter(each -> each.takesSampler() == withSamplers)
            .filter(each -> !NOT_IN_LLC.matcher(each.name()).matches())
            .filter(each -> !NOT_IN_PTX.matcher(each.name()).matches())
            .toList();
    String ir = Declared.module(all, false);
    String theirs = llc(ir);
    String ours = Compiler.compile(ir, Compiler.on("sm_103a"));
    List<String> differences = new ArrayList<>();
    for (int index = 0; index < all.size(); index++) {
      List<String> expected = instructions(theirs, "f" + index);
      List<String> actual = instructions(ours, "f" + index);
      if (!actual.equals(expected)) {
        differences.add(all.get(index).name() + ": llc has " + expected + ", we have " + actual);
      }
    }
    assertWithMessage("%s", String.join("\n", differences)).that(differences.size()).isEqualTo(0);
  }

  @Test
  void whatWeRefuseIsNoPtx() throws IOException {
    List<Declared> refused =
        llvms().stream().filter(each -> NOT_IN_PTX.matcher(each.name()).matches()).toList();
    String errors = Compiler.assemble(llc(Declared.module(refused, false)), folder).errors();
    assertThat(
            Pattern.compile("line \\d+; error").matcher(errors).results().map(MatchResult::group)
                .distinct().count())
        .isEqualTo(refused.size());
  }

  private static synchronized List<Declared> llvms() {
    if (LLVMS.isEmpty()) {
      LLVMS.addAll(LlvmIntrinsics.all());
    }
    return LLVMS;
  }

  private String llc(String ir) throws IOException {
    Path file = Files.writeString(folder.resolve("all.ll"), ir);
    Oracles.Run llc =
        Oracles.run(
            Oracles.program("llc-22"),
            "-O0",
            "-mtriple=nvptx64",
            "-mcpu=sm_103a",
            "-mattr=+ptx90",
            file,
            "-o",
            "-");
    assertWithMessage("%s", llc.errors()).that(llc.status()).isEqualTo(0);
    return llc.output();
  }

  /**
   * What a function does, besides passing values. Qualifiers are sorted, and a register is called
   * {@code aN.W} if it holds word W of parameter N, or a part of it.
   */
  private static List<String> instructions(String ptx, String function) {
    int start = ptx.indexOf("\n{", ptx.indexOf(" " + function + "("));
    Map<String, String> origins = new HashMap<>();
    List<String> found = new ArrayList<>();
    for (String line : ptx.substring(start + 2, ptx.indexOf("\n}", start)).split(";", -1)) {
      String text = line.replaceAll("//.*", "").replaceAll("^[\\s{}]+", "").strip();
      Matcher load = PARAMETER.matcher(text);
      List<String> registers = REGISTER.matcher(text).results().map(MatchResult::group).toList();
      if (load.lookingAt()) {
        int offset = load.group(3) == null ? 0 : Integer.parseInt(load.group(3));
        for (String each : registers) {
          origins.put(each, "a" + load.group(2) + "." + offset / Integer.BYTES);
          offset += Integer.parseInt(load.group(1)) / Byte.SIZE;
        }
      } else if (text.matches("mov\\.b64\\s+\\{%\\w+, %.*")) {
        String whole = origins.getOrDefault(registers.get(2), "_.0");
        int dot = whole.indexOf('.') + 1;
        origins.put(registers.get(0), whole);
        origins.put(
            registers.get(1), whole.substring(0, dot) + (Integer.parseInt(whole.substring(dot)) + 1));
      } else if (text.matches(
          "(and|or|shl|shr|setp|cvt\\.[us]\\d+\\.[us]\\d+\\s+%r\\w+, %r|mov\\S+\\s+\\{?%[rf].*, \\{?%[rf]).*")) {
        origins.put(
            registers.get(0), origins.getOrDefault(registers.get(registers.size() - 1), "_"));
      } else if (!text.matches("(ld\\.param|st\\.param|\\.reg|ret\\b|selp|$).*")) {
        String[] parts = text.replace("mov.b32", "mov.u32").split("\\s+", 2);
        String operands = parts.length == 1 ? "" : parts[1].replaceAll("\\s", "");
        found.add(
            Stream.of(parts[0].split("\\.")).sorted().collect(Collectors.joining("."))
                + " "
                + REGISTER
                    .matcher(TEMPORARY.matcher(operands).replaceAll("t"))
                    .replaceAll(each -> origins.getOrDefault(each.group(), "_")));
      }
    }
    return found;
  }
}
