package dev.jtblgen.emit.internal.generator;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.emit.internal.selection.ExpanderEmitter;
import dev.jtblgen.emit.internal.selection.SelectorEmitter;
import dev.jtblgen.emit.internal.tables.AsmWriterEmitter;
import dev.jtblgen.emit.internal.tables.AssemblyEmitter;
import dev.jtblgen.emit.internal.tables.CallingConventionEmitter;
import dev.jtblgen.emit.internal.tables.DrivenProviderEmitter;
import dev.jtblgen.emit.internal.tables.HookedTargetEmitter;
import dev.jtblgen.emit.internal.tables.HooksEmitter;
import dev.jtblgen.emit.internal.tables.InstructionEmitter;
import dev.jtblgen.emit.internal.tables.RegisterEmitter;
import dev.jtblgen.emit.internal.tables.SubtargetEmitter;
import dev.jtblgen.emit.internal.tables.TablesEmitter;
import dev.jtblgen.emit.internal.tables.TargetEmitter;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader.Part;
import dev.jtblgen.model.internal.assembly.AssemblyModel;
import dev.jtblgen.model.internal.pattern.Replacement;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.SelectionModel.Layer;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Decides which classes a target gets, and has each written. */
final class TargetClasses {
  private TargetClasses() {}

  static List<TypeSpec> emit(TargetModel target, TargetTypes types, Set<Emitter> emitters) {
    List<TypeSpec> files = new ArrayList<>();
    for (Emitter emitter : emitters) {
      if (target.hasJavaCode() || !emitter.needsJavaCode()) {
        files.addAll(emit(target, types, emitter));
      }
    }
    if (emitters.stream().anyMatch(emitter -> emitter.part() == Part.EVERYTHING)) {
      TypeSpec.Builder hooks =
          HooksEmitter.emit(target.hooks(), target.hasJavaCode(), types).toBuilder();
      if (target.backEnd().isPresent()) {
        hooks.addMethod(DrivenProviderEmitter.adapter(target.hooks(), types));
      }
      files.add(hooks.build());
    }
    if (emitters.containsAll(EnumSet.allOf(Emitter.class))) {
      files.add(
          TablesEmitter.emit(target, types, target.selection().map(it -> expander(it, types))));
      if (!target.hasJavaCode()) {
        files.add(
            HookedTargetEmitter.emit(types, target.assembly().flatMap(AssemblyModel::conventions)));
      } else if (target.backEnd().isPresent()) {
        files.add(DrivenProviderEmitter.emit(target.backEnd().get(), types));
      } else if (target.hooks().isEmpty()) {
        files.add(TargetEmitter.emit(target, types));
      }
    }
    return files;
  }

  private static List<TypeSpec> emit(TargetModel target, TargetTypes types, Emitter emitter) {
    Supplier<UserCode> code =
        () ->
            new UserCode(
                types,
                target.subtarget().orElseThrow(),
                target.instructions().orElseThrow().enumerations());
    return switch (emitter) {
      case SUBTARGET -> SubtargetEmitter.emit(target.subtarget().orElseThrow(), types);
      case REGISTER_INFO -> RegisterEmitter.emit(target.registers().orElseThrow(), types);
      case INSTRUCTION_INFO -> InstructionEmitter.emit(target.instructions().orElseThrow(), types);
      case ASM_WRITER -> AsmWriterEmitter.emit(target.writers(), target.hasJavaCode(), types);
      case ASSEMBLY ->
          target.assembly().map(it -> AssemblyEmitter.emit(it, types, code.get())).stream()
              .toList();
      case CALLING_CONVENTIONS ->
          List.of(CallingConventionEmitter.emit(target.calls().orElseThrow(), types, code.get()));
      case SEARCHABLE_TABLES -> List.of();
      case SELECTOR -> selection(target.selection().orElseThrow(), types, code.get());
    };
  }

  private static List<TypeSpec> selection(SelectionModel model, TargetTypes types, UserCode code) {
    List<TypeSpec> files = new ArrayList<>(List.of(SelectorEmitter.emit(model, types, code)));
    SelectionModel own =
        new SelectionModel(model.patterns(), ownExpansions(model), model.predicates());
    if (!own.expansions().isEmpty()) {
      files.add(ExpanderEmitter.emit(own, types, code));
    }
    return files;
  }

  /** A description with a changed copy of the base library gets no help from the runtime. */
  private static boolean hasStandardExpansions(SelectionModel model) {
    return model.expansionsOf(Layer.STANDARD).equals(StandardExpansions.rules());
  }

  private static List<Rule<Replacement>> ownExpansions(SelectionModel model) {
    return hasStandardExpansions(model)
        ? model.expansions().stream().filter(rule -> rule.layer() != Layer.STANDARD).toList()
        : model.expansions();
  }

  private static CodeBlock expander(SelectionModel model, TargetTypes types) {
    CodeBlock own = CodeBlock.of("new $T(subtarget, hooks)", types.expander());
    CodeBlock standard = CodeBlock.of("new $T()", RuntimeTypes.STANDARD_EXPANDER);
    if (!hasStandardExpansions(model)) {
      return own;
    }
    return ownExpansions(model).isEmpty() ? standard : CodeBlock.of("$L.over($L)", own, standard);
  }
}
