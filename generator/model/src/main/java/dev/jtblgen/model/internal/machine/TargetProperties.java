package dev.jtblgen.model.internal.machine;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the {@code TargetProperties} records say, with a default for each field that none sets.
 *
 * @param holding the bits that are set, as constants of the runtime's {@code TargetProperty}
 */
public record TargetProperties(
    List<String> holding, Optional<String> truthType, SubtargetHardware hardware) {
  private static final String TAG = "target-properties";
  private static final String TRUTH_TYPE = "TruthType";

  /** The default is {@code withMachine} if there is a {@code Machine}, and else its opposite. */
  private enum Bit {
    ASSEMBLER_ADDS_OFFSETS("AssemblerAddsOffsets", true),
    COMBINES_FLOAT_COMPARISONS("CombinesFloatComparisons", true),
    COMPUTES_CONSTANTS("ComputesConstants", true),
    HAS_OPENCL_BUILTINS("HasOpenCLBuiltins", false),
    IS_SINGLE_THREADED("IsSingleThreaded", true),
    OMITS_AVAILABLE_EXTERNALLY("OmitsAvailableExternally", true);

    private final String field;
    private final boolean withMachine;

    Bit(String field, boolean withMachine) {
      this.field = field;
      this.withMachine = withMachine;
    }
  }

  /** Reads and checks the records. */
  public static TargetProperties read(
      Description description,
      RegisterModel registers,
      Optional<MachineModel> machine,
      SelectionModel selection) {

    List<Definition> records = description.libraryRecords("TargetProperties", TRUTH_TYPE);
    List<String> holding = new ArrayList<>();
    for (Bit bit : Bit.values()) {
      if (lastToSet(bit.field, records)
          .map(record -> record.getBit(bit.field))
          .orElse(
              bit.withMachine == machine.isPresent()
                  && !(bit == Bit.ASSEMBLER_ADDS_OFFSETS && cutsAddressesSmall(description)))) {
        holding.add(bit.name());
      }
    }
    if (selection.patterns().stream().anyMatch(each -> movesPointer(each.match()))) {
      holding.add("INCREMENTS_POINTERS");
    }
    return new TargetProperties(
        List.copyOf(holding),
        lastToSet(TRUTH_TYPE, records)
            .map(record -> statedTruthType(record, registers))
            .or(() -> machine.map(it -> naturalInteger(it.pointerType(), registers))),
        SubtargetHardware.read(description, registers, machine));
  }

  /**
   * An object file may keep a symbol's offset in the field that takes a part of the address. If the
   * address is built from more than two such fields, assemblers silently drop the offset's upper
   * bits.
   */
  private static boolean cutsAddressesSmall(Description description) {
    return description.records().derivedFrom("Steps").stream()
        .filter(each -> each.hasField("Steps"))
        .anyMatch(each -> relocationsIn(each.getDags("Steps").stream()).distinct().count() > 2);
  }

  private static Stream<Definition> relocationsIn(Stream<? extends Value> values) {
    return values
        .filter(Value.Dag.class::isInstance)
        .map(Value.Dag.class::cast)
        .flatMap(
            dag ->
                Stream.concat(
                    dag.operatorDef().filter(it -> it.isSubclassOf("Relocation")).stream(),
                    relocationsIn(dag.arguments().stream().map(Value.Argument::value))));
  }

  private static boolean movesPointer(Match match) {
    return match.rootOperation().endsWith("_INCREMENT")
        || match.operands().stream().anyMatch(TargetProperties::movesPointer);
  }

  private static Optional<Definition> lastToSet(String field, List<Definition> records) {
    return records.stream()
        .filter(each -> each.findValue(field).isPresent())
        .reduce((earlier, later) -> later);
  }

  private static String statedTruthType(Definition record, RegisterModel registers) {
    String type = record.getDef(TRUTH_TYPE).name();
    if (!type.matches("i\\d+") || !isHeld(type, registers)) {
      throw Description.error(
          record, TRUTH_TYPE, TAG, type + " is not an integer that an allocatable class holds");
    }
    return type;
  }

  private static String naturalInteger(String pointer, RegisterModel registers) {
    return pointer.equals("i64") && isHeld("i32", registers) ? "i32" : pointer;
  }

  private static boolean isHeld(String type, RegisterModel registers) {
    return registers.classes().stream()
        .anyMatch(each -> each.isAllocatable() && each.types().contains(type));
  }
}
