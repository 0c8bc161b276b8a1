package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.testing.internal.Oracles;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a description says is never dropped on the way to the bytes. */
final class LostMeaningTest {
  private static List<String> errorsOfRv32With(String more) {
    TableGen loader =
        TableGen.loader()
            .withIncludeFolder(Oracles.root().resolve("examples/rv32/src/main/resources"));
    return Descriptions.generate(loader.loadString("More.td", "include \"RV32.td\"\n" + more))
        .diagnostics()
        .stream()
        .filter(it -> it.severity() == Severity.ERROR)
        .map(it -> it.tag())
        .toList();
  }

  @Test
  void aMachineMayNotPrintTwoRegistersAlike() {
    assertThat(
            errorsOfRv32With(
                """
                foreach n = 0...1 in def Extra#n : Register<"extra">;
                def Extras : RegisterClass<"RV32", [f32], 32, (add Extra0, Extra1)>;
                """))
        .containsExactly("register-name");
  }

  @Test
  void aMachineMustPrintWhatItEncodes() {
    assertThat(
            errorsOfRv32With(
                """
                def SILENT : Instruction {
                  let OutOperandList = (outs);
                  let InOperandList = (ins i32imm:$i);
                  let AsmString = "silent";
                  bits<25> i;
                  bits<32> Inst = {i, 0b0001011};
                }
                """))
        .containsExactly("unprinted-operand");
  }

  @Test
  void anExpansionWithNoTextIsItsResult() {
    Compiled.run(
        Descriptions.classes(
            """
            include "Encoded.td"
            def ADD : Three<1, "add">;
            def TWICE : Inst<(outs GPR:$d), (ins GPR:$a)>, PseudoInstExpansion<(ADD GPR:$d, GPR:$a, GPR:$a)>;
            """),
        """
        var twice = ToyInstructionInfo.TABLE.describe(ToyOpcode.TWICE);
        assertThat(twice.isReplacedBeforePrinting()).isTrue();
        assertThat(twice.steps().get(0).opcode()).isEqualTo(ToyOpcode.ADD);
        """);
  }

  @Test
  void aNumberThatIsPrintedAsAnotherNeedsAParser() {
    Compiled.run(
        Descriptions.classes(
            """
            include "Encoded.td"
            def words : Operand<i32> { let PrintMethod = "printBytes"; }
            def hex : Operand<i32> { let PrintMethod = "printHex"; }
            def SKIP : One<words, 1, "skip $x">;
            def MASK : One<hex, 2, "mask $x">;
            def : InstAlias<"hop $x", (SKIP words:$x)>;
            """),
        """
        ToyHooks hooks =
            new ToyHooks() {
              public void printBytes(MachineInstruction it, int index, String modifier, AsmStream out) {
                out.number(4 * it.immediate(index));
              }

              public void printHex(MachineInstruction it, int index, String modifier, AsmStream out) {
                out.text("0x" + Long.toHexString(it.immediate(index) & 7));
              }
            };
        var assembler =
            new dev.jtblgen.mc.assembler.Assembler(ToyAssembly.table(new ToySubtarget("", ""), hooks));
        for (String source : List.of("skip 4", "hop 4")) {
          assertThat(assembler.assemble(source.getBytes(), 0).problems().toString()).contains("prints 4 as 16");
        }
        assertThat(assembler.assemble("mask 5; mask -1".getBytes(), 0).problems()).isEmpty();
        """);
  }
}
