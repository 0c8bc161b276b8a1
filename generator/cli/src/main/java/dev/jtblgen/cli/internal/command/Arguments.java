package dev.jtblgen.cli.internal.command;

import dev.jtblgen.lang.internal.base.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A parsed command line. */
public final class Arguments {
  private final Map<Option, List<String>> values = new HashMap<>();
  private final List<String> positional = new ArrayList<>();

  private Arguments() {}

  /** Parses in the style of LLVM's tools; throws {@link CommandException} for a bad option. */
  public static Arguments parse(List<Option> options, String... words) {
    Arguments parsed = new Arguments();
    Iterator<String> rest = Arrays.asList(words).iterator();
    boolean optionsEnded = false;
    while (rest.hasNext()) {
      String word = rest.next();
      if (optionsEnded || !word.startsWith("-") || word.equals("-")) {
        parsed.positional.add(word);
      } else if (word.equals("--")) {
        optionsEnded = true;
      } else {
        parsed.readOption(options, word, rest);
      }
    }
    return parsed;
  }

  private void readOption(List<Option> options, String word, Iterator<String> rest) {
    String text = word.substring(word.startsWith("--") ? 2 : 1);
    int equals = text.indexOf('=');
    String name = equals < 0 ? text : text.substring(0, equals);
    for (Option option : options) {
      if (option.name.equals(name)) {
        add(option, equals < 0 ? separateValue(option, rest) : text.substring(equals + 1));
        return;
      }
    }
    List<String> names = new ArrayList<>();
    for (Option option : options) {
      boolean joins = option.form == Option.Form.JOINABLE || option.form == Option.Form.JOINED;
      if (joins && text.startsWith(option.name)) {
        add(option, text.substring(option.name.length()));
        return;
      }
      names.add(option.name);
    }
    List<String> near = Suggestions.nearest(name, names, 1);
    throw new CommandException(
        "unknown option '"
            + word
            + "'; "
            + (near.isEmpty()
                ? "try --help"
                : "did you mean '" + options.get(names.indexOf(near.get(0))) + "'?"));
  }

  private static String separateValue(Option option, Iterator<String> rest) {
    if (option.form == Option.Form.FLAG) {
      return "true";
    }
    if (option.form == Option.Form.JOINED || !rest.hasNext()) {
      throw new CommandException("option " + option + " needs a value: " + option.synopsis());
    }
    return rest.next();
  }

  private void add(Option option, String value) {
    if (option.form == Option.Form.FLAG) {
      String truth = value.toLowerCase(Locale.ROOT);
      if (truth.equals("false") || truth.equals("0")) {
        values.remove(option);
        return;
      }
      if (!truth.equals("true") && !truth.equals("1")) {
        throw new CommandException("option " + option + " takes no value, but got '" + value + "'");
      }
    }
    List<String> all = values.getOrDefault(option, new ArrayList<>());
    all.add(value);
    values.put(option, all);
  }

  /** Whether the option was given. */
  public boolean has(Option option) {
    return values.containsKey(option);
  }

  /** The option's last value. */
  public Optional<String> value(Option option) {
    List<String> all = values(option);
    return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
  }

  /** The value of an option that {@code user} cannot do without. */
  public String required(Option option, Object user) {
    if (!has(option)) {
      throw new CommandException(user + " needs " + option.synopsis());
    }
    return value(option).orElseThrow();
  }

  /** Every value of the option, in order. */
  public List<String> values(Option option) {
    return List.copyOf(values.getOrDefault(option, List.of()));
  }

  /** The words that are no options; {@code -} is one of them. */
  public List<String> positional() {
    return List.copyOf(positional);
  }

  /** The one input after the first {@code skip} positional words; {@code -} if there is none. */
  public String input(int skip) {
    if (positional.size() > skip + 1) {
      throw new CommandException(
          "expected one input file, but got '"
              + positional.get(skip)
              + "' and '"
              + positional.get(skip + 1)
              + "'");
    }
    return positional.size() > skip ? positional.get(skip) : "-";
  }
}
