package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** One of the thirty acceptance kernels. All tests share what is read, compiled and run of it. */
final class Kernel {
  static final Path FOLDER = Oracles.root().resolve("backends/sim/src/test/kernels");
  static final List<Kernel> ALL = readAll();

  final String name;
  private final Launch launch;
  private final Map<Configuration, Set<String>> outputs = new ConcurrentHashMap<>();
  private final Set<String> proven = ConcurrentHashMap.newKeySet();

  private Kernel(String name, Launch launch) {
    this.name = name;
    this.launch = launch;
  }

  private static List<Kernel> readAll() {
    try (Stream<Path> files = Files.list(FOLDER)) {
      List<Kernel> all = new ArrayList<>();
      for (Path folder : files.filter(Files::isDirectory).sorted().toList()) {
        all.add(
            new Kernel(
                folder.getFileName().toString(), Launch.read(folder.resolve("launch.json"))));
      }
      assertThat(all).hasSize(30);
      return List.copyOf(all);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  IrModule read(String file) {
    try {
      return IrReader.read(FOLDER.resolve(name).resolve(file));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The distinct outputs from both IR files, at -O0 and -O2. */
  Set<String> compileEveryWay(Configuration configuration) {
    return outputs.computeIfAbsent(
        configuration,
        key -> {
          Set<String> all = new LinkedHashSet<>();
          for (String file : List.of(".O0.ll", ".O2.ll")) {
            IrModule module = read(configuration.flavour() + file);
            all.add(configuration.machine(0).compile(module));
            all.add(configuration.machine(2).compile(module));
          }
          return all;
        });
  }

  /** Asserts that assembly gives the expected values. jsim is deterministic, so once is enough. */
  void assertRuns(String assembly) {
    if (!proven.contains(assembly)) {
      assertThat(new Simulator().run(name, assembly, launch).mismatches()).isEmpty();
      proven.add(assembly);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
