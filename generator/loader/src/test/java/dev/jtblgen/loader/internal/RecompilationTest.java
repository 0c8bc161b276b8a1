package dev.jtblgen.loader.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.loader.internal.incremental.Build;
import dev.jtblgen.loader.internal.incremental.Recompilation;
import dev.jtblgen.testing.internal.Oracles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** After edits of RV32, the classes are those that javac makes of the whole text. */
final class RecompilationTest {
  private static final String INSTRUCTION =
      """
      def ABA : RType<65, 0b100, "aba"> {
        let Pattern = [(set i32:$rd, (xor (shl i32:$rs1, (i32 1)), i32:$rs2))];
      }
      """;

  private static final String PATTERN =
      """
      def FeatureB : SubtargetFeature<"b", "HasB", "true", "">;
      def HasB : Predicate<"subtarget.hasB()">;
      def seven : ImmLeaf<i32, [{ /* } */ return ("}" + '{').length() + 5 == Imm; }]>;
      def : Pat<(mul i32:$a, seven), (SUB (SLLI $a, 3), $a)>, Requires<[HasB]>;
      """;

  private static Build original = Build.NONE;

  @BeforeAll
  static void compileTheOriginal() {
    original = MemoryCompiler.compile(generate(""), Build.NONE, List.of());
  }

  private static GeneratedClasses generate(String added) {
    IncludeResolver folder =
        IncludeResolver.folder(Oracles.root().resolve("examples/rv32/src/main/resources"));
    GeneratedClasses java =
        WholeTarget.generate(
            TableGen.loader()
                .withResolver(folder)
                .loadString("Edited.td", "include \"RV32.td\"\n" + added)
                .recordsOrThrow());
    assertWithMessage("%s", java.diagnostics()).that(java.hasErrors()).isFalse();
    return java;
  }

  private static Map<String, String> work(String added) {
    return new Recompilation(original, WholeTarget.PACKAGE, generate(added).classes()).work();
  }

  @Test
  void aCommentNeedsNoJavac() {
    assertThat(work("// A comment.")).isEmpty();
  }

  @Test
  void anInstructionLeavesMostOfTheCodeAlone() {
    Map<String, String> work = work(INSTRUCTION);
    assertThat(work.keySet()).containsNoneOf("RV32Provider", "RV32Tables", "RV32RegisterInfo");
    assertThat(work.get("RV32Selector")).contains("instruction(RV32Opcode.ABA");
    assertThat(work.get("RV32Selector")).doesNotContain("instruction(RV32Opcode.SUB,");
    assertThat(work.get("RV32InstructionInfo")).doesNotContain("instruction(RV32Opcode.SUB,");
  }

  @Test
  void editsAndTheirUndoingGiveJavacsClasses() {
    Build first = MemoryCompiler.compile(generate(INSTRUCTION), original, List.of());
    GeneratedClasses both = generate(INSTRUCTION + PATTERN);
    Build second = MemoryCompiler.compile(both, first, List.of());
    assertSame(second, MemoryCompiler.compile(both, Build.NONE, List.of()));
    assertSame(MemoryCompiler.compile(generate(""), second, List.of()), original);
  }

  @Test
  void unchangedCodeThatNamesARemovedInstructionIsAnError() {
    String user =
        """
        def odd : ImmLeaf<i32, [{ return Imm == RV32Opcode.ABA.ordinal(); }]>;
        def : Pat<(mul i32:$a, odd), (ADD $a, $a)>;
        """;
    Build before = MemoryCompiler.compile(generate(user + INSTRUCTION), original, List.of());
    GeneratedClasses after = generate(user);
    assertThat(
            assertThrows(
                    LoadException.class, () -> MemoryCompiler.compile(after, before, List.of()))
                .getMessage())
        .contains("Edited.td:2:51: error: cannot find symbol: variable ABA");
  }

  private static void assertSame(Build actual, Build expected) {
    assertThat(actual.classes().keySet()).isEqualTo(expected.classes().keySet());
    expected
        .classes()
        .forEach(
            (name, bytes) ->
                assertWithMessage(name)
                    .that(members(actual.classes().get(name)))
                    .isEqualTo(members(bytes)));
  }

  /** Each member as a class of its own, so that neither their order nor the pool's counts. */
  private static Map<String, List<Byte>> members(byte[] classFile) {
    Map<String, ClassWriter> writers = new TreeMap<>();
    new ClassReader(classFile)
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              private ClassWriter holder(String member) {
                ClassWriter writer = new ClassWriter(0);
                writer.visit(Opcodes.V17, 0, "Holder", null, "java/lang/Object", null);
                assertThat(writers.put(member, writer)).isNull();
                return writer;
              }

              @Override
              public FieldVisitor visitField(
                  int access, String name, String type, String signature, Object value) {
                return holder(name).visitField(access, name, type, signature, value);
              }

              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                return holder(name + type).visitMethod(access, name, type, signature, thrown);
              }
            },
            0);
    Map<String, List<Byte>> members = new TreeMap<>();
    writers.forEach(
        (name, writer) -> {
          List<Byte> bytes = new ArrayList<>();
          for (byte each : writer.toByteArray()) {
            bytes.add(each);
          }
          members.put(name, bytes);
        });
    return members;
  }
}
