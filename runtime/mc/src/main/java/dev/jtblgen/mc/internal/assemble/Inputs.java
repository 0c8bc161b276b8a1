package dev.jtblgen.mc.internal.assemble;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** What a source may use besides its own text: other files, and symbols that are set before it. */
public record Inputs(Finder files, Map<String, Long> symbols) {
  /** No files and no symbols. */
  public static final Inputs NONE = new Inputs((name, includer) -> Optional.empty(), Map.of());

  /** A file, with the name that messages use. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record File(String name, byte[] bytes) {}

  /** Looks for the file that a directive names. The includer is empty for the source itself. */
  public interface Finder {
    Optional<File> find(String name, Optional<String> includer) throws IOException;
  }
}
