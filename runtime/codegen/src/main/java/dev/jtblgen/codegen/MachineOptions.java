package dev.jtblgen.codegen;

import java.util.Map;

/** The choices that make a {@link TargetMachine}. Immutable. */
public final class MachineOptions {
  /** The target's default processor, no further features, level 2 and one thread. */
  public static final MachineOptions DEFAULT =
      new MachineOptions("", "", 2, Map.of(), 1, false, false, false, false);

  private final String processor;
  private final String features;
  private final int optimizationLevel;
  private final Map<String, Integer> reflection;
  private final int threads;
  private final boolean functionSections;
  private final boolean dataSections;
  private final boolean forcesDwarf;
  private final boolean optimizesForSize;

  private MachineOptions(
      String processor,
      String features,
      int optimizationLevel,
      Map<String, Integer> reflection,
      int threads,
      boolean functionSections,
      boolean dataSections,
      boolean forcesDwarf,
      boolean optimizesForSize) {
    this.optimizesForSize = optimizesForSize;
    this.forcesDwarf = forcesDwarf;
    this.functionSections = functionSections;
    this.dataSections = dataSections;
    this.threads = threads;
    this.reflection = reflection;
    this.processor = processor;
    this.features = features;
    this.optimizationLevel = optimizationLevel;
  }

  /** As {@code -mcpu}; empty for the module's {@code target-cpu}, or else the target's default. */
  public MachineOptions withProcessor(String name) {
    return new MachineOptions(
        name,
        features,
        optimizationLevel,
        reflection,
        threads,
        functionSections,
        dataSections,
        forcesDwarf,
        optimizesForSize);
  }

  /** As {@code -mattr}: {@code +a,-b}. */
  public MachineOptions withFeatures(String featureString) {
    return new MachineOptions(
        processor,
        featureString,
        optimizationLevel,
        reflection,
        threads,
        functionSections,
        dataSections,
        forcesDwarf,
        optimizesForSize);
  }

  /** As {@code -O}: from 0 to 3. */
  public MachineOptions withOptimizationLevel(int level) {
    if (level < 0 || level > 3) {
      throw new IllegalArgumentException("an optimization level is from 0 to 3, not " + level);
    }
    return new MachineOptions(
        processor,
        features,
        level,
        reflection,
        threads,
        functionSections,
        dataSections,
        forcesDwarf,
        optimizesForSize);
  }

  /**
   * As {@code -Os}: every function is compiled as if it had {@code optsize}. The level stays as it
   * is.
   */
  public MachineOptions withOptimizationForSize(boolean isForSize) {
    return new MachineOptions(
        processor,
        features,
        optimizationLevel,
        reflection,
        threads,
        functionSections,
        dataSections,
        forcesDwarf,
        isForSize);
  }

  /** See {@link #withOptimizationForSize}. */
  public boolean optimizesForSize() {
    return optimizesForSize;
  }

  /** The values that compile-time queries in the IR return, such as {@code __nvvm_reflect}. */
  public MachineOptions withReflection(Map<String, Integer> answers) {
    return new MachineOptions(
        processor,
        features,
        optimizationLevel,
        Map.copyOf(answers),
        threads,
        functionSections,
        dataSections,
        forcesDwarf,
        optimizesForSize);
  }

  /**
   * How many threads may share the functions of a large module, on a target that allows it. The
   * output is the same. With more than one, a listener may not see the passes after selection.
   */
  public MachineOptions withThreads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("at least one thread is needed, not " + count);
    }
    return new MachineOptions(
        processor,
        features,
        optimizationLevel,
        reflection,
        count,
        functionSections,
        dataSections,
        forcesDwarf,
        optimizesForSize);
  }

  /**
   * Whether a {@code Machine} gives each function, and each variable, a section of its own, so that
   * a linker can drop the unused ones.
   */
  public MachineOptions withOwnSections(boolean functions, boolean variables) {
    return new MachineOptions(
        processor,
        features,
        optimizationLevel,
        reflection,
        threads,
        functions,
        variables,
        forcesDwarf,
        optimizesForSize);
  }

  /** See {@link #withOwnSections}. */
  public boolean functionSections() {
    return functionSections;
  }

  /** See {@link #withOwnSections}. */
  public boolean dataSections() {
    return dataSections;
  }

  /**
   * As {@code -force-dwarf-frame-section}, for a {@code Machine}: every function gets call frame
   * information, and debug information is written even if the machine's own assembler lacks GNU's
   * directives for it. jtblgen's assembler always has them.
   */
  public MachineOptions withForcedDwarf(boolean isForced) {
    return new MachineOptions(
        processor,
        features,
        optimizationLevel,
        reflection,
        threads,
        functionSections,
        dataSections,
        isForced,
        optimizesForSize);
  }

  /** See {@link #withForcedDwarf}. */
  public boolean forcesDwarf() {
    return forcesDwarf;
  }

  /** See {@link #withThreads}. */
  public int threads() {
    return threads;
  }

  /** See {@link #withReflection}. */
  public Map<String, Integer> reflection() {
    return reflection;
  }

  /** See {@link #withProcessor}. */
  public String processor() {
    return processor;
  }

  /** See {@link #withFeatures}. */
  public String features() {
    return features;
  }

  /** See {@link #withOptimizationLevel}. */
  public int optimizationLevel() {
    return optimizationLevel;
  }
}
