package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.internal.assemble.Inputs;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a source brings in. Immutable. */
public final class IncludedFile {
  private static final int MOST_MEBIBYTES = 128;

  final Inputs.File file;

  IncludedFile(Inputs.File file) {
    this.file = file;
  }

  /** A file that messages call {@code name}. */
  public static IncludedFile of(String name, byte[] bytes) {
    return new IncludedFile(new Inputs.File(name, bytes.clone()));
  }

  static IncludedFile read(Path path) throws IOException {
    if (Files.size(path) > MOST_MEBIBYTES << 20) {
      throw new IOException("it is larger than the limit of " + MOST_MEBIBYTES + " MiB");
    }
    try {
      return new IncludedFile(new Inputs.File(path.toString(), Files.readAllBytes(path)));
    } catch (AccessDeniedException denied) {
      throw new IOException("permission denied", denied);
    }
  }

  /** The name that messages use. */
  public String name() {
    return file.name();
  }

  /** A copy of the content. */
  public byte[] bytes() {
    return file.bytes().clone();
  }
}
