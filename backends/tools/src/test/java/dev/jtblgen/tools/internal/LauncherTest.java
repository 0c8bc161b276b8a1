package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts of bin/ in a checkout of their own, with stand-ins for Maven and the JVM. */
@DisabledOnOs(OS.WINDOWS)
@Isolated // A process that another thread starts could hold a new script open, and so make it busy.
final class LauncherTest {
  @TempDir private Path folder;
  private Path checkout;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = Files.createDirectories(folder.toRealPath().resolve("a checkout/bin")).getParent();
    for (String script :
        List.of("jllc", "jsim", "jtblgen", "launch.sh", "archive.sh", "checkout.sh")) {
      Files.copy(
          Oracles.root().resolve("bin/" + script),
          checkout.resolve("bin/" + script),
          StandardCopyOption.COPY_ATTRIBUTES);
    }
    write(checkout.resolve("td/PTX/PTX.td"), "");
    write(
        folder.resolve("tools/mvn"),
        """
        #!/bin/sh
        echo built >>builds
        echo noise
        cat >/dev/null
        [ ! -f broken ] || exit 3
        sleep 0.2
        for module in generator/cli backends/tools; do
          jar=$module/target/jtblgen-${module#*/}.jar
          mkdir -p $module/target
          [ -f $jar ] || touch $jar  # Maven does not rewrite a jar whose bytes are the same.
        done
        """);
    write(
        folder.resolve("tools/java"), "#!/bin/sh\nprintf '<%s>' \"$@\" \"$(pwd -P)\" \"$(cat)\"\n");
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private Process start(Path launcher) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(launcher.toString(), "two words").directory(folder.toFile());
    builder.environment().remove("JAVA_HOME");
    builder.environment().put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
    Files.writeString(folder.resolve("input" + launcher.getFileName()), "input");
    return builder.redirectInput(folder.resolve("input" + launcher.getFileName()).toFile()).start();
  }

  private static String outputOf(Process process) throws Exception {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isEqualTo(0);
    return output;
  }

  private int builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds")).size();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jllc", "jsim", "jtblgen"})
  void worksThroughALinkFromAnotherFolder(String tool) throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("a checkout/bin/" + tool));
    String output = outputOf(start(link));
    assertThat(output).doesNotContain("noise");
    assertThat(output).contains("<-cp><" + checkout + "/");
    assertThat(output).endsWith("<two words><" + folder.toRealPath() + "><input>");
  }

  @Test
  void severalAtOnceBuildOnce() throws Exception {
    List<Process> processes = new ArrayList<>();
    for (String tool : List.of("jllc", "jsim", "jtblgen", "jllc")) {
      processes.add(start(checkout.resolve("bin/" + tool)));
    }
    for (Process process : processes) {
      assertThat(outputOf(process)).contains("<two words>");
    }
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void buildsAgainOnlyAfterAnEdit() throws Exception {
    Path launcher = checkout.resolve("bin/jllc");
    outputOf(start(launcher));
    outputOf(start(launcher));
    assertThat(builds()).isEqualTo(1);
    Files.setLastModifiedTime(checkout.resolve("td/PTX/PTX.td"), FileTime.from(Instant.now()));
    outputOf(start(launcher));
    outputOf(start(launcher));
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void theArchiveIsMadeOnceForEachJarAndJvm() throws Exception {
    Path java = folder.resolve("tools/java");
    write(
        java,
        """
        #!/bin/sh
        for word; do
          case $word in
            -XX:DumpLoadedClassList=*) echo "A id: 1" >"${word#*=}" ;;
            -Xshare:dump) echo dumped >>dumps; echo noise; dump=yes ;;
            -XX:SharedArchiveFile=*) [ -z "$dump" ] || echo classes >"${word#*=}" ;;
          esac
        done
        printf '<%s>' "$@"
        """);
    Path launcher = checkout.resolve("bin/jllc");
    assertThat(outputOf(start(launcher))).doesNotContain("noise");
    assertThat(outputOf(start(launcher))).contains("<-XX:SharedArchiveFile=" + checkout + "/");
    assertThat(Files.readAllLines(checkout.resolve("dumps"))).hasSize(1);
    Files.setLastModifiedTime(java, FileTime.fromMillis(0));
    outputOf(start(launcher));
    Files.setLastModifiedTime(
        checkout.resolve("backends/tools/target/Jllc.jsa"), FileTime.fromMillis(0));
    outputOf(start(launcher));
    assertThat(Files.readAllLines(checkout.resolve("dumps"))).hasSize(3);
  }

  @Test
  void anArchiveThatCannotBeMadeIsNotUsed() throws Exception {
    assertThat(outputOf(start(checkout.resolve("bin/jllc")))).doesNotContain("SharedArchiveFile");
  }

  @Test
  void aFailedBuildRunsNothingAndLeavesNoLock() throws Exception {
    write(checkout.resolve("broken"), "");
    Process process = start(checkout.resolve("bin/jllc"));
    assertThat(process.getInputStream().readAllBytes()).isEmpty();
    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(Files.exists(checkout.resolve(".build-lock"), LinkOption.NOFOLLOW_LINKS)).isFalse();
  }

  @Test
  void theLockOfADeadProcessIsTakenOver() throws Exception {
    Process finished = new ProcessBuilder("true").start();
    finished.waitFor();
    Files.createSymbolicLink(
        checkout.resolve(".build-lock"), Path.of(Long.toString(finished.pid())));
    assertThat(outputOf(start(checkout.resolve("bin/jllc")))).contains("<two words>");
  }
}
