package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.testing.internal.Oracles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * On LLVM's own files, the records are llvm-tblgen 22's byte for byte, or the first error is on the
 * same line.
 */
final class ConformanceTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> theFilesOfDebiansPackages() throws IOException {
    Oracles.installed("/usr/lib/llvm-22/include/mlir/IR/OpBase.td");
    List<Path> roots = List.of(Oracles.llvmIncludes(), Path.of("/usr/lib/llvm-22/include"));
    List<Path> files = new ArrayList<>();
    for (Path root : roots) {
      try (Stream<Path> all = Files.walk(root)) {
        all.filter(file -> file.toString().endsWith(".td")).sorted().forEach(files::add);
      }
    }
    return Oracles.sample(files, 25).map(file -> agrees(file, roots));
  }

  @TestFactory
  Stream<DynamicTest> llvmsTargets() throws IOException {
    Path tree = Oracles.llvmSource();
    try (Stream<Path> targets = Files.list(tree.resolve("lib/Target"))) {
      List<Path> roots =
          targets
              .sorted()
              .map(it -> it.resolve(it.getFileName().toString().replace("PowerPC", "PPC") + ".td"))
              .filter(Files::exists)
              .toList();
      return Oracles.sample(roots, 25).map(root -> agrees(root, List.of(tree.resolve("include"))));
    }
  }

  private DynamicTest agrees(Path file, List<Path> includes) {
    return DynamicTest.dynamicTest(file.toString(), () -> assertAgrees(file, includes));
  }

  private void assertAgrees(Path file, List<Path> includes) throws IOException {
    Path ours = folder.resolve("ours");
    Path theirs = folder.resolve("theirs");
    TableGen loader = TableGen.loader();
    List<Object> arguments = new ArrayList<>(List.of(file, "-o", theirs));
    for (Path include : Stream.concat(Stream.of(file.getParent()), includes.stream()).toList()) {
      loader = loader.withIncludeFolder(include);
      arguments.add("-I" + include);
    }
    Oracles.Run peer = Oracles.run(Oracles.program("llvm-tblgen-22"), arguments.toArray());
    LoadResult result = loader.load(file);
    if (peer.status() != 0) {
      assertWithMessage(peer.errors()).that(result.hasErrors()).isTrue();
      Diagnostic first =
          result.diagnostics().stream().filter(Diagnostic::isError).findFirst().get();
      Span place = first.span().orElseThrow();
      assertThat(peer.errors().lines().filter(line -> line.contains(": error: ")).findFirst().get())
          .contains(Path.of(place.file().name()).getFileName() + ":" + place.line() + ":");
      return;
    }
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(ours))) {
      result.recordsOrThrow().printRecords(out);
    }
    assertWithMessage("the first byte that differs")
        .that(Files.mismatch(ours, theirs))
        .isEqualTo(-1);
  }
}
