package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.RecordSet;

/**
 * What follows from the {@code Target.td} that a description includes: jtblgen's, or LLVM's own.
 *
 * @param codeIsJava whether code fields hold Java. C++ is not compiled, so it gives no selector and
 *     no calling conventions, and optional hooks stand in for what it does
 * @param hasExtensions whether the library has the classes that LLVM's lacks, with which a
 *     description states its ranges, enumerations, steps, relocations, sizes and byte order
 * @param isStrict whether the checks that llvm-tblgen lacks are made. LLVM's files fail them, and
 *     their user cannot mend that; so a record that cannot be read is left out, with a note
 * @param followsTblgen whether ties between patterns, types, aliases and encodings are broken as
 *     llvm-tblgen breaks them, which is mostly by the order of the source
 */
public record BaseLibrary(
    boolean codeIsJava, boolean hasExtensions, boolean isStrict, boolean followsTblgen) {
  private static final BaseLibrary JTBLGEN = new BaseLibrary(true, true, true, false);
  private static final BaseLibrary LLVM = new BaseLibrary(false, false, false, true);

  /** Whether the library is the bundled one, with no file replaced by a copy. */
  public static boolean isBundled(RecordSet records) {
    return records
        .findClass("_CodeIsJava")
        .filter(mark -> records.isBundled(mark.span().file()))
        .isPresent();
  }

  public static BaseLibrary of(RecordSet records) {
    return records.findClass("_CodeIsJava").isPresent() ? JTBLGEN : LLVM;
  }
}
