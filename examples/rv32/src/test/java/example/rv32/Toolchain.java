package example.rv32;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds programs with clang or with this target, links them, and runs them under qemu. */
final class Toolchain {
  private static final Path SOURCES = Path.of("src/test/c").toAbsolutePath();

  private final Path folder;
  private int fileCount;

  Toolchain(Path folder) {
    this.folder = folder;
  }

  static String run(String program, Object... arguments) throws IOException {
    Oracles.Run run = Oracles.run(Oracles.program(program), arguments);
    assertWithMessage("%s: %s", program, run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  private Path newFile(String extension) {
    return folder.resolve(fileCount++ + extension);
  }

  /** What clang makes of a file of src/test/c. */
  Path clang(String source, String... flags) throws IOException {
    Path output = newFile(".out");
    List<Object> arguments =
        new ArrayList<>(
            List.of("--target=riscv32", "-march=rv32im", "-ffreestanding", "-O1", "-c"));
    arguments.addAll(List.of(flags));
    arguments.addAll(List.of(SOURCES.resolve(source), "-o", output));
    run("clang-22", arguments.toArray());
    return output;
  }

  static String compile(Path ir, String features, int level) throws IOException {
    return CodeGenTarget.find("riscv32")
        .createMachine(MachineOptions.DEFAULT.withFeatures(features).withOptimizationLevel(level))
        .compile(IrReader.read(ir));
  }

  Path assemble(String assembly, String features) throws IOException {
    Path object = newFile(".o");
    Path source = Files.writeString(newFile(".s"), assembly);
    run(
        "llvm-mc-22",
        "-triple=riscv32",
        "-mattr=+m," + features,
        "-filetype=obj",
        source,
        "-o",
        object);
    return object;
  }

  /** The output of the program that these objects make with runtime.c. */
  String execute(Path... objects) throws IOException {
    Path program = newFile(".elf");
    List<Object> arguments = new ArrayList<>(List.of(clang("runtime.c"), "-o", program));
    arguments.addAll(List.of(objects));
    run("ld.lld-22", arguments.toArray());
    return run("qemu-riscv32", program);
  }
}
