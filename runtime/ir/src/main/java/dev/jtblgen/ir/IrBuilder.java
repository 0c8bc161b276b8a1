package dev.jtblgen.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes instructions at one place in a function, working out their types. It checks little: verify
 * the finished module.
 */
public final class IrBuilder {
  private BasicBlock block;
  private @Nullable Instruction anchor;
  private Position position = Position.NONE;

  /** A builder that appends to a block. */
  public IrBuilder(BasicBlock block) {
    this.block = block;
  }

  /** A builder that inserts before an instruction, and gives what it makes the same position. */
  public static IrBuilder before(Instruction anchor) {
    IrBuilder builder = new IrBuilder(anchor.block());
    builder.anchor = anchor;
    builder.position = anchor.position();
    return builder;
  }

  /** Goes on at the end of another block. */
  public void moveToEnd(BasicBlock target) {
    block = target;
    anchor = null;
  }

  /** The block that the next instruction goes into. */
  public BasicBlock block() {
    return anchor == null ? block : anchor.block();
  }

  /** Sets the position that diagnostics give for the instructions made from now on. */
  public void setPosition(Position position) {
    this.position = position;
  }

  /** Inserts an instruction that was made elsewhere. */
  public Instruction insert(Instruction instruction) {
    if (!instruction.position().isKnown()) {
      instruction.setPosition(position);
    }
    if (anchor == null) {
      block.append(instruction);
    } else {
      instruction.moveBefore(anchor);
    }
    return instruction;
  }

  private Instruction make(Opcode opcode, Type type, Value... operands) {
    return insert(new Instruction(opcode, type, Arrays.asList(operands)));
  }

  /** Arithmetic or logic on two operands of one type. */
  public Instruction binary(Opcode opcode, Value left, Value right, Flag... flags) {
    Instruction instruction = make(opcode, left.type(), left, right);
    for (Flag flag : flags) {
      instruction.addFlag(flag);
    }
    return instruction;
  }

  /** Flips the sign of a floating-point value. */
  public Instruction fneg(Value operand) {
    return make(Opcode.FNEG, operand.type(), operand);
  }

  /** A {@code freeze}: the operand, with undef or poison replaced by an arbitrary fixed value. */
  public Instruction freeze(Value operand) {
    return make(Opcode.FREEZE, operand.type(), operand);
  }

  /** A conversion, by an opcode that {@link Opcode#isCast}. */
  public Instruction cast(Opcode opcode, Value operand, Type type) {
    return make(opcode, type, operand);
  }

  /** An integer truncated or extended to another width; itself if it has that width. */
  public Value resize(Value operand, Type type, boolean signed) {
    long growth = Types.primitiveBits(type) - Types.primitiveBits(operand.type());
    if (growth == 0) {
      return operand;
    }
    return cast(growth < 0 ? Opcode.TRUNC : signed ? Opcode.SEXT : Opcode.ZEXT, operand, type);
  }

  /** The bits of a value as another type of their size. One of the two types may be a pointer. */
  public Value reinterpret(Value value, Type type) {
    if (value.type().equals(type)) {
      return value;
    }
    Opcode fromPointer = value.type() instanceof Type.Pointer ? Opcode.PTRTOINT : Opcode.BITCAST;
    return cast(type instanceof Type.Pointer ? Opcode.INTTOPTR : fromPointer, value, type);
  }

  /** An {@code icmp} or an {@code fcmp}, as the predicate implies. */
  public Instruction compare(Predicate predicate, Value left, Value right) {
    Opcode opcode = predicate.isFloating() ? Opcode.FCMP : Opcode.ICMP;
    Instruction instruction = make(opcode, Types.withScalar(left.type(), Type.I1), left, right);
    instruction.setPredicate(predicate);
    return instruction;
  }

  /** One of two values; lane by lane if the condition is a vector. */
  public Instruction select(Value condition, Value ifTrue, Value ifFalse) {
    return make(Opcode.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
  }

  /** A phi with no entries yet: see {@link Instruction#addIncoming}. */
  public Instruction phi(Type type) {
    return make(Opcode.PHI, type);
  }

  /** Allocates one value on the stack, in address space 0. */
  public Instruction alloca(Type type) {
    return alloca(type, 0, 0);
  }

  /** Allocates one value on the stack. An alignment of 0 leaves the choice to the data layout. */
  public Instruction alloca(Type type, long alignment, int addressSpace) {
    Instruction instruction =
        make(Opcode.ALLOCA, new Type.Pointer(addressSpace), Constant.Int.of(Type.I32, 1));
    instruction.setElementType(type);
    return aligned(instruction, alignment);
  }

  /** A load with the alignment that the data layout gives its type. */
  public Instruction load(Type type, Value pointer) {
    return make(Opcode.LOAD, type, pointer);
  }

  /** A load from an address that is a multiple of {@code alignment} bytes. */
  public Instruction load(Type type, Value pointer, long alignment) {
    return aligned(load(type, pointer), alignment);
  }

  /** A store with the alignment that the data layout gives its type. */
  public Instruction store(Value value, Value pointer) {
    return make(Opcode.STORE, Type.VOID, value, pointer);
  }

  /** A store to an address that is a multiple of {@code alignment} bytes. */
  public Instruction store(Value value, Value pointer, long alignment) {
    return aligned(store(value, pointer), alignment);
  }

  private static Instruction aligned(Instruction instruction, long alignment) {
    instruction.setAlignment(alignment);
    return instruction;
  }

  /** An address. The first index steps over {@code elementType}, and the others into it. */
  public Instruction getElementPointer(Type elementType, Value pointer, Value... indices) {
    List<Value> operands = prepend(pointer, Arrays.asList(indices));
    var instruction = new Instruction(Opcode.GETELEMENTPTR, Types.addressType(operands), operands);
    instruction.setElementType(elementType);
    return insert(instruction);
  }

  /** An {@code atomicrmw}, which gives the old value. */
  public Instruction atomicUpdate(
      AtomicOperation operation, Value pointer, Value value, Atomicity atomicity) {
    Instruction instruction = make(Opcode.ATOMICRMW, value.type(), pointer, value);
    instruction.setAtomicOperation(operation);
    instruction.setAtomicity(atomicity);
    return instruction;
  }

  /** Gives a struct of the old value and whether it was replaced. */
  public Instruction compareExchange(
      Value pointer, Value expected, Value replacement, Atomicity atomicity) {
    Type result = Type.Struct.of(expected.type(), Type.I1);
    Instruction instruction = make(Opcode.CMPXCHG, result, pointer, expected, replacement);
    boolean stated = atomicity.failureOrdering() != Atomicity.Ordering.NOT_ATOMIC;
    instruction.setAtomicity(
        stated
            ? atomicity
            : new Atomicity(atomicity.ordering(), Atomicity.Ordering.MONOTONIC, atomicity.scope()));
    return instruction;
  }

  /** Orders the accesses before it against those after it. */
  public Instruction fence(Atomicity atomicity) {
    Instruction instruction = make(Opcode.FENCE, Type.VOID);
    instruction.setAtomicity(atomicity);
    return instruction;
  }

  /** One lane of a vector. */
  public Instruction extractElement(Value vector, Value lane) {
    return make(Opcode.EXTRACTELEMENT, vector.type().scalar(), vector, lane);
  }

  /** A vector with one lane replaced. */
  public Instruction insertElement(Value vector, Value element, Value lane) {
    return make(Opcode.INSERTELEMENT, vector.type(), vector, element, lane);
  }

  /** Picks lanes from two vectors, numbered across both; -1 gives poison. */
  public Instruction shuffle(Value first, Value second, List<Integer> mask) {
    Type type = new Type.Vector(mask.size(), first.type().scalar());
    return indexed(make(Opcode.SHUFFLEVECTOR, type, first, second), mask);
  }

  /** The member of a struct or array that a path of indices leads to. */
  public Instruction extractValue(Value aggregate, Integer... path) {
    Type type = Types.memberAt(aggregate.type(), List.of(path));
    if (type == null) {
      throw new IrException(position, "'" + aggregate.type() + "' has no member " + List.of(path));
    }
    return indexed(make(Opcode.EXTRACTVALUE, type, aggregate), List.of(path));
  }

  /** A struct or array with the member at a path replaced. */
  public Instruction insertValue(Value aggregate, Value member, Integer... path) {
    return indexed(make(Opcode.INSERTVALUE, aggregate.type(), aggregate, member), List.of(path));
  }

  private static Instruction indexed(Instruction instruction, List<Integer> indices) {
    instruction.setIndices(indices);
    return instruction;
  }

  /** Calls a function with its own convention, and its attributes on arguments and result. */
  public Instruction call(IrFunction callee, Value... arguments) {
    Instruction instruction = call(callee.signature(), callee, Arrays.asList(arguments));
    instruction.setAttributes(callee.attributes().withFunction(Attributes.NONE));
    return instruction;
  }

  /** Calls through a pointer, or calls inline assembly. */
  public Instruction call(Type.Function signature, Value callee, List<? extends Value> arguments) {
    var instruction = new Instruction(Opcode.CALL, signature.result(), prepend(callee, arguments));
    instruction.setElementType(signature);
    return insert(instruction);
  }

  /** Calls a function of a module by name, and declares it with the arguments' types if need be. */
  public Instruction call(IrModule module, String name, Type result, List<Value> arguments) {
    List<Type> parameters = new ArrayList<>();
    for (Value argument : arguments) {
      parameters.add(argument.type());
    }
    Type.Function signature = new Type.Function(result, parameters, false);
    return call(signature, module.declare(name, signature), arguments);
  }

  private static List<Value> prepend(Value first, List<? extends Value> rest) {
    List<Value> all = new ArrayList<>(List.of(first));
    all.addAll(rest);
    return all;
  }

  /** Calls {@code llvm.memcpy}, which is declared if need be, to fill an alloca from a pointer. */
  public Instruction copyInto(
      IrModule module, Instruction alloca, Value source, long sourceAlignment, DataLayout layout) {
    int from = ((Type.Pointer) source.type()).addressSpace();
    int to = ((Type.Pointer) alloca.type()).addressSpace();
    Value size = Constant.Int.of(Type.I64, layout.allocationSize(alloca.elementType()));
    Instruction call =
        call(
            module,
            "llvm.memcpy.p" + to + ".p" + from + ".i64",
            Type.VOID,
            List.of(alloca, source, size, Constant.FALSE));
    call.setAttributes(
        CallAttributes.NONE
            .withParameter(0, Attributes.NONE.withAlignment(layout.alignment(alloca)))
            .withParameter(1, Attributes.NONE.withAlignment(sourceAlignment)));
    return call;
  }

  /** Ends the block with a jump. */
  public Instruction branch(BasicBlock target) {
    return make(Opcode.BR, Type.VOID, target);
  }

  /** Ends the block with a conditional branch on an {@code i1}. */
  public Instruction branch(Value condition, BasicBlock ifTrue, BasicBlock ifFalse) {
    return make(Opcode.BR, Type.VOID, condition, ifTrue, ifFalse);
  }

  /** A switch whose cases are in the order of the map. */
  public Instruction switchOn(
      Value value, BasicBlock otherwise, Map<Constant.Int, BasicBlock> cases) {
    Instruction instruction = make(Opcode.SWITCH, Type.VOID, value, otherwise);
    for (var entry : cases.entrySet()) {
      instruction.addOperand(entry.getKey());
      instruction.addOperand(entry.getValue());
    }
    return instruction;
  }

  /** Ends the block by returning nothing. */
  public Instruction returnVoid() {
    return make(Opcode.RET, Type.VOID);
  }

  /** Ends the block by returning a value. */
  public Instruction returnValue(Value value) {
    return make(Opcode.RET, Type.VOID, value);
  }

  /** Ends a block whose end is never reached. */
  public Instruction unreachable() {
    return make(Opcode.UNREACHABLE, Type.VOID);
  }
}
