package dev.jtblgen.mc.registry;

import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.debug.Debugging;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.select.Expander;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Everything that was generated for a target, bound to one subtarget. Thread-safe. */
public interface TargetTables {
  /** The processor and features. */
  Subtarget subtarget();

  /** The registers. */
  RegisterInfo registers();

  /** The instructions. */
  InstructionInfo instructions();

  /** The first assembly writer. */
  AsmWriter asmWriter();

  /** The bits and the syntax of the instructions, if the description has encodings. */
  default Optional<AssemblyTable> assembly() {
    return Optional.empty();
  }

  /** What the instructions do, if the description is a {@code Machine}. */
  default Optional<Behaviours> behaviours() {
    return Optional.empty();
  }

  /** Where its programs lie and how they reach the host, if that Machine has encodings. */
  default Optional<Board> board() {
    return Optional.empty();
  }

  /** What a debugger needs to know, if the description is a {@code Machine}. */
  default Optional<Debugging> debugging() {
    return Optional.empty();
  }

  /** The patterns. One of LLVM's own targets has none, since their code is C++. */
  default InstructionSelector selector() {
    return node -> null;
  }

  /** The rewrites for what no pattern covers. */
  default Expander expander() {
    return operation -> List.of();
  }

  /**
   * A {@code CallingConv} of a description that has a {@code BackEnd}, by the name of its record.
   *
   * @throws InvalidTargetException if there is none
   */
  default CallingConvention convention(String name) {
    throw new InvalidTargetException("the description has no calling convention " + name);
  }

  /** The bits of {@code TargetProperties} that are set, by a record or by default. */
  default Set<TargetProperty> properties() {
    return Set.of();
  }

  /** Whether patterns take an access of a type at an address with less than its own alignment. */
  default boolean allowsUnaligned(ValueType type, long alignment) {
    return false;
  }

  /** The integer that holds a truth value if no register holds {@code i1}; else the narrowest. */
  default Optional<ValueType> truthType() {
    return Optional.empty();
  }
}
