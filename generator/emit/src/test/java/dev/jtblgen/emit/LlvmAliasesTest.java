package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The aliases that are printed are those in the writer that llvm-tblgen generates. */
final class LlvmAliasesTest {
  private static final Path TOY = Descriptions.RESOURCES.resolve("Aliases.td");
  private static final Pattern THEIR_TEXT = Pattern.compile("/\\* (\\d+) \\*/ \"(.*)\\\\0\"");
  private static final Pattern THEIR_ALIAS =
      Pattern.compile("// \\w+::(\\w+) - \\d+\n((?:\\s*\\{\\d+, \\d+, \\d+, \\d+ \\},\n)+)");
  private static final Pattern OUR_ALIAS =
      Pattern.compile("(?s)table\\.alias\\(\"([^\n]*?)\"\\).*?Opcode\\.(\\w+)(.*?);\n");

  @ParameterizedTest
  @ValueSource(strings = {"PASS_SUBTARGET", "NOTHING"})
  void eachRule(String macro) {
    Path include = Oracles.llvmIncludes();
    Oracles.Run run =
        Oracles.run(
            Oracles.program("llvm-tblgen-22"), "-I", include, "-D" + macro, "-gen-asm-writer", TOY);
    assertSame(toy(macro), run);
  }

  @Test
  void withoutPassSubtargetAnAliasIsPrintedThatIsNotRead() {
    Compiled.run(
        toy("NOTHING").classes(),
        """
        var table = new ToyTarget("toy", "", it -> new ToyHooks() {}).tables("", "").assembly().orElseThrow();
        var printer = new dev.jtblgen.mc.assembler.InstructionPrinter(table);
        var assembler = new dev.jtblgen.mc.assembler.Assembler(table);
        MachineOperand r1 = new MachineOperand.PhysicalRegister(ToyRegister.R1);
        assertThat(printer.print(MachineInstruction.of(ToyOpcode.I13, r1))).isEqualTo("onlyf\\tr1");
        assertThat(assembler.assemble("onlyf r1".getBytes(), 0).hasErrors()).isTrue();
        assertThat(printer.print(MachineInstruction.of(ToyOpcode.I5, r1))).isEqualTo("i5 r1");
        assertThat(assembler.assemble("high r1".getBytes(), 0).image()).isEqualTo(new byte[] {11});
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "AArch64",
        "ARM",
        "AVR",
        "CSKY",
        "Hexagon",
        "Lanai",
        "LoongArch",
        "MSP430",
        "Mips",
        "PowerPC",
        "RISCV",
        "Sparc",
        "SystemZ"
      })
  void llvmsTargets(String target) {
    String wanted = System.getProperty("jtblgen.targets", "PowerPC,Sparc");
    assumeTrue(wanted.equals("all") || List.of(wanted.split(",", -1)).contains(target));
    Path root = Descriptions.llvmTarget(target);
    Oracles.Run run =
        Oracles.run(
            Oracles.program("llvm-tblgen-19"),
            "-I",
            Oracles.llvmSource().resolve("include"),
            "-I",
            root.resolveSibling(""),
            "-gen-asm-writer",
            root);
    assertSame(Descriptions.generateLlvmTarget(target), run);
  }

  private static GeneratedClasses toy(String macro) {
    return Descriptions.generate(
        TableGen.loader().withIncludeFolder(Oracles.llvmIncludes()).withMacro(macro).load(TOY));
  }

  private static void assertSame(GeneratedClasses java, Oracles.Run tblgen) {
    List<String> ours = new ArrayList<>();
    Matcher alias = OUR_ALIAS.matcher(java.classes().get(java.targetName() + "Assembly"));
    while (alias.find()) {
      if (!alias.group(3).contains(".priority(0)")) {
        ours.add(line(alias.group(2), alias.group(1).replaceAll("\\$\\{[^}]*\\}|\\$\\w+", "\\$")));
      }
    }
    assertThat(ours).isNotEmpty();
    assertThat(ours).containsExactlyElementsIn(aliasesOf(tblgen.output()));
  }

  private static List<String> aliasesOf(String writer) {
    Map<String, String> texts = new HashMap<>();
    THEIR_TEXT
        .matcher(writer.substring(writer.indexOf("AsmStrings[] =")))
        .results()
        .forEach(it -> texts.put(it.group(1), it.group(2)));
    List<String> all = new ArrayList<>();
    Matcher opcode = THEIR_ALIAS.matcher(writer);
    while (opcode.find()) {
      for (String row : opcode.group(2).lines().toList()) {
        String text = texts.getOrDefault(row.replaceAll("\\s*\\{|,.*", ""), "");
        all.add(line(opcode.group(1), text.replaceAll("\\$(\\\\xFF\\\\x..)?\\\\x..", "\\$")));
      }
    }
    return all;
  }

  private static String line(String opcode, String text) {
    return opcode + ": " + text.replaceAll("(\\s|\\\\t)+", " ").strip();
  }
}
