package dev.jtblgen.lang.diagnostic;

/** How much a diagnostic matters. */
public enum Severity {
  /** The input is wrong, and no output may be made from it. */
  ERROR,
  /** The input is legal, but probably not what was meant. */
  WARNING,
  /** Information that was asked for, such as the text of a {@code dump} statement. */
  NOTE
}
