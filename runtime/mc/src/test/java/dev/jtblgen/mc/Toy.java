package dev.jtblgen.mc;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.asm.AsmStrings;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.hooks.AssemblyHooks;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.Feature;
import dev.jtblgen.mc.subtarget.FeatureTable;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.Optional;

/**
 * A small machine, with the tables that the generator would write for it. An instruction has two
 * bytes or four; {@code j} has both sizes, and {@code addi} can be compressed.
 */
public final class Toy implements TargetTables {
  /** The registers. */
  public enum Name implements Register {
    R0,
    R1,
    R2,
    R3
  }

  /** The one register class. */
  public enum Kind implements RegisterClass {
    GPR
  }

  /** The instructions. */
  public enum Op implements Opcode {
    ADDI,
    BUMP,
    FAR,
    HIGH,
    NEAR,
    NOP,
    SET,
    UNENCODED
  }

  /** The features. */
  public enum Extension implements Feature {
    SHORT
  }

  public static final Relocation HI =
      new Relocation("%hi(", ")", false, x -> (x + 0x8000) >> 16 & 0xFFFF);
  public static final Relocation LO = new Relocation("%lo(", ")", false, x -> x << 48 >> 48);

  private static final OperandType GPR = OperandType.register(Kind.GPR);
  private static final OperandType SMALL = OperandType.ranged("small", ValueType.I32, -8, 7, 1);
  private static final RegisterInfo REGISTERS = buildRegisters();
  private static final InstructionInfo INSTRUCTIONS = buildInstructions();

  private final Subtarget subtarget;
  private final AssemblyHooks hooks;

  public Toy(String features) {
    this(features, new AssemblyHooks() {});
  }

  public Toy(String features, AssemblyHooks hooks) {
    FeatureTable.Builder table = new FeatureTable.Builder();
    table.feature(Extension.SHORT, "short", "Compressed instructions");
    this.subtarget = new Subtarget(table.build(), "", features) {};
    this.hooks = hooks;
  }

  public static MachineOperand register(int number) {
    return new MachineOperand.PhysicalRegister(Name.values()[number]);
  }

  public static MachineOperand number(long value) {
    return new MachineOperand.Immediate(value);
  }

  private static RegisterInfo buildRegisters() {
    RegisterInfo.Builder table = new RegisterInfo.Builder();
    for (int number = 0; number < Name.values().length; number++) {
      table.register(Name.values()[number], "r" + number).encoding(number);
    }
    table.registerClass(Kind.GPR).types(ValueType.I32).members(Name.values());
    return table.build();
  }

  private static InstructionInfo buildInstructions() {
    InstructionInfo.Builder table = new InstructionInfo.Builder();
    table.operandType("GPR", GPR);
    table.operandType("small", SMALL);
    table.operandType("simm16", OperandType.ranged("simm16", ValueType.I32, -32768, 32767, 1));
    table.operandType("plain", OperandType.immediate("plain", ValueType.I32));
    table.operandType("near", OperandType.branchTarget("near", -128, 127, 1, 2));
    table.operandType("far", OperandType.branchTarget("far", -32768, 32767, 1, 4));
    table.instruction(Op.ADDI, "addi $d, $a, $i", "(outs GPR:$d), (ins GPR:$a, simm16:$i)").size(4);
    table.instruction(Op.BUMP, "bump $d, $i", "(outs GPR:$d), (ins GPR:$a = $d, small:$i)").size(2);
    table.instruction(Op.FAR, "j $t", "(ins far:$t)", "isBranch").size(4);
    table.instruction(Op.HIGH, "high $d, $i", "(outs GPR:$d), (ins plain:$i)").size(4);
    table.instruction(Op.NEAR, "j $t", "(ins near:$t)", "isBranch").size(2);
    table.instruction(Op.NOP, "nop", "").size(2);
    table
        .instruction(Op.SET, "set $d, $x", "(outs GPR:$d), (ins plain:$x)")
        .size(8)
        .step(Op.HIGH, Step.operand(0), Step.part(HI, 1))
        .step(Op.ADDI, Step.operand(0), Step.operand(0), Step.part(LO, 1));
    table.instruction(Op.UNENCODED, "twice", "");
    return table.build();
  }

  @Override
  public Optional<AssemblyTable> assembly() {
    AssemblyTable.Builder table = new AssemblyTable.Builder(REGISTERS, INSTRUCTIONS, asmWriter());
    table.relocation(HI);
    table.relocation(LO);
    table.statement("d $x", ".4byte $x");
    table.predicate("HasShort", subtarget.has(Extension.SHORT), "the feature 'short'");
    table.instruction(Op.ADDI, "addi $d, $a, $i").bits("i[15:0] 0000 d[1:0] a[1:0] 00000001");
    table
        .instruction(Op.BUMP, "bump $d, $i")
        .bits("i[3:0] d[1:0] 00 00000010")
        .requires("HasShort");
    table.instruction(Op.FAR, "j $t").bits("t[15:0] 00000000 00000011");
    table.instruction(Op.HIGH, "high $d, $i").bits("i[7:0] i[15:8] 0000 d[1:0] 00 00000100");
    table.instruction(Op.NEAR, "j $t").bits("t[7:0] 00000101");
    table.instruction(Op.NOP, "nop").bits("00000000 00000110");
    table.instruction(Op.SET, "set $d, $x");
    table.instruction(Op.UNENCODED, "twice");
    table
        .alias("mv $d, $a")
        .operand("d", GPR)
        .operand("a", GPR)
        .standsFor(Op.ADDI, Step.operand(0), Step.operand(1), Step.number(0));
    table
        .compression()
        .operand("d", GPR)
        .operand("i", SMALL)
        .standsFor(Op.ADDI, Step.operand(0), Step.operand(0), Step.operand(1))
        .compressedTo(Op.BUMP, Step.operand(0), Step.operand(0), Step.operand(1));
    return Optional.of(table.build(hooks));
  }

  @Override
  public Subtarget subtarget() {
    return subtarget;
  }

  @Override
  public RegisterInfo registers() {
    return REGISTERS;
  }

  @Override
  public InstructionInfo instructions() {
    return INSTRUCTIONS;
  }

  @Override
  public AsmWriter asmWriter() {
    return new AsmWriter(REGISTERS, new AsmStrings(INSTRUCTIONS, 0)) {
      @Override
      protected void printOperand(
          String type, MachineInstruction instruction, int index, String modifier, AsmStream out) {
        hooks.printOperand(instruction, index, modifier, out);
      }
    };
  }
}
