package dev.jtblgen.loader.internal.baseline.syntax;

import java.util.List;

/** A rule of a switch. The default has no labels. */
public record Case<T>(List<Expression> labels, T body) {}
