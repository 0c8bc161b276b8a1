package dev.jtblgen.tools.internal.cc;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.cli.internal.command.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which clang jcc takes. */
final class ClangTest {
  @TempDir Path folder;

  private String install(String name) throws IOException {
    Path program = Files.createFile(folder.resolve(name));
    assertThat(program.toFile().setExecutable(true)).isTrue();
    return program.toString();
  }

  private String found() {
    return Clang.find(Optional.empty(), Map.of("PATH", folder.toString())).program();
  }

  @Test
  void thePlainNameComesBeforeTheNewest() throws IOException {
    install("clang-format-30");
    assertThat(assertThrows(CommandException.class, this::found))
        .hasMessageThat()
        .contains("--clang");
    install("clang-9");
    assertThat(install("clang-21")).isEqualTo(found());
    assertThat(install("clang")).isEqualTo(found());
  }

  @Test
  void theFlagComesBeforeTheVariable() {
    Map<String, String> environment = Map.of(Clang.VARIABLE, "second");
    assertThat(Clang.find(Optional.of("first"), environment).program()).isEqualTo("first");
    assertThat(Clang.find(Optional.empty(), environment).program()).isEqualTo("second");
  }
}
