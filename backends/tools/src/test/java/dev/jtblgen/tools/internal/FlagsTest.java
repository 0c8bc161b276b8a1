package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Flags and carries give short code, which computes under qemu what clang's code does. */
@Execution(ExecutionMode.CONCURRENT)
class FlagsTest {
  private static final Path MACHINES = Oracles.root().resolve("backends/tools/src/test/machines");
  private static final Path DESCRIPTION = MACHINES.resolve("I386Flags.td");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "-DHOSTILE -DSCRATCH"})
  void edgeValuesGiveTheChecksumOfClangsCode(String macros) throws IOException {
    Path source = MACHINES.resolve("flags.c");
    Path start = clang("start.o", "-c", MACHINES.resolve("start.c"));
    String module = Files.readString(clang("flags.ll", "-S", "-emit-llvm", source));
    Path ours = Files.writeString(folder.resolve("ours.s"), compile(module, macros));
    assertThat(checksum(start, clang("ours.o", "-c", ours)))
        .isEqualTo(checksum(start, clang("theirs.o", "-c", "-mstackrealign", source)));
  }

  @Test
  void codeIsShort() {
    String code =
        compile(
            """
            define i64 @sum(i64 %a, i64 %b) {
              %c = add i64 %a, %b
              ret i64 %c
            }
            define i64 @half(i64 %a) {
              %c = lshr i64 %a, 1
              ret i64 %c
            }
            define i64 @least(i64 %a, i64 %b) {
              %less = icmp slt i64 %a, %b
              %c = select i1 %less, i64 %a, i64 %b
              ret i64 %c
            }
            define i32 @saturated(i32 %a, i32 %b) {
              %c = add i32 %a, %b
              %carry = icmp ult i32 %c, %a
              %d = select i1 %carry, i32 -1, i32 %c
              ret i32 %d
            }
            define void @count(ptr %p, i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [%n, %entry], [%next, %loop]
              store volatile i32 %i, ptr %p
              %next = add i32 %i, -1
              %done = icmp eq i32 %next, 0
              br i1 %done, label %exit, label %loop
            exit:
              ret void
            }
            define i32 @ladder(ptr %p, i32 %a, i32 %b) {
              %same = icmp eq i32 %a, %b
              br i1 %same, label %exit, label %differ
            differ:
              store volatile i32 %a, ptr %p
              %more = icmp ugt i32 %b, %a
              br i1 %more, label %exit, label %less
            less:
              store volatile i32 %b, ptr %p
              br label %exit
            exit:
              ret i32 %a
            }
            define i32 @positive(i32 %a, i32 %b) {
              %c = sub i32 %a, %b
              %more = icmp sgt i32 %c, 0
              %d = select i1 %more, i32 %a, i32 %c
              ret i32 %d
            }
            define i32 @checked(i32 %a, i32 %b) {
              %both = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
              %c = extractvalue {i32, i1} %both, 0
              %carry = extractvalue {i32, i1} %both, 1
              %d = select i1 %carry, i32 5, i32 %c
              ret i32 %d
            }
            declare {i32, i1} @llvm.uadd.with.overflow.i32(i32, i32)
            declare void @other()
            define i32 @call(i32 %a, i32 %b) {
              %less = icmp slt i32 %a, %b
              %c = select i1 %less, i32 %a, i32 %b
              call void @other()
              %d = select i1 %less, i32 7, i32 %c
              ret i32 %d
            }
            """,
            "");
    assertThat(work(code, "sum")).isEqualTo("addl adcl");
    assertThat(work(code, "half")).isEqualTo("shrl rcrl");
    assertThat(work(code, "least")).isEqualTo("cmpl sbbl cmovll cmovll");
    assertThat(work(code, "saturated")).isEqualTo("addl cmovbl");
    assertThat(work(code, "checked")).isEqualTo("addl cmovbl");
    assertThat(work(code, "count")).isEqualTo("decl jne");
    assertThat(work(code, "ladder")).isEqualTo("cmpl je jb");
    // The subtraction's overflow flag is not that of its result against zero.
    assertThat(work(code, "positive")).isEqualTo("subl cmpl cmovgl");
    assertThat(work(code, "call")).isEqualTo("cmpl cmovll calll cmpl cmovll");
  }

  @Test
  void shortBranchesArePredicated() throws IOException {
    CrossTools tools = new CrossTools(Platform.ARM, folder);
    Path source =
        tools.file(
            ".c",
            """
            #define NO_FLOATS
            #include "%s"
            void report(unsigned long long);
            NOINLINE void triangle(volatile int *p, int a, int b) { if (a < b) *p = a; *p += b; }
            NOINLINE void diamond(volatile int *p, int a, int b) { if (a < b) *p = a; else p[1] = b; *p += 1; }
            NOINLINE void flagged(volatile uint64_t *p, int a, uint64_t b) { if (a == 1) *p = b + b; *p = ~*p; }
            int main(void) {
              for (int a = 0; a < 3; a++) {
                volatile uint64_t wide = 5;
                volatile int pair[2] = {7, 9};
                triangle(pair, a, 1), diamond(pair, a, 1), flagged(&wide, a, 0x80000000);
                report(wide + 16 * pair[0] + 256 * pair[1]);
              }
              report(checksum());
              return 0;
            }
            """
                .formatted(MACHINES.resolve("flags.c")));
    String description =
        Oracles.root().resolve("examples/arm/src/main/resources/ARM.td").toString();
    JllcRun run = JllcRun.jllc("", "--td", description, tools.ir(source).toString());
    assertThat(run.errors()).isEmpty();
    assertThat(body(run.output(), "triangle")).containsMatch("cmp.*\\s+strlt");
    assertThat(body(run.output(), "diamond")).containsMatch("(?s)strlt.*strge|strge.*strlt");
    // The first word's sum would change the condition of the second.
    assertThat(body(run.output(), "flagged")).contains("bne");
    assertThat(tools.run(tools.assemble(run.output()))).isEqualTo(tools.run(tools.object(source)));
  }

  @Test
  void aWideComparisonServesTwoBranches() {
    String module =
        """
        define void @f(ptr %p, i16 %a, i16 %b, i8 %c) {
          %same = icmp eq i16 %a, %b
          br i1 %same, label %exit, label %differ
        differ:
          store volatile i8 %c, ptr %p
          %less = icmp slt i16 %a, %b
          br i1 %less, label %exit, label %more
        more:
          store volatile i8 %c, ptr %p
          br label %exit
        exit:
          ret void
        }
        """;
    Path description = Oracles.root().resolve("examples/avr/src/main/resources/AVR.td");
    assertThat(JllcRun.jllc(module, "--td", description.toString()).output())
        .containsMatch("(?s)cpc[^\\n]*\\s+breq((?!cp).)*brlt");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "let Uses = [CF] in { | let Uses = []<Register> in { | takes a carry; list that Flag in its Uses",
        "Defs = [PF, ZF, SF, OF] | Defs = [PF, ZF, OF] | so its Defs must list SF",
        "(cmp i32:$a, i32:$b)]> | (cmp i32:$a, i32:$b)]>, KeepsFlags | its Defs must list CF, OF, SF, ZF",
        "(cmp_float class_ | (cmp class_ | compares both integers and floats",
        "When<SETNE, NE>] | When<SETNE, E>] | cannot test both SETEQ and its opposite",
        "FlagTwin<LEA_DOWN, DEC> | FlagTwin<LEA_DOWN, ADD_RR> | must have the operands of 'LEA_DOWN'",
        "let Uses = test.Flags in | let Uses = []<Register> in | exactly one instruction that lists a flag in Uses",
        "Word<addc, \"ADD\"> | Word<addc, \"ADC\"> | is given no carry, but 'ADC_RR' reads one",
        "(srlc i32:$a), (SHR_RI $a, 1) | (srl i32:$a, 1), (RCR $a) | Steps first set or clear it",
        "(i32 (zext test)) | (i32 (sext test)) | can never match"
      })
  void aMistakeIsFoundInTheDescription(String right, String wrong, String message)
      throws IOException {
    JllcRun run = JllcRun.withEdit(DESCRIPTION, right, wrong, folder, "");
    assertThat(run.errors()).containsMatch("Edited\\.td:\\d+:\\d+: error: ");
    assertThat(run.errors()).contains(message);
  }

  @Test
  void aForgottenDefsIsSuspected() throws IOException {
    String forgotten = "def INC2 : I<(outs), (ins GR32:$d), \"incl ($d)\">, KeepsFlags;";
    Path edited =
        Files.writeString(folder.resolve("Edited.td"), Files.readString(DESCRIPTION) + forgotten);
    assertThat(JllcRun.jllc("", "--td", edited.toString()).errors())
        .contains("warning: 'INC2' lists no flag in Defs, but 'INC'");
  }

  private static String compile(String module, String macros) {
    List<String> arguments = new ArrayList<>(List.of("--td", DESCRIPTION.toString()));
    arguments.addAll(macros.isEmpty() ? List.of() : List.of(macros.split(" ")));
    JllcRun run = JllcRun.jllc(module, arguments.toArray(String[]::new));
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  private static String body(String code, String function) {
    int start = code.indexOf("\n" + function + ":");
    return code.substring(start, code.indexOf(".size", start));
  }

  /** The mnemonics of a function, but for those that move values, make its frame or return. */
  private static String work(String code, String function) {
    return String.join(
        " ",
        body(code, function)
            .lines()
            .filter(line -> line.startsWith("\t") && !line.isBlank() && !line.endsWith("%esp"))
            .map(line -> line.strip().split(" ", -1)[0])
            .filter(mnemonic -> !mnemonic.equals("movl") && !mnemonic.equals("retl"))
            .toList());
  }

  private String checksum(Path start, Path object) {
    Path linked = folder.resolve("linked");
    run("ld.lld-22", "-e", "_start", start, object, "-o", linked);
    return run("qemu-i386", linked);
  }

  private Path clang(String output, Object... inputs) {
    Path file = folder.resolve(output);
    List<Object> arguments = new ArrayList<>(List.of(inputs));
    Collections.addAll(
        arguments, "--target=i386-linux-gnu", "-msse2", "-fno-pic", "-ffreestanding");
    Collections.addAll(arguments, "-O1", "-w", "-o", file);
    run("clang-22", arguments.toArray());
    return file;
  }

  private static String run(String program, Object... arguments) {
    Oracles.Run run = Oracles.run(Oracles.program(program), arguments);
    assertWithMessage(program + ": " + run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }
}
