package dev.jtblgen.lsp.internal.workspace;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.text.FileNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A file of the library: a bundled file, or a file on disk with the same relative name, as in a
 * checkout of jtblgen or LLVM.
 *
 * @param name as it is included
 * @param top the folder that holds that name; empty for a bundled file
 */
record LibraryPart(String name, Optional<Path> top) {

  static Optional<LibraryPart> ofBundled(SourceFile file, Library library) {
    return library.find(file.name()).map(found -> new LibraryPart(file.name(), Optional.empty()));
  }

  static Optional<LibraryPart> onDisk(Path file, Library library) {
    return FileNames.foldersAbove(file).stream()
        .map(top -> new LibraryPart(FileNames.relative(top, file), Optional.of(top)))
        .filter(part -> part.isInBase() && library.find(part.name()).isPresent())
        .findFirst();
  }

  private boolean isInBase() {
    return name.startsWith("jtblgen/") || name.startsWith("llvm/");
  }

  /** The file that includes most of this part of the library. */
  LibraryPart main() {
    String folder = name.substring(0, name.indexOf('/'));
    return new LibraryPart(isInBase() ? Library.BASE : folder + "/" + folder + ".td", top);
  }

  /** Loads the file as a description would: an optional include comes after the base. */
  Root asRoot(List<String> macros) {
    Optional<Path> path = top.map(folder -> folder.resolve(name));
    List<String> before = name.startsWith("jtblgen/") ? List.of(Library.BASE) : List.of();
    String text =
        Stream.concat(before.stream(), Stream.of(name))
            .map(each -> "include \"" + each + "\"\n")
            .collect(Collectors.joining());
    return new Root(
        path.map(FileNames::nameOf).orElse(name),
        path,
        top.stream().toList(),
        macros,
        Optional.of(text).filter(unused -> !before.isEmpty()));
  }
}
