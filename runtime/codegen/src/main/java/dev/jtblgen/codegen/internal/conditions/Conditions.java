package dev.jtblgen.codegen.internal.conditions;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Asks the patterns which selects and conditions need branches, and rewrites those. */
public final class Conditions {
  private static final Map<String, Predicate> EXTREMES =
      Map.of(
          "smax",
          Predicate.SGT,
          "smin",
          Predicate.SLT,
          "umax",
          Predicate.UGT,
          "umin",
          Predicate.ULT);

  private static final List<Operation> SHIFTS =
      List.of(Operation.SHL, Operation.SRA, Operation.SRL);

  private final Legality legality;
  private final ModuleLayout layout;
  private final boolean predicates;
  private final Map<List<Object>, Boolean> answers = new ConcurrentHashMap<>();

  private Conditions(Legality legality, ModuleLayout layout, boolean predicates) {
    this.predicates = predicates;
    this.legality = legality;
    this.layout = layout;
  }

  /**
   * Does nothing at level 0, or if registers hold truth values.
   *
   * @param predicates whether a branch around a few instructions will become conditions on them
   */
  public static void run(ModuleContext context, Legality legality, boolean predicates) {
    if (context.optimizationLevel() == 0 || scratch(legality).branches().isEmpty()) {
      return;
    }
    context.forEachFunction(new Conditions(legality, context.layout(), predicates)::rewrite);
  }

  private static Legalizer scratch(Legality legality) {
    return new Legalizer(legality, new GraphBlock(""));
  }

  private void rewrite(IrFunction function) {
    function.instructions(Opcode.CALL).forEach(this::expose);
    ValueType word = ValueType.integer(legality.types().widestInteger());
    if (Integer.bitCount(word.bits()) == 1
        && !function.isOptimizedForSize()
        && SHIFTS.stream().allMatch(shift -> legality.coversBinary(shift, word))) {
      WideShifts.run(function, word.bits());
    }
    SelectBranches.run(function.instructions(Opcode.SELECT), this::needsBranch);
    // With flags, a chain of comparisons needs only one branch.
    ShortCircuits.run(
        function, legality.flags().isEmpty() ? 2 * legality.types().widestInteger() : 0);
  }

  /** Writes an intrinsic as selects, if it has no instruction and those are shorter. */
  private void expose(Instruction call) {
    String family = call.intrinsicFamily();
    if (family.isEmpty() || !(call.type() instanceof Type.Int type) || type.bits() == 1) {
      return;
    }
    IrBuilder builder = IrBuilder.before(call);
    List<Value> operands = call.arguments();
    Predicate extreme = EXTREMES.get(family);
    if (extreme != null && branches(Operation.valueOf(family.toUpperCase(Locale.ROOT)), call)) {
      Value isFirst = builder.compare(extreme, operands.get(0), operands.get(1));
      call.replaceWith(builder.select(isFirst, operands.get(0), operands.get(1)));
    } else if (family.equals("abs") && branches(Operation.SELECT, call) && !hasAbs()) {
      Value zero = Constant.zero(type);
      Value isNegative = builder.compare(Predicate.SLT, operands.get(0), zero);
      Value negated = builder.binary(Opcode.SUB, zero, operands.get(0));
      call.replaceWith(builder.select(isNegative, negated, operands.get(0)));
    } else if ((family.equals("scmp") || family.equals("ucmp")) && !legality.flags().isEmpty()) {
      Predicate less = family.equals("scmp") ? Predicate.SLT : Predicate.ULT;
      Value isLess = builder.compare(less, operands.get(0), operands.get(1));
      Value isMore = builder.compare(less.swapped(), operands.get(0), operands.get(1));
      Value rest = builder.resize(isMore, type, false);
      call.replaceWith(builder.select(isLess, Constant.integer(type, -1), rest));
    }
  }

  private boolean hasAbs() {
    return legality.types().integers().stream()
        .anyMatch(type -> legality.covers(Operation.ABS, type, List.of(type)));
  }

  private boolean needsBranch(Instruction select) {
    Type type = select.type();
    boolean isScalar =
        type instanceof Type.Int integer
            ? integer.bits() > 1
            : type instanceof Type.Pointer || type instanceof Type.Floating;
    return isScalar
        && !(select.operand(0) instanceof Constant)
        && branches(Operation.SELECT, select);
  }

  /** Whether the legalizer would make a branch of an operation of this instruction's type. */
  private boolean branches(Operation operation, Instruction instruction) {
    return answers.computeIfAbsent(
        List.of(operation, instruction.type()),
        key -> {
          Legalizer graph = scratch(legality);
          try {
            ValueType type = layout.scalar(instruction.type(), instruction.position());
            GraphNode left = graph.read(new Variable(type));
            GraphNode right = graph.read(new Variable(type));
            if (operation == Operation.SELECT) {
              GraphNode word = graph.read(new Variable(graph.wordsOf(layout.pointer()).get(0)));
              graph.select(graph.compare(Condition.SETEQ, word, 0), left, right);
            } else {
              graph.apply(operation, left, right);
            }
          } catch (IrException refused) {
            // Lowering will refuse it too, with its place.
            return false;
          }
          // An earlier branch may only give the value of the comparison, which nothing will need.
          GraphNode last = graph.block().nodes().get(graph.block().nodes().size() - 1);
          return last.is(Operation.BRANCHING_SELECT) || (predicates && last.is(Operation.SELECT));
        });
  }
}
