package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A register that inline assembly reads or writes. It is either of a class or fixed.
 *
 * @param parts empty if it holds one variable; otherwise where each of its variables lies
 * @param before what it holds when the text starts; empty if it is not read
 * @param after what takes its value when the text ends; empty for a clobber
 */
public record AssemblyRegister(
    @Nullable RegisterClass registerClass,
    @Nullable Register fixed,
    List<SubRegisterIndex> parts,
    List<Variable> before,
    List<Variable> after,
    Access access) {
  /** Whether the text writes the register, and if so whether before it has read all its inputs. */
  public enum Access {
    KEPT,
    WRITTEN,
    WRITTEN_EARLY
  }

  public boolean isRead() {
    return !before.isEmpty();
  }

  public boolean isWritten() {
    return access != Access.KEPT;
  }
}
