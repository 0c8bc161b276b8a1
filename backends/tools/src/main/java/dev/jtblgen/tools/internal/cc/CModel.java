package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import java.util.List;

/**
 * The properties of C on which the code that jcc supplies must agree with the user's code.
 *
 * @param triple may choose the calling convention; empty if none is known
 * @param pointerBits the width of a pointer in memory and of {@code size_t}
 */
record CModel(String triple, int pointerBits) {
  static CModel of(IrModule module, Platform platform) {
    long bytes =
        module.dataLayout().isEmpty()
            ? 0
            : DataLayout.parse(module.dataLayout()).storeSize(Type.PTR);
    return new CModel(module.triple(), Math.max(platform.pointerBits(), (int) bytes * Byte.SIZE));
  }

  /** The model that is assumed when every input is already an object. */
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
