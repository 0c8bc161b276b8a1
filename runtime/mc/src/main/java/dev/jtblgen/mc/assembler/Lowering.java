package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Checks the operands of a form, replaces it by its steps, and encodes what is left. */
final class Lowering {
  /**
   * An operand with its value.
   *
   * @param shown a register, or the text of an expression that has a symbol; null for a number
   * @param source which operand of the outermost form it came from, or -1
   */
  record Actual(@Nullable MachineOperand shown, Value value, int source) {
    static Actual of(MachineOperand operand, int source) {
      return operand instanceof MachineOperand.Immediate number
          ? new Actual(null, Value.of(number.value()), source)
          : new Actual(operand, Value.UNKNOWN, source);
    }

    Actual with(Value other) {
      return new Actual(shown, other, source);
    }

    MachineOperand toShow() {
      return shown == null ? new MachineOperand.Immediate(value.number()) : shown;
    }

    MachineOperand toEncode() {
      return value.isKnown() ? new MachineOperand.Immediate(value.number()) : toShow();
    }
  }

  private static final byte[] ALL_KNOWN = {};

  private final AssemblyTable table;
  private final Encoder encoder;

  Lowering(AssemblyTable table) {
    this.table = table;
    this.encoder = new Encoder(table);
  }

  /** The code of a form at {@code address}. A {@link Misfit} names one of {@code given}. */
  List<Program.Code> lower(Form form, List<Actual> given, long address, boolean mayCompress) {
    List<Actual> actuals = new ArrayList<>(given.size());
    List<Program.Code> code;
    try {
      for (int index = 0; index < given.size(); index++) {
        actuals.add(checked(form, index, given, address));
      }
      code = form.steps.isEmpty() ? encode(form, actuals, address, mayCompress) : null;
    } catch (Misfit misfit) {
      throw misfit.operand < 0
          ? misfit
          : new Misfit(given.get(misfit.operand).source(), misfit.reason);
    } catch (MissingHookException absent) {
      throw new Misfit(-1, "cannot be encoded: " + absent.getMessage());
    }
    code = code == null ? expand(form, actuals, address, mayCompress) : code;
    if (!form.missing.isEmpty()) {
      throw new Misfit(-1, "needs " + form.missing);
    }
    return code;
  }

  private Actual checked(Form form, int index, List<Actual> all, long address) {
    Actual actual = all.get(index);
    OperandDescriptor operand = form.operands.get(index);
    if (operand.tiedTo().isPresent()
        && !StepMatcher.isSame(
            all.get(operand.tiedTo().getAsInt()).toEncode(), actual.toEncode())) {
      throw new Misfit(index, "must be the same register as the result");
    }
    if (actual.shown() instanceof MachineOperand.PhysicalRegister physical) {
      RegisterClass registerClass = form.classOf(index);
      if (registerClass != null) {
        encoder.requireIn(registerClass, physical.register(), index);
      } else if (operand.type() instanceof OperandType.Immediate && table.hooks == null) {
        throw new Misfit(index, "must be a number, not a register");
      }
      return actual;
    }
    if (actual.shown() instanceof MachineOperand.NoRegister) {
      return actual;
    }
    if (operand.type() instanceof OperandType.InRegister) {
      throw new Misfit(index, "must be a register");
    }
    if (table.hooks != null) {
      return checkedByHooks(table.hooks, form, index, actual, address);
    }
    ImmediateRange range = form.rangeOf(index);
    if (range == null || !actual.value().isKnown()) {
      return actual;
    }
    long number = actual.value().number();
    if (range.isRelative()) {
      long origin = address + range.origin();
      long distance = actual.value().addresses() == 0 ? number : number - origin;
      if (form.steps.isEmpty() || isRelocated(form, index)) {
        Encoder.requireIn(range, distance, index);
      }
      // A step has an origin of its own, so it is given the address.
      return actual.with(
          form.steps.isEmpty() ? Value.of(distance) : Value.address(origin + distance));
    }
    // In a type of 32 bits, 0xffffffff is a way to write -1.
    int unused = Long.SIZE - ((OperandType.Immediate) operand.type()).type().bits();
    long signed = number << unused >> unused;
    if (number << unused >>> unused == number
        && !range.contains(number)
        && range.contains(signed)) {
      return actual.with(Value.of(signed));
    }
    Encoder.requireIn(range, number, index);
    return actual;
  }

  private static Actual checkedByHooks(
      AssemblyHooks hooks, Form form, int index, Actual actual, long address) {
    long number = actual.value().number();
    if (actual.value().addresses() != 0) {
      OptionalLong value = hooks.valueOfLabel(form.operands.get(index), number, address);
      return actual.with(Value.of(value.orElseThrow(() -> new Misfit(index, "takes no label"))));
    }
    OperandStyle style = form.styleAt(index);
    // A field's own range makes a better message, so that is left to speak first.
    if (actual.shown() == null && style != null && !form.hasBits() && !style.takes(number)) {
      throw new Misfit(index, "cannot be " + number);
    }
    return actual;
  }

  private static boolean isRelocated(Form form, int index) {
    return form.steps.stream()
        .flatMap(step -> step.sources().stream())
        .anyMatch(source -> source instanceof Step.Relocated part && part.index() == index);
  }

  private List<Program.Code> encode(
      Form form, List<Actual> actuals, long address, boolean mayCompress) {
    AssemblyHooks hooks = table.hooks;
    if (hooks == null) {
      return List.of(bitsOf(form, actuals));
    }
    MachineOperand[] operands = new MachineOperand[actuals.size()];
    boolean isKnown = true;
    boolean isSymbolic = false;
    for (int index = 0; index < operands.length; index++) {
      operands[index] = actuals.get(index).toEncode();
      isSymbolic |= actuals.get(index).shown() instanceof MachineOperand.Symbol;
      if (operands[index] instanceof MachineOperand.Symbol) {
        operands[index] = new MachineOperand.Immediate(0);
        isKnown = false;
      }
    }
    MachineInstruction exact = MachineInstruction.of(form.descriptor.opcode(), operands);
    Program.Code own = form.hasBits() ? bitsOf(form, actuals) : null;
    Optional<String> fault = hooks.faultOf(exact);
    if (fault.isPresent()) {
      throw new Misfit(-1, fault.get());
    }
    if (own == null) {
      List<Program.Code> code = expandByHook(hooks, exact, address, mayCompress && !isSymbolic);
      return isKnown ? code : List.of(Program.Code.unknown(shown(form, actuals), code));
    }
    MachineInstruction small = mayCompress && isKnown ? table.compressor.compress(exact) : null;
    if (small == null) {
      return List.of(own);
    }
    Form smallForm = table.formOf(small.opcode());
    long[] unknown = new long[smallForm.layout().fixed.length];
    byte[] bytes = encoder.encode(smallForm, small, unknown);
    return List.of(new Program.Code(isSymbolic ? own.instruction() : small, bytes, ALL_KNOWN));
  }

  private List<Program.Code> expandByHook(
      AssemblyHooks hooks, MachineInstruction pseudo, long address, boolean mayCompress) {
    String name = pseudo.opcode().name();
    List<MachineInstruction> steps =
        hooks
            .expand(pseudo)
            .filter(it -> !it.isEmpty())
            .orElseThrow(
                () -> new Misfit(-1, "is " + name + ", which the hook expand does not know"));
    List<Program.Code> code = new ArrayList<>();
    for (MachineInstruction step : steps) {
      List<Actual> actuals = step.operands().stream().map(it -> Actual.of(it, 0)).toList();
      Form form = table.formOf(step.opcode());
      try {
        code.addAll(lower(form, actuals, address + Program.Code.sizeOf(code), mayCompress));
      } catch (Misfit misfit) {
        String subject = misfit.operand < 0 ? ", which " : ", an operand of which ";
        throw new Misfit(-1, "stands for " + form.name() + subject + misfit.reason);
      }
    }
    return code;
  }

  private Program.Code bitsOf(Form form, List<Actual> actuals) {
    if (!form.hasBits()) {
      throw new Misfit(
          -1, "has no encoding: the description gives " + form.name() + " no Inst bits");
    }
    MachineOperand[] operands = new MachineOperand[actuals.size()];
    boolean isSymbolic = false;
    for (int index = 0; index < operands.length; index++) {
      operands[index] = actuals.get(index).toEncode();
      isSymbolic |= actuals.get(index).shown() instanceof MachineOperand.Symbol;
    }
    long[] unknown = new long[form.layout().fixed.length];
    MachineInstruction exact = MachineInstruction.of(form.descriptor.opcode(), operands);
    byte[] bytes = encoder.encode(form, exact, unknown);
    for (int index = 0; table.hooks != null && index < operands.length; index++) {
      OperandStyle style = form.styleAt(index);
      Actual actual = actuals.get(index);
      if (style != null && actual.shown() == null && !style.takes(actual.value().number())) {
        throw new Misfit(index, "cannot be " + actual.value().number());
      }
    }
    return new Program.Code(
        isSymbolic ? shown(form, actuals) : exact,
        bytes,
        isSymbolic ? form.layout().toBytes(unknown) : ALL_KNOWN);
  }

  private static MachineInstruction shown(Form form, List<Actual> actuals) {
    return new MachineInstruction(
        form.descriptor.opcode(), actuals.stream().map(Actual::toShow).toList());
  }

  private List<Program.Code> expand(
      Form form, List<Actual> actuals, long start, boolean mayCompress) {
    List<Program.Code> code = new ArrayList<>(form.steps.size());
    long address = start;
    for (Step step : form.steps) {
      Form next = table.formOf(step.opcode());
      List<Actual> operands = new ArrayList<>(step.sources().size());
      for (Step.Source source : step.sources()) {
        operands.add(actual(source, actuals, start));
      }
      code.addAll(lower(next, operands, address, mayCompress));
      address += next.descriptor.size();
    }
    // The parts of a symbol mean something only together, so they are shown as they were written.
    boolean isShownWhole =
        !form.isAlias
            && !form.descriptor.isReplacedBeforePrinting()
            && actuals.stream().anyMatch(it -> it.shown() instanceof MachineOperand.Symbol);
    return isShownWhole ? List.of(Program.Code.join(shown(form, actuals), code)) : code;
  }

  private static Actual actual(Step.Source source, List<Actual> actuals, long start) {
    if (source instanceof Step.Copied copied) {
      return actuals.get(copied.index());
    }
    if (source instanceof Step.Relocated part) {
      Actual whole = actuals.get(part.index());
      MachineOperand text = whole.shown();
      return new Actual(
          text == null ? null : part.relocation().of(text),
          whole.value().part(part.relocation(), start),
          whole.source());
    }
    return Actual.of(((Step.Fixed) source).operand(), -1);
  }
}
