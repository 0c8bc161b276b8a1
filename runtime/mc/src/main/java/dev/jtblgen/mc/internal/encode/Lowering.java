package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.hooks.AssemblyHooks;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Checks the operands of a form, replaces it by its steps, and encodes what is left. Thread-safe.
 */
public final class Lowering {
  private static final String NEEDS_HOOK = "is encoded by a hook, so no linker can fill it in";

  private final Table table;
  private final AssemblyHooks hooks;
  private final FieldWriter fields;

  public Lowering(Table table) {
    this.table = table;
    this.hooks = table.hooks;
    this.fields = new FieldWriter(table);
  }

  /**
   * The code of a form at {@code address}. An {@link OperandMismatch} names one of {@code given}.
   */
  public List<Encoding> lower(
      Form form, List<ResolvedOperand> given, long address, boolean isShortWanted) {
    boolean mayCompress = isShortWanted && table.compressor.compressesAny() && !hasPart(given);
    List<ResolvedOperand> actuals = new ArrayList<>(given.size());
    List<Encoding> code;
    try {
      for (int index = 0; index < given.size(); index++) {
        actuals.add(checked(form, index, given, address));
      }
      if (form.steps.isEmpty()) {
        code = encode(form, actuals, address, mayCompress);
      } else {
        requireTaken(form, actuals);
        code = List.of();
      }
    } catch (OperandMismatch mismatch) {
      throw mismatch.operand < 0
          ? mismatch
          : new OperandMismatch(given.get(mismatch.operand).source(), mismatch.reason);
    } catch (MissingHookException absent) {
      throw new OperandMismatch(-1, "cannot be encoded: " + absent.getMessage());
    }
    code = code.isEmpty() ? expand(form, actuals, address, mayCompress) : code;
    if (!form.missing.isEmpty()) {
      throw new OperandMismatch(-1, "needs " + form.missing);
    }
    return code;
  }

  /** Whether a step has a relocation that only a linker can compute, such as one for the GOT. */
  public boolean needsLinker(Form form) {
    return !form.steps.isEmpty() && StepSources.hasPart(form, table.elf::needsLinker);
  }

  /**
   * Whether an operand is symbolic but no address, as {@code %lo(x)} is. Such an operand prevents
   * compression. A plain label does not, since it may be near enough for the short form.
   */
  private static boolean hasPart(List<ResolvedOperand> actuals) {
    for (ResolvedOperand each : actuals) {
      if (each.shown() instanceof MachineOperand.Symbolic && each.value().addresses() == 0) {
        return true;
      }
    }
    return false;
  }

  private ResolvedOperand checked(Form form, int index, List<ResolvedOperand> all, long address) {
    ResolvedOperand actual = all.get(index);
    OperandDescriptor operand = form.operands.get(index);
    if (operand.tiedTo().isPresent()
        && !all.get(operand.tiedTo().getAsInt()).toEncode().equals(actual.toEncode())) {
      throw new OperandMismatch(index, "must be the same register as the result");
    }
    if (actual.shown() instanceof MachineOperand.PhysicalRegister physical) {
      RegisterClass registerClass = form.classOf(index);
      if (registerClass != null) {
        fields.requireIn(registerClass, physical.register(), index);
      } else if (operand.type() instanceof OperandType.Immediate && !table.hasLooseOperands) {
        throw new OperandMismatch(index, "must be a number, not a register");
      }
      return actual;
    }
    if (actual.shown() instanceof MachineOperand.NoRegister) {
      return actual;
    }
    if (operand.type() instanceof OperandType.InRegister) {
      throw new OperandMismatch(index, "must be a register");
    }
    ImmediateRange range = form.rangeOf(index);
    RelocatableValue deferred = actual.value().deferred();
    if (deferred != null) {
      return deferred(form, index, actual, deferred, address);
    }
    if (range == null) {
      return actual.value().addresses() == 0 || !form.steps.isEmpty()
          ? actual
          : label(form, index, actual, address);
    }
    return actual.value().isKnown() ? inRange(form, index, range, actual, address) : actual;
  }

  /** In an object, only the distance to a label in the same section is known. */
  private ResolvedOperand deferred(
      Form form, int index, ResolvedOperand actual, RelocatableValue value, long address) {
    OptionalLong near = value.nearOffset();
    ImmediateRange range = form.rangeOf(index);
    boolean isRelative =
        range == null
            ? form.steps.isEmpty() && isRelative(form, index, actual)
            : range.isRelative();
    if (isRelative && near.isPresent()) {
      ResolvedOperand label = actual.with(Value.address(near.getAsLong()));
      label =
          range == null
              ? label(form, index, label, address)
              : inRange(form, index, range, label, address);
      return form.steps.isEmpty() ? label : actual;
    }
    if (isRelative && range == null) {
      throw new OperandMismatch(index, NEEDS_HOOK);
    }
    if (isRelative
        || range == null
        || !isNarrow(form, index, range)
        || !StepSources.takesPartOf(form, index)) {
      return actual;
    }
    if (!value.isSum()) {
      throw new OperandMismatch(
          index, "takes only some numbers, so it cannot be a part of a symbol");
    }
    return actual.with(Value.of(value.within(range)));
  }

  /** Whether an operand refuses some values of its type. */
  private static boolean isNarrow(Form form, int index, ImmediateRange range) {
    int bits = ((OperandType.Immediate) form.operands.get(index).type()).type().bits();
    return range.multipleOf() > 1
        || Long.compareUnsigned(range.most() - range.least(), -1L >>> -bits) < 0;
  }

  /**
   * Whether the hook {@code valueOfLabel} is PC-relative: its result stays the same when the label
   * and the instruction move together.
   */
  private boolean isRelative(Form form, int index, ResolvedOperand actual) {
    if (actual.value().addresses() == 0) {
      return false;
    }
    long far = 1 << 16;
    long here = label(form, index, actual.with(Value.address(0)), 0).value().number();
    long there = label(form, index, actual.with(Value.address(far)), far).value().number();
    if (here != there && (here != 0 || there != far)) {
      throw new OperandMismatch(index, NEEDS_HOOK);
    }
    return here == there;
  }

  /** Converts a label to the value of an operand that declares no range. */
  private ResolvedOperand label(Form form, int index, ResolvedOperand actual, long address) {
    OptionalLong value =
        hooks.valueOfLabel(form.operands.get(index), actual.value().number(), address);
    if (value.isEmpty()) {
      throw new OperandMismatch(index, "takes no label");
    }
    return actual.with(Value.of(value.getAsLong()));
  }

  /** Converts a number or a label to the value of an operand, and checks the operand's range. */
  private static ResolvedOperand inRange(
      Form form, int index, ImmediateRange range, ResolvedOperand actual, long address) {
    long number = actual.value().number();
    if (range.isRelative()) {
      long origin = range.originAt(address);
      long distance = actual.value().addresses() == 0 ? number : number - origin;
      if (form.steps.isEmpty() || StepSources.takesPartOf(form, index)) {
        Ranges.requireIn(range, distance, index);
      }
      // A step has an origin of its own, so it is given the address.
      return actual.with(
          form.steps.isEmpty() ? Value.of(distance) : Value.address(origin + distance));
    }
    ValueType type = ((OperandType.Immediate) form.operands.get(index).type()).type();
    long taken = Ranges.asTaken(range, type.bits(), number);
    if (type.isFloat() && !range.contains(taken)) {
      throw new OperandMismatch(index, "is a number that its field cannot hold");
    }
    Ranges.requireIn(range, taken, index);
    return taken == number ? actual : actual.with(Value.of(taken));
  }

  /** The code of a form that has no steps. */
  private List<Encoding> encode(
      Form form, List<ResolvedOperand> actuals, long address, boolean mayCompress) {
    MachineInstruction exact = exact(form, actuals);
    // A field's own range gives a better message than a style's test, so it is checked first.
    Encoding own = form.hasBits() ? bitsOf(form, exact, actuals, address) : null;
    requireTaken(form, actuals);
    boolean isSymbolic = isSymbolic(actuals);
    MachineInstruction numeric = isSymbolic ? withZerosForSymbols(exact) : exact;
    boolean isKnown = !isSymbolic || numeric.equals(exact);
    Optional<String> fault = hooks.faultOf(numeric);
    if (fault.isPresent()) {
      throw new OperandMismatch(-1, fault.get());
    }
    if (own == null) {
      for (int index = 0; index < actuals.size(); index++) {
        if (actuals.get(index).value().deferred() != null) {
          throw new OperandMismatch(index, NEEDS_HOOK);
        }
      }
      List<Encoding> code = expandByHook(numeric, address, mayCompress && !isSymbolic);
      return isKnown ? code : List.of(Encoding.unknown(shown(form, actuals), code));
    }

    return List.of(mayCompress && isKnown ? compressed(own, exact, isSymbolic) : own);
  }

  private Encoding compressed(Encoding whole, MachineInstruction exact, boolean isSymbolic) {
    MachineInstruction small = table.compressor.compress(exact);
    if (small == null) {
      return whole;
    }
    Form form = table.formOf(small.opcode());
    try {
      byte[] bytes = fields.write(form, small, new long[form.layout().fixed.length]);
      return new Encoding(isSymbolic ? whole.instruction : small, bytes, Encoding.ALL_KNOWN);
    } catch (OperandMismatch refusedByEncoder) {
      return whole;
    }
  }

  private static void requireTaken(Form form, List<ResolvedOperand> actuals) {
    for (int index = 0; index < actuals.size(); index++) {
      Style style = form.styleAt(index);
      ResolvedOperand actual = actuals.get(index);
      if (style != null && actual.shown() == null && !style.takes(actual.value().number())) {
        throw new OperandMismatch(index, "cannot be " + actual.value().number());
      }
    }
  }

  private static MachineInstruction withZerosForSymbols(MachineInstruction instruction) {
    MachineInstruction numeric = instruction;
    for (int index = 0; index < instruction.operands().size(); index++) {
      if (instruction.operand(index) instanceof MachineOperand.Symbolic) {
        numeric = numeric.withOperand(index, new MachineOperand.Immediate(0));
      }
    }
    return numeric;
  }

  private List<Encoding> expandByHook(
      MachineInstruction pseudo, long address, boolean mayCompress) {
    String name = pseudo.opcode().name();
    List<MachineInstruction> steps =
        hooks
            .expand(pseudo)
            .filter(it -> !it.isEmpty())
            .orElseThrow(
                () ->
                    new OperandMismatch(
                        -1,
                        "has no encoding: the description gives "
                            + name
                            + " no Inst bits, and no hook expands it"));
    List<Encoding> code = new ArrayList<>();
    for (MachineInstruction step : steps) {
      List<ResolvedOperand> actuals =
          step.operands().stream().map(it -> ResolvedOperand.of(it, 0)).toList();
      Form form = table.formOf(step.opcode());
      try {
        code.addAll(lower(form, actuals, address + Encoding.sizeOf(code), mayCompress));
      } catch (OperandMismatch mismatch) {
        String subject = mismatch.operand < 0 ? ", which " : ", an operand of which ";
        throw new OperandMismatch(-1, "stands for " + form.name() + subject + mismatch.reason);
      }
    }
    return code;
  }

  /** The instruction with a number for each symbol whose value is known. */
  private static MachineInstruction exact(Form form, List<ResolvedOperand> actuals) {
    MachineOperand[] operands = new MachineOperand[actuals.size()];
    for (int index = 0; index < operands.length; index++) {
      operands[index] = actuals.get(index).toEncode();
    }
    return MachineInstruction.of(form.descriptor.opcode(), operands);
  }

  private static boolean isSymbolic(List<ResolvedOperand> actuals) {
    for (int index = 0; index < actuals.size(); index++) {
      if (actuals.get(index).shown() instanceof MachineOperand.Symbolic) {
        return true;
      }
    }
    return false;
  }

  private Encoding bitsOf(
      Form form, MachineInstruction exact, List<ResolvedOperand> actuals, long address) {
    long[] unknown = new long[form.layout().fixed.length];
    byte[] bytes = fields.write(form, exact, unknown);
    if (!isSymbolic(actuals)) {
      return new Encoding(exact, bytes, Encoding.ALL_KNOWN);
    }
    List<Fixup> fixups = new ArrayList<>();
    for (Form.Stored place : form.stored()) {
      for (int index = place.index(); index < place.index() + place.parts(); index++) {
        RelocatableValue value = actuals.get(index).value().deferred();
        if (value != null && !form.mayHoldSymbol(place)) {
          throw new OperandMismatch(index, NEEDS_HOOK);
        } else if (value != null) {
          fixups.add(new Fixup(address, form, place, exact, value, actuals.get(index).source()));
        }
      }
    }
    return new Encoding(shown(form, actuals), bytes, form.layout().toBytes(unknown), fixups);
  }

  private static MachineInstruction shown(Form form, List<ResolvedOperand> actuals) {
    return new MachineInstruction(
        form.descriptor.opcode(), actuals.stream().map(ResolvedOperand::toShow).toList());
  }

  private List<Encoding> expand(
      Form form, List<ResolvedOperand> actuals, long start, boolean isShortWanted) {
    boolean mayCompress =
        isShortWanted && (form.steps.size() == 1 || !(isSymbolic(actuals) || hasDistances(form)));
    List<Encoding> code = new ArrayList<>(form.steps.size());
    long address = start;
    // With a relocation such as that of the GOT, every step must leave the symbol to the linker.
    List<ResolvedOperand> given =
        isSymbolic(actuals) && needsLinker(form)
            ? actuals.stream().map(it -> it.with(it.value().leftToLinker())).toList()
            : actuals;
    for (Step step : form.steps) {
      Form next = table.formOf(step.opcode());
      List<ResolvedOperand> operands = new ArrayList<>(step.sources().size());
      for (Step.Source source : step.sources()) {
        operands.add(StepSources.actual(source, given, start));
      }
      List<Encoding> own = lower(next, operands, address, mayCompress);
      code.addAll(own);
      address += Encoding.sizeOf(own);
    }
    // The parts of a symbol mean something only together, so they are shown as they were written.
    boolean isShownWhole =
        !form.isAlias && !form.descriptor.isReplacedBeforePrinting() && isSymbolic(actuals);
    return isShownWhole ? List.of(Encoding.join(shown(form, actuals), code)) : code;
  }

  /** Whether a step is PC-relative. Compressing any step could then change a distance. */
  private boolean hasDistances(Form form) {
    for (Step step : form.steps) {
      for (int index = 0; index < step.sources().size(); index++) {
        ImmediateRange range = table.formOf(step.opcode()).rangeOf(index);
        if (range != null && range.isRelative()) {
          return true;
        }
      }
    }
    return StepSources.hasPart(form, Relocation::isRelative);
  }
}
