public class Portable {
  public static void itsTablesLoad() {
    assertThat(new ToySubtarget("new", "").hasMul()).isTrue();
    assertThat(ToyRegisterInfo.TABLE.describe(ToyRegister.X2).encoding()).isEqualTo(2);
    assertThat(ToyInstructionInfo.TABLE.describe(ToyOpcode.JMP).has(InstructionFlag.IS_BRANCH)).isTrue();
  }
}
