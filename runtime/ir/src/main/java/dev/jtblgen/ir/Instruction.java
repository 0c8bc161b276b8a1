package dev.jtblgen.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operation and the value that it gives. {@link Opcode} lists the operands of each; the other
 * properties have a neutral value where they do not apply. {@link IrBuilder} is the easy way to
 * make one.
 */
public final class Instruction extends Definition {
  /** An operand bundle of a call: its tag, and how many of the call's operands belong to it. */
  public record Bundle(String tag, int size) {}

  private static final int SHORT_PHI = 8;
  private static final List<Flag> ALL_FLAGS = List.of(Flag.values());

  private final Opcode opcode;
  private final Type type;
  private Use[] operands;
  private int operandCount;
  private int flags;
  private Type elementType = Type.VOID;
  private long alignment;
  private Predicate predicate = Predicate.EQ;
  private List<Integer> indices = List.of();
  private Atomicity atomicity = Atomicity.NONE;
  private AtomicOperation atomicOperation = AtomicOperation.XCHG;
  private CallAttributes attributes = CallAttributes.NONE;
  private List<Bundle> bundles = List.of();
  private @Nullable DebugLocation debugLocation;
  private @Nullable BasicBlock block;
  private @Nullable Instruction previous;
  @Nullable Instruction next;

  /** Whether this belongs to its function's {@link IrFunction#referrers}. */
  boolean isReferrer;

  /** An instruction that is not yet in a block. */
  public Instruction(Opcode opcode, Type type, List<? extends Value> operands) {
    this.opcode = opcode;
    this.type = type;
    this.isReferrer = isCall();
    this.operands = new Use[operands.size()];
    for (int i = 0; i < operands.size(); i++) {
      addOperand(operands.get(i));
    }
  }

  /** The same operation, name, position and metadata on other operands, in no block. */
  public Instruction copy(Type resultType, List<? extends Value> newOperands) {
    Instruction copy = new Instruction(opcode, resultType, newOperands);
    copy.setName(name());
    copy.copyAnnotations(this);
    copy.flags = flags;
    copy.elementType = elementType;
    copy.alignment = alignment;
    copy.predicate = predicate;
    copy.indices = indices;
    copy.atomicity = atomicity;
    copy.atomicOperation = atomicOperation;
    copy.attributes = attributes;
    copy.bundles = bundles;
    copy.debugLocation = debugLocation;
    return copy;
  }

  public Opcode opcode() {
    return opcode;
  }

  public boolean is(Opcode candidate) {
    return opcode == candidate;
  }

  @Override
  public Type type() {
    return type;
  }

  public int operandCount() {
    return operandCount;
  }

  /** An operand, counted from 0 in the order that {@link Opcode} gives. */
  public Value operand(int index) {
    return use(index).value();
  }

  /** A snapshot of the operands. */
  public List<Value> operands() {
    return operandRange(0, operandCount);
  }

  private List<Value> operandRange(int start, int end) {
    List<Value> values = new ArrayList<>(end - start);
    for (int i = start; i < end; i++) {
      values.add(operands[i].value());
    }
    return values;
  }

  public void setOperand(int index, Value value) {
    use(index).set(value);
  }

  private Use use(int index) {
    if (index >= operandCount) {
      throw new IndexOutOfBoundsException(index);
    }
    return operands[index];
  }

  /** Appends an operand, as for one more case of a switch. */
  public void addOperand(Value value) {
    if (operandCount == operands.length) {
      operands = Arrays.copyOf(operands, 2 * operandCount + 4);
    }
    operands[operandCount] = new Use(this, operandCount, value);
    operandCount++;
  }

  void noteReference() {
    if (!isReferrer) {
      isReferrer = true;
      forgetReferrers();
    }
  }

  private void forgetReferrers() {
    if (isReferrer && block != null && block.function != null) {
      block.function.forgetReferrers();
    }
  }

  private void truncateOperands(int count) {
    while (operandCount > count) {
      operands[--operandCount].unlink();
    }
  }

  public boolean has(Flag flag) {
    return (flags & flag.bit()) != 0;
  }

  /** A snapshot of the flags; unmodifiable. */
  public Set<Flag> flags() {
    if (flags == 0) {
      return Set.of();
    }
    Set<Flag> set = EnumSet.noneOf(Flag.class);
    for (int rest = flags; rest != 0; rest &= rest - 1) {
      set.add(ALL_FLAGS.get(Integer.numberOfTrailingZeros(rest)));
    }
    return Collections.unmodifiableSet(set);
  }

  /** Replaces all the flags. */
  public void setFlags(Set<Flag> flags) {
    this.flags = 0;
    if (!flags.isEmpty()) {
      flags.forEach(this::addFlag);
    }
  }

  public void addFlag(Flag flag) {
    flags |= flag.bit();
  }

  /** What an alloca allocates or a getelementptr steps over; the signature of a call. */
  public Type elementType() {
    return elementType;
  }

  public void setElementType(Type elementType) {
    this.elementType = elementType;
  }

  /** In bytes, of an alloca or a memory access; 0 if unstated, when the data layout decides. */
  public long alignment() {
    return alignment;
  }

  public void setAlignment(long alignment) {
    this.alignment = alignment;
  }

  /** What an icmp or an fcmp tests. */
  public Predicate predicate() {
    return predicate;
  }

  public void setPredicate(Predicate predicate) {
    this.predicate = predicate;
  }

  /** The path of an extractvalue or insertvalue, or a shuffle's mask with -1 for poison. */
  public List<Integer> indices() {
    return indices;
  }

  public void setIndices(List<Integer> indices) {
    this.indices = List.copyOf(indices);
  }

  /** The ordering of a memory access or a fence. */
  public Atomicity atomicity() {
    return atomicity;
  }

  public void setAtomicity(Atomicity atomicity) {
    this.atomicity = atomicity;
  }

  /** What an atomicrmw does. */
  public AtomicOperation atomicOperation() {
    return atomicOperation;
  }

  public void setAtomicOperation(AtomicOperation atomicOperation) {
    this.atomicOperation = atomicOperation;
  }

  /** Which operand is the address of a load, store, cmpxchg or atomicrmw; otherwise -1. */
  public int pointerIndex() {
    if (opcode == Opcode.LOAD || opcode == Opcode.CMPXCHG || opcode == Opcode.ATOMICRMW) {
      return 0;
    }
    return opcode == Opcode.STORE ? 1 : -1;
  }

  /** The address of a load, store, cmpxchg or atomicrmw. */
  public Value pointer() {
    return operand(pointerIndex());
  }

  /** The type that a load, store, cmpxchg or atomicrmw moves. */
  public Type accessType() {
    return opcode == Opcode.LOAD ? type : operand(1 - pointerIndex()).type();
  }

  /** Whether this is neither volatile nor atomic. */
  public boolean isSimple() {
    return !has(Flag.VOLATILE) && !atomicity.isAtomic();
  }

  /** Whether this is a call, an invoke or a callbr. */
  public boolean isCall() {
    return opcode == Opcode.CALL || opcode == Opcode.INVOKE || opcode == Opcode.CALLBR;
  }

  /** What a call calls: a function, a pointer or inline assembly. */
  public Value callee() {
    return operand(0);
  }

  /** The function that is called by name; null for any other call or instruction. */
  public @Nullable IrFunction calledFunction() {
    return isCall() && callee() instanceof IrFunction function ? function : null;
  }

  /** The {@link IrFunction#intrinsicFamily} of what this calls; empty if it calls no intrinsic. */
  public String intrinsicFamily() {
    IrFunction function = calledFunction();
    return function == null ? "" : function.intrinsicFamily();
  }

  /** The signature that a call expects of its callee. */
  public Type.Function signature() {
    return (Type.Function) elementType;
  }

  /** A snapshot of a call's arguments; argument {@code i} is operand {@code i + 1}. */
  public List<Value> arguments() {
    int end = operandCount - (opcode == Opcode.INVOKE ? 2 : 0);
    while (opcode == Opcode.CALLBR && operand(end - 1).type() == Type.LABEL) {
      end--;
    }
    for (Bundle bundle : bundles) {
      end -= bundle.size();
    }
    return operandRange(1, end);
  }

  /** The attributes of the call site. The callee may have further attributes. */
  public CallAttributes attributes() {
    return attributes;
  }

  public void setAttributes(CallAttributes attributes) {
    this.attributes = attributes;
  }

  /** Whether a call or the function that it names has an attribute such as {@code convergent}. */
  public boolean hasAttribute(String name) {
    IrFunction function = calledFunction();
    return attributes.function().has(name) || (function != null && function.hasAttribute(name));
  }

  /** The operand bundles of a call, whose operands follow its arguments. */
  public List<Bundle> bundles() {
    return bundles;
  }

  public void setBundles(List<Bundle> bundles) {
    this.bundles = List.copyOf(bundles);
  }

  /** The instruction's place in the source program, or null if the IR does not give one. */
  public @Nullable DebugLocation debugLocation() {
    return debugLocation;
  }

  public void setDebugLocation(@Nullable DebugLocation debugLocation) {
    this.debugLocation = debugLocation;
  }

  /** The number of entries of a phi. */
  public int incomingCount() {
    return operandCount / 2;
  }

  /** The value of an entry of a phi. */
  public Value incomingValue(int index) {
    return operand(2 * index);
  }

  /** The predecessor of an entry of a phi. */
  public BasicBlock incomingBlock(int index) {
    return (BasicBlock) operand(2 * index + 1);
  }

  /** The index of a phi's entry for a predecessor, or -1. A large phi needs no linear search. */
  public int incomingIndex(BasicBlock predecessor) {
    if (incomingCount() > SHORT_PHI && predecessor.useCount() < incomingCount()) {
      for (Use use : predecessor.uses()) {
        if (use.user() == this) {
          return use.index() / 2;
        }
      }
      return -1;
    }
    for (int i = 0; i < incomingCount(); i++) {
      if (incomingBlock(i) == predecessor) {
        return i;
      }
    }
    return -1;
  }

  /** The value that a phi takes when it is entered from a predecessor. */
  public Value incomingValueFor(BasicBlock predecessor) {
    return incomingValue(incomingIndex(predecessor));
  }

  /** Adds an entry to a phi, which needs one for each edge into its block. */
  public void addIncoming(Value value, BasicBlock predecessor) {
    addOperand(value);
    addOperand(predecessor);
  }

  /** Removes an entry of a phi; the last entry takes its place. */
  public void removeIncoming(int index) {
    setOperand(2 * index, operand(operandCount - 2));
    setOperand(2 * index + 1, operand(operandCount - 1));
    truncateOperands(operandCount - 2);
  }

  /** Whether the instruction is in a block. */
  public boolean isAttached() {
    return block != null;
  }

  /** The block of an instruction that {@link #isAttached}. */
  public BasicBlock block() {
    return requireNonNull(block, "the instruction is in no block");
  }

  /** The instruction after this one in its block, or null. */
  public @Nullable Instruction next() {
    return next;
  }

  /** The instruction before this one in its block, or null. */
  public @Nullable Instruction previous() {
    return previous;
  }

  /** Moves this instruction, from wherever it is, to just before another. */
  public void moveBefore(Instruction anchor) {
    detach();
    link(anchor.block(), anchor.previous, anchor);
  }

  /** Makes the users take another value, and erases this instruction. */
  public void replaceWith(Value replacement) {
    replaceAllUsesWith(replacement);
    erase();
  }

  /** Takes the instruction out of its block and drops its operands. Its users must go too. */
  public void erase() {
    detach();
    truncateOperands(0);
  }

  void detach() {
    if (block == null) {
      return;
    }
    forgetReferrers();
    if (previous == null) {
      block.first = next;
    } else {
      previous.next = next;
    }
    if (next == null) {
      block.last = previous;
    } else {
      next.previous = previous;
    }
    block.size--;
    block = null;
    previous = null;
    next = null;
  }

  void link(BasicBlock owner, @Nullable Instruction before, @Nullable Instruction after) {
    block = owner;
    owner.size++;
    if (owner.function != null) {
      owner.function.admit(this);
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
