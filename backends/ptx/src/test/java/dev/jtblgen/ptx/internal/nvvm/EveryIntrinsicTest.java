package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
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

  private static final List<Declared> OURS =
      Declared.all().stream().filter(each -> !each.isMatrix()).toList();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void assemblesForItsFirstProcessorAndVersion(boolean withConstants) throws IOException {
    Map<String, List<Declared>> groups = new TreeMap<>();
    for (Declared each : OURS) {
      if (PER_WIDTH.matcher(each.name()).matches()
          && each.parameters().get(0).type().equals("i32")) {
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
        LlvmIntrinsics.all().stream()
            .filter(each -> !each.isMatrix())
            .filter(each -> each.takesSampler() == withSamplers)
            .filter(each -> !NOT_IN_LLC.matcher(each.name()).matches())
            .filter(each -> !NOT_IN_PTX.matcher(each.name()).matches())
            .toList();
    Llc.assertSameInstructions(all, "sm_103a", folder);
  }

  @Test
  void whatWeRefuseIsNoPtx() throws IOException {
    List<Declared> refused =
        LlvmIntrinsics.all().stream()
            .filter(each -> NOT_IN_PTX.matcher(each.name()).matches())
            .toList();
    String errors =
        Compiler.assemble(Llc.compile(Declared.module(refused, false), "sm_103a", folder), folder)
            .errors();
    assertThat(
            Pattern.compile("line \\d+; error")
                .matcher(errors)
                .results()
                .map(MatchResult::group)
                .distinct()
                .count())
        .isEqualTo(refused.size());
  }
}
