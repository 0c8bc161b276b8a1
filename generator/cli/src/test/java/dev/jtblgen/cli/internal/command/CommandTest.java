package dev.jtblgen.cli.internal.command;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class CommandTest {
  @Test
  void noStackTraceReachesTheUser() {
    Command crashing =
        new Command("tool", "", List.of()) {
          @Override
          protected int execute(Arguments arguments, Console console) {
            throw new IllegalStateException("broken");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    int status =
        crashing.run(
            new String[0],
            Console.of(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err));

    assertThat(status).isEqualTo(1);
    assertThat(err.toString(UTF_8)).matches("tool: error: internal error: .*broken.*\n");
  }

  @Test
  void colorNeedsAWillingTerminal() {
    assertThat(Console.wantsColor(Map.of("NO_COLOR", ""), true)).isTrue();
    assertThat(Console.wantsColor(Map.of("NO_COLOR", "1"), true)).isFalse();
    assertThat(Console.wantsColor(Map.of("TERM", "dumb"), true)).isFalse();
    assertThat(Console.wantsColor(Map.of(), false)).isFalse();
  }
}
