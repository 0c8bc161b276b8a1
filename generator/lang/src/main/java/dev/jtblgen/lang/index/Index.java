package dev.jtblgen.lang.index;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Optional;

/**
 * What each name in the text of one load stands for. It also covers classes and multiclasses that
 * nothing uses, and whatever can be made out around an error.
 *
 * <p>Offsets count bytes. Files are matched by name, so the answers for a file that is included
 * twice cover both inclusions.
 */
public interface Index {
  /** Every declaration in the text, in the order read. Composed defs are not in the text. */
  List<Declaration> declarations();

  /** The defs whose names no statement spells, in the order made. Anonymous ones are left out. */
  List<Declaration> composedDefs();

  /** The names in a file that stand for something, by position. Expressions are left out. */
  List<Occurrence> occurrences(SourceFile file);

  /** Each def that each {@code !cast} or {@code !exists} found by its name, in a fixed order. */
  List<Occurrence> lookups();

  /**
   * What stands at an offset, or ends there. One place can stand for several things: an outer
   * {@code let} for the fields of unrelated classes, and a lookup for each def that it found.
   */
  List<Occurrence> at(SourceFile file, int offset);

  /**
   * Every occurrence of these declarations, including the declarations themselves. For a field,
   * this covers every field that must have the same name: its redeclarations, and the fields of
   * that name that meet it in one record or one {@code let}. For a def or defm, it covers the
   * composed defs that the statement helps to make.
   */
  List<Occurrence> references(List<Declaration> declarations);

  /** The defs that a def or defm helps to make, in the order made. */
  List<Declaration> defsOf(Declaration declaration);

  /** The files that a file includes. {@link SourceFile#includedFrom()} is the quoted name. */
  List<SourceFile> includes(SourceFile file);

  /**
   * The names in a file of this load whose meaning is not known: in text that {@code #ifdef} leaves
   * out, in an outer {@code let} that applies to no record, or because of an error.
   */
  List<Span> unresolved(SourceFile file);

  /** The def with this name, composed or not. */
  Optional<Declaration> findDef(String name);

  /** The top-level defvar or defset with this name. */
  Optional<Declaration> findGlobal(String name);
}
