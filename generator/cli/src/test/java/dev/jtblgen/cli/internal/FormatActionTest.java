package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

final class FormatActionTest {
  private static final String MESSY = "class B;\ndef  A:B ;";
  private static final String TIDY = "class B;\ndef A : B;\n";

  @TempDir Path folder;

  @Test
  void rewritesOnlyWhatChanges() throws IOException {
    Path messy = Ran.write(folder.resolve("a.td"), MESSY);
    Path tidy = Ran.write(folder.resolve("b.td"), TIDY);
    Files.setLastModifiedTime(tidy, FileTime.fromMillis(0));
    assertThat(Ran.jtblgen("format", messy, tidy, messy)).isEqualTo(new Ran(0, "", ""));
    assertThat(Files.readString(messy)).isEqualTo(TIDY);
    assertThat(Files.getLastModifiedTime(tidy).toMillis()).isEqualTo(0);
  }

  @Test
  void checksWithoutWriting() throws IOException {
    Path messy = Ran.write(folder.resolve("a.td"), MESSY);
    Path tidy = Ran.write(folder.resolve("b.td"), TIDY);
    assertThat(Ran.jtblgen("format", "--check", tidy)).isEqualTo(new Ran(0, "", ""));
    Ran ran = Ran.jtblgen("format", "--check", messy, tidy);
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.errors()).startsWith(messy + ":2:5: error: this file is not formatted");
    assertThat(ran.errors()).doesNotContain("b.td");
    assertThat(Files.readString(messy)).isEqualTo(MESSY);
  }

  @Test
  void goesOnPastFilesThatItCannotFormat() throws IOException {
    Path broken = Ran.write(folder.resolve("broken.td"), "def  A :\n ;");
    Path messy = Ran.write(folder.resolve("a.td"), MESSY);
    Ran ran = Ran.jtblgen("format", broken, folder.resolve("missing.td"), messy);
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.errors()).startsWith(broken + ":2:2: error: expected the name of a parent");
    assertThat(ran.errors()).contains("missing.td': no such file");
    assertThat(Files.readString(broken)).isEqualTo("def  A :\n ;");
    assertThat(Files.readString(messy)).isEqualTo(TIDY);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsLinksAndPermissions() throws IOException {
    Path file = Ran.write(folder.resolve("real/a.td"), MESSY);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link.td"), Path.of("real/a.td"));
    Ran.output("format", link);
    assertThat(Files.isSymbolicLink(link)).isTrue();
    assertThat(Files.readString(file)).isEqualTo(TIDY);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rwxr-----");
  }

  @Test
  void filtersStandardInput() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String[] words = {"format", "-"};
    assertThat(Jtblgen.run(words, new ByteArrayInputStream(MESSY.getBytes(UTF_8)), out, out))
        .isEqualTo(0);
    assertThat(out.toString(UTF_8)).isEqualTo(TIDY);
  }

  @Test
  void refusesWhatItWouldIgnore() {
    assertThat(Ran.jtblgen("format").errors()).contains("format needs a file");
    assertThat(Ran.jtblgen("format", "-o", "b.td", "a.td").errors())
        .contains("format does not take -o");
  }
}
