package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class CoverageTest {
  private static final String TOY =
      """
      include "llvm/Target/Target.td"
      include "jtblgen/Machine.td"
      def Mul : SubtargetFeature<"mul", "HasMul", "true", "">;
      def HasMul : Predicate<"subtarget.hasMul()">;
      def : Processor<"big", NoItineraries, [Mul]>;
      def : Processor<"bigger", NoItineraries, [Mul]>;
      def : Processor<"small", NoItineraries, []>;
      foreach n = 0...7 in def R#n : Register<"r"#n>;
      def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
      class Inst<dag outputs, dag inputs, string text, list<dag> pattern> : Instruction {
        let OutOperandList = outputs;
        let InOperandList = inputs;
        let AsmString = text;
        let Pattern = pattern;
      }
      class Binary<SDPatternOperator node>
          : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), NAME # " $d, $a, $b",
                 [(set GPR:$d, (node GPR:$a, GPR:$b))]>;
      def ADD : Binary<add>;
      def SUB : Binary<sub>;
      def AND : Binary<and>;
      def XOR : Binary<xor>;
      def MUL : Binary<mul>, Requires<[HasMul]>;
      def MOV : Inst<(outs GPR:$d), (ins GPR:$a), "mov $d, $a", []> { let isMoveReg = 1; }
      def LI : Inst<(outs GPR:$d), (ins i32imm:$i), "li $d, $i", [(set GPR:$d, imm:$i)]>;
      def LD : Inst<(outs GPR:$d), (ins GPR:$a), "ld $d, $a", [(set GPR:$d, (load GPR:$a))]>;
      def ST : Inst<(outs), (ins GPR:$v, GPR:$a), "st $v, $a", [(store GPR:$v, GPR:$a)]>;
      def label : Operand<OtherVT>;
      def J : Inst<(outs), (ins label:$t), "j $t", [(br bb:$t)]>;
      def BEQ : Inst<(outs), (ins GPR:$a, GPR:$b, label:$t), "beq $a, $b, $t",
                     [(brcond (i32 (seteq GPR:$a, GPR:$b)), bb:$t)]>;
      def CALL : Inst<(outs), (ins i32imm:$f), "call $f", [(call tglobaladdr:$f)]>;
      def RET : Inst<(outs), (ins), "ret", [(return)]>;
      def CC : CallingConv<[CCAssignToReg<[R0, R1, R2, R3]>]>;
      def Saved : CalleeSavedRegs<(add R4)>;
      def : Machine {
        let StackPointer = R7;
        let LinkRegister = R6;
        let Arguments = CC;
        let Results = CC;
        let CalleeSaved = Saved;
      }
      def Toy : Target;
      """;

  /** The report, or else the errors, with single spaces. */
  private static String coverage(int status, String description, String... options) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String[] words =
        Stream.concat(Stream.of("--coverage"), Stream.of(options)).toArray(String[]::new);
    int actual =
        Jtblgen.run(words, new ByteArrayInputStream(description.getBytes(UTF_8)), out, out);
    assertWithMessage(out.toString(UTF_8)).that(actual).isEqualTo(status);
    return out.toString(UTF_8).replaceAll(" +", " ");
  }

  @Test
  void eachProcessorGetsWhatTheLegalizerMakesOfIt() {
    String[] tables = coverage(0, TOY).split("\n== ", -1);
    assertThat(tables).hasLength(2);
    assertThat(tables[0]).startsWith("== big, bigger\n");
    assertThat(tables[0]).contains("\nmul expanded expanded native ");
    assertThat(tables[0]).containsMatch("\nbrcond seteq \\S+ \\S+ native ");
    assertThat(tables[0]).contains("\ncall native\n");
    assertThat(tables[0]).contains("\nglobal address IMPOSSIBLE\n");
    assertThat(tables[0])
        .containsMatch("Impossible, since it has no instruction or expansion:(\n .*)+ trap");
    assertThat(tables[1]).contains("\nmul library library library ");
    assertThat(tables[1]).contains("__mulsi3");
    assertThat(tables[1]).doesNotContain("\nadd ");
  }

  @Test
  void featuresAreAppliedToTheProcessor() {
    assertThat(coverage(0, TOY, "-mcpu=small", "-mattr=+mul"))
        .contains("\nmul expanded expanded native ");
    assertThat(coverage(0, TOY, "-mcpu=help")).contains("bigger");
    assertThat(coverage(1, TOY, "-mcpu=smal")).contains("did you mean 'small'?");
  }

  @Test
  void aMachineNeedsAClassForPointers() {
    assertThat(coverage(1, TOY.replace("\"R%u\", 0, 7", "\"R%u\", 0, 6")))
        .containsMatch("^<stdin>:37:22: error: the stack pointer must be in a register class");
  }

  @Test
  void hooksHaveStandInsAndBuffersAreTried() {
    String report = coverage(0, "include \"AMDIL/AMDIL.td\"", "-mcpu=cypress");
    assertThat(report).containsMatch("\nload global \\S+ \\S+ native ");
    assertThat(report).contains("\nend_loop native\n");
  }
}
