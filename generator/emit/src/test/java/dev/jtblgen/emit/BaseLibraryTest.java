package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.emit.internal.generator.Emitter;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code td/llvm} and {@code td/jtblgen} promise to a description. */
final class BaseLibraryTest {
  private static final RecordSet LIBRARY =
      TableGen.loader()
          .loadString(
              "All.td",
              """
              include "llvm/Target/Target.td"
              include "jtblgen/Machine.td"
              include "llvm/TableGen/SearchableTable.td"
              """)
          .recordsOrThrow();

  private static boolean isPublic(String name) {
    return !name.startsWith("_") && !name.startsWith("anonymous_");
  }

  /**
   * -Dgolden.update rewrites the list. docs/descriptions.md says what may be added; nothing may go.
   */
  @Test
  void thePublicNamesAreThoseThatArePromised() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Definition type : LIBRARY.classes()) {
      if (isPublic(type.name())) {
        lines.add("class " + type.name() + parents(type) + " " + ownFields(type));
      }
    }
    for (Definition def : LIBRARY.defs()) {
      if (isPublic(def.name())) {
        lines.add("def " + def.name() + parents(def));
      }
    }
    Path promised = Descriptions.RESOURCES.resolve("base-library.txt");
    if (System.getProperty("golden.update") != null) {
      Files.write(promised, lines);
    }
    assertThat(lines).containsExactlyElementsIn(Files.readAllLines(promised));
  }

  private static String parents(Definition record) {
    return record.superclasses().stream()
        .filter(BaseLibraryTest::isPublic)
        .map(name -> " : " + name)
        .collect(joining());
  }

  /** A template argument is a field whose name starts with the class's. */
  private static List<String> ownFields(Definition type) {
    List<Definition> parents =
        type.superclasses().stream().map(name -> LIBRARY.findClass(name).orElseThrow()).toList();
    return type.fields().stream()
        .filter(field -> parents.stream().noneMatch(parent -> parent.hasField(field.name())))
        .map(field -> field.type() + " " + field.name())
        .toList();
  }

  @Test
  void everyPublicClassHasACommentAboveItOrItsGroup() {
    for (Definition type : LIBRARY.classes()) {
      String before = type.span().file().text(0, type.span().start());
      if (isPublic(type.name())) {
        assertWithMessage(type.name())
            .that(before.substring(before.lastIndexOf("\n\n") + 1))
            .contains("\n// ");
      }
    }
  }

  /** Variables and multiclasses are not records, so the sources are searched for them. */
  @Test
  void noHelperHasANameThatADescriptionMightUse() {
    Pattern helper = Pattern.compile("(?m)^(?:defvar|defset \\S+|deftype|multiclass) (\\w+)");
    List<String> names =
        TableGen.loader()
            .loadString(
                "All.td", "include \"llvm/Target/Target.td\" include \"jtblgen/Machine.td\"")
            .sources()
            .stream()
            .flatMap(file -> helper.matcher(file.text(0, file.length())).results())
            .map(found -> found.group(1))
            .filter(BaseLibraryTest::isPublic)
            .toList();
    assertThat(names).containsExactly("RemapAllTargetPseudoPointerOperands");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (brcc SETLT, GPR:$a, GPR:$b, bb:$t) | (brcond (setlt GPR:$a, GPR:$b), bb:$t) | (ins GPR:$a, GPR:$b, label:$t)
          (set GPR:$d, (selectcc GPR:$a, GPR:$b, GPR:$y, 0, SETULT)) | (set GPR:$d, (select (setult GPR:$a, GPR:$b), GPR:$y, 0)) | (ins GPR:$a, GPR:$b, GPR:$y)
          """)
  void aFusedComparisonMatchesWhatItStandsFor(String fused, String plain, String inputs) {
    assertThat(selector(fused, inputs)).contains("Operation.SETCC");
    assertThat(selector(fused, inputs)).isEqualTo(selector(plain, inputs));
  }

  private static String selector(String pattern, String inputs) {
    String outputs = pattern.startsWith("(set") ? "(outs GPR:$d)" : "(outs)";
    String text =
        "include \"Base.td\" def label : Operand<OtherVT>; def I : Inst<%s, %s, \"\", [%s]>;"
            .formatted(outputs, inputs, pattern);
    return Descriptions.generate(text, Emitter.SELECTOR)
        .classes()
        .get("ToySelector")
        .replaceAll("// .*", "");
  }
}
