package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.spi.AssemblyText;
import dev.jtblgen.codegen.spi.AssemblyText.Piece;
import dev.jtblgen.codegen.spi.AssemblyText.Registers;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a call of inline assembly. Each output is a register of its own that is set before the
 * text and read after it, so the later passes need to know only that the text reads its operands.
 */
final class InlineAssembly {
  /**
   * One operand of the text.
   *
   * @param codes the letters of its constraint, any of which will do; or the output it is tied to
   * @param isIndirect whether its argument is the address of its value
   * @param argument which argument of the call it takes, or -1 for a part of the result
   */
  private record Operand(String codes, boolean isOutput, boolean isIndirect, int argument) {
    boolean allows(String letters) {
      return codes.chars().anyMatch(code -> letters.indexOf(code) >= 0);
    }
  }

  private final FunctionContext context;
  private final Legalizer graph;
  private final Instruction call;
  private final List<Operand> operands = new ArrayList<>();
  private final List<GraphNode> registers = new ArrayList<>();

  /** What stands for each operand in the text. */
  private final List<Piece> spellings = new ArrayList<>();

  InlineAssembly(FunctionContext context, Instruction call) {
    this.context = context;
    this.graph = context.graph();
    this.call = call;
  }

  List<GraphNode> lower(InlineAsm assembly) {
    Iterator<Type> results = readConstraints(assembly.constraints()).iterator();
    Map<Integer, Type> outputs = new LinkedHashMap<>();
    for (Operand operand : operands) {
      if (operand.isOutput() && !(operand.isIndirect() && operand.allows("m"))) {
        Type type = operand.isIndirect() ? pointeeOf(operand) : results.next();
        outputs.put(spellings.size(), type);
        spellings.add(output(operand, type));
      } else {
        spellings.add(input(operand));
      }
    }

    AssemblyText text = AssemblyTemplate.fill(context, assembly.text(), spellings);
    List<GraphNode> all = new ArrayList<>(registers);
    ValueType pointer = context.layout().pointer();
    all.add(0, new GraphNode(Operation.GLOBAL_ADDRESS, pointer, new Detail.Assembly(text)));
    graph.build(new GraphNode(Operation.INLINE_ASM, ValueType.OTHER, Detail.NONE, all));

    List<GraphNode> result = new ArrayList<>();
    outputs.forEach(
        (number, type) -> {
          List<GraphNode> value = read((Registers) spellings.get(number), type);
          if (operands.get(number).isIndirect()) {
            context.store(type, value, placeOf(operands.get(number)));
          } else {
            result.addAll(value);
          }
        });
    return result;
  }

  /** Fills in the operands, and returns the types of those that make up the result. */
  private List<Type> readConstraints(String constraints) {
    int arguments = 0;
    int results = 0;
    for (String each : constraints.split(",", -1)) {
      if (!each.isEmpty() && !each.startsWith("~")) {
        boolean isOutput = each.startsWith("=");
        boolean isIndirect = each.contains("*");
        boolean isResult = isOutput && !isIndirect;
        String codes = each.replaceAll("[=*&%]", "");
        operands.add(new Operand(codes, isOutput, isIndirect, isResult ? -1 : arguments++));
        results += isResult ? 1 : 0;
      }
    }
    List<Type> types = call.type() == Type.VOID ? List.of() : List.of(call.type());
    if (results > 1 && call.type() instanceof Type.Struct struct) {
      types = struct.fields();
    }
    if (types.size() != results || arguments != call.arguments().size()) {
      throw graph.refuse("the constraints of the inline assembly do not match its operands");
    }
    return types;
  }

  private Piece output(Operand operand, Type type) {
    ValueType register = registerTypeFor(operand, type);
    GraphNode start = graph.constant(register, 0);
    for (Operand other : operands) {
      if (tieOf(other) == spellings.size()) {
        start = convert(valueOf(other), register);
      }
    }
    return add(wordsOf(start).stream().map(this::copy).toList(), true);
  }

  /** The number of the output that an input shares a register with, or -1. */
  private static int tieOf(Operand operand) {
    return !operand.isOutput() && operand.codes().matches("\\d{1,6}")
        ? Integer.parseInt(operand.codes())
        : -1;
  }

  private Piece input(Operand operand) {
    int tie = tieOf(operand);
    if (tie >= 0 && tie < spellings.size() && operands.get(tie).isOutput()) {
      return spellings.get(tie);
    }
    if (operand.isIndirect() && operand.allows("m")) {
      return memory(context.scalar(addressOf(operand)));
    }
    Piece constant = constant(operand);
    if (constant != null) {
      return constant;
    }
    Type type = operand.isIndirect() ? pointeeOf(operand) : argumentOf(operand).type();
    if (operand.allows("m") && findRegisterType(operand, type).isEmpty()) {
      return memory(inFrame(argumentOf(operand)));
    }
    return add(wordsOf(convert(valueOf(operand), registerTypeFor(operand, type))), false);
  }

  /** The spelling of an operand that is known before the program runs, if its constraint agrees. */
  private @Nullable Piece constant(Operand operand) {
    if (operand.isIndirect() || !operand.allows("insX")) {
      return null;
    }
    GraphNode value = valueOf(operand);
    if (value.is(Operation.CONSTANT) && operand.allows("inX")) {
      return new AssemblyText.Literal(value.number().toString());
    }
    boolean hasOffset = value.is(Operation.ADD) && value.operand(1).is(Operation.CONSTANT);
    GraphNode base = hasOffset ? value.operand(0) : value;
    if (base.is(Operation.GLOBAL_ADDRESS) && operand.allows("isX")) {
      long offset = base.addend() + (hasOffset ? value.operand(1).value() : 0);
      return new AssemblyText.Address(new MachineOperand.Symbol(base.name(), offset));
    }
    if (operand.codes().matches("[ins|]+")) {
      throw graph.refuse(
          "the constraint \"%s\" needs %s"
              .formatted(
                  operand.codes(), operand.allows("in") ? "an integer constant" : "a symbol"));
    }
    return null;
  }

  private Piece memory(GraphNode address) {
    return new AssemblyText.Memory(add(List.of(address), false).first());
  }

  private Registers add(List<GraphNode> words, boolean isOutput) {
    registers.addAll(words);
    return new Registers(registers.size() - words.size(), words.size(), isOutput);
  }

  private Value argumentOf(Operand operand) {
    return call.operand(operand.argument() + 1);
  }

  private Value addressOf(Operand operand) {
    if (!(argumentOf(operand).type() instanceof Type.Pointer)) {
      throw graph.refuse("an indirect operand of inline assembly must be a pointer");
    }
    return argumentOf(operand);
  }

  private Type pointeeOf(Operand operand) {
    Type type = call.attributes().parameter(operand.argument()).type("elementtype");
    if (type == null || !context.layout().data().isSized(type)) {
      throw graph.refuse("an indirect operand of inline assembly needs an 'elementtype'");
    }
    return type;
  }

  private Place placeOf(Operand operand) {
    long alignment = context.layout().data().alignment(pointeeOf(operand));
    return context.placeOf(addressOf(operand), alignment, false);
  }

  /** The generic address of a copy of a value. */
  private GraphNode inFrame(Value value) {
    DataLayout data = context.layout().data();
    List<GraphNode> scalars = context.scalars(value);
    long alignment = data.alignment(value.type());
    long offset =
        context.frame().allocate(data.allocationSize(value.type()), alignment, context.position());
    context.store(value.type(), scalars, context.inFrame(offset, alignment));
    return context.frameAddress(offset, AddressSpace.GENERIC);
  }

  /** An input as one number. The lanes of a vector are packed, the first lowest. */
  private GraphNode valueOf(Operand operand) {
    List<GraphNode> scalars =
        operand.isIndirect()
            ? context.load(pointeeOf(operand), placeOf(operand))
            : context.scalars(argumentOf(operand));
    ValueType packed = packedType(scalars.stream().map(GraphNode::type).toList());
    return scalars.size() == 1
        ? scalars.get(0)
        : Lanes.bitcast(graph, scalars, List.of(packed)).get(0);
  }

  private List<GraphNode> read(Registers output, Type type) {
    List<GraphNode> words =
        Lanes.each(output.count(), at -> copy(registers.get(output.first() + at)));
    GraphNode whole = words.get(0);
    if (words.size() > 1) {
      ValueType wide = ValueType.integer(words.size() * whole.type().bits());
      whole = Lanes.bitcast(graph, words, List.of(wide)).get(0);
    }
    List<ValueType> scalars = context.scalarTypes(type);
    GraphNode value = convert(whole, packedType(scalars));
    return scalars.size() == 1 ? List.of(value) : Lanes.bitcast(graph, List.of(value), scalars);
  }

  private ValueType packedType(List<ValueType> scalars) {
    if (scalars.stream().distinct().count() != 1) {
      throw graph.refuse("inline assembly cannot take an aggregate");
    }
    ValueType first = scalars.get(0);
    return scalars.size() == 1
        ? first
        : context.scalarType(new Type.Int(scalars.size() * first.bits()));
  }

  private ValueType registerTypeFor(Operand operand, Type type) {
    ValueType register =
        findRegisterType(operand, type)
            .orElseThrow(
                () -> graph.refuse("the constraint \"" + operand.codes() + "\" is not supported"));
    // An integer or a pointer may be cut, as a shared address is to 32 bits.
    boolean isCut = packedType(context.scalarTypes(type)).bits() > register.bits();
    if (isCut && !(type instanceof Type.Int || type instanceof Type.Pointer)) {
      throw graph.refuse(
          "a register for the constraint \"%s\" cannot hold %s".formatted(operand.codes(), type));
    }
    return register;
  }

  private Optional<ValueType> findRegisterType(Operand operand, Type type) {
    // What is in braces names one register.
    for (char code : operand.allows("{") ? new char[0] : operand.codes().toCharArray()) {
      Optional<ValueType> register = context.target().registerTypeFor(Character.toString(code));
      if (register.isPresent()) {
        return register;
      }
    }
    return operand.allows("X") && !operand.allows("{")
        ? Optional.of(graph.wordsOf(packedType(context.scalarTypes(type))))
            .filter(words -> words.size() == 1)
            .map(words -> words.get(0))
        : Optional.empty();
  }

  private List<GraphNode> wordsOf(GraphNode value) {
    return value.type().isInteger() && value.type().bits() > graph.widestInteger()
        ? Lanes.bitcast(graph, List.of(value), graph.wordsOf(value.type()))
        : List.of(value);
  }

  private GraphNode convert(GraphNode value, ValueType type) {
    if (value.hasType(type)) {
      return value;
    }
    ValueType integer = ValueType.integer(type.bits());
    return graph.bitcast(graph.resize(graph.bitsOf(value), integer, Operation.ZERO_EXTEND), type);
  }

  private GraphNode copy(GraphNode value) {
    Variable variable = new Variable(value.type());
    graph.write(variable, value);
    return graph.read(variable);
  }
}
