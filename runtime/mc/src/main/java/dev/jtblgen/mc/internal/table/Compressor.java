package dev.jtblgen.mc.internal.table;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.ImmediateRange;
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
  private record Rule(
      Form owner, Step from, Step to, Form source, Form result, boolean isShortening) {}

  private final StepMatcher matcher;
  private final boolean hasRules;
  private final Map<Opcode, List<Rule>> shortening = new HashMap<>();
  private final Map<Opcode, List<Rule>> lengthening = new HashMap<>();

  /** Of the rules that fit, the first of {@code compressions} is taken. */
  Compressor(RegisterInfo registers, List<Form> compressions, Function<Opcode, Form> formOf) {
    this.matcher = new StepMatcher(registers);
    this.hasRules = !compressions.isEmpty();
    for (Form each : compressions) {
      Step whole = each.steps.get(0);
      Step compressed = requireNonNull(each.compressed);
      Form longForm = formOf.apply(whole.opcode());
      Form shortForm = formOf.apply(compressed.opcode());
      if (each.missing.isEmpty()) {
        add(new Rule(each, whole, compressed, longForm, shortForm, true));
      }
      if (each.missing.isEmpty() && each.priority > 0) {
        add(new Rule(each, compressed, whole, shortForm, longForm, false));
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

  /** Whether the description has a {@code CompressPat}, whatever the subtarget. */
  public boolean hasRules() {
    return hasRules;
  }

  /** Whether any {@code CompressPat} applies to this subtarget. */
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

  /** As in llvm-mc, uncompressing checks an immediate only against the long instruction. */
  private @Nullable MachineInstruction apply(Rule rule, MachineInstruction instruction) {
    int[] places = matcher.match(rule.owner(), rule.from(), instruction, false);
    if (places == null) {
      return null;
    }
    List<Step.Source> sources = rule.to().sources();
    MachineOperand[] operands = new MachineOperand[sources.size()];
    for (int place = 0; place < operands.length; place++) {
      if (sources.get(place) instanceof Step.Copied copied) {
        int from = places[copied.index()];
        operands[place] =
            moved(
                instruction.operand(from),
                rule.source().rangeOf(from),
                rule.result().rangeOf(place));
        if (rule.isShortening()
            && !StepMatcher.isValid(rule.owner(), copied.index(), operands[place])) {
          return null;
        }
      } else {
        operands[place] = ((Step.Fixed) sources.get(place)).operand();
      }
      if (!StepMatcher.isValid(rule.result(), place, operands[place])) {
        return null;
      }
    }
    return MachineInstruction.of(rule.to().opcode(), operands);
  }

  /** The two forms of a branch may count their distances from different places. */
  private static MachineOperand moved(
      MachineOperand operand, @Nullable ImmediateRange from, @Nullable ImmediateRange to) {
    return from != null
            && to != null
            && from.origin() != to.origin()
            && operand instanceof MachineOperand.Immediate distance
        ? new MachineOperand.Immediate(distance.value() + from.origin() - to.origin())
        : operand;
  }
}
