package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsimTest {
  private static final String PROGRAM =
      """
      .version 7.0
      .target sm_80
      .address_size 64
      .entry k(.param .u64 out) {
        .reg .b64 a;
        ld.param.u64 a, [out];
        st.u32 [a+4], 7;
      }
      """;

  @TempDir Path folder;

  private String launch(String buffer) throws IOException {
    String json = "{'kernel':'k','grid':[1],'block':[1],'args':[{'type':'i32'," + buffer + "}]}";
    return Files.writeString(folder.resolve("launch.json"), json.replace('\'', '"')).toString();
  }

  /** Runs with the program on standard input. */
  private static Oracles.Run jsim(String... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(PROGRAM.getBytes(UTF_8));
    int status = Jsim.run(words, in, out, err);
    return new Oracles.Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @Test
  void succeedsWhenEveryExpectationHolds() throws IOException {
    String program = Files.writeString(folder.resolve("k.ptx"), PROGRAM).toString();
    assertThat(jsim("--print", "-stats", program, launch("'count':2,'expect':[0,7]")))
        .isEqualTo(
            new Oracles.Run(0, "args[0] = [0,7]\nk: ok, 2 values checked\n", "jsim: 3 steps\n"));
  }

  @Test
  void listsMismatches() throws IOException {
    String launch = launch("'count':2,'expect':[0,8]");
    String errors = launch + ": error: args[0][1] is 7, expected 8\nk: 1 of 2 values are wrong\n";
    assertThat(jsim(launch)).isEqualTo(new Oracles.Run(1, "", errors));
  }

  @Test
  void aRaceFailsUnlessItIsAllowed() throws IOException {
    String racy =
        PROGRAM.replace("st.u32 [a+4], 7;", ".reg .b32 t; mov.u32 t, %tid.x; st.u32 [a], t;");
    String program = Files.writeString(folder.resolve("k.ptx"), racy).toString();
    Path launch = Path.of(launch("'count':1"));
    Files.writeString(launch, Files.readString(launch).replace("\"block\":[1]", "\"block\":[2]"));
    Oracles.Run run = jsim(program, launch.toString());
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).contains("error: data race at offset 0 of args[0]");
    assertThat(jsim("--allow-races", program, launch.toString()).status()).isEqualTo(0);
  }

  @Test
  void locatesFaults() throws IOException {
    Oracles.Run run = jsim("-", launch("'count':1"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).startsWith("<stdin>:7:3: error: out-of-bounds");
    assertThat(jsim("--max-steps=2", launch("'count':2")).errors()).contains("after 2 steps");
    assertThat(jsim(launch("'count':")).errors()).contains("launch.json:1:68: error: invalid JSON");
  }

  @ParameterizedTest
  @CsvSource({
    "a b c, expected a program and a launch file",
    "k.ptx, expected a launch file after",
    "- -, only one file",
    "--max-steps=0 x, needs a positive number",
    "missing.json, cannot read"
  })
  void refusesBadCommandLines(String words, String reason) {
    Oracles.Run run = jsim(words.split(" ", -1));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).startsWith("jsim: error: ");
    assertThat(run.errors()).contains(reason);
  }
}
