package dev.jtblgen.codegen.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.AssemblyRegister;
import dev.jtblgen.mc.instruction.AdHocOpcode;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The opcode of one statement. Its operands are the registers that it writes, then those it reads.
 */
public final class AssemblyStatement extends AdHocOpcode {
  /**
   * A way out of the text. After the code {@code first}, {@code setting} puts its number in the
   * statement's last output.
   */
  record Exit(String label, List<MachineInstruction> first, MachineInstruction setting) {}

  private final List<AssemblyRegister> registers;
  private final TextWriter text;
  private final List<Exit> exits;

  AssemblyStatement(
      List<AssemblyRegister> registers,
      TextWriter text,
      List<Exit> exits,
      AssemblyDialect dialect) {
    super(
        outputsOf(registers),
        inputsOf(registers),
        lostIn(exits, dialect),
        dialect.size.of(text.withAnyRegisters()));
    this.registers = List.copyOf(registers);
    this.text = text;
    this.exits = List.copyOf(exits);
  }

  private static List<Register> lostIn(List<Exit> exits, AssemblyDialect dialect) {
    Set<Register> lost = new LinkedHashSet<>(dialect.flags);
    for (Exit exit : exits) {
      lost.addAll(dialect.instructions.describe(exit.setting().opcode()).implicitDefs());
    }
    return List.copyOf(lost);
  }

  private static List<OperandDescriptor> outputsOf(List<AssemblyRegister> registers) {
    return registers.stream()
        .filter(AssemblyRegister::isWritten)
        .map(each -> output(typeOf(each), each.access() == AssemblyRegister.Access.WRITTEN_EARLY))
        .toList();
  }

  private static List<OperandDescriptor> inputsOf(List<AssemblyRegister> registers) {
    List<OperandDescriptor> inputs = new ArrayList<>();
    int outputs = 0;
    for (AssemblyRegister each : registers) {
      if (each.isRead()) {
        inputs.add(
            each.isWritten()
                ? tiedInput(typeOf(each), outputs)
                : OperandDescriptor.of("input", typeOf(each)));
      }
      outputs += each.isWritten() ? 1 : 0;
    }
    return inputs;
  }

  private static OperandType typeOf(AssemblyRegister register) {
    RegisterClass required = register.registerClass();
    return required == null ? OperandType.anyRegister() : OperandType.register(required);
  }

  @Override
  public String name() {
    return "inline assembly";
  }

  /** Whether it is an {@code asm goto}. */
  public boolean hasExits() {
    return !exits.isEmpty();
  }

  /** Empty unless the text has labels. The first exit is then the one for falling through. */
  List<Exit> exits() {
    return exits;
  }

  /** The lines of an instruction of this opcode, once its registers are real. */
  public List<String> linesOf(MachineInstruction instruction) {
    List<Register> real = new ArrayList<>();
    int output = 0;
    int input = descriptor().outputCount();
    for (AssemblyRegister each : registers) {
      real.add(
          each.isRead() || each.isWritten()
              ? instruction.register(each.isWritten() ? output : input)
              : requireNonNull(each.fixed()));
      output += each.isWritten() ? 1 : 0;
      input += each.isRead() ? 1 : 0;
    }
    String whole = text.with(real);
    // Some assemblers take a word in the first column for a label.
    return whole.isBlank() ? List.of() : ("\t" + whole).stripTrailing().lines().toList();
  }
}
