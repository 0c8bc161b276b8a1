package dev.jtblgen.ir.link;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrPrinter;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.ir.verify.Verifier;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkerTest {
  private static final Path TRAINING = Oracles.root().resolve("backends/tools/src/training");
  private static final String USES_F = "declare i32 @f()\n";
  private static final String DEFINES_F = "define i32 @f() { ret i32 1 }\n";

  @TempDir Path folder;
  private List<String> warnings = List.of();

  /** The module is 0.ll, and the libraries are 1.ll and so on. */
  private IrModule link(String text, String... libraries) {
    IrModule module = IrReader.read("0.ll", text);
    List<IrLibrary> all = new ArrayList<>();
    for (String library : libraries) {
      all.add(IrLibrary.read((all.size() + 1) + ".ll", library.getBytes(UTF_8)));
    }
    warnings = Linker.link(module, all);
    Verifier.verify(module);
    return module;
  }

  private String linked(String text, String... libraries) {
    String printed = IrPrinter.print(link(text, libraries));
    assertThat(IrPrinter.print(IrReader.read("linked.ll", printed))).isNotEmpty();
    return printed;
  }

  private String conflict(String text, String... libraries) {
    return assertThrows(IrException.class, () -> link(text, libraries))
        .getMessage()
        .lines()
        .findFirst()
        .orElseThrow();
  }

  private static List<String> symbols(IrModule module) {
    return module.globals().stream().map(it -> it.linkage() + " " + it.name()).toList();
  }

  @Test
  void needsAreFollowedThroughLibrariesInAnyOrder() {
    String first =
        """
        declare i32 @g()
        declare i32 @unneeded()
        define hidden i32 @f() { %x = call i32 @g()  ret i32 %x }
        define i32 @h() { %x = call i32 @missing()  ret i32 %x }
        define i32 @unused() { %x = call i32 @unneeded()  ret i32 %x }
        declare i32 @missing()
        """;
    String second =
        """
        $table = comdat any
        @table = linkonce_odr constant ptr @h, comdat
        declare i32 @h()
        define i32 @g() { %p = load ptr, ptr @table  %x = call i32 %p()  ret i32 %x }
        """;
    for (IrModule module : List.of(link(USES_F, first, second), link(USES_F, second, first))) {
      assertThat(symbols(module))
          .containsExactly(
              "INTERNAL f", "INTERNAL g", "INTERNAL table", "INTERNAL h", "EXTERNAL missing");
      assertThat(IrPrinter.print(module)).doesNotContainMatch("hidden|comdat");
    }
  }

  @Test
  void theResultIsLlvmLinks() throws IOException {
    Path caller = TRAINING.resolve("caller.ll");
    Path library = TRAINING.resolve("library.bc");
    IrModule module = IrReader.read(caller);
    assertThat(Linker.link(module, List.of(IrLibrary.read(library)))).isEmpty();
    Path ours = Files.writeString(folder.resolve("ours.ll"), IrPrinter.print(module));
    Path theirs = folder.resolve("theirs.bc");
    Path peer = Oracles.program("llvm-link-22");
    Oracles.run(peer, "--only-needed", "--internalize", caller, library, "-o", theirs);
    assertThat(symbols(module)).containsExactlyElementsIn(symbols(IrReader.read(theirs)));
    Oracles.Run difference = Oracles.run(Oracles.program("llvm-diff-22"), ours, theirs);
    assertThat(difference.errors()).isEmpty();
    assertThat(difference.status()).isEqualTo(0);
  }

  @Test
  void localNamesGiveWayAndKeepTheirMeaning() {
    String text =
        linked(
            USES_F + "@x = internal global i32 10  @y = internal global i32 20  @p = global ptr @y",
            """
            @x = internal global i32 30
            @y = external global i32
            define i32 @f() { store ptr @x, ptr @y  ret i32 0 }
            """);
    assertThat(text).contains("@x.1 = internal global i32 30");
    assertThat(text).contains("store ptr @x.1, ptr @y\n");
    assertThat(text).contains("@y.1 = internal global i32 20\n@p = global ptr @y.1");
    assertThat(text).contains("@y = external global i32");
  }

  @ParameterizedTest
  @CsvSource({
    "declare, weak, external, 2",
    "declare, external, weak, 1",
    "declare, external, external, 1",
    "declare, linkonce_odr, weak_odr, 2",
    "declare, available_externally, linkonce, 2",
    "declare, internal, weak, 2",
    "declare extern_weak, external, weak, 1",
    "define weak, external, external, 0",
    "define available_externally, internal, external, 2",
    "define available_externally, available_externally, internal, 0"
  })
  void theStrongestDefinitionIsTaken(String own, String first, String second, int winner) {
    String text =
        linked(
            own + " i32 @f()" + (own.startsWith("define") ? " { ret i32 0 }" : ""),
            "define " + first + " i32 @f() { ret i32 1 }",
            "define " + second + " i32 @f() { ret i32 2 }");
    assertThat(text.lines().filter(line -> line.contains("ret")))
        .containsExactly("  ret i32 " + winner);
  }

  @Test
  void aLibraryCallsTheModulesOwnDefinition() {
    String text =
        linked(
            USES_F + "define i32 @g() { ret i32 7 }",
            "define i32 @g() { ret i32 8 } define i32 @f() { %x = call i32 @g()  ret i32 %x }");
    assertThat(text).contains("define i32 @g() {\n0:\n  ret i32 7");
    assertThat(text).doesNotContain("ret i32 8");
  }

  @Test
  void structsOfOneNameStayApartAndThoseOfOneShapeMeet() {
    String text =
        linked(
            """
            %a = type { i8 }
            %mine = type { float, %a }
            declare %mine @f(%mine)
            define %mine @k(%mine %x) { %y = call %mine @f(%mine %x)  ret %mine %y }
            """,
            """
            %a = type { float, %b }
            %b = type { i8 }
            define %a @f(%a %x) { ret %a %x }
            """);
    assertThat(text).contains("%a = type { i8 }");
    assertThat(text).contains("%a.1 = type { float, %b }");
    assertThat(text).contains("%y = call %a.1 @f(%a.1 %");
  }

  @Test
  void aCallWithoutAPrototypeIsMadeToFit() {
    assertThat(
            linked(
                "declare i32 @f(...) define i32 @k() { %x = call i32 (...) @f(i8 1)  ret i32 %x }",
                "define i32 @g(i8) { ret i32 1 }  @f = alias i32 (i8), ptr @g"))
        .contains("%x = call i32 @f(i8 1)");
  }

  @Test
  void aGenericDeclarationReachesAVariableInAnySpace() {
    assertThat(
            linked(
                "@v = external global i32  @p = global ptr @v", "@v = addrspace(1) global i32 1"))
        .contains("@p = global ptr addrspacecast (ptr addrspace(1) @v to ptr)");
  }

  @Test
  void twoVersionsOfAnIntrinsicAreBothKept() {
    IrModule module =
        link(
            USES_F + "declare void @llvm.lifetime.start.p0(ptr)",
            """
            define i32 @f() {
              %a = alloca i8
              call void @llvm.lifetime.start.p0(i64 1, ptr %a)
              ret i32 0
            }
            """);
    assertThat(module.function("f").instructions().get(1).intrinsicFamily())
        .isEqualTo("lifetime.start");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          declare void @f() | @f = global i8 0 \
          | 0.ll:1:14: error: '@f' is a function here, but a variable in 1.ll:1:1
          @v = external addrspace(3) global i8 | @v = addrspace(1) global i8 0 \
          | 0.ll:1:1: error: '@v' is in address space 3 here, but in address space 1 in 1.ll:1:1
          define void @k() { call void @f(i64 1) ret void } declare void @f(i64) \
          | define void @f(i32) { ret void } \
          | 0.ll:1:20: error: '@f' is called as 'void (i64)' here, but is defined with 'void (i32)' in 1.ll:1:13
          define void @g() { ret void } declare void @f() \
          | define void @f() { call void @g(i8 0) ret void } declare void @g(i8) \
          | 1.ll:1:20: error: '@g' is called as 'void (i8)' here
          define void @k() { call void @f(ptr byval(i8) null) ret void } declare void @f(ptr) \
          | define void @f(ptr) { ret void } \
          | 0.ll:1:20: error: '@f' is called with 'byval(i8)' on argument 1 here
          @t = global i8 0 @a = external global i8 | @a = alias i8, ptr @t @t = global i8 1 \
          | 1.ll:1:1: error: '@a' is an alias of the '@t' that is defined here
          @l = appending global [0 x i8] [] @v = external global i8 \
          | @v = global i8 0 @l = appending global [0 x i16] [] \
          | 0.ll:1:1: error: '@l' is a list of 'i8' in address space 0 here, but a list of 'i16'
          target datalayout = "e" @v = external global i8 | target datalayout = "E" @v = global i8 0 \
          | 1.ll:1:21: error: the data layout is big-endian here, but little-endian in 0.ll:1:21
          target datalayout = "i64:64" @v = external global i8 \
          | target datalayout = "i64:32" @v = global { i8, i64 } undef \
          | 1.ll:1:30: error: field 1 of '{...}' is at byte 4 here, but 8 with the data layout in 0.ll
          target datalayout = "e" @v = external global i8 \
          | target datalayout = "p:32:32" @v = global ptr null \
          | 1.ll:1:31: error: the size of 'ptr' is 4 here, but 8
          target triple = "nvptx64" @v = external global i8 \
          | target triple = "spir" @v = addrspace(2) constant i8 0 \
          | 1.ll:1:24: error: address space 2 of 'spir' has another meaning
          """)
  void aConflictHasItsPlace(String module, String library, String message) {
    assertThat(conflict(module, library)).startsWith(message);
  }

  @Test
  void aDifferenceOfMachinesThatNothingDependsOnIsNoConflict() {
    link(
        USES_F + "target triple = \"nvptx64\" target datalayout = \"i64:64\"",
        DEFINES_F + "target triple = \"i386\" target datalayout = \"p:32:32\"");
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).startsWith("1.ll:2:17: warning: the triple is 'i386' here");
    assertThat(link(USES_F, DEFINES_F + "target triple = \"spir\"").triple()).isEqualTo("spir");
  }

  @Test
  void annotationsComeWithWhatTheyDescribe() {
    assertThat(
            linked(
                USES_F + "!llvm.ident = !{!0} !0 = !{!\"clang\"}",
                DEFINES_F
                    + """
                    define void @kernel() { ret void }
                    !nvvm.annotations = !{!0, !1}
                    !llvm.ident = !{!2}
                    !0 = !{ptr @kernel, !"kernel", i32 1}
                    !1 = !{ptr @f, !"align", i32 8}
                    !2 = !{!"clang"}
                    """))
        .endsWith(
            """
            }

            !llvm.ident = !{!0}
            !nvvm.annotations = !{!1}
            !0 = !{!"clang"}
            !1 = !{ptr @f, !"align", i32 8}
            """);
  }

  private static String flag(int behaviour, String value) {
    return "!llvm.module.flags = !{!0} !0 = !{i32 %d, !\"a\", %s}".formatted(behaviour, value);
  }

  @ParameterizedTest
  @CsvSource({
    "1, i32 5, 1, i32 5, '!0 = !{i32 1, !\"a\", i32 5}', 0",
    "2, i32 5, 2, i32 6, '!0 = !{i32 2, !\"a\", i32 5}', 1",
    "1, i32 5, 4, i32 6, '!0 = !{i32 4, !\"a\", i32 6}', 0",
    "7, i32 5, 7, i32 6, '!0 = !{i32 7, !\"a\", i32 6}', 0",
    "8, i32 5, 8, i32 6, '!0 = !{i32 8, !\"a\", i32 5}', 0",
    "2, i32 7, 7, i32 6, '!0 = !{i32 7, !\"a\", i32 7}', 1",
    "5, !{i8 1}, 5, !{i8 1}, '!1 = !{i8 1, i8 1}', 0",
    "6, !{i8 1}, 6, '!{i8 2, i8 1}', '!1 = !{i8 1, i8 2}', 0"
  })
  void flagsAreMergedAsTheySay(
      int first, String own, int second, String other, String expected, int warningCount) {
    assertThat(linked(USES_F + flag(first, own), DEFINES_F + flag(second, other)))
        .endsWith(expected + "\n");
    assertThat(warnings).hasSize(warningCount);
  }

  @Test
  void flagsThatMustAgreeAreChecked() {
    for (int behaviour : new int[] {1, 4}) {
      assertThat(conflict(USES_F + flag(behaviour, "i32 0"), DEFINES_F + flag(behaviour, "i32 1")))
          .isEqualTo("0.ll:2:33: error: the module flag 'a' is 0 here, but 1 in 1.ll:2:33");
    }
    assertThat(conflict(USES_F + flag(1, "i32 0"), DEFINES_F + flag(3, "!{!\"a\", i32 1}")))
        .isEqualTo("1.ll:2:33: error: the module flag 'a' must be 1");
  }

  @Test
  void listsAndAssemblyComeFromALibraryThatGivesAnything() {
    String own = USES_F + "@a = global i8 0  @llvm.used = appending global [1 x ptr] [ptr @a]";
    String other =
        "module asm \"x\" @b = global i8 1  @llvm.used = appending global [1 x ptr] [ptr @b] ";
    String text = linked(own, other + DEFINES_F);
    assertThat(text).contains("@llvm.used = appending global [2 x ptr] [ptr @a, ptr @b]");
    assertThat(text).contains("@b = global i8 1");
    assertThat(text).contains("module asm \"x\"");
    assertThat(linked(own, other)).isEqualTo(linked(own));
  }

  @Test
  void aLibraryServesManyModulesAtOnce() throws IOException {
    IrLibrary library = IrLibrary.read(TRAINING.resolve("library.bc"));
    IrModule caller = IrReader.read(TRAINING.resolve("caller.ll"));
    List<String> results =
        IntStream.range(0, 64)
            .parallel()
            .mapToObj(
                unused -> {
                  IrModule module = caller.copy();
                  Linker.link(module, List.of(library));
                  String text = IrPrinter.print(module);
                  module.functions().forEach(IrFunction::deleteBody);
                  return text;
                })
            .distinct()
            .toList();
    assertThat(results).hasSize(1);
    assertThat(results.get(0)).contains("define internal %pair @split");
  }

  @Test
  void aBodyOfBitcodeIsReadOnlyWhenItIsNeeded() throws IOException {
    Path text =
        Files.writeString(
            folder.resolve("a.ll"),
            DEFINES_F + "define void @g() { alloca <vscale x 1 x i8>  ret void }");
    Oracles.run(Oracles.program("llvm-as-22"), text);
    List<IrLibrary> library = List.of(IrLibrary.read(folder.resolve("a.bc")));
    for (int round = 0; round < 2; round++) {
      IrModule module = IrReader.read("0.ll", USES_F);
      Linker.link(module, library);
      assertThat(symbols(module)).containsExactly("INTERNAL f");
      IrModule other = IrReader.read("0.ll", "declare void @g()");
      assertThat(assertThrows(IrException.class, () -> Linker.link(other, library)))
          .hasMessageThat()
          .endsWith("a.bc: in @g, at instruction 1: error: scalable vectors are not supported");
    }
  }
}
