package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.AssemblyConstraints.Operand;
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
import java.math.BigInteger;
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
    AssemblyConstraints constraints = AssemblyConstraints.of(assembly);
    operands.addAll(constraints.operands());
    Iterator<Type> results = constraints.resultsOf(call).iterator();
    Map<Integer, Type> outputs = new LinkedHashMap<>();
    for (Operand operand : operands) {
      if (operand.isOutput() && !(operand.isIndirect() && operand.allows("m"))) {
        Type type = operand.isIndirect() ? operand.pointeeOf(call, context) : results.next();
        outputs.put(spellings.size(), type);
        spellings.add(output(operand, type));
      } else {
        spellings.add(input(operand));
      }
    }

    AssemblyText text = fill(assembly.text());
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

  /** An operand that is a number is a {@link AssemblyText.Literal}. */
  private AssemblyText fill(String text) {
    String uniqueNumber = Integer.toString(context.nextUniqueNumber());
    List<Piece> pieces = new ArrayList<>();
    for (AssemblyTemplate.Part part :
        AssemblyTemplate.parse(text, spellings.size(), context.position())) {
      if (part instanceof AssemblyTemplate.Text plain) {
        pieces.add(new AssemblyText.Literal(plain.text()));
      } else if (part instanceof AssemblyTemplate.Special special) {
        // A label of inline assembly is private to its function already.
        pieces.add(
            special.name().equals("comment")
                ? new AssemblyText.CommentMark()
                : new AssemblyText.Literal(special.name().equals("uid") ? uniqueNumber : ""));
      } else if (part instanceof AssemblyTemplate.Reference reference) {
        Piece piece = modified(spellings.get(reference.number()), reference.modifier());
        if (piece == null) {
          throw AssemblyTemplate.noOperand(reference.source(), context.position());
        }
        pieces.add(piece);
      }
    }
    return new AssemblyText(pieces);
  }

  private static @Nullable Piece modified(Piece operand, String modifier) {
    if (modifier.isEmpty()) {
      return operand;
    }
    if (operand instanceof Registers registers) {
      return switch (modifier) {
        case "r" -> operand;
        case "a" -> registers.count() == 1 ? new AssemblyText.Memory(registers.first()) : null;
        default -> null;
      };
    }
    if (operand instanceof AssemblyText.Literal number && List.of("n", "s").contains(modifier)) {
      BigInteger negated = new BigInteger(number.text()).negate();
      return new AssemblyText.Literal(
          modifier.equals("n") ? negated.toString() : Integer.toString(negated.intValue() & 31));
    }
    return List.of("a", "c", "r").contains(modifier) ? operand : null;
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
    return !operand.isOutput() && operand.text().matches("\\d{1,6}")
        ? Integer.parseInt(operand.text())
        : -1;
  }

  private Piece input(Operand operand) {
    int tie = tieOf(operand);
    if (tie >= 0 && tie < spellings.size() && operands.get(tie).isOutput()) {
      return spellings.get(tie);
    }
    if (operand.isIndirect() && operand.allows("m")) {
      return memory(context.scalar(operand.addressOf(call)));
    }
    Piece constant = constant(operand);
    if (constant != null) {
      return constant;
    }
    Type type =
        operand.isIndirect() ? operand.pointeeOf(call, context) : operand.argumentOf(call).type();
    if (operand.allows("m") && findRegisterType(operand, type).isEmpty()) {
      return memory(inFrame(operand.argumentOf(call)));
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
    Optional<MachineOperand.Symbol> symbol = value.asSymbol();
    if (symbol.isPresent() && operand.allows("isX")) {
      return new AssemblyText.Address(symbol.get());
    }
    if (operand.text().matches("[ins|]+")) {
      throw graph.refuse(
          "the constraint \"%s\" needs %s"
              .formatted(
                  operand.text(), operand.allows("in") ? "an integer constant" : "a symbol"));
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

  private Place placeOf(Operand operand) {
    long alignment = context.layout().data().alignment(operand.pointeeOf(call, context));
    return context.placeOf(operand.addressOf(call), alignment, false);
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
            ? context.load(operand.pointeeOf(call, context), placeOf(operand))
            : context.scalars(operand.argumentOf(call));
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
                () -> graph.refuse("the constraint \"" + operand.text() + "\" is not supported"));
    // An integer or a pointer may be truncated, as a shared address is to 32 bits.
    boolean isCut = packedType(context.scalarTypes(type)).bits() > register.bits();
    if (isCut && !(type instanceof Type.Int || type instanceof Type.Pointer)) {
      throw graph.refuse(
          "a register for the constraint \"%s\" cannot hold %s".formatted(operand.text(), type));
    }
    return register;
  }

  private Optional<ValueType> findRegisterType(Operand operand, Type type) {
    // What is in braces names one register.
    for (char code : operand.allows("{") ? new char[0] : operand.text().toCharArray()) {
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
