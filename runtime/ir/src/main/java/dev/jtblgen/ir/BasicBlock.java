package dev.jtblgen.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Instructions that run in order: phis first, a terminator last. A block is used by the terminators
 * that go to it and by the phis that name it.
 */
public final class BasicBlock extends Definition {
  @Nullable IrFunction function;
  private @Nullable BasicBlock previous;
  @Nullable BasicBlock next;
  @Nullable Instruction first;
  @Nullable Instruction last;
  int size;

  /** A block that is not yet in a function. */
  public BasicBlock(String name) {
    setName(name);
  }

  @Override
  public Type type() {
    return Type.LABEL;
  }

  /** Whether the block is in a function. */
  public boolean isAttached() {
    return function != null;
  }

  /** The function of a block that {@link #isAttached}. */
  public IrFunction function() {
    return requireNonNull(function, "the block is in no function");
  }

  public boolean isEmpty() {
    return first == null;
  }

  /** The first instruction of a block that is not empty. */
  public Instruction first() {
    return requireNonNull(first, "the block is empty");
  }

  /** The last instruction of a block that is not empty. */
  public Instruction terminator() {
    return requireNonNull(last, "the block is empty");
  }

  /** A snapshot of the instructions. */
  public List<Instruction> instructions() {
    List<Instruction> instructions = new ArrayList<>(size);
    for (Instruction each = first; each != null; each = each.next) {
      instructions.add(each);
    }
    return instructions;
  }

  /** A snapshot of the phis at the start. */
  public List<Instruction> phis() {
    List<Instruction> phis = new ArrayList<>();
    for (Instruction each = first; each != null && each.is(Opcode.PHI); each = each.next) {
      phis.add(each);
    }
    return phis;
  }

  /** The first instruction that is not a phi, in a block that has its terminator. */
  public Instruction firstNonPhi() {
    Instruction instruction = first();
    while (instruction.is(Opcode.PHI)) {
      instruction = requireNonNull(instruction.next, "the block has no terminator");
    }
    return instruction;
  }

  /** The targets of the terminator, once for each edge; of a branch, true before false. */
  public List<BasicBlock> successors() {
    List<BasicBlock> successors = new ArrayList<>(2);
    if (last != null && last.opcode().isTerminator()) {
      for (int i = 0; i < last.operandCount(); i++) {
        if (last.operand(i) instanceof BasicBlock block) {
          successors.add(block);
        }
      }
    }
    return successors;
  }

  /** The blocks that go to this one, once for each edge. */
  public List<BasicBlock> predecessors() {
    List<BasicBlock> predecessors = new ArrayList<>(2);
    for (Use use = firstUse; use != null; use = use.next) {
      if (use.user().opcode().isTerminator() && use.user().isAttached()) {
        predecessors.add(use.user().block());
      }
    }
    return predecessors;
  }

  /** Whether exactly one edge leads here. This stops at the second, as there may be thousands. */
  public boolean hasOnePredecessor() {
    int edges = 0;
    for (Use use = firstUse; use != null && edges < 2; use = use.next) {
      edges += use.user().opcode().isTerminator() ? 1 : 0;
    }
    return edges == 1;
  }

  /** Moves an instruction to the end of this block. */
  public void append(Instruction instruction) {
    instruction.detach();
    instruction.link(this, last, null);
  }

  /** Adds an empty block right after this one. */
  public BasicBlock addBlockAfter(String name) {
    BasicBlock block = new BasicBlock(name);
    block.setPosition(position());
    block.link(function(), this, next);
    return block;
  }

  /**
   * Moves {@code start} and all that follows it to a new block, which takes this one's place in the
   * phis of its successors. This block is left without a terminator. The cost is that of the moved
   * part, so split a long block from its end.
   */
  public BasicBlock splitAt(Instruction start, String name) {
    BasicBlock rest = addBlockAfter(name);
    for (Instruction each = start; each != null; ) {
      Instruction following = each.next;
      rest.append(each);
      each = following;
    }
    for (Use use : uses()) {
      if (use.user().is(Opcode.PHI)) {
        use.set(rest);
      }
    }
    return rest;
  }

  /** Erases the instructions and takes the block out of its function. */
  public void erase() {
    while (last != null) {
      last.erase();
    }
    if (previous == null) {
      function().first = next;
    } else {
      previous.next = next;
    }
    if (next == null) {
      function().last = previous;
    } else {
      next.previous = previous;
    }
    function = null;
  }

  void link(IrFunction owner, @Nullable BasicBlock before, @Nullable BasicBlock after) {
    if (function != null) {
      throw new IllegalStateException(this + " is already in a function");
    }
    function = owner;
    owner.admit(this);
    for (Instruction each = first; each != null; each = each.next) {
      owner.admit(each);
    }
    previous = before;
    next = after;
    if (before == null) {
      owner.first = this;
    } else {
      before.next = this;
    }
    if (after == null) {
      owner.last = this;
    } else {
      after.previous = this;
    }
  }
}
