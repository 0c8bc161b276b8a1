package dev.jtblgen.loader.internal;

import dev.jtblgen.loader.internal.incremental.Build;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The classes that a description was compiled to, and the inputs that show whether they are up to
 * date.
 *
 * @param provider the binary name of its {@code TargetProvider}
 */
record CompiledTarget(
    List<Input> inputs,
    String plainWarnings,
    String coloredWarnings,
    String provider,
    Build build) {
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
