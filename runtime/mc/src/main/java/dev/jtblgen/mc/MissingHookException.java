package dev.jtblgen.mc;

/** Thrown when generated code needs a hook that stands for C++ and has no Java implementation. */
public final class MissingHookException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Takes the hook's name, with its interface. */
  public MissingHookException(String hook) {
    super("the hook " + hook + " is not implemented");
  }
}
