package dev.jtblgen.loader.internal.incremental;

import static com.google.common.truth.Truth.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The ways in which code with the same text can come to need other bytecode. */
final class StaleCodeTest {
  private static final String USER =
      """
      class User {
        long use() {
          %s
        }
      }
      """;

  /** What javac gets of {@code User}, when the other class changes. */
  private static String workOnUser(String body, String before, String after) {
    ClassWriter empty = new ClassWriter(0);
    empty.visit(Opcodes.V17, 0, "p/User", null, "java/lang/Object", null);
    Map<String, String> sources = Map.of("User", USER.formatted(body), "Other", before);
    Map<String, String> edited = new HashMap<>(sources);
    edited.put("Other", after);
    edited.put("User", USER.formatted(body) + "// This class has changed too.\n");
    return new Recompilation(new Build(sources, Map.of("p.User", empty.toByteArray())), "p", edited)
        .work()
        .getOrDefault("User", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          return Other.B + 1;   | class Other { static final int A = 1; static final int B = A; } | class Other { static final int A = 2; static final int B = A; }
          return Other.f(1);    | class Other { static int f(long x) {} }                         | class Other { static int f(long x) {} static int f(int x) {} }
          return other.f();     | class Other { int f() {} }                                      | class Other { long f() {} }
          return other.count;   | class Other { int count; }                                      | class Other { long count; }
          return g(other);      | class Other { }                                                 | class Other implements Cloneable { }
          return g(Other.B);    | enum Other { A, B }                                             | enum Other { A }
          return g(other.f());  | import a.Date; class Other { Date f() {} }                      | import b.Date; class Other { Date f() {} }
          return g(Other.In.X); | class Other { enum In { X(1), Y(2); In(int a) {} } }            | class Other { enum In { Y(2); In(int a) {} } }
          return g(new Other(1)); | class Other { Other(long a) {} }                              | class Other { Other(int a) {} }
          """)
  void aChangedDeclarationReachesItsUsers(String body, String before, String after) {
    assertThat(workOnUser(body, before, before)).doesNotContain(body);
    assertThat(workOnUser(body, before, after)).contains(body);
  }

  @Test
  void aSwitchDependsOnTheOrderOfTheConstants() {
    String user = USER.formatted("return switch (kind) { case A -> 1; default -> 2; };");
    Build before = new Build(Map.of("User", user, "Other", "enum Other { A, B }"), Map.of());
    Map<String, String> after = Map.of("User", user, "Other", "enum Other { B, A }");
    assertThat(new Recompilation(before, "p", after).work()).containsEntry("User", user);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "return g(x -> x);",
        "return g(this::f);",
        "return g(new Object() {});",
        "switch (kind) { case A: } return 1;",
        "assert f(); return 1;"
      })
  void aBodyForWhichJavacAddsMembersIsNeverEmptied(String body) {
    assertThat(workOnUser(body, "class Other {}", "class Other {}")).contains(body);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "return g(\"}\\\"{ ->\", '}', '\\'', '\"');",
        "return /* } \" */ 1; // } '",
        "return g(1, \"\"\"\n } \" \\\"\"\" \n\"\"\");"
      })
  void bracketsInTextsAndCommentsDoNotCount(String body) {
    String work = workOnUser(body, "class Other {}", "class Other { int unused; }");
    assertThat(work.replaceAll("\\s+", " "))
        .isEqualTo("class User { long use() {throw null; } } // This class has changed too. ");
    assertThat(work.indexOf("// This")).isEqualTo(USER.formatted(body).length());
  }
}
