package dev.jtblgen.ir;

/** The names of intrinsics. */
public final class Intrinsics {
  private Intrinsics() {}

  /**
   * The name without {@code llvm.} and without the types at its end: {@code memcpy} for {@code
   * llvm.memcpy.p0.p1.i32}. Empty for a function that is no intrinsic.
   */
  public static String family(IrFunction function) {
    if (!function.isIntrinsic()) {
      return "";
    }
    String name = function.name();
    int start = "llvm.".length();
    int end = name.length();
    for (int dot = name.lastIndexOf('.'); dot >= start && isType(name, dot + 1); ) {
      end = dot;
      dot = name.lastIndexOf('.', dot - 1);
    }
    return name.substring(start, end);
  }

  /** The family of the intrinsic that an instruction calls; empty if it calls none. */
  public static String family(Instruction instruction) {
    IrFunction callee = instruction.calledFunction();
    return callee == null ? "" : family(callee);
  }

  private static boolean isType(String name, int from) {
    return name.startsWith("bf16", from)
        || name.startsWith("ppcf128", from)
        || (from + 1 < name.length()
            && "ifpv".indexOf(name.charAt(from)) >= 0
            && Character.isDigit(name.charAt(from + 1)));
  }
}
