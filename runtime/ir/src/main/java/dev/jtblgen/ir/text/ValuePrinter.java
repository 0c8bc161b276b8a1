package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Prints values, types and metadata, and records the types and nodes that need a definition. */
final class ValuePrinter {
  private final Map<Definition, String> localNames = new HashMap<>();
  private final Set<IrFunction> namedFunctions = new HashSet<>();
  private final Map<Type, Type> seenTypes = new HashMap<>();
  private final Set<String> typeNames = new HashSet<>();
  private final StringBuilder typeDefinitions = new StringBuilder();
  private final Map<Metadata.Node, Integer> nodeNumbers = new HashMap<>();
  private final List<Metadata.Node> nodes = new ArrayList<>();

  /** The address space in which the text puts a function or a callee that states none. */
  private final int programAddressSpace;

  ValuePrinter(int programAddressSpace) {
    this.programAddressSpace = programAddressSpace;
  }

  /** The {@code addrspace} of a function or a callee, after a space; empty if it is implied. */
  String codeAddressSpace(int space) {
    return space == 0 && programAddressSpace == 0 ? "" : " addrspace(" + space + ")";
  }

  String type(Type type) {
    return printable(type).toString();
  }

  /**
   * Notes the definitions that a type needs. Modules that were linked may have different structs of
   * one name, so the result has a suffix on each name that is taken.
   */
  private Type printable(Type type) {
    if (type instanceof Type.Array array) {
      return new Type.Array(array.length(), printable(array.element()));
    }
    if (type instanceof Type.Function function) {
      Type result = printable(function.result());
      return new Type.Function(result, printable(function.parameters()), function.variadic());
    }
    if (type instanceof Type.Target target) {
      return new Type.Target(target.name(), printable(target.types()), target.integers());
    }
    if (!(type instanceof Type.Struct || type instanceof Type.Opaque)) {
      return type;
    }
    Type known = seenTypes.get(type);
    if (known == null) {
      known = define(type);
      seenTypes.put(type, known);
    }
    return known;
  }

  private List<Type> printable(List<Type> types) {
    List<Type> all = new ArrayList<>();
    for (Type type : types) {
      all.add(printable(type));
    }
    return all;
  }

  private Type define(Type type) {
    if (!(type instanceof Type.Struct struct)) {
      Type opaque = new Type.Opaque(freeTypeName(((Type.Opaque) type).name()));
      typeDefinitions.append(opaque).append(" = type opaque\n");
      return opaque;
    }
    // LLVM must know the fields of a type before it is used in a constant.
    Type.Struct body = new Type.Struct("", printable(struct.fields()), struct.packed());
    if (struct.name().isEmpty()) {
      return body;
    }
    Type named = new Type.Struct(freeTypeName(struct.name()), body.fields(), body.packed());
    typeDefinitions.append(named).append(" = type ").append(body).append('\n');
    return named;
  }

  private String freeTypeName(String wanted) {
    String name = wanted;
    for (int suffix = 1; !typeNames.add(name); suffix++) {
      name = wanted + "." + suffix;
    }
    return name;
  }

  String typeDefinitions() {
    return typeDefinitions.toString();
  }

  /** The attributes, after a space if there are any. */
  String attributes(Attributes attributes) {
    StringBuilder text = new StringBuilder();
    for (Attributes.Attribute each : attributes.all()) {
      Type type = each.type();
      text.append(' ');
      text.append(type == null ? each : each.name() + "(" + type(type) + ")");
    }
    return text.toString();
  }

  /** What precedes the result type of a function or a call. */
  String conventionAndResult(CallAttributes attributes) {
    CallingConvention convention = attributes.convention();
    String keyword = convention.equals(CallingConvention.C) ? "" : convention.keyword();
    return (keyword + attributes(attributes.result()) + " ").stripLeading();
  }

  String typed(Value value) {
    return type(value.type()) + " " + value(value);
  }

  String typed(List<? extends Value> values) {
    StringJoiner text = new StringJoiner(", ");
    for (Value value : values) {
      text.add(typed(value));
    }
    return text.toString();
  }

  String value(Value value) {
    if (value instanceof Global global) {
      return "@" + Syntax.name(global.name());
    }
    if (value instanceof Definition definition) {
      return local(definition);
    }
    if (value instanceof Metadata.Operand operand) {
      return metadata(operand.metadata());
    }
    if (value instanceof InlineAsm assembly) {
      StringBuilder text = new StringBuilder("asm ");
      for (InlineAsm.Option option : InlineAsm.Option.values()) {
        text.append(assembly.options().contains(option) ? Syntax.keyword(option) + " " : "");
      }
      return text + Syntax.quote(assembly.text()) + ", " + Syntax.quote(assembly.constraints());
    }
    return constant((Constant) value);
  }

  private String constant(Constant constant) {
    if (constant instanceof Constant.Int integer) {
      return integer.type().bits() == 1
          ? Boolean.toString(integer.isOne())
          : integer.signed().toString();
    }
    if (constant instanceof Constant.Floating floating) {
      return FloatLiterals.print(floating);
    }
    if (constant instanceof Constant.Aggregate aggregate) {
      String elements = typed(aggregate.elements());
      if (aggregate.type() instanceof Type.Struct struct) {
        return struct.packed() ? "<{ " + elements + " }>" : "{ " + elements + " }";
      }
      return aggregate.type() instanceof Type.Array ? "[" + elements + "]" : "<" + elements + ">";
    }
    if (constant instanceof Constant.Bytes bytes) {
      return "c" + Syntax.quote(bytes.text());
    }
    if (constant instanceof Constant.Expression expression) {
      return expression(expression);
    }
    if (constant instanceof Constant.BlockAddress address) {
      return "blockaddress(" + value(address.function()) + ", " + value(address.block()) + ")";
    }
    if (constant instanceof Constant.Zero) {
      return constant.type() == Type.TOKEN ? "none" : "zeroinitializer";
    }
    if (constant instanceof Constant.Null) {
      return "null";
    }
    return constant instanceof Constant.Undef ? "undef" : "poison";
  }

  private String expression(Constant.Expression expression) {
    Opcode opcode = expression.opcode();
    Predicate predicate = expression.predicate();
    return opcode.keyword()
        + flags(expression.flags())
        + (predicate == null ? "" : " " + predicate.keyword())
        + " ("
        + (opcode == Opcode.GETELEMENTPTR ? type(expression.elementType()) + ", " : "")
        + typed(expression.operands())
        + (opcode.isCast() ? " to " + type(expression.type()) : "")
        + ")";
  }

  /** The flags that follow an opcode, each after a space. */
  static String flags(Set<Flag> flags) {
    StringBuilder text = new StringBuilder();
    for (Flag flag : EnumSet.range(Flag.INBOUNDS, Flag.INALLOCA)) {
      if (flags.contains(flag)) {
        text.append(' ').append(Syntax.keyword(flag));
      }
    }
    return text.toString();
  }

  private String local(Definition value) {
    if (!localNames.containsKey(value)) {
      if (value instanceof Parameter argument) {
        nameLocals(argument.function());
      } else if (value instanceof BasicBlock block && block.isAttached()) {
        nameLocals(block.function());
      } else if (value instanceof Instruction instruction && instruction.isAttached()) {
        local(instruction.block());
      }
    }
    return localNames.getOrDefault(value, "%<detached>");
  }

  /** Numbers the values without a name, and adds a suffix to each name that is taken. */
  private void nameLocals(IrFunction function) {
    if (!namedFunctions.add(function)) {
      return;
    }
    List<Definition> locals = new ArrayList<>(function.arguments());
    for (BasicBlock block : function.blocks()) {
      locals.add(block);
      locals.addAll(block.instructions());
    }
    Set<String> taken = new HashSet<>();
    int number = 0;
    int suffix = 0;
    for (Definition local : locals) {
      if (local.type() == Type.VOID) {
        continue;
      }
      String name = local.name();
      while (!name.isEmpty() && !taken.add(name)) {
        name = local.name() + "." + ++suffix;
      }
      localNames.put(local, name.isEmpty() ? "%" + number++ : "%" + Syntax.name(name));
    }
  }

  String attachments(Definition owner, String separator) {
    StringBuilder text = new StringBuilder();
    for (var entry : owner.metadata().entrySet()) {
      text.append(separator).append('!').append(entry.getKey());
      text.append(' ').append(metadata(entry.getValue()));
    }
    return text.toString();
  }

  private String metadata(Metadata metadata) {
    if (metadata instanceof Metadata.Node node) {
      if (nodeNumbers.putIfAbsent(node, nodes.size()) == null) {
        nodes.add(node);
      }
      return "!" + nodeNumbers.get(node);
    }
    if (metadata instanceof Metadata.Text text) {
      return "!" + Syntax.quote(text.text());
    }
    return metadata instanceof Metadata.Literal literal ? typed(literal.value()) : "null";
  }

  /** The named metadata, then every node that has been mentioned. */
  String metadataDefinitions(Map<String, List<Metadata.Node>> named) {
    StringBuilder text = new StringBuilder();
    for (var entry : named.entrySet()) {
      text.append('!').append(entry.getKey()).append(" = ").append(tuple(entry.getValue()));
    }
    for (int i = 0; i < nodes.size(); i++) {
      Metadata.Node node = nodes.get(i);
      text.append('!').append(i).append(node.isDistinct() ? " = distinct " : " = ");
      text.append(tuple(node.elements()));
    }
    return text.toString();
  }

  private String tuple(List<? extends Metadata> elements) {
    StringJoiner text = new StringJoiner(", ", "!{", "}\n");
    for (Metadata element : elements) {
      text.add(metadata(element));
    }
    return text.toString();
  }
}
