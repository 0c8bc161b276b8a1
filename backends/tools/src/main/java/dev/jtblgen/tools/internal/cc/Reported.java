package dev.jtblgen.tools.internal.cc;

/** Ends the work on a file, whose errors the user has already been shown. */
final class Reported extends RuntimeException {
  private static final long serialVersionUID = 1;
}
