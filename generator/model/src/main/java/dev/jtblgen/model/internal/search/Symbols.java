package dev.jtblgen.model.internal.search;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds what tables refer to by name, and names what they become in Java. */
final class Symbols {
  /** What the generated tables name without a package, and what marks a target's provider. */
  private static final Set<String> TYPES_IN_USE =
      Set.of(
          ("ArrayList Collections Enum First Index List Object Optional Override Provider Record"
                  + " Row Rows Set String")
              .split(" "));

  private final Description description;

  /** In lower case, since each is a file's name. */
  private final Set<String> claimed = new HashSet<>();

  private final Map<Definition, Definition> standardOpcodes = new HashMap<>();

  Symbols(Description description) {
    this.description = description;
    RecordSet records = description.records();
    for (Definition each : records.derivedFrom("OperandEnum")) {
      claimed.add(description.names().of(each).toLowerCase(Locale.ROOT));
    }
    for (Definition each : records.derivedFrom("TargetSpecializedStandardPseudoInstruction")) {
      standardOpcodes.put(each, each.getDef("Instruction"));
    }
  }

  boolean hasTarget() {
    return !description.targetName().isEmpty();
  }

  /** The constant that stands for an instruction, a register or a feature. */
  String constant(Definition record) {
    return description.names().of(standardOpcodes.getOrDefault(record, record));
  }

  /** A new top-level type: the target's name, {@code name}, and {@code suffix} if that is taken. */
  String claimType(String name, String suffix) {
    String target = description.targetName();
    String type =
        Identifiers.type(name.startsWith(target) ? name : target + Identifiers.type(name));
    for (String next = suffix; !claim(type); next = "_") {
      type += next;
    }
    return type;
  }

  private boolean claim(String type) {
    return !TYPES_IN_USE.contains(type)
        && !(hasTarget() && description.isType(type))
        && claimed.add(type.toLowerCase(Locale.ROOT));
  }

  /** The name of the record that is nested in {@code table}. */
  static String rowType(String wanted, String table) {
    String type = Identifiers.type(wanted.replaceAll(".*::", ""));
    return type.equals(table) || TYPES_IN_USE.contains(type) ? "Row" : type;
  }

  /** The defs of the class that {@code owner} names in its {@code FilterClass}. */
  List<Definition> filtered(Definition owner) {
    String name = owner.getString("FilterClass");
    if (description.records().findClass(name).isEmpty()) {
      throw Description.error(
          owner, "FilterClass", "table-class", "there is no class '" + name + "'");
    }
    return description.records().derivedFrom(name);
  }

  /** The value of a field that {@code owner} asks of {@code record} in its field {@code asker}. */
  static Value require(Definition record, String field, Definition owner, String asker) {
    if (!record.hasField(field)) {
      throw new DiagnosticException(
          errorIn(
                  owner,
                  asker,
                  "table-field",
                  "'" + record.name() + "' has no field '" + field + "'")
              .withNote(record.span(), "it is defined here"));
    }
    return record.field(field).orElseThrow().value();
  }

  /** An error at a field of a table's def, or at the class that stands for an older table. */
  static Diagnostic errorIn(Definition owner, String field, String tag, String message) {
    return owner.isClass() ? owner.error(tag, message) : owner.errorAt(field, tag, message);
  }
}
