package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.subtarget.Subtarget;
import dev.jtblgen.sim.Launch;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each feature and driver setting changes, in the output or in what is refused. */
class AmdilFeaturesTest {
  private static final String PROGRAM =
      """
      target triple = "spir"
      @tile = addrspace(3) global [2 x i32] undef
      declare void @_Z7barrierj(i32)
      declare i32 @_Z12get_local_idj(i32)

      define i32 @neighbours(i32 %x, i32 %id) {
        %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %id
        store i32 %x, ptr addrspace(3) %mine
        call void @_Z7barrierj(i32 1)
        %other = xor i32 %id, 1
        %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %other
        %y = load i32, ptr addrspace(3) %theirs
        call void @_Z7barrierj(i32 1)
        ret i32 %y
      }

      define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %divisor) {
        %id = call i32 @_Z12get_local_idj(i32 0)
        %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
        %x = load i32, ptr addrspace(1) %from
        %y = call i32 @neighbours(i32 %x, i32 %id)
        %quotient = sdiv i32 %y, %divisor
        %z = call i32 @neighbours(i32 %quotient, i32 %id)
        %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
        store i32 %z, ptr addrspace(1) %to
        ret void
      }
      """;
  private static final String LAUNCH =
      """
      {"kernel":"k","grid":[1],"block":[2],"args":[{"type":"i32","data":[-30,70]},
       {"type":"i32","count":2,"expect":[-4,10]},{"type":"i32","value":7}]}
      """;

  private static String compile(String device, String features, String ir) {
    return Configuration.amdil(device).machine(features, 2).compile(IrReader.read("k.ll", ir));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cypress | +barrier_detect | ;limitgroupsize       |
          cypress | +multi_uav      | uav_raw_store_id(1)   | uav_raw_store_id(11)
          tahiti  | +multi_uav      | uav_raw_store_id(11)  | uav_raw_store_id(9)
          cypress | +macrodb        | mcall(0)              |
          cypress | +noalias        | _id(11)_cached        |
          cypress | +no-inline      | call 1025             |
          cypress | +64BitPtr       | memory:64bitABI       |
          tahiti  | +64BitPtr       | load_addr(64)_id(9)   | load_id(9)
          tahiti  | +64on32BitPtr   | memory:64bitABI       |
          cypress | +debug          | memory:local:8        | lds_store
          cypress | +DumpCode       | ; k:                  |
          cypress | +cal=989        | uav_raw_store_id(7)   | uav_raw_store_id(11)
          cypress | +mwgs-2-16-8    | per_group 128         | per_group 256
          rv770   | +group_x=2      | per_group 2, 1, 1     | per_group 64, 1, 1
          """)
  void changesTheOutput(String device, String feature, String gained, String lost) {
    String before = compile(device, "", PROGRAM);
    String after = compile(device, feature, PROGRAM);
    assertThat(before).doesNotContain(gained);
    assertThat(after).contains(gained);
    if (lost != null) {
      assertThat(before).contains(lost);
      assertThat(after).doesNotContain(lost);
    }
    Configuration.CYPRESS.assertRuns(after, Launch.parse("launch", LAUNCH));
  }

  @Test
  void onlyWholePointersAreAddressedByAllTheirBits() {
    assertThat(compile("tahiti", "+64on32BitPtr", PROGRAM)).doesNotContain("_addr(64)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -fp64                   | %x = load double, ptr addrspace(1) %p; %y = fadd double %x, %x; store double %y, ptr addrspace(1) %p | doubles
          -byte_addressable_store | store i8 1, ptr addrspace(1) %p | has no byte stores
          """)
  void withoutItSomethingIsRefused(String feature, String body, String reason) {
    String ir =
        "define spir_kernel void @k(ptr addrspace(1) %p) {\n"
            + body.replace(';', '\n')
            + "\nret void\n}";
    assertThat(compile("cypress", "", ir)).contains("_store_");
    IrException refusal = assertThrows(IrException.class, () -> compile("cypress", feature, ir));
    assertThat(refusal.reason()).contains(reason);
    assertThat(refusal.reason()).endsWith("; 'cypress' can compile this");
  }

  @ParameterizedTest
  @ValueSource(strings = {"+cal", "+cal=x", "+cal=-1", "+mwgs", "+mwgs-2-16", "+mwgs-4-1-1-1-1"})
  void aMalformedNumberIsAnError(String flag) {
    InvalidTargetException error =
        assertThrows(
            InvalidTargetException.class, () -> Configuration.amdil("cypress").machine(flag, 2));
    assertThat(error).hasMessageThat().contains("'" + flag + "' needs");
  }

  private static AmdilDevice device(String device, String features) {
    return AmdilDevice.of(Configuration.amdil(device).machine(features, 2).subtarget());
  }

  @Test
  void capabilitiesFollowTheDeviceItsFeaturesAndItsDriver() {
    assertThat(device("cypress", "").support(Capability.DOUBLE_OPS)).isEqualTo(Support.HARDWARE);
    assertThat(device("juniper", "+fp64").support(Capability.DOUBLE_OPS))
        .isEqualTo(Support.UNSUPPORTED);
    assertThat(device("cypress", "-fp64").support(Capability.FMA)).isEqualTo(Support.SOFTWARE);
    assertThat(device("rv770", "").support(Capability.LOCAL_MEMORY)).isEqualTo(Support.SOFTWARE);
    assertThat(device("rv770", "+debug").support(Capability.REGION_MEMORY))
        .isEqualTo(Support.UNSUPPORTED);
    assertThat(device("cayman", "+cal=1331").support(Capability.LONG_OPS))
        .isEqualTo(Support.SOFTWARE);
    assertThat(device("tahiti", "+cal=1331").support(Capability.LONG_OPS))
        .isEqualTo(Support.HARDWARE);
    assertThat(device("cayman", "+cal=0").calVersion()).isEqualTo(0xFFFFFFFFL);
  }

  @Test
  void limitsAndIdsFollowEmulation() {
    AmdilDevice plain = device("tahiti", "");
    AmdilDevice debug = device("tahiti", "+debug");
    assertThat(List.of(plain.constantBufferBytes(), plain.localMemoryId(), plain.privateMemoryId()))
        .isEqualTo(List.of(65536, 1, 8));
    assertThat(List.of(debug.constantBufferBytes(), debug.localMemoryId(), debug.privateMemoryId()))
        .isEqualTo(List.of(0, 9, 9));
    assertThat(plain.regionMemoryId()).isEqualTo(1);
    assertThat(plain.dataLayout()).startsWith("e-p:32:32:32-i1:8:8");
    assertThat(device("tahiti", "+64BitPtr").dataLayout()).startsWith("e-p:64:64:64-i1:8:8");
  }

  @Test
  void aDeviceHasItsLimitsAndOnlyAmdilHasDevices() {
    AmdilDevice tahiti = device("tahiti", "+mwgs-2-16-8,+64on32BitPtr");
    assertThat(tahiti.defaultGroupSize()).containsExactly(16L, 8L, 1L).inOrder();
    assertThat(tahiti.is64Bit()).isTrue();
    assertThat(List.of(tahiti.uavCount(), tahiti.rawUavId(), tahiti.localMemoryBytes()))
        .isEqualTo(List.of(1024, 9, 32768));
    assertThat(device("cypress", "+debug").regionMemoryBytes()).isEqualTo(32768);
    assertThat(device("rv770", "").defaultGroupSize()).containsExactly(64L, 1L, 1L).inOrder();
    Subtarget ptx = Configuration.CUDA.machine(2).subtarget();
    assertThrows(IllegalArgumentException.class, () -> AmdilDevice.of(ptx));
  }

  @Test
  void aFaultOfTheModuleNamesNoDevice() {
    String ir = "declare void @f()\ndefine spir_kernel void @k() {\ncall void @f()\nret void\n}";
    assertThat(assertThrows(IrException.class, () -> compile("cedar", "", ir)).reason())
        .isEqualTo("'f' is neither defined nor a built-in that is supported");
  }

  @Test
  void aCallTreeThatInliningWouldBlowUpKeepsItsCalls() {
    StringBuilder ir =
        new StringBuilder("define i32 @f0(i32 %x) {\n%y = mul i32 %x, %x\nret i32 %y\n}\n");
    for (int level = 1; level <= 40; level++) {
      ir.append(
          "define i32 @f%d(i32 %%x) {\n%%y = call i32 @f%d(i32 %%x)\n%%z = call i32 @f%2$d(i32 %%y)\nret i32 %%z\n}\n"
              .formatted(level, level - 1));
    }
    ir.append("define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {\n");
    ir.append("%y = call i32 @f40(i32 %x)\nstore i32 %y, ptr addrspace(1) %p\nret void\n}");
    assertThat(compile("cypress", "", ir.toString()).lines().count()).isLessThan(2000);
  }

  @Test
  void moreLiveValuesThanRegistersAreSpilledAcrossACall() {
    int count = 700;
    StringBuilder ir =
        new StringBuilder("define i32 @f(i32 %x) {\n%y = mul i32 %x, 3\nret i32 %y\n}\n");
    ir.append("define spir_kernel void @k(ptr addrspace(1) %p) {\n");
    for (int index = 0; index < count; index++) {
      ir.append("%%a%d = getelementptr i32, ptr addrspace(1) %%p, i32 %1$d\n".formatted(index));
      ir.append("%%v%d = load volatile i32, ptr addrspace(1) %%a%1$d\n".formatted(index));
    }
    ir.append("%step = call i32 @f(i32 %v1)\n");
    for (int index = 0; index < count; index++) {
      ir.append("%%s%d = add i32 %%v%d, %%step\n".formatted(index, count - 1 - index));
      ir.append("store volatile i32 %%s%d, ptr addrspace(1) %%a%1$d\n".formatted(index));
    }
    String launch =
        "{\"kernel\":\"k\",\"grid\":[1],\"block\":[1],\"args\":[{\"type\":\"i32\",\"data\":%s,\"expect\":%s}]}"
            .formatted(
                IntStream.range(0, count).boxed().toList(),
                IntStream.range(0, count).map(index -> count + 2 - index).boxed().toList());
    Configuration.CYPRESS.assertRuns(
        compile("cypress", "+no-inline", ir + "ret void\n}"), Launch.parse("launch", launch));
  }
}
