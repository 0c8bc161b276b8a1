package dev.jtblgen.lang.internal.syntax;

/** The name of a macro in a directive, also in text that is left out. */
public record MacroMention(long at, String name, boolean isDefinition) {}
