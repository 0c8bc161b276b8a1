package dev.jtblgen.ir.text;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest {
  private static IrException refusal(String text) {
    return assertThrows(IrException.class, () -> IrReader.read("bad.ll", text));
  }

  /** The text has a {@code ~} where the error belongs, and a {@code /} for each line break. */
  private static void check(String marked, String reason) {
    String text = marked.replace(" / ", "\n");
    int offset = text.indexOf('~');
    IrException error = refusal(text.replace("~", ""));
    assertThat(error.reason()).contains(reason);
    assertThat(error.position().toString())
        .isEqualTo(Position.startOf("bad.ll", text.getBytes(UTF_8)).at(offset).toString());
  }

  @Test
  void anErrorShowsItsLineAndACaret() {
    IrException error = refusal("define void @f() {\r\n\tret i32 %x\r\n}\r\n");
    assertThat(error)
        .hasMessageThat()
        .isEqualTo(
            "bad.ll:2:10: error: use of the undefined value '%x'\n\tret i32 %x\n\t        ^");
    assertThat(error.position().render("warning", error.reason()))
        .startsWith("bad.ll:2:10: warning: use of");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ~@g = global ptr @llvm.trap
          ~@g = global [1 x ptr] [ptr getelementptr (i8, ptr @llvm.trap, i32 1)]
          define void @f(ptr %p) { ~store ptr @llvm.trap, ptr %p ret void }
          define void @f(ptr %p) { ~call void %p(ptr @llvm.trap) ret void }
          define ptr @f() { ~ret ptr @llvm.trap }
          define void @f() { ~call void @f() [ "mine"(ptr @llvm.trap) ] ret void }
          """)
  void anIntrinsicHasNoAddress(String marked) {
    check(
        "declare void @llvm.trap() / " + marked,
        "cannot take the address of the intrinsic '@llvm.trap'");
  }

  @Test
  void bitcodeIsRecognized() {
    byte[] bitcode = {'B', 'C', (byte) 0xc0, (byte) 0xde, 0};
    assertThat(assertThrows(IrException.class, () -> IrReader.read("a.bc", bitcode)).reason())
        .isEqualTo("the bitcode is damaged: it ends before its module");
  }

  @Test
  void deepNestingIsRefused() {
    assertThat(refusal("@g = global " + "[1 x ".repeat(50_000)).reason()).contains("nesting");
    assertThat(refusal("!0 = " + "!{".repeat(50_000)).reason()).contains("nesting");
    StringBuilder chain = new StringBuilder("%t0 = type { i8 }\n");
    for (int i = 1; i < 1000; i++) {
      chain.append("%%t%d = type { %%t%d }\n".formatted(i, i - 1));
    }
    assertThat(refusal(chain.toString()).reason()).contains("nesting");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          @g = global i32 ~1.0                                  | a value of type 'i32'
          @g = global float ~0x3FB999999999999A                 | not exactly
          @g = global [2 x i8] ~[i8 1]                          | too few elements
          @g = global [1 x i8] ~c"ab"                           | has type '[2 x i8]'
          @g = global ptr ~@h                                   | undefined global '@h'
          @g = global i8 0 / ~@g = global i8 1                  | redefinition
          @g = global i8 0, align ~3                            | power of two
          @g = global ~i0 0                                     | between 1 and
          @g = global <~vscale x 2 x i8> poison                 | scalable
          @g = global i8 0, section ~"x                         | never closed
          @g = global [8 x [9000000000000 x ~[9000000 x i8]]] undef | too large
          ~@g = global i8 trunc (i8 1 to i8)                    | cannot convert
          ~@a = alias i8, ptr @a                                | back to itself
          %t = type { ~%t }                                     | contains itself
          target datalayout = ~"e-i64:3"                        | malformed item 'i64:3'
          !0 = !{~!1}                                           | undefined metadata
          declare internal void ~@f()                           | linkage 'internal'
          declare void ~@f(i32 byval(i32))                      | does not apply
          attributes #0 = { ~noinlin }                          | function attribute
          define void @f() { / ret void~                        | end of the file
          """)
  void faultsAtTheTopLevel(String text, String reason) {
    check(text, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %x = ~ad i32 1, 2                                     | expected an instruction
          %x = add i64 ~%n, 2                                   | has type 'i32'
          ~%x = add float 1.0, 2.0                              | integer operands
          ~%x = and nsw i32 1, 2                                | flag 'nsw'
          ~%n = add i32 1, 2                                    | redefinition
          %5 = add i32 1, 2 / ~%3 = add i32 1, 2                | numbers must rise
          %1 = add i32 1, 2 / ~%1 = add i32 1, 2                | redefinition
          %5 = add i32 1, 2 / ~%5 = add i32 1, 2                | redefinition
          %2 = add i32 1, 2 / %3 = add i32 ~%1, %2              | undefined value '%1'
          ~%x = add i32 %x, 1                                   | does not dominate
          ~%x = store i32 1, ptr %p                             | cannot have a name
          ~%x = zext i32 %n to i8                               | cannot convert
          ~%x = bitcast ptr %p to i64                           | cannot convert
          ~%x = load i32, i32 %n                                | needs a pointer
          ~%x = load atomic i32, ptr %p release, align 4        | cannot be 'release'
          ~%x = atomicrmw add ptr %p, float 1.0 monotonic       | needs an integer
          ~%x = getelementptr {i8}, ptr %p, i32 0, i32 1        | field 1
          ~%x = getelementptr {i8}, ptr %p, i32 0, i32 %n       | constant i32
          %x = extractvalue {i8} undef, ~1                      | no member
          ~%x = select i32 %n, i8 1, i8 2                       | needs 'i1'
          ~%x = call i32 @llvm.ctpop.i32(i32 1, i32 2)          | 'llvm.ctpop' cannot have
          ~%x = call i32 @llvm.sqrt.i32(i32 1)                  | 'llvm.sqrt' cannot have
          ~%x = call i32 @llvm.ctlz.i32(i32 1, i1 undef)        | must be a constant
          ~call void @llvm.memset.p0.i32(ptr %p, i32 0, i32 1, i1 0) | 'llvm.memset' cannot
          ~call void (i32) %p()                                 | passes 0 arguments
          ~call void asm "", "r"()                              | constraints
          ~ret i32 1                                            | needs 'void'
          ~br label %0                                          | entry block
          br label ~%nowhere                                    | undefined block
          %x = add i32 1, 2 / ~a:                               | no terminator
          ~switch i32 %n, label %a [i32 1, label %a i32 1, label %a] / a: | case 1 twice
          br label %a / a: / ~%x = phi i32 [1, %a]              | with no edge
          br i1 1, label %a, label %a / a: / ~%x = phi i8 [1, %0] | lacks an entry
          br i1 1, label %a, label %b / a: / %x = freeze i8 1 / br label %b / b: / ~freeze i8 %x | does not dominate
          """)
  void faultsInAFunction(String body, String reason) {
    check("define void @f(i32 %n, ptr %p) { / " + body + " / ret void / }", reason);
  }

  @Test
  void mutatedTextIsReadOrRefusedAtAPlace() throws IOException {
    List<String> pieces =
        List.of(RoundTripTest.syntax().split("(?<=[ ,()\\[\\]<>{}\n])|(?=[,()\\[\\]<>{}\n])"));
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      List<String> mutant = new ArrayList<>(pieces);
      int at = random.nextInt(mutant.size());
      String other = pieces.get(random.nextInt(pieces.size()));
      switch (random.nextInt(4)) {
        case 0 -> mutant.remove(at);
        case 1 -> mutant.add(at, other);
        case 2 -> mutant.set(at, other);
        default ->
            mutant.set(
                at, other.substring(random.nextInt(other.length())) + (char) random.nextInt(200));
      }
      IrModule module;
      try {
        module = IrReader.read("mutant.ll", String.join("", mutant));
      } catch (IrException refused) {
        assertThat(refused).hasMessageThat().startsWith("mutant.ll:");
        continue;
      }
      String printed = IrPrinter.print(module);
      assertThat(IrPrinter.print(IrReader.read("printed.ll", printed))).isEqualTo(printed);
    }
  }
}
