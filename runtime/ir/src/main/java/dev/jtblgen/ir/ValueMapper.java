package dev.jtblgen.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rewrites values, and the constants and metadata that hold them, through a map. */
final class ValueMapper {
  private final Map<Value, Value> values = new HashMap<>();
  private final Map<Metadata.Node, Metadata.Node> nodes = new HashMap<>();
  private final Deque<Metadata.Node> unfilled = new ArrayDeque<>();

  /** Resolves each global that the map lacks. If this is null, such a global stays as it is. */
  private final @Nullable Importer importer;

  ValueMapper(Map<? extends Value, ? extends Value> replacements) {
    values.putAll(replacements);
    importer = null;
  }

  ValueMapper(Importer importer) {
    this.importer = importer;
  }

  /** Copies a module without touching it, not even its use lists. */
  static IrModule copy(IrModule original) {
    IrModule module = new IrModule();
    module.setSourceFileName(original.sourceFileName());
    module.setTriple(original.triple());
    module.setDataLayout(original.dataLayout());
    for (IrModule.Header header : IrModule.Header.values()) {
      module.setPosition(header, original.position(header));
    }
    module.comdats().putAll(original.comdats());
    module.assembly().addAll(original.assembly());
    module.namedMetadata().putAll(original.namedMetadata());
    ValueMapper mapper = new ValueMapper(Map.of());
    for (Global global : original.globals()) {
      module.add(mapper.begin(global));
    }
    for (IrFunction function : original.functions()) {
      mapper.copyBody(function);
    }
    mapper.remapOutsideBodies(module);
    return module;
  }

  /** A copy that has no instructions yet, and whose constants are still the original's. */
  Global begin(Global original) {
    Global copy = shell(original);
    copy.copyPropertiesFrom(original);
    values.put(original, copy);
    return copy;
  }

  /** Completes what {@link #begin} made. */
  void finish(Global original) {
    if (original instanceof IrFunction function) {
      copyBody(function);
    }
    remapOutsideBody((Global) map(original));
    fillNodes();
  }

  Metadata.Node copy(Metadata.Node original) {
    Metadata.Node copy = node(original);
    fillNodes();
    return copy;
  }

  private Global shell(Global global) {
    if (global instanceof GlobalVariable variable) {
      var copy = new GlobalVariable(global.name(), global.valueType(), global.addressSpace());
      copy.setInitializer(variable.initializer());
      copy.setConstant(variable.isConstant());
      copy.setAttributes(variable.attributes());
      copy.setExternallyInitialized(variable.isExternallyInitialized());
      return copy;
    }
    if (global instanceof GlobalAlias alias) {
      var copy = new GlobalAlias(global.name(), global.valueType(), global.addressSpace());
      copy.setTarget(alias.target());
      return copy;
    }
    IrFunction function = (IrFunction) global;
    IrFunction copy = new IrFunction(global.name(), function.signature(), global.addressSpace());
    copy.setAttributes(function.attributes());
    copy.setPersonality(function.personality());
    for (Parameter argument : function.arguments()) {
      Parameter twin = copy.arguments().get(argument.index());
      twin.setName(argument.name());
      twin.setPosition(argument.position());
      twin.setDebugInfo(argument.debugInfo());
      values.put(argument, twin);
    }
    for (BasicBlock block : function.blocks()) {
      BasicBlock twin = copy.addBlock(block.name());
      twin.setPosition(block.position());
      values.put(block, twin);
    }
    return copy;
  }

  private void copyBody(IrFunction function) {
    List<Instruction> instructions = function.instructions();
    Instruction[] copies = new Instruction[function.numberLimit()];
    for (Instruction instruction : instructions) {
      Instruction copy = instruction.copy(instruction.type(), List.of());
      ((BasicBlock) map(instruction.block())).append(copy);
      copies[instruction.number()] = copy;
    }
    for (Instruction instruction : instructions) {
      Instruction copy = copies[instruction.number()];
      for (int i = 0; i < instruction.operandCount(); i++) {
        Value operand = instruction.operand(i);
        copy.addOperand(
            operand instanceof Instruction local
                    && local.isAttached()
                    && local.block().function == function
                ? copies[local.number()]
                : map(operand));
      }
      remapAttachments(copy);
    }
  }

  void remap(IrModule module) {
    for (IrFunction function : module.functions()) {
      for (Instruction instruction : function.referrers()) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          if (instruction.operand(i) instanceof Constant
              || instruction.operand(i) instanceof Metadata.Operand) {
            instruction.setOperand(i, map(instruction.operand(i)));
          }
        }
      }
      for (Instruction instruction : function.instructions()) {
        remapAttachments(instruction);
      }
    }
    remapOutsideBodies(module);
  }

  private void remapOutsideBody(Global global) {
    remapAttachments(global);
    if (global instanceof GlobalVariable variable && variable.initializer() != null) {
      variable.setInitializer(constant(variable.initializer()));
    } else if (global instanceof GlobalAlias alias) {
      alias.setTarget(constant(alias.target()));
    } else if (global instanceof IrFunction function && function.personality() != null) {
      function.setPersonality(constant(function.personality()));
    }
  }

  private void remapOutsideBodies(IrModule module) {
    for (Global global : module.globals()) {
      remapOutsideBody(global);
    }
    for (var entry : module.namedMetadata().entrySet()) {
      List<Metadata.Node> mapped = new ArrayList<>();
      for (Metadata.Node node : entry.getValue()) {
        mapped.add(node(node));
      }
      entry.setValue(mapped);
    }
    fillNodes();
  }

  private void fillNodes() {
    while (!unfilled.isEmpty()) {
      List<Metadata> elements = unfilled.pop().elements();
      for (int i = 0; i < elements.size(); i++) {
        elements.set(i, metadata(elements.get(i)));
      }
    }
  }

  private void remapAttachments(Definition definition) {
    if (!definition.metadata().isEmpty()) {
      for (var entry : definition.metadata().entrySet()) {
        definition.setMetadata(entry.getKey(), node(entry.getValue()));
      }
    }
  }

  private Value map(Value value) {
    if (importer != null && value instanceof Global global && !values.containsKey(global)) {
      values.put(global, importer.resolve(global));
    }
    if (value instanceof Definition) {
      return values.getOrDefault(value, value);
    }
    if (value instanceof Constant.Aggregate aggregate) {
      return new Constant.Aggregate(aggregate.type(), constants(aggregate.elements()));
    }
    if (value instanceof Constant.Expression expression) {
      return expression.withOperands(constants(expression.operands()));
    }
    if (value instanceof Constant.BlockAddress address
        && map(address.function()) instanceof IrFunction function) {
      return new Constant.BlockAddress(function, (BasicBlock) map(address.block()));
    }
    return value instanceof Metadata.Operand operand
        ? new Metadata.Operand(metadata(operand.metadata()))
        : value;
  }

  private Constant constant(Constant constant) {
    return (Constant) map(constant);
  }

  private List<Constant> constants(List<Constant> constants) {
    List<Constant> mapped = new ArrayList<>(constants.size());
    for (Constant constant : constants) {
      mapped.add(constant(constant));
    }
    return mapped;
  }

  private Metadata metadata(Metadata metadata) {
    if (metadata instanceof Metadata.Literal literal) {
      return new Metadata.Literal(constant(literal.value()));
    }
    return metadata instanceof Metadata.Node node ? node(node) : metadata;
  }

  /** The copy of a node. Its elements are mapped later, since chains of nodes can be long. */
  private Metadata.Node node(Metadata.Node node) {
    Metadata.Node copy = nodes.get(node);
    if (copy == null) {
      copy = new Metadata.Node();
      copy.setDistinct(node.isDistinct());
      copy.setPosition(node.position());
      copy.elements().addAll(node.elements());
      nodes.put(node, copy);
      unfilled.push(copy);
    }
    return copy;
  }
}
