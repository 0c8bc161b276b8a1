package dev.jtblgen.model.internal.machine;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Reads the records of {@code Debugging.td}. */
final class DebugReader {
  private static final String TAG = "debugging";
  private static final int MOST_BITS = 1 << 12;

  /** Before version 3, call frame information has one byte for the column. */
  private static final int MOST_COLUMN = 255;

  private final Description description;
  private final Set<String> viewNames = new HashSet<>();

  private DebugReader(Description description) {
    this.description = description;
  }

  /** Takes the strings of the {@code AssemblySyntax}, by the names of their fields. */
  static DebugModel read(Description description, Map<String, String> directives) {
    DebugReader reader = new DebugReader(description);
    Optional<Definition> format =
        description.onlyLibraryRecord("DwarfFormat", "ReturnAddressColumn");
    Optional<Definition> debugger = description.onlyLibraryRecord("Debugger", "Features");
    boolean isGnu =
        directives.getOrDefault("NamedDataSection", "").matches("\\.section\\s+\\$x,\\s*\"aw\".*")
            && directives.getOrDefault("Data8", "").matches("\\.byte\\s+\\$x");
    return new DebugModel(
        format.map(DebugReader::returnColumn).orElse(OptionalLong.empty()),
        format.flatMap(it -> it.findBit("HasDirectives")).orElse(isGnu),
        debugger.map(it -> word(it, "Architecture")).orElse(""),
        debugger.map(reader::features).orElse(List.of()));
  }

  private static OptionalLong returnColumn(Definition format) {
    OptionalLong column = format.findInt("ReturnAddressColumn");
    if (column.orElse(0) < 0 || column.orElse(0) > MOST_COLUMN) {
      throw Description.error(
          format, "ReturnAddressColumn", TAG, "a column is from 0 to " + MOST_COLUMN);
    }
    return column;
  }

  private List<DebugModel.Feature> features(Definition debugger) {
    List<DebugModel.Feature> features =
        debugger.getDefs("Features").stream()
            .map(
                each ->
                    new DebugModel.Feature(
                        each.getString("Name").isEmpty() ? "" : word(each, "Name"),
                        each.getDefs("Registers").stream().map(this::view).toList()))
            .toList();
    if (features.stream().flatMap(it -> it.registers().stream()).noneMatch(DebugModel.View::isPc)) {
      throw Description.error(
          debugger, "Features", TAG, "add a DebuggerProgramCounter to one of these features");
    }
    return features;
  }

  private DebugModel.View view(Definition record) {
    String name = word(record, "Name");
    long bits = record.getInt("Width");
    if (!viewNames.add(name)) {
      throw Description.error(record, "Name", TAG, "two registers have the name '" + name + "'");
    }
    if (bits <= 0 || bits > MOST_BITS || bits % Byte.SIZE != 0) {
      throw Description.error(
          record, "Width", TAG, "a width is a multiple of 8 from 8 to " + MOST_BITS);
    }
    return new DebugModel.View(
        name,
        bits,
        word(record, "Type"),
        description.names().of(record.getDefs("Parts")),
        record.isSubclassOf("DebuggerProgramCounter"));
  }

  /** These go into XML as they are. */
  private static String word(Definition record, String field) {
    if (!record.getString(field).matches("[\\w.:+-]+")) {
      throw Description.error(
          record, field, TAG, "this must be a name of letters, digits and the marks _ . : + -");
    }
    return record.getString(field);
  }
}
