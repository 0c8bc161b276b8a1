package dev.jtblgen.emit.internal.generator;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.emit.internal.selection.ExpanderEmitter;
import dev.jtblgen.emit.internal.selection.SelectorEmitter;
import dev.jtblgen.emit.internal.tables.AsmWriterEmitter;
import dev.jtblgen.emit.internal.tables.AssemblyEmitter;
import dev.jtblgen.emit.internal.tables.BehaviourEmitter;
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
import dev.jtblgen.model.internal.common.Layer;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Decides which classes a target gets, and has each written. */
final class TargetClasses {
  private TargetClasses() {}

  static List<TypeSpec> emit(TargetModel target, TargetTypes types, Set<Emitter> emitters) {
    List<TypeSpec> files = new ArrayList<>();
    for (Emitter emitter : emitters) {
      if (target.codeIsJava() || !emitter.needsJavaCode()) {
        files.addAll(emit(target, types, emitter));
      }
    }
    if (emitters.stream().anyMatch(emitter -> emitter.part() == Part.EVERYTHING)) {
      TypeSpec.Builder hooks = HooksEmitter.emit(target, types).toBuilder();
      if (target.backEnd().isPresent()) {
        hooks.addMethod(DrivenProviderEmitter.adapter(target.hooks(), types));
      }
      files.add(hooks.build());
    }
    if (emitters.containsAll(EnumSet.allOf(Emitter.class))) {
      files.add(TablesEmitter.emit(target, types, target.selection().map(it -> rules(it, types))));
      target.behaviours().ifPresent(it -> files.add(BehaviourEmitter.emit(it, types)));
      if (!target.codeIsJava()) {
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
      case SUBTARGET ->
          SubtargetEmitter.emit(
              target.subtarget().orElseThrow(),
              target.subtarget().orElseThrow(),
              target
                  .backEnd()
                  .filter(it -> it.stock().isPresent() && it.extension().isEmpty())
                  .isPresent(),
              types);
      case REGISTER_INFO -> RegisterEmitter.emit(target.registers().orElseThrow(), types);
      case INSTRUCTION_INFO -> InstructionEmitter.emit(target.instructions().orElseThrow(), types);
      case ASM_WRITER -> AsmWriterEmitter.emit(target.writers(), target.hasAssemblyHooks(), types);
      case ASSEMBLY ->
          target
              .assembly()
              .map(
                  it ->
                      AssemblyEmitter.emit(
                          it, target.hasAssemblyHooks(), target.machine(), types, code.get()))
              .stream()
              .toList();
      case CALLING_CONVENTIONS ->
          List.of(CallingConventionEmitter.emit(target.calls().orElseThrow(), types, code.get()));
      case SEARCHABLE_TABLES -> List.of();
      case SELECTOR ->
          selection(beyondTheRuntime(target.selection().orElseThrow()), types, code.get());
    };
  }

  /** An extension's classes, which hold what it adds and leave the rest to the stock ones. */
  static List<TypeSpec> emit(TargetModel target, Additions added, TargetTypes types) {
    SubtargetModel subtarget = target.subtarget().orElseThrow();
    UserCode code = new UserCode(types, subtarget, added.instructions().enumerations());
    CodeBlock stock = CodeBlock.of("new $T(subtarget, hooks)", types.shared().named("Tables"));
    List<TypeSpec> files =
        new ArrayList<>(SubtargetEmitter.emit(subtarget, added.subtarget(), false, types));
    files.addAll(InstructionEmitter.emit(added.instructions(), types));
    files.addAll(emit(target, types, Emitter.ASM_WRITER));
    files.addAll(selection(added.selection(), types, code));
    files.add(
        TablesEmitter.emit(
            target,
            types,
            Optional.of(
                new TablesEmitter.Rules(
                    over(types.selector(), CodeBlock.of("$L.selector()", stock)),
                    expander(added.selection(), types, CodeBlock.of("$L.expander()", stock))))));
    files.add(DrivenProviderEmitter.emit(target.backEnd().orElseThrow(), types));
    return files;
  }

  private static List<TypeSpec> selection(SelectionModel own, TargetTypes types, UserCode code) {
    List<TypeSpec> files = new ArrayList<>(List.of(SelectorEmitter.emit(own, types, code)));
    if (!own.expansions().isEmpty()) {
      files.add(ExpanderEmitter.emit(own, types, code));
    }
    return files;
  }

  private static SelectionModel beyondTheRuntime(SelectionModel model) {
    return StandardExpansions.serve(model) ? model.only(layer -> layer != Layer.STANDARD) : model;
  }

  private static TablesEmitter.Rules rules(SelectionModel model, TargetTypes types) {
    CodeBlock standard = CodeBlock.of("new $T()", RuntimeTypes.STANDARD_EXPANDER);
    return new TablesEmitter.Rules(
        TablesEmitter.bound(types.selector()),
        StandardExpansions.serve(model) || model.expansions().isEmpty()
            ? expander(beyondTheRuntime(model), types, standard)
            : TablesEmitter.bound(types.expander()));
  }

  private static CodeBlock expander(SelectionModel own, TargetTypes types, CodeBlock base) {
    return own.expansions().isEmpty() ? base : over(types.expander(), base);
  }

  private static CodeBlock over(ClassName own, CodeBlock base) {
    return CodeBlock.of("$L$Z.over($L)", TablesEmitter.bound(own), base);
  }
}
