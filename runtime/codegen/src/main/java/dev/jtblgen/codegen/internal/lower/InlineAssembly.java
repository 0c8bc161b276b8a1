package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lowers a call of inline assembly. Each output is a register of its own that is set before the
 * text and read after it, so the later passes need to know only that the text reads its operands.
 */
final class InlineAssembly {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$(?:(\\d{1,6})|\\{(\\d{0,6})(?::(\\w+))?\\}|([$(|)]))?");

  private final FunctionContext context;
  private final Legalizer graph;
  private final List<GraphNode> registers = new ArrayList<>();

  /** What stands for each operand in the text: a constant, or {@code $} and a register's number. */
  private final List<String> spellings = new ArrayList<>();

  InlineAssembly(FunctionContext context) {
    this.context = context;
    this.graph = context.graph();
  }

  List<GraphNode> lower(Instruction call, InlineAsm assembly) {
    List<String> constraints =
        Arrays.stream(assembly.constraints().split(",", -1))
            .filter(each -> !each.isEmpty() && !each.startsWith("~"))
            .toList();
    List<ValueType> results = context.scalarTypes(call.type());
    List<GraphNode> inputs = new ArrayList<>();
    call.arguments().forEach(argument -> inputs.add(whole(context.scalars(argument))));
    if (constraints.size() != results.size() + inputs.size()
        || constraints.stream().filter(each -> each.startsWith("=")).count() != results.size()) {
      throw graph.refuse("the constraints of the inline assembly do not match its operands");
    }
    for (int output = 0; output < results.size(); output++) {
      ValueType type = typeFor(constraints.get(output).replaceFirst("^=&?", ""));
      int tied = constraints.indexOf(Integer.toString(output)) - results.size();
      addRegister(copy(tied < 0 ? graph.constant(type, 0) : convert(inputs.get(tied), type)));
    }
    for (int input = 0; input < inputs.size(); input++) {
      addInput(constraints.get(results.size() + input), inputs.get(input), results.size());
    }
    List<GraphNode> operands = new ArrayList<>(registers);
    operands.add(0, graph.symbol(context.layout().pointer(), substitute(assembly.text())));
    graph.build(new GraphNode(Operation.INLINE_ASM, ValueType.OTHER, Detail.NONE, operands));
    return Lanes.each(results.size(), at -> convert(copy(registers.get(at)), results.get(at)));
  }

  /** A short vector travels in one register. */
  private GraphNode whole(List<GraphNode> scalars) {
    if (scalars.size() == 1) {
      return scalars.get(0);
    }
    if (scalars.stream().map(GraphNode::type).distinct().count() != 1) {
      throw graph.refuse("inline assembly cannot take an aggregate");
    }
    ValueType bits = ValueType.integer(scalars.size() * scalars.get(0).type().bits());
    return Lanes.bitcast(graph, scalars, List.of(bits)).get(0);
  }

  private void addInput(String constraint, GraphNode value, int outputCount) {
    if (constraint.matches("\\d{1,6}") && Integer.parseInt(constraint) < outputCount) {
      spellings.add(spellings.get(Integer.parseInt(constraint)));
    } else if (!constraint.equals("n") && !constraint.equals("i")) {
      addRegister(convert(value, typeFor(constraint)));
    } else if (value.is(Operation.CONSTANT)) {
      spellings.add(value.number().toString());
    } else {
      throw graph.refuse("the constraint \"" + constraint + "\" needs an integer constant");
    }
  }

  private void addRegister(GraphNode value) {
    spellings.add("$" + registers.size());
    registers.add(value);
  }

  private ValueType typeFor(String constraint) {
    return context
        .target()
        .registerTypeFor(constraint)
        .orElseThrow(() -> graph.refuse("the constraint \"" + constraint + "\" is not supported"));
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

  /** What is left for the target to print is {@code ${n}} for a register, and {@code $$}. */
  private String substitute(String text) {
    String unique = Integer.toString(context.nextUniqueNumber());
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    "uid".equals(found.group(3)) ? unique : replacement(found)));
  }

  private String replacement(MatchResult found) {
    if (found.group(4) != null) {
      return switch (found.group(4)) {
        case "(" -> "{";
        case ")" -> "}";
        case "|" -> "|";
        default -> "$$";
      };
    }
    String number = found.group(1) == null ? found.group(2) : found.group(1);
    if (number != null && !number.isEmpty() && Integer.parseInt(number) < spellings.size()) {
      String spelling = spellings.get(Integer.parseInt(number));
      String modifier = Objects.requireNonNullElse(found.group(3), "");
      if (spelling.startsWith("$") && modifier.matches("r?")) {
        return "${" + spelling.substring(1) + "}";
      }
      if (!spelling.startsWith("$") && modifier.matches("[cn]?")) {
        return modifier.equals("n") ? new BigInteger(spelling).negate().toString() : spelling;
      }
    }
    throw graph.refuse("'" + found.group() + "' names no operand of the inline assembly");
  }
}
