package dev.jtblgen.lsp.internal.workspace;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lsp.internal.Editor;
import dev.jtblgen.lsp.internal.analysis.Analyses;
import dev.jtblgen.lsp.internal.analysis.Analysis;
import dev.jtblgen.lsp.internal.text.FileNames;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** An included file opens alone, and is checked as a part of its root. */
final class RootsTest {
  private static final String PART = "def X : Base;";

  @TempDir Path folder;

  private Editor withoutWorkspaceFolder() {
    return new Editor(folder, new Workspace(Settings.NONE));
  }

  private void assertRoot(Editor editor, String file, String root) {
    assertThat(editor.open(file).diagnostics(file)).isEmpty();
    assertThat(editor.<String>ask(file, query -> query.analysis().root().name()))
        .isEqualTo(FileNames.nameOf(folder.resolve(root)));
  }

  @Test
  void includesLeadUpToTheRoot() {
    try (Editor editor = new Editor(folder)) {
      editor.write("a/b/root.td", "class Base; include \"../../c/d/middle.td\"");
      editor.write("c/d/middle.td", "include \"e/part.td\"").write("c/d/e/part.td", PART);
      assertRoot(editor, "c/d/e/part.td", "a/b/root.td");
    }
  }

  @Test
  void aNamesakeACopyATestAndACommentAreNoRoots() {
    try (Editor editor = new Editor(folder)) {
      editor.write("src/part.td", PART).write("z/z/root.td", "class Base; include \"src/part.td\"");
      editor.write("a/root.td", "include \"part.td\"").write("a/part.td", "");
      editor.write("pom.xml", "").write("target/root.td", "include \"src/part.td\"");
      editor.write("src/test/bad.td", "include \"../part.td\"");
      editor.write("src/old.td", "// include \"part.td\"");
      assertRoot(editor, "src/part.td", "z/z/root.td");
    }
  }

  @Test
  void aTreeLikeLlvmsNeedsNeitherWorkspaceNorCompileCommands() {
    try (Editor editor = withoutWorkspaceFolder()) {
      editor.write("llvm/include/llvm/Target/Target.td", "class Base;");
      editor.write("mlir/include/mlir/Op.td", "");
      editor.write(
          "llvm/lib/Target/T/T.td",
          "include \"llvm/Target/Target.td\" include \"mlir/Op.td\" include \"sub/part.td\"");
      editor.write("llvm/lib/Target/T/sub/part.td", "include \"top.td\"" + PART);
      editor.write("llvm/lib/Target/T/top.td", "");
      assertRoot(editor, "llvm/lib/Target/T/sub/part.td", "llvm/lib/Target/T/T.td");
    }
  }

  @Test
  void compileCommandsGiveTheRootAndItsFolders() {
    try (Editor editor = withoutWorkspaceFolder()) {
      editor.write("far/away/root.td", "include \"base.td\" include \"part.td\"");
      editor.write("x y/base.td", "class Base;").write("p/q/r/part.td", PART);
      editor.write(
          "build/tablegen_compile_commands.yml",
          """
          --- !FileInfo:
            filepath: "%1$s/far/away/root.td"
            includes: "%1$s/x y;;../p/q/r"
          --- !FileInfo:
            filepath: [
          """
              .formatted(folder)
              .replace("\n", "\r\n"));
      assertRoot(editor, "p/q/r/part.td", "far/away/root.td");
    }
  }

  @Test
  void macrosAndFoldersOfTheCommandLineCount() {
    Settings settings =
        new Settings(List.of(folder.resolve("x/y")), List.of("ON"), List.of(), file -> List.of());
    try (Editor editor = new Editor(folder, Editor.workspaceAt(folder, settings))) {
      editor.write("root.td", "include \"base.td\"\n#ifdef ON\ninclude \"part.td\"\n#endif\n");
      editor.write("x/y/base.td", "class Base;").write("part.td", PART);
      assertRoot(editor, "part.td", "root.td");
    }
  }

  @Test
  void theRootFollowsUnsavedIncludes() {
    try (Editor editor = new Editor(folder)) {
      assertThat(editor.open("part.td", PART).diagnostics("part.td")).hasSize(1);
      editor.open("root.td", "class Base; include \"part.td\"");
      assertThat(editor.diagnostics("part.td")).isEmpty();
      assertThat(editor.change("root.td", "class Base;").diagnostics("part.td")).hasSize(1);
    }
  }

  @Test
  void filesThatIncludeEachOtherAreAnError() {
    try (Editor editor = new Editor(folder)) {
      editor.write("a.td", "include \"b.td\"").write("b.td", "include \"a.td\"");
      assertThat(editor.open("a.td").diagnostics("a.td").get(0).getCode().getLeft())
          .isEqualTo("include-cycle");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFileIsTheSameThroughALink() throws IOException {
    try (Editor editor = new Editor(folder)) {
      editor.write("real/root.td", "class Base; include \"part.td\"").write("real/part.td", "?");
      Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real"));
      assertThat(editor.open("link/part.td", PART).diagnostics("link/part.td")).isEmpty();
    }
  }

  @Test
  void theBundledLibraryOpensAsReadOnlyFiles() throws IOException {
    try (Editor editor = new Editor(folder)) {
      editor.open("root.td", "include \"llvm/Target/Target.td\"");
      String name = "llvm/Target/TargetRegisters.td";
      String uri =
          editor.ask("root.td", it -> it.locator().uriOf(it.analysis().file(name).orElseThrow()));
      Path copy = Path.of(URI.create(uri));
      assertThat(Files.readString(copy))
          .isEqualTo(Files.readString(Oracles.root().resolve("td").resolve(name)));
      if (!OS.WINDOWS.isCurrentOs()) {
        assertThat(Files.getPosixFilePermissions(copy))
            .doesNotContain(PosixFilePermission.OWNER_WRITE);
      }
      assertRoot(editor, copy.toString(), "root.td");
      assertThat(editor.close("root.td").diagnostics(copy.toString())).isEmpty();
    }
  }

  @Test
  void everyFileOfTheLibraryOpensAlone() throws IOException {
    assertEachOpensAlone(Oracles.root().resolve("td"));
  }

  @Test
  void everyFileOfLlvmsRiscVOpensAlone() throws IOException {
    assertEachOpensAlone(Oracles.llvmSource().resolve("lib/Target/RISCV"));
  }

  /** Each file is the only open one, and files with the same root share its analysis. */
  private void assertEachOpensAlone(Path top) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(top)) {
      files =
          all.filter(file -> file.toString().endsWith(".td"))
              .filter(file -> !file.startsWith(top.resolve("target")))
              .toList();
    }
    assertThat(files.size()).isGreaterThan(50);
    Analyses analyses = new Analyses(new Workspace(Settings.NONE));
    Sources none = new Sources(new Library(folder));
    for (Path file : files) {
      Sources one = none.with(FileNames.uriOf(file), 1, Files.readString(file));
      Analysis analysis = analyses.at(one).current(one.documents().get(0));
      assertWithMessage("%s", file).that(analysis.file(FileNames.nameOf(file))).isPresent();
      assertWithMessage("%s", file)
          .that(analysis.diagnostics().stream().filter(Diagnostic::isError).toList())
          .isEmpty();
    }
  }
}
