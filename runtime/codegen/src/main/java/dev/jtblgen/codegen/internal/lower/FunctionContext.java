package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.FROM_GENERIC;
import static dev.jtblgen.mc.select.Operation.TO_GENERIC;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.transform.ConstantExpressions;
import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.codegen.spi.Region;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function while it is lowered: its graph, its frame, and the scalars of each IR value. */
public final class FunctionContext {
  private static final long MOST_BYTES_BY_VALUE = 1 << 16;
  private final IrFunction function;
  private final ModuleLayout layout;
  private final TargetLowering target;
  private final Legalizer graph;
  private final FunctionFacade facade;
  private final Region frame = new Region();

  /** By the number of the argument or instruction. */
  private final List<@Nullable List<GraphNode>> values;

  private final List<List<GraphNode>> vectors = new ArrayList<>();
  private Position position = Position.NONE;
  private @Nullable GraphNode variadicArguments;
  private int uniqueNumbers;

  FunctionContext(
      IrFunction function, ModuleLayout layout, TargetLowering target, Legalizer graph) {
    this.function = function;
    this.layout = layout;
    this.target = target;
    this.graph = graph;
    this.facade = new FunctionFacade(this, graph);
    this.values = new ArrayList<>(Collections.nCopies(function.numberLimit(), null));
  }

  public IrFunction function() {
    return function;
  }

  public ModuleLayout layout() {
    return layout;
  }

  public Legalizer graph() {
    return graph;
  }

  /** The function's private memory. */
  public Region frame() {
    return frame;
  }

  /** The place in the IR that is being lowered. */
  public Position position() {
    return position;
  }

  /** Sets the position. An instruction that the compiler added has none, so the last one stays. */
  public void setPosition(Position place) {
    if (place.isKnown() || place.origin() != null) {
      position = place;
      graph.setPosition(place);
    }
  }

  TargetLowering target() {
    return target;
  }

  /** What the target is given of this function. */
  FunctionBuilder facade() {
    return facade;
  }

  ValueType scalarType(Type type) {
    return layout.scalar(type.scalar(), position);
  }

  List<ValueType> scalarTypes(Type type) {
    return layout.scalars(type, position);
  }

  public AddressSpace spaceOf(Type pointer) {
    return layout.spaces().of(pointer, position);
  }

  void define(Definition value, List<GraphNode> scalars) {
    values.set(value.number(), scalars);
    if (value.useCount() > 1) {
      for (int at = 0; at < scalars.size(); at++) {
        scalars.get(at).markShared();
      }
    }
    if (value.type() instanceof Type.Vector) {
      vectors.add(scalars);
    }
  }

  /** The lanes of each vector that was defined. */
  List<List<GraphNode>> vectors() {
    return vectors;
  }

  /** The node of a value that is not a vector or an aggregate. */
  public GraphNode scalar(Value value) {
    if (!(value instanceof Constant.Int integer)) {
      return scalars(value).get(0);
    }
    ValueType type = scalarType(integer.type());
    return type.bits() <= Long.SIZE
        ? graph.constant(type, integer.signedLong())
        : graph.constant(type, integer.value());
  }

  List<List<GraphNode>> scalarsOfEach(List<Value> operands) {
    List<List<GraphNode>> all = new ArrayList<>(operands.size());
    for (int at = 0; at < operands.size(); at++) {
      all.add(scalars(operands.get(at)));
    }
    return all;
  }

  List<GraphNode> scalars(Value value) {
    if (value instanceof Global global) {
      return List.of((GraphNode) target.address(facade, global));
    }
    if (value instanceof Definition definition) {
      return requireNonNull(values.get(definition.number()));
    }
    if (value instanceof Constant.Int) {
      return List.of(scalar(value));
    }
    if (value instanceof Constant.Floating number) {
      return List.of(graph.constant(scalarType(value.type()), number.bits()));
    }
    if (value instanceof Constant.Aggregate || value instanceof Constant.Bytes) {
      List<GraphNode> members = new ArrayList<>();
      for (long index = 0; index < Types.memberCount(value.type()); index++) {
        members.addAll(scalars(requireNonNull(Constant.member((Constant) value, index))));
      }
      return members;
    }
    if (value instanceof Constant.Expression expression) {
      Instruction instruction = ConstantExpressions.toInstruction(expression);
      List<GraphNode> result = new InstructionLowering(this).lower(instruction);
      instruction.erase();
      return result;
    }
    if (!(value instanceof Constant) || value instanceof Constant.BlockAddress) {
      throw graph.refuse("this kind of operand is not supported");
    }
    // Undefined values also become zero, so every value is as if frozen.
    return zeros(value.type());
  }

  List<GraphNode> zeros(Type type) {
    List<GraphNode> zeros = new ArrayList<>();
    for (ValueType each : scalarTypes(type)) {
      zeros.add(graph.constant(each, 0));
    }
    return zeros;
  }

  /** The address of an offset in the frame, as a pointer into {@code space}. */
  public GraphNode frameAddress(long offset, AddressSpace space) {
    GraphNode base = (GraphNode) target.frameBase(facade);
    return graph.apply(ADD, cast(base, AddressSpace.PRIVATE, space), offset);
  }

  /** The memory that a pointer of the IR points to. */
  public Place placeOf(Value pointer, long alignment, boolean isVolatile) {
    Place place = new Place(scalar(pointer), spaceOf(pointer.type()), alignment, isVolatile);
    return target.locate(facade, place, pointer);
  }

  /** The memory at an offset in the frame. */
  public Place inFrame(long offset, long alignment) {
    AddressSpace space = AddressSpace.PRIVATE;
    return target.locate(
        facade, new Place(frameAddress(offset, space), space, alignment, false), null);
  }

  /**
   * Converts an address to or from a generic one. A group's shared memory is also part of its
   * cluster's, at the same addresses.
   */
  public GraphNode cast(GraphNode address, AddressSpace from, AddressSpace to) {
    if (from == to || layout.spaces().isFlat()) {
      return address;
    }
    if (from == AddressSpace.SHARED && to == AddressSpace.CLUSTER) {
      return asAddressIn(to, address);
    }
    if (from == AddressSpace.CLUSTER && to == AddressSpace.SHARED) {
      return cast(cast(address, from, AddressSpace.GENERIC), AddressSpace.GENERIC, to);
    }
    if (from != AddressSpace.GENERIC && to != AddressSpace.GENERIC) {
      throw graph.refuse("an address can be cast only to or from the generic address space");
    }
    boolean toGeneric = to == AddressSpace.GENERIC;
    GraphNode whole = asAddressIn(AddressSpace.GENERIC, address);
    MemoryAccess specific = new MemoryAccess(toGeneric ? from : to, whole.type(), 1, false);
    Operation conversion = toGeneric ? TO_GENERIC : FROM_GENERIC;
    return asAddressIn(
        to, graph.node(conversion, whole.type(), new Detail.Memory(specific), whole));
  }

  /** Some spaces may have narrower addresses than the generic one. */
  private GraphNode asAddressIn(AddressSpace space, GraphNode address) {
    int number = Math.max(0, layout.spaces().numberOf(space));
    return graph.resize(address, scalarType(new Type.Pointer(number)), Operation.ZERO_EXTEND);
  }

  /** Loads a value of any type. */
  public List<GraphNode> load(Type type, Place from) {
    if (ModuleLayout.isBitVector(type)) {
      Type bits = new Type.Int((int) layout.data().sizeInBits(type));
      return Lanes.bitcast(graph, load(bits, from), scalarTypes(type));
    }
    if (holdsBitVector(type)) {
      List<GraphNode> members = new ArrayList<>();
      for (long index = 0; index < Types.memberCount(type); index++) {
        members.addAll(load(Types.member(type, index), memberOf(type, index, from)));
      }
      return members;
    }
    List<ModuleLayout.Part> parts = layout.parts(type, position);
    if (parts.size() == 1) {
      return List.of(load(parts.get(0), from));
    }
    List<GraphNode> scalars = new ArrayList<>();
    while (scalars.size() < parts.size()) {
      scalars.addAll(VectorAccess.load(this, parts, scalars.size(), from));
    }
    return scalars;
  }

  /** Stores a value of any type. */
  public void store(Type type, List<GraphNode> scalars, Place to) {
    if (ModuleLayout.isBitVector(type)) {
      Type bits = new Type.Int((int) layout.data().sizeInBits(type));
      store(bits, Lanes.bitcast(graph, scalars, scalarTypes(bits)), to);
      return;
    }
    if (holdsBitVector(type)) {
      int start = 0;
      for (long index = 0; index < Types.memberCount(type); index++) {
        Type member = Types.member(type, index);
        int end = start + scalarTypes(member).size();
        store(member, scalars.subList(start, end), memberOf(type, index, to));
        start = end;
      }
      return;
    }
    List<ModuleLayout.Part> parts = layout.parts(type, position);
    int stored = 0;
    while (stored < parts.size()) {
      stored += VectorAccess.store(this, parts, scalars, stored, to);
    }
  }

  /**
   * The lanes of a bit vector have no addresses, so an aggregate with one moves member by member.
   */
  private boolean holdsBitVector(Type type) {
    // Counting the scalars first refuses a type that is too large to walk.
    return Types.isAggregate(type) && !scalarTypes(type).isEmpty() && hasBitVector(type);
  }

  /** Whether a type is a vector of bits, or an aggregate that has one at any depth. */
  public static boolean hasBitVector(Type type) {
    if (type instanceof Type.Struct struct) {
      for (Type field : struct.fields()) {
        if (hasBitVector(field)) {
          return true;
        }
      }
    }
    return type instanceof Type.Array array
        ? array.length() > 0 && hasBitVector(array.element())
        : ModuleLayout.isBitVector(type);
  }

  private Place memberOf(Type aggregate, long index, Place whole) {
    long offset = layout.data().offset(aggregate, index);
    return new Place(
        graph.apply(ADD, (GraphNode) whole.address(), offset),
        whole.space(),
        Alignments.atOffset(whole.alignment(), offset),
        whole.isVolatile(),
        whole.resource(),
        whole.synchronization());
  }

  /** Loads one scalar. */
  public GraphNode load(ModuleLayout.Part part, Place from) {
    GraphNode address = graph.apply(ADD, (GraphNode) from.address(), part.offset());
    return graph.load(part.type(), address, from.access(part.type(), part.offset()));
  }

  /** Stores one scalar. */
  public void store(GraphNode value, long offset, Place to) {
    GraphNode address = graph.apply(ADD, (GraphNode) to.address(), offset);
    graph.store(value, address, to.access(value.type(), offset));
  }

  /** Copies an argument that is passed by value, its padding too. */
  public void copy(long bytes, Place from, Place to) {
    long step = Math.min(Integer.BYTES, Math.min(from.alignment(), to.alignment()));
    if (bytes > MOST_BYTES_BY_VALUE) {
      throw graph.refuse("an argument of more than 64 KiB cannot be passed by value");
    }
    long offset = 0;
    while (offset < bytes) {
      long size = Math.min(step, Long.highestOneBit(bytes - offset));
      ValueType type = ValueType.integer((int) size * Byte.SIZE);
      store(load(new ModuleLayout.Part(type, offset), from), offset, to);
      offset += size;
    }
  }

  /** The scalars of a parameter that lies at {@code source}. One passed by value is copied. */
  public List<GraphNode> receive(Type type, Attributes attributes, Place source) {
    Type pointee = attributes.type("byval");
    if (pointee == null) {
      return load(type, source);
    }
    long bytes = layout.data().allocationSize(pointee);
    long alignment = Math.max(source.alignment(), attributes.alignment());
    long offset = frame.allocate(bytes, alignment, position);
    copy(bytes, source, inFrame(offset, alignment));
    return List.of(frameAddress(offset, spaceOf(type)));
  }

  /** Puts an argument at {@code target}: itself, or what it points to if it is passed by value. */
  public void pass(Type type, Attributes attributes, List<GraphNode> value, Place target) {
    Type pointee = attributes.type("byval");
    if (pointee == null) {
      store(type, value, target);
      return;
    }
    long stated = attributes.alignment();
    long alignment = stated == 0 ? layout.data().alignment(pointee) : stated;
    copy(
        layout.data().allocationSize(pointee),
        this.target.locate(facade, new Place(value.get(0), spaceOf(type), alignment, false), null),
        target);
  }

  GraphNode variadicArguments() {
    if (variadicArguments == null) {
      throw graph.refuse("va_start stands in a function that is not variadic");
    }
    return variadicArguments;
  }

  void setVariadicArguments(GraphNode pointer) {
    variadicArguments = pointer;
  }

  /** A number that no other call in this function returns. */
  int nextUniqueNumber() {
    return uniqueNumbers++;
  }
}
