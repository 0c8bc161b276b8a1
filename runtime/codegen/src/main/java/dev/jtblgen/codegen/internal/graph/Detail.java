package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.codegen.spi.AssemblyText;
import dev.jtblgen.mc.instruction.AdHocOpcode;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Synchronization;
import java.math.BigInteger;
import java.util.List;

/** What a node has besides its operation, type and operands. */
public sealed interface Detail {
  Detail NONE = Plain.NONE;

  /** No data, or one fact. */
  enum Plain implements Detail {
    NONE,
    ALLOWS_CONTRACTION,
    ALLOWS_ESTIMATE,
    ASSUMES_NO_NANS,
    ALLOWS_ANY_NAN,
    FLUSHES,
    FLUSHES_AND_ALLOWS_CONTRACTION
  }

  /** A constant: signed for an integer, and the bits of a floating-point number. */
  record Bits(BigInteger value) implements Detail {}

  /** A symbol, an intrinsic or a target node. */
  record Name(String text, boolean hasEffects) implements Detail {}

  /** A node of a target that reads or writes memory. */
  record NamedAccess(String name, MemoryAccess access) implements Detail {
    /** The kind of resource that marks a plain load or store of a {@code MemorySpace}. */
    public static final String MEMORY_SPACE = "MemorySpace";
  }

  /** The text of inline assembly, which stands where its pattern expects a symbol. */
  record Assembly(AssemblyText text) implements Detail {}

  /** Inline assembly with real registers. It needs no pattern, since it brings its own opcode. */
  record Statement(AdHocOpcode opcode, List<AssemblyRegister> registers) implements Detail {}

  /** Which result of a node. */
  record Index(int value) implements Detail {}

  record Comparison(Condition condition) implements Detail {}

  record Memory(MemoryAccess access) implements Detail {}

  record Fence(Synchronization synchronization) implements Detail {}

  record Place(Variable variable) implements Detail {}

  /** A reserved register. */
  record Fixed(Register register) implements Detail {}

  /** A part of an address, which the assembler computes. */
  record Relocated(MachineOperand.Relocated part) implements Detail {}

  /** An address that the assembler adds up. */
  record Offset(String symbol, long bytes) implements Detail {}

  /** The {@code brcond} that skips the second arm of a branching select. It is in no block. */
  record Branch(GraphNode node) implements Detail {}
}
