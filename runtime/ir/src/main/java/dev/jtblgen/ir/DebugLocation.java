package dev.jtblgen.ir;

/**
 * Where in the source program an instruction came from, as its {@code !dbg} says. Copies of one
 * statement, such as inlining and unrolling make, have equal locations.
 *
 * @param file the path of the source file; empty if the debug information gives none
 * @param line counted from 1
 * @param column counted from 1, or 0 if it is not known
 */
public record DebugLocation(String file, long line, long column) {
  /** The path of a {@code !DIFile}. A name that is not absolute is relative to the directory. */
  public static String pathOf(String directory, String name) {
    boolean isAbsolute = name.startsWith("/") || name.startsWith("\\") || name.startsWith(":", 1);
    if (isAbsolute || name.isEmpty() || directory.isEmpty()) {
      return name;
    }
    return directory.endsWith("/") ? directory + name : directory + "/" + name;
  }
}
