package dev.jtblgen.codegen.internal.described;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.FrameLayout;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.select.Operation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lowers what moves the stack pointer, and what asks for the address of a frame or of a caller. */
final class FrameLowering {
  /** Each level is a load, so a greater depth counts as one that cannot be identified. */
  private static final int MOST_DEPTH = 1 << 16;

  private final FunctionContext context;
  private final Legalizer graph;
  private final MachineDescription machine;
  private final FrameLayout layout;
  private final Frame frame;
  private final ValueType word;
  private final GraphNode locals;

  /** What the link register held on entry, if the function asks for it. */
  private final @Nullable GraphNode link;

  /** Is made at the start of the function, before any call overwrites the link register. */
  FrameLowering(FunctionContext context, MachineDescription machine, Frame frame) {
    this.context = context;
    this.graph = context.graph();
    this.machine = machine;
    this.layout = machine.frame();
    this.frame = frame;
    this.word = machine.pointer();
    FramePlan plan = frame.plan();
    context.frame().skip(plan.outgoing() + plan.spills());
    GraphNode bottom = graph.apply(ADD, graph.register(word, frame.base()), frame.bias());
    this.locals =
        plan.alignment() == 0
            ? bottom
            : graph.apply(AND, graph.apply(ADD, bottom, plan.alignment() - 1), -plan.alignment());
    boolean asks = FrameKind.callsIntrinsic(context.function(), "returnaddress");
    this.link =
        machine
            .linkRegister()
            .filter(register -> asks)
            .map(register -> graph.read(Variable.in(word, register)))
            .orElse(null);
    if (frame.realignsStack()) {
      allocate(graph.constant(word, 0), plan.alignment());
    }
  }

  /** The address that the offsets of locals start from. */
  GraphNode locals() {
    return locals;
  }

  /**
   * A dynamic {@code alloca}. The object takes the area for outgoing arguments, which moves below
   * it.
   */
  GraphNode allocate(GraphNode bytes, long alignment) {
    long below = frame.plan().outgoing() + frame.bias();
    GraphNode end = graph.apply(ADD, graph.read(stackPointer()), below);
    GraphNode start =
        graph.apply(
            AND,
            graph.apply(Operation.SUB, end, bytes),
            -Math.max(alignment, machine.stackAlignment()));
    moveStack(graph.apply(ADD, start, -below));
    return start;
  }

  /** The value of an intrinsic that asks for the address of the stack, a frame or a caller. */
  Optional<GraphNode> address(Instruction call) {
    return switch (call.intrinsicFamily()) {
      case "stacksave" -> Optional.of(stack());
      case "frameaddress" -> Optional.of(frameAddress(depthOf(call)));
      case "returnaddress" -> Optional.of(returnAddress(depthOf(call)));
      default -> Optional.empty();
    };
  }

  private GraphNode stack() {
    return graph.read(stackPointer());
  }

  /** The back chain moves with the stack pointer. */
  void moveStack(GraphNode to) {
    graph.write(stackPointer(), to);
    if (layout.hasBackChain()) {
      long size = frame.incomingOffset() - frame.bias();
      GraphNode caller = graph.apply(ADD, graph.register(word, frame.base()), size);
      context.store(caller, 0, at(to, frame.bias()));
    }
  }

  private Variable stackPointer() {
    return Variable.in(word, machine.stackPointer());
  }

  /**
   * How many callers up a call of {@code llvm.frameaddress} or {@code llvm.returnaddress} looks.
   */
  static long depthOf(Instruction call) {
    return call.arguments().get(0) instanceof Constant.Int depth ? depth.value().longValue() : 0;
  }

  /** LangRef allows 0 for a frame that cannot be identified. */
  private GraphNode frameAddress(long depth) {
    if (!frame.kind().isChained() || depth < 0 || depth > MOST_DEPTH) {
      return depth == 0 ? returnSlot() : graph.constant(word, 0);
    }
    GraphNode address =
        frame.kind().chainPointer().map(it -> graph.register(word, it)).orElseGet(this::stack);
    long offset = layout.hasBackChain() ? frame.bias() : -layout.frameRecordOffset().getAsInt();
    for (long level = 0; level < depth; level++) {
      address = load(address, offset);
    }
    return address;
  }

  private GraphNode returnAddress(long depth) {
    if (layout.returnAddressBytes().isPresent() || depth < 0 || depth >= MOST_DEPTH) {
      return graph.constant(word, 0);
    }
    if (depth == 0 && frame.kind().handler().isEmpty()) {
      return link == null ? load(returnSlot(), 0) : link;
    }
    if (depth > 0 && frame.kind().chainPointer().isPresent()) {
      return load(frameAddress(depth), word.bytes() - layout.frameRecordOffset().getAsInt());
    }
    return depth > 0 && frame.kind().isChained() && layout.linkSaveOffset().isPresent()
        ? load(frameAddress(depth + 1), layout.linkSaveOffset().getAsInt() + frame.bias())
        : graph.constant(word, 0);
  }

  /** The top of the frame, where the return address is if a call pushes it. */
  private GraphNode returnSlot() {
    long offset = frame.incomingOffset() - frame.kind().above(machine);
    return graph.apply(ADD, graph.register(word, frame.base()), offset);
  }

  private GraphNode load(GraphNode address, long offset) {
    return context.load(new ModuleLayout.Part(word, 0), at(address, offset));
  }

  private Place at(GraphNode address, long offset) {
    long alignment = Math.min(word.bytes(), machine.stackAlignment());
    return Transfers.at(graph.apply(ADD, address, offset), alignment);
  }
}
