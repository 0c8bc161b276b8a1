package dev.jtblgen.processor.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.outputs.internal.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Stops a Maven build that lacks the goal {@code refresh}. Its next run would not start the
 * compiler for a changed description, so this run is the only one that can object.
 */
final class MavenCheck {
  static final String OFF_OPTION = "jtblgen.nomavencheck";

  private static final String ADVICE =
      """
      without the goal %1$s of jtblgen-maven-plugin, Maven would build stale code after a \
      description changes. Add this to <build><plugins> in pom.xml:
      <plugin>
        <groupId>dev.jtblgen</groupId>
        <artifactId>jtblgen-maven-plugin</artifactId>
        <version>%2$s</version>
        <executions>
          <execution>
            <id>%1$s</id>
            <goals><goal>%1$s</goal></goals>
          </execution>
        </executions>
      </plugin>
      If every build starts from an empty folder, -A%3$s turns this check off.""";

  private MavenCheck() {}

  static List<Diagnostic> errors(ClassOutput output) throws IOException {
    Path classes = output.folder().orElse(null);
    if (classes == null
        || output.isInEclipse()
        || Files.isDirectory(Inputs.folderFor(classes))
        || !isRunByMaven(classes)) {
      return List.of();
    }
    if (output.isInBatchEcj()) {
      forgetSources(classes.resolveSibling("maven-status/maven-compiler-plugin"));
    }
    String version = MavenCheck.class.getPackage().getImplementationVersion();
    return List.of(
        Diagnostic.error(
            "maven-plugin",
            ADVICE.formatted(
                isForTests(classes) ? "refresh-tests" : "refresh",
                Objects.requireNonNullElse(version, "${jtblgen.version}"),
                OFF_OPTION)));
  }

  /** ECJ writes classes in spite of an error, so the next build needs another reason to compile. */
  private static void forgetSources(Path status) throws IOException {
    if (Files.isDirectory(status)) {
      try (Stream<Path> files = Files.walk(status)) {
        for (Path list : files.filter(file -> file.endsWith("inputFiles.lst")).toList()) {
          Files.writeString(list, "");
        }
      }
    }
  }

  private static boolean isForTests(Path classes) {
    return classes.endsWith("test-classes")
        || isCalledBy("org.apache.maven.plugin.compiler.TestCompilerMojo");
  }

  private static boolean isRunByMaven(Path classes) {
    // A forked compiler inherits the variable, but so does one that a test runs on other folders.
    return isCalledBy("org.apache.maven.plugin.compiler.")
        || (System.getenv("MAVEN_PROJECTBASEDIR") != null
            && (classes.endsWith("classes") || classes.endsWith("test-classes"))
            && (Files.isDirectory(classes.resolveSibling("maven-status"))
                || Files.exists(classes.resolveSibling("../pom.xml"))));
  }

  private static boolean isCalledBy(String prefix) {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith(prefix)));
  }
}
