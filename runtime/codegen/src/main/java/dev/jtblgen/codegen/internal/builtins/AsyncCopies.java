package dev.jtblgen.codegen.internal.builtins;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies between global and local memory. Every work-item of a group makes the same call, so each
 * copies its share at once. Waiting is then a barrier, and an event carries no information.
 */
final class AsyncCopies {
  private static final int DIMENSIONS = 3;
  private static final int LOCAL_AND_GLOBAL_FENCE = 3;

  private AsyncCopies() {}

  /** A hint, which is dropped. */
  static @Nullable Overload prefetch(List<SourceType> types) {
    return types.size() == 2 && types.get(0).isPointer() && isSize(types.get(1))
        ? new Overload(null, call -> List.of())
        : null;
  }

  /** Replaces the calls of a function, if it is a copy or the wait for one. */
  static void expand(Demangler.Prototype prototype, List<Instruction> calls, Routines routines) {
    List<Demangler.Parameter> parameters = prototype.parameters();
    String last = parameters.get(parameters.size() - 1).spelling();
    int sizes =
        switch (prototype.name()) {
          case "async_work_group_copy" -> 1;
          case "async_work_group_strided_copy" -> 2;
          default -> 0;
        };
    for (Instruction call : calls) {
      if (sizes > 0 && last.equals("event_t") && isCopy(parameters, call, sizes)) {
        replaceCopy(parameters.get(0), call, routines);
      } else if (prototype.spelling().equals("wait_group_events(int, event_t *)")
          && call.type() == Type.VOID) {
        IrBuilder.before(call)
            .call(
                routines.declare("_Z7barrierj", Type.Function.of(Type.VOID, Type.I32)),
                Constant.Int.of(Type.I32, LOCAL_AND_GLOBAL_FENCE));
        call.erase();
      }
    }
  }

  /** The parameters are the destination, the source, the sizes and an event. */
  private static boolean isCopy(List<Demangler.Parameter> parameters, Instruction call, int sizes) {
    List<Value> arguments = call.arguments();
    boolean fits =
        parameters.size() == sizes + 3
            && arguments.size() == parameters.size()
            && call.type().equals(arguments.get(sizes + 2).type());
    for (int index = 0; fits && index < sizes + 2; index++) {
      SourceType type = parameters.get(index).type();
      Type passed = arguments.get(index).type();
      fits =
          type != null
              && type.isPassedAs(passed)
              && (index < 2
                  ? type.isPointer()
                  : isSize(type) && passed.equals(arguments.get(2).type()));
    }
    return fits;
  }

  private static boolean isSize(SourceType type) {
    return type.is(new SourceType(type.element().unsigned(), 1));
  }

  private static void replaceCopy(
      Demangler.Parameter destination, Instruction call, Routines routines) {
    SourceType pointee = requireNonNull(destination.type());
    // Bits are copied, so a device needs no arithmetic of the type. Three lanes count as four.
    SourceType element =
        new SourceType(pointee.element().unsigned(), pointee.lanes() == 3 ? 4 : pointee.lanes());
    List<Value> given = call.arguments();
    Value one = Constant.Int.of((Type.Int) given.get(2).type(), 1);
    Value stride = given.size() == 5 ? given.get(3) : one;
    // The stride is that of the global side.
    boolean gathers = destination.spelling().startsWith("local");
    Value[] arguments = {
      given.get(0), given.get(1), given.get(2), gathers ? one : stride, gathers ? stride : one
    };
    Type[] types = Arrays.stream(arguments).map(Value::type).toArray(Type[]::new);
    IrFunction routine =
        routines.procedure(
            (gathers ? "gather_" : "scatter_") + element.spelling(),
            Type.Function.of(Type.VOID, types),
            call.position(),
            code -> copy(code, element));
    IrBuilder.before(call).call(routine, arguments);
    call.replaceWith(given.get(given.size() - 1));
  }

  /** The routine takes two pointers, the count of elements, and the stride for each pointer. */
  private static void copy(Code code, SourceType element) {
    IrBuilder builder = code.builder();
    List<? extends Value> in = builder.block().function().arguments();
    Numeric size = new Numeric(in.get(2).type(), false);
    Term count = new Term(code, size, in.get(2));
    Term first = count.like(0);
    Term workItems = count.like(1);
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
      first = first.plus(query("_Z12get_local_idj", dimension, count).times(workItems));
      workItems = workItems.times(query("_Z14get_local_sizej", dimension, count));
    }
    Term step = workItems;
    Type type = element.valueType();
    int alignment = element.lanes() * element.element().bits() / Byte.SIZE;
    code.returnIf(first.isLess(count).not());
    code.repeat(
        List.of(first),
        state -> {
          Term index = state.get(0);
          Value written = index.times(new Term(code, size, in.get(3))).value();
          Value read = index.times(new Term(code, size, in.get(4))).value();
          builder.store(
              builder.load(type, builder.getElementPointer(type, in.get(1), read), alignment),
              builder.getElementPointer(type, in.get(0), written),
              alignment);
          return List.of(index.plus(step));
        },
        state -> state.get(0).isLess(count));
    builder.returnVoid();
  }

  private static Term query(String symbol, int dimension, Term model) {
    Code code = model.code();
    IrFunction callee =
        code.routines().declare(symbol, Type.Function.of(model.type().type(), Type.I32));
    return new Term(
        code, model.type(), code.builder().call(callee, Constant.Int.of(Type.I32, dimension)));
  }
}
