package dev.jtblgen.builds;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.cli.internal.Jtblgen;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class MavenTest {
  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path home) throws IOException {
    workspace = new Workspace(home);
  }

  @AfterEach
  void unlink() throws IOException {
    workspace.unlink();
  }

  private static String pom(String name, String body) {
    return """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>toy</groupId><artifactId>%s</artifactId><version>1</version>
          <properties>
            <maven.compiler.release>17</maven.compiler.release>
            <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
          </properties>
          %s
        </project>
        """
        .formatted(name, body);
  }

  private static String plugins(String... versioned) {
    return "<pluginManagement><plugins>"
        + Stream.of(versioned)
            .map(
                each ->
                    "<plugin><artifactId>maven-%s-plugin</artifactId><version>%s</version></plugin>"
                        .formatted((Object[]) each.split(":", -1)))
            .collect(joining())
        + "</plugins></pluginManagement>";
  }

  private NeverStale project(Path jdk) throws IOException {
    NeverStale.write(workspace);
    workspace.write(
        "pom.xml",
        pom(
            "all",
            "<packaging>pom</packaging><modules><module>shared</module><module>app</module></modules>"));
    workspace.write(
        "shared/pom.xml",
        pom("shared", "<build>" + plugins("resources:3.5.0", "compiler:3.16.0") + "</build>"));
    // It keeps Maven's own version of the resources plugin, which copies by date.
    workspace.write("app/pom.xml", pom("app", Workspace.snippets("xml").get(0)));
    workspace.edit(
        "app/pom.xml",
        "</dependencies>",
        "<dependency><groupId>toy</groupId><artifactId>shared</artifactId><version>1</version></dependency></dependencies>");
    workspace.edit(
        "app/pom.xml",
        "</configuration>",
        "<compilerArgs><arg>-Ajtblgen.include=${project.basedir}/extra</arg></compilerArgs></configuration>");
    return new NeverStale(
        workspace,
        () -> workspace.maven(jdk, "compile"),
        "app/target/classes/",
        "app/target/generated-sources/annotations/");
  }

  @Test
  void isNeverStale() throws IOException {
    NeverStale project = project(Workspace.THIS_JDK);
    project.buildsFromNothing();
    project.followsEveryChange();
    project.givesTheDirectiveOfAModule();
  }

  @Test
  void buildsOnJdk25() throws IOException {
    project(Workspace.jdk25()).buildsFromNothing();
  }

  private void writeWithoutPlugin() throws IOException {
    Toy.write(workspace, "");
    workspace.write(
        "pom.xml",
        pom(
            "app",
            Workspace.snippets("xml")
                .get(0)
                .replaceFirst("(?s)<plugin>\\s*<groupId>dev.jtblgen.*?</plugin>", "<!--ours-->")));
  }

  /** Pastes the lines that a failed build showed. */
  private void addPlugin(String log) throws IOException {
    String lines = log.substring(log.lastIndexOf("<plugin>"), log.lastIndexOf("</plugin>"));
    workspace.edit("pom.xml", "<!--ours-->", lines.replace("[ERROR]", "") + "</plugin>");
  }

  @Test
  void withoutThePluginItFailsAndShowsTheLines() throws IOException {
    writeWithoutPlugin();
    assertThat(workspace.maven(Workspace.THIS_JDK, "compile", "-Dmaven.compiler.fork").failed())
        .contains("without the goal refresh of jtblgen-maven-plugin");
    addPlugin(workspace.maven(Workspace.THIS_JDK, "compile").failed());
    workspace.maven(Workspace.THIS_JDK, "compile").succeeded();
    assertThat(workspace.read("target/classes/" + Toy.SERVICES)).isEqualTo(Toy.PROVIDERS);
  }

  /** ECJ writes classes in spite of an error, so each failure is built twice. */
  @Test
  void isNeverStaleUnderEcj() throws IOException {
    writeWithoutPlugin();
    List<String> snippets = Workspace.snippets("xml");
    workspace.write(
        "pom.xml",
        workspace
            .read("pom.xml")
            .replace("</dependencies>", snippets.get(1) + "</dependencies>")
            .replaceFirst("(?s)<plugin>.*?</plugin>", snippets.get(2)));
    NeverStale.Build build = () -> workspace.maven(Workspace.THIS_JDK, "compile");
    build.run().failed();
    addPlugin(build.run().failed());
    assertThat(build.run().succeeded()).contains("Compiling with eclipse");
    assertThat(workspace.read("target/classes/" + Toy.SERVICES)).isEqualTo(Toy.PROVIDERS);

    workspace.edit(Toy.FEATURES, "def Fast", "dfe Quick");
    build.run().failed();
    assertThat(build.run().failed()).contains("Features.td:1:");
    workspace.edit(Toy.FEATURES, "dfe Quick", "def Quick");
    build.run().succeeded();
    assertThat(workspace.readBytes("target/classes/toy/ToyFeature.class")).contains("Quick");
  }

  @Test
  void m2eKnowsEveryGoal() throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Workspace.jar("maven-plugin"))) {
      assertThat(goals(jar.getPath("META-INF/m2e/lifecycle-mapping-metadata.xml")))
          .containsExactlyElementsIn(goals(jar.getPath("META-INF/maven/plugin.xml")));
    }
  }

  private static List<String> goals(Path file) throws IOException {
    return Pattern.compile("<goal>.*</goal>")
        .matcher(Files.readString(file))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  @Test
  void followsATargetAmongTheTests() throws IOException {
    workspace.write(
        "pom.xml",
        pom("app", Workspace.snippets("xml").get(0).replace(">refresh<", ">refresh-tests<")));
    workspace.write(
        "src/test/java/T.java", "@dev.jtblgen.mc.TargetDescription(\"T.td\") class T {}");
    for (String name : List.of("First", "Second")) {
      workspace.write(
          "src/test/resources/T.td",
          "include \"llvm/Target/Target.td\"\ndef " + name + " : Target;");
      workspace.maven(Workspace.THIS_JDK, "test-compile").succeeded();
      assertThat(Files.exists(workspace.file("target/test-classes/" + name + "Tables.class")))
          .isTrue();
    }
    assertThat(Files.exists(workspace.file("target/test-classes/FirstTables.class"))).isFalse();
  }

  @Test
  void aNewProjectChecksItsCommittedSources() throws IOException {
    String[] arguments = {"new", "Risc9", workspace.project.toString()};
    OutputStream nowhere = OutputStream.nullOutputStream();
    assertThat(Jtblgen.run(arguments, InputStream.nullInputStream(), nowhere, nowhere))
        .isEqualTo(0);
    assertThat(workspace.maven(Workspace.THIS_JDK, "verify").succeeded())
        .contains("Tests run: 1, Failures: 0");

    workspace.edit(
        "src/main/resources/Risc9.td", "//\n// Registers.", "def Spare : Register<\"spare\">;\n//");
    workspace.write(
        "generated/gone/Old.java", "// Generated by jtblgen from Old.td. Do not edit.\n");
    workspace.write("generated/risc9/Mine.java", "// Mine.\n");
    String log = workspace.maven(Workspace.THIS_JDK, "verify", "-Dmaven.test.skip").failed();
    // The jar is made first, so `package` does not check.
    assertThat(log)
        .containsMatch("(?s)Building jar.*@@.*\\n\\+[^\n]*Spare.*run: mvn compile jtblgen:update");

    assertThat(workspace.maven(Workspace.THIS_JDK, "jtblgen:update").failed())
        .contains("generated first");
    workspace
        .maven(Workspace.THIS_JDK, "compile", "jtblgen:update", "verify", "-Dmaven.test.skip")
        .succeeded();
    assertThat(workspace.read("generated/risc9/Risc9Register.java")).contains("Spare");
    assertThat(workspace.read("generated/risc9/Mine.java")).isEqualTo("// Mine.\n");
    assertThat(Files.exists(workspace.file("generated/gone"))).isFalse();
  }
}
