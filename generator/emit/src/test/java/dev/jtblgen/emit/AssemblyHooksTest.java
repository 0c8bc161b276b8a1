package dev.jtblgen.emit;

import org.junit.jupiter.api.Test;

/** A description for jtblgen's library has the hooks with defaults that LLVM's targets have. */
final class AssemblyHooksTest {
  private static String description(String parser) {
    return """
        include "llvm/Target/Target.td"
        def Toy : Target;
        def Parsed : AsmOperandClass { let ParserMethod = "%s"; }
        def number : Operand<i8> { let ParserMatchClass = Parsed; }
        def PUSH : Instruction {
          let OutOperandList = (outs); let InOperandList = (ins number:$n);
          let AsmString = "push $n";
          bits<4> n; bits<8> Inst = {0b1000, n};
        }
        """
        .formatted(parser);
  }

  @Test
  void aDefaultCanBeOverridden() {
    Compiled.run(
        Descriptions.classes(description("")),
        """
        ToyHooks hooks = new ToyHooks() {
          public java.util.Optional<String> faultOf(MachineInstruction push) {
            return java.util.Optional.of("is unlucky").filter(it -> push.immediate(0) == 13);
          }
        };
        var assembler = new dev.jtblgen.mc.assembler.Assembler(
            ToyAssembly.table(new ToySubtarget("", ""), hooks));
        assertThat(assembler.assemble("x: push x".getBytes(), 2).image()).isEqualTo(new byte[] {-126});
        assertThat(assembler.assemble("push 13".getBytes(), 0).problems().get(0).message())
            .isEqualTo("'push' is unlucky");
        """);
  }

  @Test
  void aDescriptionMayNameAHookAsOneOfTheDefaultsIsNamed() {
    Compiled.run(
        Descriptions.classes(description("parseOperand")),
        """
        ToyHooks hooks = scanner ->
            scanner.accept("!") ? scanner.expression().map(java.util.List::of) : java.util.Optional.empty();
        var assembler = new dev.jtblgen.mc.assembler.Assembler(
            ToyAssembly.table(new ToySubtarget("", ""), hooks));
        assertThat(assembler.assemble("push !3".getBytes(), 0).image()).isEqualTo(new byte[] {-125});
        """);
  }
}
