package dev.jtblgen.builds;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.builds.Workspace.Run;
import dev.jtblgen.cli.internal.Jtblgen;
import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;

/**
 * What every build tool must do with a project of two modules: {@code app} has the targets, and
 * includes a file of {@code shared} and one of the folder {@code app/extra}.
 */
record NeverStale(Workspace workspace, Build build, String classes, String sources) {
  @FunctionalInterface
  interface Build {
    Run run() throws IOException;
  }

  private static final String SHARED = "shared/src/main/resources/shared/Shared.td";

  static void write(Workspace workspace) throws IOException {
    Toy.write(workspace, "app/", "shared/Shared.td", "Extra.inc");
    workspace.write(SHARED, Toy.feature("Shared", "in a dependency"));
    workspace.write("app/extra/Extra.inc", Toy.feature("Extra", "in a folder"));
  }

  void buildsFromNothing() throws IOException {
    build.run().succeeded();
    assertThat(workspace.read(classes + Toy.SERVICES)).isEqualTo(Toy.PROVIDERS);
    assertThat(workspace.read(classes + "toy/names.txt")).startsWith("first title");
    assertThat(workspace.read(classes + "toy/names.txt")).contains(" MUL");
    assertThat(Files.exists(workspace.file(classes + "toy/Names.class"))).isTrue();
    assertThat(features()).containsMatch("(?s)in a folder.*in the module.*in a dependency");
  }

  void followsEveryChange() throws IOException {
    compilesNothing();
    workspace.write(".gitignore", "target/\nbuild/\n.gradle/\n");
    git("init", "-q");
    git("add", ".");
    git("commit", "-q", "-m", "First");
    assertThat(diff()).isEqualTo("No differences.\n");
    follows("app/" + Toy.FEATURES, "in the module");
    follows(SHARED, "in a dependency");
    follows("app/extra/Extra.inc", "in a folder");

    workspace.edit("app/" + Toy.RESOURCES + "title.ftl", "first", "second");
    build.run().succeeded();
    assertThat(workspace.read(classes + "toy/names.txt")).startsWith("second title");

    workspace.write("app/extra/shared/Shared.td", Toy.feature("Shared", "hides the other"));
    build.run().succeeded();
    assertThat(features()).contains("hides the other");
    assertThat(diff()).contains("hides the other");

    failsWithout("app/" + Toy.RESOURCES + "title.ftl", "names.txt.ftl:1:");
    build.run().succeeded();
    failsWithout("app/" + Toy.FEATURES, "Toy.td:2:");
    workspace.edit("app/" + Toy.FEATURES, "isFast()", "isFsat()");
    assertThat(build.run().failed()).containsMatch("Features.td:2:\\d+: error: .*isFsat");
    workspace.edit("app/" + Toy.FEATURES, "isFsat()", "isFast()");
    build.run().succeeded();
  }

  private void compilesNothing() throws IOException {
    FileTime built = workspace.date(classes + "toy/ToySubtarget.class");
    build.run().succeeded();
    assertThat(workspace.date(classes + "toy/ToySubtarget.class")).isEqualTo(built);
  }

  /** The edited file gets an old date, as one does that is restored from a backup. */
  private void follows(String file, String text) throws IOException {
    workspace.edit(file, text, text + ", edited");
    Files.setLastModifiedTime(workspace.file(file), FileTime.fromMillis(1_000_000_000_000L));
    build.run().succeeded();
    assertThat(features()).contains(text + ", edited");
    assertThat(diff()).contains(text + ", edited");
  }

  private void git(String... words) throws IOException {
    String settings = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
    String command = "\"" + Oracles.program("git") + "\" " + settings + " \"$@\"";
    workspace.run(Workspace.THIS_JDK, List.of("sh", "-c", command, "git"), words).succeeded();
  }

  /** With no option, so that it must find the folders in the build's files. */
  private String diff() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String root = workspace.file("app/" + Toy.RESOURCES + "Toy.td").toString();
    Jtblgen.run(
        new String[] {"diff", "--base=HEAD", root}, InputStream.nullInputStream(), out, out);
    return out.toString(UTF_8);
  }

  /** Makes {@code app} a named module, and does as the build says. */
  void givesTheDirectiveOfAModule() throws IOException {
    String file = "app/src/main/java/module-info.java";
    workspace.write(file, "module app { requires dev.jtblgen.mc; }");
    assertThat(build.run().succeeded()).contains(Toy.DIRECTIVE);
    workspace.edit(file, "}", Toy.DIRECTIVE + " }");
    assertThat(build.run().succeeded()).doesNotContain("module-provides");
  }

  private void failsWithout(String file, String position) throws IOException {
    String text = workspace.read(file);
    Files.delete(workspace.file(file));
    assertThat(build.run().failed()).contains(position);
    workspace.write(file, text);
  }

  private String features() throws IOException {
    return workspace.read(sources + "toy/ToyFeature.java");
  }
}
