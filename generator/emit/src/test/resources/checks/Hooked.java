import dev.jtblgen.mc.assembler.*;
import dev.jtblgen.mc.hooks.*;
import dev.jtblgen.mc.instruction.*;

public class Hooked {
  static class Hooks implements ToyHooks {
    public void configure(AssemblySettings table) {
      table.byteOrder(true, 0, false);
      table.compressionOptions("short", "long");
    }

    public Optional<List<MachineOperand>> decodeSigned(long bits, int width, int zeros) {
      return Operands.of(Numbers.signExtend(bits, width) << zeros);
    }

    public OptionalLong encodeScaled(MachineInstruction instruction, int index, int zeros) {
      return OptionalLong.of(instruction.immediate(index) >> zeros);
    }

    public Optional<List<MachineOperand>> decodeMask(long bits) {
      return bits == 1 ? Operands.of(ToyRegister.R1) : Optional.of(defaultOptionalMaskOperands());
    }

    public OptionalLong encodeMask(MachineInstruction instruction, int index) {
      return OptionalLong.of(instruction.operand(index) instanceof MachineOperand.NoRegister ? 0 : 1);
    }

    public List<MachineOperand> defaultOptionalMaskOperands() {
      return List.of(new MachineOperand.NoRegister());
    }

    public Optional<List<MachineOperand>> parseOptionalMask(OperandScanner scanner) {
      return scanner.accept("m:R1:GPR:uint8_t:true") ? Operands.of(ToyRegister.R1) : Optional.empty();
    }

    public void printMask(
        MachineInstruction instruction, int index, String modifier, AsmStream out,
        char letter, Register register, RegisterClass owner, String type, boolean flag) {
      if (!(instruction.operand(index) instanceof MachineOperand.NoRegister)) {
        out.text(", " + letter + ":" + register + ":" + owner + ":" + type + ":" + flag);
      }
    }

    public Optional<List<MachineOperand>> decodeEven(long bits) {
      return bits % 2 == 0 ? Operands.of(bits) : Optional.empty();
    }

    public Optional<MachineInstruction> decodeWhole(Opcode opcode, long bits, int argument) {
      MachineOperand first = new MachineOperand.PhysicalRegister(ToyRegister.R0);
      return Optional.of(
          MachineInstruction.of(opcode, first, first, new MachineOperand.Immediate(argument)));
    }

    public List<MachineOperand> impliedI32imm(Opcode opcode) {
      return List.of(new MachineOperand.Immediate(9));
    }

    public boolean isValidOdd(long value) {
      return value % 2 == 1;
    }

    public OptionalLong valueOfLabel(OperandDescriptor operand, long label, long address) {
      return ((OperandType.Immediate) operand.type()).type().equals(ValueType.OTHER)
          ? OptionalLong.of(label - address)
          : OptionalLong.empty();
    }

    public Optional<String> faultOf(MachineInstruction instruction) {
      return instruction.opcode() == ToyOpcode.SHIFT && instruction.register(0) == ToyRegister.R0
          ? Optional.of("cannot write r0")
          : Optional.empty();
    }

    public Optional<List<MachineInstruction>> expand(MachineInstruction pseudo) {
      MachineInstruction once =
          MachineInstruction.of(ToyOpcode.ADDI, pseudo.operand(0), pseudo.operand(0), pseudo.operand(1));
      return Optional.of(List.of(once, once));
    }

    public int bytesToSkip(byte[] bytes, int start, int end) {
      return bytes[start] < 0 ? 0 : 4;
    }
  }

  static AssemblyTable table(String features) {
    return new ToyTarget("toy", "generic", it -> new Hooks()).tables("", features).assembly().orElseThrow();
  }

  static String read(String features, String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    AssemblyTable table = table(features);
    return new Decoder(table)
        .decode(bytes, 0, bytes.length)
        .map(it -> new InstructionPrinter(table).print(it.instruction()).replace('\t', '|'))
        .orElse("invalid");
  }

  static String write(String features, String text) {
    Program program = new Assembler(table(features)).assemble(text.getBytes(), 0);
    return program.hasErrors()
        ? program.problems().get(0).message()
        : HexFormat.of().formatHex(program.image());
  }

  public static void aTemplateIsOneHookAndGivesTheRange() {
    assertThat(read("", "0112fffe")).isEqualTo("addi|r1, r2, -2");
    assertThat(write("", "addi r1, r2, -2")).isEqualTo("0112fffe");
    assertThat(write("", "addi r1, r2, 32768")).endsWith("must be from -32768 to 32767, not 32768");
    assertThat(write("", "goto 3")).contains("must be a multiple of 2 from -65536 to 65534");
    assertThat(write("+short", "s.addi r8, 0")).endsWith("cannot be 0");
  }

  public static void translatedCodeAsksTheSubtarget() {
    assertThat(write("+wide", "shift r1, r1, 40")).isEqualTo("03110028");
    assertThat(write("", "shift r1, r1, 40")).endsWith("cannot be 40");
    assertThat(write("", "shift r0, r1, 1")).isEqualTo("'shift' cannot write r0");
  }

  public static void theFirstAliasInTheSourceWins() {
    assertThat(read("", "01000000")).isEqualTo("zero|r0");
    assertThat(read("", "01100005")).isEqualTo("set|r1, 5");
    assertThat(read("", "04330000")).isEqualTo("twin|r3");
    assertThat(read("", "08008001")).isEqualTo("odd|32769");
    assertThat(read("", "08008002")).isEqualTo("high|32770");
  }

  public static void anOptionalOperandMayBeLeftOut() {
    assertThat(write("", "copy r1, r2")).isEqualTo("04120000");
    assertThat(read("", "04120001")).isEqualTo("copy|r1, r2, m:R1:GPR:uint8_t:true");
    assertThat(write("", "copy r1, r2, m:R1:GPR:uint8_t:true")).isEqualTo("04120001");
  }

  public static void instructionsAreCompressedAndPrintedWhole() {
    assertThat(write("+short", "addi r9, r9, -1")).isEqualTo("813f");
    assertThat(read("+short", "813f")).isEqualTo("addi|r9, r9, -1");
    assertThat(write("", "addi r9, r9, -1")).isEqualTo("0199ffff");
    assertThat(write("+short", "addi r9, r9, 16; addi r1, r1, 1; addi r8, r9, 1"))
        .isEqualTo("019900100111000101890001");
    assertThat(write("+short", ".option push; .option long; addi r9, r9, -1; .option pop; twice r9, -1"))
        .isEqualTo("0199ffff813f813f");
  }

  public static void aJumpGrowsUntilItReachesItsLabel() {
    assertThat(write("+short", "jump end; .zero 252; end:")).startsWith("827f00");
    assertThat(write("+short", "jump end; .zero 254; end:")).startsWith("0200008100");
    assertThat(write("", "end: addi r1, r1, end")).endsWith("takes no label");
  }

  public static void noOperandIsLostForLackOfBits() {
    assertThat(read("", "07030000")).isEqualTo("halt|9");
    assertThat(write("", "halt 9")).isEqualTo("07030000");
    assertThat(write("", "halt 8")).endsWith("has no encoding");
    assertThat(write("", "high 1")).endsWith("must have bit 15 set");
  }

  public static void aCompleteDecoderHasTheLastWordInItsNamespace() {
    assertThat(read("", "09130002")).isEqualTo("partial|r3, 2");
    assertThat(read("", "09130001")).isEqualTo("any|r1, r3, 1");
    assertThat(read("", "09230001")).isEqualTo("invalid");
    assertThat(read("+vendor", "09230001")).isEqualTo("vendor|r0, r0, 7");
    assertThat(new Decoder(table("+short")).skip(new byte[] {0, -1}, 0, 2)).isEqualTo(4);
    assertThat(new Decoder(table("+short")).skip(new byte[] {0, -1}, 1, 2)).isEqualTo(2);
  }

  public static void aMissingHookNamesItselfAndHarmsNothingElse() {
    assertThat(assertThrows(MissingHookException.class, () -> read("", "05120001")))
        .hasMessageThat()
        .contains("ToyHooks.decodeSecret");
    assertThat(assertThrows(MissingHookException.class, () -> read("", "060f0000")))
        .hasMessageThat()
        .contains("ToyHooks.DecodeMixedRegisterClass");
    assertThat(write("", "secret r1, r2, 1")).contains("ToyHooks.decodeSecret");
    assertThat(write("", "push stack")).isEqualTo("060f0000");
  }
}
