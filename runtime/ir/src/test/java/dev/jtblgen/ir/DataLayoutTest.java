package dev.jtblgen.ir;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DataLayoutTest {
  private static final DataLayout SPIR = DataLayout.parse("e-p:32:32-i64:64-v24:32-v96:128-G1");
  private static final Type.Struct MIXED = Type.Struct.of(Type.I8, Type.I64, Type.PTR, Type.I16);

  @Test
  void structsArePaddedUnlessPacked() {
    assertThat(SPIR.offset(MIXED, 1)).isEqualTo(8);
    assertThat(SPIR.allocationSize(MIXED)).isEqualTo(24);
    assertThat(SPIR.allocationSize(new Type.Struct("", MIXED.fields(), true))).isEqualTo(15);
    assertThat(DataLayout.parse("").offset(MIXED, 1)).isEqualTo(4);
  }

  @Test
  void oddWidthsRoundUp() {
    assertThat(SPIR.storeSize(new Type.Int(17))).isEqualTo(3);
    assertThat(SPIR.allocationSize(new Type.Int(17))).isEqualTo(4);
    assertThat(SPIR.alignment(new Type.Int(256))).isEqualTo(8);
    assertThat(SPIR.allocationSize(new Type.Vector(3, Type.FLOAT))).isEqualTo(16);
    assertThat(SPIR.storeSize(new Type.Vector(9, Type.I1))).isEqualTo(2);
  }

  @Test
  void theTargetOverridesThePointersOfEverySpaceAndNothingElse() {
    DataLayout wide = DataLayout.parse("e-p:32:32-p3:32:32-i64:64").withPointerBits(64);
    assertThat(wide.pointerBits(3)).isEqualTo(64);
    assertThat(wide.offset(MIXED, 1)).isEqualTo(8);
    assertThat(wide.allocationSize(MIXED)).isEqualTo(32);
  }

  @Test
  void constantIndicesAreSigned() {
    List<Value> indices = List.of(Constant.integer(Type.I8, -1), Constant.integer(Type.I32, 2));
    assertThat(SPIR.constantOffset(MIXED, indices)).hasValue(-8);
  }
}
