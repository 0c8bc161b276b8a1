package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The layouts of a {@code va_list} that PowerPC does not have. Its example tests its own. */
class VaListTest {
  private static final String ROW =
      "include \"jtblgen/VaList.td\"\ndef Row : VaRegisters<i32, [R3, R4, R5]>;\n";
  private static final String COUNTS =
      "def : VaList<[VaCount<i32, Row>, VaSaveArea<Row>, VaNextOnStack]>";

  /**
   * Reads three integers, a pair and a float from a list, and the last of them again from a copy.
   * The first result is the list's first word, which is a number in the lists that start with one.
   */
  private static final String READER =
      """
      @out = global [10 x i64] zeroinitializer, align 16
      define void @read(ptr %to, ...) noinline {
        %list = alloca [4 x i32]
        %copy = alloca [4 x i32]
        call void @llvm.va_start(ptr %list)
        %first = load i32, ptr %list
        store i32 %first, ptr @out
        %a = va_arg ptr %list, i32
        %b = va_arg ptr %list, i8
        %c = va_arg ptr %list, i16
        %d = va_arg ptr %list, i64
        call void @llvm.va_copy(ptr %copy, ptr %list)
        %e = va_arg ptr %list, double
        %f = va_arg ptr %copy, double
        %1 = insertvalue <{i32, i8, i16, i8, i64, double, double}> zeroinitializer, i32 %a, 0
        %2 = insertvalue <{i32, i8, i16, i8, i64, double, double}> %1, i8 %b, 1
        %3 = insertvalue <{i32, i8, i16, i8, i64, double, double}> %2, i16 %c, 2
        %4 = insertvalue <{i32, i8, i16, i8, i64, double, double}> %3, i64 %d, 4
        %5 = insertvalue <{i32, i8, i16, i8, i64, double, double}> %4, double %e, 5
        %6 = insertvalue <{i32, i8, i16, i8, i64, double, double}> %5, double %f, 6
        store <{i32, i8, i16, i8, i64, double, double}> %6, ptr %to, align 8
        ret void
      }
      define void @run() {
        call void (ptr, ...) @read(ptr getelementptr (i8, ptr @out, i32 16),
            i32 287454020, i8 85, i16 26231, i64 81985529216486895, double -2.0)
        ret void
      }
      declare void @llvm.va_start(ptr)
      declare void @llvm.va_copy(ptr, ptr)
      """;

  @TempDir Path folder;

  private JllcRun compile(String records, String module) throws IOException {
    return JllcRun.jllc(
        module, "--td", new BigEndianMachine(folder).describe(32, 8, ROW + records));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          VaCount<i32, Row, 4, -12>, VaSaveArea<Row, 12>, VaNextOnStack | fffffff8
          VaIndex<i32, Row, 32>, VaStackBase, VaSaveArea<Row>           | 00000004
          VaNextSaved<Row>, VaSaveArea<Row, 12>, VaNextOnStack          | ........
          """)
  void vaArgReadsWhatTheCallerPassed(String fields, String firstWord) throws IOException {
    JllcRun run = compile("def : VaList<[" + fields + "]>;", READER);
    assertThat(run.errors()).isEmpty();
    List<String> results = new ArrayList<>(new BigEndianMachine(folder).run(run.output(), 48));
    assertThat(results.remove(0)).containsMatch("^" + firstWord);
    assertThat(String.join("", results))
        .isEqualTo("1122334455667700" + "0123456789abcdef" + "c000000000000000".repeat(2));
  }

  @Test
  void theCallerCountsInARegisterAndOtherTriplesAreRefused() throws IOException {
    String records =
        COUNTS
            + " { let CallerCounts = Row; let CountRegister = R11; let Architectures = [\"xtensa\"]; }";
    String caller =
        "declare void @g(...) define void @f() { call void (...) @g(i32 7, i32 7) ret void }";
    assertThat(compile(records, caller).output()).contains("ori 11, 11, (2) & 65535");
    assertThat(compile(records, "target triple = \"xtensa-none-elf\"\n" + READER).errors())
        .isEmpty();
    assertThat(compile(records, "target triple = \"mips\"\n" + READER).errors())
        .containsMatch(
            "^<stdin>:\\d+:\\d+: error: the va_list of mips is not the structure of xtensa");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def : VaList<[VaCount<i8, Row>, VaSaveArea<Row>]>; | give it one VaNextOnStack
          def : VaList<[VaCount<i8, Row>, VaNextOnStack]>;   | add a VaSaveArea
          def : VaList<[VaSaveArea<Row>, VaNextOnStack]>;    | give it one VaCount
          def : VaList<[VaSaveArea<VaRegisters<f64, [R3]>>]>; | no register class holds f64 in R3
          COUNTS { let CallerCounts = Row; }                 | add a CountRegister, or a pattern
          """)
  void aListThatCannotWorkIsAnError(String record, String advice) throws IOException {
    assertThat(compile(record.replace("COUNTS", COUNTS), "").errors())
        .containsMatch("Big.td:\\d+:\\d+: error: .*" + advice + ".*\\[va-list]");
  }
}
