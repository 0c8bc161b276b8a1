package dev.jtblgen.sim.internal.machine;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The line of the original source that a compiler says an instruction came from.
 *
 * @param files the names of files by number, which a module may give after its code
 * @param inlinedAt the call that was inlined, if there was one
 */
public record SourceLine(
    Map<Integer, String> files, int file, int line, @Nullable SourceLine inlinedAt) {
  @Override
  public String toString() {
    return files.getOrDefault(file, "file " + file)
        + ":"
        + line
        + (inlinedAt == null ? "" : ", inlined at " + inlinedAt);
  }
}
