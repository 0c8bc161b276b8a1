package dev.jtblgen.iss;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.loader.internal.DescriptionLoader;
import dev.jtblgen.loader.internal.Request;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The machine of Probe.td. */
final class Probe {
  static final DescribedTarget TARGET = load();
  static final long ROM = 0x100;
  static final long RAM = 0x1000;

  private Probe() {}

  private static DescribedTarget load() {
    try (InputStream text = requireNonNull(Probe.class.getResourceAsStream("Probe.td"))) {
      Request request = new Request(SourceFile.read("Probe.td", text), List.of(), List.of());
      var loader =
          new DescriptionLoader(Oracles.root().resolve("backends/iss/target/cache").toFile());
      return (DescribedTarget) loader.load(request).targets().get(0);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A flat image of some statements, which semicolons separate. */
  static Executable assemble(long address, String statements) {
    Assembler assembler = new Assembler(TARGET.tables("", "+mul").assembly().orElseThrow());
    Program program = assembler.assemble(statements.replace(';', '\n').getBytes(UTF_8), address);
    assertThat(program.problems()).isEmpty();
    return Executable.flat("test", program.image(), address);
  }

  /** Settings under which even a short loop is translated. */
  static SimulationBuilder builder() {
    return Simulation.builder(TARGET).translateAfter(2);
  }

  static Simulation inRom(String statements) {
    return builder().load(assemble(ROM, statements));
  }
}
