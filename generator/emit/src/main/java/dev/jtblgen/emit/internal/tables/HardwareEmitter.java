package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.machine.SubtargetHardware;
import dev.jtblgen.model.internal.machine.TargetProperties;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes what the tables say of optional register classes and of unaligned accesses. */
final class HardwareEmitter {
  private final TargetModel target;
  private final TargetTypes types;
  private final SubtargetHardware hardware;

  HardwareEmitter(TargetModel target, TargetTypes types) {
    this.target = target;
    this.types = types;
    this.hardware =
        target
            .properties()
            .map(TargetProperties::hardware)
            .orElse(new SubtargetHardware(List.of(), List.of()));
  }

  /** The calls that take from a {@code RegisterInfo} the classes that the subtarget lacks. */
  CodeBlock classConditions() {
    return hardware.classes().stream()
        .map(
            each ->
                CodeBlock.of(
                    "\n.withClassOnlyIf($T.$L, $L)",
                    types.registerClass(),
                    each.name(),
                    allOf(each.conditions())))
        .collect(CodeBlock.joining(""));
  }

  Optional<MethodSpec> allowsUnaligned() {
    if (hardware.unaligned().isEmpty()) {
      return Optional.empty();
    }
    MethodSpec.Builder method =
        Members.override("allowsUnaligned", TypeName.BOOLEAN)
            .addParameter(RuntimeTypes.VALUE_TYPE, "type")
            .addParameter(long.class, "alignment");
    for (SubtargetHardware.Unaligned each : hardware.unaligned()) {
      method.addStatement(
          "if (type.isOneOf($L)$L$L) return true",
          RuntimeTypes.valueTypes(each.types()),
          each.alignment() == 1 ? "" : " && alignment >= " + each.alignment(),
          each.conditions().isEmpty() ? "" : CodeBlock.of("$W&& $L", allOf(each.conditions())));
    }
    return Optional.of(method.addStatement("return false").build());
  }

  private CodeBlock allOf(List<String> conditions) {
    UserCode code = new UserCode(types, target.subtarget().orElseThrow(), List.of());
    return conditions.stream()
        .map(each -> CodeBlock.of("($L)", code.copy(each, Map.of())))
        .collect(CodeBlock.joining("$W&& "));
  }
}
