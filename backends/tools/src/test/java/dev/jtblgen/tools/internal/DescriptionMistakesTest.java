package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is added to RV32 either works or is an error at its place. */
final class DescriptionMistakesTest {
  private static final String GENERATE = "jtblgen --gen-java --package p -o ~java ~X.td";

  /** Every kind of code, with a marker where each may have more. */
  private static final String CODE =
      """
      def P : Predicate<[{ subtarget.hasM() <0>}]>;
      def Leaf : ImmLeaf<i32, [{ return Imm == 77; <1>}]>;
      def Frag : PatFrag<(ops node:$a, node:$b), (sub node:$a, node:$b), [{ return true <2>; }]>;
      def Form : SDNodeXForm<imm, [{ return Imm + 1; <3>}]>;
      def Three : ComputedImmediate<[{ 3 <4>}]>;
      def Fancy : CallingConv<[CCIf<[{ subtarget.hasM() <5>}], CCAssignToStack<4, 4>>]>;
      def Count : NumberAttribute<"Count", 1> { let Formula = [{ value + 1 <6>}]; }
      def Part : Relocation<"%part(", ")", [{ Imm & 7 <7>}]>;
      let Predicates = [P] in {
        def : Pat<(Frag i32:$a, Leaf:$b), (ADDI (ADDI $a, (Form $b)), Three)>;
        def : InstAlias<"twice $a", (ADD GPR:$a, GPR:$a, GPR:$a)>;
      }
      def : SubtargetFeature<"odd", "IsOdd", "true", "*/ \\\\u00 $L \\" @x">;
      """;

  @TempDir Path folder;

  private Tool run(String addition, String line) throws IOException {
    Files.writeString(folder.resolve("RV32.td"), DescriptionFuzzTest.withIncludes(JmcRun.RV32));
    Files.writeString(folder.resolve("X.td"), "include \"RV32.td\"\n" + addition);
    return Tool.run(folder, line);
  }

  private static String code(int index, String more) {
    return CODE.replace("<" + index + ">}", more + " }")
        .replace("<" + index + ">;", more + ";")
        .replaceAll("<\\d>", "");
  }

  @Test
  void commentsAreAllowedAnywhere() throws IOException {
    String comments = "/* ) \\\\user ' */ // C:\\\\users \" */ (\n";
    Files.writeString(folder.resolve("in.s"), "twice a0");
    Tool ran =
        run(CODE.replaceAll("<\\d>", comments), "jmc --td ~X.td -mattr=+m --show-encoding ~in.s");
    assertWithMessage(ran.errors()).that(ran.output()).contains("[0x33,0x05,0xa5,0x00]");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void codeClosesWhatItOpens(int index) throws IOException {
    for (String more : List.of(") || (true", "(", "} {", "\"", "'", "/*", "\\u", "+ \"\\u\"")) {
      Tool ran = run(code(index, more), GENERATE);
      assertWithMessage(more)
          .that(ran.errors())
          .containsMatch("X.td:" + (index + 2) + ":\\d+: error: the Java in");
      assertThat(Files.exists(folder.resolve("java"))).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"&& subtarget.hasNothing()", "*/", "+ 1"})
  void javaThatWouldNotCompileIsNotWritten(String more) throws IOException {
    assertThat(run(code(0, more), GENERATE).errors()).containsMatch("X.td:2:\\d+: error: ");
    assertThat(Files.exists(folder.resolve("java"))).isFalse();
  }

  @Test
  void codeMayNameAClassOfTheUsersBuild() throws IOException {
    Tool ran = run(code(0, "&& Helper.holds() && org.example.Other.holds()"), GENERATE);
    assertThat(ran.errors()).containsMatch("X.td:2:\\d+: warning: .*Helper");
    assertThat(ran.status()).isEqualTo(0);
  }

  @Test
  void aSelectedInstructionMustReachTheOutput() throws IOException {
    String pseudo =
        """
        def POP : Instruction { let Namespace = "RV32"; let isPseudo = 1; %s
          let OutOperandList = (outs GPR:$d); let InOperandList = (ins GPR:$a); }
        """;
    String pattern = "def : Pat<(ctpop i32:$a), (POP $a)>;";
    assertThat(run(pseudo.formatted("") + pattern, GENERATE).errors())
        .containsMatch("X.td:2:\\d+: error: 'POP' is selected, but has neither");
    String inserted = pseudo.formatted("let usesCustomInserter = 1; let AsmString = \"# pop\";");
    assertThat(run(inserted + pattern, GENERATE).errors())
        .containsMatch("X.td:2:\\d+: error: 'POP' is selected, but a Machine has no custom");
    assertThat(run(inserted, GENERATE).status()).isEqualTo(0);
  }

  @Test
  void aConventionCannotPutAWideNumberInANarrowRegister() throws IOException {
    Files.writeString(
        folder.resolve("X.td"),
        DescriptionFuzzTest.withIncludes(JmcRun.RV32)
            .replace("CallingConv<[", "CallingConv<[CCIfType<[i32], CCPromoteToType<i64>>, "));
    Files.writeString(folder.resolve("in.ll"), "define i32 @f(i32 %a) {\nret i32 %a\n}");
    assertThat(Tool.run(folder, "jllc --td ~X.td ~in.ll").errors())
        .containsMatch("in.ll:\\d+:\\d+: error: .* but no register holds i64");
  }

  @Test
  void codeThatThrowsIsBlamedAtItsPlace() throws IOException {
    Files.writeString(
        folder.resolve("in.ll"), "define i32 @f(i32 %a) {\n%r = add i32 %a, 9\nret i32 %r\n}");
    String leaf =
        """
        def L : ImmLeaf<i32, [{ return 5 / (Imm - 9) > 0; }]>;
        let AddedComplexity = 99 in def : Pat<(add i32:$a, L:$b), (ADDI $a, 1)>;
        """;
    assertThat(run(leaf, "jllc --td ~X.td ~in.ll").errors())
        .containsMatch("X.td:2:\\d+: error: the description's Java threw .*/ by zero");
    Files.writeString(folder.resolve("in.s"), "addi a0, a0, %part(0)");
    assertThat(
            run("def Part : Relocation<\"%part(\", \")\", \"9 / Imm\">;", "jmc --td ~X.td ~in.s")
                .errors())
        .containsMatch("X.td:2:\\d+: error: the description's Java threw .*/ by zero");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CCPromoteToType<OtherVT>", "CCAssignToStack<4611686018427387904, 4>"})
  void anActionThatNoValueFits(String action) throws IOException {
    assertThat(run("def Odd : CallingConv<[" + action + "]>;", GENERATE).errors())
        .containsMatch("X.td:2:\\d+: error: .*calling-convention");
  }
}
