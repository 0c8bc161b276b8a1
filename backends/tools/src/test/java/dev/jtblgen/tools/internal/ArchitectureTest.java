package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that docs/architecture.md states, checked on the compiled classes. */
final class ArchitectureTest {
  static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.jtblgen");

  /** A module may use itself, the JDK and what is listed. So the runtime never sees records. */
  @ParameterizedTest
  @CsvSource({
    "lang, ''",
    "model, lang",
    "emit, lang model com.palantir.javapoet freemarker",
    "outputs, com.github.difflib",
    "processor, com.sun.source outputs lang emit",
    "loader, outputs lang emit mc org.objectweb.asm",
    "verify, com.sun.source lang model emit loader mc",
    "lsp, org.eclipse.lsp4j com.google.gson outputs lang model",
    "cli, org.w3c.dom org.xml.sax outputs lang emit loader verify lsp mc codegen",
    "mc, ''",
    "ir, ''",
    "link, mc",
    "codegen, mc ir",
    "ptx, mc ir codegen",
    "amdil, mc ir codegen",
    "sim, com.fasterxml.jackson.core",
    "iss, mc org.objectweb.asm",
    "tools, cli outputs loader lang mc ir codegen sim iss link"
  })
  void dependenciesPointOneWay(String module, String others) {
    String[] allowed =
        Arrays.stream((module + " java javax org.jspecify " + others).strip().split(" "))
            .flatMap(name -> Stream.of(name + "..", "dev.jtblgen." + name + ".."))
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage("dev.jtblgen." + module + "..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(allowed)
        .check(PRODUCT);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.jtblgen.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  /** So a user's back end can do all that these two do. */
  @ParameterizedTest
  @ValueSource(strings = {"ptx", "amdil"})
  void aBackEndUsesNoInternalsOfAnotherModule(String backEnd) {
    String own = "dev.jtblgen." + backEnd + "..";
    noClasses()
        .that()
        .resideInAPackage(own)
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.jtblgen..internal..").and(resideOutsideOfPackage(own)))
        .check(PRODUCT);
  }

  /** So a back end can drive any extension of its description. */
  @Test
  void onlyGeneratedCodeNamesTheStockClasses() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.jtblgen..generated")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.jtblgen..generated")
        .check(PRODUCT);
  }

  @Test
  void everyStaticFieldIsFinal() {
    fields().that().areStatic().should().beFinal().check(PRODUCT);
  }

  @Test
  void onlyGeneratedCodeNamesAnOpcode() {
    Map<Boolean, List<String>> uses =
        PRODUCT.stream()
            .flatMap(type -> type.getAccessesFromSelf().stream())
            .filter(ArchitectureTest::namesAnOpcode)
            .collect(
                Collectors.partitioningBy(
                    access -> isHandWritten(access.getOriginOwner()),
                    Collectors.mapping(JavaAccess::getDescription, Collectors.toList())));
    assertThat(uses.get(false)).isNotEmpty();
    assertThat(uses.get(true)).isEmpty();
  }

  private static boolean namesAnOpcode(JavaAccess<?> access) {
    return access.getTargetOwner().isAssignableTo(Opcode.class)
        && (access instanceof JavaFieldAccess || access.getName().equals("valueOf"));
  }

  private static boolean isHandWritten(JavaClass type) {
    String file = type.getName().replaceFirst("\\$.*", "").replace('.', '/') + ".java";
    return Stream.of("ptx", "amdil", "tools")
        .anyMatch(
            module ->
                Files.exists(
                    Oracles.root().resolve("backends/" + module + "/src/main/java/" + file)));
  }
}
