package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Partitions a kernel's pointers with a union-find. An IL instruction names its buffer, so all
 * pointers that may reach one access must be in one group, which gets one buffer. In each address
 * space, the pointers that pass through memory or integers form a single group with the module's
 * variables.
 */
final class PointerGroups {
  /** What is done with the pointers of a group. */
  enum Use {
    ATOMIC,
    /** A pointer of the group is an operand of a comparison. */
    COMPARED,
    /** Null reaches the group, through a phi, a select, a call or a comparison. */
    MEETS_NULL,
    /** Stored through with less than an aligned word. */
    NARROW_STORE,
    STORE,
    /** The group holds the module's variables, or pointers whose origin is not known. */
    UNTRACED
  }

  /** Pointers that may reach the same access or comparison. */
  static final class Group {
    private final Set<Use> uses = EnumSet.noneOf(Use.class);
    private @Nullable Group mergedInto;

    boolean has(Use use) {
      return uses.contains(use);
    }
  }

  /** Stands for what a function returns. */
  private record Result(IrFunction function) {}

  private final ModuleLayout layout;
  private final Map<Object, Group> groups = new HashMap<>();

  PointerGroups(List<IrFunction> functions, ModuleLayout layout) {
    this.layout = layout;
    functions.forEach(function -> function.instructions().forEach(this::trace));
  }

  ModuleLayout layout() {
    return layout;
  }

  /** The group of a pointer. */
  Group of(Value pointer) {
    return pointer instanceof Constant ? untraced(pointer.type()) : find(pointer);
  }

  /** The group of the pointers of this type whose origin is not known. */
  Group untraced(Type pointer) {
    Group group = find(pointer);
    group.uses.add(Use.UNTRACED);
    return group;
  }

  private Group find(Object key) {
    Group first = groups.computeIfAbsent(key, unused -> new Group());
    Group last = first;
    while (last.mergedInto != null) {
      last = last.mergedInto;
    }
    // Path compression keeps a long run of merges from taking quadratic time.
    Group step = first;
    while (step.mergedInto != null) {
      Group next = step.mergedInto;
      step.mergedInto = last;
      step = next;
    }
    return last;
  }

  private void join(Group group, Value value) {
    // Null and undefined pointers are never accessed, so they tie nothing together.
    if (value.type() instanceof Type.Pointer
        && (value instanceof Definition || value instanceof Constant.Expression)) {
      merge(group, of(value));
    } else if (value instanceof Constant.Null) {
      group.uses.add(Use.MEETS_NULL);
    }
  }

  private static void merge(Group first, Group second) {
    if (!first.equals(second)) {
      first.uses.addAll(second.uses);
      second.mergedInto = first;
    }
  }

  private void escape(Value value) {
    if (value.type() instanceof Type.Pointer) {
      join(untraced(value.type()), value);
    }
  }

  private void trace(Instruction instruction) {
    List<Value> operands = instruction.operands();
    boolean isPointer = instruction.type() instanceof Type.Pointer;
    switch (instruction.opcode()) {
      case BITCAST, FREEZE, GETELEMENTPTR, PHI, SELECT -> {
        if (isPointer) {
          operands.forEach(each -> join(of(instruction), each));
          return;
        }
      }
      case ICMP -> {
        if (operands.get(0).type() instanceof Type.Pointer) {
          operands.forEach(each -> join(find(instruction), each));
          find(instruction).uses.add(Use.COMPARED);
          return;
        }
      }
      case RET -> {
        operands.forEach(each -> join(find(new Result(instruction.block().function())), each));
        return;
      }
      case ATOMICRMW, CMPXCHG, LOAD, STORE -> {
        noteAccess(instruction);
        operands.remove(instruction.pointerIndex());
      }
      case CALL -> {
        if (traceCall(instruction)) {
          return;
        }
      }
      default -> {}
    }
    operands.forEach(this::escape);
    escape(instruction);
  }

  private void noteAccess(Instruction access) {
    Set<Use> uses = of(access.pointer()).uses;
    if (access.is(Opcode.STORE)) {
      uses.add(Use.STORE);
      if (NarrowStores.isNarrow(access, layout)) {
        uses.add(Use.NARROW_STORE);
      }
    } else if (!access.is(Opcode.LOAD)) {
      Collections.addAll(uses, Use.STORE, Use.ATOMIC);
    }
  }

  /** Returns false if it is not known what the callee does with pointers. */
  private boolean traceCall(Instruction call) {
    IrFunction callee = call.calledFunction();
    if (callee == null || !callee.signature().equals(call.signature())) {
      return false;
    }
    List<Value> arguments = call.arguments();
    if (callee.isDeclaration()) {
      boolean isAtomic = callee.name().matches("_Z\\d+atom.*") && !arguments.isEmpty();
      if (isAtomic) {
        Collections.addAll(of(arguments.get(0)).uses, Use.STORE, Use.ATOMIC);
      }
      return isAtomic;
    }
    callee.arguments().forEach(each -> join(of(each), arguments.get(each.index())));
    join(find(new Result(callee)), call);
    return true;
  }
}
