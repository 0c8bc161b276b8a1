package dev.jtblgen.codegen.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes loads, stores and atomics use a specific address space where their generic pointer can only
 * have come from it, through addrspacecast, getelementptr, phi and select. Run it after {@link
 * IrPipeline}. To let it see allocas or kernel parameters, cast them to their space and back.
 */
public final class AddressSpaceInference {
  /** The space of a value that no source has reached yet, or that is undefined. */
  private static final int ANY = -1;

  private final int generic;
  private final Set<Integer> specific;
  private final Set<Integer> atomic;
  private final boolean reservesNull;

  /**
   * @param specific the spaces that may be inferred
   * @param atomic those of them that also have atomic and volatile accesses
   * @param reservesNull whether the generic null may stand for the null of any space
   */
  public AddressSpaceInference(
      int generic, Set<Integer> specific, Set<Integer> atomic, boolean reservesNull) {
    this.reservesNull = reservesNull;
    this.generic = generic;
    this.specific = Set.copyOf(specific);
    this.atomic = Set.copyOf(atomic);
  }

  /** Runs on a defined function. If that changes anything, dead code is removed too. */
  public void run(IrFunction function) {
    List<Instruction> instructions = new ArrayList<>();
    for (BasicBlock block : ControlFlow.of(function).reversePostOrder()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        instructions.add(each);
      }
    }
    Spaces spaces = infer(instructions, function.numberLimit());
    Rewriter rewriter = new Rewriter();
    for (Instruction user : instructions) {
      int index = user.pointerIndex();
      if (index >= 0) {
        int space = spaces.of(user.pointer());
        if ((user.isSimple() ? specific : atomic).contains(space)) {
          user.setOperand(index, rewriter.twin(user.pointer(), space));
        }
      } else if (takesAnyPointer(user)) {
        int space = spaces.of(user.arguments().get(0));
        if (specific.contains(space)) {
          // The argument becomes a cast of its twin, which a back end may look through.
          rewriter.twin(user.arguments().get(0), space);
        }
      } else if (user.is(Opcode.ICMP) || user.is(Opcode.ADDRSPACECAST)) {
        int space =
            meet(spaces.of(user.operand(0)), spaces.of(user.operand(user.operandCount() - 1)));
        if (!specific.contains(space)) {
          continue;
        }
        if (user.type().equals(new Type.Pointer(space))) {
          rewriter.redundantCasts.put(user, rewriter.twin(user.operand(0), space));
        } else if (user.is(Opcode.ICMP)) {
          // Otherwise a loop would carry its pointer twice, for the access and for the test.
          user.setOperand(0, rewriter.twin(user.operand(0), space));
          user.setOperand(1, rewriter.twin(user.operand(1), space));
        }
      }
    }
    if (rewriter.finish()) {
      DeadCode.remove(function);
    }
  }

  /** Whether it calls an intrinsic that is overloaded on its first argument, a pointer. */
  private static boolean takesAnyPointer(Instruction user) {
    IrFunction callee = user.is(Opcode.CALL) ? user.calledFunction() : null;
    return callee != null
        && callee.isIntrinsic()
        && callee.name().contains(".p0")
        && !user.arguments().isEmpty();
  }

  /** Starts each derived pointer at "any" and lowers it, so that loops keep their space. */
  private Spaces infer(List<Instruction> instructions, int numberLimit) {
    Spaces spaces = new Spaces(numberLimit);
    Deque<Instruction> work = new ArrayDeque<>();
    for (Instruction instruction : instructions) {
      if (!(instruction.type() instanceof Type.Pointer pointer)
          || pointer.addressSpace() != generic) {
        continue;
      }
      if (instruction.is(Opcode.ADDRSPACECAST)) {
        int source = ((Type.Pointer) instruction.operand(0).type()).addressSpace();
        spaces.put(instruction, specific.contains(source) ? source : generic);
      } else if (instruction.is(Opcode.GETELEMENTPTR)
          || instruction.is(Opcode.PHI)
          || instruction.is(Opcode.SELECT)) {
        spaces.put(instruction, ANY);
        work.add(instruction);
      }
    }
    for (Instruction instruction : work) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        Value operand = instruction.operand(i);
        if (isPointerOperand(instruction, i)) {
          spaces.put(instruction, meet(spaces.of(instruction), spaces.of(operand)));
        }
      }
    }
    while (!work.isEmpty()) {
      Instruction source = work.pop();
      for (Use use : source.uses()) {
        int before = spaces.of(use.user());
        if (spaces.has(use.user()) && meet(before, spaces.of(source)) != before) {
          spaces.put(use.user(), meet(before, spaces.of(source)));
          work.add(use.user());
        }
      }
    }
    return spaces;
  }

  private static boolean isPointerOperand(Instruction instruction, int index) {
    return instruction.operand(index).type() instanceof Type.Pointer;
  }

  private int meet(int first, int second) {
    return first == ANY || first == second ? second : second == ANY ? first : generic;
  }

  /** What is known of the pointers that may have a specific space, by their numbers. */
  private final class Spaces {
    private static final int ABSENT = -2;

    private final int[] byNumber;

    Spaces(int numberLimit) {
      byNumber = new int[numberLimit];
      Arrays.fill(byNumber, ABSENT);
    }

    boolean has(Instruction pointer) {
      return pointer.isAttached()
          && pointer.number() < byNumber.length
          && byNumber[pointer.number()] != ABSENT;
    }

    void put(Instruction pointer, int space) {
      byNumber[pointer.number()] = space;
    }

    int of(Value value) {
      if (value instanceof Instruction pointer) {
        return has(pointer) ? byNumber[pointer.number()] : generic;
      }
      boolean fitsAny =
          value instanceof Constant.Undef
              || value instanceof Constant.Poison
              || (reservesNull && value instanceof Constant.Null);
      return fitsAny ? ANY : generic;
    }
  }

  /** Builds a twin of each generic pointer: the same address in its specific space. */
  private static final class Rewriter {
    private record Twin(Instruction original, Instruction copy) {}

    final Map<Instruction, Value> redundantCasts = new LinkedHashMap<>();
    private final Map<List<Object>, Instruction> copies = new HashMap<>();
    private final List<Twin> twins = new ArrayList<>();
    private boolean changed;

    /** The operands of a new twin are still generic; {@link #finish} replaces them. */
    Value twin(Value pointer, int space) {
      changed = true;
      Type type = new Type.Pointer(space);
      if (!(pointer instanceof Instruction original)) {
        return pointer instanceof Constant.Null ? Constant.zero(type) : new Constant.Undef(type);
      }
      if (original.is(Opcode.ADDRSPACECAST)) {
        return original.operand(0);
      }
      // What derives only from undefined pointers may be asked for in several spaces.
      List<Object> key = List.of(original, space);
      Instruction copy = copies.get(key);
      if (copy == null) {
        copy = IrBuilder.before(original).insert(original.copy(type, original.operands()));
        copies.put(key, copy);
        twins.add(new Twin(original, copy));
      }
      return copy;
    }

    boolean finish() {
      for (int next = 0; next < twins.size(); next++) {
        Instruction copy = twins.get(next).copy();
        for (int i = 0; i < copy.operandCount(); i++) {
          if (isPointerOperand(copy, i)) {
            copy.setOperand(i, twin(copy.operand(i), ((Type.Pointer) copy.type()).addressSpace()));
          }
        }
      }
      // Remaining users of the generic pointer get a cast of the twin, so that the address is
      // computed only once.
      Map<BasicBlock, Instruction> afterPhis = new HashMap<>();
      for (Twin twin : twins) {
        Instruction anchor = twin.original();
        if (anchor.is(Opcode.PHI)) {
          if (!afterPhis.containsKey(anchor.block())) {
            afterPhis.put(anchor.block(), anchor.block().firstNonPhi());
          }
          anchor = requireNonNull(afterPhis.get(anchor.block()));
        }
        twin.original()
            .replaceAllUsesWith(
                IrBuilder.before(anchor)
                    .cast(Opcode.ADDRSPACECAST, twin.copy(), twin.original().type()));
      }
      // Later casts first: the twin of one may be an earlier cast that is also redundant.
      List<Instruction> casts = new ArrayList<>(redundantCasts.keySet());
      Collections.reverse(casts);
      for (Instruction cast : casts) {
        cast.replaceAllUsesWith(requireNonNull(redundantCasts.get(cast)));
      }
      return changed;
    }
  }
}
