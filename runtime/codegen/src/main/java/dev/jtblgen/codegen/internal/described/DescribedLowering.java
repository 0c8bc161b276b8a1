package dev.jtblgen.codegen.internal.described;

import static dev.jtblgen.mc.select.Operation.ADD;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.assembly.SetjmpLowering;
import dev.jtblgen.codegen.internal.assembly.StatementLowering;
import dev.jtblgen.codegen.internal.firmware.Firmware;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.internal.lower.FunctionFacade;
import dev.jtblgen.codegen.internal.lower.MachineLowering;
import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers one function for a register machine. A module whose pointers are wider than the machine's
 * keeps them, since its offsets rest on their size; only their low bits are used as addresses.
 */
final class DescribedLowering implements TargetLowering, MachineLowering {
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Symbols symbols;
  private final Conventions conventions;
  private final TailCalls tailCalls;
  private final Frame frame;
  private final Firmware firmware;
  private final Attempts attempts;
  private @Nullable CallLowering calls;
  private @Nullable FrameLowering stack;

  DescribedLowering(
      MachineDescription machine,
      RegisterRoles roles,
      Symbols symbols,
      Conventions conventions,
      TailCalls tailCalls,
      Firmware firmware,
      Attempts attempts) {
    this.machine = machine;
    this.roles = roles;
    this.symbols = symbols;
    this.conventions = conventions;
    this.tailCalls = tailCalls;
    this.frame = attempts.frame();
    this.firmware = firmware;
    this.attempts = attempts;
  }

  @Override
  public String labelPrefix() {
    return attempts.labelPrefix();
  }

  @Override
  public List<List<Node>> enter(FunctionBuilder function) {
    FunctionContext context = FunctionFacade.contextOf(function);
    Legalizer graph = context.graph();
    stack = new FrameLowering(context, machine, frame);
    Map<Integer, Long> slots = new HashMap<>();
    graph.passThroughMemoryAt(
        bytes -> {
          long alignment = Math.min(bytes, machine.stackAlignment());
          long offset =
              slots.computeIfAbsent(
                  bytes, key -> context.frame().allocate(bytes, alignment, context.position()));
          return graph.apply(ADD, requireNonNull(stack).locals(), offset);
        });
    graph.loadConstantsFrom(
        value ->
            graph.symbol(machine.pointer(), symbols.of(attempts.constants().variableFor(value))));
    calls = new CallLowering(context, machine, roles, conventions, tailCalls, frame);
    graph.callLibraryThrough(new RoutineCalls(graph, machine, conventions, calls)::call);
    return FunctionFacade.eachOutward(calls.receive());
  }

  @Override
  public Node frameBase(FunctionBuilder function) {
    return pointer(requireNonNull(stack).locals());
  }

  @Override
  public Node address(FunctionBuilder function, Global global) {
    FunctionContext context = FunctionFacade.contextOf(function);
    GraphNode address =
        new MemorySpaces(machine).pointerTo(context.graph(), global, symbols.of(global));
    address = firmware.addressOf(global, address, context.graph());
    return context
        .graph()
        .resize(
            address,
            context.layout().scalar(global.type(), context.position()),
            Operation.ZERO_EXTEND);
  }

  @Override
  public Optional<String> symbolOf(BasicBlock block) {
    return firmware.labelOf(block).map(symbols::of);
  }

  @Override
  public void jumpTo(FunctionContext context, GraphNode address) {
    context.graph().perform(INDIRECT_JUMP, word(address));
  }

  @Override
  public List<GraphNode> assembly(
      FunctionContext context, Instruction call, List<List<GraphNode>> arguments) {
    return StatementLowering.lower(firmware.dialect(), context, call, arguments, frame.setAside());
  }

  @Override
  public Place locate(FunctionBuilder function, Place place, @Nullable Value pointer) {
    FunctionContext context = FunctionFacade.contextOf(function);
    return new MemorySpaces(machine).locate(context.graph(), place, pointer);
  }

  @Override
  public void storeResult(FunctionBuilder function, List<Node> result) {
    requireNonNull(calls).storeResult(FunctionFacade.inward(result));
  }

  @Override
  public List<Node> call(FunctionBuilder function, Instruction call, List<List<Node>> arguments) {
    return FunctionFacade.outward(
        requireNonNull(calls).call(call, FunctionFacade.eachInward(arguments)));
  }

  @Override
  public Optional<List<Node>> nextArgument(FunctionBuilder function, Node list, Type type) {
    return Optional.of(
        FunctionFacade.outward(
            requireNonNull(calls)
                .lists()
                .next((GraphNode) list, type, conventions.of(CallAttributes.NONE))));
  }

  @Override
  public void leave(FunctionBuilder function) {
    requireNonNull(calls).leave();
  }

  @Override
  public Node allocate(FunctionBuilder function, Node bytes, long alignment) {
    return pointer(requireNonNull(stack).allocate(word(bytes), alignment));
  }

  @Override
  public Optional<List<Node>> intrinsic(
      FunctionBuilder function, Instruction call, List<List<Node>> arguments) {
    FunctionContext context = FunctionFacade.contextOf(function);
    String family = call.intrinsicFamily();
    if (family.equals("thread.pointer")) {
      return Optional.of(List.of(pointer(firmware.threadPointer(context.graph()))));
    }
    if (family.equals("eh.sjlj.setjmp") || family.equals("eh.sjlj.longjmp")) {
      return Optional.of(resume(context, call, word(arguments.get(0).get(0))));
    }
    if (machine.vaList().isPresent() && (family.equals("va_start") || family.equals("va_copy"))) {
      VaListLowering lists = requireNonNull(calls).lists();
      GraphNode list = (GraphNode) arguments.get(0).get(0);
      if (family.equals("va_start")) {
        lists.start(list);
      } else {
        lists.copy(list, (GraphNode) arguments.get(1).get(0));
      }
      return Optional.of(List.of());
    }
    if (family.equals("stackrestore")) {
      requireNonNull(stack).moveStack(word(arguments.get(0).get(0)));
      return Optional.of(List.of());
    }
    return requireNonNull(stack).address(call).map(word -> List.of(pointer(word)));
  }

  private List<Node> resume(FunctionContext context, Instruction call, GraphNode buffer) {
    SetjmpLowering points = new SetjmpLowering(firmware.dialect(), context, roles.general());
    if (call.intrinsicFamily().endsWith("longjmp")) {
      points.jump(buffer);
      return List.of();
    }
    List<Register> pointers =
        Stream.concat(Stream.of(frame.base()), frame.kind().chainPointer().stream())
            .filter(each -> !each.equals(machine.stackPointer()))
            .toList();
    ValueType type = context.layout().scalar(call.type(), context.position());
    return List.of(
        context.graph().resize(points.set(call, buffer, pointers), type, Operation.ZERO_EXTEND));
  }

  private GraphNode word(Node pointer) {
    return requireNonNull(calls).transfers().word((GraphNode) pointer);
  }

  private GraphNode pointer(GraphNode word) {
    return requireNonNull(calls).transfers().pointer(word);
  }
}
