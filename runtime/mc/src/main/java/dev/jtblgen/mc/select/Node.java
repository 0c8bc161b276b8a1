package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;

/**
 * One operation in the graph from which instructions are selected. It is the {@code N} of the Java
 * in a description. Only jtblgen implements it.
 */
public interface Node extends Selection {
  /** What the node computes. */
  Operation operation();

  /** The type of its result; {@link ValueType#OTHER} if it has none. */
  ValueType type();

  /** The number of operands. */
  int operandCount();

  /** The operand at {@code index}. */
  Node operand(int index);

  /** The name of an intrinsic or target node, or the symbol of an address or block. */
  String name();

  /** How many bytes a {@link Operation#GLOBAL_ADDRESS} lies past the symbol {@link #name}. */
  default long addend() {
    return 0;
  }

  /** An integer constant, sign-extended, or the bits of a floating-point one. */
  long value();

  /** The condition of a {@link Operation#CONDCODE} leaf. */
  Condition condition();

  /** How a load, store, atomic or cast to or from a generic address touches memory. */
  MemoryAccess access();

  /** Whether a floating-point operation may be fused with another, and so be rounded once. */
  boolean allowsContraction();

  /** Whether a floating-point operation may give anything if an operand is a NaN. */
  default boolean assumesNoNaNs() {
    return false;
  }

  /** Whether an operation on floats must take subnormal inputs as zeros of the same sign. */
  default boolean flushesSubnormals() {
    return false;
  }

  /** Whether an {@code fneg} or an {@code fabs} of a NaN may give any NaN. */
  default boolean allowsAnyNaN() {
    return false;
  }

  /** How a fence, or an access to memory, is ordered. */
  default Synchronization synchronization() {
    return access().synchronization();
  }

  /** Whether the node is known to have exactly one use. */
  boolean hasOneUse();

  /** Whether the instruction selected for {@code root} may also do this node's work. */
  boolean canFoldInto(Node root);

  /** Whether the node is a register that is never allocated, such as the stack pointer. */
  default boolean isRegister(Register register) {
    return false;
  }

  /** Whether the node's only use is a write to {@code register}. */
  default boolean isWrittenTo(Register register) {
    return false;
  }

  /** Whether the node computes {@code operation}. */
  default boolean is(Operation operation) {
    return operation() == operation;
  }

  /** Whether the node is the intrinsic or target node {@code name}. */
  default boolean isNamed(String name) {
    return is(Operation.NAMED) && name().equals(name);
  }

  /**
   * The name without any trailing parts that could be type suffixes. Such a part is a letter
   * followed by digits and the letters of {@code bfipv}. Every overload of a name has the same
   * family, so a selector switches on it.
   */
  default String family() {
    String name = name();
    int end = name.length();
    for (int at = end - 1; at > 0; at--) {
      char next = name.charAt(at);
      if ("bfipv".indexOf(next) < 0 && (next < '0' || next > '9')) {
        break;
      }
      if (next > '9' && name.charAt(at - 1) == '.') {
        end = --at;
      }
    }
    return name.substring(0, end);
  }

  /** Whether the node is the intrinsic {@code name} with type suffixes such as {@code .v4f32}. */
  default boolean isOverloadOf(String name) {
    return isNamed(name)
        || (is(Operation.NAMED)
            && name().startsWith(name)
            && name().substring(name.length()).matches("(\\.(v\\d+)?(i|f|bf|p)\\d+)*"));
  }

  /**
   * Whether the node is the integer {@code value}, cut to the node's width; a vector, in each lane.
   */
  default boolean isConstant(long value) {
    int unused = Math.max(0, Long.SIZE - type().bits());
    return is(Operation.CONSTANT) && value() == value << unused >> unused;
  }

  /** Whether the node is the leaf for {@code condition}. */
  default boolean isCondition(Condition condition) {
    return is(Operation.CONDCODE) && condition() == condition;
  }

  /** Whether the result has this type. */
  default boolean hasType(ValueType type) {
    return type().equals(type);
  }

  /** A constant, address or block as an operand. */
  default MachineOperand asOperand() {
    return switch (operation()) {
      case CONSTANT -> new MachineOperand.Immediate(value());
      case CONSTANT_FP -> new MachineOperand.FloatImmediate(type(), value());
      case GLOBAL_ADDRESS, BASIC_BLOCK -> new MachineOperand.Symbol(name(), addend());
      default -> throw new IllegalStateException(operation() + " is not a leaf");
    };
  }
}
