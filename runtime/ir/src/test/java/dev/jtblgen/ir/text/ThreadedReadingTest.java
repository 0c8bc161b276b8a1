package dev.jtblgen.ir.text;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Workers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies are read after the top level, on several threads, and that must not show. */
class ThreadedReadingTest {
  private static final Workers FOUR = new Workers(4);
  private static final String TOP_LEVEL =
      """
      %pair = type { i32, ptr }
      @late = global ptr blockaddress(@f7, %next)
      declare i32 @callee(%pair)
      attributes #0 = { nounwind }
      !0 = !{i32 0, i32 9}
      !1 = distinct !DISubprogram(name: "f", file: !2)
      !2 = !DIFile(filename: "a.c", directory: "")
      !3 = !DILocation(line: 5, scope: !1)
      """;

  /** Each function has seven lines, and the statement is its third. A # stands for its number. */
  private static String functions(String statement) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 64; i++) {
      text.append(
          """
          define i32 @f%d(i32 %%x) {
            %%y = call i32 @callee(%%pair { i32 1, ptr @late }) #0, !range !0, !dbg !3
            %s
            br label %%next
          next:
            ret i32 %%y
          }
          """
              .formatted(i, statement.replace("#", Integer.toString(i + 1))));
    }
    return text.toString();
  }

  private static ModuleParser parser(String text) {
    return new ModuleParser(new Lexer("a.ll", text.getBytes(UTF_8)), 0);
  }

  private static IrModule read(String text) {
    return IrReader.read("a.ll", text.getBytes(UTF_8), FOUR);
  }

  @Test
  void bodiesShareWhatTheTopLevelDefines() {
    String text = TOP_LEVEL + functions("%z = add i32 %x, #");
    IrModule module = parser(text).parseWith(FOUR);
    assertThat(IrPrinter.print(module)).isEqualTo(IrPrinter.print(parser(text).parseInOrder()));
    Object scope = module.function("f0").entry().first().debugLocation().node();
    for (IrFunction function : module.definitions()) {
      assertThat(function.entry().first().debugLocation().node()).isSameInstanceAs(scope);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%z = add i32 %x, #",
        "%z = call i# @llvm.ctpop.i#(i# 1)",
        "store ptr blockaddress(@f9, %next), ptr @late"
      })
  void theModuleIsTheOneThatReadingInOrderGives(String statement) {
    for (String text :
        new String[] {TOP_LEVEL + functions(statement), functions(statement) + TOP_LEVEL}) {
      assertThat(IrPrinter.print(read(text)))
          .isEqualTo(IrPrinter.print(parser(text).parseInOrder()));
    }
  }

  @Test
  void aFaultInABodyComesBeforeALaterOneAtTheTopLevel() {
    String text = functions("%z = add i32 %x, %missing") + TOP_LEVEL + "nonsense\n";
    assertThat(assertThrows(IrException.class, () -> read(text)).position().line()).isEqualTo(3);
  }

  @Test
  void theVerifierReportsTheFirstFunctionsFault() {
    String text = functions("%z = fadd i32 %x, %x") + TOP_LEVEL;
    assertThat(assertThrows(IrException.class, () -> read(text)).position().line()).isEqualTo(3);
  }
}
