package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.internal.base.SourceMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One multiclass expansion that a def came through.
 *
 * @param inner the expansions before this one
 * @param at where the multiclass is named
 * @param isDefm false where one multiclass inherits from another
 */
public record Expansion(@Nullable Expansion inner, String multiclass, long at, boolean isDefm) {
  /** The chain that ends in {@code outermost}, the innermost first. */
  public static List<Expansion> chain(@Nullable Expansion outermost) {
    List<Expansion> chain = new ArrayList<>();
    for (Expansion link = outermost; link != null; link = link.inner) {
      chain.add(link);
    }
    Collections.reverse(chain);
    return chain;
  }

  public Note toNote(SourceMap sources) {
    return Note.at(
        sources.span(at),
        (isDefm ? "instantiated" : "inherited") + " from multiclass '" + multiclass + "' here");
  }
}
