package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Descriptions that others wrote, and llvm-tblgen's reading of ours. */
final class OutsideDescriptionsTest {
  private static final String LLVM_22 = "/usr/include/llvm-22";

  @Test
  void theOriginalAmdilRootWorksOverOurFiles() {
    Path original = Oracles.root().resolveSibling("shared/origins/AMDIL.td");
    assumeTrue(Files.exists(original), "the original AMDIL.td is not beside the checkout");
    GeneratedClasses java =
        Descriptions.generate(
            TableGen.loader().withIncludeFolder(Oracles.root().resolve("td/AMDIL")).load(original));
    assertThat(
            java.diagnostics().stream()
                .map(it -> it.tag() + " " + it.span().orElseThrow().text())
                .toList())
        .containsExactly(
            "feature-case Feature64BitPtr",
            "feature-case Feature32on64BitPtr",
            "feature-case FeatureDumpCode",
            "idle-feature Feature64BitPtr",
            "idle-feature Feature32on64BitPtr");
    Compiled.run(
        java.classes(),
        """
        assertThat(AMDILFeature.values()).hasLength(12);
        AMDILSubtarget subtarget = new AMDILSubtarget("cypress", "+no-inline,+64BitPtr");
        assertThat(subtarget.capsOverride(AMDILSubtarget.AMDILDeviceInfo.NoInline)).isTrue();
        assertThat(AMDILInstructionInfo.TABLE.instructions()).isNotEmpty();
        """);
  }

  @Test
  void llvmsNvptxCompilesAndLoads() {
    Path llvm = Oracles.llvmSource();
    GeneratedClasses java =
        Descriptions.generate(
            TableGen.loader()
                .withIncludeFolder(llvm.resolve("include"))
                .load(llvm.resolve("lib/Target/NVPTX/NVPTX.td")));
    assertThat(java.diagnostics().stream().map(Diagnostic::tag).distinct().toList())
        .containsExactly("left-out");
    assertThat(java.classes()).doesNotContainKey("NVPTXSelector");
    Compiled compiled =
        Compiled.run(
            java.classes(),
            """
        assertThat(new NVPTXSubtarget("sm_80", "+ptx78").ptxVersion()).isEqualTo(78);
        assertThat(NVPTXInstructionInfo.TABLE.instructions()).hasSize(NVPTXOpcode.values().length);
        assertThat(NVPTXRegisterInfo.TABLE.describe(NVPTXRegister.R0).assemblyName()).isEqualTo("%r0");
        NVPTXAsmWriter writer = new NVPTXAsmWriter(new NVPTXHooks() {});
        assertThat(writer.print(MachineInstruction.of(NVPTXOpcode.Return))).isEqualTo("ret;");
        """);
    assertThat(compiled.oversizedMethods()).isEmpty();
  }

  @Test
  void aPortableDescriptionAlsoWorksOverLlvmsLibrary(@TempDir Path folder) throws IOException {
    Oracles.installed(LLVM_22);
    Path root =
        Files.writeString(folder.resolve("Toy.td"), Descriptions.resource("checks/Portable.td"));
    assertThat(
            Oracles.run(Oracles.program("llvm-tblgen-22"), "-I", LLVM_22, "-gen-instr-info", root)
                .status())
        .isEqualTo(0);
    GeneratedClasses java =
        Descriptions.generate(TableGen.loader().withIncludeFolder(Path.of(LLVM_22)).load(root));
    assertThat(java.diagnostics().stream().map(Diagnostic::tag).distinct().toList())
        .containsExactly("left-out");
    assertThat(java.classes().get("ToyOpcode")).doesNotContain("RemapPointerOperands");
    Compiled.run(
        java.classes(),
        """
        assertThat(ToyInstructionInfo.TABLE.describe(ToyOpcode.LOAD_STACK_GUARD).operands().get(0).type())
            .isEqualTo(OperandType.register(ToyRegisterClass.GPR));
        MachineOperand x = new MachineOperand.PhysicalRegister(ToyRegister.X1);
        ToyAsmWriter writer = new ToyAsmWriter(new ToyHooks() {});
        assertThrows(
            MissingHookException.class, () -> writer.print(MachineInstruction.of(ToyOpcode.LOAD, x, x, x)));
        """);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void variantsAndEscapesAreLlvmTblgens(int variant, @TempDir Path folder) throws IOException {
    List<String> samples =
        List.of(
            "{a|b|c}",
            "{a}",
            "{{a}}",
            "{{a|b}|c}",
            "}a|b",
            "\\{a\\|b\\}",
            "$${a|b}",
            "\\${a|b}",
            "\\\\{a|b}",
            "{a\\}b|c}",
            "{a|b}{c|d}{|e}",
            "$$a\\$b",
            "a\\nb\\tc",
            "{a|b");
    StringBuilder text =
        new StringBuilder(
            Descriptions.resource("checks/Portable.td")
                .replace("let PassSubtarget = 1;", "let Variant = " + variant + ";"));
    for (int n = 0; n < samples.size(); n++) {
      text.append(
          "def S%1$s : Format<0, (outs), (ins), [{<%1$s>%2$s;}], []>;\n"
              .formatted(n, samples.get(n)));
    }
    Path root = Files.writeString(folder.resolve("Toy.td"), text);
    Oracles.installed(LLVM_22);
    String theirs =
        Oracles.run(Oracles.program("llvm-tblgen-22"), "-I", LLVM_22, "-gen-asm-writer", root)
            .output();
    List<String> expected = literals(theirs, "\\\\000\"");
    assertThat(expected).hasSize(samples.size());
    StringBuilder checks =
        new StringBuilder("ToyAsmWriter writer = new ToyAsmWriter(new ToyHooks() {});\n");
    for (String printed : expected) {
      checks.append(
          "assertThat(writer.print(MachineInstruction.of(ToyOpcode.S%s))).isEqualTo(\"%s\");\n"
              .formatted(printed.substring(1, printed.indexOf('>')), printed));
    }
    Compiled.run(
        Descriptions.generate(TableGen.loader().withIncludeFolder(Path.of(LLVM_22)).load(root))
            .classes(),
        checks.toString());
  }

  /** C++ and Java escape these samples alike. */
  private static List<String> literals(String source, String end) {
    return Pattern.compile("\"(<\\d+>.*?)" + end)
        .matcher(source)
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
