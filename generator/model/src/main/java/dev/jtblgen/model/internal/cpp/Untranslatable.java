package dev.jtblgen.model.internal.cpp;

/** Thrown at C++ that is not one of the plain forms. */
final class Untranslatable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Untranslatable() {
    super(null, null, false, false);
  }
}
