package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

final class PropertiesTest {
  private static final int PROGRAMS = 80;
  private static final int MUTANTS = 600;
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|.");

  @Test
  void randomProgramsGiveTheBytesOfLlvmTblgen(@TempDir Path folder) throws IOException {
    Path peer = Oracles.program("llvm-tblgen-22");
    List<Integer> rejected = new ArrayList<>();
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Path file = Files.writeString(folder.resolve(seed + ".td"), RandomProgram.of(seed));
      boolean asJson = seed % 4 == 0;
      Oracles.Run wanted = Oracles.run(peer, file, asJson ? "--dump-json" : "--print-records");
      // It rejects a few valid programs; docs/language.md lists the kinds.
      if (wanted.status() == 0) {
        assertWithMessage("seed %s", seed).that(output(file, asJson)).isEqualTo(wanted.output());
      } else {
        rejected.add(seed);
      }
    }
    assertThat(rejected).containsExactly(10, 45);
  }

  @TestFactory
  Stream<DynamicTest> cornersGiveTheBytesOfLlvmTblgen(@TempDir Path folder) throws IOException {
    Path peer = Oracles.program("llvm-tblgen-22");
    return Files.readAllLines(Loads.files("corners").get(0)).stream()
        .filter(line -> !line.startsWith("//"))
        .map(
            line ->
                DynamicTest.dynamicTest(
                    line,
                    () -> {
                      Path file = Files.writeString(folder.resolve("corner.td"), line + "\n");
                      assertThat(output(file, false)).isEqualTo(Oracles.run(peer, file).output());
                    }));
  }

  private static String output(Path file, boolean asJson) throws IOException {
    LoadResult result = TableGen.loader().load(file);
    if (!asJson) {
      return Loads.printed(result);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    result.recordsOrThrow().dumpJson(out);
    return out.toString(ISO_8859_1);
  }

  @Test
  void aMutatedProgramGivesRecordsOrALocatedError() throws IOException {
    Random random = new Random(1);
    int rejected = 0;
    for (int i = 0; i < MUTANTS; i++) {
      String mutant = mutate(RandomProgram.of(i % 100), random);
      LoadResult result = Loads.load(mutant);
      for (Diagnostic diagnostic : result.diagnostics()) {
        assertWithMessage("%s", mutant)
            .that(diagnostic.toString())
            .containsMatch("^test.td:\\d+:\\d+: ");
      }
      if (result.hasErrors()) {
        rejected++;
      } else {
        assertWithMessage("%s", mutant).that(Loads.printed(result)).doesNotContain("<error>");
      }
    }
    assertThat(rejected).isGreaterThan(MUTANTS / 4);
  }

  private static String mutate(String program, Random random) {
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(program).results().map(match -> match.group()).toList());
    int place = random.nextInt(tokens.size());
    String other = tokens.get(random.nextInt(tokens.size()));
    switch (random.nextInt(5)) {
      case 0 -> tokens.remove(place);
      case 1 -> tokens.add(place, other);
      case 2 -> tokens.set(place, other);
      case 3 -> tokens.set(place, String.valueOf((char) random.nextInt(256)));
      default -> tokens.subList(place, Math.min(tokens.size(), place + random.nextInt(40))).clear();
    }
    return String.join("", tokens);
  }
}
