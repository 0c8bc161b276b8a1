package dev.jtblgen.emit.internal.diff;

import dev.jtblgen.lang.Definition;
import java.util.List;

/** What a record is to a reader, in the order of a report. */
enum Category {
  INSTRUCTION("instruction", "Instruction", "AsmString", "AsmString Pattern Predicates Inst"),
  PATTERN("pattern", "Pattern", "PatternToMatch", "ResultInstrs Predicates"),
  EXPANSION("expansion", "Expansion", "PatternToMatch", "Replacement Predicates"),
  BEHAVIOUR("behaviour", "BehaviourOf", "Subject", "Behaviour"),
  ALIAS("alias", "InstAlias", "AsmString", "ResultInst Predicates"),
  REGISTER("register", "Register", "AsmName", "AsmName HWEncoding SubRegs"),
  REGISTER_CLASS("register class", "RegisterClass", "", "RegTypes MemberList"),
  FEATURE("feature", "SubtargetFeature", "Name", "Name Desc Implies"),
  ATTRIBUTE("attribute", "SubtargetAttribute", "Name", "Default Formula"),
  PROCESSOR("processor", "Processor", "Name", "Features"),
  PREDICATE("predicate", "Predicate", "", "CondString AssemblerCondDag"),
  RECORD("record", "", "", "");

  final String word;
  private final String className;

  /** The field by which an anonymous record is recognized after it has changed; may be empty. */
  final String identity;

  private final String summary;

  Category(String word, String className, String identity, String summary) {
    this.word = word;
    this.className = className;
    this.identity = identity;
    this.summary = summary;
  }

  static Category of(Definition record) {
    for (Category each : values()) {
      if (each != RECORD && record.isSubclassOf(each.className)) {
        return each;
      }
    }
    return RECORD;
  }

  /** The fields that a report shows for a record that is added or removed. */
  List<String> summary() {
    return summary.isEmpty() ? List.of() : List.of(summary.split(" "));
  }

  /** Whether its meaning may lie in which classes it has, and not in its fields alone. */
  boolean dependsOnClasses() {
    return this == RECORD || this == ATTRIBUTE;
  }

  /** Whether users know it by its {@code Name} field, whatever the def is called. */
  boolean isKeyed() {
    return this == PROCESSOR || this == ATTRIBUTE;
  }

  String plural() {
    return word + (word.endsWith("s") ? "es" : "s");
  }
}
