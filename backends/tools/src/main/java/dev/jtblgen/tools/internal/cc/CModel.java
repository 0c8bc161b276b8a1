package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import java.util.List;

/**
 * What the code that jcc supplies must share with the program's own.
 *
 * @param triple may choose the calling convention; empty if none is known
 * @param pointerBits those of a pointer in memory and of {@code size_t}
 */
record CModel(String triple, int pointerBits) {
  static CModel of(IrModule module, Platform platform) {
    long bytes =
        module.dataLayout().isEmpty()
            ? 0
            : DataLayout.parse(module.dataLayout()).storeSize(Type.PTR);
    return new CModel(module.triple(), Math.max(platform.pointerBits(), (int) bytes * Byte.SIZE));
  }

  /** For objects that an earlier run has compiled. */
  static CModel usual(Platform platform, CcFlags flags) {
    List<String> stated = platform.statedClangFlags();
    return new CModel(
        flags.triple.orElse(
            stated.isEmpty() ? "" : stated.get(0).substring(Triples.TARGET_FLAG.length())),
        new Triples(platform).pointerBitsOfC());
  }

  int intBits() {
    return pointerBits <= Short.SIZE ? Short.SIZE : Integer.SIZE;
  }
}
