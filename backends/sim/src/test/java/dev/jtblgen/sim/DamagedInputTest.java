package dev.jtblgen.sim;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.provider.Arguments;

/** Whatever is wrong with a text, the outcome is a result or a located error. */
class DamagedInputTest {
  private static final int MUTANTS = Integer.getInteger("jsim.mutants", 6);
  private static final Pattern PIECE = Pattern.compile("\\w+|\\S");
  private static final List<String> JUNK =
      List.of("", "0", "-1", "4294967296", "_", "{}", "()", "[]", ",", "\n");

  private final Random random = new Random(1);

  private String damage(String text) {
    List<int[]> pieces =
        PIECE.matcher(text).results().map(match -> new int[] {match.start(), match.end()}).toList();
    int[] victim = pieces.get(random.nextInt(pieces.size()));
    int[] donor = pieces.get(random.nextInt(pieces.size()));
    String replacement =
        random.nextBoolean()
            ? text.substring(donor[0], donor[1])
            : JUNK.get(random.nextInt(JUNK.size()));
    return text.substring(0, victim[0]) + replacement + text.substring(victim[1]);
  }

  private static void assertOrderly(String text, Executable use) {
    try {
      use.execute();
    } catch (SimulationException refusal) {
      assertThat(refusal.line()).isAtMost((int) text.lines().count() + 1);
    } catch (Throwable crash) {
      throw new AssertionError(text, crash);
    }
  }

  private void runDamaged(String table, UnaryOperator<String> wrap) throws IOException {
    Simulator simulator = new Simulator().withStepLimit(1000);
    for (Arguments row : Programs.table(table).toList()) {
      String code = (String) row.get()[0];
      for (int i = 0; i < MUTANTS; i++) {
        String whole = wrap.apply(code);
        int start = i % 3 == 0 ? 0 : whole.length() / 3;
        String text = whole.substring(0, start) + damage(whole.substring(start));
        assertOrderly(
            text, () -> simulator.run("test", text, Programs.launch(2, ElementType.U64, 4)));
      }
    }
  }

  @Test
  void ptx() throws IOException {
    runDamaged(
        "ptx-results.txt", code -> Programs.ptx(".const .u32 t[][2] = {{1}, {t}};", code + ";"));
  }

  @Test
  void amdil() throws IOException {
    runDamaged("amdil-results.txt", code -> AmdilInstructionTest.program("tahiti", code));
  }

  @Test
  void launch() {
    String json =
        """
        {"kernel":"k","grid":[1,2],"block":[3],"shared":4,"requires":["fp64"],"args":[
        {"type":"i8","value":[1,2]},{"type":"u8","local":3},
        {"type":"f32","count":4,"image":[1],"expect":[1,2,"nan",4],"tolerance":1e-6}]}
        """;
    for (int i = 0; i < 100 * MUTANTS; i++) {
      String text = i < json.length() ? json.substring(0, i) : damage(json);
      assertOrderly(text, () -> Launch.parse("launch", text));
    }
  }
}
