package dev.jtblgen.mc.internal.table;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.hooks.Hook;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One way to write an instruction. Its strings are taken apart when they are first needed. */
public final class Form {
  /** For an alias, that of the instruction that it stands for. */
  public final InstructionDescriptor descriptor;

  public final boolean isAlias;
  public final List<OperandDescriptor> operands;
  public final List<Step> steps;
  public final String syntax;

  /** What the subtarget lacks for it, or empty. */
  public final String missing;

  public final String namespace;
  public final int priority;
  public final boolean isDecoded;
  public final boolean isLastResort;
  final boolean isRead;

  /** Whether the encoding also depends on C++ that the description does not name. */
  public final boolean isUnfinished;

  public final boolean hasFinalDecoder;
  public final int predicateCount;

  /** For a compression, the short instruction; its step is the long one. */
  final @Nullable Step compressed;

  public final Hook.@Nullable InstructionDecoder decoding;
  public final Hook.@Nullable PostEncoder adjustment;
  private final Map<String, Style> styles;
  private final Map<String, Long> presets;
  private final Map<String, MachineOperand> constants;
  private final String bits;
  private final BitLayout.Order order;

  // These are immutable, so threads that race do no more than repeat the work.
  private @Nullable BitLayout layout;
  private @Nullable List<Piece> pieces;
  private @Nullable ByIndex resolved;

  /** A field of the bits, with the first of the operands that it stands for. */
  public record Stored(BitLayout.Field field, int index, @Nullable Style style, long preset) {
    public int parts() {
      return style == null ? 1 : style.parts;
    }

    /** The bits of the operand that are stored or always set. */
    public long bits() {
      return field.stored | preset;
    }
  }

  /** The properties that the description gives by operand name, looked up by operand index. */
  @SuppressWarnings("ArrayRecordComponent") // It is private, and never compared.
  private record ByIndex(
      int[] partners, @Nullable Style[] styles, List<Stored> stored, List<Slot> unstored) {}

  /** A piece of the syntax: literal text, or an operand. */
  public sealed interface Piece {}

  public record Text(String text) implements Piece {}

  public record Slot(int index, @Nullable Style style, String modifier) implements Piece {}

  public Form(Draft draft, InstructionInfo instructions, BitLayout.Order order) {
    Step result = draft.result;
    isAlias = result != null;
    descriptor =
        instructions.describe(result != null ? result.opcode() : requireNonNull(draft.opcode));
    operands = isAlias ? List.copyOf(draft.operands) : descriptor.operands();
    steps = result != null ? List.of(result) : descriptor.steps();
    syntax = draft.syntax;
    missing = draft.missing;
    namespace = draft.namespace;
    priority = draft.priority;
    isDecoded = draft.isDecoded && !draft.bits.isEmpty();
    isLastResort = draft.isLastResort;
    isRead = draft.isRead;
    isUnfinished = draft.isUnfinished;
    decoding = draft.decoding;
    adjustment = draft.adjustment;
    hasFinalDecoder = draft.hasFinalDecoder;
    predicateCount = draft.predicateCount;
    compressed = draft.compressed;
    presets = draft.presets;
    constants = draft.constants;
    styles = draft.styles;
    bits = draft.bits;
    this.order = order;
  }

  public String name() {
    return descriptor.opcode().name();
  }

  public boolean hasBits() {
    return !bits.isEmpty();
  }

  /** Whether the form has bits or steps. If it has neither, only a hook can expand it. */
  public boolean isEncoded() {
    return hasBits() || !steps.isEmpty();
  }

  public BitLayout layout() {
    BitLayout known = layout;
    if (known == null) {
      known = new BitLayout(bits, order);
      layout = known;
    }
    return known;
  }

  public List<Stored> stored() {
    return resolved().stored();
  }

  /** The operands that have no field, and whose values come from a hook. */
  public List<Slot> unstored() {
    return resolved().unstored();
  }

  /** The style of the operand that starts at {@code index}. */
  public @Nullable Style styleAt(int index) {
    return resolved().styles()[index];
  }

  /** The operand that must be the same as the one at {@code index}, or -1. */
  public int partnerOf(int index) {
    return resolved().partners()[index];
  }

  private ByIndex resolved() {
    ByIndex known = resolved;
    if (known == null) {
      known = resolve();
      resolved = known;
    }
    return known;
  }

  private ByIndex resolve() {
    int[] partners = new int[operands.size()];
    Arrays.fill(partners, -1);
    for (int index = 0; index < partners.length; index++) {
      int output = operands.get(index).tiedTo().orElse(-1);
      if (output >= 0) {
        partners[index] = output;
        partners[output] = partners[output] < 0 ? index : partners[output];
      }
    }
    List<Stored> stored = new ArrayList<>();
    BitSet covered = new BitSet();
    for (BitLayout.Field field : hasBits() ? layout().fields : List.<BitLayout.Field>of()) {
      Stored place =
          new Stored(
              field,
              indexOf(field.name),
              styles.get(field.name),
              presets.getOrDefault(field.name, 0L));
      stored.add(place);
      covered.set(place.index(), place.index() + place.parts());
    }
    @Nullable Style[] byIndex = new Style[partners.length];
    List<Slot> unstored = new ArrayList<>();
    for (Map.Entry<String, Style> each : new TreeMap<>(styles).entrySet()) {
      int index = indexOf(each.getKey());
      byIndex[index] = byIndex[index] == null ? each.getValue() : byIndex[index];
      if (hasBits()
          && each.getValue().implied != null
          && covered.get(index, index + each.getValue().parts).isEmpty()
          && (partners[index] < 0 || !covered.get(partners[index]))) {
        unstored.add(new Slot(index, each.getValue(), ""));
      }
    }
    return new ByIndex(partners, byIndex, List.copyOf(stored), List.copyOf(unstored));
  }

  /** Whether a linker can fill a field: the field holds a number, and no hook computes its bits. */
  public boolean mayHoldSymbol(Stored place) {
    Style style = place.style();
    return adjustment == null
        && (style == null || style.encoding == null)
        && !(operands.get(place.index()).type() instanceof OperandType.InRegister);
  }

  /** The flat operand that has a name, or the first part of a compound one. */
  public int indexOf(String name) {
    for (int index = 0; index < operands.size(); index++) {
      String candidate = operands.get(index).name();
      if (candidate.startsWith(name)
          && (candidate.length() == name.length() || candidate.charAt(name.length()) == '.')) {
        return index;
      }
    }
    throw new IllegalStateException(name() + " has no operand " + name);
  }

  /** The class of a register operand, or null. */
  public @Nullable RegisterClass classOf(int index) {
    return operands.get(index).type().requiredClass();
  }

  /** The range that an operand declares, or null. */
  public @Nullable ImmediateRange rangeOf(int index) {
    return operands.get(index).type().declaredRange();
  }

  /** The value of an operand that the description fixes, or null. */
  public @Nullable MachineOperand constantAt(int index) {
    return constants.isEmpty() ? null : constants.get(operands.get(index).name());
  }

  /** The value of an operand that is fixed, or whose class has one register; or else null. */
  public @Nullable MachineOperand onlyValue(int index, RegisterInfo registers) {
    if (constantAt(index) != null) {
      return constantAt(index);
    }
    RegisterClass registerClass = classOf(index);
    List<Register> members =
        registerClass == null ? List.of() : registers.describe(registerClass).members();
    return members.size() == 1 ? new MachineOperand.PhysicalRegister(members.get(0)) : null;
  }

  public List<Piece> pieces() {
    List<Piece> known = pieces;
    if (known == null) {
      known = split();
      pieces = known;
    }
    return known;
  }

  private List<Piece> split() {
    List<Piece> found = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < syntax.length()) {
      char next = syntax.charAt(at++);
      if (next != '$' || syntax.charAt(at) == '$') {
        text.append(next);
        at += next == '$' ? 1 : 0;
        continue;
      }
      if (!text.isEmpty()) {
        found.add(new Text(text.toString()));
        text.setLength(0);
      }
      boolean isBraced = syntax.charAt(at) == '{';
      int end = isBraced ? syntax.indexOf('}', at) : at;
      while (!isBraced && end < syntax.length() && Dialect.isWordPart(syntax.charAt(end))) {
        end++;
      }
      String[] parts = syntax.substring(isBraced ? at + 1 : at, end).split(":", -1);
      found.add(
          new Slot(indexOf(parts[0]), styles.get(parts[0]), parts.length > 1 ? parts[1] : ""));
      at = isBraced ? end + 1 : end;
    }
    if (!text.isEmpty()) {
      found.add(new Text(text.toString()));
    }
    return List.copyOf(found);
  }
}
