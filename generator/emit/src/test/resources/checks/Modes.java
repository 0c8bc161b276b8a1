public class Modes {
  static RegisterInfo with(String features) {
    return ToyRegisterInfo.TABLE.in(new ToySubtarget("", features));
  }

  static String layout(RegisterClassDescriptor of) {
    return List.of(of.types(), of.bits(), of.spillBits(), of.alignment(), of.members()).toString();
  }

  static Set<InstructionFlag> flags(Opcode opcode) {
    return ToyInstructionInfo.TABLE.describe(opcode).flags();
  }

  public static void featuresTurnModesOn() {
    assertThat(new ToySubtarget("", "").modes()).isEmpty();
    assertThat(new ToySubtarget("big", "").modes()).containsExactly(ToyHardwareMode.WideMode);
    assertThat(new ToySubtarget("big", "+far").modes())
        .containsExactly(ToyHardwareMode.FarMode, ToyHardwareMode.WideMode)
        .inOrder();
    assertThat(new ToySubtarget("big", "+far,+odd").modes()).isEmpty();
  }

  public static void aFeatureWithoutAKeyIsOnButCannotBeNamed() {
    assertThat(new ToySubtarget("big", "").isFamily()).isTrue();
    assertThat(new ToySubtarget("big", "").features()).containsExactly("wide");
    assertThrows(InvalidTargetException.class, () -> new ToySubtarget("", "+"));
  }

  public static void typesDependOnTheMode() {
    assertThat(new ToySubtarget("", "+far").resolve(ValueType.named("Word"))).isEqualTo(I32);
    assertThat(new ToySubtarget("big", "").resolve(ValueType.named("Word"))).isEqualTo(I64);
    assertThat(new ToySubtarget("big", "").resolve(F32)).isEqualTo(F32);
  }

  public static void layoutsAndRangesDependOnTheMode() {
    assertThat(layout(ToyRegisterInfo.TABLE.describe(ToyRegisterClass.GPR)))
        .isEqualTo("[[i32, f32], 32, 32, 32, [R0, R1, R2, R3]]");
    assertThat(layout(with("+wide").describe(ToyRegisterClass.GPR)))
        .isEqualTo("[[i64, f32], 64, 128, 16, [R0, R1, R2, R3]]");
    assertThat(with("").range(ToySubRegisterIndex.high)).isEqualTo(new BitRange(32, 32));
    assertThat(with("+wide").range(ToySubRegisterIndex.high)).isEqualTo(new BitRange(64, 64));
    assertThat(with("+wide").range(ToySubRegisterIndex.low)).isEqualTo(new BitRange(32, 0));
  }

  public static void aClassMayStandForAnotherInEachMode() {
    assertThat(ToyInstructionInfo.TABLE.describe(ToyOpcode.JUMP).operands().get(0).type())
        .isEqualTo(OperandType.register(ToyRegisterClass.Address));
    assertThat(with("").contains(ToyRegisterClass.Address, ToyRegister.R0)).isTrue();
    assertThat(with("+wide").describe(ToyRegisterClass.Address).bits()).isEqualTo(64);
    assertThat(layout(with("+wide,+far").describe(ToyRegisterClass.Address)))
        .isEqualTo("[[i16], 16, 16, 16, [R3]]");
    assertThat(with("").describe(ToyRegisterClass.OnlyFar).members()).isEmpty();
    assertThat(with("+far").contains(ToyRegisterClass.OnlyFar, ToyRegister.R3)).isTrue();
  }

  public static void flagsAreInferredFromOperandsAndPatterns() {
    assertThat(flags(ToyOpcode.MAYBE))
        .containsExactly(
            InstructionFlag.IS_PREDICABLE, InstructionFlag.HAS_OPTIONAL_DEF, InstructionFlag.USES_CUSTOM_INSERTER);
    assertThat(flags(ToyOpcode.ALWAYS)).isEmpty();
    assertThat(flags(ToyOpcode.CAST)).containsExactly(InstructionFlag.IS_BITCAST);
    assertThat(flags(ToyOpcode.CONSTANT)).isEmpty();
  }
}
