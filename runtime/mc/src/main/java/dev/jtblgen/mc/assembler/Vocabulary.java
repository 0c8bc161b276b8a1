package dev.jtblgen.mc.assembler;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterDescriptor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The words of a target's assembly: its mnemonics, registers and relocations. Immutable. */
final class Vocabulary {
  /** A form, and the mnemonic that it has if the source uses another name for that. */
  record Option(Form form, String mnemonic, String missing) {}

  /** The longest first, so that none hides one that starts as it does. */
  final List<Relocation> relocations;

  private final Map<String, List<Form>> byMnemonic = new HashMap<>();

  /** The forms whose first word goes on with an operand, by the text before that. */
  private final Map<String, List<Form>> byStem = new HashMap<>();

  private final Map<String, List<AssemblyTable.MnemonicAlias>> renamed = new HashMap<>();
  private final Map<String, List<Register>> registers = new HashMap<>();
  private final List<Integer> registerLengths;

  Vocabulary(AssemblyTable table) {
    relocations =
        table.relocations.stream()
            .filter(it -> !(it.prefix() + it.suffix()).isEmpty())
            .sorted(Comparator.comparingInt(it -> -it.prefix().length() - it.suffix().length()))
            .toList();
    for (Form form : table.forms) {
      String syntax = form.syntax.strip();
      String mnemonic = mnemonic(new Cursor(syntax, 0, syntax.length()));
      if (!syntax.isEmpty()) {
        boolean goesOn =
            syntax.startsWith("$", mnemonic.length())
                && !syntax.startsWith("$$", mnemonic.length());
        add(goesOn ? byStem : byMnemonic, mnemonic, form);
      }
    }
    table.mnemonicAliases.forEach(alias -> add(renamed, alias.from(), alias));
    table
        .registers
        .registers()
        .forEach(each -> add(registers, each.assemblyName(), each.register()));
    for (RegisterDescriptor each : table.registers.registers()) {
      table
          .otherNames
          .getOrDefault(each.register(), List.of())
          .forEach(name -> add(registers, name, each.register()));
    }
    registerLengths =
        registers.keySet().stream()
            .map(String::length)
            .filter(length -> length > 0)
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList();
  }

  private static <T> void add(Map<String, List<T>> index, String word, T item) {
    index.computeIfAbsent(word.toLowerCase(Locale.ROOT), key -> new ArrayList<>()).add(item);
  }

  /** Takes the first word of an instruction, and returns it in lower case. */
  static String mnemonic(Cursor cursor) {
    int start = cursor.skip();
    while (Cursor.isWordPart(cursor.charAt(cursor.at)) || cursor.charAt(cursor.at) == '.') {
      cursor.at++;
    }
    return cursor.text.substring(start, cursor.at).toLowerCase(Locale.ROOT);
  }

  /** The forms that a statement which starts with {@code mnemonic} may have. */
  List<Option> options(String mnemonic) {
    List<Option> options = new ArrayList<>();
    for (AssemblyTable.MnemonicAlias alias : renamed.getOrDefault(mnemonic, List.of())) {
      for (Form form : byMnemonic.getOrDefault(alias.to().toLowerCase(Locale.ROOT), List.of())) {
        options.add(new Option(form, alias.to(), alias.missing()));
      }
    }
    byMnemonic.getOrDefault(mnemonic, List.of()).forEach(it -> options.add(new Option(it, "", "")));
    for (int length = mnemonic.length(); length >= 0 && !byStem.isEmpty(); length--) {
      byStem
          .getOrDefault(mnemonic.substring(0, length), List.of())
          .forEach(it -> options.add(new Option(it, "", "")));
    }
    return options;
  }

  Set<String> mnemonics() {
    return byMnemonic.keySet();
  }

  boolean isRegister(String name) {
    return registers.containsKey(name.toLowerCase(Locale.ROOT));
  }

  /** Takes the longest name of a register that comes next, and returns all that have it. */
  List<Register> registers(Cursor cursor) {
    int start = cursor.skip();
    for (int length : registerLengths) {
      int end = start + length;
      if (end <= cursor.end
          && !(Cursor.isWordPart(cursor.charAt(end))
              && Cursor.isWordPart(cursor.charAt(end - 1)))) {
        List<Register> found =
            registers.get(cursor.text.substring(start, end).toLowerCase(Locale.ROOT));
        if (found != null) {
          cursor.at = end;
          return found;
        }
      }
    }
    return List.of();
  }

  /** A hint at those of {@code known} that are one slip away from {@code word}, or nothing. */
  static String didYouMean(String word, Collection<String> known) {
    String near =
        known.stream()
            .filter(each -> isOneSlipApart(word, each))
            .sorted()
            .limit(3)
            .collect(joining("' or '"));
    return near.isEmpty() ? "" : "; did you mean '" + near + "'?";
  }

  private static boolean isOneSlipApart(String first, String second) {
    int same = 0;
    while (same < Math.min(first.length(), second.length())
        && first.charAt(same) == second.charAt(same)) {
      same++;
    }
    int firstEnd = first.length();
    int secondEnd = second.length();
    while (Math.min(firstEnd, secondEnd) > same
        && first.charAt(firstEnd - 1) == second.charAt(secondEnd - 1)) {
      firstEnd--;
      secondEnd--;
    }
    boolean isSwap =
        firstEnd == same + 2
            && secondEnd == firstEnd
            && first.charAt(same) == second.charAt(same + 1)
            && first.charAt(same + 1) == second.charAt(same);
    return isSwap || Math.max(firstEnd, secondEnd) == same + 1;
  }
}
