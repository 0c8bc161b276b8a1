package dev.jtblgen.codegen.internal.allocate;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.internal.layout.Region;
import dev.jtblgen.codegen.internal.machine.MachineBlock;
import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A machine with four words, A to D, of which the first two also form the pair AB. */
class RegisterAllocatorTest {
  private enum Name implements Register {
    A,
    B,
    C,
    D,
    AB
  }

  private enum Kind implements RegisterClass {
    WORD,
    PAIR
  }

  private enum Part implements SubRegisterIndex {
    LOW,
    HIGH
  }

  private enum Op implements Opcode {
    DEFINE,
    USE,
    MOVE,
    STEP,
    EARLY_STEP,
    CLOBBER_A
  }

  private final RegisterInfo registers = registers();
  private final InstructionInfo instructions = instructions();
  private final RegisterClasses classes = new RegisterClasses(registers, instructions);

  private static RegisterInfo registers() {
    RegisterInfo.Builder table = new RegisterInfo.Builder();
    Stream.of(Name.A, Name.B, Name.C, Name.D).forEach(each -> table.register(each, each.name()));
    table.register(Name.AB, "AB").subRegister(Part.LOW, Name.A).subRegister(Part.HIGH, Name.B);
    table.registerClass(Kind.WORD).types(ValueType.I32).members(Name.A, Name.B, Name.C, Name.D);
    table.registerClass(Kind.PAIR).types(ValueType.I64).members(Name.AB);
    return table.build();
  }

  private static InstructionInfo instructions() {
    OperandType any = OperandType.anyRegister();
    InstructionInfo.Builder table = new InstructionInfo.Builder();
    table.instruction(Op.DEFINE).out("d", any);
    table.instruction(Op.USE).in("a", any);
    table.instruction(Op.MOVE).out("d", any).in("a", any).flags(InstructionFlag.IS_MOVE_REG);
    table.instruction(Op.STEP).out("d", any).in("a", any);
    table.instruction(Op.EARLY_STEP).out("d", any).earlyClobber().in("a", any);
    table.instruction(Op.CLOBBER_A).defs(Name.A);
    return table.build();
  }

  /** Each line is an opcode and its registers, which are words unless their name starts with p. */
  private static MachineBlock block(String... lines) {
    MachineBlock block = new MachineBlock("");
    for (String line : lines) {
      List<String> words = List.of(line.split(" "));
      List<MachineOperand> operands = new ArrayList<>();
      for (String name : words.subList(1, words.size())) {
        operands.add(
            new VirtualRegister(name.startsWith("p") ? Kind.PAIR : Kind.WORD, name.hashCode()));
      }
      block.instructions().add(new MachineInstruction(Op.valueOf(words.get(0)), operands));
    }
    return block;
  }

  private List<String> allocate(MachineBlock... blocks) {
    IrFunction source = new IrFunction("f", Type.Function.of(Type.VOID));
    MachineFunction function = new MachineFunction(source, List.of(blocks), new Region());
    Coalescer.run(function, instructions, classes);
    RegisterAllocator.run(function, registers, instructions, classes, AllocationOptions.NONE);
    return function.instructions().stream()
        .map(
            each ->
                each.opcode().name()
                    + each.operands().stream()
                        .map(it -> " " + ((PhysicalRegister) it).register().name())
                        .collect(joining()))
        .toList();
  }

  @Test
  void anOutputSharesWithADyingInputUnlessItIsWrittenEarly() {
    assertThat(allocate(block("DEFINE x", "STEP y x", "EARLY_STEP z y", "USE z")))
        .containsExactly("DEFINE A", "STEP A A", "EARLY_STEP B A", "USE B")
        .inOrder();
  }

  @Test
  void aWordKeepsOutOfALivePair() {
    assertThat(allocate(block("DEFINE x", "DEFINE p", "USE p", "USE x", "DEFINE y")))
        .containsExactly("DEFINE C", "DEFINE AB", "USE AB", "USE C", "DEFINE A")
        .inOrder();
  }

  @Test
  void aRegisterThatAnInstructionWritesIsNotUsed() {
    assertThat(allocate(block("DEFINE x", "CLOBBER_A", "USE x"))).contains("USE B");
  }

  @Test
  void aCopyGoesOnlyIfItsSourceDies() {
    assertThat(allocate(block("DEFINE x", "MOVE y x", "MOVE z y", "STEP z z", "USE y", "USE z")))
        .containsExactly("DEFINE A", "MOVE B A", "STEP B B", "USE A", "USE B")
        .inOrder();
  }

  @Test
  void aValueStaysLiveAroundALoop() {
    MachineBlock entry = block("DEFINE x");
    MachineBlock loop = block("USE x", "DEFINE y", "USE y");
    entry.successors().add(loop);
    loop.successors().add(loop);
    assertThat(allocate(entry, loop))
        .containsExactly("DEFINE A", "USE A", "DEFINE B", "USE B")
        .inOrder();
  }

  @Test
  void tooManyLiveValuesAreRefused() {
    MachineBlock block =
        block("DEFINE p", "DEFINE x", "DEFINE y", "DEFINE z", "USE x", "USE y", "USE p");
    assertThat(assertThrows(IrException.class, () -> allocate(block)).reason())
        .isEqualTo("'f' has more values live at once than the 4 registers of WORD hold");
  }
}
