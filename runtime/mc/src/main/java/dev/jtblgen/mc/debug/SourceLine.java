package dev.jtblgen.mc.debug;

/**
 * The place in a source file that an instruction was compiled from.
 *
 * @param file the path, relative to the directory of the compilation if the file lies in it
 * @param line counted from 1
 * @param column counted from 1, or 0 if it is not known
 */
public record SourceLine(String file, long line, long column) {
  /** The file and the line, as in {@code main.c:12}. */
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
