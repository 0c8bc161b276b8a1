package dev.jtblgen.codegen.internal.admit;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Use;
import java.util.List;
import java.util.function.Consumer;

/** Reports the calls that C's {@code error} and {@code warning} attributes forbid. */
public final class ForbiddenCalls {
  private ForbiddenCalls() {}

  /** Runs after optimization, since a call that is optimized away is allowed. */
  public static void report(IrModule module, Consumer<String> warnings) {
    for (IrFunction function : module.functions()) {
      String error = function.attributes().function().value("dontcall-error");
      String text = error != null ? error : function.attributes().function().value("dontcall-warn");
      for (Use use : text == null ? List.<Use>of() : function.uses()) {
        if (use.index() == 0 && use.user().isCall()) {
          String reason = "'" + function.name() + "' must not be called: " + text;
          if (error != null) {
            throw new IrException(use.user().position(), reason);
          }
          warnings.accept(use.user().position().render("warning", reason));
        }
      }
    }
  }
}
