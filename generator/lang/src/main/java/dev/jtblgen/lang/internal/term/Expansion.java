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
 * @param kind how the def came through it
 */
public record Expansion(@Nullable Expansion inner, String multiclass, long at, Kind kind) {
  public enum Kind {
    DEFM,
    /** A defm that also unrolled a loop or {@code if} around the def; --dump-json leaves it out. */
    DEFM_OF_LOOP,
    /** One multiclass inherits from another. */
    PARENT
  }

  public Expansion after(@Nullable Expansion earlier) {
    return earlier == null ? this : new Expansion(earlier, multiclass, at, kind);
  }

  public Expansion insideLoop() {
    return kind == Kind.DEFM ? new Expansion(inner, multiclass, at, Kind.DEFM_OF_LOOP) : this;
  }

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
        (kind == Kind.PARENT ? "inherited" : "instantiated")
            + " from multiclass '"
            + multiclass
            + "' here");
  }
}
