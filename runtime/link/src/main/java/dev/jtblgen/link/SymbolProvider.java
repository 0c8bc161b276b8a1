package dev.jtblgen.link;

import java.util.List;

/** The last resort for symbols that no object, no archive and not the linker defines. */
@FunctionalInterface
public interface SymbolProvider {
  /**
   * Returns files that define any of some names. Only names that the kept code needs are asked for,
   * and each only once. The files may need further symbols, and may define more than was asked: a
   * definition from any other file wins over theirs, without an error.
   */
  List<LinkInput> provide(List<String> names);
}
