package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;

/** Textures, surfaces and samplers, first in the PTX that llc makes. */
class TextureTest {
  private static final Argument.Buffer ROW =
      Argument.buffer(Values.ofFloats(1, 2, 4, 8))
          .asImage(
              Dimensions.of(4),
              new ImageFormat(ImageFormat.Channels.R, ImageFormat.Encoding.PLAIN));

  private static final Argument SURFACE =
      Argument.buffer(Values.ofInts(5, 6))
          .asImage(
              Dimensions.of(2), new ImageFormat(ImageFormat.Channels.R, ImageFormat.Encoding.PLAIN))
          .boundTo("s");

  private static String llc(Path folder, String ir) throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("k.ll"),
            ir.replace("F4", "{float,float,float,float}").replace("I4", "{i32,i32,i32,i32}"));
    Oracles.Run run =
        Oracles.run(Oracles.program("llc-22"), "-march=nvptx64", "-mcpu=sm_80", input, "-o", "-");
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  @Test
  void eachRowOfTheTableHolds(@TempDir Path folder) throws IOException {
    List<Object[]> rows = Programs.table("textures.txt").map(Arguments::get).toList();
    StringBuilder ir = new StringBuilder();
    for (int number = 0; number < rows.size(); number++) {
      String[] parts = rows.get(number)[0].toString().replace("(H", "(i64 %h").split(" ", 2);
      String call = "call " + parts[0] + " @llvm.nvvm." + parts[1];
      ir.append("define ptx_kernel void @k" + number + "(i64 %h, ptr %out) {\n")
          .append(parts[0].equals("void") ? call : "%r = " + call)
          .append(parts[0].equals("void") ? "" : "\nstore " + parts[0] + " %r, ptr %out")
          .append("\nret void\n}\n");
    }
    String ptx = llc(folder, ir.toString());
    for (int number = 0; number < rows.size(); number++) {
      Object[] row = rows.get(number);
      String expected = row[2].toString();
      boolean succeeds = expected.matches("[-\\d. ]+");
      String words = succeeds ? expected : "0 0 0 0";
      String json =
          "{'kernel':'k%d','grid':[1],'block':[1],'args':[{%s},{'type':'%s','count':%d,'expect':[%s]}]}"
              .formatted(
                  number,
                  withImages(row[1].toString()),
                  row[0].toString().startsWith("F4") ? "f32" : "i32",
                  words.split(" ", -1).length,
                  words.replace(' ', ','));
      Launch launch = Launch.parse("launch", json.replace('\'', '"'));
      if (succeeds) {
        assertWithMessage("%s", row[0]).that(Programs.run(ptx, launch).mismatches()).isEmpty();
      } else {
        assertThat(
                assertThrows(SimulationException.class, () -> Programs.run(ptx, launch)).reason())
            .contains(expected);
      }
    }
  }

  private static String withImages(String json) {
    String floats = "'type':'f32','channels':'r',";
    return json.replace("ROW", floats + "'image':[4],'data':[1,2,4,8]")
        .replace("SQUARE", floats + "'image':[2,2],'data':[1,2,4,8]")
        .replace("EIGHT", floats + "'data':[1,2,3,4,5,6,7,8]")
        .replace("WORDS", "'type':'i32','channels':'r','image':[2,2],'data':[1,2,3,4]")
        .replace(
            "CUBE",
            floats
                + "'image':[2,2,6],'shape':'cube','sampler':{'coordinates':'normalized'},'data':"
                + "[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23]");
  }

  @Test
  void independentSamplersAndVariables(@TempDir Path folder) throws IOException {
    String ir =
        """
        target triple = "nvptx64-nvidia-nvcl"
        @table = addrspace(1) global i64 0
        @blend = addrspace(1) global i64 18
        define ptx_kernel void @k(i64 %image, i64 %sampler, ptr addrspace(1) %out) {
          %table = call i64 @llvm.nvvm.texsurf.handle.internal(ptr addrspace(1) @table)
          %blend = call i64 @llvm.nvvm.texsurf.handle.internal(ptr addrspace(1) @blend)
          %a = call F4 @llvm.nvvm.tex.1d.v4f32.f32(i64 %image, i64 %sampler, float 1.5)
          %b = call F4 @llvm.nvvm.tex.1d.v4f32.f32(i64 %table, i64 %blend, float 3.0)
          %y = extractvalue F4 %b, 0
          %both = insertvalue F4 %a, float %y, 1
          store F4 %both, ptr addrspace(1) %out
          ret void
        }
        !nvvm.annotations = !{!0, !1, !2, !3}
        !0 = !{ptr @k, !"rdoimage", i32 0}
        !1 = !{ptr @k, !"sampler", i32 1}
        !2 = !{ptr addrspace(1) @table, !"texture", i32 1}
        !3 = !{ptr addrspace(1) @blend, !"sampler", i32 1}
        """;
    String ptx = llc(folder, ir);
    Argument sampler =
        Argument.sampler(Sampler.DEFAULT.normalized().withAddressing(Sampler.Addressing.REPEAT));
    Argument out = Argument.buffer(Values.zeros(ElementType.F32, 4));
    assertThat(
            Programs.run(ptx, Launch.of("k", 1, 1, ROW.boundTo("table"), ROW, sampler, out))
                .buffer(3))
        .isEqualTo(Values.ofFloats(4, 6, 0, 1));
    Programs.assertFails(
        ptx, Launch.of("k", 1, 1, ROW, sampler, out), "tex.1d", "binds no image to 'table'");
    Programs.assertFails(
        ptx, Launch.of("k", 1, 1, ROW, ROW, out), "k_param_1", "this parameter is a sampler");
    Programs.assertFails(
        ptx,
        Launch.of("k", 1, 1, ROW, sampler, out, ROW.boundTo("other")),
        "k(",
        "no such texture or surface");
  }

  /** What llc has no intrinsic for. The texture is 1 2 4 8, and the surface is the integers 5 6. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mov.u64 d, t; istypep.texref p, d; selp.u32 r, 1, 0, p;                       | 1
          mov.u64 d, t; istypep.surfref p, d; selp.u32 r, 1, 0, p;                      | 0
          txq.filter_mode.b32 r, [t];                                                   | 1
          txq.channel_data_type.b32 r, [t];                                             | 0x10DE
          suq.channel_order.b32 r, [s];                                                 | 0x10B0
          tex.1d.v4.f32.f32 {r, _, _, _}, [t, {0.5}], {2};                              | 0x40800000
          tex.base.1d.v2.f16x2.f32 {r, _}, [t, 1.0];                                    | 0x3E00
          sured.b.add.1d.u32.trap [s, {4}], 3; suld.b.1d.b32.trap r, [s, 4];            | 9
          sured.p.min.1d.b32.trap [s, {1}], -3; suld.b.1d.ca.b32.trap {r}, [s, {4}];    | -3
          """)
  void furtherForms(String body, String expected) {
    String ptx =
        Programs.ptx(
            ".global .texref t = { filter_mode = linear }; .global .surfref s;",
            body + " st.u32 [out], r;");
    Launch launch =
        Launch.of("k", 1, 1, Argument.buffer(Values.ofInts(0)), ROW.boundTo("t"), SURFACE);
    assertThat(Programs.run(ptx, launch).buffer(0))
        .isEqualTo(Values.ofInts(Integer.decode(expected)));
  }

  @Test
  void twoThreadsThatWriteOneTexelRace() {
    Launch launch = Launch.of("k", 1, 2, Argument.buffer(Values.ofInts(0)), SURFACE);
    String stores = Programs.ptx(".global .surfref s;", "sust.p.1d.b32.trap [s, {0}], {tid};");
    Programs.assertFails(stores, launch, "sust", "data race");
    String sums = Programs.ptx(".global .surfref s;", "sured.b.add.1d.u32.trap [s, {0}], 2;");
    assertThat(Programs.run(sums, launch).buffer(1)).isEqualTo(Values.ofInts(9, 6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'type':'f32','count':4,'channels':'r'}                      | only an
          {'type':'f32','count':4,'image':[1],'encoding':'half'}       | cannot have elements of type f32
          {'type':'f32','count':4,'image':[1],'channels':'rgb'}        | expected one of [r, a, rg
          {'type':'f32','count':4,'image':[1],'shape':'cube'}          | cannot have the size (1,1,1)
          {'sampler':{'addressing':[]}}                                | one to three addressing modes
          {'sampler':{'filter':'cubic'}}                               | expected one of [nearest, linear]
          """)
  void aMistakeInTheLaunchIsRefused(String argument, String reason) {
    String json = "{'kernel':'k','grid':[1],'block':[1],'args':[" + argument + "]}";
    assertThat(
            assertThrows(
                    SimulationException.class, () -> Launch.parse("l", json.replace('\'', '"')))
                .reason())
        .contains(reason);
  }
}
