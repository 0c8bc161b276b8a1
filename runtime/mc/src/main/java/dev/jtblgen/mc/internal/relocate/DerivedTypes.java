package dev.jtblgen.mc.internal.relocate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.internal.encode.Operators;
import dev.jtblgen.mc.internal.encode.Part;
import dev.jtblgen.mc.internal.relocate.RelocationType.Origin;
import dev.jtblgen.mc.internal.relocate.RelocationType.Write;
import dev.jtblgen.mc.internal.table.ElfDraft;
import dev.jtblgen.mc.internal.table.TypeDraft.Action;
import dev.jtblgen.mc.internal.table.TypeDraft.Base;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The relocation types that a description does not state. Each object numbers its own, and says in
 * a section what each number means. So no edit of the description can change a number's meaning.
 */
public final class DerivedTypes {
  public static final String SECTION = ".jtblgen.relocations";

  private static final String SEPARATOR = "; ";
  private static final Pattern ROW =
      Pattern.compile(
          "(?<number>\\d{1,9}): (?<action>set|subtract)"
              + "(?: from (?<origin>-?\\d{1,9}) by (?<alignment>[1-9]\\d{0,8}))?"
              + "(?: within (?<least>-?\\d+) to (?<most>-?\\d+) by (?<step>[1-9]\\d*))?"
              + "; (?<field>[^;]+)(?<parts>(?:; .+)?)");
  private static final Pattern ARITHMETIC =
      Pattern.compile("\\((?:x (\\S+) (-?\\d+)|(-?\\d+) (\\S+) x)\\)");

  private final Abi abi;
  private final Map<String, Integer> numbers = new LinkedHashMap<>();

  /** Starts the table of a new object. */
  public DerivedTypes(Abi abi) {
    this.abi = abi;
  }

  static RelocationType type(
      Action action,
      @Nullable Origin origin,
      @Nullable ImmediateRange bound,
      List<Part> parts,
      Field field) {
    String name =
        parts.isEmpty()
            ? (origin == null ? "the address" : "the target")
            : Part.around(parts, "symbol");
    return new RelocationType(
        action == Action.SUBTRACT ? "the difference" : name,
        action,
        Base.ADDRESS,
        origin,
        List.of(new Write(0, parts, field)),
        true,
        bound,
        true);
  }

  /** The number of a type in this object, unless all the spare numbers are taken. */
  public OptionalInt numberOf(RelocationType type) {
    int next = abi.elf.firstSpareType + numbers.size();
    String text = describe(type);
    if (next <= abi.elf.lastSpareType) {
      numbers.putIfAbsent(text, next);
    }
    Integer number = numbers.get(text);
    return number == null ? OptionalInt.empty() : OptionalInt.of(number);
  }

  private static String describe(RelocationType type) {
    Write write = type.writes().get(0);
    Origin origin = type.origin();
    StringBuilder text = new StringBuilder(type.action() == Action.SET ? "set" : "subtract");
    text.append(origin == null ? "" : " from " + origin.offset() + " by " + origin.alignment());
    text.append(type.bound() == null ? "" : " within " + type.bound());
    text.append(SEPARATOR).append(write.field().signature());
    write.parts().forEach(part -> text.append(SEPARATOR).append(describe(part)));
    return text.toString();
  }

  /** Several Relocations that only steps use may have the same text, or none. */
  private static String describe(Part part) {
    return part.around("x") + (part instanceof Part.Named ? " as " + Fingerprint.of(part::of) : "");
  }

  /** The section, as strings that end in zeros: the target's name, and then a row for each type. */
  public Optional<ElfSection> toSection() {
    if (numbers.isEmpty() && abi.elf.machine != ElfDraft.NO_MACHINE) {
      return Optional.empty();
    }
    StringBuilder text = new StringBuilder(abi.elf.target).append('\0');
    numbers.forEach((row, number) -> text.append(number).append(": ").append(row).append('\0'));
    return Optional.of(
        ElfSection.of(SECTION, ElfSection.EXCLUDE, 1, text.toString().getBytes(UTF_8), List.of()));
  }

  /** The types that an object has derived, by their numbers. */
  static Map<Integer, RelocationType> read(Abi abi, ElfFile object)
      throws MalformedObjectException {
    Map<Integer, RelocationType> types = new HashMap<>();
    Optional<ElfSection> section = object.section(SECTION);
    if (section.isEmpty()) {
      return types;
    }
    List<String> rows = List.of(section.get().data().text().split("\0", -1));
    if (abi.elf.machine == ElfDraft.NO_MACHINE && !rows.get(0).equals(abi.elf.target)) {
      throw new MalformedObjectException(
          "it is for the target '%s', not for '%s'".formatted(rows.get(0), abi.elf.target));
    }
    for (String row : rows.subList(1, Math.max(1, rows.size() - 1))) {
      Matcher words = ROW.matcher(row);
      if (!words.matches()) {
        throw damaged();
      }
      try {
        types.put(Integer.valueOf(words.group("number")), parse(abi, words));
      } catch (NumberFormatException tooLong) {
        throw damaged();
      }
    }
    return types;
  }

  private static RelocationType parse(Abi abi, Matcher words) throws MalformedObjectException {
    Field field =
        abi.fieldWith(words.group("field"))
            .orElseThrow(() -> stale("an operand's field has changed"));
    List<Part> parts = new ArrayList<>();
    for (String text : words.group("parts").split(SEPARATOR, -1)) {
      if (!text.isEmpty()) {
        parts.add(part(abi, text).orElseThrow(() -> stale("a Relocation has changed")));
      }
    }
    return type(
        words.group("action").equals("set") ? Action.SET : Action.SUBTRACT,
        words.group("origin") == null
            ? null
            : new Origin(
                Integer.parseInt(words.group("origin")),
                Integer.parseInt(words.group("alignment"))),
        words.group("least") == null
            ? null
            : ImmediateRange.of(
                Long.parseLong(words.group("least")),
                Long.parseLong(words.group("most")),
                Long.parseLong(words.group("step"))),
        parts,
        field);
  }

  private static Optional<Part> part(Abi abi, String text) {
    for (Relocation each : abi.table.dialect.relocations()) {
      Part named = new Part.Named(each);
      if (each.pooledBytes() == 0 && describe(named).equals(text)) {
        return Optional.of(named);
      }
    }
    Matcher words = ARITHMETIC.matcher(text);
    if (!words.matches()) {
      return Optional.empty();
    }
    boolean isConstantFirst = words.group(1) == null;
    String operator = words.group(isConstantFirst ? 4 : 1);
    long constant = Long.parseLong(words.group(isConstantFirst ? 3 : 2));
    boolean mayDivideByZero = Operators.divides(operator) && (isConstantFirst || constant == 0);
    return Operators.ALL.contains(operator) && !mayDivideByZero
        ? Optional.of(new Part.Arithmetic(operator, constant, isConstantFirst))
        : Optional.empty();
  }

  private static MalformedObjectException damaged() {
    return new MalformedObjectException("the section " + SECTION + " is damaged");
  }

  private static MalformedObjectException stale(String reason) {
    return new MalformedObjectException(
        "it is from another version of the description (" + reason + "); assemble it again");
  }
}
