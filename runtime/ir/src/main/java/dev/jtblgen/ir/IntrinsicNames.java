package dev.jtblgen.ir;

/** Takes the name of an intrinsic apart. */
final class IntrinsicNames {
  static final String PREFIX = "llvm.";

  private IntrinsicNames() {}

  /** See {@link IrFunction#intrinsicFamily}. */
  static String family(String name) {
    if (!name.startsWith(PREFIX)) {
      return "";
    }
    int end = name.length();
    for (int dot = name.lastIndexOf('.'); dot >= PREFIX.length() && isType(name, dot + 1); ) {
      end = dot;
      dot = name.lastIndexOf('.', dot - 1);
    }
    return name.substring(PREFIX.length(), end);
  }

  private static boolean isType(String name, int from) {
    return name.startsWith("bf16", from)
        || name.startsWith("ppcf128", from)
        || (from + 1 < name.length()
            && "ifpv".indexOf(name.charAt(from)) >= 0
            && Character.isDigit(name.charAt(from + 1)));
  }
}
