package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.table.Dialect;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the registers whose name comes next in a source, in either case. */
final class RegisterNames {
  private static final RegisterNames[] NONE = {};

  /** Those whose name ends here. */
  private final List<MachineOperand.PhysicalRegister> registers = new ArrayList<>(0);

  private String letters = "";
  private RegisterNames[] rests = NONE;

  void add(String name, Register register) {
    RegisterNames node = this;
    for (int index = 0; index < name.length(); index++) {
      char letter = Character.toLowerCase(name.charAt(index));
      if (node.letters.indexOf(letter) < 0) {
        node.letters += letter;
        node.rests = Arrays.copyOf(node.rests, node.letters.length());
        node.rests[node.rests.length - 1] = new RegisterNames();
      }
      node = node.rests[node.letters.indexOf(letter)];
    }
    node.registers.add(new MachineOperand.PhysicalRegister(register));
  }

  /** Takes the longest name that comes next, and returns all the registers that have it. */
  List<MachineOperand.PhysicalRegister> take(Cursor cursor) {
    List<MachineOperand.PhysicalRegister> found = List.of();
    RegisterNames node = this;
    for (int at = cursor.skip(); at < cursor.end; at++) {
      char letter = cursor.charAt(at);
      int branch = node.letters.indexOf(Character.toLowerCase(letter));
      if (branch < 0) {
        break;
      }
      node = node.rests[branch];
      if (!node.registers.isEmpty()
          && !(Dialect.isWordPart(letter) && Dialect.isWordPart(cursor.charAt(at + 1)))) {
        found = node.registers;
        cursor.at = at + 1;
      }
    }
    return found;
  }
}
