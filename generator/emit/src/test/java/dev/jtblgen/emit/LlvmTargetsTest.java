package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.testing.internal.Oracles;
import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The targets of the LLVM tree at {@code LLVM_SOURCE}. {@code -Djtblgen.targets} names others than
 * the usual four, with commas between them, or is {@code all}.
 */
final class LlvmTargetsTest {
  static Stream<String> targets() {
    String named = System.getProperty("jtblgen.targets", "NVPTX,RISCV,AArch64,X86");
    return named.equals("all")
        ? Stream.of(
                Oracles.llvmSource().resolve("lib/Target").toFile().listFiles(File::isDirectory))
            .map(File::getName)
            .sorted()
        : Stream.of(named.split(",", -1));
  }

  /**
   * For a tree of another version than 19, {@code -Djtblgen.compileOnly=true} skips the comparison.
   */
  @ParameterizedTest
  @MethodSource("targets")
  void theJavaCompilesAndItsTablesAreLlvmTblgens(String target)
      throws ReflectiveOperationException {
    Path include = Oracles.llvmSource().resolve("include");
    Path folder = Oracles.llvmSource().resolve("lib/Target").resolve(target);
    Path root = folder.resolve((target.equals("PowerPC") ? "PPC" : target) + ".td");
    LoadResult loaded =
        TableGen.loader().withIncludeFolder(include).withIncludeFolder(folder).load(root);
    GeneratedClasses java = Descriptions.generate(loaded);
    assertThat(java.diagnostics().stream().filter(Diagnostic::isError).toList()).isEmpty();
    Compiled compiled = Compiled.of(java.classes());
    assertThat(compiled.oversizedMethods()).isEmpty();
    Facts ours = LoadedTables.of(compiled, java);
    System.out.println(target + " " + ours.counts());
    useWithNoHooks(compiled.target(java.targetName(), InvocationHandler::invokeDefault));
    WrittenText.assertAsChecked(loaded.records(), compiled);

    assertThat(ours.counts().keySet()).containsAtLeast("class", "encoding", "operands");
    if (Boolean.getBoolean("jtblgen.compileOnly")) {
      return;
    }
    Path tblgen = Oracles.program("llvm-tblgen-19");
    UnaryOperator<String> printed =
        action -> {
          Oracles.Run run = Oracles.run(tblgen, action, root, "-I", include, "-I", folder);
          // Debian's 19.1.7 refuses a pattern of LoongArch and of Mips in the tree of 19.1.4.
          assumeFalse(
              List.of("LoongArch", "Mips").contains(target)
                  && run.errors().contains("trivial bitconvert"),
              run.errors());
          assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
          return run.output();
        };
    TblgenTables theirs = new TblgenTables(loaded.records());
    theirs.addSubtarget(printed.apply("-gen-subtarget"));
    theirs.addRegisters(printed.apply("-gen-register-info"));
    theirs.addInstructions(printed.apply("-gen-instr-info"));
    List<String> differences = ours.differences(theirs.facts());
    assertWithMessage("%s differences in %s", differences.size(), target)
        .that(
            differences.stream()
                .limit(Integer.getInteger("jtblgen.shown", 20))
                .collect(joining("\n")))
        .isEmpty();
  }

  /** On any bytes, and on the text that they give, only the want of a hook may throw. */
  private static void useWithNoHooks(DescribedTarget target) {
    List<String> processors = target.features().processors();
    Optional<AssemblyTable> found =
        target
            .tables(processors.isEmpty() ? "" : processors.get(processors.size() / 2), "")
            .assembly();
    if (found.isEmpty()) {
      return;
    }
    Decoder decoder = new Decoder(found.get());
    InstructionPrinter printer = new InstructionPrinter(found.get());
    StringBuilder text = new StringBuilder();
    Random random = new Random(1);
    byte[] bytes = new byte[16];
    for (int count = 0; count < 20_000; count++) {
      random.nextBytes(bytes);
      try {
        decoder
            .decode(bytes, 0, bytes.length)
            .ifPresent(it -> text.append(printer.print(it.instruction())).append('\n'));
      } catch (MissingHookException expected) {
        assertThat(expected).hasMessageThat().contains("hook");
      }
    }
    Program program = new Assembler(found.get()).assemblePart(text.toString().getBytes(UTF_8), 0);
    System.out.printf(
        "%s prints %s lines with no hooks, and refuses %s%n",
        target.name(), text.toString().lines().count(), program.problems().size());
  }
}
