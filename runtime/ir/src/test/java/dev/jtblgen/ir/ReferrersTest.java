package dev.jtblgen.ir;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.ir.text.IrReader;
import org.junit.jupiter.api.Test;

class ReferrersTest {
  private final IrModule module =
      IrReader.read(
          "a.ll",
          """
          @g = global i32 0
          define void @f(ptr %p) {
            %plain = load i32, ptr %p
            %nested = load i32, ptr getelementptr (i8, ptr @g, i32 1)
            call void %p()
            ret void
          }
          """);
  private final IrFunction function = module.function("f");
  private final Instruction plain = function.instructions().get(0);
  private final Instruction nested = function.instructions().get(1);
  private final Instruction call = function.instructions().get(2);

  @Test
  void theListFollowsOperandsMovesAndErasures() {
    assertThat(function.referrers()).containsExactly(nested, call).inOrder();
    plain.setOperand(0, module.global("g"));
    assertThat(function.referrers()).containsExactly(plain, nested, call).inOrder();
    call.moveBefore(plain);
    assertThat(function.referrers()).containsExactly(call, plain, nested).inOrder();
    nested.erase();
    assertThat(function.referrers()).containsExactly(call, plain).inOrder();
  }

  @Test
  void theListFollowsWholeBlocks() {
    assertThat(function.instructions(Opcode.CALL)).containsExactly(call);
    BasicBlock block = new BasicBlock("");
    block.append(call);
    assertThat(function.instructions(Opcode.CALL)).isEmpty();
    function.append(block);
    assertThat(function.instructions(Opcode.CALL)).containsExactly(call);
    block.erase();
    assertThat(function.instructions(Opcode.CALL)).isEmpty();
  }
}
