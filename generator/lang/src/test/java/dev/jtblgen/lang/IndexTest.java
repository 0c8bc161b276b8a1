package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class IndexTest {
  private static LoadResult load(String text) {
    return TableGen.loader().withIndex().loadString("test.td", text);
  }

  private static Index index(String text) {
    return load(text).index().orElseThrow();
  }

  /** The places after the marks, and no others, stand for one thing. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "class ^A; class B { ^A a; list<^A> b = []<^A>; } class ^A { bit c = !isa<^A>(?); }",
        "class ^A<int n>; def X : ^A<1> { ^A other = ^A<2>; } multiclass A { def a; } defm Y : A;",
        "multiclass ^M { def a; } multiclass N : ^M { defm b : ^M; } defm X : ^M;",
        "class C; def ^X : C { C self = ^X; } def Y { dag d = (^X ^X:$X); string s = \"a\" # X; }",
        "class A<int ^n, int m = ^n> { int a = ^n; } class B<int n> : A<^n = n>;",
        "multiclass M<string ^s> { def ^s#_a; def b#^s; } defm X : M<^s = \"x\">; def s;",
        "class A { int ^f; int g = ^f; } def X : A { let ^f = 1; } defvar v = X.^f; defvar f = 1;",
        "class A { int ^f; } class B : A { int ^f = 1; } class Other { int f; }",
        "class A { int ^f; } class B { int ^f; } class C { int f; } def : A, B;",
        "class A { int ^f; } class B { int ^f; } let ^f = 1 in { def : A; def : B; }",
        "class A { int ^f; } multiclass M { def a { int ^f; } } multiclass N { defm b : M, A; }",
        "class A { bits<4> ^f; } multiclass M { def a : A; } let ^f<1> = 1 in defm X : M;",
        "class A { list<int> ^f = []; } class B<A a> : A { let append ^f = a.^f; }",
        "def X { int ^f = 1; int ^f = 2; }",
        "defvar ^v = 1; class A { defvar v = ^v; int a = v; } class B { int b = ^v; }",
        "foreach ^i = [1] in { def R#^i { int n = ^i; } defvar i = ^i; def S#i; }",
        "defvar a = !foreach(^x, [1], !add(^x, !foldl(^x, [1], t, x, x)));",
        "defvar a = !sort(^x, !filter(x, [1], x), ^x);",
        "class C; defset list<C> ^All = { def X : C; } defvar n = !size(^All);",
        "deftype ^T = bits<2>; class A<^T t> { list<^T> u = [t]; }",
        "#ifndef ^M\n#define ^M\n#endif\n#ifdef ^M\n#else\n#define ^M\n#endif\ndef M;",
        "class C; class D { C c = !cast<C>(\"^X\"); } def ^X : C; defvar s = \"X\";",
        "class C; def \"^X\" : C; defvar b = !exists<C>(\"^X\"); defvar c = ^X;",
        // Errors.
        "def ^X; def Y : Unknown<^X, [^X]> { let missing = (^X); } def : ; defvar v = ^X;",
        "class A<int ^n> : Unknown<!foreach(i, [^n], !add(i, ^n)), !foreach(n, [1], n)>;",
        "def ^X; class A<int n>; def Y : A<1, ^X>; defvar v = !add(^X); defm Z : Unknown<^X>;",
      })
  void findsEveryReference(String marked) {
    List<Integer> marks = new ArrayList<>();
    for (int at = marked.indexOf('^'); at >= 0; at = marked.indexOf('^', at + 1)) {
      marks.add(at - marks.size());
    }
    LoadResult result = load(marked.replace("^", ""));
    Index index = result.index().orElseThrow();
    for (int mark : marks) {
      TreeSet<Integer> found = new TreeSet<>();
      for (Occurrence start : index.at(result.sources().get(0), mark)) {
        index.references(List.of(start.declaration())).forEach(it -> found.add(it.span().start()));
      }
      assertWithMessage("from %s", mark).that(found).containsExactlyElementsIn(marks);
    }
  }

  @Test
  void leadsFromAComposedNameToItsMakers() {
    Index index =
        index(
            """
            class C;
            multiclass Inner { def _r : C; foreach i = [1] in def _#i : C; }
            multiclass Outer {
              defm _x : Inner;
              def _use { C c = !cast<C>(NAME # "_x_r"); }
            }
            defm A : Outer;
            defvar v = [A_x_r, A_x_1];
            """);
    Declaration made = index.findDef("A_x_r").orElseThrow();
    assertThat(names(made.makers())).containsExactly("A", "_x", "_r").inOrder();
    assertThat(texts(index.references(List.of(made))))
        .containsExactly("A", "_x", "_r", "A_x_r", "NAME # \"_x_r\"");
    Declaration defm = made.makers().get(1);
    assertThat(names(index.defsOf(defm))).containsExactly("A_x_r", "A_x_1");
    assertThat(texts(index.references(List.of(defm))))
        .containsExactly("_x", "A_x_r", "A_x_1", "NAME # \"_x_r\"");
    assertThat(names(index.findDef("A_x_1").orElseThrow().makers())).contains("_#i");
    assertThat(names(index.composedDefs())).containsExactly("A_x_r", "A_x_1", "A_use");
  }

  @Test
  void describesDeclarations() {
    Index index =
        index(
            """
            class Named { string Name; }
            // A register.
            class Reg<int number,
                      code text = "", // How it is written.
                      bit low = 0> : Named {
              bits<4> Code = number; // As it is encoded.
            }
            multiclass Pair { def _lo : Reg<0>; }
            defvar first = Reg<0>;
            """);
    Declaration register = named(index, "Reg");
    assertThat(register.signature())
        .isEqualTo("class Reg<int number, code text = \"\", bit low = 0> : Named");
    assertThat(register.comment()).isEqualTo("A register.");
    assertThat(register.parameters().stream().map(Declaration::comment).toList())
        .containsExactly("", "How it is written.", "")
        .inOrder();
    Declaration code = register.fields().get(1);
    assertThat(code.type()).isEqualTo("bits<4>");
    assertThat(code.value().orElseThrow().text()).isEqualTo("number");
    assertThat(code.comment()).isEqualTo("As it is encoded.");
    assertThat(code.owner()).hasValue(register);
    assertThat(named(index, "Pair").fields()).isEqualTo(register.fields());
    Declaration variable = index.declarations().get(index.declarations().size() - 1);
    assertThat(variable.type()).isEqualTo("Reg");
    assertThat(variable.fields()).isEqualTo(register.fields());
  }

  @Test
  void knowsWhatItCouldNotRead() {
    LoadResult result =
        load(
            """
            def X; def X#1; // X
            #ifdef OTHER
            defvar a = X;
            #endif
            defvar b = [X,, "X"];
            """);
    List<Span> names = result.index().orElseThrow().unresolved(result.sources().get(0));
    assertThat(names.stream().map(it -> it.text() + it.line()).toList())
        .containsExactly("a3", "X3", "b5", "X5");
  }

  @Test
  void aGuardedFileIsResolvedThoughItsSecondInclusionIsLeftOut() {
    SourceFile guarded =
        SourceFile.of("a.td", "#ifndef A\n#define A\ndef X;\n#ifdef B\ndef Y;\n#endif\n#endif\n");
    LoadResult result =
        TableGen.loader()
            .withResolver(name -> Optional.of(guarded))
            .withIndex()
            .loadString("test.td", "include \"a.td\"\ninclude \"a.td\"");
    Index index = result.index().orElseThrow();
    assertThat(index.includes(result.sources().get(0))).hasSize(2);
    assertThat(index.unresolved(guarded).stream().map(Span::text).toList()).containsExactly("Y");
  }

  @Test
  void anOrdinaryLoadHasNoIndex() {
    assertThat(Loads.load("def X;").index()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cases", "corners", "mistakes"})
  void changesNoResultAndMissesNoName(String folder) throws IOException {
    for (Path path : Loads.files(folder)) {
      LoadResult plain = TableGen.loader().load(path);
      LoadResult indexed = TableGen.loader().withIndex().load(path);
      assertThat(Loads.summary(indexed)).isEqualTo(Loads.summary(plain));
      SourceFile file = indexed.sources().get(0);
      Index index = indexed.index().orElseThrow();
      for (Occurrence each : index.occurrences(file)) {
        assertThat(each.span().text()).isEqualTo(each.declaration().name());
      }
      if (!plain.hasErrors() && !file.text(0, file.length()).contains("#if")) {
        assertThat(Loads.printed(indexed)).isEqualTo(Loads.printed(plain));
        assertThat(index.unresolved(file).stream().map(Span::text).toList()).isEmpty();
      }
    }
  }

  private static Declaration named(Index index, String name) {
    return index.declarations().stream()
        .filter(it -> it.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> names(List<Declaration> declarations) {
    return declarations.stream().map(Declaration::name).toList();
  }

  private static List<String> texts(List<Occurrence> occurrences) {
    return occurrences.stream().map(occurrence -> occurrence.span().text()).toList();
  }
}
