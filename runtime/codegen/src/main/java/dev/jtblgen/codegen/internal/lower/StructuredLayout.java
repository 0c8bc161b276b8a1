package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.BARRIER;
import static dev.jtblgen.mc.select.Operation.BREAK;
import static dev.jtblgen.mc.select.Operation.BREAK_IF;
import static dev.jtblgen.mc.select.Operation.CONTINUE;
import static dev.jtblgen.mc.select.Operation.EARLY_RETURN;
import static dev.jtblgen.mc.select.Operation.ELSE;
import static dev.jtblgen.mc.select.Operation.END_IF;
import static dev.jtblgen.mc.select.Operation.END_LOOP;
import static dev.jtblgen.mc.select.Operation.IF;
import static dev.jtblgen.mc.select.Operation.LOOP;
import static dev.jtblgen.mc.select.Operation.NAMED;
import static dev.jtblgen.mc.select.Operation.RETURN;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.structure.Statement;
import dev.jtblgen.codegen.internal.structure.Structurizer;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts blocks into nested ifs and loops, for a target that has no jumps. The edges between the
 * blocks are those that the constructs really have, so liveness needs no special case.
 */
final class StructuredLayout {
  private record OpenLoop(GraphBlock top, GraphBlock exit) {}

  private final FunctionContext context;
  private final Legalizer graph;
  private final List<LoweredBlock> lowered;
  private final List<GraphBlock> output = new ArrayList<>();
  private final Map<Integer, Variable> flags = new HashMap<>();
  private final Deque<OpenLoop> loops = new ArrayDeque<>();

  /** Whether control can run off the end of the current block. */
  private boolean fallsThrough;

  private StructuredLayout(FunctionContext context, List<LoweredBlock> lowered) {
    this.context = context;
    this.graph = context.graph();
    this.lowered = lowered;
  }

  /** {@code lowered} is in the order of {@code flow}. */
  static List<GraphBlock> arrange(
      FunctionContext context, ControlFlow flow, List<LoweredBlock> lowered) {
    BitSet convergent = new BitSet();
    for (int index = 0; index < lowered.size(); index++) {
      convergent.set(
          index,
          lowered.get(index).body().nodes().stream()
              .anyMatch(node -> node.is(BARRIER) || (node.is(NAMED) && node.hasEffects())));
    }
    List<Statement> program = Structurizer.structure(flow.successorNumbers(), convergent);
    boolean endsInReturn = program.get(program.size() - 1) instanceof Statement.Return;
    StructuredLayout layout = new StructuredLayout(context, lowered);
    layout.start(fresh());
    layout.add(program.subList(0, program.size() - (endsInReturn ? 1 : 0)));
    context.graph().perform(RETURN);
    return layout.output;
  }

  private static GraphBlock fresh() {
    return new GraphBlock("");
  }

  private void start(GraphBlock block) {
    if (fallsThrough) {
      graph.block().successors().add(block);
    }
    output.add(block);
    graph.moveTo(block);
    fallsThrough = true;
  }

  /** Ends the current block with a marker after which control is at {@code target}, if anywhere. */
  private void leave(Operation marker, @Nullable GraphBlock target) {
    graph.perform(marker);
    if (target != null && fallsThrough) {
      graph.block().successors().add(target);
    }
    fallsThrough = false;
  }

  private void add(List<Statement> statements) {
    statements.forEach(this::add);
  }

  private void add(Statement statement) {
    if (statement instanceof Statement.Block block) {
      start(lowered.get(block.block()).body());
      context.setPosition(lowered.get(block.block()).position());
    } else if (statement instanceof Statement.If branch) {
      GraphNode condition = requireNonNull(lowered.get(branch.block()).condition());
      addIf(branch.sense() ? condition : graph.not(condition), branch.then(), branch.otherwise());
    } else if (statement instanceof Statement.IfFlag branch) {
      Condition relation = branch.equal() ? Condition.SETEQ : Condition.SETNE;
      GraphNode condition =
          graph.compare(relation, graph.read(flag(branch.flag())), branch.value());
      addIf(condition, branch.then(), branch.otherwise());
    } else if (statement instanceof Statement.SetFlag set) {
      graph.write(flag(set.flag()), graph.constant(ValueType.I32, set.value()));
    } else if (statement instanceof Statement.Loop loop) {
      addLoop(loop.body());
    } else if (statement instanceof Statement.Break) {
      leave(BREAK, loops.getFirst().exit());
    } else if (statement instanceof Statement.Continue) {
      leave(CONTINUE, loops.getFirst().top());
    } else {
      leave(EARLY_RETURN, null);
    }
  }

  private void addIf(GraphNode condition, List<Statement> then, List<Statement> otherwise) {
    GraphBlock test = graph.block();
    if (then.get(0) instanceof Statement.Break) {
      graph.perform(BREAK_IF, condition);
      test.successors().add(loops.getFirst().exit());
      start(fresh());
      add(otherwise);
      return;
    }
    graph.perform(IF, condition);
    GraphBlock join = fresh();
    GraphBlock other = otherwise.isEmpty() ? join : fresh();
    test.successors().add(other);
    start(fresh());
    add(then);
    if (!otherwise.isEmpty()) {
      leave(ELSE, join);
      start(other);
      add(otherwise);
    }
    start(join);
    graph.perform(END_IF);
  }

  private void addLoop(List<Statement> body) {
    OpenLoop loop = new OpenLoop(fresh(), fresh());
    graph.perform(LOOP);
    start(loop.top());
    loops.push(loop);
    add(body);
    loops.pop();
    leave(END_LOOP, loop.top());
    start(loop.exit());
  }

  private Variable flag(int number) {
    return flags.computeIfAbsent(number, key -> new Variable(ValueType.I32));
  }
}
