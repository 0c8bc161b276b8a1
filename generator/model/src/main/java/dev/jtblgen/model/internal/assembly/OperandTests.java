package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.cpp.Conditions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reads the tests that the number in an operand must pass, besides its range. */
final class OperandTests {
  private final Description description;
  private final Map<Definition, AssemblyModel.Tests> tests = new HashMap<>();
  private final boolean readsPredicates;

  OperandTests(Description description) {
    this.description = description;
    this.readsPredicates = Aliases.hasCompression(description);
  }

  AssemblyModel.Tests of(Definition type) {
    return tests.computeIfAbsent(type, this::read);
  }

  private AssemblyModel.Tests read(Definition type) {
    String predicate = readsPredicates ? type.findString("MCOperandPredicate").orElse("") : "";
    // A library with ranges needs no guess at one.
    boolean guessesRange = !description.library().hasExtensions();
    boolean isUnsigned = guessesRange && looksUnsigned(type);
    if (!predicate.isBlank()) {
      return new AssemblyModel.Tests(validity(type, predicate), "", isUnsigned);
    }
    String condition = guessesRange ? leafCondition(type) : "";
    return new AssemblyModel.Tests("", condition, isUnsigned && condition.isEmpty());
  }

  /**
   * Whether an operand is probably unsigned: with no hook its field is decoded so, and its own
   * match class suggests a restricted range.
   */
  private static boolean looksUnsigned(Definition type) {
    return type.isSubclassOf("Operand")
        && Styles.method(type, Hook.Kind.DECODER).isEmpty()
        && Styles.method(type, Hook.Kind.ENCODER).isEmpty()
        && type.findDef("ParserMatchClass")
            .filter(it -> !it.name().equals("ImmAsmOperand"))
            .isPresent();
  }

  private String leafCondition(Definition type) {
    // With a transform or a renderer, an ImmLeaf may test another number than the operand holds.
    boolean isTransformed =
        type.findDef("OperandTransform")
            .filter(it -> !it.name().equals("NOOP_SDNodeXForm"))
            .isPresent();
    return type.findString("ImmediateCode")
        .filter(code -> !isTransformed && ImplicitHooks.rendering(type).isEmpty())
        .flatMap(code -> Conditions.translate(code, description))
        .filter(it -> it.properties().isEmpty() && !it.java().equals("true"))
        .map(Conditions.Translation::java)
        .orElse("");
  }

  private String validity(Definition type, String predicate) {
    Optional<Conditions.Translation> translation = Conditions.translate(predicate, description);
    if (translation.isEmpty()) {
      String name = "isValid" + Identifiers.type(description.names().of(type));
      return "hooks.%s(%s)"
          .formatted(description.requireHook(Hook.Kind.CONDITION, name, 0), Conditions.VALUE);
    }
    for (String property : translation.get().properties()) {
      description.requireHook(Hook.Kind.PROPERTY, property, 0);
    }
    return translation.get().java();
  }
}
