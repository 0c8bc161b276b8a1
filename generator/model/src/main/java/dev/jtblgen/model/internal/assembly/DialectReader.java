package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Reads the order of an instruction's bytes, and the language of the assembler. */
final class DialectReader {
  /** The fields of a machine's syntax, each with the directive of GNU's that does its job. */
  private static final Map<String, String> DIRECTIVES =
      Map.ofEntries(
          Map.entry("TextSection", ".text"),
          Map.entry("DataSection", ".data"),
          Map.entry("ReadOnlySection", ".rodata"),
          Map.entry("ZeroSection", ".bss"),
          Map.entry("Align", ".balign"),
          Map.entry("Global", ".globl"),
          Map.entry("Weak", ".weak"),
          Map.entry("Data8", ".byte"),
          Map.entry("Data16", ".2byte"),
          Map.entry("Data32", ".4byte"),
          Map.entry("Data64", ".8byte"),
          Map.entry("Zeros", ".zero"));

  /**
   * If one directive opens several of these sections, the assembler takes the first, which can hold
   * the contents of the others.
   */
  private static final List<String> SECTIONS = List.of(".text", ".data", ".rodata", ".bss");

  private DialectReader() {}

  static AssemblyModel.StorageOrder order(Description description, Definition target) {
    Optional<Definition> set = target.findDef("InstructionSet");
    if (set.isEmpty() || !description.library().hasExtensions()) {
      return new AssemblyModel.StorageOrder(false, 0, false, false);
    }
    long unit = set.get().getInt("UnitSize");
    if (unit < 0 || unit > Byte.MAX_VALUE) {
      throw Description.error(
          set.get(), "UnitSize", "instruction-size", "a unit cannot have " + unit + " bytes");
    }
    return new AssemblyModel.StorageOrder(
        set.get().getBit("isBigEndian"),
        (int) unit,
        set.get().getBit("isHighUnitFirst"),
        set.get().getBit("hasBigEndianData"));
  }

  /** Whether bit 0 of {@code Inst} is its highest, as in PowerPC's manuals. */
  static boolean isReversed(Definition target) {
    return target
        .findDef("InstructionSet")
        .filter(it -> it.getBit("isLittleEndianEncoding"))
        .isPresent();
  }

  static Map<String, List<String>> otherNames(RegisterModel registers) {
    Map<String, List<String>> names = new TreeMap<>(Identifiers.NATURAL_ORDER);
    for (RegisterModel.Register register : registers.registers()) {
      List<String> others = register.otherNames().stream().filter(it -> !it.isEmpty()).toList();
      if (!others.isEmpty()) {
        names.put(register.name(), others);
      }
    }
    return names;
  }

  static AssemblyModel.Dialect dialect(
      Description description, Definition target, RegisterModel registers) {
    Optional<Definition> syntax =
        description.records().derivedFrom("Machine").stream()
            .findFirst()
            .flatMap(it -> it.findDef("Syntax"));
    SortedMap<String, String> directives = new TreeMap<>();
    DIRECTIVES.forEach(
        (field, gnu) -> {
          String own =
              syntax
                  .flatMap(it -> it.findString(field))
                  .orElse("")
                  .replaceFirst("\\s+\\$x$", "")
                  .strip();
          if (own.matches("[\\w.]+") && !own.equals(gnu) && !SECTIONS.contains(own)) {
            directives.merge(
                own,
                gnu,
                BinaryOperator.minBy(
                    Comparator.<String>comparingInt(SECTIONS::indexOf)
                        .thenComparing(Comparator.naturalOrder())));
          }
        });
    String comment =
        target.getDefs("AssemblyParserVariants").stream()
            .map(it -> it.getString("CommentDelimiter"))
            .filter(it -> !it.isEmpty())
            .findFirst()
            .orElse("#");
    Optional<Definition> stated = DirectiveReader.dialect(description);
    boolean isNarrow = registers.classes().stream().allMatch(it -> it.size() <= Short.SIZE);
    return new AssemblyModel.Dialect(
        syntax.map(it -> it.getString("CommentString")).orElse(comment),
        syntax.map(it -> it.getString("PrivatePrefix")).orElse(".L"),
        isNarrow ? Short.BYTES : Integer.BYTES,
        directives,
        DirectiveReader.templates(description, syntax, directives),
        stated.map(it -> it.getInt("FunctionAddressBits")).orElse(0L),
        stated.filter(it -> it.getBit("DotFollowsInstruction")).isPresent(),
        stated.stream()
            .flatMap(it -> Stream.of("HexPrefix", "HexSuffix", "BinaryPrefix").map(it::getString))
            .toList());
  }
}
