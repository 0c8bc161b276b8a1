package dev.jtblgen.ir;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.text.IrPrinter;
import dev.jtblgen.ir.verify.Verifier;
import org.junit.jupiter.api.Test;

class IrBuilderTest {
  private final IrModule module = new IrModule();
  private final IrFunction function =
      module.add(new IrFunction("sum", Type.Function.of(Type.FLOAT, Type.PTR, Type.I32)));
  private final IrBuilder builder = new IrBuilder(function.addBlock("entry"));

  @Test
  void buildsALoop() {
    BasicBlock loop = function.addBlock("loop");
    BasicBlock done = function.addBlock("done");
    builder.branch(loop);
    builder.moveToEnd(loop);
    Instruction index = builder.phi(Type.I32);
    Value element =
        builder.load(
            Type.FLOAT,
            builder.getElementPointer(Type.FLOAT, function.arguments().get(0), index),
            4);
    Value next = builder.binary(Opcode.ADD, index, Constant.integer(Type.I32, 1), Flag.NSW);
    builder.branch(builder.compare(Predicate.SLT, next, function.arguments().get(1)), loop, done);
    index.addIncoming(Constant.zero(Type.I32), function.entry());
    index.addIncoming(next, loop);
    builder.moveToEnd(done);
    builder.returnValue(element);
    Verifier.verify(module);
    assertThat(IrPrinter.print(module))
        .isEqualTo(
            """
            define float @sum(ptr %0, i32 %1) {
            entry:
              br label %loop

            loop:
              %2 = phi i32 [ 0, %entry ], [ %5, %loop ]
              %3 = getelementptr float, ptr %0, i32 %2
              %4 = load float, ptr %3, align 4
              %5 = add nsw i32 %2, 1
              %6 = icmp slt i32 %5, %1
              br i1 %6, label %loop, label %done

            done:
              ret float %4
            }
            """);
  }

  @Test
  void replacingAValueMovesItsUses() {
    Instruction first = builder.load(Type.FLOAT, function.arguments().get(0));
    Instruction second = builder.fneg(Constant.Floating.of(1f));
    Instruction square = builder.binary(Opcode.FMUL, first, first);
    first.replaceWith(second);
    assertThat(square.operands()).containsExactly(second, second);
    assertThat(second.useCount()).isEqualTo(2);
    assertThat(function.arguments().get(0).hasUses()).isFalse();
    assertThat(function.instructions()).containsExactly(second, square).inOrder();
  }

  @Test
  void aFaultInBuiltIrNamesItsBlockAndFunction() {
    builder.returnValue(function.arguments().get(1));
    assertThat(assertThrows(IrException.class, () -> Verifier.verify(module)))
        .hasMessageThat()
        .isEqualTo("error: ret in '%entry' of '@sum': 'ret' needs 'float' here, not 'i32'");
  }
}
