package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Atomicity;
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
import java.util.Set;

/** Reads one instruction, from its opcode up to its metadata. The verifier checks its types. */
final class InstructionParser {
  private static final Set<String> UNSUPPORTED =
      Set.of("catchpad", "catchret", "catchswitch", "cleanuppad", "cleanupret");

  private final Lexer lexer;
  private final TypeParser types;
  private final OperandParser operands;
  private final CallParser calls;

  InstructionParser(Parsers parsers, OperandParser operands) {
    this.lexer = parsers.lexer();
    this.types = parsers.types();
    this.operands = operands;
    this.calls = new CallParser(parsers, operands);
  }

  /** The type of a pure operation whose operands decide it. */
  static Type resultType(Opcode opcode, List<? extends Value> operands) {
    Type first = operands.get(0).type();
    return switch (opcode) {
      case GETELEMENTPTR -> Types.addressType(operands);
      case ICMP, FCMP -> Types.withScalar(first, Type.I1);
      case EXTRACTELEMENT -> first.scalar();
      case SELECT, ATOMICRMW -> operands.get(1).type();
      case CMPXCHG -> Type.Struct.of(operands.get(1).type(), Type.I1);
      case STORE, RET, RESUME, BR, SWITCH, INDIRECTBR -> Type.VOID;
      default -> first;
    };
  }

  private static Instruction make(Opcode opcode, Value... values) {
    List<Value> list = Arrays.asList(values);
    return new Instruction(opcode, resultType(opcode, list), list);
  }

  Instruction instruction() {
    Flag tail = null;
    if (lexer.is("tail") || lexer.is("musttail") || lexer.is("notail")) {
      tail = Keywords.accept(lexer, Keywords.FLAGS);
      if (!lexer.is("call")) {
        throw lexer.expected("'call'");
      }
    }
    Opcode opcode = Keywords.accept(lexer, Keywords.OPCODES);
    if (opcode == null) {
      throw UNSUPPORTED.contains(lexer.text())
          ? lexer.error("the instruction '" + lexer.text() + "' is not supported")
          : lexer.expected("an instruction");
    }
    boolean atomic = (opcode == Opcode.LOAD || opcode == Opcode.STORE) && lexer.accept("atomic");
    // 'unreachable' has no operands, so a 'tail' after it starts the next instruction and is no
    // flag.
    Set<Flag> flags = opcode == Opcode.UNREACHABLE ? Set.of() : Keywords.flags(lexer);
    Instruction instruction = operation(opcode, atomic);
    if (!flags.isEmpty()) {
      instruction.setFlags(flags);
    }
    if (tail != null) {
      instruction.addFlag(tail);
    }
    return instruction;
  }

  private Instruction operation(Opcode opcode, boolean atomic) {
    return switch (opcode) {
      case RET -> returning();
      case BR -> branch();
      case SWITCH -> cases();
      case INDIRECTBR -> indirectBranch();
      case CALL, CALLBR, INVOKE -> calls.call(opcode);
      case UNREACHABLE -> new Instruction(opcode, Type.VOID, List.of());
      case FNEG, FREEZE, RESUME -> make(opcode, operands.typed());
      case EXTRACTELEMENT -> make(opcode, operands.typed(), operands.next());
      case SELECT, INSERTELEMENT ->
          make(opcode, operands.typed(), operands.next(), operands.next());
      case SHUFFLEVECTOR -> shuffle();
      case EXTRACTVALUE -> member(opcode, List.of(operands.typed()));
      case INSERTVALUE -> member(opcode, List.of(operands.typed(), operands.next()));
      case ALLOCA -> alloca();
      case LOAD ->
          access(new Instruction(opcode, types.valueType(), List.of(operands.next())), atomic);
      case STORE -> access(make(opcode, operands.typed(), operands.next()), atomic);
      case CMPXCHG ->
          access(make(opcode, operands.typed(), operands.next(), operands.next()), true);
      case ATOMICRMW -> atomicUpdate();
      case FENCE -> access(new Instruction(opcode, Type.VOID, List.of()), true);
      case GETELEMENTPTR -> address();
      case ICMP, FCMP -> comparison(opcode);
      case PHI -> phi();
      case LANDINGPAD -> landingPad();
      default -> opcode.isBinary() ? binary(opcode) : conversion(opcode);
    };
  }

  private Instruction returning() {
    return lexer.accept("void")
        ? new Instruction(Opcode.RET, Type.VOID, List.of())
        : make(Opcode.RET, operands.typed());
  }

  private Instruction branch() {
    Instruction branch = make(Opcode.BR, operands.typed());
    for (int i = 0; i < 2 && branch.operand(0).type() != Type.LABEL; i++) {
      lexer.expect(',');
      branch.addOperand(operands.label());
    }
    return branch;
  }

  private Instruction cases() {
    Instruction instruction = make(Opcode.SWITCH, operands.typed(), operands.next());
    lexer.expect('[');
    while (!lexer.accept(']')) {
      instruction.addOperand(operands.typed());
      instruction.addOperand(operands.next());
    }
    return instruction;
  }

  private Instruction indirectBranch() {
    Instruction instruction = make(Opcode.INDIRECTBR, operands.typed());
    lexer.expect(',');
    lexer.expect('[');
    while (instruction.operandCount() == 1 ? !lexer.is(']') : lexer.accept(',')) {
      instruction.addOperand(operands.label());
    }
    lexer.expect(']');
    return instruction;
  }

  private Instruction binary(Opcode opcode) {
    Value left = operands.typed();
    lexer.expect(',');
    return make(opcode, left, operands.value(left.type()));
  }

  private Instruction comparison(Opcode opcode) {
    Predicate predicate = Keywords.predicate(lexer, opcode);
    Instruction instruction = binary(opcode);
    instruction.setPredicate(predicate);
    return instruction;
  }

  /** A cast, or a {@code va_arg}. */
  private Instruction conversion(Opcode opcode) {
    Value operand = operands.typed();
    if (opcode == Opcode.VA_ARG) {
      lexer.expect(',');
    } else {
      lexer.expect("to");
    }
    return new Instruction(opcode, types.valueType(), List.of(operand));
  }

  private Instruction shuffle() {
    List<Value> vectors = List.of(operands.typed(), operands.next());
    lexer.expect(',');
    int offset = lexer.offset();
    if (!(operands.typed() instanceof Constant mask
        && mask.type() instanceof Type.Vector shape
        && shape.element().equals(Type.I32))) {
      throw lexer.error(offset, "the mask of a shuffle must be a constant vector of i32");
    }
    lexer.implyLanes(shape.length());
    List<Integer> lanes = Constant.maskLanes(mask);
    if (lanes == null) {
      throw lexer.error(offset, "each lane of a mask must be a number or poison");
    }
    Type type = new Type.Vector(shape.length(), vectors.get(0).type().scalar());
    Instruction instruction = new Instruction(Opcode.SHUFFLEVECTOR, type, vectors);
    instruction.setIndices(lanes);
    return instruction;
  }

  private Instruction member(Opcode opcode, List<Value> values) {
    Type aggregate = values.get(0).type();
    lexer.expect(',');
    int offset = lexer.offset();
    List<Integer> path = new ArrayList<>();
    do {
      path.add((int) lexer.number("an index", Integer.MAX_VALUE));
    } while (lexer.acceptListComma());
    Type member = Types.memberAt(aggregate, path);
    if (member == null) {
      throw lexer.error(offset, "'" + aggregate + "' has no member " + path);
    }
    var instruction = new Instruction(opcode, values.size() == 1 ? member : aggregate, values);
    instruction.setIndices(path);
    return instruction;
  }

  private Instruction alloca() {
    Type element = types.valueType();
    Value count = Constant.Int.of(Type.I32, 1);
    long alignment = 0;
    int space = 0;
    while (lexer.acceptListComma()) {
      if (lexer.accept("align")) {
        alignment = lexer.alignment();
      } else if (lexer.is("addrspace")) {
        space = types.addressSpace(0);
      } else {
        count = operands.typed();
      }
    }
    var instruction = new Instruction(Opcode.ALLOCA, new Type.Pointer(space), List.of(count));
    instruction.setElementType(element);
    instruction.setAlignment(alignment);
    return instruction;
  }

  private Instruction atomicUpdate() {
    var operation = Keywords.expect(lexer, Keywords.ATOMIC_OPERATIONS, "an atomic operation");
    Instruction instruction = make(Opcode.ATOMICRMW, operands.typed(), operands.next());
    instruction.setAtomicOperation(operation);
    return access(instruction, true);
  }

  /** Reads the scope, orderings and alignment that end a memory access. */
  private Instruction access(Instruction instruction, boolean atomic) {
    if (atomic) {
      String scope = "";
      if (lexer.accept("syncscope")) {
        lexer.expect('(');
        scope = lexer.string();
        lexer.expect(')');
      }
      Atomicity.Ordering success = ordering();
      var failure = instruction.is(Opcode.CMPXCHG) ? ordering() : Atomicity.Ordering.NOT_ATOMIC;
      instruction.setAtomicity(new Atomicity(success, failure, scope));
    }
    if (!instruction.is(Opcode.FENCE) && lexer.acceptListComma()) {
      lexer.expect("align");
      instruction.setAlignment(lexer.alignment());
    }
    return instruction;
  }

  private Atomicity.Ordering ordering() {
    return Keywords.expect(lexer, Keywords.ORDERINGS, "an atomic ordering");
  }

  private Instruction address() {
    Type element = types.valueType();
    List<Value> values = new ArrayList<>();
    values.add(operands.next());
    while (lexer.acceptListComma()) {
      values.add(operands.typed());
    }
    var instruction = new Instruction(Opcode.GETELEMENTPTR, Types.addressType(values), values);
    instruction.setElementType(element);
    return instruction;
  }

  private Instruction phi() {
    Instruction phi = new Instruction(Opcode.PHI, types.valueType(), List.of());
    while (phi.operandCount() == 0 ? lexer.is('[') : lexer.acceptListComma()) {
      lexer.expect('[');
      phi.addOperand(operands.value(phi.type()));
      lexer.expect(',');
      phi.addOperand(operands.value(Type.LABEL));
      lexer.expect(']');
    }
    return phi;
  }

  private Instruction landingPad() {
    Instruction pad = new Instruction(Opcode.LANDINGPAD, types.valueType(), List.of());
    if (lexer.accept("cleanup")) {
      pad.addFlag(Flag.CLEANUP);
    }
    while (lexer.accept("catch") || lexer.accept("filter")) {
      pad.addOperand(operands.typed());
    }
    return pad;
  }
}
