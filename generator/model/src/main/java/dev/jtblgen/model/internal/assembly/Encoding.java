package dev.jtblgen.model.internal.assembly;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The bits of one instruction.
 *
 * @param bits the lowest first; each is known, unset, or of the operand that {@code fields} gives
 * @param advised the bits of {@code SoftFail}
 */
record Encoding(
    Instruction instruction, List<Value> bits, BitSet advised, Map<String, Field> fields) {

  /** An operand that is encoded, and which of its bits are. */
  record Field(OperandList.Group group, long stored) {
    int width() {
      return Long.SIZE - Long.numberOfLeadingZeros(stored);
    }
  }

  /** The encoding with these bits, each of whose fields is an operand's and has at most 64. */
  static Encoding of(Instruction instruction, List<Value> bits) {
    List<Value> soft =
        instruction.record().findBits("SoftFail").map(Value.Bits::bits).orElse(List.of());
    BitSet advised = new BitSet();
    Map<String, Field> fields = new TreeMap<>();
    for (int place = 0; place < bits.size(); place++) {
      Value bit = bits.get(place);
      if (bit instanceof Value.FieldBit part) {
        Field known =
            fields.computeIfAbsent(
                part.field(),
                name -> new Field(instruction.operands().find(name).orElseThrow(), 0));
        fields.put(part.field(), new Field(known.group(), known.stored() | (1L << part.index())));
      } else if (bit instanceof Value.Bit && place < soft.size()) {
        advised.set(place, soft.get(place) instanceof Value.Bit mark && mark.isSet());
      }
    }
    return new Encoding(instruction, bits, advised, fields);
  }

  /** The same, with bit 0 as the highest. */
  Encoding reversed() {
    List<Value> turned = new ArrayList<>(bits);
    Collections.reverse(turned);
    BitSet places = new BitSet();
    advised.stream().forEach(place -> places.set(bits.size() - 1 - place));
    return new Encoding(instruction, turned, places, fields);
  }

  Definition record() {
    return instruction.record();
  }

  boolean isDecoded() {
    return !record().getBit("isCodeGenOnly") && !record().getBit("isAsmParserOnly");
  }

  /** What the runtime calls a group: a part by its flat name, whatever other name it has. */
  static String nameOf(OperandList.Group group, OperandList operands) {
    return group.isPart() ? operands.flat().get(group.first()).name() : group.name();
  }

  /** As in {@code imm[11:0] rs[4:0] 000}. */
  String layout() {
    return runs().stream().map(Run::text).collect(joining(" "));
  }

  /** Bits from {@code high} down to {@code low} that are written as one word. */
  record Run(int high, int low, String text) {}

  List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    int high = bits.size() - 1;
    for (int low = high; low >= 0; low--) {
      if (low == 0 || !continues(low)) {
        runs.add(new Run(high, low, text(high, low)));
        high = low - 1;
      }
    }
    return runs;
  }

  private boolean continues(int above) {
    Value next = bits.get(above - 1);
    if (bits.get(above) instanceof Value.FieldBit bit) {
      return next.equals(new Value.FieldBit(bit.field(), bit.index() - 1));
    }
    return bits.get(above).getClass() == next.getClass()
        && advised.get(above) == advised.get(above - 1);
  }

  private String text(int high, int low) {
    if (bits.get(high) instanceof Value.FieldBit bit) {
      Field field = fields.get(bit.field());
      return (field == null ? bit.field() : nameOf(field.group(), instruction.operands()))
          + "["
          + bit.index()
          + (high == low ? "" : ":" + (bit.index() - high + low))
          + "]";
    }
    StringBuilder digits = new StringBuilder();
    for (int index = high; index >= low; index--) {
      digits.append(bits.get(index));
    }
    return advised.get(high) ? "(" + digits + ")" : digits.toString();
  }

  /** A row of bit numbers, a row of contents, and a row that points at {@code marked}. */
  String diagram(BitSet marked) {
    StringBuilder numbers = new StringBuilder("\n  ");
    StringBuilder contents = new StringBuilder("\n  ");
    StringBuilder marks = new StringBuilder("\n  ");
    for (Run run : runs()) {
      String span = run.high() == run.low() ? "" + run.high() : run.high() + "-" + run.low();
      int width = Math.max(span.length(), run.text().length());
      boolean isMarked = !marked.get(run.low(), run.high() + 1).isEmpty();
      numbers.append("| ").append(span).append(" ".repeat(width - span.length() + 1));
      contents.append("| ").append(run.text()).append(" ".repeat(width - run.text().length() + 1));
      marks.append("  ").append((isMarked ? "^" : " ").repeat(width)).append(' ');
    }
    return numbers + "|" + contents + "|" + marks.toString().stripTrailing();
  }

  /** The bits that a {@code let} sets. */
  static BitSet placesOf(Assignment assignment) {
    BitSet places = new BitSet();
    assignment.bits().forEach(places::set);
    return places;
  }

  /** As in {@code bits 7-4, 0}. */
  static String describe(BitSet places) {
    List<String> runs = new ArrayList<>();
    for (int high = places.length() - 1; high >= 0; ) {
      int low = places.previousClearBit(high) + 1;
      runs.add(high == low ? "" + high : high + "-" + low);
      high = places.previousSetBit(low - 1);
    }
    return (places.cardinality() == 1 ? "bit " : "bits ") + String.join(", ", runs);
  }
}
