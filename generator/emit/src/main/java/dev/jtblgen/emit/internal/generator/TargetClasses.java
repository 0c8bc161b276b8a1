package dev.jtblgen.emit.internal.generator;

import com.palantir.javapoet.TypeSpec;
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
      files.add(TablesEmitter.emit(target, types));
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
      case SUBTARGET -> SubtargetEmitter.emit(target.subtarget().orElseThrow(), types);
      case REGISTER_INFO -> RegisterEmitter.emit(target.registers().orElseThrow(), types);
      case INSTRUCTION_INFO -> InstructionEmitter.emit(target.instructions().orElseThrow(), types);
      case ASM_WRITER -> AsmWriterEmitter.emit(target.writers(), target.hasAssemblyHooks(), types);
      case ASSEMBLY ->
          target
              .assembly()
              .map(it -> AssemblyEmitter.emit(it, target.hasAssemblyHooks(), types, code.get()))
              .stream()
              .toList();
      case CALLING_CONVENTIONS ->
          List.of(CallingConventionEmitter.emit(target.calls().orElseThrow(), types, code.get()));
      case SEARCHABLE_TABLES -> List.of();
      case SELECTOR ->
          List.of(
              SelectorEmitter.emit(target.selection().orElseThrow(), types, code.get()),
              ExpanderEmitter.emit(target.selection().orElseThrow(), types, code.get()));
    };
  }
}
