package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmdilProgramTest {
  private static final String OUT = ";pointer:out:i32:1:1:0:uav:11:4";
  private static final String PROLOGUE = "dcl_raw_uav_id(11) / dcl_literal l0, 4, 1, 16, 0 / ";
  private static final String STORE = " / uav_raw_store_id(11) mem0, cb1[0].x, r1";
  private static final String STORE_PER_THREAD =
      " / imad r2.x, vAbsTidFlat.x, l0.x, cb1[0].x / uav_raw_store_id(11) mem0.x, r2.x, r1.x";

  private static Argument.Buffer zeros(int count) {
    return Argument.buffer(Values.zeros(ElementType.U32, count));
  }

  private static String program(String metadata, String body) {
    return Programs.il("cypress", OUT + " / " + metadata, PROLOGUE + body);
  }

  private static long[] run(String program, Launch launch) {
    return Programs.run(program, launch).buffer(0).toLongArray();
  }

  private static Launch launch(Argument... more) {
    List<Argument> arguments = new ArrayList<>(List.of(zeros(4)));
    arguments.addAll(List.of(more));
    return Launch.of("k", Dimensions.of(1), Dimensions.of(1), arguments);
  }

  @Test
  void idsAgreeWithTheLaunchData() {
    String body =
        "imad r0, vThreadGrpId, cb0[1], vTidInGrp0 / iadd r0, r0, cb0[6]"
            + " / imad r1.x, r0.z, cb0[0].y, r0.y / imad r1.x, r1.x, cb0[0].x, r0.x";
    Launch launch =
        Launch.of("k", new Dimensions(2, 3, 2), new Dimensions(3, 2, 2), List.of(zeros(144)));
    assertThat(run(program("", body + STORE_PER_THREAD), launch))
        .isEqualTo(LongStream.range(0, 144).toArray());
  }

  @Test
  void theFirstGenerationNumbersGroupsInOneDimension() {
    String body = "dcl_raw_uav_id(0) / uav_raw_store_id(0) mem0.xy, cb1[0].x, vThreadGrpId";
    Launch launch = Launch.of("k", new Dimensions(2, 3, 1), Dimensions.of(2), List.of(zeros(2)));
    // Every group stores, and the last one's values stay.
    Result result =
        new Simulator()
            .withRaceDetection(false)
            .run("test", Programs.il("rv770", OUT.replace("11", "0"), body), launch);
    assertThat(result.buffer(0).toLongArray()).isEqualTo(new long[] {5, 0});
    assertThat(result.warnings().get(0)).contains("is not the declared size");
  }

  @Test
  void argumentsStartNewSlots() {
    String metadata = ";value:a:i16:8:1:16 / ;value:s:struct:20:1:48 / ;value:c:i8:1:1:80";
    String body =
        "mov r1.x, cb1[1].y / mov r1.y, cb1[2].x / mov r1.z, cb1[4].x / mov r1.w, cb1[5].x";
    long[] words =
        run(
            program(metadata, body + STORE),
            launch(
                Argument.value(Values.of(ElementType.I16, 1, 2, 3, 4, 5, 6, 7, 8)),
                Argument.value(Values.ofInts(10, 11, 12, 13, 14)),
                Argument.value(Values.of(ElementType.I8, 9))));
    assertThat(Arrays.copyOf(words, 3)).isEqualTo(new long[] {0x40003, 0x60005, 14});
    assertThat(words[3] & 0xFF).isEqualTo(9);
    assertThat(words[3]).isNotEqualTo(9);
  }

  @Test
  void localArgumentsFollowTheKernelsArrays() {
    String metadata = ";memory:hwlocal:20 / ;pointer:p:i32:1:1:16:hl:1:16";
    String body =
        "dcl_lds_id(1) 32768 / mov r1, cb1[1].x / lds_store_vec_id(1) mem0.xy, r1.x, r1.x, r1";
    String program = program(metadata, body + STORE);
    assertThat(run(program, launch(Argument.local(8)))[0]).isEqualTo(32);
    Programs.assertFails(program, launch(Argument.local(4)), "lds_store", "which has 36 bytes");
    Programs.assertFails(program, launch(Argument.local(32768)), "__OpenCL", "cypress has 32768");
  }

  @Test
  void constantDataReachesBuffersAndGlobalMemory() {
    String data =
        ";#DATASTART:8 / ;#i16:4:2:beef:7 / ;#DATAEND / ;#DATASTART:3:32 / ;#i64:16:1:500000006 / ;#DATAEND:3 / ";
    String body =
        "dcl_cb cb2[1] / dcl_cb cb3[2] / iadd r0.x, cb0[8].x, l0.x / uav_raw_load_id(11) r1.x, r0.x"
            + " / mov r1._yz_, cb3[l0.y].xxy / mov r1.w, cb2[0].y";
    String pointer = ";pointer:c:i32:1:1:16:hc:2:4";
    Launch launch = launch(Argument.buffer(Values.ofInts(8, 9)));
    assertThat(
            run(
                data.replace(" / ", "\n") + program(pointer + " / ;memory:datareqd", body + STORE),
                launch))
        .isEqualTo(new long[] {0x7beef, 6, 5, 9});
    Programs.assertFails(program(pointer, data + body), launch, "uav_raw_load", "datareqd");
  }

  @Test
  void emulatedMemoriesBelongToTheirThreadAndGroup() {
    String metadata = ";memory:private:16 / ;memory:local:8";
    String body =
        "imad r3.x, vAbsTidFlat.x, cb0[3].y, cb0[3].x / uav_raw_store_id(11) mem0.x, r3.x, vAbsTid.x"
            + " / imad r4.x, vThreadGrpIdFlat.x, cb0[4].y, cb0[4].x / imad r5.x, vTidInGrp.x, l0.x, r4.x"
            + " / uav_raw_load_id(11) r6.x, r3.x / uav_raw_store_id(11) mem0.x, r5.x, r6.x"
            + " / fence_threads_memory / ixor r5.x, r5.x, l0.x / uav_raw_load_id(11) r1.x, r5.x";
    String program = program(metadata, body + STORE_PER_THREAD);
    Launch launch = Launch.of("k", 2, 2, zeros(4));
    assertThat(run(program, launch)).isEqualTo(new long[] {1, 0, 3, 2});
    Programs.assertFails(
        program.replace("r3.x, vAbsTidFlat", "r3.x, vTidInGrp"),
        launch,
        "uav_raw_store",
        "offset -32 of the thread's");
    Programs.assertFails(
        program.replace("threads_memory", "threads_lds"),
        launch,
        "fence",
        "must also fence _memory");
  }

  @Test
  void arenasLeaveUpperBitsUndefinedAndKeepTheirBuffers() {
    String body =
        "dcl_arena_uav_id(8) / dcl_arena_uav_id(13) / uav_arena_store_id(13)_size(short) cb1[1].x, l0.z"
            + " / uav_add_id(8)_arena cb1[1].x, l0.y / uav_arena_load_id(8)_size(byte) r1.x, cb1[1].x";
    String program = program(";pointer:b:i8:1:1:16:uav:8:1", body + STORE);
    long loaded = run(program, launch(zeros(1)))[0];
    assertThat(loaded & 0xFF).isEqualTo(17);
    assertThat(loaded).isNotEqualTo(17);
    Programs.assertFails(
        program.replace("cb1[0]", "cb1[1]"),
        launch(zeros(4)),
        "uav_raw_store",
        "bound to UAV 8, not to UAV 11");
  }

  @Test
  void widePointersNeedBothWords() {
    String body = "uav_raw_store_addr(64)_id(11) mem0.x, cb1[0].xyxy, l0.z";
    String program = Programs.il("tahiti", OUT + " / ;memory:64bitABI", PROLOGUE + body);
    assertThat(run(program, launch())[0]).isEqualTo(16);
    Programs.assertFails(
        program.replace(".xyxy", ".x0x0"), launch(), "uav_raw_store", "no global memory");
  }

  @Test
  void aModuleKeepsOnlyTheFunctionsThatItsKernelLists() {
    String rest =
        """
        func 7
        mov r1, l0.z
        ret
        endfunc
        func 8
        dcl_literal l0, 9, 9, 9, 9
        dcl_raw_uav_id(11)
        dcl_cb cb1[1]
        dcl_max_thread_per_group 1
        uav_raw_store_id(11) mem0, cb1[0].x, l0
        ret
        endfunc
        ;ARGSTART:__OpenCL_other_kernel
        ;device:cedar
        ;uniqueid:8
        ;pointer:out:i32:1:1:0:uav:11:4
        ;ARGEND:__OpenCL_other_kernel
        ;DEBUGSTART
        .global@other
        ;DEBUGEND
        end
        """;
    String module = program(";function:1:7", "call 7" + STORE).replace("\nend\n", "\n" + rest);
    assertThat(run(module, launch())[0]).isEqualTo(16);
    assertThat(run(module, Launch.of("other", 1, 1, zeros(4)))[0]).isEqualTo(9);
    Programs.assertFails(module, Launch.of("third", 1, 1), "il_cs", "the program has k, other");
    Programs.assertFails(
        module.replace(";function:1:7", ""), launch(), "7", "the runtime drops it");
    Programs.assertFails(
        module.replace("mov r1, l0.z", "call  7"), launch(), "call  7", "no recursion");
    String divergent =
        module
            .replace("mov r1, l0.z", "fence_threads")
            .replace("call 7", "if_logicalz vTidInGrp.x\ncall 7\nelse\ncall 7\nendif");
    Programs.assertFails(divergent, Launch.of("k", 1, 2, zeros(4)), "fence", "through other calls");
  }

  @Test
  void aMacroHasItsOwnRegistersAndLiterals() {
    String macro =
        "mdef(5)_out(1)_in(2)\ndcl_literal l0, 100, 200, 300, 400\nimad r1, in0, in1, l0\nmov out0, r1\nmend\n";
    String program = program("", "mov r1, l0 / mcall(5)(r1._y_w),(r1.x, l0.wyxz)" + STORE);
    assertThat(run(macro + program, launch())).isEqualTo(new long[] {4, 204, 16, 464});
    Programs.assertFails(
        program.replace("\nend\n", "\n" + macro + "end\n"),
        launch(),
        "mdef",
        "must begin with one");
  }

  @Test
  void withoutMetadataArgumentsAreBoundInOrder() {
    String program =
        "il_cs_2_0\r\ndcl_cb cb1[2]\r\ndcl_max_thread_per_group 1\r\ndcl_raw_uav_id(3)\r\n"
            + "uav_raw_store_id(3) mem.x___,cb1[0].x,cb1[1].x ; done\r\nend";
    assertThat(run(program, launch(Argument.value(Values.ofInts(77))))[0]).isEqualTo(77);
  }

  @ParameterizedTest
  @CsvSource({"22, 3.5, 0", "20, 3.5, 20", "18, 2.5, 10", "24, 2.5, 20", "36, 1.25, 17.5"})
  void samplesAnImageAndWritesAnother(int sampler, float x, float expected) {
    String metadata =
        ";image:to:1D:WO:0:1:0 / ;image:from:1D:RO:0:1:32 / ;value:x:float:1:1:64"
            + " / ;value:s:i32:1:1:80 / ;sampler:s:0:0:0";
    String body =
        "dcl_resource_id(0)_type(1d)_fmtx(unknown)_fmty(unknown)_fmtz(unknown)_fmtw(unknown)"
            + " / dcl_uav_id(0)_type(1d)_fmtx(uint)"
            + " / sample_resource(0)_sampler(0)_coordtype(unnormalized) r1, cb1[4].x / uav_store_id(0) r1.0, r1";
    Launch launch =
        Launch.of(
            "k",
            1,
            1,
            Argument.buffer(Values.ofFloats(-1, -1, -1, -1)).asImage(Dimensions.of(1)),
            Argument.buffer(Values.ofFloats(10, 0, 0, 0, 20, 0, 0, 0)).asImage(Dimensions.of(2)),
            Argument.value(Values.ofFloats(x)),
            Argument.value(Values.ofInts(sampler)));
    assertThat(Programs.run(Programs.il("cedar", metadata, body), launch).buffer(0))
        .isEqualTo(Values.ofFloats(expected, 0, 0, 0));
  }

  @ParameterizedTest
  @CsvSource({
    ";cws:2:1:1, ;cws, is not the required size",
    ";error:E015:no doubles, ;error, marked this kernel as failed",
    ";colour:red, ;colour, expected a metadata record",
    ";value:n:i32:1:1:16, __OpenCL, takes 2 arguments",
    ";function:2:7, 2, expected 1"
  })
  void checksMetadata(String metadata, String culprit, String reason) {
    Programs.assertFails(program(metadata, ""), launch(), culprit, reason);
  }

  @Test
  void warnsOfUnconfirmedInstructions() {
    List<String> warnings =
        Programs.run(program("", "icarry r1, l0, l0 / icarry r2, l0, l0"), launch()).warnings();
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0))
        .startsWith("test:10:1: warning: what 'icarry' does on a device is unconfirmed");
  }

  @Test
  void theLaunchDataHoldsTheGlobalOffset() {
    String body =
        "dcl_raw_uav_id(11) / dcl_literal l0, 16, 0, 0, 0 / iadd r0.x, cb1[0].x, l0.x"
            + " / uav_raw_store_id(11) mem0, cb1[0].x, cb0[6] / uav_raw_store_id(11) mem0, r0.x, cb0[9]";
    String pointer = ";pointer:o:i32:1:1:0:uav:11:4";
    Launch launch = Programs.launch(1, ElementType.U32, 8).withOffset(new WorkOffset(5, 7, 0));
    assertThat(Programs.run(Programs.il("cypress", pointer, body), launch).buffer(0).toLongArray())
        .isEqualTo(new long[] {5, 7, 0, 35, 5, 7, 0, 0});
    String wide = Programs.il("cypress", pointer + " / ;memory:64bitABI", body);
    assertThat(Programs.run(wide, launch).buffer(0).toLongArray())
        .isEqualTo(new long[] {5, 7, 0, 35, 0, 5, 7, 0});
  }

  @Test
  void anImageComesWithTheReciprocalsOfItsSizes() {
    String program =
        Programs.il(
            "cypress",
            ";image:a:2D:RO:0:1:0 / ;pointer:o:float:1:1:32:uav:11:4",
            "dcl_raw_uav_id(11) / uav_raw_store_id(11) mem0.xyz_, cb1[2].x, cb1[1]");
    Argument image =
        Argument.buffer(Values.zeros(ElementType.F32, 32)).asImage(new Dimensions(2, 4, 1));
    Launch launch = Launch.of("k", 1, 1, image, Argument.buffer(Values.zeros(ElementType.F32, 3)));
    assertThat(Programs.run(program, launch).buffer(1)).isEqualTo(Values.ofFloats(0.5f, 0.25f, 1));
  }

  @Test
  void refusesWhatTheRuntimeCannotParse() {
    Launch launch = Launch.of("k", 1, 1);
    String plain = Programs.il("cypress", "", "");
    String macro = "mdef(1)_out(1)_in(1) ; copy\nmov out0, in0\nmend\n";
    Programs.assertFails(macro + plain, launch, "copy", "again after 'mend'");
    String named = plain.replace("func 1024", "func 1024 ; __OpenCL_k_kernel");
    Programs.assertFails(named, launch, "__OpenCL", "again after 'endfunc'");
    String compare = Programs.il("cypress", "", "dlt r0.x___, r1.xyxy, r1.zwzw");
    Programs.assertFails(compare, launch, "r0.x", "needs the mask xy or zw");
  }

  @Test
  void warnsOfAModuleWithoutTheMarker() {
    Launch launch = Launch.of("k", 1, 1);
    String module = Programs.il("cypress", "", "");
    assertThat(Programs.run(module.replace(";$$$$$$$$$$", "call 1024;$"), launch).warnings())
        .isEmpty();
    assertThat(Programs.run(module.replace(";$$$$$$$$$$", "call 1024"), launch).warnings().get(0))
        .contains("loads a module only if");
  }

  @Test
  void aSamplerArgumentNeedsItsRecord() {
    Launch launch = Launch.of("k", 1, 1, Argument.value(Values.ofInts(0x10)));
    String records = ";value:s:i32:1:1:0 / %s;reflection:0:sampler_t";
    String complete = Programs.il("cypress", records.formatted(";sampler:s:0:0:0 / "), "");
    assertThat(Programs.run(complete, launch).warnings()).isEmpty();
    Programs.assertFails(
        Programs.il("cypress", records.formatted(""), ""), launch, ";value", "for an integer");
    Programs.assertFails(
        complete.replace("sampler:s", "sampler:t"), launch, "t:0", "no 32-bit argument");
  }
}
