package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.BaseLibrary;
import dev.jtblgen.model.internal.common.Values;
import dev.jtblgen.model.internal.instruction.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads {@code Inst}. What cannot be read is left out; {@link AssemblyChecks} makes it an error.
 */
final class EncodingReader {
  private static final String WHAT = "encoding";

  private final UnsupportedRecords leftOut;
  private final ConventionsReader conventions;
  private final boolean isReversed;

  /**
   * llvm-tblgen turns all of {@code Inst} around, and not only the bits that {@code Size} keeps.
   */
  private final boolean reversesWholeField;

  EncodingReader(
      UnsupportedRecords leftOut,
      ConventionsReader conventions,
      boolean isReversed,
      BaseLibrary library) {
    this.reversesWholeField = isReversed && library.followsTblgen();
    this.leftOut = leftOut;
    this.conventions = conventions;
    this.isReversed = isReversed;
  }

  Optional<Encoding> read(Instruction instruction) {
    Definition record = instruction.record();
    String fault = fault(instruction);
    if (!fault.isEmpty()) {
      leftOut.add(WHAT, instruction.name(), fault);
    }
    if (!fault.isEmpty() || !Instruction.isEncoded(record)) {
      return Optional.empty();
    }
    List<Value> all = record.getBits("Inst").bits();
    List<Value> bits = new ArrayList<>();
    Map<String, Boolean> isOperand = new HashMap<>();
    for (int place = 0; place < instruction.size() * Byte.SIZE; place++) {
      Value bit = all.get(reversesWholeField ? all.size() - 1 - place : place);
      if (bit instanceof Value.Unresolved
          || (bit instanceof Value.FieldBit high && high.index() >= Long.SIZE)) {
        leftOut.add(WHAT, instruction.name(), "a bit of Inst is neither known nor an operand's");
        return Optional.empty();
      }
      boolean isStray =
          bit instanceof Value.FieldBit part
              && !isOperand.computeIfAbsent(
                  part.field(), name -> instruction.operands().find(name).isPresent());
      bits.add(isStray ? new Value.Unset() : bit);
    }
    Encoding encoding = Encoding.of(instruction, bits);
    return Optional.of(isReversed && !reversesWholeField ? encoding.reversed() : encoding);
  }

  private String fault(Instruction instruction) {
    Definition record = instruction.record();
    if (record.getBit("isPseudo")) {
      return "";
    }
    if (conventions.isIncomplete(record)) {
      return "C++ writes bytes that Inst does not have";
    }
    if (record.findDef("EncodingInfos").isPresent()) {
      return "the bits depend on the hardware mode";
    }
    if (record.findValue("Inst").orElse(null) instanceof Value.Dag) {
      return "Inst is a dag, not bits";
    }
    if (!Instruction.isEncoded(record)) {
      return "";
    }
    if (instruction.size() <= 0) {
      return "there is no Size";
    }
    return (long) instruction.size() * Byte.SIZE > record.getBits("Inst").width()
        ? "Inst has fewer bits than Size asks for"
        : "";
  }

  /** The bits of an operand's field that the record sets to 1, so that {@code Inst} lacks them. */
  static long presetOnes(Definition record, String field) {
    return record.findValue(field).orElse(null) instanceof Value.Bits own
        ? Values.knownOnes(own)
        : 0;
  }
}
