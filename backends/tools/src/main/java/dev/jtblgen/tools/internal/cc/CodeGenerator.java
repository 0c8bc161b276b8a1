package dev.jtblgen.tools.internal.cc;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The compilers and the assemblers of one run. Each is made once. */
final class CodeGenerator {
  /** A compiler's text, and the subtarget whose instructions it uses. */
  record Assembly(String text, Subtarget subtarget) {}

  /**
   * How to compile a module.
   *
   * @param followsModule whether the module's attributes may choose the processor and features
   */
  record Style(
      int level,
      boolean isForSize,
      boolean functionSections,
      boolean dataSections,
      boolean followsModule) {
    static final Style SUPPLIED = new Style(2, false, true, true, false);
  }

  private final Platform platform;
  private final boolean describesFrames;
  private final Map<Style, TargetMachine> compilers = new HashMap<>();
  private final Map<String, Assembler> assemblers = new HashMap<>();

  /** With {@code describesFrames}, a debugger can also walk through code that has no lines. */
  CodeGenerator(Platform platform, boolean describesFrames) {
    this.describesFrames = describesFrames;
    this.platform = platform;
  }

  Assembly compile(IrModule module, Style style, Consumer<String> warnings) {
    TargetMachine compiler = compilers.computeIfAbsent(style, this::compiler);
    Subtarget subtarget = compiler.subtargetFor(module);
    CompileListener listener =
        new CompileListener() {
          @Override
          public void warning(String diagnostic) {
            warnings.accept(diagnostic.stripTrailing());
          }
        };
    return new Assembly(compiler.consume(module, listener), subtarget);
  }

  private TargetMachine compiler(Style style) {
    return CodeGenTarget.of(platform.target())
        .createMachine(
            MachineOptions.DEFAULT
                .withProcessor(
                    style.followsModule()
                        ? platform.processor()
                        : platform.tables().subtarget().processor())
                .withFeatures(platform.features())
                .withOptimizationLevel(style.level())
                .withOptimizationForSize(style.isForSize())
                .withOwnSections(style.functionSections(), style.dataSections())
                .withForcedDwarf(describesFrames)
                .withThreads(Runtime.getRuntime().availableProcessors()));
  }

  Assembler assembler(Subtarget subtarget) {
    return assemblers.computeIfAbsent(
        subtarget.toString(), key -> new Assembler(Platform.assemblyOf(tablesOf(subtarget))));
  }

  private TargetTables tablesOf(Subtarget subtarget) {
    if (subtarget.toString().equals(platform.tables().subtarget().toString())) {
      return platform.tables();
    }
    String features =
        platform.target().features().features().stream()
            .map(it -> (subtarget.features().contains(it.key()) ? "+" : "-") + it.key())
            .collect(joining(","));
    return platform.target().tables(subtarget.processor(), features);
  }
}
