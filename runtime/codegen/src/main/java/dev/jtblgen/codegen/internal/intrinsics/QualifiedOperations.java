package dev.jtblgen.codegen.internal.intrinsics;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The intrinsics that are an ordinary operation with more arguments: a mask and a length for {@code
 * vp}, and a rounding mode and a use of exceptions for {@code constrained}.
 */
final class QualifiedOperations {
  private final IntrinsicCall call;
  private final IrBuilder builder;

  QualifiedOperations(IntrinsicCall call) {
    this.call = call;
    this.builder = call.builder;
  }

  Value expand(String name) {
    String operation = name.substring(name.indexOf('.') + 1);
    if (name.startsWith("constrained.")) {
      return constrained(operation);
    }
    if (name.startsWith("vp.reduce.")) {
      return reduce(operation.substring("reduce.".length()));
    }
    if (name.startsWith("vp.")) {
      return predicated(operation);
    }
    throw call.unsupported();
  }

  /**
   * A target that has modes or flags refuses the function for its {@code strictfp}. On the others,
   * the dynamic mode is always to the nearest, and no exception can be seen.
   */
  private Value constrained(String operation) {
    List<Value> operands = new ArrayList<>();
    for (int at = 0; at < call.arguments().size(); at++) {
      if (call.argument(at).type() != Type.METADATA) {
        operands.add(call.argument(at));
      } else if (call.text(at).startsWith("round.")
          && !List.of("round.dynamic", "round.tonearest").contains(call.text(at))) {
        throw call.refuse(
            "this call assumes the mode '" + call.text(at) + "', but results round to the nearest");
      }
    }
    return apply(operation.equals("fcmps") ? "fcmp" : operation, call.type(), operands);
  }

  /** A lane that is turned off may have any value, so only a division must know which those are. */
  private Value predicated(String operation) {
    int count = call.length(call.type());
    call.require(call.arguments().size() > 2);
    List<Value> operands =
        new ArrayList<>(call.arguments().subList(0, call.arguments().size() - 2));
    operands.removeIf(each -> each.type() == Type.METADATA);
    if (List.of("sdiv", "srem", "udiv", "urem").contains(operation)) {
      Type integers = new Type.Vector(count, new Type.Int(call.bits(call.type())));
      Value active = call.vectorOf(call.activeLanes(count));
      Value divisor = builder.select(active, call.argument(1), Constant.integer(integers, 1));
      operands = List.of(call.argument(0), divisor);
    } else if (operation.equals("abs")) {
      // Here the flag that allows poison need not be a constant.
      operands = List.of(call.argument(0), Constant.FALSE);
    } else if (operation.equals("roundtozero")) {
      return call.intrinsic("trunc", call.argument(0));
    }
    return apply(operation, call.type(), operands);
  }

  private Value reduce(String name) {
    String operation =
        switch (name) {
          case "fmax", "fmin" -> name.substring(1) + "num";
          case "fmaximum", "fminimum" -> name.substring(1);
          default -> name;
        };
    List<Value> lanes = call.lanes(call.argument(1));
    List<Value> active = call.activeLanes(lanes.size());
    Value result = call.argument(0, call.type());
    for (int at = 0; at < lanes.size(); at++) {
      Value next = apply(operation, call.type(), List.of(result, lanes.get(at)));
      result = call.select(active.get(at), next, result);
    }
    return result;
  }

  /** The instruction with this name, or else the intrinsic. */
  private Value apply(String name, Type result, List<Value> operands) {
    Opcode opcode =
        Arrays.stream(Opcode.values())
            .filter(each -> each.keyword().equals(name))
            .findAny()
            .orElse(null);
    boolean roundsFloats = name.equals("trunc") && result.scalar() instanceof Type.Floating;
    if (opcode == null || roundsFloats) {
      return call.withFlags(call.intrinsic(name, result, operands));
    }
    call.require(operands.size() == (opcode.isCast() || opcode == Opcode.FNEG ? 1 : 2));
    Value first = operands.get(0);
    if (opcode.isCast()) {
      return builder.cast(opcode, first, result);
    }
    if (opcode.isBinary()) {
      return call.withFlags(builder.binary(opcode, first, operands.get(1)));
    }
    return switch (opcode) {
      case FNEG -> call.withFlags(builder.fneg(first));
      case ICMP, FCMP -> builder.compare(predicate(opcode == Opcode.FCMP), first, operands.get(1));
      default -> throw call.unsupported();
    };
  }

  private Predicate predicate(boolean isFloating) {
    String word = call.text(2);
    return Arrays.stream(Predicate.values())
        .filter(each -> each.isFloating() == isFloating && each.keyword().equals(word))
        .findAny()
        .orElseThrow(() -> call.refuse("'" + word + "' is no predicate of this comparison"));
  }
}
