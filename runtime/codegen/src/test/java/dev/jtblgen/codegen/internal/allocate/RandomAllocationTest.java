package dev.jtblgen.codegen.internal.allocate;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.internal.allocate.ToyMachine.Name;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random functions with any control flow must compute the same after allocation as before. */
class RandomAllocationTest {
  /** A letter stands for any register of its class; t and u for a word and a pair that are new. */
  private static final List<String> SHAPES =
      List.of(
          "DEFINE w",
          "DEFINE p",
          "DEFINE e",
          "USE w",
          "USE p",
          "USE e",
          "USE k",
          "MOVE w k",
          "MOVE w w",
          "MOVE w w",
          "MOVE p p",
          "MOVE e w",
          "MOVE w e",
          "STEP w w",
          "STEP p e",
          "STEP p.LOW p.HIGH",
          "BOTH t e w;MOVE w t",
          "EARLY_STEP t w;MOVE w t",
          "EARLY_STEP u p;MOVE p u",
          "MOVE t w;ADD t t w;MOVE w t",
          "MOVE t w;EARLY_ADD t t w;MOVE w t",
          "MOVE t w;ASSEMBLY t;MOVE w t",
          "MOVE w p.LOW",
          "MOVE e p.HIGH",
          "MOVE p.HIGH w",
          "MOVE p.LOW p.HIGH",
          "IMPLICIT_DEF u;MOVE u.LOW w;MOVE u.HIGH w;MOVE p u",
          "MOVE u p;MOVE u.LOW e;MOVE p u",
          "MOVE w q.HIGH",
          "MOVE q.LOW e",
          "STEP q w",
          "USE q",
          "STEP q.BACK w",
          "STEP w q.HIGH",
          "MOVE A w;CALL;MOVE w A",
          "CLOBBER_A",
          "CLOBBER_SHADOW");

  private static final class Writer {
    final Random random;
    final int variables;
    final List<String> shapes = new ArrayList<>(SHAPES);
    int temporaries = 1000;

    Writer(long seed) {
      random = new Random(seed);
      variables = 1 + random.nextInt(5);
      // Few shapes leave registers to spare, which is when most is coalesced.
      Collections.shuffle(shapes, random);
      shapes.subList(3 + random.nextInt(shapes.size() - 3), shapes.size()).clear();
    }

    MachineBlock block(int length, String last) {
      List<String> lines = new ArrayList<>();
      for (int count = 0; count <= length; count++) {
        temporaries++;
        String shape = count == length ? last : shapes.get(random.nextInt(shapes.size()));
        lines.addAll(
            List.of(
                Pattern.compile("[a-z]")
                    .matcher(shape)
                    .replaceAll(it -> name(it.group()))
                    .split(";")));
      }
      return ToyMachine.block(lines.toArray(String[]::new));
    }

    String name(String letter) {
      return switch (letter) {
        case "t" -> "w" + temporaries;
        case "u" -> "p" + temporaries;
        default -> letter + random.nextInt(variables);
      };
    }

    MachineFunction function(int blockCount, int reach) {
      List<MachineBlock> blocks = new ArrayList<>(List.of(ToyMachine.block()));
      for (int each = 0; each < variables; each++) {
        String lines =
            "DEFINE w#;DEFINE e#;DEFINE p#;DEFINE q#;CONSTANT k# #".replace("#", "" + each);
        blocks.get(0).instructions().addAll(ToyMachine.block(lines.split(";")).instructions());
      }
      for (int number = 1; number <= blockCount; number++) {
        blocks.add(
            random.nextInt(8) == 0
                ? ToyMachine.block()
                : block(random.nextInt(12), random.nextBoolean() ? "BRANCH w" : "STEP w w"));
        blocks.get(number - 1).successors().add(blocks.get(number));
      }
      for (int number = 1; number < blockCount; number++) {
        int other = number - reach + random.nextInt(2 * reach + 1);
        if (other >= 1 && other <= blockCount) {
          blocks.get(number).successors().add(blocks.get(other));
        }
      }
      return ToyMachine.function(blocks);
    }
  }

  private static void assertKeepsItsMeaning(MachineFunction function, long seed) {
    List<List<Long>> expected = runs(function);
    AllocationOptions options = AllocationOptions.NONE.spillingWith(new ToyMachine.Stack());
    ToyMachine.allocate(
        function, seed % 2 == 0 ? options : options.withCostly(Set.of(Name.E, Name.F)));
    assertWithMessage("seed %s", seed).that(runs(function)).isEqualTo(expected);
  }

  private static List<List<Long>> runs(MachineFunction function) {
    return Stream.of(1, 20_000, 3_000_000).map(path -> ToyRun.observe(function, path)).toList();
  }

  @Test
  void smallFunctionsKeepTheirMeaning() {
    for (int seed = 0; seed < Integer.getInteger("jtblgen.seeds", 300); seed++) {
      assertKeepsItsMeaning(new Writer(7919L * seed).function(1 + seed % 9, 3), seed);
    }
  }

  @Test
  void aLongFunctionKeepsItsMeaning() {
    assertKeepsItsMeaning(new Writer(1).function(Integer.getInteger("jtblgen.blocks", 500), 3), 1);
  }

  @Test
  void theResultIsAlwaysTheSame() {
    Set<String> results = new HashSet<>();
    for (int run = 0; run < 3; run++) {
      MachineFunction function = new Writer(2).function(100, 4);
      assertKeepsItsMeaning(function, 2);
      results.add(function.toString());
    }
    assertThat(results).hasSize(1);
  }
}
