package dev.jtblgen.codegen.internal.described;

import static dev.jtblgen.codegen.internal.described.Transfers.at;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.described.Placement.Mode;
import dev.jtblgen.codegen.internal.described.Placement.Placed;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.Convention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entry, the calls and the returns of one function. */
final class CallLowering {
  private final FunctionContext context;
  private final Legalizer graph;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Conventions conventions;
  private final TailCalls tailCalls;
  private final Frame frame;
  private final Transfers transfers;
  private final Placement own;
  private final VaListLowering lists;

  /** For each argument, its first word: for one that is passed by reference, the address. */
  private final List<@Nullable GraphNode> firstWords = new ArrayList<>();

  /** The blocks that end in a tail call. */
  private final Set<GraphBlock> left = new HashSet<>();

  private @Nullable GraphNode resultAddress;

  CallLowering(
      FunctionContext context,
      MachineDescription machine,
      RegisterRoles roles,
      Conventions conventions,
      TailCalls tailCalls,
      Frame frame) {
    this.context = context;
    this.graph = context.graph();
    this.machine = machine;
    this.roles = roles;
    this.conventions = conventions;
    this.tailCalls = tailCalls;
    this.frame = frame;
    this.transfers = new Transfers(context, machine, frame, this::copy);
    IrFunction function = context.function();
    this.own =
        place(
            conventions.of(function),
            PassedValue.of(context, function.signature().result(), function.attributes().result()),
            function.arguments().stream()
                .map(each -> PassedValue.of(context, each.type(), each.attributes()))
                .toList(),
            function.signature().variadic());
    this.lists = new VaListLowering(context, machine, roles, transfers, own);
  }

  Transfers transfers() {
    return transfers;
  }

  VaListLowering lists() {
    return lists;
  }

  Placement place(
      Convention convention, PassedValue result, List<PassedValue> parameters, boolean isVariadic) {
    return new Placement(graph, machine, roles, convention, result, parameters, isVariadic);
  }

  /** The scalars of each argument, and for a variadic function the address of the further ones. */
  List<List<GraphNode>> receive() {
    List<Location> locations = own.locations();
    if (machine.vaList().isPresent()) {
      locations.addAll(lists.registersToSave());
    } else if (own.isVariadic()) {
      own.registersLeft(machine.pointer())
          .forEach(each -> locations.add(new Location.InRegister(machine.pointer(), each)));
    }
    Placement.registersIn(locations).forEach(frame::notePassing);
    own.resultRegisters().forEach(frame::noteResult);

    List<GraphNode> all = transfers.read(locations);
    int start = own.result().mode() == Mode.DIRECT ? 0 : own.result().locations().size();
    resultAddress = start == 0 ? null : addressIn(own.result(), all);
    List<List<GraphNode>> arguments = new ArrayList<>();
    for (Placed each : own.arguments()) {
      List<GraphNode> mine = all.subList(start, start + each.locations().size());
      Iterator<GraphNode> words = mine.iterator();
      start += mine.size();
      firstWords.add(
          each.mode() == Mode.INDIRECT
              ? addressIn(each, mine)
              : mine.isEmpty() ? null : mine.get(0));
      if (resultAddress == null && each.parameter().has(Attribute.STRUCT_RETURN)) {
        resultAddress = addressIn(each, mine);
      }
      arguments.add(
          switch (each.mode()) {
            case DIRECT -> transfers.join(each, words);
            case INDIRECT -> transfers.loadFrom(each.parameter(), addressIn(each, mine));
            case COPIED -> List.of(transfers.pointer(transfers.gather(each, words)));
            case POINTER_TO_COPY -> List.of(transfers.pointer(words.next()));
          });
    }
    if (own.isVariadic()) {
      List<GraphNode> further = all.subList(start, all.size());
      arguments.add(
          List.of(
              transfers.pointer(
                  machine.vaList().isPresent() ? lists.save(further) : saveVariadic(further))));
    }
    return arguments;
  }

  /** Stores the remaining registers just below the arguments on the stack, which makes one list. */
  private GraphNode saveVariadic(List<GraphNode> words) {
    long word = machine.pointer().bytes();
    long bytes = words.size() * word;
    if (bytes > 0 && own.stackBytes() > own.reservedBytes() && lists.startsList()) {
      throw graph.refuse(
          "a fixed argument is on the stack while registers are left, so no pointer can walk the"
              + " variadic ones; the convention must fill the registers first, as"
              + " CCAssignToConsecutiveRegs does");
    }
    if (bytes > own.convention().homeArea()) {
      if (own.convention().linkageArea() > 0) {
        throw graph.refuse(
            "the linkage area is where the registers of variadic arguments would be stored; the"
                + " target needs a HomeArea for all of them");
      } else if (machine.linkRegister().isEmpty()) {
        throw graph.refuse(
            "a target whose calls push the return address must pass variadic arguments on the stack;"
                + " put CCIfNotVarArg<...> around each action of its Arguments that gives a register");
      }
      frame.noteVariadicRegisters(bytes - own.reservedBytes());
    }
    long start = words.isEmpty() ? own.stackBytes() : own.reservedBytes() - bytes;
    for (int index = 0; index < words.size(); index++) {
      context.store(words.get(index), 0, at(transfers.incoming(start + index * word), word));
    }
    return transfers.incoming(start);
  }

  void storeResult(List<GraphNode> scalars) {
    Placed result = own.result();
    if (left.contains(graph.block())) {
      return;
    }
    if (result.mode() == Mode.DIRECT) {
      transfers.write(result.locations(), transfers.split(result, scalars), transfers::outgoing);
    } else {
      transfers.storeTo(result.parameter(), scalars, requireNonNull(resultAddress));
    }
  }

  /** Ends a block that returns. */
  void leave() {
    if (left.contains(graph.block())) {
      return;
    }
    Optional<Register> pointer = own.convention().resultPointer();
    if (resultAddress != null && pointer.isPresent()) {
      graph.write(Variable.in(machine.pointer(), pointer.get()), resultAddress);
    }
    if (own.poppedBytes() == 0) {
      graph.perform(Operation.RETURN);
    } else {
      graph.perform(Operation.RETURN_AND_POP, graph.constant(machine.pointer(), own.poppedBytes()));
    }
  }

  /** Builds a call of the IR, and returns the scalars of its result. */
  List<GraphNode> call(Instruction call, List<List<GraphNode>> arguments) {
    Placement placement =
        place(
            conventions.of(call.attributes()),
            PassedValue.resultOf(context, call),
            PassedValue.argumentsOf(context, call),
            call.signature().variadic());
    GraphNode target = MemorySpaces.asCallee(graph, transfers.word(context.scalar(call.callee())));
    boolean isDemanded = call.has(Flag.MUSTTAIL);
    if (isDemanded || tailCalls.isWorthTrying(call, frame)) {
      TailCalls.Verdict verdict =
          tailCalls.judge(call, target, own, placement, lostTo(placement), frame);
      if (verdict instanceof TailCalls.Jump jump) {
        return jump(target, jump, placement, arguments);
      } else if (isDemanded && verdict instanceof TailCalls.Obstacle obstacle) {
        throw graph.refuse("this musttail call cannot be a jump: " + obstacle.cause());
      }
    }
    return call(target, placement, arguments);
  }

  PassedValue plain(ValueType type) {
    return PassedValue.of(context, ScalarTypes.toIr(type), Attributes.NONE);
  }

  List<GraphNode> call(GraphNode target, Placement placement, List<List<GraphNode>> arguments) {
    Placed result = placement.result();
    List<GraphNode> words = new ArrayList<>();
    if (result.mode() == Mode.DIRECT) {
      start(target, placement, words, arguments);
      return transfers.join(result, transfers.read(result.locations()).iterator());
    }
    GraphNode room = (GraphNode) transfers.temporary(result.parameter()).address();
    words.addAll(wordsOf(result, room));
    start(target, placement, words, arguments);
    return transfers.loadFrom(result.parameter(), room);
  }

  /** The address of what travels by reference. It may be in pieces, such as two bytes. */
  private GraphNode addressIn(Placed placed, List<GraphNode> words) {
    return placed.words().get(0).join(graph, machine.pointer(), words.iterator());
  }

  private List<GraphNode> wordsOf(Placed placed, GraphNode address) {
    return placed.words().get(0).split(graph, address, Operation.ZERO_EXTEND);
  }

  /** Passes the arguments after {@code words}, and gives the node of the call. */
  GraphNode start(
      GraphNode target,
      Placement placement,
      List<GraphNode> words,
      List<List<GraphNode>> arguments) {
    frame.noteCall(placement.stackBytes());
    Set<Register> passed = pass(placement, words, arguments, /* isJump= */ false);
    GraphNode call =
        graph
            .node(Operation.CALL, ValueType.OTHER, target)
            .touching(passed, clobberedBy(placement));
    if (placement.poppedBytes() > 0) {
      call.carrying(new Implicit.Pops(placement.poppedBytes()));
    }
    return call;
  }

  private Set<Register> clobberedBy(Placement placement) {
    Set<Register> clobbered = roles.under(placement.convention()).clobbered();
    List<Register> results = placement.resultRegisters();
    if (!clobbered.containsAll(results)) {
      clobbered = new LinkedHashSet<>(clobbered);
      clobbered.addAll(results);
    }
    return clobbered;
  }

  /** The registers that a callee may clobber, except those of this function's own result. */
  private Set<Register> lostTo(Placement placement) {
    Set<Register> lost = new HashSet<>(clobberedBy(placement));
    own.resultRegisters().forEach(lost::remove);
    return lost;
  }

  /** A tail call. The result that it gives is never stored. */
  private List<GraphNode> jump(
      GraphNode target, TailCalls.Jump jump, Placement placement, List<List<GraphNode>> arguments) {
    List<GraphNode> words = new ArrayList<>();
    if (placement.result().mode() != Mode.DIRECT) {
      words.addAll(wordsOf(placement.result(), requireNonNull(resultAddress)));
    }
    Set<Register> passed = pass(placement, words, arguments, /* isJump= */ true);
    GraphNode callee = target;
    if (jump.through().isPresent()) {
      graph.write(Variable.in(machine.pointer(), jump.through().get()), target);
      passed.add(jump.through().get());
      callee = graph.register(machine.pointer(), jump.through().get());
    }
    passed.forEach(frame::notePassing);
    graph.node(Operation.TAIL_CALL, ValueType.OTHER, callee).touching(passed, Set.of());
    left.add(graph.block());
    return placement.result().parameter().scalars().stream()
        .map(each -> graph.constant(each, 0))
        .toList();
  }

  /**
   * Puts the arguments in place. A jump overwrites this function's own arguments, so it first
   * copies each structure aside.
   *
   * @param words has the address of the result, if that is passed; the other words are added
   */
  private Set<Register> pass(
      Placement placement, List<GraphNode> words, List<List<GraphNode>> arguments, boolean isJump) {
    LongFunction<GraphNode> stack = isJump ? transfers::incoming : transfers::outgoing;
    List<Runnable> copies = new ArrayList<>();
    for (int index = 0; index < arguments.size(); index++) {
      Placed each = placement.arguments().get(index);
      PassedValue parameter = each.parameter();
      List<GraphNode> scalars = arguments.get(index);
      if (each.mode() == Mode.DIRECT) {
        words.addAll(transfers.split(each, scalars));
      } else if (each.mode() == Mode.COPIED) {
        Place source = sourceOf(parameter, scalars, isJump);
        words.addAll(transfers.loadPieces(each, source));
        copies.add(() -> transfers.copyRest(each, source, stack));
      } else {
        // A musttail call has this function's prototype, so the caller has made room for the copy.
        Place room =
            isJump
                ? at(requireNonNull(firstWords.get(index)), parameter.whole().alignment())
                : transfers.temporary(parameter);
        words.addAll(wordsOf(each, (GraphNode) room.address()));
        if (each.mode() == Mode.INDIRECT) {
          copies.add(() -> transfers.storeTo(parameter, scalars, (GraphNode) room.address()));
        } else {
          Place source = sourceOf(parameter, scalars, isJump);
          copies.add(() -> copy(parameter.whole().bytes(), source, room));
        }
      }
    }
    copies.forEach(Runnable::run);
    Set<Register> passed = transfers.write(placement.locations(), words, stack);
    lists.count(placement).ifPresent(passed::add);
    return passed;
  }

  /**
   * Copies memory. It calls memcpy only if that call passes nothing on the stack, where earlier
   * arguments may already be.
   */
  private void copy(long bytes, Place from, Place to) {
    ValueType word = machine.pointer();
    if (bytes > machine.callRules().longestInlineCopy().orElse(Integer.MAX_VALUE)) {
      PassedValue pointer = plain(word).with(Attribute.POINTER);
      Placement memcpy =
          place(conventions.standard(), pointer, List.of(pointer, pointer, plain(word)), false);
      if (memcpy.stackBytes() == memcpy.reservedBytes()) {
        call(
            graph.symbol(word, new Symbols(machine).ofRoutine("memcpy")),
            memcpy,
            Stream.of(to.address(), from.address(), graph.constant(word, bytes))
                .map(each -> List.of((GraphNode) each))
                .toList());
        return;
      }
    }
    context.copy(bytes, from, to);
  }

  private Place sourceOf(PassedValue parameter, List<GraphNode> scalars, boolean isCopiedAside) {
    Place source = at(transfers.word(scalars.get(0)), parameter.sourceAlignment());
    if (!isCopiedAside) {
      return source;
    }
    Place aside = transfers.temporary(parameter);
    copy(parameter.whole().bytes(), source, aside);
    return aside;
  }
}
