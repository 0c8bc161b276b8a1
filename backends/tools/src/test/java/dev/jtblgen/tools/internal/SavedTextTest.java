package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** However an editor saves a file, the file means the same or the error names the cause. */
final class SavedTextTest {
  private static final String LAUNCH =
      "{\"kernel\":\"k\",^\"grid\":[1],\n\"block\":[1],\"args\":[]}\n";
  private static final String PTX =
      "// caf\u00e9\n.version 8.0\n.target^sm_90\n.address_size 64\n.entry k() { ret; }\n";
  private static final String IL =
      """
      ; caf\u00e9
      il_cs_2_0
      dcl_cb^cb0[15]
      ;$$$$$$$$$$
      endmain
      func 1024
      dcl_max_thread_per_group 64
      ret
      endfunc
      ;ARGSTART:__OpenCL_k_kernel
      ;device:tahiti
      ;uniqueid:1024
      ;ARGEND:__OpenCL_k_kernel
      end
      """;

  @TempDir Path folder;

  /** A command and the text of its input, in which ^ marks one space. */
  static Stream<Arguments> inputs() {
    return Stream.of(
        Arguments.of("jtblgen ~in", "// caf\u00e9\ndef^A;\n"),
        Arguments.of("jllc -march=nvptx64 ~in", "; caf\u00e9\ndefine^void @f() {\nret void\n}\n"),
        Arguments.of("jmc --td RV32 ~in", "# caf\u00e9\n.word^5\nnop\n"),
        Arguments.of("jmc --td RV32 ~in", "# caf\u00e9\n.globl other^\nnop\n"),
        Arguments.of("jmc --td RV32 --disassemble ~in", "# caf\u00e9\n0x13^0 0 0\n"),
        Arguments.of("jsim ~in ~k.json", PTX),
        Arguments.of("jsim ~in ~k.json", IL),
        Arguments.of("jsim ~k.ptx ~in", LAUNCH));
  }

  private Tool run(String line, String text, Charset charset) throws IOException {
    Files.writeString(folder.resolve("k.json"), LAUNCH.replace('^', ' '));
    Files.writeString(folder.resolve("k.ptx"), PTX.replace('^', ' '));
    Files.writeString(folder.resolve("a.td"), "def A;");
    Files.writeString(folder.resolve("top.ftl"), "<#include 'in'>");
    Files.write(folder.resolve("in"), text.replace('^', ' ').getBytes(charset));
    return Tool.run(folder, line);
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void meansTheSame(String line, String text) throws IOException {
    Tool plain = run(line, text, UTF_8);
    assertWithMessage(plain.errors()).that(plain.status()).isEqualTo(0);
    for (String saved :
        List.of(
            "\ufeff" + text,
            text.replace("\n", "\r\n"),
            text.replace("\n", "\r"),
            text.replace("\n", " \t\n"),
            text.strip())) {
      assertWithMessage(saved).that(run(line, saved, UTF_8)).isEqualTo(plain);
    }
    assertThat(run(line, text, Charset.forName("windows-1252"))).isEqualTo(plain);
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void namesTheCause(String line, String text) throws IOException {
    assertRefusesWideEncodings(line, text);
    Tool spaced = run(line, text.replace('^', '\u00a0'), UTF_8);
    assertThat(spaced.errors()).containsMatch("in:\\d+:\\d+: error: .*U\\+00A0");
    assertThat(spaced.status()).isEqualTo(1);
  }

  private void assertRefusesWideEncodings(String line, String text) throws IOException {
    for (String name : List.of("UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE", "UTF-32")) {
      Tool wide = run(line, text, Charset.forName(name));
      assertWithMessage(name).that(wide.errors()).containsMatch("in:1:\\d+: error: .*UTF-16");
      assertThat(wide.status()).isEqualTo(1);
      assertThat(wide.output()).isEmpty();
    }
  }

  @Test
  void templatesAreUtf8() throws IOException {
    for (String root : List.of("in", "top.ftl")) {
      String line = "jtblgen --template ~" + root + " ~a.td";
      assertThat(run(line, "\ufeff${defs?size} \u201c", UTF_8).output()).isEqualTo("1 \u201c");
      assertRefusesWideEncodings(line, "${defs?size}");
      assertThat(run(line, "a\nb \u201c", Charset.forName("windows-1252")).errors())
          .contains("in:2:3: error: this byte is not valid UTF-8");
    }
  }
}
