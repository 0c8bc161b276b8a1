package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.link.LinkException;
import dev.jtblgen.link.LinkInput;
import dev.jtblgen.link.LinkOptions;
import dev.jtblgen.link.LinkedProgram;
import dev.jtblgen.link.Linker;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes RV32 objects and archives with LLVM's tools in a folder, and links them with our linker.
 */
record Linking(Path folder, LinkOptions.Builder options) {
  /** A program that does nothing. */
  static final String START = ".globl _start; _start: nop;";

  static final ObjectFormat RV32 =
      new ObjectFormat(JmcRun.load(JmcRun.RV32).tables("", "").assembly().orElseThrow());

  Linking(Path folder) {
    this(folder, LinkOptions.builder());
  }

  /** Returns a program whose section {@code probe} holds the values of some expressions. */
  static String probe(String expressions) {
    return ".text;" + START + ".section probe,\"aR\"; .word " + expressions + ";";
  }

  /** Returns the values that {@link #probe} asked for. */
  static List<Long> probed(LinkedProgram program) {
    return words(program, "probe");
  }

  static List<Long> words(LinkedProgram program, String name) {
    ElfSection section = program.elf().section(name).orElseThrow();
    return IntStream.range(0, section.data().size() / 4)
        .mapToObj(i -> section.data().number(4 * i, 4, ByteOrder.LITTLE_ENDIAN))
        .toList();
  }

  static long address(LinkedProgram program, String symbol) {
    return program.elf().symbol(symbol).orElseThrow().value();
  }

  /** Runs an outside tool, which must have no complaint, and returns its output. */
  static String tool(String name, Object... arguments) {
    Oracles.Run run = Oracles.run(Oracles.program(name), arguments);
    assertThat(run.errors()).isEmpty();
    assertThat(run.status()).isEqualTo(0);
    return run.output();
  }

  LinkInput object(String name, String assembly, String... flags) {
    List<Object> arguments = new ArrayList<>(List.of("-triple=riscv32", "-filetype=obj"));
    arguments.addAll(List.of(flags));
    try {
      arguments.add(Files.writeString(folder.resolve("source.s"), assembly + "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    arguments.addAll(List.of("-o", folder.resolve(name)));
    tool("llvm-mc-22", arguments.toArray());
    return input(folder.resolve(name));
  }

  LinkInput archive(String name, LinkInput... members) {
    Stream<Path> files = Stream.of(members).map(member -> folder.resolve(member.name()));
    tool("llvm-ar-22", Stream.concat(Stream.of("rcs", folder.resolve(name)), files).toArray());
    return input(folder.resolve(name));
  }

  static LinkInput input(Path file) {
    try {
      return LinkInput.of(file.getFileName().toString(), Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Links a program, of which llvm-readelf must have no complaint. */
  LinkedProgram link(LinkInput... inputs) throws IOException, LinkException {
    LinkedProgram program = Linker.link(RV32, List.of(inputs), options.build());
    Files.write(executable(), program.elf().write());
    assertThat(executable().toFile().setExecutable(true)).isTrue();
    tool("llvm-readelf-22", "--all", executable());
    return program;
  }

  LinkedProgram link(String assembly) throws IOException, LinkException {
    return link(object("a.o", assembly));
  }

  /** The file of the last program that was linked. */
  Path executable() {
    return folder.resolve("program");
  }

  List<String> errors(LinkInput... inputs) {
    return assertThrows(
            LinkException.class, () -> Linker.link(RV32, List.of(inputs), options.build()))
        .errors();
  }

  List<String> errors(String assembly) {
    return errors(object("a.o", assembly));
  }
}
