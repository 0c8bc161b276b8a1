package dev.jtblgen.emit.internal.template;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.emit.TemplateRenderer;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RenderingTest {
  private static final RecordSet RECORDS =
      TableGen.loader()
          .loadString(
              "a.td",
              """
              def op; class Other;
              class C<int n> { int N = n; bit On = 1; string Later = ?; bits<2> f; bits<6> B = {1, 0, f, ?, 1}; }
              def Z : C<45000> { dag D = (op 1:$a, $b); list<int> L = [1, ?]; bits<72> W = !listsplat(1, 1)[0]; }
              def A : C<-1>, Other;
              defvar v = "x";
              """)
          .recordsOrThrow();

  private static TemplateRenderer.Result render(String template) {
    Map<String, String> files =
        Map.of(
            "lib/a.ftl",
            "<#include '../b.ftl'><#macro m>\n ${nothing}</#macro>",
            "b.ftl",
            "b",
            "bad.ftl",
            "\n<#if>");
    return new TemplateRenderer(RECORDS)
        .render(
            SourceFile.of("dir/t.ftl", template),
            name -> Optional.ofNullable(files.get(name)).map(text -> SourceFile.of(name, text)));
  }

  private static String firstLine(Diagnostic diagnostic) {
    return diagnostic.toString().lines().findFirst().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          ${findDef('Z').fields.N} ${1.5} ${true} #{a} [=b] => 45000 1.5 true #{a} [=b]
          ${derivedFrom('C')?join(',')} ${inSourceOrder(derivedFrom('C'))?join(',')} ${derivedFrom('C', 'Other')?size} => A,Z Z,A 1
          <#assign z = findDef('Z').fields><#if z.On>${z.On + 1}</#if> ${z.Later!'unset'} ${z.L[1]!'-'} ${z.W + 1} => 2 unset - 2
          <#assign b = findDef('Z').fields.B>${b} ${binary(b.mask, 6)} ${binary(b.match)} ${b.runs[1].low} => 10 f[1:0] ? 1 110001 100001 2
          <#list findDef('Z').fields.D.arguments as a>${a.name}=${a.value!'?'};</#list> => a=1;b=?;
          <#list findDef('A').types as k, v>${k}:${v} </#list>${global('v')} => N:int On:bit Later:string f:bits<2> B:bits<6> x
          ${hex(-1)} ${hex(bitAnd(shiftLeft(255, 4), 4000), 4)} ${target???c} => ffffffffffffffff 0fa0 false
          ${cString('??/"\\\\\\n\\x00e91')} => \\?\\?/\\"\\\\\\n\\303\\2511
          ${javaString('\\x00e9"')} ${rustString('\\x00e9"')} ${markdown('a|<b>\\n*')} => \\u00e9\\" \\u{e9}\\" a\\|\\<b\\> \\*
          ${json({'a': [1, true, '</'], 'b': findDef('A')})} => {"a":[1,true,"\\u003c/"],"b":"A"}
          <#include 'lib/a.ftl'><#include 'no.ftl' ignore_missing=true><#include 'b.ftl' parse=false> => bb
          """)
  void renders(String template, String expected) {
    TemplateRenderer.Result result = render(template);
    assertThat(result.diagnostics()).isEmpty();
    assertThat(result.text()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          é\t${defs[0].nmae} => t.ftl:1:5: error: a record has no 'nmae'; did you mean 'name'?
          ${defs[0].N} => t.ftl:1:3: error: a record has no 'N'; did you mean 'fields.N'?
          ${defs[0].fields.Later} => t.ftl:1:3: error: 'defs[0].fields.Later' has no value
          ${target.name} => t.ftl:1:3: error: the description has no Target
          ab${derivedFrom('Othre')} => t.ftl:1:5: error: no class is named 'Othre'; did you mean 'Other'?
          ${hex('a')} => t.ftl:1:3: error: argument 1 of hex(number, digits) must be a whole number
          ${1 / 0} => t.ftl:1:1: error: / by zero
          ${defs} => t.ftl:1:3: error: for "${...}" content: Expected a string
          <#list defs as d> => t.ftl:1:17: error: unexpected end of file
          <#include 'bad.ftl'> => bad.ftl:2:2: error:
          <#import 'lib/a.ftl' as a><@a.m/> => a.ftl:2:4: error: the model has no 'nothing'
          ab<#include 'no.ftl'> => t.ftl:1:3: error: cannot find the template 'no.ftl'
          <#include 'lib/../../b.ftl'> => t.ftl:1:1: error: 'lib/../../b.ftl' is outside
          ${'freemarker.template.utility.Execute'?new()('true')} => is not allowed in the template
          ${defs?api.size()} => t.ftl:1:3: error: can't use ?api
          ${defs[0].getClass()} => a record has no 'getClass'
          ${.locale_object.class} => objects of Java are not available
          <#macro m>x<@m/></#macro><@m/> => t.ftl:1:12: error: the template nests or recurses too deeply
          <#function f n><#return f(n)></#function>${f(1)} => t.ftl:1:16: error: the template nests or recurses
          x<#include 't.ftl'> => t.ftl:1:2: error: the template nests or recurses too deeply
          <#assign s = ''?left_pad(9999999)><#list 1.. as i>${s}</#list> => t.ftl:1:35: error: the template has written more
          """)
  void placesMistakes(String template, String expected) {
    TemplateRenderer.Result result = render(template);
    assertThat(result.text()).isEmpty();
    assertThat(result.diagnostics()).hasSize(1);
    assertThat(firstLine(result.diagnostics().get(0))).contains(expected);
    assertThat(firstLine(result.diagnostics().get(0))).doesNotContainMatch("wrapper|Exception");
  }

  @Test
  void listsWhatItRead() {
    assertThat(render("<#include 'lib/a.ftl'>").sources().toString())
        .isEqualTo("[dir/t.ftl, lib/a.ftl, b.ftl]");
  }

  @Test
  void stopsAnEndlessLoop() {
    SourceFile template = SourceFile.of("t.ftl", "text\n  <#list 1.. as i></#list>");
    Rendering rendering = new Rendering(new DataModel(RECORDS), template, name -> Optional.empty());
    DiagnosticException stopped =
        assertThrows(DiagnosticException.class, () -> rendering.run(Duration.ofSeconds(1)));
    assertThat(firstLine(stopped.diagnostic()))
        .startsWith("t.ftl:2:3: error: the template has not ended");
  }

  /** What is in the model is promised, so nothing may be there by accident. */
  @Test
  void everyMemberIsDocumented() throws IOException {
    String manual = Files.readString(Oracles.root().resolve("docs/templates.md"));
    RecordSet rv32 =
        TableGen.loader()
            .load(Oracles.root().resolve("examples/rv32/src/main/resources/RV32.td"))
            .recordsOrThrow();
    Set<String> kinds = new HashSet<>();
    Deque<Object> pending = new ArrayDeque<>(List.of(new DataModel(rv32).root()));
    Set<Object> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Object next = pending.remove();
      if (next instanceof List<?> list) {
        list.stream().limit(20).filter(Objects::nonNull).forEach(pending::add);
      } else if (next instanceof Item item && seen.add(List.of(item.kind(), item.plain()))) {
        boolean isDeclared = !item.kind().startsWith("'") && !item.kind().equals("the attributes");
        for (String name : item.names()) {
          if (isDeclared && kinds.add(item.kind() + "." + name)) {
            assertThat(manual).containsMatch("`" + name + "[`(]");
          }
          Optional.ofNullable(item.get(name)).ifPresent(pending::add);
        }
      }
    }
    assertThat(kinds)
        .containsAtLeast(
            "an operand.tiedTo", "a run of bits.low", "an argument.value", "a pattern.source");
  }
}
