package dev.jtblgen.codegen.internal.allocate;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.Region;
import dev.jtblgen.codegen.spi.SpillCode;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Six words, A to F. A to D form the pairs AB and CD, and those the quad ABCD. SHADOW is another
 * name for F, and FLAGS is not allocatable.
 */
final class ToyMachine {
  enum Name implements Register {
    A,
    B,
    C,
    D,
    E,
    F,
    AB,
    CD,
    ABCD,
    SHADOW,
    FLAGS
  }

  enum Kind implements RegisterClass {
    WORD,
    EVEN,
    PAIR,
    QUAD,
    STATUS
  }

  enum Index implements SubRegisterIndex {
    LOW,
    HIGH,
    FRONT,
    BACK
  }

  enum Op implements Opcode {
    DEFINE,
    CONSTANT,
    USE,
    MOVE,
    STEP,
    EARLY_STEP,
    ADD,
    EARLY_ADD,
    BOTH,
    CLOBBER_A,
    CLOBBER_SHADOW,
    CALL,
    ASSEMBLY,
    BRANCH,
    RETURN,
    STORE,
    RELOAD
  }

  static final RegisterInfo REGISTERS = registers();
  static final InstructionInfo INSTRUCTIONS = instructions();
  static final RegisterClasses CLASSES =
      new RegisterClasses(REGISTERS, INSTRUCTIONS, Optional.empty());

  /** Spills with STORE and RELOAD, whose last operand is the slot. */
  static final class Stack implements SpillCode {
    int slots;

    @Override
    public int newSlot(RegisterClass registerClass) {
      return slots++;
    }

    @Override
    public List<MachineInstruction> store(int slot, Register from, RegisterClass registerClass) {
      return List.of(
          MachineInstruction.of(
              Op.STORE, new PhysicalRegister(from), new MachineOperand.Immediate(slot)));
    }

    @Override
    public List<MachineInstruction> reload(Register to, int slot, RegisterClass registerClass) {
      return List.of(
          MachineInstruction.of(
              Op.RELOAD, new PhysicalRegister(to), new MachineOperand.Immediate(slot)));
    }
  }

  private ToyMachine() {}

  private static RegisterInfo registers() {
    RegisterInfo.Builder table = new RegisterInfo.Builder();
    Name[] words = {Name.A, Name.B, Name.C, Name.D, Name.E, Name.F};
    Stream.of(words).forEach(each -> table.register(each, each.name()));
    table.register(Name.AB, "AB").subRegister(Index.LOW, Name.A).subRegister(Index.HIGH, Name.B);
    table.register(Name.CD, "CD").subRegister(Index.LOW, Name.C).subRegister(Index.HIGH, Name.D);
    table
        .register(Name.ABCD, "ABCD")
        .subRegister(Index.FRONT, Name.AB)
        .subRegister(Index.BACK, Name.CD);
    table.register(Name.SHADOW, "SHADOW").aliases(Name.F);
    table.register(Name.FLAGS, "FLAGS");
    table.registerClass(Kind.WORD).types(ValueType.I32).members(words);
    table.registerClass(Kind.EVEN).types(ValueType.I32).members(Name.A, Name.C, Name.E);
    table.registerClass(Kind.PAIR).types(ValueType.I64).members(Name.AB, Name.CD);
    table.registerClass(Kind.QUAD).types(ValueType.integer(128)).members(Name.ABCD);
    table.registerClass(Kind.STATUS).types(ValueType.I1).notAllocatable().members(Name.FLAGS);
    return table.build();
  }

  private static InstructionInfo instructions() {
    InstructionInfo.Builder table = new InstructionInfo.Builder();
    table.operandType("any", OperandType.anyRegister());
    table.operandType("number", OperandType.immediate("number", ValueType.I32));
    table.move(Op.MOVE);
    table.instruction(Op.DEFINE, "", "(outs any:$d)");
    table.instruction(Op.CONSTANT, "", "(outs any:$d), (ins number:$n)", "isReMaterializable");
    table.instruction(Op.USE, "", "(ins any:$a)");
    table.instruction(Op.MOVE, "", "(outs any:$d), (ins any:$a)", "isMoveReg");
    table.instruction(Op.STEP, "", "(outs any:$d), (ins any:$a)");
    table.instruction(Op.EARLY_STEP, "", "(outs @earlyclobber any:$d), (ins any:$a)");
    table
        .instruction(Op.ADD, "", "(outs any:$d), (ins any:$a = $d, any:$b)", "isCommutable")
        .defs(Name.FLAGS);
    table.instruction(Op.EARLY_ADD, "", "(outs @earlyclobber any:$d), (ins any:$a = $d, any:$b)");
    table.instruction(Op.BOTH, "", "(outs any:$d, any:$e), (ins any:$a)");
    table.instruction(Op.CLOBBER_A, "", "").defs(Name.A);
    table.instruction(Op.CLOBBER_SHADOW, "", "").defs(Name.SHADOW);
    table.instruction(Op.CALL, "", "", "isCall").uses(Name.A).defs(Name.A, Name.B, Name.C, Name.D);
    table.instruction(Op.ASSEMBLY, "", "(ins any:$a)");
    table.instruction(Op.BRANCH, "", "(ins any:$a)", "isTerminator");
    table.instruction(Op.RETURN, "", "", "isReturn");
    table.instruction(Op.STORE, "", "(ins any:$a, number:$slot)");
    table.instruction(Op.RELOAD, "", "(outs any:$d), (ins number:$slot)");
    return table.build();
  }

  /**
   * Each line is an opcode and its operands. A virtual register is a letter and perhaps a number,
   * and a word unless the letter is e, p or q; {@code p1.LOW} is a part of one.
   */
  static MachineBlock block(String... lines) {
    MachineBlock block = new MachineBlock("");
    for (String line : lines) {
      List<String> words = List.of(line.split(" "));
      Opcode opcode =
          words.get(0).equals("IMPLICIT_DEF")
              ? StandardOpcode.IMPLICIT_DEF
              : Op.valueOf(words.get(0));
      MachineInstruction instruction =
          new MachineInstruction(opcode, words.stream().skip(1).map(ToyMachine::operand).toList());
      block
          .instructions()
          .add(
              opcode == Op.ASSEMBLY ? instruction.plus(new Implicit.UpdatesInputs()) : instruction);
    }
    return block;
  }

  private static MachineOperand operand(String text) {
    char first = text.charAt(0);
    int dot = text.indexOf('.');
    if (dot > 0) {
      return new MachineOperand.Part(
          (VirtualRegister) operand(text.substring(0, dot)),
          Index.valueOf(text.substring(dot + 1)));
    }
    if (!Character.isLowerCase(first)) {
      return Character.isDigit(first)
          ? new MachineOperand.Immediate(Long.parseLong(text))
          : new PhysicalRegister(Name.valueOf(text));
    }
    Kind kind =
        switch (first) {
          case 'e' -> Kind.EVEN;
          case 'p' -> Kind.PAIR;
          case 'q' -> Kind.QUAD;
          default -> Kind.WORD;
        };
    return new VirtualRegister(kind, 128 * Integer.parseInt("0" + text.substring(1)) + first);
  }

  static MachineFunction function(List<MachineBlock> blocks) {
    return new MachineFunction(
        new IrFunction("f", Type.Function.of(Type.VOID)), blocks, new Region());
  }

  static void allocate(MachineFunction function, AllocationOptions options) {
    Coalescer.run(function, INSTRUCTIONS, CLASSES, Effort.THOROUGH);
    RegisterAllocator.run(function, INSTRUCTIONS, CLASSES, options, Effort.THOROUGH);
  }

  static List<String> lines(List<MachineInstruction> instructions) {
    return instructions.stream()
        .map(
            each ->
                each.opcode().name()
                    + each.operands().stream()
                        .map(it -> " " + MachineFunction.show(it))
                        .collect(joining()))
        .toList();
  }
}
