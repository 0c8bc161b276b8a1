package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files {@code jtblgen diff} reads. The build tests compare that with real builds. */
final class DiffSearchTest {
  private static final String RESOURCES = "app/src/main/resources/";
  private static final String ROOT = RESOURCES + "toy/Toy.td";
  private static final String CHANGED = "N: 1 -> 2";
  private static final String SAME = "No differences.\n";

  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Ran.write(folder.resolve(name), text);
  }

  private void part(String name, int value) throws IOException {
    write(name, "def D { int N = " + value + "; }");
  }

  private void git(String words) {
    String all =
        "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false " + words;
    Oracles.Run run =
        Oracles.run(
            Oracles.program("git"),
            Stream.concat(Stream.of("-C", folder), Stream.of(all.split(" ", -1))).toArray());
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
  }

  private void commit() {
    git("init -q");
    git("add .");
    git("commit -q --allow-empty -m Next");
  }

  private String diff(String file, Object... options) {
    return Ran.output(
        Stream.concat(Stream.of("diff", "--base=HEAD", folder.resolve(file)), Stream.of(options))
            .toArray());
  }

  private void project() throws IOException {
    write(ROOT, "include \"Part.td\"");
    part(RESOURCES + "toy/Part.td", 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          README => none => src/main/resources
          pom.xml => <project/> => src/main/java
          pom.xml => <project><properties><d>${basedir}/x</d></properties><build><arg>-Ajtblgen.include=${d}/a${path.separator}${d}/b</arg></build></project> => x/b
          pom.xml => <project><build><resources><resource><directory>src/main/resources</directory></resource><resource><directory>more</directory></resource></resources></build></project> => more
          pom.xml => <project><build><resources><resource><directory>src/main/resources</directory></resource><resource><directory>more</directory><targetPath>toy</targetPath></resource></resources></build></project> => more
          build.gradle => options.compilerArgs << "-Ajtblgen.include=$projectDir/x" => x
          build.gradle.kts => val all = files("x", "src/main/resources")|options.compilerArgs.add("-Ajtblgen.include=${all.asPath}") => x
          build.gradle => sourceSets.main.resources.srcDir 'more' => more
          """)
  void seesAFileThatHidesAnother(String buildFile, String text, String place) throws IOException {
    project();
    write("app/" + buildFile, text.replace('|', '\n'));
    commit();
    assertThat(diff(ROOT)).isEqualTo(SAME);
    part("app/" + place + "/Part.td", 2);
    assertThat(diff(ROOT)).contains(CHANGED);

    commit();
    part(RESOURCES + "toy/Part.td", 3);
    assertThat(diff(ROOT)).isEqualTo(SAME);
    Files.delete(folder.resolve("app/" + place + "/Part.td"));
    assertThat(diff(ROOT)).contains("N: 2 -> 3");
  }

  @Test
  void eachSideHasItsOwnBuildFile() throws IOException {
    project();
    part("app/x/Part.td", 2);
    write("app/pom.xml", "<project/>");
    commit();
    write("app/pom.xml", "<project><arg>-Ajtblgen.include=x</arg></project>");
    assertThat(diff(ROOT)).contains(CHANGED);
  }

  @Test
  void aFolderThatOnlyTheBuildKnowsIsAskedFor() throws IOException {
    project();
    write("app/build.gradle", "options.compilerArgs << \"-Ajtblgen.include=${find()}\"");
    commit();
    part("found/Part.td", 2);
    assertThat(Ran.jtblgen("diff", "--base=HEAD", folder.resolve(ROOT)).errors())
        .contains("Name the build's folders with -I");
    assertThat(diff(ROOT, "-I", folder.resolve("found"))).contains(CHANGED);
  }

  @Test
  void outsideAProjectEitherOfTwoCandidatesCounts() throws IOException {
    write("Toy.td", "include \"sub/Inner.td\"");
    write("sub/Inner.td", "include \"Part.td\"");
    part("Part.td", 1);
    part("sub/Part.td", 1);
    commit();
    for (String file : new String[] {"Part.td", "sub/Part.td"}) {
      part(file, 2);
      assertThat(diff("Toy.td")).contains(CHANGED);
      part(file, 1);
    }
  }

  @Test
  void anIncludeFolderOfOneTreeStandsForThatOfTheOther() throws IOException {
    for (String tree : new String[] {"old", "new"}) {
      write(tree + "/a/Toy.td", "include \"Part.td\"");
      part(tree + "/a/Part.td", 0);
      part(tree + "/b/Part.td", tree.equals("old") ? 1 : 2);
    }
    assertThat(
            Ran.output(
                "diff",
                folder.resolve("old/a/Toy.td"),
                folder.resolve("new/a/Toy.td"),
                "-I",
                folder.resolve("new/b")))
        .contains(CHANGED);
  }

  @Test
  void aDescriptionIsAddedRenamedAndDeleted() throws IOException {
    String toy =
        """
        include "llvm/Target/Target.td"
        def R0 : Register<"r0">;
        def Toy : Target;
        """;
    commit();
    write("a/Toy.td", toy);
    assertThat(diff("a/Toy.td")).startsWith("1 register added, 1 record added.");
    assertThat(Ran.output("diff", "/dev/null", folder.resolve("a/Toy.td")))
        .isEqualTo(diff("a/Toy.td"));

    commit();
    git("mv a/Toy.td a/Game.td");
    write("a/Game.td", toy + "def More;\n");
    assertThat(diff("a/Game.td")).startsWith("1 record added.");

    git("rm -qrf a");
    assertThat(diff("a/Toy.td")).startsWith("1 register removed, 1 record removed.");
    assertThat(
            Ran.jtblgen("diff", "--base=HEAD", "--exit-code", folder.resolve("a/Toy.td")).status())
        .isEqualTo(1);
  }
}
