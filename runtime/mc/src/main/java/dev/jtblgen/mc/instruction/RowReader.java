package dev.jtblgen.mc.instruction;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * Reads the texts in the rows of one table. Many rows have the same text, which is read once. Not
 * thread-safe.
 */
final class RowReader {
  /** What the properties of a row say. */
  record Properties(Set<InstructionFlag> flags, long targetFlags) {}

  private final Map<String, OperandType> types;
  private final Map<String, TargetField> fields;
  private final Map<String, InstructionFlag> flagsByField = new HashMap<>();
  private final Map<String, OperandList> knownOperands = new HashMap<>();
  private final Map<String, Properties> knownProperties = new HashMap<>();

  RowReader(Map<String, OperandType> types, Map<String, TargetField> fields) {
    this.types = types;
    this.fields = fields;
    for (InstructionFlag flag : InstructionFlag.values()) {
      flagsByField.put(flag.name().replace("_", ""), flag);
    }
  }

  OperandList operands(String text) {
    OperandList operands = knownOperands.get(text);
    if (operands == null) {
      operands = new OperandList(text, types);
      knownOperands.put(text, operands);
    }
    return operands;
  }

  Properties properties(String text) {
    Properties properties = knownProperties.get(text);
    if (properties == null) {
      properties = readProperties(text);
      knownProperties.put(text, properties);
    }
    return properties;
  }

  private Properties readProperties(String text) {
    Set<InstructionFlag> flags = EnumSet.noneOf(InstructionFlag.class);
    long targetFlags = 0;
    for (StringTokenizer words = new StringTokenizer(text, " "); words.hasMoreTokens(); ) {
      String word = words.nextToken();
      int equals = word.indexOf('=');
      if (equals < 0) {
        flags.add(requireNonNull(flagsByField.get(word.toUpperCase(Locale.ROOT)), word));
      } else {
        TargetField field = requireNonNull(fields.get(word.substring(0, equals)), word);
        targetFlags |= field.flagsFor(word.substring(equals + 1));
      }
    }
    return new Properties(Collections.unmodifiableSet(flags), targetFlags);
  }
}
