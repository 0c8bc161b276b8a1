package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.lang.internal.base.Cancellation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The records of one description, with what has been found while they are read. */
public final class Description {
  /** The tag of a note on something that is not generated. */
  public static final String LEFT_OUT = "left-out";

  /** What generated code, or code in the base library, names without a package. */
  private static final String TYPES_IN_USE =
      "AddressSpace First Argument Condition Enum IllegalArgumentException Line List Long Math Node Object"
          + " Operation AssemblyTable Optional OptionalLong Override Relocation Selection Step String TABLE ValueType N Imm Width";

  /** What follows the target's name in the names of its classes. */
  private static final Pattern CLASS_SUFFIX =
      Pattern.compile(
          "(Feature|Opcode|Register|RegisterClass|SubRegisterIndex)(Parts)?|AsmWriter(Variant\\d+)?"
              + "|CallingConventions|Expander|Hooks|InstructionInfo|RegisterInfo|Selector"
              + "|HardwareMode|RegisterNames|Assembly|Behaviours|Relocations|Subtarget|Tables|Provider");

  /** The methods of {@code AssemblyHooks}, but for the printer, which a description may name. */
  private static final Set<String> INHERITED_HOOKS =
      Set.of(
          "bytesToSkip configure expand faultOf finishDecoding parseOperand valueOfLabel"
              .split(" "));

  private final RecordSet records;
  private final String targetName;
  private final Set<String> types = new HashSet<>(List.of(TYPES_IN_USE.split(" ")));
  private final RecordNames names;
  private final BaseLibrary library;
  private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
  private final SortedSet<Hook> hooks =
      new TreeSet<>(
          Comparator.comparing(Hook::name)
              .thenComparing(Hook::kind)
              .thenComparing(it -> it.parameters().toString()));
  private final Map<List<Object>, HookCall> calls = new HashMap<>();

  public Description(RecordSet records, Definition target) {
    this(records, Identifiers.type(new RecordNames(records).of(target)));
  }

  /** For a description that may have no target, whose name is then empty. */
  public Description(RecordSet records, String targetName) {
    this.records = records;
    this.names = new RecordNames(records);
    this.targetName = targetName;
    this.library = BaseLibrary.of(records);
    if (!library.codeIsJava()) {
      types.add(targetName + "Target");
    }
  }

  /** An error about one field, to be thrown. */
  public static DiagnosticException error(
      Definition record, String field, String tag, String message) {
    return new DiagnosticException(record.errorAt(field, tag, message));
  }

  public RecordSet records() {
    return records;
  }

  public RecordNames names() {
    return names;
  }

  /** What the names of generated classes start with. */
  public String targetName() {
    return targetName;
  }

  /** Whether generated code names a type so, which nothing else may then be called. */
  public boolean isType(String name) {
    return types.contains(name)
        || (name.startsWith(targetName)
            && CLASS_SUFFIX.matcher(name.substring(targetName.length())).matches());
  }

  /** Takes a name for a new type, or returns false if it is in use. */
  public boolean claimType(String name) {
    return !isType(name) && types.add(name);
  }

  public BaseLibrary library() {
    return library;
  }

  /** Whether a required hook has the name of one in {@code AssemblyHooks}, and would hide that. */
  public boolean hidesAssemblyHooks() {
    return library.codeIsJava()
        && hooks.stream()
            .anyMatch(
                it -> INHERITED_HOOKS.contains(it.name()) || it.name().equals("printOperand"));
  }

  /** The records of a class, sorted by identifier. Two with one identifier are an error. */
  public List<Definition> sorted(String className, Comparator<String> order) {
    SortedMap<String, Definition> byName = new TreeMap<>(order);
    for (Definition record : records.derivedFrom(className)) {
      Definition other = byName.putIfAbsent(names.of(record), record);
      if (other != null) {
        reportClash(record, other, "both are " + names.of(record) + " in Java");
      }
    }
    return List.copyOf(byName.values());
  }

  /**
   * The records of a class of the library, in the order of the source. A description that does not
   * include the class may have its own class of that name, and {@code field} tells the two apart.
   */
  public List<Definition> libraryRecords(String className, String field) {
    return records.derivedFrom(className).stream()
        .filter(each -> each.hasField(field))
        .sorted(Definition.DEFINITION_ORDER)
        .toList();
  }

  /** The record of a class of the library that may have only one. A second is reported. */
  public Optional<Definition> onlyLibraryRecord(String className, String field) {
    return atMostOne(libraryRecords(className, field), className);
  }

  /** The first of the records of a class that may have only one. A second is reported. */
  public Optional<Definition> atMostOne(List<Definition> found, String className) {
    if (found.size() > 1) {
      reportClash(found.get(1), found.get(0), "a description has only one " + className);
    }
    return found.stream().findFirst();
  }

  /** Reports two records that cannot both stand. */
  public void reportClash(Definition record, Definition other, String reason) {
    String message = "'" + record.name() + "' clashes with '" + other.name() + "': " + reason;
    report(record.error("name-clash", message).withNote(other.span(), "the other one is here"));
  }

  /** Reads each record. One that is at fault is reported and left out, and the rest go on. */
  public <T> List<T> readEach(List<Definition> several, Function<Definition, T> reader) {
    List<T> results = new ArrayList<>();
    for (Definition record : several) {
      Cancellation.check();
      try {
        results.add(reader.apply(record));
      } catch (DiagnosticException fault) {
        report(fault.diagnostic());
      }
    }
    return List.copyOf(results);
  }

  public void report(Diagnostic diagnostic) {
    diagnostics.add(diagnostic);
  }

  /** Warns about a field, unless the record lists the tag in its {@code NoWarn}. */
  public void warn(Definition record, String field, String tag, String message) {
    if (!record.findStrings("NoWarn").orElse(List.of()).contains(tag)) {
      report(record.warningAt(field, tag, message));
    }
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics.stream().map(names::reword).toList();
  }

  public boolean hasErrors() {
    return diagnostics.stream().anyMatch(Diagnostic::isError);
  }

  /** Notes that hand-written code is needed, and returns the name of its method. */
  public String requireHook(Hook.Kind kind, String name, int detail) {
    String method = Identifiers.method(name.replaceAll("\\W+", "_").replaceAll("_$", ""));
    hooks.add(new Hook(kind, method, detail, List.of()));
    return method;
  }

  /**
   * Notes that a hook is needed whose name may have template arguments, and returns the call.
   *
   * @param otherwise its name if {@code text} is empty, or is more than a name
   */
  public HookCall callHook(Hook.Kind kind, String text, String otherwise) {
    return calls.computeIfAbsent(
        List.of(kind, text, otherwise),
        key -> {
          HookCall call =
              HookCall.parse(text, this)
                  .orElseGet(() -> new HookCall(Identifiers.method(otherwise), List.of()));
          boolean isTaken = !library.codeIsJava() && INHERITED_HOOKS.contains(call.name());
          String name = call.name() + (isTaken ? "_" : "");
          hooks.add(new Hook(kind, name, 0, call.types()));
          return new HookCall(name, call.arguments());
        });
  }

  /** Tells the user of something that is not generated. */
  public void leaveOut(String what, String why) {
    report(leftOut(what, why));
  }

  /** A note that something is not generated. */
  public static Diagnostic leftOut(String what, String why) {
    String message = "left out " + what + ": " + why;
    return Diagnostic.of(Severity.NOTE, LEFT_OUT, message);
  }

  public List<Hook> hooks() {
    return List.copyOf(hooks);
  }
}
