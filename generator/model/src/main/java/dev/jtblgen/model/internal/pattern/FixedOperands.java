package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.pattern.SelectionModel.FixedOperand;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the operands of a pattern whose register class has only reserved registers, so that no
 * value can be copied there. Such a pattern applies only where the operand already is that
 * register, as in a load from the stack.
 */
final class FixedOperands {
  private final ResultBuilder.Target target;

  private final Set<String> withheld = new HashSet<>();
  private final Set<String> zero = new HashSet<>();

  FixedOperands(Description description, ResultBuilder.Target target) {
    this.target = target;

    RecordNames names = description.names();
    for (Definition machine : description.records().derivedFrom("Machine")) {
      if (machine.hasField("StackPointer")) {
        Stream.of("StackPointer", "LinkRegister", "ZeroRegister")
            .forEach(role -> machine.findDef(role).map(names::of).ifPresent(withheld::add));
        withheld.addAll(names.of(machine.getDefs("Reserved")));
        machine.findDef("ZeroRegister").map(names::of).ifPresent(zero::add);
      }
    }
    for (Definition layout : description.records().derivedFrom("FrameLayout")) {
      if (layout.hasField("LinkSaveOffset")) {
        layout.findDef("FramePointer").map(names::of).ifPresent(withheld::add);
      }
    }
  }

  List<FixedOperand> of(Result.Emit root, boolean hasValue) {
    List<FixedOperand> found = new ArrayList<>();
    Instruction instruction = target.instructionsByName().get(root.opcode());
    if (hasValue && !root.isStandard() && instruction != null) {
      note(Optional.empty(), instruction.operands().flat().get(0), found);
    }
    noteInputs(root, found);
    return List.copyOf(found);
  }

  private void noteInputs(Result.Emit emit, List<FixedOperand> found) {
    Instruction instruction =
        emit.isStandard() ? null : target.instructionsByName().get(emit.opcode());
    List<Operand> places = instruction == null ? List.of() : instruction.operands().inputs();
    for (int index = 0; index < emit.inputs().size(); index++) {
      Result input = emit.inputs().get(index);
      if (input instanceof Result.Emit nested) {
        noteInputs(nested, found);
      } else if (index < places.size()
          && (input instanceof Result.Variable || input instanceof Result.Part)) {
        note(Optional.of(input), places.get(index), found);
      }
    }
  }

  private void note(Optional<Result> input, Operand place, List<FixedOperand> found) {
    if (place.kind() instanceof Operand.Kind.InClass in && !in.takesImmediate()) {
      RegisterModel.RegisterClass own = target.classes().get(in.registerClass());
      if (own != null && !own.members().isEmpty() && withheld.containsAll(own.members())) {
        found.add(
            new FixedOperand(input, own.members(), !Collections.disjoint(zero, own.members())));
      }
    }
  }
}
