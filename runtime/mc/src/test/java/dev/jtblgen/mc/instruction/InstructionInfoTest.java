package dev.jtblgen.mc.instruction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** How rows are read, loaded in parts and layered. */
final class InstructionInfoTest {
  private enum Stock implements Opcode {
    ADD,
    MOVE,
    STORE
  }

  private enum Added implements Opcode {
    COPY_WIDE,
    ZAP
  }

  private static InstructionInfo.Builder table() {
    InstructionInfo.Builder table = new InstructionInfo.Builder();
    table.operandType("R", OperandType.anyRegister());
    table.operandType("imm", OperandType.immediate("imm", ValueType.I32));
    return table;
  }

  private static InstructionInfo stock() {
    InstructionInfo.Builder table = table();
    table.field("Split", "11-10, 5-4");
    table.field("Mode", "18-16", "Near=0 Zero=5");
    table.move(Stock.MOVE);
    table
        .instruction(
            Stock.ADD,
            "add",
            "(outs R:$d, @earlyclobber R:$carry), (ins R:$a = $d, imm:$odd\\ \\)name)",
            "isCommutable mayRaiseFPException Split=9 Mode=Zero")
        .unnamedFlags(1);
    table.instruction(Stock.MOVE, "mov", "(outs R:$d), (ins R:$a)", "isMoveReg");
    table.instruction(Stock.STORE, "st", "(ins R:$v, (Memory:$at R:$base/$rs1, imm:$offset))");
    return table.build();
  }

  private static List<Opcode> opcodes(List<InstructionDescriptor> instructions) {
    return instructions.stream().map(InstructionDescriptor::opcode).toList();
  }

  @Test
  void eachFlagHasABitOfItsOwn() {
    InstructionDescriptor add = stock().describe(Stock.ADD);
    assertThat(InstructionFlag.values().length).isAtMost(Long.SIZE);
    for (InstructionFlag flag : InstructionFlag.values()) {
      assertThat(add.has(flag)).isEqualTo(add.flags().contains(flag));
    }
  }

  @Test
  void operandsAreAnImmutableListLikeAnyOther() {
    List<MachineOperand> given =
        new ArrayList<>(List.of(new MachineOperand.Immediate(1), new MachineOperand.Symbol("a")));
    List<MachineOperand> operands = new MachineInstruction(Stock.MOVE, given).operands();
    assertThat(operands).isEqualTo(given);
    assertThat(given).isEqualTo(operands);
    assertThat(operands.hashCode()).isEqualTo(given.hashCode());

    given.clear();
    operands.toArray()[0] = null;
    assertThat(operands.get(0)).isEqualTo(new MachineOperand.Immediate(1));
    assertThrows(UnsupportedOperationException.class, () -> operands.set(0, operands.get(1)));
  }

  @Test
  void aRowStatesOperandsAndConstraints() {
    InstructionDescriptor add = stock().describe(Stock.ADD);
    assertThat(add.operands().toString()).isEqualTo("[$d, $carry, $a, $odd )name]");
    assertThat(add.outputCount()).isEqualTo(2);
    assertThat(add.operands().get(1).isEarlyClobber()).isTrue();
    assertThat(add.operands().get(2).tiedTo()).isEqualTo(OptionalInt.of(0));
    assertThat(add.flags())
        .containsExactly(InstructionFlag.IS_COMMUTABLE, InstructionFlag.MAY_RAISE_FP_EXCEPTION);
  }

  @Test
  void aCompoundOperandIsFlattened() {
    InstructionDescriptor store = stock().describe(Stock.STORE);
    assertThat(store.operands().toString()).isEqualTo("[$v, $at.base, $at.offset]");
    assertThat(store.operandGroups())
        .containsAtLeast(new OperandGroup("at", "Memory", 1), new OperandGroup("rs1", "R", 1));
  }

  @Test
  void fieldsAreWrittenAndReadByName() {
    InstructionInfo stock = stock();
    assertThat(stock.describe(Stock.ADD).targetFlags()).isEqualTo(0x50811);
    assertThat(stock.field(Stock.ADD, "Split")).isEqualTo(9);
    assertThat(stock.field(Stock.ADD, "Mode")).isEqualTo(5);
    assertThat(stock.field(Stock.MOVE, "Mode")).isEqualTo(0);
    assertThrows(IllegalArgumentException.class, () -> stock.field(Stock.ADD, "Missing"));
  }

  @Test
  void anExtensionAddsToItsBase() {
    InstructionInfo stock = stock();
    InstructionInfo.Builder table = table();
    table.extend(stock);
    table.field("Unit", "21-20");
    table.move(Added.COPY_WIDE);
    table.instruction(Added.COPY_WIDE, "movw", "(outs R:$d), (ins R:$a)", "isMoveReg");
    table.instruction(Added.ZAP, "zap", "", "Unit=2");
    InstructionInfo extended = table.build();
    assertThat(opcodes(extended.instructions()))
        .isEqualTo(List.of(Stock.ADD, Added.COPY_WIDE, Stock.MOVE, Stock.STORE, Added.ZAP));
    assertThat(opcodes(extended.moves())).isEqualTo(List.of(Added.COPY_WIDE, Stock.MOVE));
    assertThat(extended.describe(Stock.ADD)).isSameInstanceAs(stock.describe(Stock.ADD));
    assertThat(extended.field(Added.ZAP, "Unit")).isEqualTo(2);
    assertThat(extended.field(Stock.ADD, "Mode")).isEqualTo(5);
    assertThat(stock.contains(Added.ZAP)).isFalse();
  }

  @Test
  void onlyThePartThatIsAskedAboutIsLoaded() {
    List<Opcode> loaded = new ArrayList<>();
    InstructionInfo.Builder table = table();
    table.parts(
        part -> {
          for (Stock each : Stock.values()) {
            if (part.wants(each == Stock.ADD ? "" : each.name())) {
              loaded.add(each);
              part.instruction(each, "", "");
            }
          }
        });
    InstructionInfo info = table.build();
    info.describe(Stock.MOVE);
    assertThat(loaded).containsExactly(Stock.MOVE);
    assertThat(opcodes(info.instructions())).isEqualTo(List.of(Stock.values()));
    assertThat(loaded).containsNoDuplicates();
  }
}
