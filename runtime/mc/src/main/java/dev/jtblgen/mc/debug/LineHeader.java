package dev.jtblgen.mc.debug;

import dev.jtblgen.mc.debug.DwarfInput.Malformed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The header of one unit of {@code .debug_line}, in any version from 2 to 5. */
final class LineHeader {
  private static final int LNCT_PATH = 1;
  private static final int LNCT_DIRECTORY_INDEX = 2;

  private static final int FORM_DATA2 = 0x05;
  private static final int FORM_DATA4 = 0x06;
  private static final int FORM_DATA8 = 0x07;
  private static final int FORM_STRING = 0x08;
  private static final int FORM_BLOCK = 0x09;
  private static final int FORM_DATA1 = 0x0b;
  private static final int FORM_STRP = 0x0e;
  private static final int FORM_UDATA = 0x0f;
  private static final int FORM_DATA16 = 0x1e;
  private static final int FORM_LINE_STRP = 0x1f;

  private record Entry(String path, long directory) {}

  final int instructionLength;
  final int lineBase;
  final int lineRange;
  final int opcodeBase;

  private final int offsetSize;
  private final Function<String, DwarfInput> sections;
  private final int[] operandCounts;
  private final List<String> directories = new ArrayList<>();
  private final List<String> files = new ArrayList<>();

  /** Reads from after the unit's length up to its program. */
  LineHeader(DwarfInput unit, int offsetSize, Function<String, DwarfInput> sections)
      throws Malformed {
    this.offsetSize = offsetSize;
    this.sections = sections;
    long version = unit.unsigned(2);
    if (version < 2 || version > 5) {
      throw new Malformed();
    }
    unit.take(version == 5 ? 2 : 0); // The sizes of an address and of a segment selector.
    DwarfInput in = unit.take(unit.unsigned(offsetSize));
    instructionLength = in.unsignedByte();
    in.take(version >= 4 ? 2 : 1); // Operations per instruction, and the default of is_stmt.
    lineBase = (byte) in.unsignedByte();
    lineRange = in.unsignedByte();
    opcodeBase = in.unsignedByte();
    if (lineRange == 0) {
      throw new Malformed();
    }
    operandCounts = new int[opcodeBase];
    for (int opcode = 1; opcode < opcodeBase; opcode++) {
      operandCounts[opcode] = in.unsignedByte();
    }
    if (version == 5) {
      entries(in).forEach(each -> directories.add(each.path()));
      entries(in).forEach(this::addFile);
    } else {
      readOldTables(in);
    }
  }

  int operandCount(int opcode) {
    return operandCounts[opcode];
  }

  /** The path of a file, which is empty if the header has none of that number. */
  String file(long number) {
    return number >= 0 && number < files.size() ? files.get((int) number) : "";
  }

  /** Before version 5, both tables count from 1. */
  private void readOldTables(DwarfInput in) throws Malformed {
    directories.add("");
    for (String path = in.string(); !path.isEmpty(); path = in.string()) {
      directories.add(path);
    }
    files.add("");
    for (String path = in.string(); !path.isEmpty(); path = in.string()) {
      addFile(new Entry(path, in.uleb128()));
      in.uleb128(); // The time.
      in.uleb128(); // The size.
    }
  }

  /** Leaves out directory 0, that of the compilation, to keep messages short. */
  private void addFile(Entry file) {
    boolean isAbsolute = file.path().startsWith("/") || file.path().startsWith(":", 1);
    boolean hasDirectory = file.directory() > 0 && file.directory() < directories.size();
    files.add(
        hasDirectory && !isAbsolute
            ? directories.get((int) file.directory()) + "/" + file.path()
            : file.path());
  }

  private List<Entry> entries(DwarfInput in) throws Malformed {
    long[] contents = new long[in.unsignedByte()];
    int[] forms = new int[contents.length];
    for (int column = 0; column < forms.length; column++) {
      contents[column] = in.uleb128();
      forms[column] = (int) in.uleb128();
    }
    long count = in.uleb128();
    if (count > in.remaining()) {
      throw new Malformed();
    }
    List<Entry> entries = new ArrayList<>();
    while (entries.size() < count) {
      String path = "";
      long directory = 0;
      for (int column = 0; column < forms.length; column++) {
        Object value = value(in, forms[column]);
        if (contents[column] == LNCT_PATH && value instanceof String text) {
          path = text;
        } else if (contents[column] == LNCT_DIRECTORY_INDEX && value instanceof Long number) {
          directory = number;
        }
      }
      entries.add(new Entry(path, directory));
    }
    return entries;
  }

  private Object value(DwarfInput in, int form) throws Malformed {
    return switch (form) {
      case FORM_STRING -> in.string();
      case FORM_STRP -> stringIn(".debug_str", in.unsigned(offsetSize));
      case FORM_LINE_STRP -> stringIn(".debug_line_str", in.unsigned(offsetSize));
      case FORM_UDATA -> in.uleb128();
      case FORM_DATA1 -> in.unsigned(1);
      case FORM_DATA2 -> in.unsigned(2);
      case FORM_DATA4 -> in.unsigned(4);
      case FORM_DATA8 -> in.unsigned(8);
      case FORM_DATA16 -> in.take(16);
      case FORM_BLOCK -> in.take(in.uleb128());
      default -> throw new Malformed();
    };
  }

  private String stringIn(String section, long offset) throws Malformed {
    DwarfInput strings = sections.apply(section);
    strings.take(offset);
    return strings.string();
  }
}
