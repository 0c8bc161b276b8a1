public class Instructions {
  static final ToyHooks HOOKS =
      new ToyHooks() {
        @Override
        public void printMemory(MachineInstruction it, int index, String modifier, AsmStream out) {
          out.operand(it.operand(index + 1)).text("(").operand(it.operand(index)).text(")");
        }

        @Override
        public void printOperand(MachineInstruction it, int index, String modifier, AsmStream out) {
          out.text(modifier + ":").operand(it.operand(index));
        }

        @Override
        public void printSpecial(MachineInstruction it, int index, String modifier, AsmStream out) {
          out.text("<" + modifier + ">");
        }
      };

  static InstructionDescriptor of(ToyOpcode opcode) {
    return ToyInstructionInfo.TABLE.describe(opcode);
  }

  static MachineInstruction make(ToyOpcode opcode, Object... operands) {
    List<MachineOperand> made = new ArrayList<>();
    for (Object each : operands) {
      made.add(
          each instanceof Register register
              ? new MachineOperand.PhysicalRegister(register)
              : each instanceof Integer number
                  ? new MachineOperand.Immediate(number)
                  : new MachineOperand.Symbol((String) each));
    }
    return new MachineInstruction(opcode, made);
  }

  static String print(ToyOpcode opcode, Object... operands) {
    return new ToyAsmWriter(HOOKS).print(make(opcode, operands));
  }

  public static void opcodesAreInNameOrder() {
    assertThat(Arrays.toString(ToyOpcode.values()))
        .isEqualTo("[ADD_W, CALL, CAST, ESCAPES, LOAD, MAC, ROUND, STORE]");
  }

  public static void operandsAreNamedAndTyped() {
    InstructionDescriptor store = of(ToyOpcode.STORE);
    assertThat(store.outputCount()).isEqualTo(0);
    assertThat(store.operands().stream().map(OperandDescriptor::name).toList())
        .containsExactly("v", "at.base", "at.offset")
        .inOrder();
    assertThat(store.operandIndex("at")).hasValue(1);
    assertThat(store.operandIndex("a")).isEmpty();
    assertThat(store.operands().get(1).type()).isEqualTo(OperandType.register(ToyRegisterClass.GPR));
    assertThat(store.operands().get(2).type()).isEqualTo(OperandType.immediate("i32imm", I32));
  }

  public static void constraintsAndImplicitRegisters() {
    InstructionDescriptor mac = of(ToyOpcode.MAC);
    assertThat(mac.outputCount()).isEqualTo(2);
    assertThat(mac.operands().get(3).tiedTo()).hasValue(0);
    assertThat(mac.operands().get(2).tiedTo()).isEmpty();
    assertThat(mac.operands().get(1).isEarlyClobber()).isTrue();
    assertThat(mac.operands().get(0).isEarlyClobber()).isFalse();
    assertThat(mac.implicitUses()).containsExactly(ToyRegister.R6);
    assertThat(mac.implicitDefs()).containsExactly(ToyRegister.R7, ToyRegister.F0).inOrder();
    assertThat(mac.size()).isEqualTo(4);
  }

  public static void flagsAreStatedOrInferred() {
    assertThat(of(ToyOpcode.MAC).flags())
        .containsExactly(InstructionFlag.IS_COMMUTABLE, InstructionFlag.MAY_RAISE_FP_EXCEPTION);
    assertThat(of(ToyOpcode.LOAD).flags()).containsExactly(InstructionFlag.MAY_LOAD);
    assertThat(of(ToyOpcode.STORE).flags()).containsExactly(InstructionFlag.MAY_STORE);
    assertThat(of(ToyOpcode.CAST).flags()).containsExactly(InstructionFlag.IS_BITCAST);
    assertThat(of(ToyOpcode.ADD_W).flags()).isEmpty();
    assertThat(of(ToyOpcode.CALL).flags())
        .containsExactly(
            InstructionFlag.IS_CALL, InstructionFlag.IS_VARIADIC, InstructionFlag.HAS_SIDE_EFFECTS);
  }

  public static void eachFieldOfTheTargetFlagsHasAnAccessor() {
    assertThat(ToyInstructionInfo.isVector(ToyOpcode.MAC)).isTrue();
    assertThat(ToyInstructionInfo.isVector(ToyOpcode.LOAD)).isFalse();
    assertThat(ToyInstructionInfo.unit(ToyOpcode.MAC)).isEqualTo(5);
    assertThat(ToyInstructionInfo.split(ToyOpcode.MAC)).isEqualTo(0b1001);
    assertThat(ToyInstructionInfo.reversed(ToyOpcode.MAC)).isEqualTo(0b110);
    assertThat(ToyInstructionInfo.tag(ToyOpcode.MAC)).isEqualTo(0x8000000001L);
    assertThat(ToyInstructionInfo.mode(ToyOpcode.MAC)).isEqualTo(Rounding.ZERO);
    assertThat(ToyInstructionInfo.mode(ToyOpcode.LOAD)).isEqualTo(Rounding.NEAREST);
  }

  public static void enumerationsHaveValuesAndSpellings() {
    assertThat(Rounding.ZERO.value()).isEqualTo(5);
    assertThat(Rounding.of(-1).spelling()).isEqualTo("value");
    assertThrows(IllegalArgumentException.class, () -> Rounding.of(1));
    assertThat(print(ToyOpcode.ROUND, ToyRegister.F1, 5)).isEqualTo("cvt.rz f1");
  }

  public static void operandsPrintByName() {
    assertThat(print(ToyOpcode.MAC, ToyRegister.R0, ToyRegister.R1, ToyRegister.F2, ToyRegister.R0))
        .isEqualTo("mac r0, f2x, r1");
    assertThat(print(ToyOpcode.CALL, "puts", ToyRegister.R0)).isEqualTo("call puts");
  }

  public static void printMethodsAndModifiersAreHooks() {
    assertThat(print(ToyOpcode.STORE, ToyRegister.R1, ToyRegister.R2, -8))
        .isEqualTo("st r1, -8(r2), -8, hex:r1<end>");
  }

  public static void eachWriterHasItsVariant() {
    MachineInstruction load = make(ToyOpcode.LOAD, ToyRegister.R0, ToyRegister.R1);
    assertThat(new ToyAsmWriter(HOOKS).print(load)).isEqualTo("ld r0, [r1]");
    assertThat(new ToyAsmWriterVariant1(HOOKS).print(load)).isEqualTo("load r0, [r1]");
  }

  public static void escapesAreText() {
    assertThat(print(ToyOpcode.ESCAPES)).isEqualTo("$1 $ {a|b} \\ \"q\"\tonlya");
    assertThat(new ToyAsmWriterVariant1(HOOKS).print(make(ToyOpcode.ESCAPES))).endsWith("\tsecondb");
  }
}
