package dev.jtblgen.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where in the source program an instruction came from, as its {@code !dbg} says. Copies of one
 * statement, such as inlining and unrolling make, have equal locations: only the file, the line and
 * the column are compared.
 *
 * @param file the path of the source file; empty if the debug information gives none
 * @param line counted from 1
 * @param column counted from 1, or 0 if it is not known
 * @param node the {@code !DILocation}, which also gives the scope and the call that was inlined
 */
public record DebugLocation(String file, long line, long column, DebugNode node) {
  /** A location in no scope. */
  public DebugLocation(String file, long line, long column) {
    this(file, line, column, DebugNode.NONE);
  }

  /** The location of a {@code !DILocation}. Line 0 marks code that belongs to no one statement. */
  public static @Nullable DebugLocation of(DebugNode node) {
    long line = node.number("line");
    return line == 0
        ? null
        : new DebugLocation(node.node("scope").path(), line, node.number("column"), node);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DebugLocation that
        && line == that.line
        && column == that.column
        && file.equals(that.file);
  }

  @Override
  public int hashCode() {
    return Objects.hash(file, line, column);
  }

  /** The path of a {@code !DIFile}. A name that is not absolute is relative to the directory. */
  public static String pathOf(String directory, String name) {
    boolean isAbsolute = name.startsWith("/") || name.startsWith("\\") || name.startsWith(":", 1);
    if (isAbsolute || name.isEmpty() || directory.isEmpty()) {
      return name;
    }
    return directory.endsWith("/") ? directory + name : directory + "/" + name;
  }
}
