package dev.jtblgen.ptx.internal.opencl;

import static dev.jtblgen.ptx.internal.opencl.Warp.word;

import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces one call of a sub-group function. All work-items of a sub-group must reach a function of
 * {@code cl_khr_subgroups}. The functions of the other extensions work on the active lanes.
 */
final class SubGroupCall {
  /** The type of a ballot. A warp needs only the first word. */
  private static final Type BALLOT = new Type.Vector(4, Type.I32);

  private static final Pattern COLLECTIVE =
      Pattern.compile(
          "sub_group_(|non_uniform_|clustered_)(reduce|scan_inclusive|scan_exclusive)"
              + "_(logical_)?([a-z]+)");

  /**
   * The IR's scope for each value of OpenCL's {@code memory_scope}. The narrower scopes are absent,
   * because the warp's barrier already orders memory for them.
   */
  private static final Map<Long, String> SCOPES = Map.of(1L, "block", 2L, "device", 3L, "");

  private final Instruction call;
  private final List<Value> arguments;
  private final Type type;
  private final boolean isSigned;
  private final int processor;
  private final IrBuilder builder;
  private final Warp warp;

  SubGroupCall(IrModule module, Instruction call, boolean isSigned, int processor) {
    this.call = call;
    this.arguments = call.arguments();
    this.type = call.type();
    this.isSigned = isSigned;
    this.processor = processor;
    this.builder = IrBuilder.before(call);
    this.warp = new Warp(module, builder);
  }

  /** Does nothing if no function has this name and the call's types. */
  void replace(String name) {
    if (name.equals("sub_group_barrier")) {
      barrier();
      return;
    }
    Matcher parts = COLLECTIVE.matcher(name);
    Value result;
    if (parts.matches()) {
      result = collective(parts.group(1), parts.group(2), parts.group(3) != null, parts.group(4));
    } else if (arguments.isEmpty()) {
      result = type.equals(BALLOT) ? mask(name) : type.equals(Type.I32) ? query(name) : null;
    } else if (name.contains("ballot")) {
      result = ballot(name);
    } else if (isData(arguments.get(0).type())) {
      result = arguments.size() == 1 ? vote(name, arguments.get(0)) : exchange(name);
    } else {
      result = null;
    }
    if (result != null) {
      call.replaceWith(result);
    }
  }

  private @Nullable Value query(String name) {
    return switch (name) {
      case "get_sub_group_size" -> warp.size();
      case "get_max_sub_group_size" -> warp.largestSize();
      case "get_num_sub_groups", "get_enqueued_num_sub_groups" -> warp.count();
      case "get_sub_group_id" -> warp.index();
      case "get_sub_group_local_id" -> warp.lane();
      case "sub_group_elect" ->
          asInt(builder.compare(Predicate.EQ, warp.and(warp.active(), warp.lanes("lt")), word(0)));
      default -> null;
    };
  }

  private @Nullable Value mask(String name) {
    for (String relation : List.of("eq", "ge", "gt", "le", "lt")) {
      if (name.equals("get_sub_group_" + relation + "_mask")) {
        return asBallot(withinSubGroup(warp.lanes(relation)));
      }
    }
    return null;
  }

  private void barrier() {
    if (!has(Type.VOID, Type.I32) && !has(Type.VOID, Type.I32, Type.I32)) {
      return;
    }
    String scope = null;
    if (arguments.size() == 2) {
      scope =
          arguments.get(1) instanceof Constant.Int known ? SCOPES.get(known.unsignedLong()) : "";
    }
    fence(scope);
    warp.nvvm("bar.warp.sync", Type.VOID, Warp.ALL);
    fence(scope);
    call.erase();
  }

  private void fence(@Nullable String scope) {
    if (scope != null) {
      builder.fence(
          new Atomicity(Atomicity.Ordering.ACQ_REL, Atomicity.Ordering.NOT_ATOMIC, scope));
    }
  }

  private @Nullable Value vote(String name, Value value) {
    if (name.equals("sub_group_broadcast_first") && has(value.type(), value.type())) {
      return first(warp.active(), value);
    }
    if (name.equals("sub_group_non_uniform_all_equal") && has(Type.I32, value.type().scalar())) {
      Value active = warp.active();
      Predicate equal = value.type() instanceof Type.Int ? Predicate.EQ : Predicate.FCMP_OEQ;
      return poll("all", active, builder.compare(equal, value, first(active, value)));
    }
    if (!has(Type.I32, Type.I32)) {
      return null;
    }
    return switch (name) {
      case "sub_group_all" -> poll("all", Warp.ALL, isTrue(value));
      case "sub_group_any" -> poll("any", Warp.ALL, isTrue(value));
      case "sub_group_non_uniform_all" -> poll("all", warp.active(), isTrue(value));
      case "sub_group_non_uniform_any" -> poll("any", warp.active(), isTrue(value));
      default -> null;
    };
  }

  private Value poll(String mode, Value members, Value condition) {
    return asInt(warp.nvvm("vote." + mode + ".sync", Type.I1, members, condition));
  }

  private Value first(Value active, Value value) {
    return warp.shuffle("idx", active, value, warp.lowest(active));
  }

  private @Nullable Value exchange(String name) {
    Value value = arguments.get(0);
    Value operand = arguments.get(1);
    if (name.equals("sub_group_clustered_rotate") && has(type, type, Type.I32, Type.I32)) {
      Value lane = warp.lane();
      Value within = warp.add(arguments.get(2), word(-1));
      Value moved = warp.and(builder.binary(Opcode.XOR, lane, warp.add(lane, operand)), within);
      return warp.shuffle("idx", warp.active(), value, builder.binary(Opcode.XOR, lane, moved));
    }
    if (!has(type, type, Type.I32)) {
      return null;
    }
    return switch (name) {
      case "sub_group_broadcast" -> warp.shuffle("idx", Warp.ALL, value, operand);
      case "sub_group_non_uniform_broadcast", "sub_group_shuffle" ->
          warp.shuffle("idx", warp.active(), value, operand);
      case "sub_group_shuffle_xor" -> warp.shuffle("bfly", warp.active(), value, operand);
      case "sub_group_shuffle_up" -> warp.shuffle("up", warp.active(), value, operand);
      case "sub_group_shuffle_down" -> warp.shuffle("down", warp.active(), value, operand);
      case "sub_group_rotate" -> {
        Value size = warp.largestSize();
        Value forward = warp.add(builder.binary(Opcode.SREM, operand, size), size);
        Value source = builder.binary(Opcode.UREM, warp.add(warp.lane(), forward), size);
        yield warp.shuffle("idx", warp.active(), value, source);
      }
      default -> null;
    };
  }

  private @Nullable Value ballot(String name) {
    if (name.equals("sub_group_ballot") && has(BALLOT, Type.I32)) {
      return asBallot(
          warp.nvvm("vote.ballot.sync", Type.I32, warp.active(), isTrue(arguments.get(0))));
    }
    boolean isExtract = name.equals("sub_group_ballot_bit_extract");
    if (!(isExtract ? has(Type.I32, BALLOT, Type.I32) : has(Type.I32, BALLOT))) {
      return null;
    }
    Value bits = builder.extractElement(arguments.get(0), word(0));
    return switch (name) {
      case "sub_group_inverse_ballot" -> bit(bits, warp.lane());
      case "sub_group_ballot_bit_extract" ->
          bit(bits, warp.and(arguments.get(1), word(Warp.SIZE - 1)));
      case "sub_group_ballot_bit_count" -> warp.intrinsic("ctpop", withinSubGroup(bits));
      case "sub_group_ballot_inclusive_scan" ->
          warp.intrinsic("ctpop", warp.and(bits, warp.lanes("le")));
      case "sub_group_ballot_exclusive_scan" ->
          warp.intrinsic("ctpop", warp.and(bits, warp.lanes("lt")));
      case "sub_group_ballot_find_lsb" -> warp.lowest(withinSubGroup(bits));
      case "sub_group_ballot_find_msb" -> warp.highest(withinSubGroup(bits));
      default -> null;
    };
  }

  private @Nullable Value collective(
      String scope, String kind, boolean isLogical, String operation) {
    boolean isClustered = scope.equals("clustered_");
    boolean isReduction = kind.equals("reduce");
    if (!(isClustered ? isReduction && has(type, type, Type.I32) : has(type, type))
        || !isData(type)
        || !Collective.exists(operation, type)
        || (isLogical && !type.equals(Type.I32))) {
      return null;
    }
    Value value = isLogical ? isTrue(arguments.get(0)) : arguments.get(0);
    Collective collective = new Collective(warp, operation, value.type(), isSigned, processor);
    boolean isInclusive = kind.equals("scan_inclusive");
    Value result;
    if (isClustered) {
      result = collective.reduceClusters(value, arguments.get(1));
    } else if (scope.isEmpty()) {
      result = isReduction ? collective.reduce(value) : collective.scan(value, isInclusive);
    } else {
      result =
          isReduction ? collective.reduceActive(value) : collective.scanActive(value, isInclusive);
    }
    return isLogical ? asInt(result) : result;
  }

  private Value withinSubGroup(Value bits) {
    return warp.and(bits, warp.firstLanes(warp.largestSize()));
  }

  private Value bit(Value bits, Value index) {
    return warp.and(builder.binary(Opcode.LSHR, bits, index), word(1));
  }

  private Value asBallot(Value bits) {
    return builder.insertElement(Constant.zero(BALLOT), bits, word(0));
  }

  private Value isTrue(Value value) {
    return builder.compare(Predicate.NE, value, word(0));
  }

  private Value asInt(Value condition) {
    return builder.resize(condition, Type.I32, false);
  }

  private boolean has(Type result, Type... parameters) {
    return call.signature().equals(Type.Function.of(result, parameters));
  }

  /** Whether a type is one of OpenCL's numbers, or a vector of them. */
  private static boolean isData(Type type) {
    return List.of(Type.I8, Type.I16, Type.I32, Type.I64, Type.HALF, Type.FLOAT, Type.DOUBLE)
        .contains(type.scalar());
  }
}
