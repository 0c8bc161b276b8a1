package dev.jtblgen.model.internal.call;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.call.CallRulesModel.Convention;
import dev.jtblgen.model.internal.call.CallRulesModel.Library;
import dev.jtblgen.model.internal.call.CallRulesModel.Routine;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.register.RegisterReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the records of {@code jtblgen/Conventions.td}, which add to a {@code Machine}. */
final class CallRulesReader {
  private static final int LARGEST_AREA = 1 << 16;

  private final Description description;
  private final RecordNames names;
  private final RegisterReader registers;
  private final Definition machine;

  /** The unconditional {@code Convention} for C, whose fields the others inherit. */
  private Optional<Definition> base = Optional.empty();

  private CallRulesReader(Description description, RegisterReader registers, Definition machine) {
    this.description = description;
    this.names = description.names();
    this.registers = registers;
    this.machine = machine;
  }

  static CallRulesModel read(Description description, RegisterReader registers) {
    List<Definition> conventions =
        description.libraryRecords("Convention", "CalleePopsResultPointer");
    List<Definition> libraries =
        description.libraryRecords("LibraryProperties", "LongestInlineCopy");
    Optional<Definition> machine =
        description.libraryRecords("Machine", "StackPointer").stream().findFirst();
    if (machine.isEmpty()) {
      Stream.concat(conventions.stream(), libraries.stream())
          .forEach(
              each ->
                  description.report(
                      each.error(CallReader.TAG, "this has no effect until a Machine is defined")));
    }
    // The Machine's own reader reports that a convention is missing.
    if (machine.flatMap(it -> it.findDef("Arguments")).isEmpty()
        || machine.flatMap(it -> it.findDef("Results")).isEmpty()) {
      return new CallRulesModel(List.of(), List.of(), Optional.empty());
    }
    description.atMostOne(libraries, "LibraryProperties");
    CallRulesReader reader = new CallRulesReader(description, registers, machine.get());
    return new CallRulesModel(
        reader.conventions(conventions),
        reader.routines(),
        description.readEach(libraries, CallRulesReader::library).stream().findFirst());
  }

  private List<Convention> conventions(List<Definition> records) {
    Map<String, Definition> unconditional = new HashMap<>();
    for (Definition record : records) {
      for (String name : isConditional(record) ? List.<String>of() : record.getStrings("Names")) {
        Definition earlier = unconditional.putIfAbsent(name, record);
        if (earlier != null && !earlier.equals(record)) {
          description.reportClash(
              record, earlier, "both are for " + name + ", so one needs Predicates or ABIs");
        }
      }
    }
    base = Optional.ofNullable(unconditional.get("ccc"));
    List<Definition> preferred = new ArrayList<>(records);
    Collections.reverse(preferred);
    preferred.sort(Comparator.comparing(each -> !isConditional(each)));
    return description.readEach(preferred, this::convention);
  }

  private static boolean isConditional(Definition record) {
    return !record.getDefs("Predicates").isEmpty() || !record.getStrings("ABIs").isEmpty();
  }

  private Convention convention(Definition record) {
    List<String> keywords = record.getStrings("Names");
    for (String keyword : keywords) {
      if (!keyword.matches("\\w+|cc \\d+")) {
        throw error(
            record,
            "Names",
            "\"%s\" is no convention of the IR, as \"ccc\" and \"cc 10\" are".formatted(keyword));
      }
    }
    if (keywords.isEmpty() && record.getStrings("Routines").isEmpty()) {
      throw error(record, "Names", "nothing follows this convention: give it a name, or Routines");
    }
    return new Convention(
        keywords,
        record.getDefs("Predicates").stream()
            .map(each -> JavaCode.of(each, "CondString"))
            .filter(each -> !each.isBlank())
            .toList(),
        record.getStrings("ABIs"),
        record.getStrings("Routines"),
        Identifiers.method(names.of(inherited(record, "Arguments").orElseThrow())),
        Identifiers.method(names.of(inherited(record, "Results").orElseThrow())),
        inherited(record, "CalleeSaved")
            .map(each -> registers.members(each, "SaveList"))
            .orElse(List.of()),
        new CallRulesModel.Stack(
            area(record, "LinkageArea"),
            area(record, "HomeArea"),
            flag(record, "CalleePops"),
            flag(record, "CalleePopsResultPointer")),
        inherited(record, "ResultPointer").map(names::of),
        record);
  }

  private Stream<Definition> sources(Definition record) {
    return Stream.concat(Stream.of(record), base.stream());
  }

  private Optional<Definition> inherited(Definition record, String field) {
    return Stream.concat(sources(record), Stream.of(machine))
        .flatMap(each -> each.findDef(field).stream())
        .findFirst();
  }

  private boolean flag(Definition record, String field) {
    return sources(record).flatMap(each -> each.findBit(field).stream()).findFirst().orElse(false);
  }

  private int area(Definition record, String field) {
    long bytes =
        sources(record).flatMapToLong(each -> each.findInt(field).stream()).findFirst().orElse(0);
    if (bytes < 0 || bytes > LARGEST_AREA) {
      throw error(record, field, "an area has from 0 to " + LARGEST_AREA + " bytes");
    }
    return (int) bytes;
  }

  /** As in the Machine's own list, of two routines for one operation the later is used. */
  private List<Routine> routines() {
    Map<List<Object>, Definition> used = new LinkedHashMap<>();
    for (Definition each : machine.getDefs("LibraryCalls")) {
      used.put(
          List.of(each.getString("Operation"), each.getDef("Result"), each.getDefs("Operands")),
          each);
    }
    return used.values().stream()
        .filter(each -> each.isSubclassOf("RegisterLibraryCall") && each.hasField("Clobbers"))
        .map(
            each ->
                new Routine(
                    each.getString("Name"),
                    each.getString("Operation"),
                    names.of(each.getDefs("Inputs")),
                    names.of(each.getDefs("Outputs")),
                    each.findDefs("Clobbers").map(names::of),
                    each))
        .sorted(Comparator.comparing(Routine::name).thenComparing(Routine::operation))
        .toList();
  }

  private static Library library(Definition record) {
    for (String field : List.of("Double", "LongDouble")) {
      if (!record.getDef(field).name().matches("f(32|64|80|128)|ppcf128")) {
        throw error(record, field, "this must be a floating-point type of at least 32 bits");
      }
    }
    Optional<String> comparison = record.findDef("ComparisonResult").map(Definition::name);
    if (comparison.filter(type -> !type.matches("i(8|16|32|64)")).isPresent()) {
      throw error(record, "ComparisonResult", "this must be i8, i16, i32 or i64");
    }
    Optional<Long> longest = record.findInt("LongestInlineCopy").stream().boxed().findFirst();
    if (longest.filter(bytes -> bytes < 0 || bytes > Integer.MAX_VALUE).isPresent()) {
      throw error(record, "LongestInlineCopy", longest.get() + " is no number of bytes");
    }
    return new Library(
        comparison,
        record.getBit("HasMath"),
        record.getDef("Double").name(),
        record.getDef("LongDouble").name(),
        longest.map(Long::intValue));
  }

  private static DiagnosticException error(Definition record, String field, String message) {
    return Description.error(record, field, CallReader.TAG, message);
  }
}
