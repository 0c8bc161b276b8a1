package dev.jtblgen.cli.internal.command;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;

final class ProgressTest {
  private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
  private final Progress progress = new Progress(terminal);

  private String sent() {
    return terminal.toString(UTF_8).replace("\r\u001b[K", "<erase>");
  }

  @Test
  void aShortRunShowsNothing() throws InterruptedException {
    progress.draw("tool", 1);
    progress.follow(new Thread());
    assertThat(sent()).isEmpty();
  }

  @Test
  void aLongRunShowsItsStageAndLeavesNothing() throws InterruptedException {
    progress.stage("reading a.td");
    progress.draw("tool", 2);
    progress.follow(new Thread());
    assertThat(sent()).isEqualTo("<erase>tool: reading a.td (2 s)\r<erase>");
  }

  @Test
  void aMessageIsNeverDrawnOver() throws IOException {
    OutputStream messages = progress.messages();
    progress.draw("tool", 2);
    messages.write("warn".getBytes(UTF_8));
    progress.draw("tool", 3);
    messages.write('\n');
    progress.draw("tool", 4);
    assertThat(sent())
        .isEqualTo("<erase>tool: working (2 s)\r<erase>warn\n<erase>tool: working (4 s)\r");
  }

  @Test
  void resultsEndIt() throws IOException {
    progress.draw("tool", 2);
    progress.results(terminal).write("result\n".getBytes(UTF_8));
    progress.draw("tool", 3);
    assertThat(sent()).endsWith("<erase>result\n");
  }

  @Test
  void nothingIsDrawnWhileInputIsAwaited() throws IOException {
    InputStream slow =
        new ByteArrayInputStream(new byte[] {-1}) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            progress.draw("tool", 9);
            return super.read(bytes, offset, length);
          }
        };
    assertThat(progress.input(slow).read()).isEqualTo(255);
    assertThat(sent()).isEmpty();
  }

  @Test
  void aFileNameCannotWrapTheLineOrControlTheTerminal() {
    progress.stage("reading \u001b[2J\n" + "x".repeat(200));
    progress.draw("tool", 2);
    assertThat(sent()).matches("<erase>tool: reading \\?\\[2J\\?x{38}\\.\\.\\. \\(2 s\\)\r");
  }
}
