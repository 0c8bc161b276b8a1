public class Registers {
  static final RegisterInfo INFO = ToyRegisterInfo.TABLE;

  static String members(ToyRegisterClass registerClass) {
    return INFO.describe(registerClass).members().toString();
  }

  public static void setOperatorsKeepTheirOrder() {
    assertThat(members(ToyRegisterClass.Add)).isEqualTo("[R3, R1, R0]");
    assertThat(members(ToyRegisterClass.Sub)).isEqualTo("[R2, R4, R5, R6]");
    assertThat(members(ToyRegisterClass.And)).isEqualTo("[R0, R1, R3]");
    assertThat(members(ToyRegisterClass.Shl)).isEqualTo("[R6, R7]");
    assertThat(members(ToyRegisterClass.Trunc)).isEqualTo("[R0, R1]");
    assertThat(members(ToyRegisterClass.Rotl)).isEqualTo("[R1, R0, R3]");
    assertThat(members(ToyRegisterClass.Rotr)).isEqualTo("[R0, R3, R1]");
    assertThat(members(ToyRegisterClass.Decimate)).isEqualTo("[R0, R3, R6]");
    assertThat(members(ToyRegisterClass.Interleave)).isEqualTo("[R0, R6, R1, R7]");
    assertThat(members(ToyRegisterClass.Down)).isEqualTo("[R5, R4, R3]");
  }

  public static void classesHaveTypesAndLayout() {
    RegisterClassDescriptor pairs = INFO.describe(ToyRegisterClass.Pairs);
    assertThat(pairs.types()).containsExactly(I64, ValueType.named("v2f32")).inOrder();
    assertThat(List.of(pairs.bits(), pairs.alignment())).containsExactly(64, 128).inOrder();
    assertThat(pairs.isAllocatable()).isFalse();
    assertThat(INFO.isSubclass(ToyRegisterClass.Add, ToyRegisterClass.GPR)).isTrue();
    assertThat(INFO.isSubclass(ToyRegisterClass.GPR, ToyRegisterClass.Add)).isFalse();
    assertThat(INFO.contains(ToyRegisterClass.Add, ToyRegister.R2)).isFalse();
  }

  public static void subRegistersAreFoundAtAnyDepth() {
    assertThat(INFO.subRegister(ToyRegister.D1, ToySubRegisterIndex.high)).hasValue(ToyRegister.R3);
    assertThat(INFO.subRegister(ToyRegister.Q0, ToySubRegisterIndex.high)).hasValue(ToyRegister.R1);
    assertThat(INFO.subRegister(ToyRegister.Q0, ToySubRegisterIndex.third)).hasValue(ToyRegister.R2);
    assertThat(INFO.subRegister(ToyRegister.D0, ToySubRegisterIndex.third)).isEmpty();
  }

  public static void aliasesShareStorage() {
    assertThat(INFO.aliases(ToyRegister.R0)).containsExactly(ToyRegister.D0, ToyRegister.Q0);
    assertThat(INFO.aliases(ToyRegister.D0))
        .containsExactly(ToyRegister.R0, ToyRegister.R1, ToyRegister.Straddle, ToyRegister.Q0);
    assertThat(INFO.aliases(ToyRegister.Shadow))
        .containsExactly(ToyRegister.R3, ToyRegister.D1, ToyRegister.Q0);
  }

  public static void tuplesAreRegisters() {
    assertThat(members(ToyRegisterClass.EvenTwos)).isEqualTo("[V0_V1, V2_V3, D0]");
    assertThat(INFO.describe(ToyRegister.V1_V2).assemblyName()).isEqualTo("v[1:2]");
    assertThat(INFO.describe(ToyRegister.V2_V3).assemblyName()).isEqualTo("V2_V3");
    assertThat(INFO.describe(ToyRegister.V1_V2).encoding()).isEqualTo(9);
    assertThat(INFO.subRegister(ToyRegister.V0_V1_V2_V3, ToySubRegisterIndex.third)).hasValue(ToyRegister.V2);
    assertThat(INFO.aliases(ToyRegister.V0)).containsExactly(ToyRegister.V0_V1, ToyRegister.V0_V1_V2_V3);
  }

  public static void aPartMayStraddleTheListedOnes() {
    assertThat(INFO.subRegister(ToyRegister.V0_V1_V2_V3, ToySubRegisterIndex.middle)).hasValue(ToyRegister.V1_V2);
    assertThat(INFO.subRegister(ToyRegister.V1_V2_V3_W, ToySubRegisterIndex.pair0)).hasValue(ToyRegister.V1_V2);
    assertThat(INFO.subRegister(ToyRegister.V1_V2_V3_W, ToySubRegisterIndex.pair1)).isEmpty();
    assertThat(INFO.subRegister(ToyRegister.V1_V2, ToySubRegisterIndex.pair0)).isEmpty();
    // Straddle is not CoveredBySubRegs, so it may be more than R1 and R2.
    assertThat(INFO.subRegister(ToyRegister.Q0, ToySubRegisterIndex.middle)).isEmpty();
  }

  public static void indicesHaveRangesAndRegistersDwarfNumbers() {
    assertThat(INFO.range(ToySubRegisterIndex.fourth)).isEqualTo(new BitRange(32, 96));
    assertThat(INFO.describe(ToyRegister.WLow).dwarfNumbers()).containsExactly(7, -1).inOrder();
    assertThat(INFO.describe(ToyRegister.V0_V1).dwarfNumbers()).isEmpty();
  }

  public static void typesAreReadFromTheirNames() {
    assertThat(ValueType.named("v16bf16").bits()).isEqualTo(256);
    assertThat(ValueType.named("v2i128").element()).isEqualTo(ValueType.integer(128));
    assertThat(ValueType.named("f80").isFloat()).isTrue();
    for (String other : List.of("", "v", "v2", "i", "bf", "bi8", "i08", "v0i8", "vi8", "i8x", "nxv2i8", "i123456789")) {
      assertThat(ValueType.named(other).bits()).isEqualTo(0);
    }
  }

  public static void alternativeNamesFallBack() {
    assertThat(INFO.name(ToyRegister.Lr, ToyRegisterNames.Terse)).isEqualTo("l");
    assertThat(INFO.name(ToyRegister.Lr, ToyRegisterNames.Abi)).isEqualTo("link");
    assertThat(INFO.name(ToyRegister.Lr, ToyRegisterNames.NoRegAltName)).isEqualTo("r9");
    assertThat(INFO.name(ToyRegister.Sp, ToyRegisterNames.Terse)).isEqualTo("stack");
    assertThat(INFO.name(ToyRegister.V0, ToyRegisterNames.Terse)).isEqualTo("v0");
  }

  public static void aliasingIsSymmetric() {
    for (ToyRegister one : ToyRegister.values()) {
      for (Register other : INFO.aliases(one)) {
        assertThat(INFO.aliases(other)).contains(one);
      }
    }
  }

  public static void registersHaveNamesAndEncodings() {
    assertThat(INFO.describe(ToyRegister.R5).encoding()).isEqualTo(5);
    assertThat(INFO.describe(ToyRegister.R5).assemblyName()).isEqualTo("r5");
    assertThat(INFO.describe(ToyRegister.Shadow).encoding()).isEqualTo(0xFFFF);
    assertThat(INFO.describe(ToyRegister.Shadow).assemblyName()).isEqualTo("Shadow");
  }
}
