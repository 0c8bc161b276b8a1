package dev.jtblgen.mc.internal.assemble;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The files that {@code .file} numbers, and their tables in the header of {@code .debug_line}. */
final class DebugFiles {
  private static final int MOST_FILES = 0xFFFF;
  private static final int MD5_DIGITS = 32;

  private static final int LNCT_PATH = 1;
  private static final int LNCT_DIRECTORY_INDEX = 2;
  private static final int LNCT_MD5 = 5;
  private static final int FORM_STRING = 0x08;
  private static final int FORM_UDATA = 0x0f;
  private static final int FORM_DATA16 = 0x1e;

  private record File(String directory, String name, String md5) {}

  /** The entry for a file number that the source skips. */
  private static final File UNKNOWN = new File("", "<unknown>", "");

  private final NavigableMap<Integer, File> files = new TreeMap<>();

  /** Reads {@code NUMBER ["DIRECTORY"] "NAME" [md5 0xDIGITS] [source "TEXT"]}. */
  void read(Unit unit, Cursor cursor) {
    int start = cursor.skip();
    int number = (int) ExpressionParser.constant(unit, cursor, 0, MOST_FILES);
    int end = cursor.at;
    String directory = "";
    String name = path(cursor);
    if (cursor.peek() == '"') {
      directory = name;
      name = path(cursor);
    }
    String md5 = cursor.accept("md5") ? md5(cursor) : "";
    if (cursor.accept("source")) {
      throw new SourceError(start, cursor.at, "a line table cannot hold the text of a source file");
    }
    File file = new File(directory, name.isEmpty() ? UNKNOWN.name() : name, md5);
    if (!files.computeIfAbsent(number, it -> file).equals(file)) {
      throw new SourceError(start, end, "another file already has the number " + number);
    }
  }

  private static String path(Cursor cursor) {
    int start = cursor.skip();
    String path = cursor.string();
    if (path.indexOf(0) >= 0) {
      throw new SourceError(start, cursor.at, "a path cannot hold a zero");
    }
    return path;
  }

  private static String md5(Cursor cursor) {
    int start = cursor.skip();
    String word = cursor.word();
    if (!word.matches("0[xX]\\p{XDigit}{1," + MD5_DIGITS + "}")) {
      throw new SourceError(
          start, cursor.at, "expected a checksum: 0x and up to 32 hexadecimal digits");
    }
    return "0".repeat(MD5_DIGITS + 2 - word.length()) + word.substring(2);
  }

  boolean has(long number) {
    return files.containsKey((int) number);
  }

  boolean isEmpty() {
    return files.isEmpty();
  }

  /** Only DWARF 5 has a file 0. */
  int version() {
    return has(0) ? 5 : 4;
  }

  void write(DebugSection out) {
    List<File> all = new ArrayList<>();
    for (int number = has(0) ? 0 : 1; number <= files.lastKey(); number++) {
      all.add(files.getOrDefault(number, UNKNOWN));
    }
    // Directory 0 is that of the compilation. Version 4 leaves it out of the table.
    List<String> directories = new ArrayList<>(List.of(has(0) ? all.get(0).directory() : ""));
    all.stream()
        .map(File::directory)
        .filter(it -> !it.isEmpty() && !it.equals(directories.get(0)))
        .distinct()
        .forEach(directories::add);
    if (has(0)) {
      writeVersion5(out, directories, all);
    } else {
      directories.stream().skip(1).forEach(out::string);
      out.bytes().bytes(0);
      for (File file : all) {
        writeName(out, directories, file);
        out.bytes().bytes(0, 0); // The time and the size are not known.
      }
      out.bytes().bytes(0);
    }
  }

  private static void writeVersion5(DebugSection out, List<String> directories, List<File> all) {
    out.bytes().bytes(1, LNCT_PATH, FORM_STRING).uleb128(directories.size());
    directories.forEach(out::string);
    boolean hasChecksums = all.stream().noneMatch(it -> it.md5().isEmpty());
    out.bytes()
        .bytes(hasChecksums ? 3 : 2, LNCT_PATH, FORM_STRING, LNCT_DIRECTORY_INDEX, FORM_UDATA);
    if (hasChecksums) {
      out.bytes().bytes(LNCT_MD5, FORM_DATA16);
    }
    out.bytes().uleb128(all.size());
    for (File file : all) {
      writeName(out, directories, file);
      out.bytes().append(HexFormat.of().parseHex(hasChecksums ? file.md5() : ""));
    }
  }

  private static void writeName(DebugSection out, List<String> directories, File file) {
    out.string(file.name());
    out.bytes().uleb128(Math.max(0, directories.indexOf(file.directory())));
  }
}
