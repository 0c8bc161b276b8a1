package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Compiles and runs the manual's Java. A line that ends in "// gives TEXT" must give that text. */
final class ManualSnippetsTest {
  private static String statements(ManualPage page) {
    return String.join("", page.blocks("java"))
        .replaceAll(
            "(?m)^(.*); +// gives (.*)$", "assertThat(String.valueOf($1)).isEqualTo(\"$2\");");
  }

  @Test
  void theLibrary() {
    String source =
        """
        package p;
        import static com.google.common.truth.Truth.assertThat;
        import dev.jtblgen.emit.*;
        import dev.jtblgen.lang.*;
        import dev.jtblgen.lang.diagnostic.*;
        import dev.jtblgen.lang.source.*;
        public class Library { public static void run() { %s } }
        """
            .formatted(statements(ManualPage.read("library")))
            .replace("Path.of(", Oracles.class.getName() + ".root().resolve(");
    assertThat(source).contains("isEqualTo");
    Compiled.of(Map.of("Library", source)).call("Library", "run");
  }

  @Test
  void theGeneratedCode() {
    Compiled.run(
        Descriptions.classes(Descriptions.resource("golden/Toy.td")),
        statements(ManualPage.read("generated-code")));
  }

  @Test
  void searchableTables() {
    ManualPage page = ManualPage.read("searchable-tables");
    Compiled.run(Descriptions.classes(page.blocks("tablegen").get(0)), statements(page));
  }

  @Test
  void thePiecesOfADescriptionMakeATarget() {
    Compiled.run(
        Descriptions.classes(String.join("", ManualPage.read("descriptions").blocks("tablegen"))),
        """
        assertThat(ToyOpcode.values()).asList().containsExactly(ToyOpcode.MUL);
        assertThat(CmpMode.of(1).spelling()).isEqualTo(".ne");
        """);
  }

  /** The description has only as much of RISC-V as the page names. */
  @Test
  void hooksForOneOfLlvmsTargets() {
    String description =
        """
        include "llvm/Target/Target.td"
        def simm5 : Operand<i32> { let DecoderMethod = "decodeSImmOperand<5>"; }
        def I : Instruction {
          let Namespace = "RISCV"; let Size = 1; let AsmString = "i $n";
          let OutOperandList = (outs); let InOperandList = (ins simm5:$n);
          bits<5> n; bits<8> Inst = {0, 0, 1, n};
        }
        def : Processor<"generic-rv64", NoItineraries, []>;
        def RISCV : Target;
        """;
    GeneratedClasses java =
        Descriptions.generate(
            TableGen.loader()
                .withIncludeFolder(Oracles.llvmIncludes())
                .loadString("RISCV.td", description));
    Map<String, String> sources = new TreeMap<>(java.classes());
    sources.put(
        "Provider",
        Descriptions.resource("checks/imports.txt")
            + "import dev.jtblgen.mc.hooks.*; import dev.jtblgen.mc.registry.*;"
            + ManualPage.read("llvm-targets").blocks("java").get(0));
    Compiled.run(
        sources,
        """
        var target = (RISCVTarget) new Provider().targets().get(0);
        var decoder = new dev.jtblgen.mc.assembler.Decoder(target.tables("", "").assembly().orElseThrow());
        assertThat(decoder.decode(new byte[] {0x3F}, 0, 1).orElseThrow().instruction().immediate(0)).isEqualTo(-1);
        """);
  }
}
