package dev.jtblgen.tools.internal;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;

/** Makes AMDIL target machines. */
final class Amdil {
  private Amdil() {}

  static TargetMachine machine(String device, String features, int level) {
    return CodeGenTarget.find("amdil")
        .createMachine(
            MachineOptions.DEFAULT
                .withProcessor(device)
                .withFeatures(features)
                .withOptimizationLevel(level));
  }
}
