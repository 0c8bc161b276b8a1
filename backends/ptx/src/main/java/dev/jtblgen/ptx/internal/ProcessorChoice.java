package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.ModuleDirectedMachine;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.codegen.spi.StatedProcessor;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.DenormalMode;
import dev.jtblgen.ir.analysis.FloatOperations;
import dev.jtblgen.ir.transform.DeadGlobals;
import dev.jtblgen.ptx.PtxProcessor;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * A target machine whose options name no processor. It uses the processor that the module states,
 * or else the target's default. For {@code ptx32} and {@code ptx64} the default is the oldest
 * processor that computes the module correctly, which is found by trial compilations.
 */
final class ProcessorChoice extends ModuleDirectedMachine {
  private static final int FIRST_WITH_DOUBLES = 13;
  private static final int FIRST_WITH_SUBNORMALS = 20;

  /** One trial compilation. Its warnings are held back until its output is accepted. */
  private static final class Attempt implements CompileListener {
    private final CompileListener listener;
    private final List<String> warnings = new ArrayList<>();
    private String output = "";

    Attempt(CompileListener listener) {
      this.listener = listener;
    }

    @Override
    public void warning(String diagnostic) {
      warnings.add(diagnostic);
    }

    @Override
    public void beforePasses(List<String> names) {
      listener.beforePasses(names);
    }

    @Override
    public void afterPass(String pass, Supplier<String> code) {
      listener.afterPass(pass, code);
    }

    String accept() {
      warnings.forEach(listener::warning);
      return output;
    }
  }

  private final PtxTargets.PtxTarget target;

  ProcessorChoice(PtxTargets.PtxTarget target, MachineOptions options) {
    super(target, options, target::machineFor);
    this.target = target;
  }

  /**
   * Whether the options leave the architecture to be chosen. A feature such as {@code +sm_80} or
   * {@code -double} fixes the architecture, as {@code -mcpu} does.
   */
  static boolean isOpen(MachineOptions options) {
    String features = options.features();
    return options.processor().isEmpty()
        && !features.contains("sm_")
        && !features.contains("compute_")
        && !features.contains("-double,")
        && !features.endsWith("-double");
  }

  @Override
  public String consume(IrModule module, CompileListener listener) {
    StatedProcessor stated = StatedProcessor.of(module, target.features());
    String processor = newestOf(stated);
    boolean isForThisTarget = StatedProcessor.isFor(module, target.architecture());
    List<String> flags = new ArrayList<>();
    for (String flag : isForThisTarget ? stated.features() : List.<String>of()) {
      // The module's +ptxNN does not pin the version, because clang always states the newest
      // version that it knows.
      if (!flag.matches(".(ptx\\d+|sm_.*|compute_.*|64bit|double)")) {
        flags.add(flag);
      }
    }
    String features = featuresAfter(flags);
    // A trial compilation does not check inline assembly, so such a module gets the processor that
    // it states.
    if (!processor.isEmpty()
        && (isForThisTarget || (target.choosesOldest() && Version.hasAssembly(module)))) {
      if (!fits(processor, features)) {
        throw new IrException(
            "the module is for %s, which needs a later PTX than -mattr pins; choose a processor with -mcpu"
                .formatted(processor));
      }
      return machine(processor, features).consume(module, listener);
    }
    return target.choosesOldest()
        ? compileForOldest(module, features, listener)
        : machine("", features).consume(module, listener);
  }

  /** The newest processor that any function states, since one device must run the whole module. */
  private String newestOf(StatedProcessor stated) {
    List<String> names = new ArrayList<>(stated.processors().keySet());
    for (String flag : names.isEmpty() ? stated.features() : List.<String>of()) {
      if (flag.startsWith("+sm_")) {
        names.add(flag.substring(1));
      }
    }
    ProcessorName newest = null;
    for (String each : names) {
      ProcessorName name = ProcessorName.of(each);
      if (name != null && (newest == null || name.compareTo(newest) > 0)) {
        newest = name;
      }
    }
    return newest == null ? "" : newest.text();
  }

  private boolean fits(String processor, String features) {
    return !Version.mayBePinnedBy(features)
        || new Version(target.source(), target.source().subtarget(processor, features)).fits();
  }

  private String compileForOldest(IrModule module, String features, CompileListener listener) {
    int least = oldestCorrectProcessor(module);
    List<String> plain = new ArrayList<>();
    List<String> suffixed = new ArrayList<>();
    int last = 0;
    for (ProcessorName name : ProcessorName.allOf(target.features())) {
      // compute_20 and sm_20 have the same instructions, so only the first is tried.
      boolean isNew = !name.isPlain() || name.number() > last;
      if (isNew && name.number() >= least && fits(name.text(), features)) {
        (name.isPlain() ? plain : suffixed).add(name.text());
        last = name.number();
      }
    }
    try {
      return compileForOldestOf(plain, module, features, listener);
    } catch (RefusalException failure) {
      for (String processor : suffixed) {
        try {
          return attempt(processor, features, module, listener).accept();
        } catch (RefusalException alsoRefused) {
          // No processor with a suffix includes the others, so the next one may still work.
        }
      }
      throw failure;
    }
  }

  /**
   * A binary search, which works because each candidate has every instruction of the earlier ones.
   */
  private String compileForOldestOf(
      List<String> candidates, IrModule module, String features, CompileListener listener) {
    Attempt best;
    try {
      return attempt(candidates.get(0), features, module, listener).accept();
    } catch (IrException tooOld) {
      best = attempt(candidates.get(candidates.size() - 1), features, module, listener);
    }
    int failed = 0;
    int worked = candidates.size() - 1;
    while (worked - failed > 1) {
      int middle = (failed + worked) / 2;
      try {
        best = attempt(candidates.get(middle), features, module, listener);
        worked = middle;
      } catch (IrException tooOld) {
        failed = middle;
      }
    }
    return best.accept();
  }

  private Attempt attempt(
      String processor, String features, IrModule module, CompileListener listener) {
    Attempt attempt = new Attempt(listener);
    attempt.output = machine(processor, features).consume(module.copy(), attempt);
    return attempt;
  }

  /**
   * The number of the oldest processor that gives correct results. An older one would compile the
   * module without an error, but would flush subnormal floats or lack doubles.
   */
  private int oldestCorrectProcessor(IrModule module) {
    DeadGlobals.remove(module);
    boolean claimsDoubles = PtxProcessor.of(subtarget()).supportsDouble();
    int least = 1;
    for (IrFunction function : module.functions()) {
      boolean mayFlush = DenormalMode.ofFloats(function).preservesSign();
      for (Instruction each : function.instructions()) {
        if ((!mayFlush && mayUseSubnormals(each, Type.FLOAT))
            || mayUseSubnormals(each, Type.BFLOAT)) {
          return FIRST_WITH_SUBNORMALS;
        }
        if (claimsDoubles && FloatOperations.involves(each, Type.DOUBLE)) {
          least = FIRST_WITH_DOUBLES;
        }
      }
    }
    return least;
  }

  /** A function that is only declared may be a built-in, which computes with its arguments. */
  private static boolean mayUseSubnormals(Instruction instruction, Type type) {
    IrFunction callee = instruction.calledFunction();
    boolean isBuiltIn = callee != null && callee.isDeclaration() && !callee.isIntrinsic();
    return (isBuiltIn || FloatOperations.computes(instruction))
        && FloatOperations.involves(instruction, type)
        && !EnumSet.of(Opcode.FPTOUI, Opcode.FPTOSI, Opcode.UITOFP, Opcode.SITOFP)
            .contains(instruction.opcode());
  }
}
