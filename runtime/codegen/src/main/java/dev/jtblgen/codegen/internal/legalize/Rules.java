package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.spi.Refusal;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.select.Expander;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which rules are tried for a node that no pattern covers, and in what order. */
final class Rules {
  private record Expansion(Expander.Rule rule, Legalizer graph) implements Rewrite {
    @Override
    public @Nullable GraphNode apply(GraphNode draft) {
      return (GraphNode) rule.apply(draft, new ExpansionFactory(graph, draft));
    }
  }

  private final Legalizer graph;
  private final Legality legality;
  private final LegalTypes types;
  private final IntegerPromoter promoter;
  private final Branches branches;
  private final IntegerSplitter splitter;
  private final MemoryRules memoryRules;
  private final BitRules bitRules;

  // The usual rules are made once, since a lambda costs more than most attempts to apply one.
  private final Map<Operation, List<Rewrite>> expansions = new HashMap<>();
  private final Rewrite promotion;
  private final List<Rewrite> onRegisters;
  private final Rewrite repetition;
  private final Rewrite shortRepetition;
  private final List<Rewrite> general = new ArrayList<>();
  private final List<Rewrite> materializer;

  Rules(Legalizer graph, Legality legality, Branches branches, ValueMaterializer materializer) {
    this.graph = graph;
    this.legality = legality;
    this.types = legality.types();
    this.promoter = new IntegerPromoter(graph, legality);
    this.branches = branches;
    this.splitter = new IntegerSplitter(graph, legality);
    this.memoryRules = new MemoryRules(graph);
    this.bitRules = new BitRules(graph);
    this.promotion = promoter::promoteTypes;
    this.onRegisters =
        List.of(
            it -> new CarryChains(graph, legality).arithmetic(it),
            it -> new Halves(graph, legality).split(it),
            it -> new WordShifts(graph, legality).expand(it));
    this.repetition = it -> new ShiftAddSequences(graph, true).expand(it);
    this.shortRepetition = it -> new ShiftAddSequences(graph, false).expand(it);
    general.add(bitRules::expand);
    general.add(it -> memoryRules.expand(it, types.word(), false));
    if (legality.has(TargetProperty.IS_SINGLE_THREADED)) {
      general.add(it -> memoryRules.expand(it, types.word(), true));
    }
    general.add(it -> new FloatRules(graph).expand(it));
    this.materializer = List.of(materializer::extendOtherwise, materializer::bitcastThroughMemory);
  }

  /**
   * The ways to rebuild a node, best first.
   *
   * @param illegal those of its types that no register holds
   * @param hasLibraryFallback whether to leave out the rules whose code is longer than a library
   *     call
   */
  List<Rewrite> of(GraphNode draft, List<ValueType> illegal, boolean hasLibraryFallback) {
    if (computesWithDoubles(draft) && !hasDoubles()) {
      throw new Unsupported(
          new Refusal.NoDoubles(draft.signature(), legality.library() != Library.NONE));
    }
    boolean isSoftened = false;
    boolean isPromoted = false;
    for (ValueType type : illegal) {
      isSoftened |= types.isSoftened(type);
      isPromoted |= types.isPromoted(type);
      if (!(type.isInteger() || types.isSoftened(type)) || types.widestInteger() == 0) {
        throw new Unsupported(new Refusal.NoRegister(draft.signature(), type, null));
      }
    }
    List<Rewrite> rules = new ArrayList<>();
    List<Rewrite> lastResorts = new ArrayList<>();
    if (hasLibraryFallback && draft.is(Operation.UDIV) && !isPromoted) {
      addWidenings(draft, rules, rules);
      return rules;
    }
    if (hasLibraryFallback && legality.combines() && lacksMultiplier(draft)) {
      rules.add(it -> new ShiftAddSequences(graph, false).multiplyWide(it));
      return rules;
    }
    if (hasLibraryFallback && isLongProduct(draft)) {
      return rules;
    }
    if (BitRules.isOdd(draft, illegal.isEmpty())) {
      addWidenings(draft, rules, rules);
      rules.add(bitRules::expandOdd);
      return rules;
    }
    if (illegal.isEmpty()) {
      if (SpaceAccesses.isOne(draft)) {
        rules.add(it -> SpaceAccesses.build(graph, it));
      }
      addWidenings(draft, rules, lastResorts);
      if (draft.is(Operation.SETCC) && draft.type().lanes() == 1 && !draft.hasType(ValueType.I1)) {
        // The expansions of comparisons are written for truth values, and are tried on those.
        lastResorts.add(0, branches::valueInOtherType);
        return lastResorts;
      }
      if (draft.is(Operation.SELECT) && graph.branches().isPresent()) {
        rules.add(branches::select);
      }
      rules.addAll(onRegisters);
      rules.add(hasLibraryFallback ? shortRepetition : repetition);
    } else if (isSoftened) {
      rules.add(it -> new FloatSoftener(graph, types).soften(it));
      if (!draft.is(Operation.SETCC) && types.isPromoted(IntegerPromoter.operatingType(draft))) {
        rules.add(promotion);
      } else if (isNarrowConversion(draft)) {
        rules.add(it -> promoter.widen(it, ValueType.I32));
      }
    } else if (isPromoted) {
      rules.add(promotion);
    } else if (illegal.size() == 1
        && MemoryRules.hasAddressWiderThan(draft, types.widestInteger())) {
      rules.add(memoryRules::withAddressInPair);
    } else {
      if (legality.library() != Library.NONE) {
        rules.add(it -> new WordShifts(graph, legality).expand(it));
      }
      rules.add(it -> new CarryChains(graph, legality).arithmetic(it));
      rules.add(splitter::split);
    }
    rules.addAll(expansionsOf(draft.operation()));
    rules.addAll(lastResorts);
    rules.addAll(materializer);
    return rules;
  }

  /** The {@code Expansion} records, and then the rules that a fixed tree cannot say. */
  private List<Rewrite> expansionsOf(Operation operation) {
    List<Rewrite> rules = expansions.get(operation);
    if (rules == null) {
      rules = new ArrayList<>();
      for (Expander.Rule rule : legality.expander().rulesFor(operation)) {
        rules.add(new Expansion(rule, graph));
      }
      rules.addAll(general);
      expansions.put(operation, rules);
    }
    return rules;
  }

  /**
   * Whether this converts between a float and a byte, which neither the library nor an expansion
   * does.
   */
  private boolean isNarrowConversion(GraphNode draft) {
    boolean isNarrow = IntegerPromoter.operatingType(draft).bits() == Byte.SIZE;
    return switch (draft.operation()) {
      case SINT_TO_FP, UINT_TO_FP ->
          isNarrow && legality.library().has(draft.operation(), draft.type());
      case FP_TO_SINT, FP_TO_UINT ->
          isNarrow && legality.library().has(draft.operation(), ValueType.I32);
      default -> false;
    };
  }

  /** Whether this multiplies integers of several pairs, which takes dozens of narrow products. */
  private boolean isLongProduct(GraphNode draft) {
    ValueType word = ValueType.integer(types.widestInteger());
    return draft.is(Operation.MUL)
        && draft.type().bits() > word.bits()
        && types.isPair(word)
        && !legality.coversBinary(Operation.MULHU, word);
  }

  /** Whether this is a product of several words, on a machine with no multiply instruction. */
  private boolean lacksMultiplier(GraphNode draft) {
    return draft.is(Operation.MUL)
        && draft.type().bits() > types.widestInteger()
        && types.integers().stream().noneMatch(it -> legality.coversBinary(Operation.MUL, it));
  }

  /** Whether a routine for a wider type is better than the long expansion of a narrow one. */
  private boolean isLeftToRoutine(GraphNode draft, ValueType wide) {
    boolean isLong =
        draft.operation().isDivision() || (draft.is(Operation.MUL) && !draft.operand(1).isNumber());
    return isLong
        && legality.library().has(draft.operation(), wide)
        && !legality.library().has(draft.operation(), draft.type());
  }

  private static boolean computesWithDoubles(GraphNode draft) {
    boolean hasDouble = draft.hasType(ValueType.F64);
    for (int at = 0; at < draft.operandCount(); at++) {
      hasDouble |= draft.operand(at).hasType(ValueType.F64);
    }
    return hasDouble && !FloatSoftener.isMove(draft);
  }

  /** Whether doubles can be added. If not, even the rules that need only integers are refused. */
  private boolean hasDoubles() {
    return legality.library().has(Operation.FADD, ValueType.F64)
        || legality.coversBinary(Operation.FADD, ValueType.F64);
  }

  /**
   * Doing the operation in a wider type beats an expansion if the wider one has an instruction. It
   * always does for truth values, which the expansions of arithmetic are not written for.
   */
  private void addWidenings(GraphNode draft, List<Rewrite> preferred, List<Rewrite> lastResorts) {
    ValueType narrow = IntegerPromoter.operatingType(draft);
    if (!narrow.isInteger() || narrow.bits() >= types.widestInteger()) {
      return;
    }
    for (ValueType wide : types.widerThan(narrow)) {
      boolean isUniform = draft.operands().stream().allMatch(each -> each.hasType(draft.type()));
      boolean isPreferred =
          isUniform
              && draft.detail() == Detail.NONE
              && (narrow.bits() == 1
                  || isLeftToRoutine(draft, wide)
                  || legality.covers(
                      draft.operation(), wide, Collections.nCopies(draft.operandCount(), wide)));
      (isPreferred ? preferred : lastResorts).add(it -> promoter.widen(it, wide));
    }
  }
}
