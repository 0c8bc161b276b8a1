package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.hooks.AssemblyHooks;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import dev.jtblgen.mc.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Lowers for one of LLVM's targets, whose hooks place labels and expand pseudo-instructions. */
final class HookedLowering extends Lowering {
  private final AssemblyHooks hooks;

  HookedLowering(Table table, AssemblyHooks hooks) {
    super(table);
    this.hooks = hooks;
  }

  @Override
  void admitRegisterAsNumber(int index) {
    // LLVM's descriptions give many registers a plain Operand, which only a hook understands.
  }

  @Override
  Actual number(Form form, int index, Actual actual, long address) {
    if (actual.value().addresses() == 0) {
      return actual;
    }
    OptionalLong value =
        hooks.valueOfLabel(form.operands.get(index), actual.value().number(), address);
    return actual.with(Value.of(value.orElseThrow(() -> new Misfit(index, "takes no label"))));
  }

  @Override
  List<Encoding> encode(Form form, List<Actual> actuals, long address, boolean mayCompress) {
    if (!form.steps.isEmpty()) {
      requireTaken(form, actuals);
      return List.of();
    }
    MachineInstruction exact = exact(form, actuals);
    // A field's own range makes a better message than a style's test, so it speaks first.
    Encoding own = form.hasBits() ? bitsOf(form, exact, actuals) : null;
    requireTaken(form, actuals);
    boolean isSymbolic = isSymbolic(actuals);
    boolean isKnown =
        !isSymbolic
            || exact.operands().stream().noneMatch(MachineOperand.Symbolic.class::isInstance);
    MachineInstruction numeric = isKnown ? exact : withZerosForSymbols(exact);
    Optional<String> fault = hooks.faultOf(numeric);
    if (fault.isPresent()) {
      throw new Misfit(-1, fault.get());
    }
    if (own == null) {
      List<Encoding> code = expandByHook(numeric, address, mayCompress && !isSymbolic);
      return isKnown ? code : List.of(Encoding.unknown(shown(form, actuals), code));
    }
    MachineInstruction small = mayCompress && isKnown ? table.compressor.compress(exact) : null;
    if (small == null) {
      return List.of(own);
    }
    Form smallForm = table.formOf(small.opcode());
    byte[] bytes = fields.write(smallForm, small, new long[smallForm.layout().fixed.length]);
    return List.of(new Encoding(isSymbolic ? own.instruction : small, bytes, Encoding.ALL_KNOWN));
  }

  private static void requireTaken(Form form, List<Actual> actuals) {
    for (int index = 0; index < actuals.size(); index++) {
      Style style = form.styleAt(index);
      Actual actual = actuals.get(index);
      if (style != null && actual.shown() == null && !style.takes(actual.value().number())) {
        throw new Misfit(index, "cannot be " + actual.value().number());
      }
    }
  }

  private static MachineInstruction withZerosForSymbols(MachineInstruction instruction) {
    List<MachineOperand> operands = new ArrayList<>(instruction.operands());
    operands.replaceAll(
        it -> it instanceof MachineOperand.Symbolic ? new MachineOperand.Immediate(0) : it);
    return new MachineInstruction(instruction.opcode(), operands);
  }

  private List<Encoding> expandByHook(
      MachineInstruction pseudo, long address, boolean mayCompress) {
    String name = pseudo.opcode().name();
    List<MachineInstruction> steps =
        hooks
            .expand(pseudo)
            .filter(it -> !it.isEmpty())
            .orElseThrow(
                () -> new Misfit(-1, "is " + name + ", which the hook expand does not know"));
    List<Encoding> code = new ArrayList<>();
    for (MachineInstruction step : steps) {
      List<Actual> actuals = step.operands().stream().map(it -> Actual.of(it, 0)).toList();
      Form form = table.formOf(step.opcode());
      try {
        code.addAll(lower(form, actuals, address + Encoding.sizeOf(code), mayCompress));
      } catch (Misfit misfit) {
        String subject = misfit.operand < 0 ? ", which " : ", an operand of which ";
        throw new Misfit(-1, "stands for " + form.name() + subject + misfit.reason);
      }
    }
    return code;
  }
}
