package dev.jtblgen.link;

import java.util.List;

/** A program cannot be linked, or cannot be written in some format. */
public final class LinkException extends Exception {
  private static final long serialVersionUID = 1;

  private final String[] errors;

  LinkException(List<String> errors) {
    super(String.join("\n", errors));
    this.errors = errors.toArray(String[]::new);
  }

  /** Returns one line for each error. A line starts with its file, if the error has one. */
  public List<String> errors() {
    return List.of(errors);
  }
}
