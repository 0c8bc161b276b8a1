package dev.jtblgen.builds;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project outside this reactor, and a private repository that holds the reactor's jars. */
final class Workspace {
  static final String VERSION = System.getProperty("jtblgen.version");
  static final Path THIS_JDK = Path.of(System.getProperty("java.home"));
  static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private static final Map<String, String> MODULES =
      Map.of(
          "mc", "runtime/mc",
          "ir", "runtime/ir",
          "codegen", "runtime/codegen",
          "iss", "backends/iss",
          "processor", "generator/processor-jar",
          "outputs", "generator/outputs",
          "maven-plugin", "generator/maven-plugin");

  /** What a command did, with both of its streams as one text. */
  record Run(int status, String log) {
    String succeeded() {
      assertWithMessage("%s", log).that(status).isEqualTo(0);
      return log;
    }

    String failed() {
      assertWithMessage("%s", log).that(status).isNotEqualTo(0);
      return log;
    }
  }

  final Path home;
  final Path project;
  final Path repository;

  Workspace(Path home) throws IOException {
    this.home = home;
    this.project = Files.createDirectory(home.resolve("my project"));
    this.repository = home.resolve("repository");
    // Links share everyone else's artifacts with the user's cache, and ours never get into it.
    Path cache = Path.of(System.getProperty("jtblgen.repository"));
    linkAllBut("dev", cache, repository);
    linkAllBut("jtblgen", cache.resolve("dev"), repository.resolve("dev"));
    publish("parent", Oracles.root().resolve("pom.xml"), "pom");
    for (var module : MODULES.entrySet()) {
      String pom = module.getKey().equals("processor") ? "dependency-reduced-pom.xml" : "pom.xml";
      publish(module.getKey(), Oracles.root().resolve(module.getValue()).resolve(pom), "pom");
      publish(module.getKey(), jar(module.getKey()), "jar");
    }
    // Where the archive has it.
    Files.copy(
        jar("processor"),
        Files.createDirectories(home.resolve("lib/processor")).resolve("jtblgen-processor.jar"));
  }

  static Path jar(String artifact) {
    String name = artifact.equals("processor") ? artifact : artifact + "-" + VERSION;
    return Oracles.root().resolve(MODULES.get(artifact)).resolve("target/jtblgen-" + name + ".jar");
  }

  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> entries = Files.isDirectory(from) ? Files.list(from) : Stream.empty()) {
      for (Path entry : entries.filter(each -> !each.endsWith(name)).toList()) {
        Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
      }
    }
  }

  /** JUnit warns of each link that it finds when it deletes the folder. */
  void unlink() throws IOException {
    try (Stream<Path> entries = Files.walk(repository, 2)) {
      for (Path link : entries.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  private void publish(String artifact, Path file, String type) throws IOException {
    Path folder = repository.resolve("dev/jtblgen/jtblgen-" + artifact).resolve(VERSION);
    Files.copy(
        file,
        Files.createDirectories(folder)
            .resolve("jtblgen-" + artifact + "-" + VERSION + "." + type));
  }

  /** From the variable JTBLGEN_JDK25, or else where Linux keeps its JDKs. */
  static Path jdk25() throws IOException {
    String named = System.getenv("JTBLGEN_JDK25");
    Path all = Path.of("/usr/lib/jvm");
    if (named == null && Files.isDirectory(all)) {
      try (Stream<Path> jdks = Files.list(all)) {
        for (Path jdk : jdks.sorted().toList()) {
          Path release = jdk.resolve("release");
          if (Files.exists(release) && Files.readString(release).contains("JAVA_VERSION=\"25")) {
            return jdk;
          }
        }
      }
    }
    return Oracles.installed(named == null ? "JDK 25 (JTBLGEN_JDK25)" : named);
  }

  /** The code blocks of one language in docs/build-step.md. */
  static List<String> snippets(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Oracles.root().resolve("docs/build-step.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  Path file(String name) {
    return project.resolve(name);
  }

  String read(String name) throws IOException {
    return Files.readString(file(name));
  }

  /** One character for each byte. */
  String readBytes(String name) throws IOException {
    return Files.readString(file(name), ISO_8859_1);
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    Files.writeString(file(name), text);
  }

  void edit(String name, String from, String to) throws IOException {
    assertThat(read(name)).contains(from);
    write(name, read(name).replace(from, to));
  }

  FileTime date(String name) throws IOException {
    return Files.getLastModifiedTime(file(name));
  }

  Run maven(Path jdk, String... goals) throws IOException {
    return run(
        jdk,
        List.of(System.getProperty("jtblgen.maven"), "-B", "-Dmaven.repo.local=" + repository),
        goals);
  }

  Run run(Path jdk, List<String> command, String... more) throws IOException {
    Path log = home.resolve("log.txt");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(command.stream(), Stream.of(more)).toList())
            .directory(project.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    Map<String, String> environment = builder.environment();
    // The Maven that runs these tests leaves its own project in the environment.
    environment
        .keySet()
        .removeAll(List.of("MAVEN_CMD_LINE_ARGS", "MAVEN_PROJECTBASEDIR", "MAVEN_BASEDIR"));
    environment.put("JAVA_HOME", jdk.toString());
    environment.merge("PATH", jdk.resolve("bin").toString(), (rest, first) -> first + ":" + rest);
    environment.merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (given, ours) -> given + " " + ours);
    environment.put("GRADLE_OPTS", QUICK_JVM);
    environment.put("GRADLE_USER_HOME", home.resolve("gradle").toString());
    environment.put("JTBLGEN", home.toString());
    environment.put("RUNTIME", jar("mc").toString());
    Process process = builder.start();
    process.getOutputStream().close();
    try {
      assertWithMessage("finished: %s", builder.command())
          .that(process.waitFor(10, TimeUnit.MINUTES))
          .isTrue();
      return new Run(process.exitValue(), new String(Files.readAllBytes(log), UTF_8));
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new AssertionError(interruption);
    } finally {
      process.destroyForcibly();
    }
  }
}
