package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.cli.internal.command.CommandException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** A cursor on a command line in the style of cc and ld, where the order of words matters. */
final class Words {
  private final Iterator<String> rest;
  private String word = "";

  Words(List<String> words) {
    this.rest = words.iterator();
  }

  /** Moves to the next word, and returns false if there is none. */
  boolean advance() {
    boolean hasMore = rest.hasNext();
    word = hasMore ? rest.next() : "";
    return hasMore;
  }

  String word() {
    return word;
  }

  /** Whether the word is one of these options, with one dash or two. */
  boolean is(String... names) {
    return word.startsWith("-") && List.of(names).contains(bare());
  }

  /** Takes {@code --name VALUE} or {@code --name=VALUE}, with one dash or two, if that is here. */
  boolean valued(String name, Consumer<String> taker) {
    boolean isHere = is(name) || (word.startsWith("-") && bare().startsWith(name + "="));
    if (isHere) {
      taker.accept(is(name) ? next() : word.substring(word.indexOf('=') + 1));
    }
    return isHere;
  }

  /** Takes {@code -Ivalue} or {@code -I value}, if that is here. */
  boolean joined(String flag, Consumer<String> taker) {
    boolean isHere = word.startsWith(flag);
    if (isHere) {
      taker.accept(word.equals(flag) ? next() : word.substring(flag.length()));
    }
    return isHere;
  }

  private String bare() {
    return word.substring(word.startsWith("--") ? 2 : 1);
  }

  private String next() {
    if (!rest.hasNext()) {
      throw new CommandException("option " + word + " needs a value");
    }
    return rest.next();
  }
}
