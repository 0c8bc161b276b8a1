package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds where a null pointer that no constant shows may be compared. A {@code memset} or a {@code
 * zeroinitializer} of a table of pointers makes such a null. A target whose memory starts at the
 * address 0 must then keep its variables off that address.
 */
public final class HiddenNulls {
  private HiddenNulls() {}

  /**
   * The pointer types that may hold such a null, and that the functions compare for equality,
   * directly or after a conversion.
   */
  public static Set<Type> comparedIn(List<IrFunction> functions) {
    Set<Type> hidden = new HashSet<>();
    Set<Type> equated = new HashSet<>();
    for (IrFunction function : functions) {
      for (Instruction each : function.instructions(Opcode.ICMP)) {
        if (each.predicate() == Predicate.EQ || each.predicate() == Predicate.NE) {
          equated.add(each.operand(0).type().scalar());
        }
      }
      for (Instruction each :
          function.instructions(
              Opcode.EXTRACTELEMENT, Opcode.EXTRACTVALUE, Opcode.INTTOPTR, Opcode.LOAD)) {
        if (each.type().scalar() instanceof Type.Pointer && !loadsVariable(each)) {
          hidden.add(each.type().scalar());
        }
      }
    }
    Set<Type> observed = new HashSet<>(equated);
    for (IrFunction function : functions) {
      for (Instruction cast : function.instructions(Opcode.ADDRSPACECAST)) {
        if (equated.contains(cast.type().scalar())) {
          observed.add(cast.operand(0).type().scalar());
        }
      }
    }
    hidden.retainAll(observed);
    return hidden;
  }

  /** Unoptimized IR keeps each pointer variable in an alloca, whose stores show any null. */
  private static boolean loadsVariable(Instruction instruction) {
    return instruction.is(Opcode.LOAD)
        && instruction.pointer() instanceof Instruction slot
        && slot.is(Opcode.ALLOCA)
        && slot.elementType().equals(instruction.type());
  }
}
