package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Reads the record of one instruction. The verifier checks its types. */
final class InstructionReader {
  private static final int BINARY = 2;
  private static final int CAST = 3;
  private static final int EXTRACT_ELEMENT = 6;
  private static final int INSERT_ELEMENT = 7;
  private static final int SHUFFLE = 8;
  private static final int RETURN = 10;
  private static final int BRANCH = 11;
  private static final int SWITCH = 12;
  private static final int INVOKE = 13;
  private static final int UNREACHABLE = 15;
  private static final int PHI = 16;
  private static final int ALLOCA = 19;
  private static final int LOAD = 20;
  private static final int VA_ARG = 23;
  private static final int EXTRACT_VALUE = 26;
  private static final int INSERT_VALUE = 27;
  private static final int COMPARISON = 28;
  private static final int SELECT = 29;
  private static final int INDIRECT_BRANCH = 31;
  private static final int CALL = 34;
  private static final int FENCE = 36;
  private static final int OLD_ATOMIC_UPDATE = 38;
  private static final int RESUME = 39;
  private static final int ATOMIC_LOAD = 41;
  private static final int ADDRESS = 43;
  private static final int STORE = 44;
  private static final int ATOMIC_STORE = 45;
  private static final int COMPARE_EXCHANGE = 46;
  private static final int LANDING_PAD = 47;
  private static final int UNARY = 56;
  private static final int CALL_AND_BRANCH = 57;
  private static final int FREEZE = 58;
  private static final int ATOMIC_UPDATE = 59;

  private static final Map<Integer, String> UNSUPPORTED =
      Map.of(48, "cleanupret", 49, "catchret", 50, "catchpad", 51, "cleanuppad", 52, "catchswitch");

  private final Operands operands;
  private final CallReader calls;
  private final MemoryReader memory;
  private final ExpansionBudget budget;

  InstructionReader(Tables tables, Operands operands, CallReader calls) {
    this.operands = operands;
    this.calls = calls;
    this.memory = new MemoryReader(tables, operands);
    this.budget = tables.budget;
  }

  Instruction read(Entry entry) {
    return switch (entry.code()) {
      case RETURN ->
          entry.hasNext()
              ? make(Opcode.RET, Type.VOID, operands.nextTyped(entry))
              : make(Opcode.RET, Type.VOID);
      case BRANCH -> branch(entry);
      case SWITCH -> cases(entry);
      case INDIRECT_BRANCH -> indirectBranch(entry);
      case UNREACHABLE -> make(Opcode.UNREACHABLE, Type.VOID);
      case RESUME -> make(Opcode.RESUME, Type.VOID, operands.nextTyped(entry));
      case CALL -> calls.call(entry);
      case INVOKE -> calls.invoke(entry);
      case CALL_AND_BRANCH -> calls.callAndBranch(entry);
      case UNARY, FREEZE -> unary(entry);
      case BINARY -> binary(entry);
      case CAST -> cast(entry);
      case COMPARISON -> comparison(entry);
      case SELECT -> select(entry);
      case PHI -> phi(entry);
      case EXTRACT_ELEMENT, INSERT_ELEMENT -> lane(entry);
      case SHUFFLE -> shuffle(entry);
      case EXTRACT_VALUE, INSERT_VALUE -> member(entry);
      case LANDING_PAD -> landingPad(entry);
      case VA_ARG -> {
        Value list = operands.next(entry, operands.nextType(entry));
        yield make(Opcode.VA_ARG, operands.nextType(entry), list);
      }
      case ALLOCA -> memory.alloca(entry);
      case ADDRESS -> memory.address(entry);
      case LOAD, ATOMIC_LOAD -> memory.load(entry, entry.code() == ATOMIC_LOAD);
      case STORE, ATOMIC_STORE -> memory.store(entry, entry.code() == ATOMIC_STORE);
      case FENCE -> memory.fence(entry);
      case COMPARE_EXCHANGE -> memory.compareExchange(entry);
      case ATOMIC_UPDATE, OLD_ATOMIC_UPDATE -> memory.update(entry);
      default -> {
        String keyword = UNSUPPORTED.get(entry.code());
        throw keyword == null
            ? MalformedBitcode.unknown("instruction record", entry.code())
            : MalformedBitcode.refused("the instruction '" + keyword + "' is not supported");
      }
    };
  }

  static Instruction make(Opcode opcode, Type type, Value... values) {
    return new Instruction(opcode, type, Arrays.asList(values));
  }

  /** Flags end a record, and are left out if there are none. */
  private static Instruction flagged(Instruction instruction, Entry entry) {
    instruction.setFlags(Codes.flags(instruction.opcode(), entry.nextOrZero()));
    return instruction;
  }

  private Instruction branch(Entry entry) {
    BasicBlock taken = operands.nextBlock(entry);
    if (!entry.hasNext()) {
      return make(Opcode.BR, Type.VOID, taken);
    }
    BasicBlock otherwise = operands.nextBlock(entry);
    return make(Opcode.BR, Type.VOID, operands.next(entry, Type.I1), taken, otherwise);
  }

  private Instruction cases(Entry entry) {
    Type type = operands.nextType(entry);
    Instruction instruction =
        make(Opcode.SWITCH, Type.VOID, operands.next(entry, type), operands.nextBlock(entry));
    while (entry.hasNext()) {
      instruction.addOperand(operands.get(entry.next(), type));
      instruction.addOperand(operands.nextBlock(entry));
    }
    return instruction;
  }

  private Instruction indirectBranch(Entry entry) {
    Value address = operands.next(entry, operands.nextType(entry));
    Instruction instruction = make(Opcode.INDIRECTBR, Type.VOID, address);
    while (entry.hasNext()) {
      instruction.addOperand(operands.nextBlock(entry));
    }
    return instruction;
  }

  private Instruction unary(Entry entry) {
    Value operand = operands.nextTyped(entry);
    Opcode opcode = entry.code() == FREEZE ? Opcode.FREEZE : Codes.unary(entry.next());
    return flagged(make(opcode, operand.type(), operand), entry);
  }

  private Instruction binary(Entry entry) {
    Value left = operands.nextTyped(entry);
    Value right = operands.next(entry, left.type());
    return flagged(make(Codes.binary(entry.next(), left.type()), left.type(), left, right), entry);
  }

  private Instruction cast(Entry entry) {
    Value operand = operands.nextTyped(entry);
    Type type = operands.nextType(entry);
    return flagged(make(Codes.cast(entry.next()), type, operand), entry);
  }

  private Instruction comparison(Entry entry) {
    Value left = operands.nextTyped(entry);
    Value right = operands.next(entry, left.type());
    Predicate predicate = Codes.predicate(entry.next());
    Opcode opcode = predicate.isFloating() ? Opcode.FCMP : Opcode.ICMP;
    Instruction instruction = make(opcode, Types.withScalar(left.type(), Type.I1), left, right);
    instruction.setPredicate(predicate);
    return flagged(instruction, entry);
  }

  private Instruction select(Entry entry) {
    Value ifTrue = operands.nextTyped(entry);
    Value ifFalse = operands.next(entry, ifTrue.type());
    Value condition = operands.nextTyped(entry);
    return flagged(make(Opcode.SELECT, ifTrue.type(), condition, ifTrue, ifFalse), entry);
  }

  private Instruction phi(Entry entry) {
    Instruction phi = make(Opcode.PHI, operands.nextType(entry));
    while (entry.remaining() >= 2) {
      phi.addIncoming(operands.nextSigned(entry, phi.type()), operands.nextBlock(entry));
    }
    return flagged(phi, entry);
  }

  private Instruction lane(Entry entry) {
    Value vector = operands.nextTyped(entry);
    Type scalar = vector.type().scalar();
    if (entry.code() == EXTRACT_ELEMENT) {
      return make(Opcode.EXTRACTELEMENT, scalar, vector, operands.nextTyped(entry));
    }
    Value element = operands.next(entry, scalar);
    return make(Opcode.INSERTELEMENT, vector.type(), vector, element, operands.nextTyped(entry));
  }

  private Instruction shuffle(Entry entry) {
    Value first = operands.nextTyped(entry);
    Value second = operands.next(entry, first.type());
    if (!(operands.nextTyped(entry) instanceof Constant mask
        && mask.type() instanceof Type.Vector shape
        && shape.element().equals(Type.I32))) {
      throw MalformedBitcode.damaged("the mask of a shuffle must be a constant vector of i32");
    }
    budget.spend(shape.length());
    List<Integer> lanes = Constant.maskLanes(mask);
    if (lanes == null) {
      throw MalformedBitcode.damaged("each lane of a mask must be a number or poison");
    }
    Type type = new Type.Vector(lanes.size(), first.type().scalar());
    Instruction instruction = make(Opcode.SHUFFLEVECTOR, type, first, second);
    instruction.setIndices(lanes);
    return instruction;
  }

  private Instruction member(Entry entry) {
    Value aggregate = operands.nextTyped(entry);
    Value inserted = entry.code() == INSERT_VALUE ? operands.nextTyped(entry) : null;
    List<Integer> path = new ArrayList<>();
    do {
      path.add(entry.nextInt());
    } while (entry.hasNext());
    Type member = Types.memberAt(aggregate.type(), path);
    if (member == null) {
      throw MalformedBitcode.damaged("'" + aggregate.type() + "' has no member " + path);
    }
    Instruction instruction =
        inserted == null
            ? make(Opcode.EXTRACTVALUE, member, aggregate)
            : make(Opcode.INSERTVALUE, aggregate.type(), aggregate, inserted);
    instruction.setIndices(path);
    return instruction;
  }

  private Instruction landingPad(Entry entry) {
    Instruction pad = make(Opcode.LANDINGPAD, operands.nextType(entry));
    if (entry.next() != 0) {
      pad.addFlag(Flag.CLEANUP);
    }
    for (int clauses = entry.nextInt(); clauses > 0; clauses--) {
      // The type of a clause already tells a catch from a filter.
      entry.next();
      pad.addOperand(operands.nextTyped(entry));
    }
    return pad;
  }
}
