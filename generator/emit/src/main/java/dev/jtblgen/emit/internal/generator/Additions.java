package dev.jtblgen.emit.internal.generator;

import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.tables.InstructionEmitter;
import dev.jtblgen.emit.internal.tables.RegisterEmitter;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.common.Layer;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import dev.jtblgen.model.internal.subtarget.SubtargetParts;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What an extension adds to a bundled description. The stock classes serve for all the rest, which
 * is checked by comparing the two models: a {@code let} or a changed copy of a file can alter any
 * record.
 */
record Additions(
    TargetTypes.Stock stock,
    SubtargetModel subtarget,
    InstructionModel instructions,
    SelectionModel selection) {
  /** The description does more than add. The message says what it changes. */
  static final class Impossible extends Exception {
    private static final long serialVersionUID = 1;

    Impossible(String what) {
      super(what, null, false, false);
    }
  }

  /** Compares an extension with {@code base}, whose classes are in {@code packageName}. */
  static Additions of(TargetModel whole, TargetModel base, String packageName) throws Impossible {
    TargetTypes types = new TargetTypes(packageName, base.name(), false);
    SubtargetModel features = base.subtarget().orElseThrow();
    InstructionModel instructions = base.instructions().orElseThrow();
    TargetTypes.Stock stock =
        new TargetTypes.Stock(
            types,
            namesOf(instructions.instructions(), Instruction::name),
            namesOf(features.features(), SubtargetModel.Feature::name),
            namesOf(instructions.enumerations(), OperandEnum::name));
    require(
        RegisterEmitter.emit(whole.registers().orElseThrow(), types)
            .equals(RegisterEmitter.emit(base.registers().orElseThrow(), types)),
        "the registers");
    require(whole.calls().equals(base.calls()), "the calling conventions");
    require(whole.hooks().equals(base.hooks()), "the hooks");
    require(whole.assembly().isEmpty(), "the encodings");
    return new Additions(
        stock,
        SubtargetParts.added(whole.subtarget().orElseThrow(), features)
            .orElseThrow(() -> new Impossible("a stock feature, processor or attribute")),
        instructions(whole.instructions().orElseThrow(), instructions, stock),
        selection(whole.selection().orElseThrow(), base.selection().orElseThrow()));
  }

  private static InstructionModel instructions(
      InstructionModel whole, InstructionModel base, TargetTypes.Stock stock) throws Impossible {
    var byIsStock =
        whole.instructions().stream()
            .collect(Collectors.partitioningBy(each -> stock.opcodes().contains(each.name())));
    InstructionModel kept =
        new InstructionModel(
            byIsStock.getOrDefault(true, List.of()),
            whole.flagFields(),
            whole.enumerations().stream()
                .filter(each -> stock.enumerations().contains(each.name()))
                .toList(),
            whole.relocations(),
            whole.encodedOperands(),
            whole.hasLazyOpcodes());
    require(
        InstructionEmitter.haveSameCode(kept, base, stock.types()),
        "a stock instruction, enumeration, relocation or the layout of TSFlags");
    return new InstructionModel(
        byIsStock.getOrDefault(false, List.of()),
        whole.flagFields(),
        whole.enumerations(),
        List.of(),
        Map.of(),
        false);
  }

  private static SelectionModel selection(SelectionModel whole, SelectionModel base)
      throws Impossible {
    SelectionModel kept = whole.only(layer -> layer == Layer.TARGET);
    require(
        kept.patterns().equals(base.patterns())
            && kept.expansions().equals(base.expansions())
            && StandardExpansions.serve(whole)
            && whole.predicates().entrySet().containsAll(base.predicates().entrySet()),
        "a stock pattern or expansion");
    return whole.only(layer -> layer == Layer.EXTENSION);
  }

  private static void require(boolean isUnchanged, String what) throws Impossible {
    if (!isUnchanged) {
      throw new Impossible(what);
    }
  }

  private static <T> Set<String> namesOf(List<T> all, Function<T, String> name) {
    return all.stream().map(name).collect(Collectors.toUnmodifiableSet());
  }
}
