package dev.jtblgen.mc.stream;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.Toy;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TextStreamerTest {
  private static TextStreamer streamer() {
    MachineDescription.Builder machine =
        new MachineDescription.Builder(ValueType.I32, Toy.Name.R3, call -> false, call -> false);
    Map.of(
            Directive.PRIVATE_PREFIX, "$",
            Directive.TEXT_SECTION, "CODE",
            Directive.NAMED_DATA_SECTION, "AREA $x",
            Directive.GLOBAL, "EXPORT $x",
            Directive.ALIGN, "ALIGN $x",
            Directive.DATA16, "DW $x",
            Directive.DATA32, "DD $x",
            Directive.ZEROS, "SPACE $x")
        .forEach(machine::directive);
    return new TextStreamer(machine.build(), new Toy(""));
  }

  @Test
  void directivesHaveTheMachinesSpellingOrAreLeftOut() {
    TextStreamer out = streamer();
    out.section(new Section(Section.Kind.CODE, ""));
    out.attribute("f", SymbolAttribute.GLOBAL);
    out.attribute("f", SymbolAttribute.FUNCTION);
    out.align(4);
    out.label("f");
    out.instruction(
        MachineInstruction.of(Toy.Op.ADDI, Toy.register(1), Toy.register(2), Toy.number(0)));
    out.end("f");
    out.section(new Section(Section.Kind.CODE, ""));
    out.section(new Section(Section.Kind.READ_ONLY, "my tables"));
    out.integer(7, 2);
    out.address(new MachineOperand.Symbol("f", -4), 4);
    out.zeros(9);
    assertThat(out.text())
        .isEqualTo(
            """
            \tCODE
            \tEXPORT f
            \tALIGN 4
            f:
            \tmv r1, r2


            \tAREA "my tables"
            \tDW 7
            \tDD f-4
            \tSPACE 9
            """);
    assertThat(out.hasCommonSymbols()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "a.b$1, a.b$1",
    "$BB0_1, $BB0_1",
    "a+4, \"a+4\"",
    "$x, \"$x\"",
    "1st, \"1st\"",
    "., \".\""
  })
  void aNameIsQuotedInsideItsRelocationAndBeforeItsAddend(String name, String spelled) {
    TextStreamer out = streamer();
    out.label(name);
    out.instruction(
        MachineInstruction.of(
            Toy.Op.HIGH, Toy.register(1), Toy.HI.of(new MachineOperand.Symbol(name, 8))));
    assertThat(out.text()).isEqualTo(spelled + ":\n\thigh r1, %hi(" + spelled + "+8)\n");
  }

  @Test
  void aNameThatQuotesCannotHoldIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> streamer().label("a\"b"));
  }
}
