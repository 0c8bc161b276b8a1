package dev.jtblgen.cli.internal.command;

import java.util.List;

/** {@code -mcpu} and {@code -mattr}, as every tool takes them. */
public final class SubtargetOptions {
  public static final Option PROCESSOR = Option.valued("mcpu", "NAME", "The processor, or help");
  public static final Option FEATURES =
      Option.valued("mattr", "+A,-B", "Features to turn on and off, or help");

  private static final String HELP = "help";

  private SubtargetOptions() {}

  /** Empty if none is named. */
  public static String processor(Arguments arguments) {
    return arguments.value(PROCESSOR).orElse("");
  }

  /** Every {@code -mattr}, as one feature string. */
  public static String features(Arguments arguments) {
    return String.join(",", arguments.values(FEATURES));
  }

  /** Whether the processors and features are to be listed. */
  public static boolean asksForHelp(Arguments arguments) {
    List<String> features = List.of(features(arguments).split(",", -1));
    return processor(arguments).equals(HELP)
        || features.contains(HELP)
        || features.contains("+" + HELP);
  }
}
