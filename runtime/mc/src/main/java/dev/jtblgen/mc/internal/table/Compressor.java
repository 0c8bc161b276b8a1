package dev.jtblgen.mc.internal.table;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies the {@code CompressPat} records of a subtarget, in either direction. Thread-safe. */
public final class Compressor {
  private record Rule(Form owner, Step from, Step to, Form result, boolean isShortening) {}

  private final StepMatcher matcher;
  private final Map<Opcode, List<Rule>> shortening = new HashMap<>();
  private final Map<Opcode, List<Rule>> lengthening = new HashMap<>();

  /** Of the rules that fit, the first of {@code compressions} is taken. */
  Compressor(RegisterInfo registers, List<Form> compressions, Function<Opcode, Form> formOf) {
    this.matcher = new StepMatcher(registers);
    for (Form each : compressions) {
      Step whole = each.steps.get(0);
      Step compressed = requireNonNull(each.compressed);
      if (each.missing.isEmpty()) {
        add(new Rule(each, whole, compressed, formOf.apply(compressed.opcode()), true));
      }
      if (each.missing.isEmpty() && each.priority > 0) {
        add(new Rule(each, compressed, whole, formOf.apply(whole.opcode()), false));
      }
    }
  }

  private void add(Rule rule) {
    if (rule.result().missing.isEmpty()) {
      (rule.isShortening() ? shortening : lengthening)
          .computeIfAbsent(rule.from().opcode(), key -> new ArrayList<>())
          .add(rule);
    }
  }

  public boolean compressesAny() {
    return !shortening.isEmpty();
  }

  /** The short form of an instruction, or null if it has none. */
  public @Nullable MachineInstruction compress(MachineInstruction instruction) {
    return first(shortening.get(instruction.opcode()), instruction);
  }

  /** What a short instruction stands for, or null if it is not one. */
  public @Nullable MachineInstruction uncompress(MachineInstruction instruction) {
    return first(lengthening.get(instruction.opcode()), instruction);
  }

  private @Nullable MachineInstruction first(
      @Nullable List<Rule> rules, MachineInstruction instruction) {
    for (int index = 0; rules != null && index < rules.size(); index++) {
      Rule rule = rules.get(index);
      MachineInstruction result = apply(rule, instruction);
      if (result != null) {
        return result;
      }
    }
    return null;
  }

  /** A number that was decoded need only suit the long instruction, as in llvm-mc. */
  private @Nullable MachineInstruction apply(Rule rule, MachineInstruction instruction) {
    int[] places = matcher.match(rule.owner(), rule.from(), instruction, rule.isShortening());
    if (places == null) {
      return null;
    }
    List<Step.Source> sources = rule.to().sources();
    MachineOperand[] operands = new MachineOperand[sources.size()];
    for (int place = 0; place < operands.length; place++) {
      operands[place] =
          sources.get(place) instanceof Step.Copied copied
              ? instruction.operand(places[copied.index()])
              : ((Step.Fixed) sources.get(place)).operand();
      if (!StepMatcher.isValid(rule.result(), place, operands[place])) {
        return null;
      }
    }
    return MachineInstruction.of(rule.to().opcode(), operands);
  }
}
