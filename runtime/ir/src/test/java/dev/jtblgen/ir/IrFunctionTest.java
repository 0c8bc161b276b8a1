package dev.jtblgen.ir;

import static com.google.common.truth.Truth.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrFunctionTest {
  private final IrFunction function = new IrFunction("f", Type.Function.of(Type.I32, Type.I32));
  private final Value argument = function.arguments().get(0);

  @ParameterizedTest
  @CsvSource({
    "llvm.memcpy.p0.p1.i32, memcpy",
    "llvm.is.fpclass.f32, is.fpclass",
    "llvm.fptosi.sat.v4i32.v4f32, fptosi.sat",
    "llvm.fabs.bf16, fabs",
    "llvm.vector.reduce.fadd.v2f64, vector.reduce.fadd",
    "llvm.trap, trap",
    "memcpy.i32, ''"
  })
  void theFamilyOfAnIntrinsicFollowsItsName(String name, String family) {
    assertThat(new IrFunction(name, function.signature()).intrinsicFamily()).isEqualTo(family);
    function.setName(name);
    assertThat(function.intrinsicFamily()).isEqualTo(family);
  }

  @Test
  void aBlockThatWasFilledOutsideIsNumberedAndSearchedLikeTheRest() {
    Instruction product =
        new IrBuilder(function.addBlock("")).binary(Opcode.MUL, argument, argument);
    BasicBlock outside = new BasicBlock("");
    Instruction sum = new IrBuilder(outside).binary(Opcode.ADD, product, argument);
    assertThat(sum.number()).isEqualTo(-1);
    assertThat(function.instructions(Opcode.ADD)).isEmpty();

    function.append(outside);

    assertThat(function.instructions(Opcode.ADD, Opcode.MUL))
        .containsExactly(product, sum)
        .inOrder();
    List<Integer> numbers =
        Stream.of(function.arguments().get(0), product.block(), product, outside, sum)
            .map(Definition::number)
            .toList();
    assertThat(numbers).containsNoDuplicates();
    assertThat(Collections.min(numbers)).isAtLeast(0);
    assertThat(Collections.max(numbers)).isLessThan(function.numberLimit());
  }

  @Test
  void everyOpcodeAndEveryFlagHasABitOfItsOwn() {
    assertThat(Stream.of(Opcode.values()).map(Opcode::bit).toList()).containsNoDuplicates();
    assertThat(Stream.of(Flag.values()).map(Flag::bit).toList()).containsNoDuplicates();
  }
}
