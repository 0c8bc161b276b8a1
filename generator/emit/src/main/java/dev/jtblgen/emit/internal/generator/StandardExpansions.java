package dev.jtblgen.emit.internal.generator;

import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.emit.internal.selection.ExpanderEmitter;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader.Part;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import java.util.List;
import java.util.Set;

/** The expansions of the bundled base library, which the runtime has in compiled form. */
public final class StandardExpansions {
  private static final String FILE = "Expansions.td";

  /** Read on first use. A target that includes the bundled library needs none of it. */
  private static final class Library {
    static final TargetModel TARGET =
        BundledTargets.read(
                BundledTargets.loader()
                    .loadString(
                        FILE,
                        """
                        include "llvm/Target/Target.td"
                        def None : InstrInfo;
                        def Standard : Target { let InstructionSet = None; }
                        """),
                Set.of(Part.EVERYTHING, Part.STANDARD_EXPANSIONS))
            .orElseThrow();
    static final SelectionModel RULES = TARGET.selection().orElseThrow();
  }

  private StandardExpansions() {}

  /** Whether the runtime's class serves a target. It does not serve a changed library. */
  static boolean serve(SelectionModel model) {
    return model.omitsStandard() || model.unnamedStandard().equals(Library.RULES.unnamedStandard());
  }

  /** The source of the runtime's class. */
  public static String source() {
    String packageName = RuntimeTypes.STANDARD_EXPANDER.packageName();
    UserCode code =
        new UserCode(
            new TargetTypes(packageName, Library.TARGET.name(), false),
            Library.TARGET.subtarget().orElseThrow(),
            List.of());
    TypeSpec type = ExpanderEmitter.emitStandard(Library.RULES.expansions(), code);
    return SourceText.source(type, packageName, SourceFile.of(FILE, ""));
  }
}
