package dev.jtblgen.ir.internal.bitcode;

import static dev.jtblgen.ir.internal.bitcode.InstructionReader.make;

import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the instructions that allocate, address, access or order memory. */
final class MemoryReader {
  private static final List<Atomicity.Ordering> ORDERINGS = List.of(Atomicity.Ordering.values());

  private static final List<AtomicOperation> OPERATIONS =
      List.of(
          AtomicOperation.XCHG,
          AtomicOperation.ADD,
          AtomicOperation.SUB,
          AtomicOperation.AND,
          AtomicOperation.NAND,
          AtomicOperation.OR,
          AtomicOperation.XOR,
          AtomicOperation.MAX,
          AtomicOperation.MIN,
          AtomicOperation.UMAX,
          AtomicOperation.UMIN,
          AtomicOperation.FADD,
          AtomicOperation.FSUB,
          AtomicOperation.FMAX,
          AtomicOperation.FMIN,
          AtomicOperation.UINC_WRAP,
          AtomicOperation.UDEC_WRAP,
          AtomicOperation.USUB_COND,
          AtomicOperation.USUB_SAT,
          AtomicOperation.FMAXIMUM,
          AtomicOperation.FMINIMUM);

  // An alloca has these between the five low bits of its alignment and the three high ones.
  private static final long IN_ALLOCA = 1 << 5;
  private static final long EXPLICIT_TYPE = 1 << 6;
  private static final long SWIFT_ERROR = 1 << 7;

  private final Tables tables;
  private final Operands operands;

  MemoryReader(Tables tables, Operands operands) {
    this.tables = tables;
    this.operands = operands;
  }

  Instruction alloca(Entry entry) {
    Type element = operands.nextType(entry);
    Type countType = operands.nextType(entry);
    Value count = operands.get(entry.next(), countType);
    long packed = entry.next();
    if ((packed & EXPLICIT_TYPE) == 0) {
      throw MalformedBitcode.damaged("an alloca does not state its type");
    }
    if ((packed & SWIFT_ERROR) != 0) {
      throw MalformedBitcode.refused("'swifterror' on an alloca is not supported");
    }
    int space =
        entry.hasNext() ? TypeTable.nextAddressSpace(entry) : tables.layout.allocaAddressSpace();
    Instruction alloca = make(Opcode.ALLOCA, new Type.Pointer(space), count);
    alloca.setElementType(element);
    alloca.setAlignment(Entry.alignment((packed & 31) | packed >>> 8 << 5));
    flag(alloca, Flag.INALLOCA, packed & IN_ALLOCA);
    return alloca;
  }

  Instruction address(Entry entry) {
    Set<Flag> flags = Codes.flags(Opcode.GETELEMENTPTR, entry.next());
    Type element = operands.nextType(entry);
    List<Value> values = new ArrayList<>();
    do {
      values.add(operands.nextTyped(entry));
    } while (entry.hasNext());
    var address = new Instruction(Opcode.GETELEMENTPTR, Types.addressType(values), values);
    address.setElementType(element);
    address.setFlags(flags);
    return address;
  }

  Instruction load(Entry entry, boolean isAtomic) {
    Value pointer = operands.nextTyped(entry);
    return access(make(Opcode.LOAD, operands.nextType(entry), pointer), entry, isAtomic);
  }

  Instruction store(Entry entry, boolean isAtomic) {
    Value pointer = operands.nextTyped(entry);
    Value value = operands.nextTyped(entry);
    return access(make(Opcode.STORE, Type.VOID, value, pointer), entry, isAtomic);
  }

  private Instruction access(Instruction instruction, Entry entry, boolean isAtomic) {
    instruction.setAlignment(entry.nextAlignment());
    flag(instruction, Flag.VOLATILE, entry.next());
    if (isAtomic) {
      instruction.setAtomicity(nextAtomicity(entry));
    }
    return instruction;
  }

  Instruction fence(Entry entry) {
    Instruction fence = make(Opcode.FENCE, Type.VOID);
    fence.setAtomicity(nextAtomicity(entry));
    return fence;
  }

  Instruction compareExchange(Entry entry) {
    Value pointer = operands.nextTyped(entry);
    Value expected = operands.nextTyped(entry);
    Value replacement = operands.next(entry, expected.type());
    Type type = Type.Struct.of(expected.type(), Type.I1);
    Instruction exchange = make(Opcode.CMPXCHG, type, pointer, expected, replacement);
    flag(exchange, Flag.VOLATILE, entry.next());
    Atomicity success = nextAtomicity(entry);
    exchange.setAtomicity(new Atomicity(success.ordering(), nextOrdering(entry), success.scope()));
    flag(exchange, Flag.WEAK, entry.next());
    exchange.setAlignment(entry.nextAlignment());
    return exchange;
  }

  /** The record of LLVM 12 and earlier differs only for a value that is yet to be defined. */
  Instruction update(Entry entry) {
    Value pointer = operands.nextTyped(entry);
    Value value = operands.nextTyped(entry);
    Instruction update = make(Opcode.ATOMICRMW, value.type(), pointer, value);
    update.setAtomicOperation(Entry.choice(OPERATIONS, entry.next(), "atomic operation"));
    flag(update, Flag.VOLATILE, entry.next());
    update.setAtomicity(nextAtomicity(entry));
    update.setAlignment(entry.nextAlignment());
    return update;
  }

  private static void flag(Instruction instruction, Flag flag, long stored) {
    if (stored != 0) {
      instruction.addFlag(flag);
    }
  }

  private Atomicity nextAtomicity(Entry entry) {
    Atomicity.Ordering ordering = nextOrdering(entry);
    String scope = Entry.element(tables.syncScopes, entry.next(), "syncscope");
    return new Atomicity(ordering, Atomicity.Ordering.NOT_ATOMIC, scope);
  }

  private static Atomicity.Ordering nextOrdering(Entry entry) {
    return Entry.choice(ORDERINGS, entry.next(), "atomic ordering");
  }
}
