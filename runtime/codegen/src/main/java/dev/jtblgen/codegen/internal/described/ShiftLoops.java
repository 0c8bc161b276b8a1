package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.transform.GenericOperations;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.Collections;
import java.util.List;

/**
 * Turns shifts by a variable into loops, for a machine that shifts only by constants. A graph has
 * no loops, so this is done in the IR.
 */
final class ShiftLoops {
  private final Legality legality;
  private final int counterBits;

  private ShiftLoops(Legality legality) {
    this.legality = legality;
    this.counterBits = legality.types().integers().iterator().next().bits();
  }

  static void run(IrModule module, Legality legality) {
    for (ValueType type : legality.types().integers()) {
      for (Operation shift : List.of(Operation.SHL, Operation.SRL, Operation.SRA)) {
        if (legality.coversBinary(shift, type)) {
          return;
        }
      }
    }
    module.functions().forEach(new ShiftLoops(legality)::rewrite);
  }

  private void rewrite(IrFunction function) {
    for (Instruction call : function.instructions(Opcode.CALL)) {
      String family = call.intrinsicFamily();
      if ((family.equals("fshl") || family.equals("fshr"))
          && call.type() instanceof Type.Int type
          && !(call.arguments().get(2) instanceof Constant)) {
        expandFunnel(call, type, family.equals("fshl"));
      }
    }
    List<Instruction> shifts = function.instructions(Opcode.SHL, Opcode.LSHR, Opcode.ASHR);
    // Backwards, so that splitting a block moves each instruction only once.
    Collections.reverse(shifts);
    for (Instruction shift : shifts) {
      if (shift.type() instanceof Type.Int type
          && type.bits() > 1
          && !(shift.operand(1) instanceof Constant)
          && !hasRoutine(shift, type)) {
        loop(shift, type);
      }
    }
  }

  private boolean hasRoutine(Instruction shift, Type.Int type) {
    Operation operation = requireNonNull(GenericOperations.of(shift.opcode()));
    return legality.library().has(operation, ValueType.integer(type.bits()));
  }

  /** The far word moves in two steps, because one step could be the whole width. */
  private static void expandFunnel(Instruction call, Type.Int type, boolean isLeft) {
    if (Integer.bitCount(type.bits()) != 1 || type.bits() == 1) {
      return;
    }
    IrBuilder builder = IrBuilder.before(call);
    List<Value> arguments = call.arguments();
    Constant mask = Constant.Int.of(type, type.bits() - 1);
    Value amount = builder.binary(Opcode.AND, arguments.get(2), mask);
    Opcode back = isLeft ? Opcode.LSHR : Opcode.SHL;
    Value near =
        builder.binary(isLeft ? Opcode.SHL : Opcode.LSHR, arguments.get(isLeft ? 0 : 1), amount);
    Value first = builder.binary(back, arguments.get(isLeft ? 1 : 0), Constant.Int.of(type, 1));
    Value far = builder.binary(back, first, builder.binary(Opcode.XOR, amount, mask));
    call.replaceWith(builder.binary(Opcode.OR, near, far));
  }

  private void loop(Instruction shift, Type.Int type) {
    BasicBlock start = shift.block();
    BasicBlock done = start.splitAt(shift, "shift.done");
    BasicBlock body = start.addBlockAfter("shift.loop");
    int neededBits = Integer.SIZE - Integer.numberOfLeadingZeros(type.bits() - 1);
    Type.Int counter = new Type.Int(Math.max(counterBits, neededBits));
    Constant zero = Constant.Int.of(counter, 0);

    IrBuilder builder = new IrBuilder(start);
    builder.setPosition(shift.position());
    Value count = builder.resize(shift.operand(1), counter, false);
    if (counter.bits() > Byte.SIZE) {
      // A shift whose result is unused may have any amount, so the count is masked to keep the loop
      // short.
      count = builder.binary(Opcode.AND, count, Constant.Int.of(counter, (1L << neededBits) - 1));
    }
    builder.branch(builder.compare(Predicate.EQ, count, zero), done, body);

    builder.moveToEnd(body);
    Instruction value = builder.phi(type);
    Instruction left = builder.phi(counter);
    Value shifted = builder.binary(shift.opcode(), value, Constant.Int.of(type, 1));
    Value fewer = builder.binary(Opcode.ADD, left, Constant.Int.of(counter, -1));
    builder.branch(builder.compare(Predicate.NE, fewer, zero), body, done);
    left.addIncoming(count, start);
    left.addIncoming(fewer, body);

    Instruction result = IrBuilder.before(shift).phi(type);
    for (Instruction phi : List.of(value, result)) {
      phi.addIncoming(shift.operand(0), start);
      phi.addIncoming(shifted, body);
    }
    shift.replaceWith(result);
  }
}
