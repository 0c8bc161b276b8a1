package dev.jtblgen.builds;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.builds.Workspace.Run;
import dev.jtblgen.testing.internal.Oracles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class GradleTest {
  private static final String CLASSES = "app/build/classes/java/main/";
  private static final Pattern DAEMON_LOG = Pattern.compile("daemon-(\\d+)\\.out\\.log");

  @TempDir private Path home;
  private Workspace workspace;
  private Path program;

  @BeforeEach
  void writeProject() throws IOException {
    program = Oracles.program("gradle");
    workspace = new Workspace(home);
    NeverStale.write(workspace);
    workspace.write("settings.gradle", "rootProject.name = 'all'\ninclude 'shared', 'app'\n");
    workspace.write(
        "gradle.properties",
        "org.gradle.jvmargs=-Xmx1g "
            + Workspace.QUICK_JVM
            + "\norg.gradle.daemon.idletimeout=120000\n");
    workspace.write("shared/build.gradle", "plugins { id 'java-library' }\n");
    workspace.write(
        "app/build.gradle",
        String.join("", Workspace.snippets("groovy"))
            + "dependencies { implementation project(':shared') }\n");
    workspace.edit(
        "app/build.gradle", "files('src/main/resources')", "files('extra', 'src/main/resources')");
  }

  /** It stops only the daemons of this test's own Gradle home. */
  @AfterEach
  void stopDaemon() throws IOException {
    if (workspace != null) {
      gradle(Workspace.THIS_JDK, "--stop").succeeded();
      awaitDaemons();
      workspace.unlink();
    }
  }

  /** A daemon still writes to its home after --stop has returned. Its log has its process id. */
  private void awaitDaemons() {
    for (File version : home.resolve("gradle/daemon").toFile().listFiles(File::isDirectory)) {
      for (String name : version.list()) {
        Matcher log = DAEMON_LOG.matcher(name);
        if (log.matches()) {
          ProcessHandle.of(Long.parseLong(log.group(1)))
              .ifPresent(
                  daemon -> daemon.onExit().completeOnTimeout(daemon, 30, TimeUnit.SECONDS).join());
        }
      }
    }
  }

  private Run gradle(Path jdk, String... tasks) throws IOException {
    return workspace.run(
        jdk,
        List.of(
            program.toString(),
            "--offline",
            "--console=plain",
            "--warning-mode=fail",
            "-Dmaven.repo.local=" + workspace.repository),
        tasks);
  }

  private NeverStale project(Path jdk) {
    return new NeverStale(
        workspace,
        () -> gradle(jdk, "assemble"),
        CLASSES,
        "app/build/generated/sources/annotationProcessor/java/main/");
  }

  @Test
  void isNeverStaleAndIsIncremental() throws IOException {
    Path jdk = Workspace.THIS_JDK;
    project(jdk).buildsFromNothing();
    project(jdk).followsEveryChange();

    FileTime annotated = workspace.date(CLASSES + "other/Second.class");
    workspace.edit("app/src/main/java/toy/Plain.java", "before", "after");
    assertThat(gradle(jdk, "--info", "classes").succeeded()).contains("Incremental compilation of");
    assertThat(workspace.date(CLASSES + "other/Second.class")).isEqualTo(annotated);
    assertThat(workspace.read(CLASSES + Toy.SERVICES)).isEqualTo(Toy.PROVIDERS);

    assertThat(gradle(jdk, "check").failed())
        .containsMatch("(?s)--- /dev/null.*run: gradle updateGenerated");
    gradle(jdk, "updateGenerated").succeeded();
    gradle(jdk, "check").succeeded();

    Files.delete(workspace.file("app/src/main/java/other/Second.java"));
    gradle(jdk, "updateGenerated").succeeded();
    assertThat(workspace.read(CLASSES + Toy.SERVICES)).isEqualTo("toy.ToyProvider\n");
    assertThat(Files.exists(workspace.file("app/generated/other"))).isFalse();
    assertThat(workspace.read("app/generated/toy/Names.java")).contains("\"Toy\"");
  }

  @Test
  void buildsOnJdk25AlsoAsAModule() throws IOException {
    project(Workspace.jdk25()).buildsFromNothing();
    project(Workspace.jdk25()).givesTheDirectiveOfAModule();
  }
}
