package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.ManualPage;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What LLVM added after release 22. The expected values follow its Programmer's Reference. */
final class NewerSyntaxTest {
  private static final String BASE =
      """
      def ins; def outs;
      class Op {
        list<int> l = [1]; string s = "m"; dag d = (ins 1:$a); code c = [{x;}];
        list<int> none = ?; bits<4> b = 0; int n = 0;
      }
      """;

  /** The printed value of a field of the def X. */
  private static String value(String text, String field) throws IOException {
    String printed = Loads.printed(Loads.load(BASE + text));
    int start = printed.indexOf(" " + field + " = ", printed.indexOf("def X {"));
    return printed.substring(start + field.length() + 4, printed.indexOf(";\n", start));
  }

  private static String evaluate(String type, String expression) throws IOException {
    return value("def X { " + type + " v = " + expression + "; }", "v");
  }

  private static List<String> messages(String text) {
    return Loads.load(BASE + text).diagnostics().stream().map(found -> found.message()).toList();
  }

  @Test
  void theManualsExampleGivesWhatItSays() throws IOException {
    String example = ManualPage.read("language").blocks("tablegen").get(0);
    assertThat(Loads.printed(Loads.load(example)))
        .endsWith(
            """
              list<string> Needs = ["half", "base", "multiply"];
              string Suffix = "h";
              bits<4> Inst = { 1, 0, 0, 0 };
              list<string> Sorted = ["base", "half", "multiply"];
            }
            """);
  }

  @Test
  void addsToListsStringsCodeAndDags() throws IOException {
    String def =
        """
        def X : Op {
          let append l = [2]; let prepend l = [0]; let append l = [];
          let prepend s = "a"; let append s = "z";
          let append c = "y;";
          let append d = (ins 2:$b); let prepend d = (? 0);
          let prepend none = [7];
        }
        """;
    assertThat(value(def, "l")).isEqualTo("[0, 1, 2]");
    assertThat(value(def, "s")).isEqualTo("\"amz\"");
    assertThat(value(def, "c")).isEqualTo("[{x;y;}]");
    assertThat(value(def, "d")).isEqualTo("(ins 0, 1:$a, 2:$b)");
    assertThat(value(def, "none")).isEqualTo("[7]");
  }

  @Test
  void addsFromTheOutermostLetInwards() throws IOException {
    String text =
        "let append l = [2], prepend l = [0] in let append l = [3] in"
            + " def X : Op { let append l = [4]; }";
    assertThat(value(text, "l")).isEqualTo("[0, 1, 2, 3, 4]");
    assertThat(messages(text)).isEmpty();
  }

  @Test
  void addsToTheValueOfTheLastParent() throws IOException {
    String text =
        "class A : Op { let append l = [2]; } class B : Op { let append l = [3]; }"
            + " def X : A, B { let append l = [4]; }";
    assertThat(value(text, "l")).isEqualTo("[1, 3, 4]");
  }

  @Test
  void addsValuesThatAreKnownLater() throws IOException {
    String text =
        """
        class C<list<bit> more> : Op { let append l = more; let append l = [n]; }
        multiclass Inner<bit k> { foreach i = [5] in def "" : C<[k]> { let prepend l = [i]; } }
        multiclass Outer<int k> { let append l = [k] in defm "" : Inner<0>; }
        let append l = [8], n = 6 in defm X : Outer<7>;
        """;
    assertThat(value(text, "l")).isEqualTo("[5, 1, 0, 6, 7, 8]");
  }

  @Test
  void addsToEachExpansionOfAMulticlassAlone() throws IOException {
    String text =
        """
        multiclass M<int count> { foreach i = !range(count) in def "" : Op; }
        multiclass N<int count> { let append l = [2] in defm "" : M<count>; }
        let append l = [3] in defm W : N<1>;
        let append l = [4] in defm X : N<1>;
        """;
    assertThat(value(text, "l")).isEqualTo("[1, 2, 4]");
  }

  @Test
  void keepsAppendAndPrependAsNames() throws IOException {
    String text =
        """
        class append { list<int> append = [1]; bits<2> prepend = 0; }
        let append = [2], prepend{1} = 1 in
        def X : append { let append append = [3]; let prepend{0} = 1; }
        """;
    assertThat(value(text, "append")).isEqualTo("[2, 3]");
    assertThat(value(text, "prepend")).isEqualTo("{ 1, 1 }");
  }

  @Test
  void refusesWhatCannotBeAdded() {
    assertThat(
            messages(
                """
                def A : Op { let append n = 1; }
                def B : Op { let prepend b{0} = 1; }
                let append s = [1] in def C : Op;
                def D : Op { let append l = ?; }
                def E : Op { let append d = (outs); }
                def F : Op { let apend l = [1]; }
                """))
        .containsExactly(
            "'let append' needs a list, string or dag, but the field 'n' is an int",
            "'let prepend' cannot set a bit range",
            "the field 's' is a string, but [1] is a list<int>",
            "the field 'l' is a list<int>, but ? is unset",
            "!con needs dags with the same operator, but got 'ins' and 'outs'",
            "expected '=' after the field's name, but found 'l'; did you mean 'append'?")
        .inOrder();
  }

  @Test
  void takesBitsInBracesOrAngleBracketsInAnOuterLet() throws IOException {
    assertThat(value("let b{3-2} = 0b10, b<0> = 1 in def X : Op;", "b"))
        .isEqualTo("{ 1, 0, 0, 1 }");
    assertThat(value("let b{0...1, 3} = 0b101 in { def X : Op; }", "b"))
        .isEqualTo("{ 1, 0, 0, 1 }");
  }

  @Test
  void sortsStablyByNumbersAndBytes() throws IOException {
    assertThat(evaluate("list<string>", "!sort(w, [\"ccc\", \"b\", \"aa\", \"a\"], !size(w))"))
        .isEqualTo("[\"b\", \"a\", \"aa\", \"ccc\"]");
    assertThat(evaluate("list<string>", "!sort(w, [\"b\", \"B\", \"ab\", \"a\", \"\"], w)"))
        .isEqualTo("[\"\", \"B\", \"a\", \"ab\", \"b\"]");
    assertThat(evaluate("list<int>", "!sort(i, [10, -3, 9], i)")).isEqualTo("[-3, 9, 10]");
    assertThat(evaluate("list<int>", "!sort(i, [3, 2, 1, 0], !eq(!and(i, 1), 1))"))
        .isEqualTo("[2, 0, 3, 1]");
    assertThat(evaluate("list<int>", "!sort(i, []<int>, i)")).isEqualTo("[]");
  }

  @Test
  void sortsOnceTheKeysAreKnown() throws IOException {
    String text =
        """
        let n = 2 in def P : Op; let n = 1 in def Q : Op;
        class C<list<Op> ops> { int sign = 1; list<Op> v = !sort(o, ops, !mul(o.n, sign)); }
        def X : C<[Q, P]> { let sign = -1; }
        """;
    assertThat(value(text, "v")).isEqualTo("[P, Q]");
    assertThat(Loads.printed(Loads.load(BASE + text)))
        .contains("v = !sort(o, C:ops, !mul(o.n, sign));");
  }

  @Test
  void refusesWhatHasNoOrder() {
    assertThat(
            messages(
                """
                def P : Op;
                def A { list<Op> v = !sort(o, [P], o); }
                def B { list<int> v = !sort(i, [1, ?], i); }
                def C { dag v = !sort(i, (ins), i); }
                """))
        .containsExactly(
            "the key of !sort must be a string or a number, but is an Op",
            "!sort cannot order this list, because an element's key has no value",
            "!sort needs a list here, but (ins) is a dag")
        .inOrder();
  }

  @Test
  void switchesToTheFirstEqualCase() throws IOException {
    assertThat(evaluate("int", "!switch(2, 1: 10, 2: 20, 2: 30, 0)")).isEqualTo("20");
    assertThat(evaluate("int", "!switch(\"c\", \"a\": 1, \"b\": 2, 3,)")).isEqualTo("3");
    assertThat(evaluate("int", "!switch(outs, ins: 1, outs: 2, 3)")).isEqualTo("2");
    assertThat(evaluate("int", "!switch(0b11, 3: ?, 4)")).isEqualTo("?");
    assertThat(evaluate("list<int>", "!switch(1, 1: [], [2])")).isEqualTo("[]");
    assertThat(evaluate("bits<2>", "!switch(1, {1, 0})")).isEqualTo("{ 1, 0 }");
    assertThat(evaluate("int", "!switch(0, 0: 1, !div(1, 0))")).isEqualTo("1");
  }

  @Test
  void switchesAsTheEquivalentCondDoes() throws IOException {
    String text = "class C<int k> { string v = %s; } def X : C<16>; def Y : C<1>;";
    assertThat(Loads.printed(Loads.load(text.formatted("!switch(k, 8: \"b\", 16: \"h\", \"w\")"))))
        .isEqualTo(
            Loads.printed(
                Loads.load(
                    text.formatted("!cond(!eq(k, 8): \"b\", !eq(k, 16): \"h\", true: \"w\")"))));
  }

  @Test
  void refusesAMalformedSwitch() {
    assertThat(
            messages(
                """
                defvar a = !switch(1, 1: 2);
                defvar b = !switch(1, 1, 2: 3, 4);
                defvar c = !switch("s", 1: 2, 3);
                defvar d = !switch(1, 1: 2, "s");
                defvar e = !switch(1, 1: ?, ?);
                defvar f = !switch([1], [1]: 2, 3);
                """))
        .containsExactly(
            "expected ',' and another case, or the default value of !switch, but found ')'",
            "expected ':' and a value after this case of !switch; only the default, which is"
                + " last, has none",
            "!switch needs a string here, but 1 is an int",
            "!switch needs an int here, but \"s\" is a string",
            "every value of this !switch is '?', so it has no type",
            "!switch needs a bit, bits, int, string or def here, but [1] is a list<int>")
        .inOrder();
  }
}
