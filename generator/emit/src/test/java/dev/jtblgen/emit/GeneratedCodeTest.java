package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.jtblgen.emit.internal.generator.Emitter;
import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.testing.internal.Oracles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Each {@code checks/NAME.td} is generated and compiled with {@code checks/NAME.java}, whose public
 * methods are the tests. Those use the generated classes as a user's code would.
 */
final class GeneratedCodeTest {
  @TestFactory
  Stream<DynamicTest> subtarget() {
    return checks("Features");
  }

  @TestFactory
  Stream<DynamicTest> registers() {
    return checks("Registers");
  }

  @TestFactory
  Stream<DynamicTest> instructionsAndWriters() {
    return checks("Instructions");
  }

  @TestFactory
  Stream<DynamicTest> callingConventions() {
    return checks("Calls");
  }

  @TestFactory
  Stream<DynamicTest> selector() {
    return checks("Patterns");
  }

  @TestFactory
  Stream<DynamicTest> descriptionWrittenForLlvm() {
    return checks("Portable");
  }

  @TestFactory
  Stream<DynamicTest> encoderDecoderAndAssembler() {
    return checks("Encodings");
  }

  @TestFactory
  Stream<DynamicTest> hardwareModes() {
    GeneratedClasses java =
        Descriptions.generate(
            TableGen.loader()
                .withIncludeFolder(Oracles.llvmIncludes())
                .load(Descriptions.RESOURCES.resolve("checks/Modes.td")),
            Emitter.SUBTARGET,
            Emitter.REGISTER_INFO,
            Emitter.INSTRUCTION_INFO);
    assertThat(java.diagnostics()).isEmpty();
    return checks("Modes", java.classes());
  }

  @TestFactory
  Stream<DynamicTest> hooksUnderLlvmsLibrary() {
    GeneratedClasses java =
        Descriptions.generate(
            TableGen.loader()
                .withIncludeFolder(Oracles.llvmIncludes())
                .loadString("Toy.td", Descriptions.resource("checks/Hooked.td")));
    assertThat(java.diagnostics().stream().map(Diagnostic::message).toList())
        .containsExactly(
            "left out 1 encoding (BROKEN): Inst has fewer bits than Size asks for",
            "left out 1 alias ('wrong'): the operands do not match those of the instruction",
            "left out the byte order and the order of the namespaces: the hook configure must say"
                + " that for a target that is not in LLVM's own tree",
            "left out the selector and the calling conventions: their code is C++");
    return checks("Hooked", java.classes());
  }

  private static Stream<DynamicTest> checks(String name) {
    return checks(name, Descriptions.classes(Descriptions.resource("checks/" + name + ".td")));
  }

  private static Stream<DynamicTest> checks(String name, Map<String, String> generated) {
    Map<String, String> sources = new TreeMap<>(generated);
    sources.put(
        name,
        Descriptions.resource("checks/imports.txt")
            + Descriptions.resource("checks/" + name + ".java"));
    Compiled compiled = Compiled.of(sources);
    List<String> methods =
        Arrays.stream(compiled.type(name).getMethods())
            .filter(method -> method.getDeclaringClass() != Object.class)
            .map(Method::getName)
            .sorted()
            .toList();
    assertThat(methods).isNotEmpty();
    return methods.stream().map(method -> dynamicTest(method, () -> compiled.call(name, method)));
  }
}
