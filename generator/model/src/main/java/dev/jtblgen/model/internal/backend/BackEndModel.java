package dev.jtblgen.model.internal.backend;

import dev.jtblgen.lang.source.Span;
import java.util.Optional;

/**
 * The {@code BackEnd} of a description.
 *
 * @param factory the binary name of the class that makes the targets
 * @param extension the name of an extension; empty for the back end's own description
 * @param place the record, or for an extension the include that brings the record in
 */
public record BackEndModel(String factory, String extension, Optional<Stock> stock, Span place) {
  /** The back end's bundled description, and the package of the classes generated from it. */
  public record Stock(String root, String packageName) {}
}
