package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.lower.FunctionLowering;
import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Rewrites the atomics that a target has no instruction for as loops around its compare-and-swap.
 * One that is narrower than a word works on the whole word that holds it.
 */
final class AtomicExpansion implements Pass<ModuleContext> {
  private final ModuleLayout layout;
  private final Legality legality;
  private final Backend backend;

  AtomicExpansion(ModuleLayout layout, Legality legality, Backend backend) {
    this.backend = backend;

    this.layout = layout;
    this.legality = legality;
  }

  @Override
  public String name() {
    return "expand-atomics";
  }

  @Override
  public void run(ModuleContext context) {
    IrModule module = context.module();
    for (IrFunction function : module.functions()) {
      List<Instruction> instructions = function.instructions(Opcode.ATOMICRMW, Opcode.CMPXCHG);
      // Splitting a block costs the length of what follows.
      Collections.reverse(instructions);
      for (Instruction each : instructions) {
        expand(module, each);
      }
    }
  }

  private void expand(IrModule module, Instruction atomic) {
    AddressSpace space = layout.spaces().of(atomic.pointer().type(), atomic.position());
    long bits = layout.data().sizeInBits(atomic.accessType());
    if (space == AddressSpace.PRIVATE) {
      IrBuilder builder = IrBuilder.before(atomic);
      long alignment = layout.data().alignment(atomic);
      Value old = builder.load(atomic.accessType(), atomic.pointer(), alignment);
      builder.store(updated(module, builder, atomic, old), atomic.pointer(), alignment);
      atomic.replaceWith(result(builder, atomic, old));
    } else if (bits >= Byte.SIZE
        && bits <= 2 * Long.SIZE
        && isAligned(atomic, bits)
        && (atomic.is(Opcode.CMPXCHG) ? bits < Integer.SIZE : !isNative(atomic, space))) {
      loop(
          module,
          atomic,
          new Type.Int((int) bits),
          new Type.Int((int) Math.max(bits, Integer.SIZE)));
    }
  }

  /**
   * A whole word may have only its type's alignment, and its exchange is then left to a routine.
   */
  private boolean isAligned(Instruction atomic, long bits) {
    long alignment = layout.data().alignment(atomic);
    return alignment * Byte.SIZE >= bits
        || (bits >= Integer.SIZE && alignment >= layout.data().alignment(atomic.accessType()));
  }

  private boolean isNative(Instruction update, AddressSpace space) {
    Optional<Operation> operation = FunctionLowering.operationOf(update.atomicOperation());
    if (operation.isEmpty()
        || update.type() instanceof Type.Vector
        || !backend.hasExactAtomic(update, space)) {
      return false;
    }
    if (layout.data().sizeInBits(update.type()) > Long.SIZE) {
      return update.atomicOperation() == AtomicOperation.XCHG;
    }
    // An expansion makes a subtraction an addition, and a float is exchanged as an integer.
    ValueType type = layout.scalar(update.type(), update.position());
    return switch (operation.get()) {
      case ATOMIC_SWAP -> covers(Operation.ATOMIC_SWAP, ValueType.integer(type.bits()), space);
      case ATOMIC_LOAD_SUB -> covers(Operation.ATOMIC_LOAD_ADD, type, space);
      default -> covers(operation.get(), type, space);
    };
  }

  private boolean covers(Operation operation, ValueType type, AddressSpace space) {
    Detail access = new Detail.Memory(new MemoryAccess(space, type, type.bytes(), true));
    return legality.covers(operation, type, access, List.of(layout.pointer(), type));
  }

  private void loop(IrModule module, Instruction atomic, Type.Int narrow, Type.Int word) {
    BasicBlock entry = atomic.block();
    BasicBlock done = entry.splitAt(atomic, "");
    BasicBlock retry = entry.addBlockAfter("");
    IrBuilder builder = new IrBuilder(entry);
    builder.setPosition(atomic.position());
    Value address = atomic.pointer();
    Value shift = Constant.zero(word);
    if (!narrow.equals(word)) {
      Value low = builder.cast(Opcode.PTRTOINT, address, word);
      Value offset = builder.binary(Opcode.AND, low, Constant.integer(word, Integer.BYTES - 1));
      address =
          builder.getElementPointer(
              Type.I8, address, builder.binary(Opcode.SUB, Constant.zero(word), offset));
      if (layout.data().isBigEndian()) {
        int last = (word.bits() - narrow.bits()) / Byte.SIZE;
        offset = builder.binary(Opcode.XOR, offset, Constant.integer(word, last));
      }
      shift = builder.binary(Opcode.MUL, offset, Constant.integer(word, Byte.SIZE));
    }
    long bytes = word.bits() / Byte.SIZE;
    long alignment = narrow.equals(word) ? Math.min(bytes, layout.data().alignment(atomic)) : bytes;
    Instruction first = builder.load(word, address, alignment);
    first.addFlag(Flag.VOLATILE);
    builder.branch(retry);

    builder.moveToEnd(retry);
    Instruction seen = builder.phi(word);
    Value oldBits = builder.resize(builder.binary(Opcode.LSHR, seen, shift), narrow, false);
    Value old = builder.reinterpret(oldBits, atomic.accessType());
    Value newBits = builder.reinterpret(updated(module, builder, atomic, old), narrow);
    Value change = builder.resize(builder.binary(Opcode.XOR, oldBits, newBits), word, false);
    Value wanted = builder.binary(Opcode.XOR, seen, builder.binary(Opcode.SHL, change, shift));
    Atomicity asked = atomic.atomicity();
    Instruction exchange =
        builder.compareExchange(
            address,
            seen,
            wanted,
            atomic.is(Opcode.CMPXCHG)
                ? asked
                : new Atomicity(asked.ordering(), Atomicity.Ordering.MONOTONIC, asked.scope()));
    exchange.setAlignment(alignment);
    seen.addIncoming(first, entry);
    seen.addIncoming(builder.extractValue(exchange, 0), retry);
    builder.branch(builder.extractValue(exchange, 1), done, retry);
    atomic.replaceWith(result(IrBuilder.before(atomic), atomic, old));
  }

  private static Value result(IrBuilder builder, Instruction atomic, Value old) {
    if (atomic.is(Opcode.ATOMICRMW)) {
      return old;
    }
    Value pair = builder.insertValue(new Constant.Poison(atomic.type()), old, 0);
    return builder.insertValue(pair, builder.compare(Predicate.EQ, old, atomic.operand(1)), 1);
  }

  /** What memory holds after the operation, if it held {@code old}. */
  private Value updated(IrModule module, IrBuilder builder, Instruction atomic, Value old) {
    Value value = atomic.operand(1);
    if (atomic.is(Opcode.CMPXCHG)) {
      return builder.select(builder.compare(Predicate.EQ, old, value), atomic.operand(2), old);
    }
    AtomicOperation operation = atomic.atomicOperation();
    Type type = old.type();
    return switch (operation) {
      case XCHG -> value;
      case ADD, AND, FADD, FSUB, OR, SUB, XOR ->
          builder.binary(Opcode.valueOf(operation.name()), old, value);
      case NAND ->
          builder.binary(
              Opcode.XOR, builder.binary(Opcode.AND, old, value), Constant.integer(type, -1));
      case MAX -> intrinsic(module, builder, "smax", old, value);
      case MIN -> intrinsic(module, builder, "smin", old, value);
      case UMAX -> intrinsic(module, builder, "umax", old, value);
      case UMIN -> intrinsic(module, builder, "umin", old, value);
      case FMAX -> intrinsic(module, builder, "maxnum", old, value);
      case FMIN -> intrinsic(module, builder, "minnum", old, value);
      case FMAXIMUM -> intrinsic(module, builder, "maximum", old, value);
      case FMINIMUM -> intrinsic(module, builder, "minimum", old, value);
      case USUB_SAT -> intrinsic(module, builder, "usub.sat", old, value);
      case USUB_COND ->
          builder.select(
              builder.compare(Predicate.UGE, old, value),
              builder.binary(Opcode.SUB, old, value),
              old);
      case UINC_WRAP ->
          builder.select(
              builder.compare(Predicate.UGE, old, value),
              Constant.zero(type),
              builder.binary(Opcode.ADD, old, Constant.integer(type, 1)));
      case UDEC_WRAP -> {
        // Zero wraps to the greatest number, so one comparison finds both cases that reload.
        Value less = builder.binary(Opcode.SUB, old, Constant.integer(type, 1));
        yield builder.select(builder.compare(Predicate.UGE, less, value), value, less);
      }
    };
  }

  private Value intrinsic(
      IrModule module, IrBuilder builder, String name, Value left, Value right) {
    Type type = left.type();
    String lanes = type instanceof Type.Vector vector ? "v" + vector.length() : "";
    String suffix = lanes + layout.scalar(type.scalar(), Position.NONE);
    return builder.call(
        module.declare("llvm." + name + "." + suffix, Type.Function.of(type, type, type)),
        left,
        right);
  }
}
