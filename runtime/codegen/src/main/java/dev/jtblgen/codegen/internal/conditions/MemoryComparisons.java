package dev.jtblgen.codegen.internal.conditions;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.legalize.LegalTypes;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.List;

/** Compares a few bytes in line, where C's {@code memcmp} is asked only whether they are equal. */
public final class MemoryComparisons {
  private static final int MOST_PIECES = 8;

  private MemoryComparisons() {}

  public static void run(ModuleContext context, LegalTypes types) {
    int widest = Math.max(1, Math.min(types.widestUnaligned(), types.widestInteger() / Byte.SIZE));
    for (String name : List.of("memcmp", "bcmp")) {
      IrFunction routine = context.module().function(name);
      if (context.optimizationLevel() == 0 || routine == null || routine.linkage().isLocal()) {
        continue;
      }
      for (Use use : List.copyOf(routine.uses())) {
        Instruction call = use.user();
        if (use.index() == 0 && call.is(Opcode.CALL) && isBuiltin(call, name) && isTest(call)) {
          expand(call, Integer.highestOneBit(widest));
        }
      }
    }
  }

  private static boolean isBuiltin(Instruction call, String name) {
    IrFunction caller = call.block().function();
    List<Value> arguments = call.arguments();
    return !call.hasAttribute("nobuiltin")
        && !caller.hasAttribute("no-builtins")
        && !caller.hasAttribute("no-builtin-" + name)
        && !caller.isOptimizedForSize()
        && call.type() instanceof Type.Int
        && arguments.size() == 3
        && arguments.get(0).type().equals(Type.PTR)
        && arguments.get(1).type().equals(Type.PTR);
  }

  private static boolean isTest(Instruction call) {
    return call.uses().stream()
        .map(Use::user)
        .allMatch(
            user ->
                user.is(Opcode.ICMP)
                    && (user.predicate() == Predicate.EQ || user.predicate() == Predicate.NE)
                    && user.operand(1) instanceof Constant.Int zero
                    && zero.isZero());
  }

  private static void expand(Instruction call, int widest) {
    if (!(call.arguments().get(2) instanceof Constant.Int length)
        || length.isZero()
        || length.value().bitLength() > Byte.SIZE
        || length.unsignedLong() > (long) MOST_PIECES * widest) {
      return;
    }
    IrBuilder builder = IrBuilder.before(call);
    Value differs = null;
    // From the back, so that a branch tests the first bytes first and can skip the other loads.
    for (long end = length.unsignedLong(); end > 0; ) {
      long size = Math.min(widest, Long.lowestOneBit(end));
      end -= size;
      Type type = new Type.Int((int) size * Byte.SIZE);
      Value offset = Constant.Int.of(Type.I32, end);
      List<Instruction> pieces =
          call.arguments().subList(0, 2).stream()
              .map(each -> builder.load(type, builder.getElementPointer(Type.I8, each, offset), 1))
              .toList();
      Value here = builder.compare(Predicate.NE, pieces.get(0), pieces.get(1));
      differs = differs == null ? here : builder.binary(Opcode.OR, here, differs);
    }
    for (Use use : List.copyOf(call.uses())) {
      Value any = requireNonNull(differs);
      use.user()
          .replaceWith(
              use.user().predicate() == Predicate.NE
                  ? any
                  : builder.binary(Opcode.XOR, any, Constant.TRUE));
    }
    call.erase();
  }
}
