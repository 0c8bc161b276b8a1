package dev.jtblgen.ir.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.verify.Verifier;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundTripTest {
  @TempDir Path folder;

  static String syntax() throws IOException {
    try (var stream = RoundTripTest.class.getResourceAsStream("syntax.ll")) {
      return new String(stream.readAllBytes(), UTF_8);
    }
  }

  private static String reprint(String text) {
    return IrPrinter.print(IrReader.read("test.ll", text));
  }

  /** LLVM's own spelling of a module, without comments and debug information. */
  private String normalized(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("module.ll"), text);
    Oracles.Run run = Oracles.run(Oracles.program("opt-22"), "-strip-debug", "-S", file);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return run.output().replaceAll(" *; preds.*", "");
  }

  @Test
  void llvmSeesTheSameModuleInWhatIsPrinted() throws IOException {
    assertThat(normalized(reprint(syntax()))).isEqualTo(normalized(syntax()));
  }

  @Test
  void everyKernelPrintsAsItsCopyAndAsWhatWasPrinted() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Oracles.root().resolve("backends/sim/src/test/kernels"))) {
      files = all.filter(file -> file.toString().endsWith(".ll")).toList();
    }
    assertThat(files).isNotEmpty();
    for (Path file : files) {
      IrModule module = IrReader.read(file);
      String text = IrPrinter.print(module);
      assertThat(IrPrinter.print(module.copy())).isEqualTo(text);
      assertThat(reprint(text)).isEqualTo(text);
    }
  }

  @Test
  void numbersMayHaveGapsAndDifferFromQuotedOnes() {
    IrFunction function =
        IrReader.read(
                "test.ll",
                """
                define i32 @f(i32 %0, i32 %"2") {
                  %2 = add i32 %0, %"2"
                  %7 = sub i32 %2, 1
                  mul i32 %7, %2
                  ret i32 %8
                }
                """)
            .function("f");
    var all = function.instructions();
    assertThat(all.get(0).operands()).containsExactlyElementsIn(function.arguments()).inOrder();
    assertThat(all.get(2).operands()).containsExactly(all.get(1), all.get(0)).inOrder();
    assertThat(all.get(3).operands()).containsExactly(all.get(2));
  }

  /** There are far more of them than the reader keeps, of every length around what a long holds. */
  @Test
  void namesThatAreAlikeStayApart() {
    Random random = new Random(1);
    Set<String> names = new LinkedHashSet<>();
    while (names.size() < 20_000) {
      names.add(
          random
              .ints(1 + random.nextInt(18), 0, 2)
              .mapToObj(bit -> bit == 0 ? "a" : "b")
              .collect(Collectors.joining()));
    }
    StringBuilder text = new StringBuilder();
    names.forEach(name -> text.append("declare void @").append(name).append("()\n"));
    assertThat(
            IrReader.read("test.ll", text.toString()).functions().stream()
                .map(IrFunction::name)
                .toList())
        .isEqualTo(List.copyOf(names));
  }

  @Test
  void aCopySharesNothingWithItsOriginal() throws IOException {
    IrModule module = IrReader.read("syntax.ll", syntax());
    String before = IrPrinter.print(module);
    IrModule copy = module.copy();
    Verifier.verify(copy);
    assertThat(IrPrinter.print(copy)).isEqualTo(before);
    assertThat(module.function("print").useCount()).isEqualTo(1);
    copy.globals().forEach(global -> global.setName(global.name() + ".copy"));
    copy.functions().forEach(IrFunction::deleteBody);
    copy.namedMetadata().get("notes").get(0).elements().clear();
    assertThat(IrPrinter.print(module)).isEqualTo(before);
  }

  @Test
  void replacingAGlobalReachesConstants() throws IOException {
    IrModule module = IrReader.read("syntax.ll", syntax());
    Global late = module.global("late");
    module.replaceGlobals(Map.of(late, module.global("wide")));
    module.remove(late);
    Verifier.verify(module);
    assertThat(IrPrinter.print(module)).contains("ptrtoint (ptr @wide to i64)");
  }

  @Test
  void aByteOrderMarkAndCarriageReturnsChangeNothing() throws IOException {
    assertThat(reprint("\ufeff" + syntax().replace("\n", "\r\n"))).isEqualTo(reprint(syntax()));
  }

  @Test
  void debugInformationIsDropped() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("a.c"), "int f(int n) { int s = 0; while (n) s += n--; return s; }");
    Path clang = Oracles.program("clang-22");
    String text = Oracles.run(clang, "-g", "-S", "-emit-llvm", "-o", "-", source).output();
    assertThat(text).contains("#dbg_declare");
    String printed = reprint(text);
    assertThat(printed).doesNotContain("dbg");
    assertThat(normalized(printed)).contains("add nsw i32");
  }

  @Test
  void anUndeclaredIntrinsicMayBeCalledWithSeveralTypes() {
    String text =
        """
        define void @f() {
          call i32 @llvm.ctpop(i32 1)
          call i64 @llvm.ctpop(i64 1)
          call i64 @llvm.ctpop(i64 2)
          ret void
        }
        """;
    assertThat(IrReader.read("test.ll", text).functions().stream().map(IrFunction::intrinsicFamily))
        .containsExactly("", "ctpop", "ctpop");
  }

  @Test
  void aNumberedConventionIsTheOneThatBitcodeGivesAndItsKeywordIsRead() {
    assertThat(reprint("declare cc 10 void @f()")).contains("declare ghccc void @f()");
    for (int number = 0; number < 130; number++) {
      CallingConvention expected = CallingConvention.numbered(number);
      for (String spelling : new String[] {"cc " + number, expected.keyword()}) {
        String text = "declare " + spelling + " void @f()";
        assertThat(IrReader.read("test.ll", text).function("f").convention()).isEqualTo(expected);
      }
    }
  }

  @Test
  void anIntrinsicMayBeAttachedToACall() {
    String text =
        """
        declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
        define ptr @f() {
          %p = call ptr @f() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
          ret ptr %p
        }
        """;
    assertThat(reprint(text)).contains("clang.arc.attachedcall");
  }

  @Test
  void theFormsOfOlderVersionsAreRead() {
    String old =
        """
        %list = type { %list*, i32 addrspace(1)* }
        @0 = global i64 zext (i1 icmp eq (%list* @head, %list* null) to i64)
        @head = external global %list
        declare !dbg !0 void @llvm.dbg.value(metadata, metadata, metadata)
        define cc 71 void @f(i8* nocapture readonly %p, void (i32)* %g) {
          call void @llvm.dbg.value(metadata i8* %p, metadata !0, metadata !DIExpression()), !dbg !0
          call void %g(i32 1)
          ret void
        }
        !0 = distinct !DISubprogram(name: "f(", flags: DIFlagPublic | DIFlagPrototyped)
        """;
    assertThat(reprint(old))
        .isEqualTo(
            """
            %list = type { ptr, ptr addrspace(1) }
            @__unnamed_0 = global i64 zext (i1 icmp eq (ptr @head, ptr null) to i64)
            @head = external global %list

            declare void @llvm.dbg.value(metadata, metadata, metadata)

            define ptx_kernel void @f(ptr nocapture readonly %p, ptr %g) {
            0:
              call void %g(i32 1)
              ret void
            }
            """);
  }

  @Test
  void addressSpaceZeroIsPrintedIfFunctionsLieElsewhere() {
    String text =
        """
        target datalayout = "P1"

        declare void @g() addrspace(0)

        define void @f(ptr %p) addrspace(1) {
        0:
          store ptr @g, ptr %p
          call addrspace(0) void %p()
          ret void
        }
        """;
    assertThat(reprint(text)).isEqualTo(text);
  }

  @Test
  void anAttributeGroupMayAlignAFunction() {
    IrModule module = IrReader.read("test.ll", "declare void @f() #0 attributes #0 = { align=64 }");
    assertThat(module.functions().get(0).alignment()).isEqualTo(64);
    assertThat(IrPrinter.print(module)).isEqualTo("declare void @f() align 64\n");
  }

  @Test
  void longChainsOfBlocksAndMetadataNeedNoDeepStack() {
    int count = 20_000;
    StringBuilder text = new StringBuilder("define void @f() !chain !0 {\n");
    for (int i = 0; i < count; i++) {
      text.append("b%d:\n br label %%b%d\n".formatted(i, i + 1));
    }
    text.append("b%d:\n ret void\n}\n!%d = !{}\n".formatted(count, count));
    for (int i = 0; i < count; i++) {
      text.append("!%d = !{!%d}\n".formatted(i, i + 1));
    }
    IrModule copy = IrReader.read("long.ll", text.toString()).copy();
    assertThat(copy.function("f").blocks()).hasSize(count + 1);
    assertThat(IrPrinter.print(copy)).endsWith("!" + count + " = !{}\n");
  }
}
