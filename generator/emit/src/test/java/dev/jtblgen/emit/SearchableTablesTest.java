package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.emit.internal.generator.Emitter;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.IncludeResolver;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SearchableTablesTest {
  private static final String INCLUDE = "include \"llvm/TableGen/SearchableTable.td\"\n";
  private static final String ROWS =
      INCLUDE
          + """
          class K; def K1 : K; def Kinds : GenericEnum { let FilterClass = "K"; }
          class R<int v> { bits<8> V = v; bits<2> Half = {1, ?}; K Kind = K1; dag D = (K1); }
          def R1 : R<1>;
          class T<list<string> f> : GenericTable { let FilterClass = "R"; let Fields = f; }
          """;

  @Test
  void tablesNeedNoTarget() {
    Compiled.run(
        Descriptions.classes(Descriptions.resource("tables/Plain.td")),
        """
        assertThat(Plants.byHeight(1).stream().map(Plants.Plant::name).toList())
            .containsExactly("A_", "b!", "b", "b").inOrder();
        assertThat(Plants.byHeight(9)).isEmpty();
        assertThat(Plants.byName("Aa").orElseThrow()).isEqualTo(new Plants.Plant(
            "aa", 2, Kinds.herb9, "z", 31L, false, Kinds.herb9, true, 0xFFFFFFFDL, -1));
        assertThat(Plants.byName("a")).isEmpty();
        assertThat(Plants.bySortAndSale(Kinds.fruit, false).orElseThrow().name()).isEqualTo("B");
        assertThat(Sold.byWide(0, Counted.Herb9)).hasValue(new Sold.Offer(Counted.Herb9, 0, "b!"));
        assertThat(Sold.byWide(1, Counted.Herb9)).isEmpty();
        assertThat(PortsList.lookupPortByNumber(3).orElseThrow().name()).isEqualTo("aa");
        assertThat(PortValues.Zz.value()).isEqualTo(3);
        """);
  }

  @Test
  void rowsAndLookupsAreLlvmTblgens() throws ReflectiveOperationException {
    Oracles.Run run =
        Oracles.run(
            Oracles.program("llvm-tblgen-22"),
            "-gen-searchable-tables",
            "-I",
            Oracles.root().resolve("td"),
            Descriptions.RESOURCES.resolve("tables/Plain.td"));
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    Map<String, String> classes = Descriptions.classes(Descriptions.resource("tables/Plain.td"));
    assertThat(new PrintedTables(Compiled.of(classes), classes.keySet(), "").check(run.output()))
        .isEqualTo(14);
  }

  @Test
  void columnsAndMappingsUseTheTargetsConstants() {
    Compiled.run(
        Descriptions.generate(Descriptions.resource("tables/Related.td")).classes(),
        """
        assertThat(ToyUses.useOf(ToyOpcode.SUB)).hasValue(new ToyUses.Use(
            ToyOpcode.SUB, java.util.Set.of(ToyFeature.FeatureA, ToyFeature.FeatureB),
            java.util.Set.of(), ToyOpcode.NOP, ToyRegister.R0, ToyRegister.R0));
        assertThat(ToyUses.useOf(ToyOpcode.ADD).orElseThrow().wants())
            .containsExactly(ToyFeature.FeatureB);
        assertThat(ToyUses.useOf(ToyOpcode.NOP)).isEmpty();
        assertThat(ToyPredicatedMap.getPredicated(ToyOpcode.ADD, ToySense.Sense_false))
            .hasValue(ToyOpcode.ADD_F);
        assertThat(ToyPredicatedMap.getPredicated(ToyOpcode.SUB, ToySense.Sense_false)).isEmpty();
        assertThat(ToyPlainMap.getPlain(ToyOpcode.SUB_T)).hasValue(ToyOpcode.SUB);
        assertThat(ToyPlainMap.getPlain(ToyOpcode.ADD_F)).isEmpty();
        """);
  }

  @Test
  void anAmbiguousMappingIsRefused() {
    GeneratedClasses java =
        Descriptions.generate(
            Descriptions.resource("tables/Related.td") + "def SUB_U : Op<\"sub\", \"true\">;",
            Emitter.SEARCHABLE_TABLES);
    assertThat(java.diagnostics().stream().map(Diagnostic::message).toList())
        .containsExactly("'getPredicated' maps 'SUB' to both 'SUB_T' and 'SUB_U'");
  }

  @Test
  void largeTablesAndEnumsFitTheJvmAndGrowByOneLine() {
    String text =
        INCLUDE
            + """
            class E<int v> { E Self = !cast<E>(NAME); bits<16> V = v; string S = "s" # v; }
            foreach i = 0...3100 in def E#i : E<!mul(i, 2)>;
            def Es : GenericEnum { let FilterClass = "E"; let ValueField = "V"; }
            def Big : GenericTable {
              let FilterClass = "E"; let Fields = ["Self", "S"]; string TypeOf_Self = "Es";
              let PrimaryKey = ["Self"]; let PrimaryKeyName = "find";
            }
            """;
    Map<String, String> classes = Descriptions.classes(text);
    Compiled compiled =
        Compiled.run(
            classes,
            """
            assertThat(Es.values()).hasLength(3101);
            assertThat(Big.find(Es.E3000).orElseThrow().s()).isEqualTo("s6000");
            """);
    assertThat(compiled.oversizedMethods()).isEmpty();
    List<String> lines =
        new ArrayList<>(
            Descriptions.classes(text + "def Odd : E<77>;").get("Big").lines().toList());
    assertThat(lines.removeIf(line -> line.contains("Es.Odd"))).isTrue();
    assertThat(lines).isEqualTo(classes.get("Big").lines().toList());
  }

  @Test
  void namesThatJavaUsesAreChanged() {
    Compiled.run(
        Descriptions.classes(
            INCLUDE
                + """
                class Rows<string n> { string Class = n; int hashCode = 1; bit row = 1; }
                def : Rows<"value">; def : Rows<"new">; def : Rows<"1 \\\\u">;
                def String : GenericEnum {
                  let FilterClass = "Rows"; let NameField = "Class"; let ValueField = "hashCode";
                }
                def List : GenericTable {
                  let FilterClass = "Rows"; let Fields = ["Class", "hashCode", "row"];
                  let PrimaryKey = ["row", "hashCode"]; let PrimaryKeyName = "rows";
                }
                """),
        """
        assertThat(StringEnum.new_.value()).isEqualTo(1);
        assertThat(ListTable.rows(true, 1).orElseThrow().class_()).isEqualTo("1 \\\\u");
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def A : T<["V"]> { let FilterClass = "Q"; }             | table-class | 6
          def A : T<["W"]>;                                       | table-field | 6
          def A : T<["V", "V"]>;                                  | table-field | 6
          def A : T<[]>;                                          | table-field | 6
          def A : T<["V"]> { let FilterClassField = "Z"; }        | table-field | 6
          class Q; def A : T<["V"]> { let FilterClass = "Q"; }    | table-empty | 6
          def A : T<["Half"]>;                                    | table-value | 4
          def A : T<["Kind"]>;                                    | table-value | 4
          def A : T<["D"]>;                                       | table-value | 4
          def A : T<["V"]> { string TypeOf_V = "Kinds"; }         | table-value | 4
          def A : T<["Kind"]> { string TypeOf_Kind = "K"; }       | table-type  | 6
          def A : T<["V"]> { let PrimaryKey = ["Kind"]; }         | table-key   | 6
          def A : T<["V"]>; def I : SearchIndex { let Table = A; let Key = []; } | table-key | 6
          def A : T<["V"]> { let PrimaryKey = ["V"]; let PrimaryKeyName = "I"; } def I : SearchIndex { let Table = A; let Key = ["V"]; } | name-clash | 6
          def A : GenericEnum { let FilterClass = "R"; let NameField = "N"; }    | table-field | 6
          """)
  void aBadTableIsALocatedError(String line, String tag, int lineNumber) {
    GeneratedClasses java = Descriptions.generate(ROWS + line);
    assertThat(java.classes()).isEmpty();
    assertThat(java.diagnostics()).hasSize(1);
    Diagnostic error = java.diagnostics().get(0);
    assertThat(error.tag()).isEqualTo(tag);
    Span span = error.span().orElseThrow();
    assertThat(span.file().lineOf(span.start())).isEqualTo(lineNumber);
  }

  private static String outputOf(Path oracle, Object... arguments) {
    Oracles.Run run = Oracles.run(oracle, arguments);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  static List<String> targets() {
    return List.of(System.getProperty("jtblgen.tables", "RISCV,AArch64").split(","));
  }

  @ParameterizedTest
  @MethodSource("targets")
  void llvmsTablesAreLlvmTblgens(String target) throws ReflectiveOperationException {
    Path include = Oracles.llvmSource().resolve("include");
    Path folder = Oracles.llvmSource().resolve("lib/Target/" + target);
    Path root = folder.resolve(target.equals("PowerPC") ? "PPC.td" : target + ".td");
    Path oracle = Oracles.program(System.getProperty("jtblgen.tblgen", "llvm-tblgen-19"));
    GeneratedClasses java =
        Descriptions.generate(
            TableGen.loader()
                .withResolver(IncludeResolver.folder(include))
                .withResolver(IncludeResolver.folder(folder))
                .load(root),
            Emitter.SUBTARGET,
            Emitter.INSTRUCTION_INFO,
            Emitter.SEARCHABLE_TABLES);
    assertThat(java.diagnostics().stream().filter(Diagnostic::isError).toList()).isEmpty();
    Map<String, String> classes = new TreeMap<>(java.classes());
    classes.keySet().removeIf(name -> name.matches(java.targetName() + "InstructionInfo"));
    Compiled compiled = Compiled.of(classes);
    assertThat(compiled.oversizedMethods()).isEmpty();
    PrintedTables tables = new PrintedTables(compiled, classes.keySet(), java.targetName());
    int rows =
        tables.check(outputOf(oracle, "-gen-searchable-tables", "-I", include, "-I", folder, root));
    if (classes.keySet().stream().anyMatch(name -> name.endsWith("Map"))) {
      rows +=
          tables.checkMappings(
              outputOf(oracle, "-gen-instr-info", "-I", include, "-I", folder, root));
    }
    assertThat(rows).isGreaterThan(0);
  }
}
