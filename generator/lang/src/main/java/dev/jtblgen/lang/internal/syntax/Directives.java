package dev.jtblgen.lang.internal.syntax;

import java.util.ArrayList;
import java.util.List;

/** What the preprocessor met in a load, which leaves no trace in the tree. */
public final class Directives {
  /** The name of a macro in a directive, also in text that is left out. */
  public record Macro(long at, String name, boolean isDefinition) {}

  public final List<Macro> macros = new ArrayList<>();

  /** The places of the text that was left out. */
  public final List<Long> inactive = new ArrayList<>();
}
