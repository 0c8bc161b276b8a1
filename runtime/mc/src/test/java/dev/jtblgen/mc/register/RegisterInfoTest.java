package dev.jtblgen.mc.register;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RegisterInfoTest {
  private enum Name implements Register {
    A,
    B,
    C,
    D,
    AB,
    BC,
    CD,
    ABCD,
    SHADOW
  }

  private enum Index implements SubRegisterIndex {
    LOW,
    HIGH,
    FRONT,
    BACK,
    THIRD,
    MIDDLE
  }

  private enum Kind implements RegisterClass {
    WORD,
    EVEN
  }

  private final RegisterInfo registers = build();

  private static RegisterInfo build() {
    RegisterInfo.Builder table = new RegisterInfo.Builder();
    List.of(Name.A, Name.B, Name.C, Name.D).forEach(each -> table.register(each, each.name()));
    table
        .register(Name.AB, "ab")
        .covered()
        .subRegister(Index.LOW, Name.A)
        .subRegister(Index.HIGH, Name.B);
    table
        .register(Name.BC, "bc")
        .covered()
        .subRegister(Index.LOW, Name.B)
        .subRegister(Index.HIGH, Name.C);
    table
        .register(Name.CD, "cd")
        .covered()
        .subRegister(Index.LOW, Name.C)
        .subRegister(Index.HIGH, Name.D);
    table
        .register(Name.ABCD, "abcd")
        .covered()
        .subRegister(Index.FRONT, Name.AB)
        .subRegister(Index.BACK, Name.CD);
    table.register(Name.SHADOW, "shadow").aliases(Name.D);
    table.composition(Index.THIRD, Index.BACK, Index.LOW);
    table.cover(Index.MIDDLE, Index.HIGH, Index.THIRD);
    table.registerClass(Kind.WORD).members(Name.A, Name.B, Name.C, Name.D);
    table.registerClass(Kind.EVEN).members(Name.A, Name.C);
    return table.build();
  }

  @ParameterizedTest
  @CsvSource({
    "CD, HIGH, D",
    "ABCD, BACK, CD",
    "ABCD, HIGH, B",
    "ABCD, THIRD, C",
    "ABCD, MIDDLE, BC"
  })
  void aPartIsFoundDirectlyThroughAPartByCompositionOrByItsCover(
      String whole, String index, String part) {
    assertThat(registers.subRegister(Name.valueOf(whole), Index.valueOf(index)))
        .hasValue(Name.valueOf(part));
  }

  @Test
  void aRegisterLacksThePartsOfALargerOne() {
    assertThat(registers.subRegister(Name.AB, Index.MIDDLE)).isEmpty();
    assertThat(registers.subRegister(Name.A, Index.LOW)).isEmpty();
  }

  @Test
  void registersAliasIfTheyShareStorage() {
    assertThat(registers.aliases(Name.AB)).containsExactly(Name.A, Name.B, Name.BC, Name.ABCD);
    assertThat(registers.aliases(Name.SHADOW)).containsExactly(Name.D, Name.CD, Name.ABCD);
    for (Name each : Name.values()) {
      registers.aliases(each).forEach(other -> assertThat(registers.aliases(other)).contains(each));
    }
  }

  @Test
  void aSubclassHasNoOtherMembers() {
    assertThat(registers.isSubclass(Kind.EVEN, Kind.WORD)).isTrue();
    assertThat(registers.isSubclass(Kind.WORD, Kind.EVEN)).isFalse();
  }
}
