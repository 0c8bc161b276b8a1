package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.ATOMIC_CMP_SWAP;
import static dev.jtblgen.mc.select.Operation.ATOMIC_FENCE;
import static dev.jtblgen.mc.select.Operation.ATOMIC_SWAP;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.transform.Allocas;
import dev.jtblgen.codegen.spi.AtomicSequence;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Synchronization;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lowers allocas, loads, stores, atomics and fences. */
final class MemoryLowering {
  private final FunctionContext context;
  private final Legalizer graph;

  MemoryLowering(FunctionContext context) {
    this.context = context;
    this.graph = context.graph();
  }

  List<GraphNode> lower(Instruction instruction) {
    if (instruction.is(Opcode.ALLOCA)) {
      return List.of(allocate(instruction));
    }
    Atomicity atomicity = instruction.atomicity();
    AtomicSequence sequence =
        atomicity.isAtomic()
            ? context.target().order(context.facade(), instruction, askedBy(atomicity))
            : AtomicSequence.PLAIN;
    if (instruction.is(Opcode.FENCE)) {
      fence(sequence.before());
      return List.of();
    }
    // Volatile accesses are the relaxed atomic ones of these memory models.
    Place place =
        context.placeOf(
            instruction.pointer(),
            context.layout().data().alignment(instruction),
            !instruction.isSimple());
    if (!atomicity.isAtomic()) {
      return access(instruction, place);
    }
    if (place.space() == AddressSpace.PRIVATE && isLoadOrStore(instruction)) {
      return access(instruction, place);
    }
    fence(sequence.before());
    List<GraphNode> result = atomicAccess(instruction, place.ordered(sequence.access()));
    fence(sequence.after());
    return result;
  }

  /** Emits a fence, unless a fence at least as strong precedes it with no access in between. */
  void fence(Synchronization wanted) {
    if (!wanted.isOrdered()) {
      return;
    }
    List<GraphNode> nodes = graph.block().nodes();
    int last = nodes.size() - 1;
    while (last >= 0 && nodes.get(last).isPure()) {
      last--;
    }
    if (last < 0
        || !nodes.get(last).is(ATOMIC_FENCE)
        || !covers(nodes.get(last).synchronization(), wanted)) {
      graph.node(ATOMIC_FENCE, ValueType.OTHER, new Detail.Fence(wanted));
    }
  }

  private static boolean covers(Synchronization done, Synchronization wanted) {
    return done.scope().compareTo(wanted.scope()) >= 0
        && (done.ordering() == wanted.ordering()
            || done.ordering() == Synchronization.Ordering.SEQ_CST);
  }

  private static boolean isLoadOrStore(Instruction instruction) {
    return instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE);
  }

  /** A vector is moved as one integer, and so is what takes a pair of registers. */
  private List<GraphNode> atomicAccess(Instruction atomic, Place place) {
    Type type = atomic.accessType();
    long bits = context.layout().data().sizeInBits(type);
    boolean isPair = bits == 2L * graph.widestInteger();
    if ((type instanceof Type.Vector && !isLoadOrStore(atomic))
        || (bits > graph.widestInteger() && !isPair)
        || Long.bitCount(bits) != 1
        || place.alignment() * Byte.SIZE < bits) {
      throw indivisible();
    }
    if (isPair) {
      return pairedAccess(atomic, place);
    }
    if (!(type instanceof Type.Vector)) {
      return access(atomic, place);
    }
    Type integer = new Type.Int((int) bits);
    if (atomic.is(Opcode.LOAD)) {
      return Lanes.bitcast(graph, context.load(integer, place), context.scalarTypes(type));
    }
    List<GraphNode> lanes = context.scalars(atomic.operand(0));
    context.store(integer, Lanes.bitcast(graph, lanes, context.scalarTypes(integer)), place);
    return List.of();
  }

  private IrException indivisible() {
    return graph.refuse(
        "an atomic access must be of a scalar that fits a register and is aligned to its size, unless the processor has an instruction for a pair of registers");
  }

  /** Builds one of the nodes of {@code PairedAtomics.td}. */
  private List<GraphNode> pairedAccess(Instruction atomic, Place place) {
    ValueType word = ValueType.integer(graph.widestInteger());
    List<ValueType> pair = List.of(word, word);
    List<GraphNode> operands = new ArrayList<>(List.of((GraphNode) place.address()));
    for (int at = 0; at < atomic.operandCount(); at++) {
      if (at != atomic.pointerIndex()) {
        operands.addAll(
            graph.inMemoryOrder(Lanes.bitcast(graph, context.scalars(atomic.operand(at)), pair)));
      }
    }
    String name =
        switch (atomic.opcode()) {
          case LOAD -> "PairedAtomic::Load";
          case STORE -> "PairedAtomic::Store";
          case CMPXCHG -> "PairedAtomic::CompareAndSwap";
          default -> atomic.atomicOperation() == AtomicOperation.XCHG ? "PairedAtomic::Swap" : "";
        };
    MemoryAccess access = place.access(ValueType.integer(2 * word.bits()), 0);
    GraphNode draft =
        new GraphNode(
            Operation.NAMED,
            atomic.is(Opcode.STORE) ? ValueType.OTHER : word,
            new Detail.NamedAccess(name, access),
            operands);
    if (!graph.isLegal(draft)) {
      throw indivisible();
    }
    GraphNode node = graph.build(draft);
    if (atomic.is(Opcode.STORE)) {
      return List.of();
    }
    List<GraphNode> old =
        Lanes.bitcast(
            graph,
            graph.inMemoryOrder(graph.results(node, pair)),
            context.scalarTypes(atomic.accessType()));
    if (!atomic.is(Opcode.CMPXCHG)) {
      return old;
    }
    GraphNode expected = context.scalar(atomic.operand(1));
    return List.of(old.get(0), graph.compare(Condition.SETEQ, old.get(0), expected));
  }

  private List<GraphNode> access(Instruction instruction, Place place) {
    Type type = instruction.accessType();
    switch (instruction.opcode()) {
      case LOAD -> {
        return context.load(type, place);
      }
      case STORE -> {
        context.store(type, context.scalars(instruction.operand(0)), place);
        return List.of();
      }
      case CMPXCHG -> {
        GraphNode expected = context.scalar(instruction.operand(1));
        GraphNode old =
            atomic(ATOMIC_CMP_SWAP, place, expected, context.scalar(instruction.operand(2)));
        return List.of(old, graph.compare(Condition.SETEQ, old, expected));
      }
      default -> {
        Operation operation =
            FunctionLowering.operationOf(instruction.atomicOperation())
                .orElseThrow(() -> graph.refuse("this atomicrmw is not supported"));
        return List.of(atomic(operation, place, context.scalar(instruction.operand(1))));
      }
    }
  }

  /** A read-modify-write, which gives the old value. */
  GraphNode atomic(Operation operation, Place place, GraphNode... values) {
    ValueType type = values[0].type();
    if (operation == ATOMIC_SWAP && type.isFloat()) {
      return graph.bitcast(atomic(operation, place, graph.bitsOf(values[0])), type);
    }
    List<GraphNode> operands = new ArrayList<>(List.of((GraphNode) place.address()));
    Collections.addAll(operands, values);
    return graph.build(
        new GraphNode(operation, type, new Detail.Memory(place.access(type, 0)), operands));
  }

  private GraphNode allocate(Instruction alloca) {
    DataLayout data = context.layout().data();
    if (!Allocas.isInFrame(alloca)) {
      ValueType pointer = context.layout().pointer();
      GraphNode elements =
          graph.resize(context.scalar(alloca.operand(0)), pointer, Operation.ZERO_EXTEND);
      GraphNode bytes =
          graph.apply(Operation.MUL, elements, data.allocationSize(alloca.elementType()));
      GraphNode address =
          (GraphNode) context.target().allocate(context.facade(), bytes, data.alignment(alloca));
      return context.cast(address, AddressSpace.PRIVATE, context.spaceOf(alloca.type()));
    }
    long size = Allocas.sizeOf(alloca, data);
    long offset = context.frame().allocate(size, data.alignment(alloca), context.position());
    context.frame().name(offset, alloca);
    return context.frameAddress(offset, context.spaceOf(alloca.type()));
  }

  /**
   * What the IR asks for. A {@code cmpxchg} gets one ordering that serves for both its outcomes.
   */
  private static Synchronization askedBy(Atomicity atomicity) {
    Synchronization.Ordering success = orderingOf(atomicity.ordering());
    Synchronization.Ordering failure = orderingOf(atomicity.failureOrdering());
    Synchronization.Ordering both = success;
    if (failure == Synchronization.Ordering.SEQ_CST) {
      both = failure;
    } else if (failure.acquires() && !success.acquires()) {
      both = success.releases() ? Synchronization.Ordering.ACQ_REL : failure;
    }
    return new Synchronization(both, scopeOf(atomicity.scope()));
  }

  private static Synchronization.Ordering orderingOf(Atomicity.Ordering ordering) {
    return switch (ordering) {
      case NOT_ATOMIC, UNORDERED, MONOTONIC -> Synchronization.Ordering.RELAXED;
      case ACQUIRE -> Synchronization.Ordering.ACQUIRE;
      case RELEASE -> Synchronization.Ordering.RELEASE;
      case ACQ_REL -> Synchronization.Ordering.ACQ_REL;
      case SEQ_CST -> Synchronization.Ordering.SEQ_CST;
    };
  }

  private static Synchronization.Scope scopeOf(String name) {
    return switch (name) {
      case "singlethread" -> Synchronization.Scope.THREAD;
      case "subgroup", "wavefront", "block", "workgroup" -> Synchronization.Scope.GROUP;
      case "cluster" -> Synchronization.Scope.CLUSTER;
      case "device", "agent" -> Synchronization.Scope.DEVICE;
      default -> Synchronization.Scope.SYSTEM;
    };
  }
}
