package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds the real registers for {@link Snippets}. Thread-safe. */
final class SnippetRegisters {
  private static final int MOST_BORROWED = 3;

  /** A key for the cache. Its code is compared by identity, since each snippet is selected once. */
  private static final class Request {
    private final List<MachineInstruction> code;
    private final @Nullable Register result;
    private final Object[] temporaries;

    Request(List<MachineInstruction> code, @Nullable Register result, Object[] temporaries) {
      this.code = code;
      this.result = result;
      this.temporaries = temporaries;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Request that
          && code == that.code
          && Objects.equals(result, that.result)
          && Arrays.equals(temporaries, that.temporaries);
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(code) + Arrays.hashCode(temporaries);
    }
  }

  private final RegisterInfo registers;
  private final InstructionInfo instructions;
  private final RegisterRoles roles;
  private final Cells cells;
  private final BitSet general;
  private final BiFunction<Register, Register, Optional<List<MachineInstruction>>> copier;
  private final Map<Request, Optional<List<MachineInstruction>>> answers =
      new ConcurrentHashMap<>();

  /**
   * @param copier gives the code that sets its first register to its second
   */
  SnippetRegisters(
      InstructionInfo instructions,
      RegisterRoles roles,
      Cells cells,
      BiFunction<Register, Register, Optional<List<MachineInstruction>>> copier) {
    this.registers = roles.registers();
    this.instructions = instructions;
    this.roles = roles;
    this.cells = cells;
    this.general = cells.of(roles.general());
    this.copier = copier;
  }

  /**
   * The code may need registers that are not on offer, as when sums go to an accumulator. Those are
   * borrowed: their values are kept in temporaries meanwhile.
   */
  Optional<List<MachineInstruction>> assignOrBorrow(
      List<MachineInstruction> code, @Nullable Register result, List<Register> temporaries) {
    // Prologues repeat the same requests, so the answers are cached. Borrowing needs copies, so
    // this may recurse.
    Request request = new Request(code, result, temporaries.toArray());
    Optional<List<MachineInstruction>> answer = answers.get(request);
    if (answer == null) {
      answer = search(code, result, temporaries);
      answers.put(request, answer);
    }
    return answer;
  }

  private Optional<List<MachineInstruction>> search(
      List<MachineInstruction> code, @Nullable Register result, List<Register> temporaries) {
    Optional<List<MachineInstruction>> found = assign(code, result, temporaries);
    if (found.isPresent()) {
      return found;
    }
    // Values are parked in the registers that the fewest classes contain, which code needs least.
    List<Register> keepers =
        temporaries.stream()
            .filter(each -> roles.general().contains(each))
            .filter(each -> result == null || !cells.overlap(each, result))
            .distinct()
            .sorted(Comparator.comparingLong(this::classCount))
            .limit(MOST_BORROWED)
            .toList();
    for (int count = 1; count <= keepers.size() && found.isEmpty(); count++) {
      List<Register> some = keepers.subList(0, count);
      found =
          roles.general().stream()
              .filter(each -> !temporaries.contains(each))
              .filter(each -> result == null || !cells.overlap(each, result))
              .flatMap(first -> borrow(code, result, temporaries, some, first).stream())
              .min(Comparator.comparingInt(List::size));
    }
    return found;
  }

  private long classCount(Register register) {
    return registers.classes().stream()
        .filter(each -> registers.contains(each.registerClass(), register))
        .count();
  }

  /** Borrows {@code first}, which the code may read, and one more for each further keeper. */
  private Optional<List<MachineInstruction>> borrow(
      List<MachineInstruction> code,
      @Nullable Register result,
      List<Register> temporaries,
      List<Register> keepers,
      Register first) {
    BitSet kept = cells.of(keepers);
    List<Register> offered = new ArrayList<>(temporaries);
    offered.removeIf(each -> cells.touches(each, kept));
    BitSet own = cells.of(result == null ? temporaries : Snippets.plus(result, temporaries));
    List<Register> others = roles.general().stream().filter(it -> !cells.touches(it, own)).toList();
    offered.addAll(keepers.size() == 1 ? List.of(first) : Snippets.plus(first, others));
    Optional<List<MachineInstruction>> inner =
        assign(
            code.stream().map(each -> reading(each, first, keepers.get(0))).toList(),
            result,
            offered);
    BitSet written = cells.writtenBy(inner.orElse(List.of()));
    List<Register> borrowed =
        Snippets.plus(
            first,
            others.stream().filter(it -> !it.equals(first) && cells.touches(it, written)).toList());
    if (borrowed.size() > keepers.size()) {
      return Optional.empty();
    }
    for (int at = 0; at < borrowed.size() && inner.isPresent(); at++) {
      Register keeper = keepers.get(at);
      inner =
          Snippets.joined(
              List.of(
                  copier.apply(keeper, borrowed.get(at)),
                  inner,
                  copier.apply(borrowed.get(at), keeper)));
    }
    return inner;
  }

  /** The instruction with {@code keeper} in place of {@code borrowed}, where it may stand. */
  private MachineInstruction reading(
      MachineInstruction instruction, Register borrowed, Register keeper) {
    if (instruction.opcode() instanceof StandardOpcode) {
      return instruction;
    }
    List<OperandDescriptor> declared = instructions.describe(instruction.opcode()).operands();
    List<MachineOperand> operands = new ArrayList<>(instruction.operands());
    for (int index = 0; index < declared.size(); index++) {
      RegisterClass required = declared.get(index).type().requiredClass();
      if (operands.get(index).equals(new PhysicalRegister(borrowed))
          && required != null
          && registers.contains(required, keeper)) {
        operands.set(index, new PhysicalRegister(keeper));
      }
    }
    return instruction.withOperands(operands);
  }

  /** The code with real registers, or empty if the temporaries do not suffice. */
  Optional<List<MachineInstruction>> assign(
      List<MachineInstruction> code, @Nullable Register result, List<Register> temporaries) {
    BitSet taken = Cells.without(general, cells.of(temporaries));
    for (MachineInstruction each : code) {
      if (!(each.opcode() instanceof StandardOpcode)
          && instructions.describe(each.opcode()).implicitDefs().stream()
              .anyMatch(lost -> cells.touches(lost, taken))) {
        return Optional.empty();
      }
    }
    return new RegisterScavenger(instructions, registers, cells, code).assign(result, temporaries);
  }
}
