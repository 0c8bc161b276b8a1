package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.emit.internal.generator.StandardExpansions;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class StandardExpansionsTest {
  private static final String TARGET =
      """
      def R : Register<"r">;
      def GPR : RegisterClass<"Toy", [i32], 32, (add R)>;
      def Toy : Target;
      """;
  private static final String LIBRARY = "include \"llvm/Target/Target.td\"\n";

  /** The runtime is built before the generator, so its copy is committed. */
  @Test
  void theRuntimeHasTheCurrentExpansions() throws IOException {
    Path file =
        Oracles.root()
            .resolve("runtime/mc/src/main/java/dev/jtblgen/mc/generated/StandardExpander.java");
    if (System.getProperty("golden.update") != null) {
      Files.writeString(file, StandardExpansions.source());
    }
    assertWithMessage("run bin/update-generated")
        .that(Files.readString(file))
        .isEqualTo(StandardExpansions.source());
  }

  @Test
  void aTargetHoldsOnlyItsOwnExpansions() {
    assertThat(Descriptions.classes(LIBRARY + TARGET)).doesNotContainKey("ToyExpander");
    String own = "def : Expansion<(abs $x), (smax $x, (ineg $x))>;\n";
    Map<String, String> classes = Descriptions.classes(LIBRARY + TARGET + own);
    assertThat(classes.get("ToyExpander")).doesNotContain("CTPOP");
    Compiled.run(
        classes,
        """
        var tables = new ToyTables(new ToySubtarget("", ""), new ToyHooks() {});
        var rules = tables.expander().rulesFor(Operation.ABS);
        assertThat(rules).hasSize(2);
        assertThat(rules.get(0).cost()).isLessThan(rules.get(1).cost());
        assertThat(tables.expander().rulesFor(Operation.CTPOP)).hasSize(1);
        """);
  }

  /** The bundled library's expansions are not even read, and those of a copy are. */
  @Test
  void aCopyOfTheLibraryGivesTheSameClasses() {
    String text =
        LIBRARY
            + TARGET
            + """
            def i24 : VTInt<24>;
            def : Expansion<(abs $x), (smax $x, (ineg $x))>;
            """;
    TableGen withCopy =
        TableGen.loader().withResolver(IncludeResolver.folder(Oracles.root().resolve("td")));
    assertThat(Descriptions.generate(withCopy.loadString("Toy.td", text)).classes())
        .isEqualTo(Descriptions.generate(TableGen.loader().loadString("Toy.td", text)).classes());
  }

  @Test
  void aChangedLibraryIsGeneratedWithTheTarget() throws IOException {
    String changed =
        Files.readString(Oracles.root().resolve("td/jtblgen/IntegerExpansions.td"))
            .replace("(add (umin $x, (not $y)), $y)", "(add $x, (umin $y, (not $x)))");
    Map<String, String> classes =
        Descriptions.generate(
                TableGen.loader()
                    .withResolver(
                        name ->
                            Optional.of(SourceFile.of(name, changed))
                                .filter(file -> name.equals("jtblgen/IntegerExpansions.td")))
                    .loadString("Toy.td", LIBRARY + TARGET))
            .classes();
    assertThat(classes.get("ToyExpander")).contains("(add $x, (umin $y, (not $x)))");
    assertThat(classes.get("ToyTables")).doesNotContain("StandardExpander");
  }
}
