package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What generated code looks like to a reviewer, and how little of it an edit changes. */
final class ReviewTest {
  /** Run with {@code -Dgolden.update} to accept a change. */
  @Test
  void theOutputIsTheGoldenFiles() throws IOException {
    Path folder = Descriptions.RESOURCES.resolve("golden");
    Map<String, String> classes =
        new TreeMap<>(Descriptions.classes(Descriptions.resource("golden/Toy.td")));
    // It holds the rules of the base library, and nothing of this description.
    classes.remove("ToyExpander");
    for (Map.Entry<String, String> each : classes.entrySet()) {
      Path file = folder.resolve(each.getKey() + ".java");
      if (System.getProperty("golden.update") != null) {
        Files.writeString(file, each.getValue());
      }
      assertWithMessage("%s; -Dgolden.update rewrites it", file)
          .that(each.getValue())
          .isEqualTo(Files.readString(file));
    }
    assertThat(folder.toFile().list()).hasLength(classes.size() + 1);
  }

  @Test
  void theOrderOfTheSourceChangesNothing() {
    List<String> records = new ArrayList<>(records(40));
    Map<String, String> expected = generate(records);
    Collections.shuffle(records, new Random(1));
    assertThat(generate(records)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 800})
  void oneMoreInstructionAddsAFewLinesAndRemovesNone(int count) {
    List<String> records = new ArrayList<>(records(count));
    Multiset<String> before = lines(generate(records));
    records.add(0, "def A : Binary<\"new\">; def : Pat<(add GPR:$a, -7), (A $a, $a)>;");
    Multiset<String> after = lines(generate(records));
    assertThat(Multisets.difference(before, after)).isEmpty();
    assertThat(after.size() - before.size()).isAtMost(32);
  }

  /** Some are anonymous, and some patterns tie in everything but their content. */
  private static List<String> records(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            n ->
                n % 4 == 0
                    ? "def : Binary<\"nameless%s\">;".formatted(n)
                    : "def I%1$s : Binary<\"i%1$s\">; def : Pat<(add GPR:$a, ImmLeaf<i32, \"return Imm > %1$s;\">:$b), (I%1$s $a, $b)>;"
                        .formatted(n))
        .toList();
  }

  private static Map<String, String> generate(List<String> records) {
    Map<String, String> classes =
        Descriptions.classes("include \"Base.td\"\n" + String.join("\n", records));
    assertThat(classes.values().stream().anyMatch(text -> text.contains("anonymous_"))).isFalse();
    return classes;
  }

  private static Multiset<String> lines(Map<String, String> classes) {
    return HashMultiset.create(classes.values().stream().flatMap(String::lines).toList());
  }
}
