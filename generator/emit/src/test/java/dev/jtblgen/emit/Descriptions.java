package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.emit.internal.generator.Emitter;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.emit.internal.generator.Generator;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.SortedMap;

/** Runs the generator on the descriptions of these tests. */
final class Descriptions {
  static final Path RESOURCES = Oracles.root().resolve("generator/emit/src/test/resources");

  private Descriptions() {}

  /** Generates into the package {@code p}. The text may include what is among the resources. */
  static GeneratedClasses generate(String text, Emitter... emitters) {
    return generate(
        TableGen.loader()
            .withResolver(IncludeResolver.folder(RESOURCES))
            .loadString("Toy.td", text),
        emitters);
  }

  static GeneratedClasses generate(LoadResult loaded, Emitter... emitters) {
    return Generator.generate(loaded.recordsOrThrow(), "p", Set.of(emitters));
  }

  /** The root file of a target in LLVM's tree, given the name of its folder. */
  static Path llvmTarget(String folder) {
    String name = folder.equals("PowerPC") ? "PPC" : folder;
    return Oracles.llvmSource().resolve("lib/Target").resolve(folder).resolve(name + ".td");
  }

  static GeneratedClasses generateLlvmTarget(String folder) {
    Path root = llvmTarget(folder);
    return generate(
        TableGen.loader()
            .withIncludeFolder(Oracles.llvmSource().resolve("include"))
            .withIncludeFolder(root.resolveSibling(""))
            .load(root));
  }

  /** The classes of a description that has no fault, not even a warning. */
  static SortedMap<String, String> classes(String text) {
    GeneratedClasses java = generate(text);
    assertThat(java.diagnostics()).isEmpty();
    return java.classes();
  }

  static String resource(String name) {
    try {
      return Files.readString(RESOURCES.resolve(name));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
