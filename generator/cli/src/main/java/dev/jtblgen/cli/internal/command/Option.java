package dev.jtblgen.cli.internal.command;

/** A command-line option. Names are given without dashes, and accepted with one or two. */
public final class Option {
  /** How an option takes its value. */
  enum Form {
    FLAG,
    VALUED,
    JOINABLE,
    JOINED
  }

  final String name;
  final Form form;
  final String valueName;
  final String help;

  private Option(String name, Form form, String valueName, String help) {
    this.name = name;
    this.form = form;
    this.valueName = valueName;
    this.help = help;
  }

  /** {@code --name}, or {@code --name=true} or {@code =false}. */
  public static Option flag(String name, String help) {
    return new Option(name, Form.FLAG, "", help);
  }

  /** {@code --name=VALUE} or {@code --name VALUE}. */
  public static Option valued(String name, String valueName, String help) {
    return new Option(name, Form.VALUED, valueName, help);
  }

  /** As {@link #valued}, and also {@code -Ivalue}. */
  public static Option joinable(String name, String valueName, String help) {
    return new Option(name, Form.JOINABLE, valueName, help);
  }

  /** {@code -O2} or {@code -O=2}; it never takes the next argument. */
  public static Option joined(String name, String valueName, String help) {
    return new Option(name, Form.JOINED, valueName, help);
  }

  String synopsis() {
    return switch (form) {
      case FLAG -> toString();
      case JOINED -> this + valueName;
      case VALUED, JOINABLE -> this + (name.length() == 1 ? " " : "=") + valueName;
    };
  }

  /** The name with its dashes. */
  @Override
  public String toString() {
    return (name.length() == 1 ? "-" : "--") + name;
  }
}
