package dev.jtblgen.ir.opencl;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Traces a call's operand back through phis, selects and casts, when the operand must be known at
 * compile time. An optimizer may merge two such calls into one call whose operand is a phi or a
 * select; this class splits the call again.
 */
public final class Origins {
  /** A copy of a call that is reached only when the traced value comes from {@code origin}. */
  public record Case(Instruction call, Value origin) {}

  private final Map<Value, Value> numbers = new HashMap<>();
  private int count;

  /** A tracer for one function, which has no unreachable blocks. */
  public Origins() {}

  /** The values that {@code value} may come from. A fixed sampler comes from its initializer. */
  public static List<Value> of(Value value) {
    return web(value).stream().filter(it -> !isChoice(it) && !isUndefined(it)).toList();
  }

  /** Replaces a call by one copy for each origin of a value, and branches between the copies. */
  public List<Case> separate(Instruction call, Value value) {
    List<Value> origins = of(value);
    List<Case> cases = new ArrayList<>();
    for (int index = 0; index < origins.size() - 1; index++) {
      Value number = numberOf(value);
      Value wanted = numberOf(origins.get(index));
      Value matches = IrBuilder.before(call).compare(Predicate.EQ, number, wanted);
      cases.add(new Case(copyIf(matches, call), origins.get(index)));
    }
    if (!origins.isEmpty()) {
      cases.add(new Case(call, origins.get(origins.size() - 1)));
    }
    return cases;
  }

  /** Runs a copy of the call if a condition holds, and otherwise the call itself. */
  private static Instruction copyIf(Value condition, Instruction call) {
    BasicBlock start = call.block();
    BasicBlock join = start.splitAt(requireNonNull(call.next()), "");
    BasicBlock otherwise = start.splitAt(call, "");
    BasicBlock then = start.addBlockAfter("");
    IrBuilder builder = IrBuilder.before(call);
    builder.moveToEnd(start);
    builder.branch(condition, then, otherwise);
    builder.moveToEnd(otherwise);
    builder.branch(join);
    builder.moveToEnd(then);
    Instruction copy = builder.insert(call.copy(call.type(), call.operands()));
    builder.branch(join);
    if (call.hasUses()) {
      Instruction result = IrBuilder.before(join.first()).phi(call.type());
      call.replaceAllUsesWith(result);
      result.addIncoming(copy, then);
      result.addIncoming(call, otherwise);
    }
    return copy;
  }

  /**
   * Builds an integer that identifies the value's origin at run time, through copies of the same
   * phis and selects.
   */
  private Value numberOf(Value value) {
    Map<Instruction, Instruction> twins = new LinkedHashMap<>();
    for (Value each : web(value)) {
      if (numbers.containsKey(each)) {
        continue;
      }
      Value number = Constant.Int.of(Type.I32, count++);
      if (each instanceof Instruction choice && isChoice(choice)) {
        IrBuilder builder = IrBuilder.before(choice);
        Instruction twin =
            choice.is(Opcode.PHI)
                ? builder.phi(Type.I32)
                : builder.select(choice.operand(0), number, number);
        twins.put(choice, twin);
        number = twin;
      }
      numbers.put(each, number);
    }
    twins.forEach(
        (choice, twin) -> {
          List<Value> sources = sourcesOf(choice);
          for (int index = 0; index < sources.size(); index++) {
            Value number = requireNonNull(numbers.get(stripped(sources.get(index))));
            if (choice.is(Opcode.PHI)) {
              twin.addIncoming(number, choice.incomingBlock(index));
            } else {
              twin.setOperand(index + 1, number);
            }
          }
        });
    return requireNonNull(numbers.get(stripped(value)));
  }

  /** A value, and every value that reaches it through phis and selects. */
  private static Set<Value> web(Value value) {
    Set<Value> seen = new LinkedHashSet<>();
    Deque<Value> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      Value next = stripped(pending.pop());
      if (seen.add(next) && isChoice(next)) {
        pending.addAll(sourcesOf((Instruction) next));
      }
    }
    return seen;
  }

  private static List<Value> sourcesOf(Instruction choice) {
    return choice.is(Opcode.SELECT)
        ? choice.operands().subList(1, 3)
        : IntStream.range(0, choice.incomingCount()).mapToObj(choice::incomingValue).toList();
  }

  private static Value stripped(Value value) {
    Value current = value;
    while (current instanceof Instruction step) {
      if (step.is(Opcode.ADDRSPACECAST) || step.is(Opcode.BITCAST) || step.is(Opcode.FREEZE)) {
        current = step.operand(0);
      } else if (ImageFunctions.constructsSampler(step)) {
        current = step.arguments().get(0);
      } else {
        break;
      }
    }
    return current;
  }

  private static boolean isChoice(Value value) {
    return value instanceof Instruction instruction
        && (instruction.is(Opcode.PHI)
            || (instruction.is(Opcode.SELECT) && instruction.operand(0).type().equals(Type.I1)));
  }

  private static boolean isUndefined(Value value) {
    return value instanceof Constant.Poison || value instanceof Constant.Undef;
  }
}
