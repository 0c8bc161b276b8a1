package dev.jtblgen.lsp.internal.hover;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lsp.internal.Editor;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HoverTest {
  private static final String FORMS =
      """
      class Op<int size> {
        bit Rare = 0;
        int Size = size; // In bytes.
      }
      multiclass Forms {
        def _r : Op<2>;
        def _i : Op<2> { let Size = 4; }
      }
      // Adds.
      defm ADD : Forms;
      """;

  @TempDir private Path folder;
  private final ClientCapabilities client = new ClientCapabilities();

  private Hover answer(String marked) {
    try (Editor editor = new Editor(folder, client).open("a.td", marked)) {
      return editor.service().hover(new HoverParams(editor.id("a.td"), editor.mark("a.td"))).join();
    }
  }

  private String hover(String marked) {
    return answer(marked).getContents().getRight().getValue();
  }

  @Test
  void aComposedDefIsExpanded() {
    assertThat(hover(FORMS + "defvar v = ^ADD_i;"))
        .isEqualTo(
            """
            ```tablegen
            def ADD_i : Op
            ```

            Adds.

            Made by:
            - a.td:10 `defm ADD : Forms`
            - a.td:7 `def _i : Op<2>`

            ```tablegen
            def ADD_i : Op {
              int Size = 4;  // a.td:7
              bit Rare = 0;
            }
            ```\
            """);
  }

  @Test
  void aDefmListsItsDefs() {
    assertThat(hover(FORMS.replace("defm ADD", "defm ^ADD")))
        .endsWith("Adds.\n\nMakes 2 defs:\n\n```tablegen\ndef ADD_r : Op;\ndef ADD_i : Op;\n```");
  }

  @Test
  void aFieldSaysWhereItGotItsValue() {
    assertThat(hover(FORMS + "defvar v = ADD_i.^Size;"))
        .isEqualTo(
            """
            ```tablegen
            int Size = size
            ```

            In bytes.

            In `class Op`

            ```tablegen
            ADD_i.Size = 4
            ```

            The value in ADD_i:
            - a.td:7, set `4`

            Overridden:
            - a.td:3, declared in class 'Op' `size`\
            """);
  }

  @Test
  void anInstructionShowsItsSyntaxAndBitsDespiteAnError() {
    String text =
        hover(
            """
            include "llvm/Target/Target.td"
            def ^INC : Instruction {
              let AsmString = "inc\\t$rd";
              let Size = 1;
              bits<3> rd;
              bits<16> Inst;
              let Inst{7...0} = {0b0110, rd, 1};
            }
            def : Unknown;
            """);
    assertThat(text).contains("Syntax: `inc $rd`");
    assertThat(text).contains("7-4   3-1      0\n0110  rd[2:0]  1\n");
  }

  @Test
  void aVariableShowsItsTypeAndValue() {
    assertThat(hover("defvar ^v = !range(3);")).contains("// list<int>\n```\n\nValue: `[0, 1, 2]`");
    assertThat(hover("defvar v = 1; foreach i = [2] in { defvar ^v = i; }"))
        .doesNotContain("Value");
  }

  @Test
  void aUsersTextStaysText() {
    String text =
        hover("// # <b>_x_</b> ![a](b) a_b\ndef ^X { code c = [{\n```\n}]; string s = \"````\"; }");
    assertThat(text).contains("\\# \\<b\\>\\_x\\_\\</b\\> !\\[a\\](b) a_b");
    assertThat(text).contains("`````tablegen\ndef X {");
    assertThat(text).endsWith("}\n`````");
  }

  @Test
  void aHoverIsOfBoundedSize() {
    StringBuilder text = new StringBuilder("// Some words.\n".repeat(1000) + "def ^X {\n");
    for (int i = 0; i < 300; i++) {
      text.append("list<int> f").append(i).append(" = !range(1000);\n");
    }
    assertThat(hover(text + "}").length()).isLessThan(8_000);
    assertThat(hover("foreach i = 0...4999 in def ^R#i;")).contains("// and 4960 more");
  }

  @Test
  void anEditorMayAskForPlainText() {
    client.setTextDocument(new TextDocumentClientCapabilities());
    client.getTextDocument().setHover(new HoverCapabilities(List.of(MarkupKind.PLAINTEXT), false));
    assertThat(hover("// a*b\nclass ^A<int n = 1>;")).isEqualTo("class A<int n = 1>\n\na*b");
  }

  @Test
  void thereIsNoneBetweenNames() {
    assertThat(answer("def X; ^ def Y;")).isNull();
  }
}
