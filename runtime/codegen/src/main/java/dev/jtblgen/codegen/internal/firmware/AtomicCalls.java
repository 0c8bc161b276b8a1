package dev.jtblgen.codegen.internal.firmware;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.lower.FunctionLowering;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Atomicity.Ordering;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.RunTime;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Turns the atomic operations that no pattern covers into library calls. An update that the library
 * lacks, such as a maximum, is left to become a loop around a compare-and-swap, after which this
 * pass runs again.
 */
final class AtomicCalls {
  private static final Set<AtomicOperation> FETCHES =
      Set.of(
          AtomicOperation.ADD,
          AtomicOperation.SUB,
          AtomicOperation.AND,
          AtomicOperation.OR,
          AtomicOperation.XOR,
          AtomicOperation.NAND);
  private static final int MOST_BITS = 128;

  private final ModuleContext context;
  private final DataLayout data;
  private final Legality legality;
  private final RunTime runTime;

  AtomicCalls(ModuleContext context, Legality legality, RunTime runTime) {
    this.context = context;
    this.data = context.layout().data();
    this.legality = legality;
    this.runTime = runTime;
  }

  void run() {
    for (IrFunction function : context.module().functions()) {
      for (Instruction each :
          function.instructions(
              Opcode.LOAD, Opcode.STORE, Opcode.ATOMICRMW, Opcode.CMPXCHG, Opcode.FENCE)) {
        if (each.atomicity().isAtomic()) {
          rewrite(each);
        }
      }
    }
  }

  private void rewrite(Instruction atomic) {
    IrBuilder builder = IrBuilder.before(atomic);
    boolean lacksFence = !legality.covers(Operation.ATOMIC_FENCE, ValueType.OTHER, List.of());
    // One processor sees its own accesses in order, even from an interrupt.
    boolean needsNoFence =
        legality.has(TargetProperty.IS_SINGLE_THREADED)
            || atomic.atomicity().scope().equals("singlethread");
    if (atomic.is(Opcode.FENCE)) {
      if (lacksFence) {
        atomic.replaceWith(
            needsNoFence
                ? Routines.emptyAssembly(builder, "~{memory}", Type.VOID, List.of())
                : Routines.call(context, builder, "__sync_synchronize", Type.VOID, List.of()));
      }
    } else if (hasRoutine(atomic) && (!hasPattern(atomic) || (lacksFence && !needsNoFence))) {
      atomic.replaceWith(call(builder, atomic));
    } else if (lacksFence && needsNoFence) {
      Ordering failure = atomic.is(Opcode.CMPXCHG) ? Ordering.MONOTONIC : Ordering.NOT_ATOMIC;
      atomic.setAtomicity(new Atomicity(Ordering.MONOTONIC, failure, atomic.atomicity().scope()));
    }
  }

  private boolean hasRoutine(Instruction atomic) {
    long bits = data.sizeInBits(atomic.accessType());
    return atomic.pointer().type().equals(Type.PTR)
        && Long.bitCount(bits) == 1
        && bits >= Byte.SIZE
        && bits <= MOST_BITS
        // The 68000 aligns an int to 2 bytes, and its library takes any int.
        && data.alignment(atomic) >= Math.min(bits / Byte.SIZE, data.alignment(atomic.accessType()))
        && !(atomic.accessType() instanceof Type.Vector)
        && (!atomic.is(Opcode.ATOMICRMW)
            || atomic.atomicOperation() == AtomicOperation.XCHG
            || FETCHES.contains(atomic.atomicOperation()));
  }

  private boolean hasPattern(Instruction atomic) {
    int bits = (int) data.sizeInBits(atomic.accessType());
    if (data.alignment(atomic) * Byte.SIZE < bits) {
      return false;
    }
    int widest = legality.types().widestInteger();
    if (bits > widest) {
      Detail pair = new Detail.NamedAccess("PairedAtomic::CompareAndSwap", accessOf(bits));
      return bits == 2 * widest && covers(Operation.NAMED, pair, widest, 4);
    }
    if (atomic.is(Opcode.LOAD) || atomic.is(Opcode.STORE)) {
      return runTime.widestAtomicAccess() == 0 || bits <= runTime.widestAtomicAccess();
    }
    // A loop around the compare-and-swap of a word serves for any update.
    int word = Math.max(bits, Integer.SIZE);
    return covers(Operation.ATOMIC_CMP_SWAP, new Detail.Memory(accessOf(word)), word, 2)
        || (atomic.is(Opcode.ATOMICRMW)
            && FunctionLowering.operationOf(atomic.atomicOperation())
                .map(it -> it == Operation.ATOMIC_LOAD_SUB ? Operation.ATOMIC_LOAD_ADD : it)
                .filter(it -> covers(it, new Detail.Memory(accessOf(bits)), bits, 1))
                .isPresent());
  }

  private static MemoryAccess accessOf(int bits) {
    return new MemoryAccess(AddressSpace.GENERIC, ValueType.integer(bits), bits / Byte.SIZE, true);
  }

  private boolean covers(Operation operation, Detail detail, int bits, int valueCount) {
    List<ValueType> operands = new ArrayList<>(List.of(context.layout().pointer()));
    operands.addAll(Collections.nCopies(valueCount, ValueType.integer(bits)));
    return legality.covers(operation, ValueType.integer(bits), detail, operands);
  }

  private Value call(IrBuilder builder, Instruction atomic) {
    Type.Int bits = new Type.Int((int) data.sizeInBits(atomic.accessType()));
    List<Value> values = new ArrayList<>();
    for (int at = 0; at < atomic.operandCount(); at++) {
      if (at != atomic.pointerIndex()) {
        values.add(builder.reinterpret(atomic.operand(at), bits));
      }
    }
    Value old =
        runTime.usesSyncRoutines()
            ? callSync(builder, atomic, bits, values)
            : callAtomic(builder, atomic, bits, values);
    if (atomic.is(Opcode.STORE)) {
      return old;
    }
    Value result = builder.reinterpret(old, atomic.accessType());
    if (!atomic.is(Opcode.CMPXCHG)) {
      return result;
    }
    Value pair = builder.insertValue(new Constant.Poison(atomic.type()), result, 0);
    return builder.insertValue(pair, builder.compare(Predicate.EQ, old, values.get(0)), 1);
  }

  private Value callSync(IrBuilder builder, Instruction atomic, Type.Int bits, List<Value> values) {
    String name = "val_compare_and_swap";
    List<Value> rest = values;
    if (atomic.is(Opcode.LOAD)) {
      rest = List.of(Constant.zero(bits), Constant.zero(bits));
    } else if (!atomic.is(Opcode.CMPXCHG)) {
      name = isFetch(atomic) ? "fetch_and_" + nameOf(atomic) : "lock_test_and_set";
    }
    return sized(builder, "__sync_" + name, bits, atomic, rest);
  }

  private Value callAtomic(
      IrBuilder builder, Instruction atomic, Type.Int bits, List<Value> values) {
    List<Value> rest = new ArrayList<>(values);
    rest.add(orderOf(atomic.atomicity().ordering()));
    if (atomic.is(Opcode.CMPXCHG)) {
      // The routine leaves the old value where the expected one was.
      Value expected = IrBuilder.before(atomic.block().function().entry().first()).alloca(bits);
      builder.store(rest.set(0, expected), expected);
      rest.add(orderOf(atomic.atomicity().failureOrdering()));
      sized(builder, "__atomic_compare_exchange", Type.I1, atomic, rest);
      return builder.load(bits, expected);
    }
    String name = atomic.opcode().keyword();
    if (atomic.is(Opcode.ATOMICRMW)) {
      name = isFetch(atomic) ? "fetch_" + nameOf(atomic) : "exchange";
    }
    return sized(
        builder, "__atomic_" + name, atomic.is(Opcode.STORE) ? Type.VOID : bits, atomic, rest);
  }

  private Value sized(
      IrBuilder builder, String name, Type result, Instruction atomic, List<Value> rest) {
    List<Value> arguments = new ArrayList<>(List.of(atomic.pointer()));
    arguments.addAll(rest);
    long bytes = data.sizeInBits(atomic.accessType()) / Byte.SIZE;
    return Routines.call(context, builder, name + "_" + bytes, result, arguments);
  }

  private static boolean isFetch(Instruction atomic) {
    return atomic.is(Opcode.ATOMICRMW) && FETCHES.contains(atomic.atomicOperation());
  }

  private static String nameOf(Instruction update) {
    return update.atomicOperation().name().toLowerCase(Locale.ROOT);
  }

  /** One of C's {@code memory_order}, as an {@code int}. */
  private Constant orderOf(Ordering ordering) {
    return Constant.integer(
        new Type.Int(ScalarTypes.cInt(context.layout().pointer()).bits()),
        switch (ordering) {
          case NOT_ATOMIC, UNORDERED, MONOTONIC -> 0;
          case ACQUIRE -> 2;
          case RELEASE -> 3;
          case ACQ_REL -> 4;
          case SEQ_CST -> 5;
        });
  }
}
