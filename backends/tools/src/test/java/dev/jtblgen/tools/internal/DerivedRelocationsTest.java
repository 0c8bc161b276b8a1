package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.MalformedObjectException;
import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A description that states no relocation types. Its objects must give what an image has. */
final class DerivedRelocationsTest {
  private static final Path DESCRIPTION =
      Oracles.root().resolve("backends/tools/src/test/machines/Relocated.td");
  private static final AssemblyTable TABLE = Placement.table(DESCRIPTION);

  /** Only the long forms reach these places, so an image chooses as an object does. */
  private static final String PLACES =
      """

      .data
      .balign 0x100, 0
      v: .space 0x300
      .type f, %function
      f: .space 4
      """;

  private static final Map<String, Long> ADDRESSES = Map.of(".text", 0x3F0L, ".data", 0x500L);

  private static AssemblyTable edited(String macro) {
    return JmcRun.load(DESCRIPTION, "-D", macro).tables("", "").assembly().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "load v + 3; load f; load -v",
        "load low(v + 7); load v + 0x101@high; load low(f); load low(minus(v + 1))",
        "put low(f); put v >> 4; put (f + 0x80) >> 8 & 3; put 0x540 - v; put v % 7",
        "mask v",
        "go f; go f + 2; skip f",
        "pool v; pool v + 4; pool =v + 1; pool =f",
        "pair v + 2; pair f; split v + 6; page v",
        "reach v + 5; reach f; .type g, %function; g: reach g",
        "1: load away_high(v); put 0; load away_low(1b)",
        "load low(v - .); a: load v - a@high",
        ".long v, f, v - ., . - v, -v; .short v + 1, v - a; a: .byte low(v), v >> 8; .quad f",
      })
  void linksToWhatAnImageHas(String code) throws MalformedObjectException {
    String source = code + "\n.ltorg\n.org 0x100" + PLACES;
    Program image = new Assembler(TABLE).assemble(source.getBytes(UTF_8), 0x3F0);
    assertThat(image.problems()).isEmpty();
    Placement linked = Placement.of(TABLE, Placement.assemble(TABLE, source), ADDRESSES);
    assertThat(linked.faults()).isEmpty();
    assertThat(linked.contents().get(".text"))
        .isEqualTo(HexFormat.of().formatHex(image.image(), 0, 0x100));
  }

  @Test
  void theLinkerChecksTheRangeThatAPartWouldHide() throws MalformedObjectException {
    assertThat(
            Placement.of(TABLE, Placement.assemble(TABLE, "page v + 4" + PLACES), ADDRESSES)
                .faults())
        .containsExactly(
            "symbol@high is of an address that must be a multiple of 256 from 0 to 65280, not 1284");
  }

  @Test
  void anObjectOutlivesANewInstruction() throws MalformedObjectException {
    ElfFile object = Placement.assemble(TABLE, "go f; load v; pair v" + PLACES);
    assertThat(Placement.of(edited("EXTENDED"), object, ADDRESSES))
        .isEqualTo(Placement.of(TABLE, object, ADDRESSES));
  }

  @Test
  void anObjectOfAnotherDescriptionIsRefused() throws MalformedObjectException {
    ElfFile object = Placement.assemble(TABLE, "go elsewhere");
    assertThat(refusal("NARROWED", object)).contains("another version of the description");
    assertThat(refusal("RENAMED", object))
        .isEqualTo("it is for the target 'relocated', not for 'other'");
  }

  private static String refusal(String macro, ElfFile object) {
    ObjectFormat format = new ObjectFormat(edited(macro));
    return String.valueOf(
        assertThrows(MalformedObjectException.class, () -> format.admit(object)).getMessage());
  }
}
