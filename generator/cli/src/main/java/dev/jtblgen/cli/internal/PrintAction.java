package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.SetEvaluator;
import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.outputs.internal.Content;
import java.util.List;
import java.util.Optional;

/** The actions that print records as llvm-tblgen does. */
@SuppressWarnings("ImmutableEnumChecker") // Option is immutable.
enum PrintAction implements Action {
  RECORDS("print-records", "Print every class and def (the default)"),
  JSON("dump-json", "Print every def as JSON"),
  ENUMS("print-enums", "Print the names of the defs of a class"),
  SETS("print-sets", "Print the members of each def of the class Set"),
  NOTHING("null-backend", "Only read the description");

  private final Option selector;

  PrintAction(String name, String help) {
    this.selector = Option.flag(name, help);
  }

  @Override
  public List<Option> selectors() {
    return List.of(selector);
  }

  @Override
  public int run(Invocation invocation) {
    String className =
        this == ENUMS ? invocation.arguments().required(Invocation.CLASS, selector) : "Set";
    Optional<RecordSet> loaded = invocation.load();
    if (loaded.isEmpty()) {
      return 1;
    }
    RecordSet records = loaded.get();
    Content content =
        switch (this) {
          case RECORDS -> records::printRecords;
          case JSON -> records::dumpJson;
          case ENUMS -> Content.of(enums(records, className));
          case SETS -> Content.of(sets(records, className));
          case NOTHING -> Content.of("");
        };
    invocation.endPhase("Backend overall");
    invocation.writeOutput(content);
    return 0;
  }

  private static List<Definition> defsOf(RecordSet records, String className) {
    if (records.findClass(className).isEmpty()) {
      List<String> known = records.classes().stream().map(Definition::name).toList();
      throw new CommandException(
          "the class '"
              + className
              + "' is not defined"
              + Suggestions.didYouMean(className, known));
    }
    return records.derivedFrom(className).stream().sorted(Definition.NUMERIC_NAME_ORDER).toList();
  }

  private static String enums(RecordSet records, String className) {
    StringBuilder text = new StringBuilder();
    for (Definition def : defsOf(records, className)) {
      text.append(def.name()).append(", ");
    }
    return text.append('\n').toString();
  }

  private static String sets(RecordSet records, String className) {
    SetEvaluator sets = new SetEvaluator(records).addFieldExpander(className, "Elements");
    StringBuilder text = new StringBuilder();
    for (Definition set : defsOf(records, className)) {
      text.append(set.name()).append(" = [");
      for (Definition member : sets.expand(set).orElseThrow()) {
        text.append(' ').append(member.name());
      }
      text.append(" ]\n");
    }
    return text.toString();
  }
}
