package dev.jtblgen.loader.internal.baseline.syntax;

import java.util.List;

/** A type as it is written: a primitive's keyword or a dotted name, and its type arguments. */
public record TypeName(List<String> parts, List<TypeName> arguments) {}
