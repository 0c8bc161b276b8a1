package dev.jtblgen.mc.stream;

/** A fact about a symbol that a linker needs. A symbol with none is local to its module. */
public enum SymbolAttribute {
  GLOBAL,
  WEAK,
  HIDDEN,
  PROTECTED,
  FUNCTION,
  OBJECT
}
