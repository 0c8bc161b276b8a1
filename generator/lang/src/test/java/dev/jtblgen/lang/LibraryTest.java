package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.lang.diagnostic.DiagnosticException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LibraryTest {
  private static final String TOY =
      """
      class Reg<string n> { string AsmName = n; }
      def R10 : Reg<"r10">; def R2 : Reg<"é">;
      def ins;
      class Inst<bits<2> op> {
        bits<2> rd; bit flag;
        bits<6> Bits;
        let Bits{5...4} = op; let Bits{2...1} = rd; let Bits{0} = flag;
        int Size = 2; string Note; code Body = [{ x }];
        list<Reg> Uses = [R2]; dag In = (ins:$all R2:$a, $b, 5);
      }
      multiclass Forms { def _r : Inst<2> { let Size = 4; } }
      defm ADD : Forms;
      """;

  private final RecordSet records = Loads.records(TOY);
  private final Definition add = records.find("ADD_r").orElseThrow();

  @Test
  void listsDefsInEachOrder() {
    List<Definition> registers = records.derivedFrom("Reg");
    assertThat(registers.toString()).isEqualTo("[R10, R2]");
    assertThat(registers.stream().sorted(Definition.NUMERIC_NAME_ORDER).toList().toString())
        .isEqualTo("[R2, R10]");
    assertThat(records.defs().stream().sorted(Definition.DEFINITION_ORDER).toList().toString())
        .isEqualTo("[R10, R2, ins, ADD_r]");
    assertThat(records.derivedFrom("Absent")).isEmpty();
  }

  @Test
  void readsTypedFields() {
    assertThat(add.getInt("Size")).isEqualTo(4);
    assertThat(add.getValue("Body")).isEqualTo(new Value.Text(" x ", true));
    assertThat(add.getDefs("Uses").get(0).getString("AsmName")).isEqualTo("é");
    assertThat(add.getDag("In").toString()).isEqualTo("(ins:$all R2:$a, ?:$b, 5)");
    assertThat(add.findString("Note")).isEmpty();
    assertThat(add.findInt("rd")).isEmpty();
    assertThat(add.findDef("Absent")).isEmpty();
  }

  @Test
  void encodingBitsNameTheirOperands() {
    assertThat(add.getBits("Bits").bits())
        .containsExactly(
            new Value.FieldBit("flag", 0),
            new Value.FieldBit("rd", 0),
            new Value.FieldBit("rd", 1),
            new Value.Unset(),
            new Value.Bit(false),
            new Value.Bit(true))
        .inOrder();
  }

  @Test
  void knowsWhereEachValueCameFrom() {
    assertThat(add.span().toString()).isEqualTo("test.td:11:24");
    assertThat(add.spanOf("Size").text()).isEqualTo("4");
    assertThat(add.spanOf("Uses").text()).isEqualTo("[R2]");
    assertThat(add.assignments("Size").stream().map(Assignment::inClass))
        .containsExactly(Optional.of("Inst"), Optional.empty())
        .inOrder();
    assertThat(add.instantiationChain().get(0).span().get().line()).isEqualTo(12);
  }

  @Test
  void aWrongReadIsALocatedError() {
    assertThat(assertThrows(DiagnosticException.class, () -> add.findString("Size")))
        .hasMessageThat()
        .startsWith(
            "test.td:11:50: error: the field 'Size' of 'ADD_r' must be a string, but it is 4 [field-type]");
    assertThat(
            assertThrows(DiagnosticException.class, () -> add.getInt("Sise"))
                .diagnostic()
                .message())
        .endsWith("did you mean 'Size'?");
    assertThat(
            assertThrows(DiagnosticException.class, () -> add.getString("Note")).diagnostic().tag())
        .isEqualTo("unset-field");
  }

  @Test
  void warnsOfAMacroThatNoDirectiveCanName() {
    LoadResult result =
        TableGen.loader()
            .withMacro("_V2")
            .withMacro("ON=1")
            .loadString("a.td", "#ifdef ON\ndef A;\n#endif");

    assertThat(result.recordsOrThrow().defs()).isEmpty();
    assertThat(result.diagnostics().stream().map(it -> it.tag() + ": " + it.message()))
        .containsExactly(
            "invalid-macro: -D ON=1 has no effect: a macro is one name, and has no value");
  }

  @Test
  void searchesFoldersBeforeTheIncludersOwn(@TempDir Path folder) throws IOException {
    Path first = Files.createDirectory(folder.resolve("first one"));
    Files.writeString(first.resolve("both.td"), "def FromFolder;");
    Files.writeString(folder.resolve("both.td"), "def Shadowed;");
    Files.writeString(folder.resolve("beside.td"), "#ifdef ON\ndef Beside;\n#endif");
    Path root =
        Files.writeString(folder.resolve("root.td"), "include \"both.td\" include \"beside.td\"");

    LoadResult result = TableGen.loader().withIncludeFolder(first).withMacro("ON").load(root);

    assertThat(result.recordsOrThrow().defs().toString()).isEqualTo("[Beside, FromFolder]");
    assertThat(result.sources().stream().map(source -> source.path().get()))
        .containsExactly(root, first.resolve("both.td"), folder.resolve("beside.td"))
        .inOrder();
  }

  @Test
  void aResourceFindsItsNeighbours() {
    LoadResult result =
        TableGen.loader()
            .loadResource(getClass().getClassLoader(), "cases/ifndef-nested-skipped.td");
    assertThat(result.recordsOrThrow().defs().toString()).isEqualTo("[Fpu, Main]");
  }

  @Test
  void aMissingRootIsADiagnostic() {
    assertThat(TableGen.loader().load(Path.of("absent.td")).diagnostics().toString())
        .contains("cannot read 'absent.td': no such file");
  }

  @Test
  void loadsRunSideBySide() throws Exception {
    String program = RandomProgram.of(1);
    String alone = Loads.printed(Loads.load(program));
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Future<String>> results =
        IntStream.range(0, 40)
            .mapToObj(i -> threads.submit(() -> Loads.printed(Loads.load(program))))
            .toList();
    threads.shutdown();
    for (Future<String> result : results) {
      assertThat(result.get()).isEqualTo(alone);
    }
  }
}
