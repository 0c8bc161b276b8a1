package dev.jtblgen.cli.internal;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.outputs.internal.Content;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * {@code jtblgen explain RECORD[.FIELD]}: how a record came to be, and where its values are from.
 */
final class ExplainAction implements Subcommand {
  static final String WORD = "explain";

  @Override
  public String usage() {
    return """
        Usage: jtblgen explain RECORD[.FIELD] [OPTION...] [FILE.td]
        Shows the defms and classes that made a record, and where each field got its value.

        Examples:
          jtblgen explain ADD RV32.td
          jtblgen explain ADD.Inst RV32.td
        """;
  }

  @Override
  public List<Option> sharedOptions() {
    return List.of(Invocation.INCLUDE, Invocation.DEFINE, Invocation.OUTPUT, Invocation.FORMAT);
  }

  @Override
  public int run(Invocation invocation) {
    List<String> words = invocation.arguments().positional();
    if (words.size() < 2 || (words.size() == 2 && words.get(1).endsWith(".td"))) {
      throw new CommandException("explain needs a record: jtblgen explain RECORD[.FIELD] FILE.td");
    }
    Optional<RecordSet> records = invocation.load(invocation.arguments().input(2));
    if (records.isEmpty()) {
      return 1;
    }
    invocation.writeOutput(Content.of(explain(records.get(), words.get(1))));
    return 0;
  }

  private static String explain(RecordSet records, String subject) {
    // A def's name may itself hold a dot.
    int dot = find(records, subject).isPresent() ? -1 : subject.lastIndexOf('.');
    String name = dot < 0 ? subject : subject.substring(0, dot);
    Definition record = find(records, name).orElseThrow(() -> unknownRecord(records, name));
    Explanation explanation = new Explanation(records, record);
    if (dot < 0) {
      return explanation.ofRecord();
    }
    String field = subject.substring(dot + 1);
    if (!record.hasField(field)) {
      List<String> known = record.fields().stream().map(Field::name).toList();
      throw new CommandException(
          "'" + name + "' has no field '" + field + "'" + Suggestions.didYouMean(field, known));
    }
    return explanation.ofField(record.field(field).orElseThrow());
  }

  private static Optional<Definition> find(RecordSet records, String name) {
    return records.find(name).or(() -> records.findClass(name));
  }

  private static CommandException unknownRecord(RecordSet records, String name) {
    List<String> known =
        Stream.concat(records.defs().stream(), records.classes().stream())
            .map(Definition::name)
            .toList();
    return new CommandException(
        "no def or class is named '" + name + "'" + Suggestions.didYouMean(name, known));
  }
}
