package dev.jtblgen.emit.internal.facts;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.pattern.PatternText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The other spellings of each instruction, as the description writes them. */
public final class Aliases {
  /**
   * An {@code InstAlias}, or a {@code MnemonicAlias} applied to one spelling.
   *
   * @param result the dag, or the spelling, that it stands for
   */
  public record Alias(Definition record, String asmString, String result) {}

  private final Map<Definition, List<Alias>> byInstruction = new HashMap<>();
  private final Map<String, List<Definition>> byMnemonic = new HashMap<>();

  Aliases(RecordSet records, RecordNames names) {
    for (Definition record : records.derivedFrom("InstAlias")) {
      if (record.findValue("ResultInst").orElse(null) instanceof Value.Dag result
          && result.operator() instanceof Value.Def instruction) {
        String text = record.findString("AsmString").orElse("");
        byInstruction
            .computeIfAbsent(instruction.definition(), key -> new ArrayList<>())
            .add(new Alias(record, text, PatternText.of(result, names)));
      }
    }
    for (Definition record : records.derivedFrom("MnemonicAlias")) {
      record
          .findString("ToMnemonic")
          .filter(to -> !to.isEmpty())
          .ifPresent(to -> byMnemonic.computeIfAbsent(to, key -> new ArrayList<>()).add(record));
    }
  }

  /** In the order of their text. */
  public List<Alias> of(Instruction instruction) {
    List<Alias> own = byInstruction.getOrDefault(instruction.record(), List.of());
    List<Alias> all = new ArrayList<>(own);
    addRenamed(instruction.assembly(), all);
    own.forEach(alias -> addRenamed(alias.asmString(), all));
    all.sort(Comparator.comparing(Alias::asmString).thenComparing(Alias::result));
    return all;
  }

  private void addRenamed(String asmString, List<Alias> all) {
    String spelling = asmString.strip();
    String mnemonic = spelling.split("[\\s$]", 2)[0];
    for (Definition record : byMnemonic.getOrDefault(mnemonic, List.of())) {
      String other = record.findString("FromMnemonic").orElse("");
      all.add(new Alias(record, other + spelling.substring(mnemonic.length()), spelling));
    }
  }
}
