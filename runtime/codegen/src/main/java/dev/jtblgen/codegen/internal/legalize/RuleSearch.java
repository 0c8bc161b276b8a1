package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.spi.OperationSignature;
import dev.jtblgen.codegen.spi.Refusal;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.LibraryCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries the rules for each node of one {@link Legalizer}, and undoes what a failed one made. */
final class RuleSearch {
  private final Legalizer graph;
  private final Legality legality;
  private final LegalTypes types;
  private final Rules rules;
  private final ValueMaterializer materializer;
  private final Set<OperationSignature> beingRewritten = new HashSet<>();
  private final Set<String> routines = new TreeSet<>();
  private Library.@Nullable Caller caller;

  /**
   * Set while a library routine is the fallback: only short inline code that calls no routine is
   * then accepted.
   */
  private boolean hasLibraryFallback;

  private @Nullable Position firstDemotion;

  RuleSearch(
      Legalizer graph, Legality legality, Branches branches, ValueMaterializer materializer) {
    this.graph = graph;
    this.legality = legality;
    this.types = legality.types();
    this.rules = new Rules(graph, legality, branches, materializer);
    this.materializer = materializer;
  }

  void callLibraryThrough(Library.Caller calls) {
    caller = calls;
  }

  Set<String> routines() {
    return routines;
  }

  /** What the user should know of the nodes built so far. */
  List<String> warnings() {
    if (firstDemotion == null) {
      return List.of();
    }
    String reason = legality.name() + " has no doubles, so this function computes with floats";
    return List.of(firstDemotion.render("warning", reason));
  }

  /** Appends a node if it is covered, and else what the first rule that works makes of it. */
  GraphNode rewrite(GraphNode draft, @Nullable Rewrite lastResort) {
    graph.place(draft);
    List<ValueType> illegal = graph.illegalTypes(draft);
    boolean isIrregular = MemoryRules.isIrregular(draft) && !isTolerated(draft, illegal);
    if (illegal.isEmpty() && !isIrregular && graph.isCovered(draft)) {
      return graph.append(materializer.withComputedConstants(draft));
    }
    // Irregularity is part of the signature, so an aligned access of the same type is no cycle.
    OperationSignature signature = draft.signature(isIrregular);
    boolean isOutermost = beingRewritten.isEmpty();
    // Meeting the same operation again means that the rules form a cycle.
    if (!beingRewritten.add(signature)) {
      throw new Unsupported(signature);
    }
    try {
      List<Rewrite> ways =
          isIrregular
              ? List.of(it -> new MemoryRules(graph).regularize(it, types))
              : rulesOrRoutine(draft, illegal);
      if (ConstantDivision.matches(draft)) {
        ways = new ArrayList<>(ways);
        ways.add(0, it -> ConstantDivision.rewrite(graph, it));
      }
      if (lastResort != null) {
        ways = new ArrayList<>(ways);
        ways.add(lastResort);
      }
      return firstThatWorks(ways, draft, signature);
    } catch (Unsupported failure) {
      Unsupported own =
          illegal.isEmpty() && !isIrregular ? new Unsupported(failure.refusal, signature) : failure;
      throw isOutermost ? graph.refuse(own.asRefusalOf(signature)) : own;
    } finally {
      beingRewritten.remove(signature);
    }
  }

  /** Whether an under-aligned access may be treated as an aligned one. */
  private boolean isTolerated(GraphNode access, List<ValueType> illegal) {
    return types.allowsUnaligned(access.access().type(), access.access().alignment())
        && (!illegal.isEmpty() || graph.isCovered(access));
  }

  private List<Rewrite> rulesOrRoutine(GraphNode draft, List<ValueType> illegal) {
    LibraryCall routine = legality.library().find(draft);
    Library.Caller calls = caller;
    if (routine == null
        || calls == null
        || hasLibraryFallback
        || Stream.concat(Stream.of(routine.result()), routine.operands().stream())
            .anyMatch(type -> type.bits() > 1 && types.isPromoted(type))) {
      return rulesFor(draft, illegal);
    }
    return List.of(
        unused -> {
          hasLibraryFallback = true;
          try {
            return firstThatWorks(rulesFor(draft, illegal), draft, draft.signature());
          } finally {
            hasLibraryFallback = false;
          }
        },
        unused -> {
          routines.add(routine.name());
          // Splitting the arguments may need this same operation, but only with constants, so that
          // is no cycle.
          Set<OperationSignature> outer = Set.copyOf(beingRewritten);
          beingRewritten.clear();
          try {
            return legality.library().call(routine, draft, graph, calls);
          } finally {
            beingRewritten.addAll(outer);
          }
        });
  }

  private List<Rewrite> rulesFor(GraphNode draft, List<ValueType> illegal) {
    if (types.demotesDoubles() && illegal.contains(ValueType.F64)) {
      if (!FloatSoftener.isMove(draft)) {
        // An expansion that goes through doubles relies on their precision.
        if (beingRewritten.size() > 1) {
          throw new Unsupported(draft.signature());
        }
        firstDemotion = firstDemotion == null ? draft.position() : firstDemotion;
      }
      return List.of(it -> new DoubleDemoter(graph).demote(it));
    }
    return rules.of(draft, illegal, hasLibraryFallback);
  }

  private GraphNode firstThatWorks(
      List<Rewrite> ways, GraphNode draft, OperationSignature signature) {
    int nodeCount = graph.block().nodes().size();
    int sharedCount = graph.sharedCount();
    Refusal cause = null;
    OperationSignature missing = null;
    for (Rewrite rule : ways) {
      try {
        GraphNode result = rule.apply(draft);
        if (result != null) {
          return result;
        }
      } catch (Unsupported failure) {
        cause = cause == null ? failure.refusal : cause;
        missing = missing == null ? failure.missing : missing;
        graph.undo(nodeCount, sharedCount);
      }
    }
    throw new Unsupported(
        cause instanceof Refusal.NoRegister ? cause : new Refusal.NoInstruction(signature, null),
        missing);
  }
}
