package dev.jtblgen.builds;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.builds.Workspace.Run;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jdt.internal.compiler.batch.Main;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Eclipse compiler as a command. */
final class EcjTest {
  private Workspace workspace;

  @BeforeEach
  void writeProject(@TempDir Path home) throws IOException {
    workspace = new Workspace(home);
    Toy.write(workspace, "");
  }

  @AfterEach
  void unlink() throws IOException {
    workspace.unlink();
  }

  private Run ecj(String more) throws IOException, URISyntaxException {
    Path jar = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String command =
        Workspace.snippets("sh")
            .get(1)
            .strip()
            .replace("-jar ecj.jar", Workspace.QUICK_JVM + " -jar \"" + jar + "\"");
    return workspace.run(Workspace.THIS_JDK, List.of("sh", "-c", command + " " + more));
  }

  @Test
  void buildsAndThenBuildsAPartOverItsOwnClasses() throws IOException, URISyntaxException {
    workspace.edit(Toy.RESOURCES + "Names.java.ftl", "${target.name}", "größe");
    workspace.write(
        "src/main/java/toy/Plain.java",
        """
        package toy;
        class Plain {
          public static void main(String[] arguments) {
            System.out.print(ToyFeature.values()[0] + " " + (int) new Names().target.charAt(2));
          }
        }
        """);
    ecj("src/main/java/other/Second.java").succeeded();
    assertThat(workspace.read("classes/toy/names.txt")).contains(" MUL");

    workspace.edit(Toy.FEATURES, "def Fast", "def Quick");
    ecj("-encoding ISO-8859-1").succeeded();
    assertThat(workspace.read("classes/" + Toy.SERVICES)).isEqualTo(Toy.PROVIDERS);
    List<String> java = List.of("sh", "-c", "java -cp \"classes:$RUNTIME\" toy.Plain");
    assertThat(workspace.run(Workspace.THIS_JDK, java).succeeded()).isEqualTo("Quick " + (int) 'ö');

    workspace.edit(Toy.FEATURES, "isFast()", "isFsat()");
    assertThat(ecj("").failed()).containsMatch("Features.td:2:\\d+: error: .*isFsat");
  }
}
