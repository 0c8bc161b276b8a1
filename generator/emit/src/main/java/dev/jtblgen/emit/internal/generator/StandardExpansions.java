package dev.jtblgen.emit.internal.generator;

import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.emit.internal.selection.ExpanderEmitter;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.common.Layer;
import dev.jtblgen.model.internal.pattern.Replacement;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import java.util.List;

/** The expansions of the bundled base library, which the runtime has in compiled form. */
public final class StandardExpansions {
  private static final String FILE = "Expansions.td";
  private static final TargetModel TARGET =
      BundledTargets.read(
              BundledTargets.loader()
                  .loadString(
                      FILE,
                      """
                        include "llvm/Target/Target.td"
                        def None : InstrInfo;
                        def Standard : Target { let InstructionSet = None; }
                        """))
          .orElseThrow();

  private StandardExpansions() {}

  /** Whether the runtime's class serves a target. It does not serve a changed library. */
  static boolean serve(SelectionModel model) {
    return model.only(layer -> layer == Layer.STANDARD).expansions().equals(rules());
  }

  private static List<Rule<Replacement>> rules() {
    return TARGET.selection().orElseThrow().expansions();
  }

  /** The source of the runtime's class. */
  public static String source() {
    String packageName = RuntimeTypes.STANDARD_EXPANDER.packageName();
    UserCode code =
        new UserCode(
            new TargetTypes(packageName, TARGET.name(), false),
            TARGET.subtarget().orElseThrow(),
            List.of());
    TypeSpec type = ExpanderEmitter.emitStandard(rules(), code);
    return SourceText.source(type, packageName, SourceFile.of(FILE, ""));
  }
}
