package dev.jtblgen.model.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.model.internal.Toy.assertError;

import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.register.RegisterModel.Layout;
import dev.jtblgen.model.internal.register.RegisterModel.SubRegister;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sets of registers, tuples, and the layouts of classes. */
final class RegistersTest {
  private static final String HALVES =
      "def low : SubRegIndex<32>; def high : SubRegIndex<32, 32>;\n";

  private static RegisterModel read(String records) {
    return Toy.read(records).registers().orElseThrow();
  }

  private static RegisterModel.RegisterClass classC(RegisterModel model) {
    return model.classes().stream().filter(it -> it.name().equals("C")).findFirst().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          (add R3, R1, R3);                        R3 R1
          (sub GPR, R0, (sequence "R%u", 2, 6));   R1 R7
          (and GPR, (add R5, R2));                 R2 R5
          (shl GPR, 6);                            R6 R7
          (trunc GPR, 2);                          R0 R1
          (rotl (trunc GPR, 3), 1);                R1 R2 R0
          (rotr (trunc GPR, 3), 1);                R2 R0 R1
          (decimate GPR, 3);                       R0 R3 R6
          (interleave (add R0, R1), (add R4, R5)); R0 R4 R1 R5
          (sequence "R%u", 2, 0);                  R2 R1 R0
          """)
  void aSetGivesTheAllocationOrder(String set, String members) {
    RegisterModel model = read("def C : RegisterClass<\"Toy\", [i32], 32, " + set + ">;");
    assertThat(String.join(" ", classC(model).members())).isEqualTo(members);
  }

  @Test
  void tuplesEndWithTheShortestSet() {
    RegisterModel model =
        read(
            HALVES
                + """
                def Pairs : RegisterTuples<[low, high], [(decimate GPR, 2), (add R1, R3)]>;
                def C : RegisterClass<"Toy", [i64], 32, (add Pairs)>;
                """);
    assertThat(classC(model).members()).containsExactly("R0_R1", "R2_R3").inOrder();
    assertThat(
            model.registers().stream()
                .filter(it -> it.name().equals("R2_R3"))
                .flatMap(it -> it.subRegisters().stream()))
        .containsExactly(new SubRegister("low", "R2"), new SubRegister("high", "R3"));
  }

  @Test
  void aClassIsAsLargeAsItsFirstType() {
    assertThat(classC(read("def C : RegisterClass<\"Toy\", [i64, f32], 16, (add R0)>;")).layout())
        .isEqualTo(new Layout(List.of("i64", "f32"), 64, 64, 16));
  }

  @Test
  void aStatedSizeWins() {
    String records = "def C : RegisterClass<\"Toy\", [i1], 8, (add R0)> { let Size = 8; }";
    assertThat(classC(read(records)).layout()).isEqualTo(new Layout(List.of("i1"), 8, 8, 8));
  }

  @Test
  void aMemberMustBeARegister() {
    assertError("not-a-register", "def C : RegisterClass<\"Toy\", [i32], 32, (add R0, ^OP2)>;");
  }

  @Test
  void aClassMustHoldAType() {
    assertError("register-class", "def ^C : RegisterClass<\"Toy\", [], 32, (add R0)>;");
  }

  @Test
  void eachPartNeedsAnIndexOfItsOwn() {
    assertError(
        "sub-registers",
        HALVES
            + "def D0 : RegisterWithSubRegs<\"d0\", [R0, R1]> { let SubRegIndices = ^[low, low]; }");
  }
}
