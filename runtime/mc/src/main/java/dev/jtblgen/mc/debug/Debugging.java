package dev.jtblgen.mc.debug;

import dev.jtblgen.mc.register.Register;
import java.util.List;

/**
 * What a debugger needs to know of a {@code Machine}: the records of {@code Debugging.td}.
 *
 * @param hasDirectives whether the machine's assembler takes GNU's directives for DWARF
 * @param architecture what GDB calls the machine; empty if the description does not say
 * @param features the registers that GDB expects of that architecture, in its order
 */
public record Debugging(
    CallFrames frames, boolean hasDirectives, String architecture, List<Feature> features) {

  /** Copies the list. */
  public Debugging {
    features = List.copyOf(features);
  }

  /** A set of registers. GDB's description of the target has it unless its name is empty. */
  public record Feature(String name, List<View> registers) {
    /** Copies the list. */
    public Feature {
      registers = List.copyOf(registers);
    }
  }

  /**
   * A register as GDB knows it.
   *
   * @param type a type of GDB's target descriptions
   * @param parts the registers that make up the value, the highest first
   */
  public record View(String name, int bits, String type, List<Register> parts, boolean isPc) {
    /** Copies the list. */
    public View {
      parts = List.copyOf(parts);
    }

    /** A view of registers, which reads as 0 if there are none. */
    public static View of(String name, int bits, String type, Register... parts) {
      return new View(name, bits, type, List.of(parts), false);
    }

    /** The view of the address of the next instruction. */
    public static View pc(String name, int bits) {
      return new View(name, bits, "code_ptr", List.of(), true);
    }
  }
}
