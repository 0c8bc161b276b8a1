package dev.jtblgen.tools.internal.cc;

/** Ends the work on a file whose errors have already been printed. */
final class ReportedException extends RuntimeException {
  private static final long serialVersionUID = 1;
}
