package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.encode.Fixup;
import dev.jtblgen.mc.internal.encode.OperandMismatch;
import dev.jtblgen.mc.internal.encode.ResolvedOperand;
import dev.jtblgen.mc.internal.encode.Value;
import dev.jtblgen.mc.internal.relocate.PlannedRelocation;
import dev.jtblgen.mc.internal.table.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses among the candidates of an instruction, and says why if none fits. */
final class CandidateSelector {
  /** The code of an instruction, and in an object the relocations of its open fields. */
  record Lowered(List<Encoding> code, List<PlannedRelocation> relocations) {
    int size() {
      return Encoding.sizeOf(code);
    }
  }

  private final Unit unit;
  private final Evaluator evaluator;

  CandidateSelector(Unit unit, Evaluator evaluator) {
    this.unit = unit;
    this.evaluator = evaluator;
  }

  /** Whether only encoding tells the size, as it does for a compression or a hook's expansion. */
  private boolean sizeVaries(Item.Instruction instruction) {
    return unit.table.compressor.compressesAny() || !instruction.chosen().option().isEncoded();
  }

  /** Drops the candidates that read a register as a symbol, unless they are all there is. */
  void prepare(Item.Instruction instruction) {
    List<Candidate> plain =
        instruction.candidates.stream()
            .filter(it -> unit.vocabulary.registerAsSymbol(it).isEmpty())
            .toList();
    instruction.candidates = plain.isEmpty() ? instruction.candidates : plain;
    instruction.size = sizeVaries(instruction) ? 0 : instruction.chosen().size();
  }

  boolean mayGrow(Item.Instruction instruction) {
    return (instruction.candidates.size() > 1 || sizeVaries(instruction))
        && !instruction.chosen().isConstant();
  }

  /** Moves on to the first candidate that fits where the instruction is now. */
  boolean advance(Item.Instruction instruction) {
    List<Candidate> candidates = instruction.candidates;
    int best = instruction.choice;
    boolean isFound = false;
    for (int index = best; index < candidates.size() && candidates.size() > 1; index++) {
      Candidate candidate = candidates.get(index);
      Lowered lowered = candidate.isAvailable() ? attempt(candidate, instruction) : null;
      if (lowered == null) {
        continue;
      }
      best = !isFound || candidate.size() > candidates.get(best).size() ? index : best;
      isFound = true;
      // An unresolved symbol may have any value. So the search goes on to the longest form, unless
      // this form can hold every value.
      if (unit.output == Output.OBJECT
          ? lowered.relocations().stream().allMatch(PlannedRelocation::takesAnyAddress)
          : candidate.references().allMatch(it -> evaluator.valueOf(it).isKnown())) {
        best = index;
        break;
      }
    }
    boolean hasMoved = best != instruction.choice;
    instruction.choice = best;
    long before = instruction.size;
    // Compression and hooks decide a size as they encode. The size never shrinks, so that layout
    // terminates.
    instruction.size =
        sizeVaries(instruction)
            ? Math.max(before, sizeAt(instruction.chosen(), instruction))
            : instruction.chosen().size();
    return hasMoved || instruction.size != before;
  }

  /** How many bytes a candidate has where the instruction is, or -1 if it does not fit there. */
  private int sizeAt(Candidate candidate, Item.Instruction instruction) {
    Lowered lowered = attempt(candidate, instruction);
    return lowered == null ? -1 : lowered.size();
  }

  private @Nullable Lowered attempt(Candidate candidate, Item.Instruction instruction) {
    try {
      return lower(candidate, instruction, instruction.mayCompress);
    } catch (OperandMismatch | SourceError reportedLater) {
      return null;
    }
  }

  private Lowered lower(Candidate candidate, Item.Instruction instruction, boolean mayCompress) {
    try {
      return lower(candidate, instruction.site(), mayCompress, false);
    } catch (OperandMismatch mismatch) {
      if (unit.output != Output.OBJECT) {
        throw mismatch;
      }
      // If no relocation type fits, a global label in the same section is resolved directly.
      return lower(candidate, instruction.site(), mayCompress, true);
    }
  }

  private Lowered lower(
      Candidate candidate, Evaluator.Site site, boolean mayCompress, boolean bindsGlobals) {
    if (unit.output == Output.IMAGE && unit.lowering.needsLinker(candidate.form())) {
      throw new OperandMismatch(-1, "needs a linker; use -filetype=obj");
    }
    List<ResolvedOperand> actuals = new ArrayList<>();
    for (Candidate.Argument argument : candidate.arguments()) {
      Expression expression = argument.expression();
      ResolvedOperand actual = ResolvedOperand.of(argument.operand(), actuals.size());
      if (expression != null) {
        ImmediateRange range = candidate.form().rangeOf(actuals.size());
        boolean isRelative = range != null && range.isRelative();
        Value value =
            isRelative || (range == null && bindsGlobals)
                ? evaluator.evaluate(expression, site, bindsGlobals)
                : evaluator.evaluatePointer(expression, site);
        actual = actual.with(isRelative ? Evaluator.asTarget(expression, value) : value);
      }
      actuals.add(actual);
    }
    List<Encoding> code =
        unit.lowering.lower(candidate.form(), actuals, site.address(), mayCompress);
    if (!candidate.missing().isEmpty()) {
      throw new OperandMismatch(-1, "needs " + candidate.missing());
    }
    List<Fixup> fixups = Encoding.fixupsOf(code);
    return new Lowered(code, fixups.isEmpty() ? List.of() : unit.types().forCode(fixups));
  }

  /** The code of the chosen candidate, once every label has its place. */
  Lowered finish(Item.Instruction instruction) {
    Candidate chosen = instruction.chosen();
    Optional<Expression.Reference> register =
        unit.vocabulary
            .registerAsSymbol(chosen)
            .filter(it -> !it.symbol().isDefined() && !it.symbol().isDeclared);
    if (register.isPresent()) {
      Expression.Reference found = register.get();
      throw new SourceError(
          found.start(),
          found.end(),
          "expected a number or a label, not the register '" + found.symbol().name + "'");
    }
    boolean isLocal = isBranch(chosen.form());
    chosen.references().forEach(reference -> evaluator.requireDefined(reference, isLocal));
    try {
      Lowered code = lower(chosen, instruction, instruction.mayCompress);
      if (code.size() != instruction.size) {
        code = lower(chosen, instruction, false);
      }
      if (code.size() != instruction.size) {
        throw new SourceError(
            instruction.start, instruction.mnemonicEnd, "the size of this does not settle");
      }
      return code;
    } catch (OperandMismatch mismatch) {
      throw explain(instruction, mismatch);
    }
  }

  private static boolean isBranch(Form form) {
    return !form.descriptor.has(InstructionFlag.IS_CALL)
        && IntStream.range(0, form.operands.size())
            .mapToObj(form::rangeOf)
            .anyMatch(range -> range != null && range.isRelative());
  }

  /**
   * The error of the candidate that came nearest to matching. On a tie, it is that of the longest,
   * which accepts the most.
   */
  private SourceError explain(Item.Instruction instruction, OperandMismatch ofChosen) {
    Candidate nearest = instruction.chosen();
    OperandMismatch reason = ofChosen;
    for (Candidate candidate : instruction.candidates) {
      try {
        lower(candidate, instruction, false);
      } catch (OperandMismatch mismatch) {
        if (nearness(candidate, mismatch) >= nearness(nearest, reason)) {
          nearest = candidate;
          reason = mismatch;
        }
      }
    }
    String name =
        instruction.mnemonic.isEmpty() ? nearest.form().name() : "'" + instruction.mnemonic + "'";
    if (reason.operand < 0) {
      return new SourceError(
          instruction.start, instruction.mnemonicEnd, name + " " + reason.reason);
    }
    Candidate.Argument argument = nearest.arguments().get(reason.operand);
    String subject = argument.ordinal() == 0 ? "an operand" : "operand " + argument.ordinal();
    return new SourceError(
        argument.start(), argument.end(), subject + " of " + name + " " + reason.reason);
  }

  private static int nearness(Candidate candidate, OperandMismatch mismatch) {
    if (mismatch.operand < 0) {
      // The operands matched, and then a missing feature or a hook refused the instruction.
      return candidate.missing().isEmpty() && !candidate.option().isEncoded()
          ? 0
          : Integer.MAX_VALUE;
    }
    Candidate.Argument argument = candidate.arguments().get(mismatch.operand);
    boolean isRegister = argument.operand() instanceof MachineOperand.PhysicalRegister;
    return (candidate.isAvailable() ? 1 << 20 : 0)
        + (isRegister ? 0 : 1 << 10)
        + (LiteralPools.isNeededBy(candidate) ? 1 << 9 : 0)
        + argument.ordinal();
  }
}
