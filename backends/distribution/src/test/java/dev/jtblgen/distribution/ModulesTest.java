package dev.jtblgen.distribution;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive's jars as named modules. */
@DisabledOnOs(OS.WINDOWS)
final class ModulesTest {
  private static final Path JDK = Path.of(System.getProperty("java.home"));

  @TempDir private static Path home;
  private static Path lib;
  @TempDir private Path folder;

  @BeforeAll
  static void unpack() {
    Terminal.unpack(home);
    lib = home.resolve("lib");
  }

  private static String succeed(Path program, Object... arguments) {
    Oracles.Run run = Oracles.run(program, arguments);
    assertWithMessage(run.output() + run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  private static String tool(String name, Object... arguments) {
    return succeed(JDK.resolve("bin/" + name), arguments);
  }

  /** Compiles the module {@code app} into the folder. */
  private void compile(String requires, Path source) throws IOException {
    Path descriptor =
        Files.writeString(folder.resolve("module-info.java"), "module app {" + requires + "}");
    tool("javac", "-J-XX:TieredStopAtLevel=1", "-p", lib, "-d", folder, descriptor, source);
  }

  private void compileMain(String requires, String body) throws IOException {
    String text =
        "package app; class Main { public static void main(String[] a) throws Exception {%s} }";
    compile(requires, Files.writeString(folder.resolve("Main.java"), text.formatted(body)));
  }

  @Test
  void everyModuleHidesItsInternals() {
    List<ModuleDescriptor> ours =
        ModuleFinder.of(lib, lib.resolve("processor")).findAll().stream()
            .filter(module -> module.location().orElseThrow().getPath().matches(".*/jtblgen-[^/]*"))
            .map(ModuleReference::descriptor)
            .toList();
    assertThat(ours.stream().map(ModuleDescriptor::name))
        .containsAtLeast("dev.jtblgen.mc", "dev.jtblgen.processor", "dev.jtblgen.td");
    assertThat(ours.stream().filter(ModuleDescriptor::isAutomatic)).isEmpty();
    assertThat(
            ours.stream()
                .flatMap(module -> module.exports().stream())
                .filter(exported -> !exported.isQualified())
                .filter(exported -> exported.source().contains(".internal")))
        .isEmpty();
  }

  @Test
  void aLinkedImageCompilesAndRunsAKernel() throws IOException {
    Oracles.installed(JDK + "/jmods");
    compile(
        "requires dev.jtblgen.ptx; requires dev.jtblgen.sim;",
        Oracles.root().resolve("examples/saxpy/src/main/java/example/Saxpy.java"));
    Path image = home.resolve("image");
    tool("jlink", "-p", lib + ":" + folder, "--add-modules", "app", "--output", image);
    assertThat(succeed(image.resolve("bin/java"), "-m", "app/example.Saxpy"))
        .contains(".entry saxpy");
  }

  @Test
  void theGeneratorFindsTheBundledDescriptionsAndRendersATemplate() throws IOException {
    compileMain(
        "requires dev.jtblgen.emit;",
        """
        var records = dev.jtblgen.lang.TableGen.loader().loadByName("AMDIL/AMDIL.td").recordsOrThrow();
        var template = dev.jtblgen.lang.source.SourceFile.of("t.ftl", "${target.name}");
        System.out.print(new dev.jtblgen.emit.TemplateRenderer(records).render(template).text());
        """);
    assertThat(tool("java", "-p", lib + ":" + folder, "-m", "app/app.Main")).isEqualTo("AMDIL");
  }
}
