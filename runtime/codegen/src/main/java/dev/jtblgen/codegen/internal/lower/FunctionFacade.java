package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Graph;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.codegen.spi.Region;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import java.util.List;

/**
 * What a back end sees of a function that is lowered. Every {@link Node} is a {@link GraphNode}, so
 * nodes and their lists cross in both directions by a cast.
 */
public final class FunctionFacade implements FunctionBuilder, Graph {
  private final FunctionContext context;
  private final Legalizer graph;

  FunctionFacade(FunctionContext context, Legalizer graph) {
    this.context = context;
    this.graph = graph;
  }

  /** The whole of a function, for the back end that is part of the code generator. */
  public static FunctionContext contextOf(FunctionBuilder function) {
    return ((FunctionFacade) function).context;
  }

  @SuppressWarnings("unchecked")
  public static List<GraphNode> inward(List<Node> nodes) {
    return (List<GraphNode>) (List<?>) nodes;
  }

  @SuppressWarnings("unchecked")
  public static List<List<GraphNode>> eachInward(List<List<Node>> values) {
    return (List<List<GraphNode>>) (List<?>) values;
  }

  @SuppressWarnings("unchecked")
  public static List<Node> outward(List<GraphNode> nodes) {
    return (List<Node>) (List<?>) nodes;
  }

  @SuppressWarnings("unchecked")
  public static List<List<Node>> eachOutward(List<List<GraphNode>> values) {
    return (List<List<Node>>) (List<?>) values;
  }

  private static GraphNode[] inward(Node[] nodes) {
    GraphNode[] copy = new GraphNode[nodes.length];
    System.arraycopy(nodes, 0, copy, 0, nodes.length);
    return copy;
  }

  @Override
  public IrFunction function() {
    return context.function();
  }

  @Override
  public ModuleLayout layout() {
    return context.layout();
  }

  @Override
  public Graph graph() {
    return this;
  }

  @Override
  public Region frame() {
    return context.frame();
  }

  @Override
  public Position position() {
    return context.position();
  }

  @Override
  public AddressSpace spaceOf(Type pointer) {
    return context.spaceOf(pointer);
  }

  @Override
  public Node scalar(Value value) {
    return context.scalar(value);
  }

  @Override
  public Node cast(Node address, AddressSpace from, AddressSpace to) {
    return context.cast((GraphNode) address, from, to);
  }

  @Override
  public Place placeOf(Value pointer, long alignment, boolean isVolatile) {
    return context.placeOf(pointer, alignment, isVolatile);
  }

  @Override
  public List<Node> load(Type type, Place from) {
    return outward(context.load(type, from));
  }

  @Override
  public Node load(ModuleLayout.Part part, Place from) {
    return context.load(part, from);
  }

  @Override
  public void store(Type type, List<Node> scalars, Place to) {
    context.store(type, inward(scalars), to);
  }

  @Override
  public void store(Node value, long offset, Place to) {
    context.store((GraphNode) value, offset, to);
  }

  @Override
  public List<Node> receive(Type type, Attributes attributes, Place source) {
    return outward(context.receive(type, attributes, source));
  }

  @Override
  public void pass(Type type, Attributes attributes, List<Node> value, Place target) {
    context.pass(type, attributes, inward(value), target);
  }

  @Override
  public Node packVariadics(Instruction call, List<List<Node>> arguments) {
    return Variadics.pack(context, call, eachInward(arguments));
  }

  @Override
  public Node constant(ValueType type, long value) {
    return graph.constant(type, value);
  }

  @Override
  public Node symbol(ValueType pointer, String name) {
    return graph.symbol(pointer, name);
  }

  @Override
  public Node apply(Operation operation, Node... operands) {
    return graph.apply(operation, inward(operands));
  }

  @Override
  public Node apply(Operation operation, Node left, long right) {
    return graph.apply(operation, (GraphNode) left, right);
  }

  @Override
  public Node compare(Condition condition, Node left, long right) {
    return graph.compare(condition, (GraphNode) left, right);
  }

  @Override
  public Node select(Node test, Node ifTrue, Node ifFalse) {
    return graph.select((GraphNode) test, (GraphNode) ifTrue, (GraphNode) ifFalse);
  }

  @Override
  public Node resize(Node value, ValueType type, Operation extension) {
    return graph.resize((GraphNode) value, type, extension);
  }

  @Override
  public Node bitcast(Node value, ValueType type) {
    return graph.bitcast((GraphNode) value, type);
  }

  @Override
  public Node bitsOf(Node value) {
    return graph.bitsOf((GraphNode) value);
  }

  @Override
  public void perform(Operation operation, Node... operands) {
    graph.perform(operation, inward(operands));
  }

  @Override
  public void perform(String name, Node... operands) {
    graph.perform(name, inward(operands));
  }

  @Override
  public Node perform(String name, ValueType type, Node... operands) {
    return graph.node(Operation.NAMED, type, new Detail.Name(name, true), inward(operands));
  }

  @Override
  public Node compute(String name, ValueType type, Node... operands) {
    return graph.node(Operation.NAMED, type, new Detail.Name(name, false), inward(operands));
  }

  @Override
  public IrException refuse(String reason) {
    return graph.refuse(reason);
  }
}
