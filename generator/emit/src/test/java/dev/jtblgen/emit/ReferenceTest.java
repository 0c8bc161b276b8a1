package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.emit.internal.site.ReferenceSite;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.testing.internal.Oracles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the HTML reference says of instructions. */
final class ReferenceTest {
  private static final String RV32 = "examples/rv32/src/main/resources/RV32.td";

  private static String data(String root) {
    RecordSet records = TableGen.loader().load(Oracles.root().resolve(root)).recordsOrThrow();
    return ReferenceSite.of(records).files().get("data.js");
  }

  private static List<String> instructions(String data) {
    return data.lines().filter(line -> line.contains("\"operands\"")).toList();
  }

  private static String entry(String data, String name) {
    return instructions(data).stream()
        .filter(line -> line.matches("\\{\"name\": ?\"" + name + "\".*"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void anInstructionListsItsAliases() {
    String data = data(RV32);
    assertThat(entry(data, "BEQ")).contains("beqz\\u0009$rs, $offset");
    assertThat(entry(data, "BEQ")).contains("(BEQ $rs, X0, $offset)");
    assertThat(entry(data, "BNE")).doesNotContain("beqz");
    assertThat(entry(data, "ADDI")).contains("move\\u0009$rd, $rs");
  }

  @Test
  void intrinsicsPredicatesAndFieldsHaveWords() {
    String data = data("td/PTX/PTX.td");
    assertThat(entry(data, "NVVM_FNS")).contains("(llvm.nvvm.fns ");
    assertThat(entry(data, "NVVM_FNS")).contains("MinVersion=60");
    assertThat(data).contains("\"llvm.nvvm.membar.cta\"");
    assertThat(data).contains("\"HasSM_80\"");
    assertThat(data).doesNotContainMatch("_[0-9a-f]{8}\\b|anonymous_");
  }

  @ParameterizedTest
  @ValueSource(strings = {RV32, "examples/msp430/src/main/resources/MSP430.td"})
  void everyInstructionOfAnExampleIsDescribed(String root) {
    List<String> all = instructions(data(root));
    assertThat(all).isNotEmpty();
    assertThat(all.stream().filter(it -> !it.matches(".*\"description\": ?\"\\w.*")).toList())
        .isEmpty();
  }

  @Test
  void theDescriptionIsTheCommentAtTheStatement() {
    String text =
        """
        class I<string text = ""> { bit Flag = 0; }
        //===--- A banner ---===//
        // Two
        /// lines.
        def Above : I;
        def Next : I;
        def After : I<"; // no">;  // At the end.
        def BelowAfter : I;
        // Far away.

        def Apart : I;
        // Past a let.
        let Flag = 1 in
          def Led : I;
        // Of the whole group.
        let Flag = 1 in {
          def Grouped : I;
        }
        /* In a
         * block. */
        def Block : I;
        // def Old : I;
        def New : I;
        multiclass M {
          // Of the def.
          def _r : I;
        }
        // Of the defm.
        defm Outer
            : M;
        // Of a multiclass.
        multiclass Heir : M;
        defm Inner : Heir;
        """;
    RecordSet records = TableGen.loader().loadString("T.td", text).recordsOrThrow();
    assertThat(records.defs().stream().map(it -> it.name() + ": " + it.comment()).toList())
        .containsExactly(
            "Above: Two lines.",
            "Next: ",
            "After: At the end.",
            "BelowAfter: ",
            "Apart: ",
            "Led: Past a let.",
            "Grouped: ",
            "Block: In a block.",
            "New: ",
            "Outer_r: Of the defm.",
            "Inner_r: Of the def.");
  }
}
