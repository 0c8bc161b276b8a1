package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.codegen.spi.OperationSignature;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Synchronization;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What a {@link GraphNode} computes, apart from its place and its users. */
public abstract sealed class Computation implements Node permits GraphNode {
  private Operation operation;
  private final ValueType type;
  private GraphNode[] operands;
  private Detail detail;
  private boolean hasEffects;

  Computation(Operation operation, ValueType type, Detail detail, GraphNode[] operands) {
    this.operation = operation;
    this.type = type;
    this.detail = detail;
    this.operands = operands;
    this.hasEffects = findEffects();
  }

  /**
   * Turns this node into an extract of a lane of {@code vector}, in place, so that its users need
   * no change.
   */
  public void becomeElementOf(GraphNode vector, GraphNode index) {
    operation = Operation.EXTRACT_VECTOR_ELT;
    detail = Detail.NONE;
    operands = new GraphNode[] {vector, index};
    hasEffects = false;
  }

  /** Turns this node, in place, into an output of the instruction for {@code source}. */
  public void becomeResultOf(GraphNode source, int output) {
    operation = Operation.RESULT;
    detail = new Detail.Index(output);
    operands = new GraphNode[] {source};
  }

  /** Replaces one operand by a node of the same value. */
  public void setOperand(int index, GraphNode replacement) {
    operands[index] = replacement;
  }

  /** Replaces each operand by a node of the same value. */
  public void replaceOperands(UnaryOperator<GraphNode> replacement) {
    operands = Arrays.stream(operands).map(replacement).toArray(GraphNode[]::new);
  }

  public Detail detail() {
    return detail;
  }

  /** A copy of the operands. */
  public List<GraphNode> operands() {
    return List.of(operands);
  }

  /** Whether the two have the very same nodes as operands. */
  boolean hasOperandsOf(Computation other) {
    return Arrays.equals(operands, other.operands);
  }

  @Override
  public boolean isRegister(Register candidate) {
    return detail instanceof Detail.Fixed fixed && fixed.register().equals(candidate);
  }

  /** Whether this is a constant, a symbol or another leaf, which belongs to no block. */
  public boolean isLeaf() {
    return operation.isLeaf();
  }

  /** Whether this only moves a value between registers, which needs no pattern. */
  public boolean isCopy() {
    return detail instanceof Detail.Place || operation == Operation.RESULT;
  }

  public boolean isNumber() {
    return detail instanceof Detail.Bits;
  }

  /** Whether the node must run, in its place, even if nothing uses its value. */
  public boolean hasEffects() {
    return hasEffects;
  }

  private boolean findEffects() {
    if (detail instanceof Detail.Name name) {
      return name.hasEffects();
    }
    return operation.hasEffects()
        || detail instanceof Detail.NamedAccess
        || (operation.readsMemory()
            && detail instanceof Detail.Memory memory
            && memory.access().isVolatile());
  }

  /** Whether the value depends on nothing but the operands. */
  public boolean isPure() {
    return !hasEffects() && !operation.readsMemory() && operation != Operation.READ_VARIABLE;
  }

  /** A constant of any width. */
  public BigInteger number() {
    return ((Detail.Bits) detail).value();
  }

  /** A number, a condition or a type, as an operand of {@link Operation#evaluate}. */
  public BitValue asValue() {
    return is(Operation.CONDCODE)
        ? condition().asValue()
        : new BitValue(type, is(Operation.VALUETYPE) ? BigInteger.ZERO : number());
  }

  public Variable variable() {
    return ((Detail.Place) detail).variable();
  }

  @Override
  public Operation operation() {
    return operation;
  }

  @Override
  public ValueType type() {
    return type;
  }

  // The matchers call these two all the time, and a default method would not be inlined by C1.
  @Override
  public boolean is(Operation candidate) {
    return operation == candidate;
  }

  @Override
  public boolean hasType(ValueType candidate) {
    return type.equals(candidate);
  }

  @Override
  public int operandCount() {
    return operands.length;
  }

  @Override
  public GraphNode operand(int index) {
    return operands[index];
  }

  @Override
  public String name() {
    if (detail instanceof Detail.Offset sum) {
      return sum.symbol();
    }
    if (detail instanceof Detail.Relocated relocated) {
      return relocated.part().symbol().name();
    }
    if (detail instanceof Detail.NamedAccess named) {
      return named.name();
    }
    return detail instanceof Detail.Name name ? name.text() : "";
  }

  @Override
  public long addend() {
    return detail instanceof Detail.Offset sum ? sum.bytes() : 0;
  }

  @Override
  public long value() {
    return number().longValue();
  }

  // The default compares only the low 64 bits, which is wrong for a wider constant.
  @Override
  public boolean isConstant(long value) {
    if (type.isVector()) {
      int unused = Math.max(0, Long.SIZE - type.element().bits());
      return is(Operation.CONSTANT)
          && lanes().stream().allMatch(lane -> lane == value << unused >> unused);
    }
    return Node.super.isConstant(value) && number().bitLength() < Long.SIZE;
  }

  @Override
  public MachineOperand asOperand() {
    if (detail instanceof Detail.Relocated relocated) {
      return relocated.part();
    }
    if (detail instanceof Detail.Assembly assembly) {
      return assembly.text();
    }
    return type.isVector() ? new MachineOperand.VectorImmediate(lanes()) : Node.super.asOperand();
  }

  /** The address that this node gives, if it is a symbol or a symbol plus a constant. */
  public Optional<MachineOperand.Symbol> asSymbol() {
    boolean hasOffset = is(Operation.ADD) && operands[1].is(Operation.CONSTANT);
    Computation base = hasOffset ? operands[0] : this;
    long offset = hasOffset ? operands[1].value() : 0;
    return base.is(Operation.GLOBAL_ADDRESS)
        ? Optional.of(new MachineOperand.Symbol(base.name(), base.addend() + offset))
        : Optional.empty();
  }

  /** The lanes of a constant vector, whose number has the first in its lowest bits. */
  private List<Long> lanes() {
    int width = type.element().bits();
    int unused = Math.max(0, Long.SIZE - width);
    List<Long> lanes = new ArrayList<>();
    for (int lane = 0; lane < type.lanes(); lane++) {
      long high = number().shiftRight(lane * width).longValue() << unused;
      lanes.add(type.isInteger() ? high >> unused : high >>> unused);
    }
    return lanes;
  }

  @Override
  public Condition condition() {
    return ((Detail.Comparison) detail).condition();
  }

  @Override
  public MemoryAccess access() {
    return detail instanceof Detail.NamedAccess named
        ? named.access()
        : ((Detail.Memory) detail).access();
  }

  @Override
  public boolean allowsContraction() {
    return detail == Detail.Plain.ALLOWS_CONTRACTION
        || detail == Detail.Plain.FLUSHES_AND_ALLOWS_CONTRACTION;
  }

  @Override
  public boolean flushesSubnormals() {
    return detail == Detail.Plain.FLUSHES || detail == Detail.Plain.FLUSHES_AND_ALLOWS_CONTRACTION;
  }

  @Override
  public boolean allowsAnyNaN() {
    return detail == Detail.Plain.ALLOWS_ANY_NAN;
  }

  @Override
  public Synchronization synchronization() {
    if (operation == Operation.ATOMIC_FENCE) {
      return detail instanceof Detail.Fence fence ? fence.synchronization() : Synchronization.FULL;
    }
    return access().synchronization();
  }

  @Override
  public boolean assumesNoNaNs() {
    return detail == Detail.Plain.ASSUMES_NO_NANS;
  }

  /** The operation and its types. An access counts as regular. */
  public OperationSignature signature() {
    return signature(false);
  }

  /**
   * The operation and its types. {@code isIrregular} marks an under-aligned or odd-sized access.
   */
  public OperationSignature signature(boolean isIrregular) {
    List<ValueType> types = new ArrayList<>(operands.length);
    Condition condition = null;
    for (GraphNode operand : operands) {
      if (operand.is(Operation.CONDCODE)) {
        condition = operand.condition();
      } else {
        types.add(operand.type());
      }
    }
    return new OperationSignature(
        operation,
        operation == Operation.NAMED ? name() : "",
        type,
        Collections.unmodifiableList(types),
        condition,
        detail instanceof Detail.Memory
            ? new OperationSignature.Access(access().type(), access().space(), isIrregular)
            : null);
  }

  @Override
  public String toString() {
    return signature().toString();
  }
}
