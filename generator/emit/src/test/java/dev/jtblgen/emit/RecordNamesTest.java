package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.model.internal.common.RecordNames;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What anonymous records are called. */
final class RecordNamesTest {
  private static final String CLASSES =
      """
      class Shown;
      class Has<int first, int second = 0> : Shown { int First = first; int Second = second; }
      class Check<string text> : Shown { string Code = text; }
      class Kind;
      def GPR : Kind;
      def FPR : Kind;
      class Op<string text, Kind kind> : Shown { string AsmString = text; Kind Of = kind; }
      class Intrinsic<string name> : Shown { string LLVMName = name; }
      class Uses<list<Shown> all> { list<Shown> All = all; }
      """;

  private static RecordSet load(String text) {
    return TableGen.loader().loadString("Root.td", CLASSES + text).recordsOrThrow();
  }

  private static List<String> names(String text) {
    RecordSet records = load(text);
    return new RecordNames(records).of(records.derivedFrom("Shown"));
  }

  @Test
  void anInstanceIsNamedByItsClassAndArguments() {
    assertThat(names("def U : Uses<[Has<80, 70>, Has<-1>, Check<\"a.b() && c\">]>;"))
        .containsExactly("Has_80_70", "Has_Minus1", "Check_a_b_c");
  }

  @Test
  void aDefIsNamedByItsMnemonicAndThenByWhatDiffers() {
    assertThat(
            names(
                """
                def : Op<"add $a", GPR>;
                def : Op<"add $a", FPR>;
                def : Op<"sub.w $a", GPR>;
                multiclass Both { def _rr : Op<"mul", GPR>; }
                defm : Both;
                """))
        .containsExactly("Op_add_GPR", "Op_add_FPR", "Op_sub_w", "Op_rr_mul");
  }

  @Test
  void anIntrinsicHasItsLlvmName() {
    RecordSet records = load("def U : Uses<[Intrinsic<\"llvm.nvvm.fns\">]>;");
    RecordNames names = new RecordNames(records);
    assertThat(names.of(records.derivedFrom("Shown"))).containsExactly("int_nvvm_fns");
    assertThat(names.display(records.derivedFrom("Shown").get(0))).isEqualTo("llvm.nvvm.fns");
  }

  @Test
  void namesAreShortAndUniqueEvenWhereWordsRunOut() {
    List<String> names =
        names(
            """
            def Has_1 : Shown;
            defvar long = !interleave(!listsplat("word", 500), " ");
            def U : Uses<[Has<1>, Check<"a+b">, Check<"a-b">, Check<long # "x">, Check<long # "y">]>;
            foreach n = 1...50 in def : Op<"nop", GPR>;
            """);
    assertThat(names).containsNoDuplicates();
    assertThat(names).hasSize(56);
    assertThat(names.stream().filter(name -> name.length() > 84).toList()).isEmpty();
  }

  @Test
  void aDiagnosticCallsAnAnonymousRecordByItsWords() {
    String text =
        "include \"Base.td\"\nlet AsmString = \"frob $missing\" in def : Binary<\"frob\">;";
    assertThat(Descriptions.generate(text).diagnostics().get(0).message())
        .contains("'Binary_frob' has no operand");
  }
}
