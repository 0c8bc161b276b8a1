package dev.jtblgen.loader.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a description was compiled to, and all that is needed to tell that it still holds.
 *
 * @param provider the binary name of its {@code TargetProvider}
 * @param classes the class files, by binary name
 */
record CompiledTarget(
    List<Input> inputs,
    String plainWarnings,
    String coloredWarnings,
    String provider,
    Map<String, byte[]> classes) {
  boolean isCurrent() {
    for (Input input : inputs) {
      if (!input.isUnchanged()) {
        return false;
      }
    }
    return true;
  }

  List<Path> included() {
    List<Path> files = new ArrayList<>();
    for (Input input : inputs) {
      if (input.content() != null) {
        files.add(Path.of(input.path()));
      }
    }
    return files;
  }
}
