package dev.jtblgen.link;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ArchiveTest {
  private static final String LONG_NAME = "a name of over sixteen letters.o";

  @TempDir Path folder;

  private Path object(String name, String... defined) throws IOException {
    var header = new ElfHeader(false, ByteOrder.LITTLE_ENDIAN, 0, ElfHeader.RELOCATABLE, 243, 0, 0);
    List<ElfSymbol> symbols =
        Stream.of(defined)
            .map(each -> new ElfSymbol(each, 1, 0, ElfSymbol.GLOBAL, 0, 0, ElfSymbol.ABSOLUTE))
            .toList();
    return Files.write(
        folder.resolve(name),
        new ElfFile(header, List.of(), symbols, List.of(), List.of()).write());
  }

  private byte[] archive(String format, String operation) throws IOException {
    Path archive = folder.resolve("lib.a");
    Oracles.run(
        Oracles.program("llvm-ar-22"),
        "--format=" + format,
        operation,
        archive,
        Files.writeString(folder.resolve("odd.txt"), "odd"),
        object("a.o", "a", "both"),
        object(LONG_NAME, "b", "both"));
    return Files.readAllBytes(archive);
  }

  @ParameterizedTest
  @CsvSource({"gnu, rcs", "gnu, rcS", "bsd, rcs", "bsd, rcS"})
  void findsTheFirstMemberThatDefinesEachSymbol(String format, String operation) throws Exception {
    var archive = new Archive("lib.a", Bytes.of(archive(format, operation)));
    Map<String, Archive.Member> definitions = archive.definitions(new Diagnostics());
    assertThat(
            definitions.entrySet().stream().map(each -> each.getKey() + " " + each.getValue().name))
        .containsExactly("a lib.a(a.o)", "both lib.a(a.o)", "b lib.a(" + LONG_NAME + ")");
    assertThat(archive.members().get(2).contents)
        .isEqualTo(Bytes.of(Files.readAllBytes(folder.resolve(LONG_NAME))));
  }

  @Test
  void refusesAThinArchive() throws IOException {
    Bytes thin = Bytes.of(archive("gnu", "rcsT"));
    assertThat(Archive.isArchive(thin)).isTrue();
    assertThat(assertThrows(MalformedObjectException.class, () -> new Archive("lib.a", thin)))
        .hasMessageThat()
        .contains("thin archives are not supported");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gnu", "bsd"})
  void damageGivesOnlyAMessage(String format) throws IOException {
    byte[] whole = archive(format, "rcs");
    var random = new Random(21);
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
      byte[] bytes = whole.clone();
      bytes[8 + random.nextInt(bytes.length - 8)] =
          (byte) "0199/ #-\n\377\0".charAt(random.nextInt(11));
      int size = round % 4 == 0 ? 8 + random.nextInt(bytes.length - 8) : bytes.length;
      try {
        new Archive("lib.a", Bytes.of(bytes).slice(0, size)).definitions(new Diagnostics());
      } catch (MalformedObjectException e) {
        assertThat(e).hasMessageThat().startsWith("the archive is truncated or damaged");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(400);
  }
}
