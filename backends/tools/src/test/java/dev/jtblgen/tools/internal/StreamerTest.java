package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MemoryOperand;
import dev.jtblgen.mc.instruction.SourcePosition;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryUse;
import dev.jtblgen.mc.stream.Streamer;
import dev.jtblgen.mc.stream.SymbolAttribute;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the described back end gives to a streamer, with no text between the two. */
final class StreamerTest {
  private static final int BASE = 0x7ffff000 - 0x100000;

  /** RV32 with an atomic instruction, and one that loads, adds and stores in three steps. */
  private static final String DESCRIPTION =
      """
      include "RV32.td"
      def AMOADD : Encoded<0b0101111, (outs GPR:$d), (ins GPR:$a, GPR:$b), "amoadd.w $d, $b, (${a})"> {
        bits<5> d;
        bits<5> a;
        bits<5> b;
        let Inst{31-7} = {0b0000000, b, a, 0b010, d};
        let Pattern = [(set i32:$d, (atomic_load_add i32:$a, i32:$b))];
      }
      let AddedComplexity = 9 in
        def BUMP : Pseudo<(outs), (ins GPR:$a), [(LW X3, $a, 0), (ADDI X3, X3, 1), (SW X3, $a, 0)],
                          [(store (add (i32 (load i32:$a)), 1), i32:$a)]>;
      """;

  private static DescribedTarget target;

  @BeforeAll
  static void load(@TempDir Path folder) throws IOException {
    target =
        JmcRun.load(
            Files.writeString(folder.resolve("More.td"), DESCRIPTION),
            "-I" + JmcRun.RV32.getParent());
  }

  private static ImageStreamer stream(String module) {
    ImageStreamer out = new ImageStreamer(target.tables("", ""));
    CodeGenTarget.of(target).emit(IrReader.read("in.ll", module), MachineOptions.DEFAULT, out);
    return out;
  }

  /** Each instruction that has a memory operand, with its accesses and its line. */
  private static List<String> accesses(ImageStreamer out) {
    List<String> found = new ArrayList<>();
    for (MachineInstruction each : out.code) {
      for (MemoryOperand access : each.memory()) {
        found.add(
            "%s %s %s %s%s @%s"
                .formatted(
                    each.opcode().name(),
                    access.kind(),
                    access.type(),
                    access.alignment(),
                    access.isVolatile() ? " volatile" : "",
                    each.position().map(SourcePosition::line).orElse(0)));
      }
    }
    return found;
  }

  /** A function that loads {@code count} words, calls, and stores them again, in a loop. */
  private static String crowded(int count) {
    StringBuilder text =
        new StringBuilder("define void @crowded(ptr %p) {\nentry:\n  br label %top\ntop:\n");
    for (int at = 0; at < count; at++) {
      text.append("  %%v%s = load volatile i32, ptr %%p\n".formatted(at));
    }
    text.append("  call void @crowded(ptr null)\n");
    for (int at = 0; at < count; at++) {
      text.append("  store volatile i32 %%v%s, ptr %%p\n".formatted(at));
    }
    return text
        + "  %c = icmp eq i32 %v0, 0\n  br i1 %c, label %top, label %end\nend:\n  ret void\n}\n";
  }

  @Test
  void anImageMadeOfDataAloneIsWhatTheAssemblerMakesOfTheText() {
    String module =
        """
        @"a+4" = global [600 x i32] zeroinitializer, align 16
        @"%hi(x)" = weak hidden global {i16, i8, i64} {i16 -2, i8 3, i64 4}
        @table = constant [2 x ptr] [ptr @f, ptr getelementptr (i8, ptr @"a+4", i32 -4)]
        @text = private constant [3 x i8] c"abc"
        @shared = common global i64 0
        @named = global ptr @text, section ".named"
        define ptr @f(i32 %i) {
          %a = load i32, ptr getelementptr (i8, ptr @"a+4", i32 2052)
          store i32 %a, ptr @"%hi(x)"
          store i32 %i, ptr @shared
          call void @crowded(ptr @named)
          ret ptr getelementptr (i8, ptr @table, i32 4)
        }
        """
            + crowded(400);
    ImageStreamer out = stream(module);
    byte[] image = out.link(BASE);

    String text =
        CodeGenTarget.of(target)
            .createMachine(MachineOptions.DEFAULT)
            .compile(IrReader.read("in.ll", module));
    assertThat(text).contains("%lo(\"a+4\"+2052)");
    assertThat(text).contains("_far0");
    Program program =
        new Assembler(target.tables("", "").assembly().orElseThrow())
            .assemble(text.getBytes(UTF_8), BASE);
    assertThat(program.problems()).isEmpty();
    assertThat(image).isEqualTo(program.image());
    assertThat(program.symbols()).hasSize(7);
    program
        .symbols()
        .forEach((name, address) -> assertThat(out.addressOf(name)).isEqualTo(address));
    assertThat(out.attributes.get("%hi(x)"))
        .containsExactly(SymbolAttribute.WEAK, SymbolAttribute.HIDDEN, SymbolAttribute.OBJECT);
    assertThat(out.attributes.get("f"))
        .containsExactly(SymbolAttribute.GLOBAL, SymbolAttribute.FUNCTION);
    assertThat(out.sizes).containsAtLeast("table", 8, "f", out.addressOf("crowded") - BASE);
  }

  @Test
  void anAccessGoesToTheInstructionThatMakesIt() {
    ImageStreamer out =
        stream(
            """
            @g = global [4 x i16] zeroinitializer
            define i32 @f(ptr %p, ptr %q) {
              %a = load volatile i16, ptr getelementptr (i8, ptr @g, i32 6), align 2
              store i16 %a, ptr %p, align 8
              %b = load i32, ptr %q
              %c = add i32 %b, 1
              store i32 %c, ptr %q
              %d = atomicrmw add ptr %p, i32 5 monotonic
              ret i32 %d
            }
            """);
    assertThat(accesses(out))
        .containsExactly(
            "LHU LOAD i16 2 volatile @3",
            "SH STORE i16 8 @4",
            "LW LOAD i32 4 @7",
            "SW STORE i32 4 @7",
            "AMOADD UPDATE i32 4 volatile @8")
        .inOrder();
    MachineOperand.Relocated low = (MachineOperand.Relocated) out.code.get(1).operand(2);
    assertThat(low.whole()).isEqualTo(new MachineOperand.Symbol("g", 6));
    assertThat(low.relocation().value().applyAsLong(0x1234)).isEqualTo(0x234);
    assertThat(out.code.get(0).position().map(it -> it.file() + ":" + it.line()))
        .hasValue("in.ll:3");
  }

  @Test
  void accessesAndPositionsSurviveSpillingAndRelaxation() {
    int count = 400;
    ImageStreamer out = stream(crowded(count));
    List<Integer> lines = new ArrayList<>();
    int ofFrame = 0;
    for (MachineInstruction each : out.code) {
      String name = each.opcode().name();
      assertThat(each.memory().stream().map(MemoryOperand::kind).toList())
          .isEqualTo(
              name.equals("LW")
                  ? List.of(MemoryOperand.Kind.LOAD)
                  : name.equals("SW") ? List.of(MemoryOperand.Kind.STORE) : List.of());
      for (MemoryOperand access : each.memory()) {
        if (((MemoryUse) access).access().space() == AddressSpace.PRIVATE) {
          ofFrame++;
        } else {
          lines.add(each.position().orElseThrow().line());
        }
      }
      if (name.equals("JAL") || name.startsWith("B")) {
        assertThat(each.position().orElseThrow().line()).isEqualTo(2 * count + 7);
      }
    }
    assertThat(ofFrame).isAtLeast(2 * count);
    assertThat(lines)
        .isEqualTo(
            IntStream.rangeClosed(5, 2 * count + 5).filter(it -> it != count + 5).boxed().toList());
  }

  @Test
  void aBackEndThatPrintsItsOwnTextRefusesAStreamer() {
    Streamer out = new ImageStreamer(target.tables("", ""));
    IrModule module = IrReader.read("in.ll", "");
    assertThrows(
        InvalidTargetException.class,
        () -> CodeGenTarget.find("nvptx64").emit(module, MachineOptions.DEFAULT, out));
  }
}
