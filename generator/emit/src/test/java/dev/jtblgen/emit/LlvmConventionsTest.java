package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.testing.internal.Oracles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A small description under LLVM's library gets the conventions of the target it is named as. */
final class LlvmConventionsTest {
  private static final String DESCRIPTION =
      """
      include "llvm/Target/Target.td"
      def Mode : SubtargetFeature<"%2$s", "InMode", "true", "">;
      let Namespace = "%1$s" in def R0 : Register<"r0">;
      def GPR : RegisterClass<"%1$s", [i32], 32, (add R0)>;
      class Op<string text, int size, bits<64> value, string space = ""> : Instruction {
        let Namespace = "%1$s";
        let DecoderNamespace = space;
        let OutOperandList = (outs);
        let InOperandList = (ins);
        let AsmString = text;
        let Size = size;
        bits<64> Inst = value;
      }
      def WORD : Op<"word", 4, 0x12345678>;
      def LONG : Op<"long", 8, 0x0123456789abcdef>;
      def BASE : Op<"base", 2, 0x7777>;
      def RIVAL : Op<"rival", 2, 0x7777, "SPE">;
      def JMP : Op<"jmp", 2, 0x5555>;
      defm : RemapAllTargetPseudoPointerOperands<GPR>;
      def Info : InstrInfo;
      def %1$s : Target { let InstructionSet = Info; }
      """;

  private static GeneratedClasses generate(String target, String feature) {
    return Descriptions.generate(
        TableGen.loader()
            .withIncludeFolder(Oracles.llvmIncludes())
            .loadString("Toy.td", DESCRIPTION.formatted(target, feature)));
  }

  /** The statements see {@code table.apply(features)}, and the classes of the assembler. */
  private static void run(
      String target, String triple, String feature, String hooks, String statements) {
    String code =
        """
        java.util.function.Function<String, AssemblyTable> table =
            features ->
                new %1$sTarget("%2$s", "", it -> new %1$sHooks() { %3$s })
                    .tables("", features).assembly().orElseThrow();
        """
                .formatted(target, triple, hooks)
            + statements;
    Compiled.run(
        generate(target, feature).classes(),
        code.replaceAll("\\b(AssemblyTable|Assembler|Decoder)\\b", "dev.jtblgen.mc.assembler.$1"));
  }

  @ParameterizedTest
  @CsvSource({
    "AArch64, aarch64_be, none,       word; .2byte 1, 785634120001",
    "ARM,     thumb,      thumb-mode, word,           34127856",
    "AVR,     avr,        none,       word; .word 1,  341278560100",
    "BPF,     bpfeb,      none,       long,           0132456789abcdef",
    "BPF,     bpfel,      none,       long,           01236745efcdab89",
    "Lanai,   lanai,      none,       word ! comment, 12345678",
    "Mips,    mips,       none,       word,           12345678",
    "Mips,    mips64el,   none,       word,           78563412",
    "PPC,     ppc64le,    none,       long,           67452301efcdab89",
    "Sparc,   sparc,      none,       .data; .byte 1; .align 2; .byte 2, 010002",
  })
  void bytes(String target, String triple, String feature, String source, String expected) {
    // Where a semicolon starts a comment, only a line break ends a statement.
    run(
        target,
        triple,
        feature,
        "",
        """
        byte[] image = new Assembler(table.apply("")).assemble("%s".getBytes(), 0).image();
        assertThat(java.util.HexFormat.of().formatHex(image)).isEqualTo("%s");
        """
            .formatted(source.replace(";", "\\n"), expected));
  }

  @Test
  void aFeatureChoosesTheNamespace() {
    run(
        "PPC",
        "ppc",
        "spe",
        "",
        """
        byte[] bytes = {0x77, 0x77};
        assertThat(new Decoder(table.apply("")).decode(bytes, 0, 2).orElseThrow().instruction().opcode())
            .isEqualTo(PPCOpcode.BASE);
        assertThat(new Decoder(table.apply("+spe")).decode(bytes, 0, 2).orElseThrow().instruction().opcode())
            .isEqualTo(PPCOpcode.RIVAL);
        """);
  }

  @ParameterizedTest
  @CsvSource({"Toy, toy", "ARM, armeb"})
  void anUnknownByteOrderIsRefused(String target, String triple) {
    run(
        target,
        triple,
        "none",
        "",
        """
        assertThat(assertThrows(MissingHookException.class, () -> table.apply("")))
            .hasMessageThat().contains("byteOrder");
        """);
  }

  @Test
  void anUnknownOrderOfNamespacesIsRefusedWhereItMatters() {
    assertThat(generate("Toy", "none").diagnostics().toString()).contains("the byte order");
    run(
        "Toy",
        "toy",
        "none",
        "public void configure(dev.jtblgen.mc.hooks.AssemblySettings it) { it.byteOrder(true, 0, false); }",
        """
        Decoder decoder = new Decoder(table.apply(""));
        assertThat(decoder.decode(new byte[] {0x55, 0x55}, 0, 2)).isPresent();
        assertThat(assertThrows(MissingHookException.class, () -> decoder.decode(new byte[] {0x77, 0x77}, 0, 2)))
            .hasMessageThat().contains("decoderNamespaces");
        """);
  }

  @Test
  void whatCppFinishesNeedsTheHook() {
    String decode = "new Decoder(table.apply(\"\")).decode(new byte[] {0x55, 0x55}, 0, 2)";
    run(
        "MSP430",
        "msp430",
        "none",
        "",
        "assertThrows(MissingHookException.class, () -> " + decode + ");");
    run(
        "MSP430",
        "msp430",
        "none",
        "public Optional<MachineInstruction> finishDecoding(MachineInstruction it, long bits) { return Optional.of(it); }",
        "assertThat(" + decode + ").isPresent();");
  }
}
