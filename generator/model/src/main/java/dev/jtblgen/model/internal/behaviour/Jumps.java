package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.machine.FrameModel;
import dev.jtblgen.model.internal.machine.MachineModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Branches, calls, returns and traps. */
final class Jumps {
  private static final Set<String> NODES =
      Set.of("BR", "BRIND", "BRCOND", "CALL", "TAIL_CALL", "RETURN", "RETURN_AND_POP", "TRAP");

  private final String word;
  private final Scope scope;
  private final Processor processor;
  private final MachineModel machine;

  private Jumps(String word, Scope scope) {
    this.word = word;
    this.scope = scope;
    this.processor = scope.processor();
    this.machine = processor.machine;
  }

  static Optional<Item> translate(Definition node, List<Item> items, Scope scope) {
    if (!node.isSubclassOf("SDNode")) {
      return Optional.empty();
    }
    String opcode = node.getString("Opcode");
    if (!opcode.startsWith("ISD::") || !NODES.contains(opcode.substring("ISD::".length()))) {
      return Optional.empty();
    }
    int count = (int) node.getDef("TypeProfile").getInt("NumOperands");
    scope.requireCount(node.name(), items, count, count);
    return Optional.of(Item.of(node.name(), new Jumps(node.name(), scope).step(opcode, items)));
  }

  private Expr step(String opcode, List<Item> items) {
    return switch (opcode) {
      case "ISD::TRAP" -> Expr.step("trap");
      case "ISD::BRCOND" ->
          Expr.step("when", scope.integer(items.get(0), Type.BIT), jump(target(items.get(1))));
      case "ISD::CALL" -> call(target(items.get(0)));
      case "ISD::RETURN", "ISD::RETURN_AND_POP" -> leave(items);
      default -> jump(target(items.get(0)));
    };
  }

  private static Expr jump(Expr target) {
    return Expr.step("br", target);
  }

  private Expr target(Item item) {
    if (item.origin() instanceof Item.Origin.OfOperand operand && item.role() == Item.Role.STABLE) {
      if (operand.isRegister() && scope.translation.isInPattern) {
        requirePlainPointers();
      }
      // An address of code may be too wide for the type that patterns give it.
      Optional<Operand.Range> range = operand.declared().flatMap(Operand::range);
      if (range.isPresent() && range.get().least() >= 0) {
        return scope.any(scope.stated(item, processor.address()));
      }
    }
    return scope.integer(item, processor.address()).resized(processor.address());
  }

  private Expr call(Expr target) {
    List<Expr> steps = new ArrayList<>();
    Expr callee =
        target.isAtom() && target.head().startsWith("$")
            ? target
            : scope.translation.keep("callee", target, steps);
    Expr next = returnAddress();
    Optional<Expr> link = machine.calls().linkRegister().map(processor::register);
    if (link.isPresent()) {
      steps.add(Expr.step("set", link.get(), next.resized(link.get().type())));
    } else {
      steps.add(moveStack(-pushed().bits() / Byte.SIZE));
      steps.add(Accesses.store(0, next.resized(pushed()), topOfStack()));
    }
    steps.add(jump(callee));
    return Expr.inOrder(steps);
  }

  /** A call returns past its delay slot. */
  private Expr returnAddress() {
    Instruction instruction = scope.translation.instruction(word, scope);
    Expr next = Expr.of("next_pc", processor.address());
    if (!instruction.record().getBit("hasDelaySlot")) {
      return next;
    }
    int slot =
        machine.delaySlotFiller().map(processor.instructions::named).orElse(instruction).size();
    return Expr.of("add", next.type(), next, Expr.number(slot, next.type()));
  }

  private Expr leave(List<Item> popped) {
    List<Expr> steps = new ArrayList<>();
    Optional<Expr> link = machine.calls().linkRegister().map(processor::register);
    Expr target = link.orElseGet(() -> Accesses.load(0, pushed(), topOfStack()));
    steps.add(jump(target.resized(processor.address())));
    if (link.isEmpty()) {
      steps.add(moveStack(pushed().bits() / Byte.SIZE));
    }
    for (Item bytes : popped) {
      steps.add(moveStack(scope.address(bytes).resized(stackPointer().type())));
    }
    return Expr.inOrder(steps);
  }

  private Type pushed() {
    requirePlainPointers();
    return Type.integer(Byte.SIZE * (int) machine.returnAddressBytes());
  }

  private void requirePlainPointers() {
    if (machine.memories().codePointers().isPresent()) {
      throw scope.error(
          word, "with CodePointers, '" + word + "' does not say how an address of code is held");
    }
  }

  private Expr stackPointer() {
    return processor.register(machine.stack().pointer());
  }

  private Expr moveStack(int bytes) {
    return moveStack(Expr.number(bytes, stackPointer().type()));
  }

  private Expr moveStack(Expr bytes) {
    return Expr.step("set", stackPointer(), Expr.of("add", bytes.type(), stackPointer(), bytes));
  }

  private Expr topOfStack() {
    long bias = machine.stack().frames().layout().map(FrameModel.Layout::stackBias).orElse(0L);
    Type type = stackPointer().type();
    return bias == 0
        ? stackPointer()
        : Expr.of("add", type, stackPointer(), Expr.number(bias, type));
  }
}
