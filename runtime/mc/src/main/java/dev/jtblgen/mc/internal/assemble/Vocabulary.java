package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.internal.table.Dialect;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.register.RegisterDescriptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The words of a target's assembly: its mnemonics, registers and relocations. Immutable. */
final class Vocabulary {
  /**
   * A form that a mnemonic may stand for.
   *
   * @param mnemonic the form's own mnemonic if the source uses a mnemonic alias; otherwise empty
   * @param missing what the subtarget lacks for it, or empty
   * @param isEncoded whether it has bits or steps; if not, only a hook can expand it
   */
  record Option(Form form, String mnemonic, String missing, boolean isEncoded) {
    boolean isAvailable() {
      return missing.isEmpty();
    }
  }

  /** The shortest first; of one size, an instruction, then an alias, and then steps. */
  private static final Comparator<Option> FIRST_TO_TRY =
      Comparator.<Option, Boolean>comparing(it -> !it.isAvailable())
          .thenComparing(it -> !it.isEncoded())
          .thenComparingInt(it -> it.form().descriptor.size())
          .thenComparing(it -> it.form().isLastResort)
          .thenComparing(it -> !it.form().descriptor.steps().isEmpty())
          .thenComparing(it -> it.form().isAlias)
          .thenComparingInt(it -> -it.form().predicateCount);

  /** Longest prefix first, so that a prefix such as {@code %lo} cannot hide {@code %lo12}. */
  final List<Relocation> relocations;

  private final Map<String, List<Form>> byMnemonic = new HashMap<>();

  /**
   * The forms whose mnemonic contains an operand, as {@code b$cond} does, by the text before it.
   */
  private final Map<String, List<Form>> byStem = new HashMap<>();

  private final Map<String, List<Dialect.MnemonicAlias>> renamed = new HashMap<>();
  private final Map<String, List<Option>> remembered = new ConcurrentHashMap<>();
  private final RegisterNames registers = new RegisterNames();
  private final Table table;

  Vocabulary(Table table) {
    this.table = table;
    relocations =
        table.dialect.relocations().stream()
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
    table.dialect.mnemonicAliases().forEach(alias -> add(renamed, alias.from(), alias));
    table
        .registers
        .registers()
        .forEach(each -> registers.add(each.assemblyName(), each.register()));
    for (RegisterDescriptor each : table.registers.registers()) {
      for (String name :
          table.dialect.otherRegisterNames().getOrDefault(each.register(), List.of())) {
        registers.add(name, each.register());
      }
    }
  }

  private static <T> void add(Map<String, List<T>> index, String word, T item) {
    index.computeIfAbsent(word.toLowerCase(Locale.ROOT), key -> new ArrayList<>()).add(item);
  }

  /** Takes the first word of an instruction, and returns it in lower case. */
  static String mnemonic(Cursor cursor) {
    int start = cursor.skip();
    while (Cursor.isMnemonicPart(cursor.charAt(cursor.at))) {
      cursor.at++;
    }
    return cursor.slice(start, cursor.at).toLowerCase(Locale.ROOT);
  }

  /** The forms that a statement which starts with {@code mnemonic} may have, the best first. */
  List<Option> options(String mnemonic) {
    List<Option> known = remembered.get(mnemonic);
    if (known != null) {
      return known;
    }
    List<Option> options = new ArrayList<>();
    for (Dialect.MnemonicAlias alias : renamed.getOrDefault(mnemonic, List.of())) {
      for (Form form : byMnemonic.getOrDefault(alias.to().toLowerCase(Locale.ROOT), List.of())) {
        options.add(option(form, alias.to(), alias.missing()));
      }
    }
    byMnemonic.getOrDefault(mnemonic, List.of()).forEach(it -> options.add(option(it, "", "")));
    for (int length = mnemonic.length(); length >= 0 && !byStem.isEmpty(); length--) {
      byStem
          .getOrDefault(mnemonic.substring(0, length), List.of())
          .forEach(it -> options.add(option(it, "", "")));
    }
    options.sort(FIRST_TO_TRY);
    // Words that only start with a stem are not cached, since there can be any number of them.
    if (byMnemonic.containsKey(mnemonic) || renamed.containsKey(mnemonic)) {
      remembered.put(mnemonic, options);
    }
    return options;
  }

  private Option option(Form form, String mnemonic, String missingForName) {
    Form real = table.formOf(form.descriptor.opcode());
    String missing =
        !missingForName.isEmpty()
            ? missingForName
            : !form.missing.isEmpty() ? form.missing : real.missing;
    return new Option(form, mnemonic, missing, real.isEncoded());
  }

  Set<String> mnemonics() {
    return byMnemonic.keySet();
  }

  boolean isRegister(String name) {
    Cursor cursor = new Cursor(name, 0, name.length());
    return !registers.take(cursor).isEmpty() && cursor.isAtEnd();
  }

  /** The first symbol of a candidate that is the name of a register. */
  Optional<Expression.Reference> registerAsSymbol(Candidate candidate) {
    return candidate.references().filter(it -> isRegister(it.symbol().name)).findFirst();
  }

  /** Takes the longest name of a register that comes next, and returns all that have it. */
  List<MachineOperand.PhysicalRegister> registers(Cursor cursor) {
    return registers.take(cursor);
  }
}
