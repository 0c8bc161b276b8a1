package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Condition.SETGT;
import static dev.jtblgen.mc.select.Condition.SETNE;
import static dev.jtblgen.mc.select.Condition.SETUGT;
import static dev.jtblgen.mc.select.Condition.SETULE;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.FADD;
import static dev.jtblgen.mc.select.Operation.FMA;
import static dev.jtblgen.mc.select.Operation.FMAXNUM;
import static dev.jtblgen.mc.select.Operation.FMINNUM;
import static dev.jtblgen.mc.select.Operation.FMUL;
import static dev.jtblgen.mc.select.Operation.FRINT;
import static dev.jtblgen.mc.select.Operation.FSHL;
import static dev.jtblgen.mc.select.Operation.FSHR;
import static dev.jtblgen.mc.select.Operation.NAMED;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.ROTL;
import static dev.jtblgen.mc.select.Operation.ROTR;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.TRAP;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Branches;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Lowers a call of an {@code llvm.} function. One that is not known here is left to the patterns.
 */
final class IntrinsicLowering {
  private final FunctionContext context;
  private final Legalizer graph;
  private final Instruction call;
  private final List<List<GraphNode>> arguments;

  IntrinsicLowering(FunctionContext context, Instruction call, List<List<GraphNode>> arguments) {
    this.context = context;
    this.graph = context.graph();
    this.call = call;
    this.arguments = arguments;
  }

  List<GraphNode> lower(IrFunction callee) {
    String name = callee.intrinsicFamily();
    return switch (name) {
      case "abs", "bitreverse", "bswap", "ctlz", "ctpop", "cttz", "fabs" -> each(named(name), 1);
      case "ceil", "floor", "rint", "round", "sqrt", "trunc" -> each(named("f" + name), 1);
      case "nearbyint", "roundeven" -> each(FRINT, 1);
      case "smax", "smin", "umax", "umin", "sadd.sat", "ssub.sat", "uadd.sat", "usub.sat" ->
          each(named(name.replace(".", "")), 2);
      case "copysign", "maximum", "maxnum", "minimum", "minnum" -> each(named("f" + name), 2);
      case "maximumnum", "minimumnum" ->
          Lanes.map(arguments, lane -> withOrderedZeros(name.startsWith("max"), lane));
      case "fma" -> each(FMA, 3);
      case "fshl", "fshr" -> Lanes.map(arguments, lane -> funnel(name.equals("fshl"), lane));
      case "llrint", "lrint" -> Lanes.map(arguments, lane -> toInteger(FRINT, lane[0]));
      case "llround", "lround" ->
          Lanes.map(arguments, lane -> toInteger(Operation.FROUND, lane[0]));
      case "fptosi.sat", "fptoui.sat" ->
          Lanes.map(arguments, lane -> saturate(name.contains("si"), lane[0]));
      case "fmuladd" -> Lanes.map(arguments, this::multiplyAdd);
      case "scmp" -> Lanes.map(arguments, lane -> threeWay(SETGT, lane));
      case "ucmp" -> Lanes.map(arguments, lane -> threeWay(SETUGT, lane));
      case "is.fpclass" -> Lanes.map(arguments, lane -> isInClass(lane[0], lane[1].value()));
      case "sadd.with.overflow",
          "smul.with.overflow",
          "ssub.with.overflow",
          "uadd.with.overflow",
          "umul.with.overflow",
          "usub.with.overflow" ->
          withOverflow(named(name.substring(1, 4)), name.startsWith("s"));
      case "vector.reduce.add",
          "vector.reduce.and",
          "vector.reduce.fadd",
          "vector.reduce.fmul",
          "vector.reduce.mul",
          "vector.reduce.or",
          "vector.reduce.smax",
          "vector.reduce.smin",
          "vector.reduce.umax",
          "vector.reduce.umin",
          "vector.reduce.xor" ->
          reduce(named(name.substring("vector.reduce.".length())));
      case "vector.reduce.fmax" -> reduce(FMAXNUM);
      case "vector.reduce.fmin" -> reduce(FMINNUM);
      case "vector.reduce.fmaximum" -> reduce(Operation.FMAXIMUM);
      case "vector.reduce.fminimum" -> reduce(Operation.FMINIMUM);
      case "ptrmask" ->
          Lanes.map(
              arguments,
              lane ->
                  graph.apply(
                      AND,
                      lane[0],
                      graph.not(graph.resize(graph.not(lane[1]), lane[0].type(), ZERO_EXTEND))));
      case "va_copy", "va_start" -> {
        GraphNode cursor =
            name.equals("va_copy")
                ? Variadics.cursor(context, call.arguments().get(1))
                : context.variadicArguments();
        Variadics.assign(context, call.arguments().get(0), cursor);
        yield List.of();
      }
      case "va_end" -> List.of();
      case "arithmetic.fence" -> arguments.get(0);
      case "trap", "ubsantrap" -> {
        graph.perform(TRAP);
        yield List.of();
      }
      default -> ofTarget(callee);
    };
  }

  private static Operation named(String name) {
    return Operation.valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** Applies an operation to each lane. Later arguments only allow poison, and are ignored. */
  private List<GraphNode> each(Operation operation, int operandCount) {
    Detail detail = FloatDetails.of(call, operation);
    return Lanes.map(
        arguments.subList(0, operandCount),
        lane -> graph.node(operation, lane[0].type(), detail, lane));
  }

  /** An instruction takes -0 as less than +0, but the expansion of its node gives either zero. */
  private GraphNode withOrderedZeros(boolean isMaximum, GraphNode[] lane) {
    Operation operation = isMaximum ? FMAXNUM : FMINNUM;
    ValueType type = lane[0].type();
    GraphNode draft = new GraphNode(operation, type, FloatDetails.of(call, operation), lane);
    if (call.has(Flag.NSZ) || graph.isLegal(draft)) {
      return graph.build(draft);
    }
    GraphNode bits =
        graph.apply(isMaximum ? AND : OR, graph.bitsOf(lane[0]), graph.bitsOf(lane[1]));
    return graph.select(
        graph.compare(Condition.SETOEQ, lane[0], lane[1]),
        graph.bitcast(bits, type),
        graph.build(draft));
  }

  private GraphNode funnel(boolean isLeft, GraphNode[] lane) {
    return lane[0].equals(lane[1])
        ? graph.apply(isLeft ? ROTL : ROTR, lane[0], lane[2])
        : graph.apply(isLeft ? FSHL : FSHR, lane);
  }

  private GraphNode multiplyAdd(GraphNode[] lane) {
    Detail mayFuse = FloatDetails.of(call, FADD);
    ValueType type = lane[0].type();
    return graph.node(
        FADD, type, mayFuse, graph.node(FMUL, type, mayFuse, lane[0], lane[1]), lane[2]);
  }

  private GraphNode toInteger(Operation rounding, GraphNode value) {
    return graph.node(
        Operation.FP_TO_SINT, context.scalarType(call.type()), graph.apply(rounding, value));
  }

  /** The limits are powers of two, so each is exact in the float's type, or else infinite. */
  private GraphNode saturate(boolean isSigned, GraphNode value) {
    ValueType type = context.scalarType(call.type());
    int magnitudeBits = type.bits() - (isSigned ? 1 : 0);
    BigInteger beyond = BigInteger.ONE.shiftLeft(magnitudeBits);
    BigInteger least = isSigned ? beyond.negate() : BigInteger.ZERO;
    Function<BigInteger, GraphNode> asFloat =
        limit ->
            graph.constant(
                value.type(),
                Operation.SINT_TO_FP
                    .evaluate(value.type(), new BitValue(ValueType.integer(type.bits() + 2), limit))
                    .bits());
    GraphNode result =
        graph.node(isSigned ? Operation.FP_TO_SINT : Operation.FP_TO_UINT, type, value);
    GraphNode isLow = graph.compare(Condition.SETOLE, value, asFloat.apply(least));
    GraphNode isHigh = graph.compare(Condition.SETOGE, value, asFloat.apply(beyond));
    result = graph.select(isLow, graph.constant(type, least), result);
    result = graph.select(isHigh, graph.constant(type, beyond.subtract(BigInteger.ONE)), result);
    return graph.select(
        graph.compare(Condition.SETUO, value, value), graph.constant(type, 0), result);
  }

  private GraphNode threeWay(Condition greater, GraphNode[] lane) {
    ValueType type = context.scalarType(call.type());
    return graph.apply(
        SUB,
        graph.resize(graph.compare(greater, lane[0], lane[1]), type, ZERO_EXTEND),
        graph.resize(graph.compare(greater, lane[1], lane[0]), type, ZERO_EXTEND));
  }

  /** Works on the bits, so that it is right for a target that flushes subnormal numbers. */
  private GraphNode isInClass(GraphNode value, long classes) {
    int fraction = ((Type.Floating) call.arguments().get(0).type().scalar()).fractionBits();
    BigInteger zero = BigInteger.ZERO;
    BigInteger one = BigInteger.ONE;
    BigInteger sign = one.shiftLeft(value.type().bits() - 1);
    BigInteger largest = sign.subtract(one);
    BigInteger normal = one.shiftLeft(fraction);
    BigInteger infinity = sign.subtract(normal);
    BigInteger quiet = infinity.setBit(fraction - 1);
    // The least and the greatest magnitude of each class, in the order of the mask's bits.
    BigInteger[][] ranges = {
      {infinity.add(one), quiet.subtract(one)},
      {quiet, largest},
      {infinity, infinity},
      {normal, infinity.subtract(one)},
      {one, normal.subtract(one)},
      {zero, zero},
      {zero, zero},
      {one, normal.subtract(one)},
      {normal, infinity.subtract(one)},
      {infinity, infinity}
    };
    GraphNode bits = graph.bitsOf(value);
    ValueType word = bits.type();
    GraphNode result = graph.constant(ValueType.I1, 0);
    for (int index = 0; index < ranges.length; index++) {
      if ((classes >> index & 1) != 0) {
        boolean isNaN = index < 2;
        GraphNode tested = isNaN ? graph.apply(AND, bits, graph.constant(word, largest)) : bits;
        BigInteger start = ranges[index][0].or(isNaN || index >= 6 ? zero : sign);
        GraphNode distance = graph.apply(SUB, tested, graph.constant(word, start));
        GraphNode width = graph.constant(word, ranges[index][1].subtract(ranges[index][0]));
        result = graph.apply(OR, result, graph.compare(SETULE, distance, width));
      }
    }
    return result;
  }

  /** The result has overflowed if doing the same in a wider type gives something else. */
  private List<GraphNode> withOverflow(Operation operation, boolean isSigned) {
    Operation extension = isSigned ? SIGN_EXTEND : ZERO_EXTEND;
    ValueType wide = ValueType.integer(2 * arguments.get(0).get(0).type().bits());
    List<GraphNode> result = new ArrayList<>(each(operation, 2));
    if (operation != Operation.MUL
        && (graph.legality().combines()
            || graph.branches().filter(Branches::testFlags).isPresent())) {
      result.addAll(Lanes.map(arguments, lane -> overflows(operation, isSigned, lane[0], lane[1])));
      return result;
    }
    result.addAll(
        Lanes.map(
            arguments,
            lane ->
                graph.compare(
                    SETNE,
                    graph.resize(graph.apply(operation, lane), wide, extension),
                    graph.apply(
                        operation,
                        graph.resize(lane[0], wide, extension),
                        graph.resize(lane[1], wide, extension)))));
    return result;
  }

  /** Tests a sum or a difference in its own width, by a comparison that its flags may answer. */
  private GraphNode overflows(
      Operation operation, boolean isSigned, GraphNode left, GraphNode right) {
    GraphNode result = graph.apply(operation, left, right);
    boolean isSum = operation == Operation.ADD;
    if (!isSigned) {
      return graph.compare(Condition.SETULT, isSum ? result : left, isSum ? left : right);
    }
    GraphNode signs =
        graph.apply(
            Operation.AND,
            graph.apply(Operation.XOR, left, result),
            graph.apply(Operation.XOR, right, isSum ? result : left));
    return graph.compare(Condition.SETLT, signs, 0);
  }

  /** In lane order, after the start value that the floating-point sums and products have. */
  private List<GraphNode> reduce(Operation operation) {
    return arguments.stream()
        .flatMap(List::stream)
        .reduce((sum, lane) -> graph.apply(operation, sum, lane))
        .stream()
        .toList();
  }

  private List<GraphNode> ofTarget(IrFunction callee) {
    String name = callee.name();
    List<ValueType> results = context.scalarTypes(call.type());
    boolean givesVector = call.type() instanceof Type.Vector;
    boolean fits = !givesVector || fitsOneRegister(call.type());
    for (Value argument : call.arguments()) {
      fits = fits && fitsOneRegister(argument.type());
    }
    if (!fits) {
      throw graph.refuse("the intrinsic " + name + " is not supported");
    }
    results = givesVector ? List.of(results.get(0).times(results.size())) : results;

    boolean isPure =
        "none".equals(callee.attributes().function().value("memory"))
            && !call.hasAttribute("convergent")
            && !results.isEmpty();
    List<GraphNode> operands =
        Lanes.each(arguments.size(), at -> Lanes.join(graph, arguments.get(at)));
    ValueType type = results.isEmpty() ? ValueType.OTHER : results.get(0);
    GraphNode node =
        graph.build(new GraphNode(NAMED, type, new Detail.Name(name, !isPure), operands));
    return givesVector ? Lanes.of(graph, node) : graph.results(node, results);
  }

  private boolean fitsOneRegister(Type type) {
    List<ValueType> scalars = context.scalarTypes(type);
    return (type instanceof Type.Vector
                ? graph.registersFor(scalars.get(0), scalars.size())
                : scalars)
            .size()
        == 1;
  }
}
