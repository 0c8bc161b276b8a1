package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.stream.Streamer;
import java.util.LinkedHashMap;
import java.util.Map;

/** Hands GNU's directives to a streamer, and names the labels and files that they refer to. */
final class Directives {
  private final Streamer out;
  private final String labelPrefix;
  private final int addressBytes;
  private final Map<String, Integer> files = new LinkedHashMap<>();
  private String directory = "";
  private int labels;

  Directives(Streamer out, String labelPrefix, int addressBytes) {
    this.out = out;
    this.labelPrefix = labelPrefix;
    this.addressBytes = addressBytes;
  }

  int addressBytes() {
    return addressBytes;
  }

  void write(String directive) {
    out.assembly("\t" + directive);
  }

  void section(String name) {
    out.assembly("");
    write(".section " + name + ",\"\"");
  }

  /** Defines a new label here. */
  String label() {
    String label = labelPrefix + "debug" + labels++;
    out.label(label);
    return label;
  }

  void integer(long value, int bytes) {
    out.integer(value, bytes);
  }

  /** Writes the address of a symbol, or 0 for the empty name. */
  void symbol(String symbol, int bytes) {
    if (symbol.isEmpty()) {
      out.integer(0, bytes);
    } else {
      out.address(new MachineOperand.Symbol(symbol), bytes);
    }
  }

  void string(String text) {
    write(".asciz " + quoted(text));
  }

  /** Has files in the directory of the compilation named as the compiler was given them. */
  void setDirectory(String path) {
    directory = path.isEmpty() || path.endsWith("/") ? path : path + "/";
  }

  /** The number of a file, which is declared the first time. */
  int file(String path) {
    Integer number = files.get(path);
    if (number == null) {
      number = files.size() + 1;
      files.put(path, number);
      String name = path.startsWith(directory) ? path.substring(directory.length()) : path;
      write(".file " + number + " " + quoted(name.isEmpty() ? "<unknown>" : name));
    }
    return number;
  }

  /** The IR's strings hold one byte in each character. A zero would end one in DWARF. */
  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char each : text.replace('\0', '?').toCharArray()) {
      if (each == '"' || each == '\\' || each < ' ' || each > '~') {
        quoted.append("\\%03o".formatted(each & 0xFF));
      } else {
        quoted.append(each);
      }
    }
    return quoted.append('"').toString();
  }
}
