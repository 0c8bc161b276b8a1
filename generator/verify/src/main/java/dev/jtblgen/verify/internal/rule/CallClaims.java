package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.pattern.Shape;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Memory;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.Allocation;
import dev.jtblgen.verify.internal.machine.Control;
import dev.jtblgen.verify.internal.machine.Executor;
import dev.jtblgen.verify.internal.machine.OperandValue;
import dev.jtblgen.verify.internal.machine.RegisterRoles;
import dev.jtblgen.verify.internal.machine.State;
import dev.jtblgen.verify.internal.machine.Target;
import dev.jtblgen.verify.internal.rule.Context.Instance;
import dev.jtblgen.verify.internal.solver.Prover;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The claims of calls, returns and computed jumps. Machines keep the return address in many ways,
 * so a call and a return are judged together: the two must come back with the stack as it was.
 */
final class CallClaims {
  private static final String COMPUTED_JUMP = "ISD::BRIND";

  private final Context context;
  private final Target target;

  CallClaims(Context context) {
    this.context = context;
    this.target = context.target();
  }

  static boolean covers(TypedTree root) {
    return root.name().equals(COMPUTED_JUMP)
        || root.is(Operation.CALL)
        || root.is(Operation.TAIL_CALL)
        || isReturn(root);
  }

  private static boolean isReturn(TypedTree root) {
    return root.is(Operation.RETURN) || root.is(Operation.RETURN_AND_POP);
  }

  Obligation of(Instance rule, Optional<Allocation> variation) {
    if (target.processor().isEmpty()) {
      throw new UndecidedException("only a Machine says what its calls do");
    }
    if (rule.tree().is(Operation.CALL)) {
      return ofEither(
          choice -> linking(rule, choice),
          "RETURN",
          (back, choice) -> roundTrip(rule, back, choice),
          variation);
    }
    if (isReturn(rule.tree())) {
      return ofEither(
          choice -> following(rule, choice),
          "CALL",
          (call, choice) -> roundTrip(call, rule, choice),
          variation);
    }
    State state = new State(target, new Obligation());
    jump(
        rule,
        state,
        variation,
        rule.tree().is(Operation.TAIL_CALL)
            ? RegisterRoles.Use.TAIL_CALL
            : RegisterRoles.Use.PLAIN);
    SideEffects.claimMemoryUnchanged(state);
    return state.obligation();
  }

  /**
   * A call or a return is right if it follows the usual convention of a link register, or else if
   * it works together with some return or call of the description. For a rule that does neither,
   * the simplest obligation is returned, so that the counterexample is easy to read.
   */
  private Obligation ofEither(
      Function<Optional<Allocation>, Obligation> alone,
      String partnerRoot,
      BiFunction<Instance, Optional<Allocation>, Obligation> paired,
      Optional<Allocation> variation) {
    boolean hasLink = machine().calls().linkRegister().isPresent();
    if (hasLink && Prover.seemsTrue(() -> alone.apply(Optional.empty()))) {
      return alone.apply(variation);
    }
    List<Instance> partners = context.patternsFor(partnerRoot::equals);
    for (Instance partner : partners) {
      if (Prover.seemsTrue(() -> paired.apply(partner, Optional.empty()))) {
        return paired.apply(partner, variation);
      }
    }
    if (!hasLink && partners.isEmpty()) {
      throw new UndecidedException(
          "there is no pattern for a " + partnerRoot.toLowerCase(Locale.ROOT));
    }
    return hasLink ? alone.apply(variation) : paired.apply(partners.get(0), variation);
  }

  /** A call leaves the address after it in the link register. */
  private Obligation linking(Instance call, Optional<Allocation> variation) {
    State state = new State(target, new Obligation());
    Expr stack = state.read(machine().stack().pointer());
    jump(call, state, variation, RegisterRoles.Use.CALL);
    String link = machine().calls().linkRegister().orElseThrow();
    Expr found = state.read(link);
    state
        .obligation()
        .claimEqual(
            "the return address in " + link,
            withModeBits(after(call, state)).unsigned(found.width()),
            found);
    claimStack(stack, state);
    SideEffects.claimMemoryUnchanged(state);
    return state.obligation();
  }

  /** A return goes to the address in the link register. */
  private Obligation following(Instance back, Optional<Allocation> variation) {
    State state = new State(target, new Obligation());
    String link = machine().calls().linkRegister().orElseThrow();
    Expr address = state.control().codeAddress("the return address");
    state.write(link, withModeBits(address).unsigned(state.read(link).width()));
    leave(back, state, variation, address, state.read(machine().stack().pointer()));
    SideEffects.claimMemoryUnchanged(state);
    return state.obligation();
  }

  private Obligation roundTrip(Instance call, Instance back, Optional<Allocation> variation) {
    State state = new State(target, new Obligation());
    state
        .obligation()
        .addCircumstance(
            "'%s' returns from '%s'".formatted(back.result().opcode(), call.result().opcode()));
    Expr stack = state.read(machine().stack().pointer());
    jump(call, state, variation, RegisterRoles.Use.CALL);
    Expr address = after(call, state);
    Control control = state.control();
    control.moveTo(control.next());
    control.takeJump();
    leave(back, state, variation, address, stack);
    return state.obligation();
  }

  private void leave(
      Instance back, State state, Optional<Allocation> variation, Expr address, Expr stack) {
    SourceTree source = run(back, state, Map.of(), variation, RegisterRoles.Use.RETURN);
    SideEffects.claimNext(address, state);
    boolean pops = back.tree().is(Operation.RETURN_AND_POP);
    claimStack(
        pops
            ? stack.apply(Operation.ADD, source.root().operandValue(0).unsigned(stack.width()))
            : stack,
        state);
  }

  private void claimStack(Expr wanted, State state) {
    state
        .obligation()
        .claimEqual("the stack pointer", wanted, state.read(machine().stack().pointer()));
  }

  /** Runs a rule whose operand is where to go, and claims that it goes there. */
  private void jump(
      Instance rule, State state, Optional<Allocation> variation, RegisterRoles.Use use) {
    TypedTree operand = rule.tree().operands().get(0);
    if (!operand.operands().isEmpty() || operand.match().names().isEmpty()) {
      SourceTree source = run(rule, state, Map.of(), variation, use);
      state
          .obligation()
          .addGap(
              state.obligation().pool().truth(true),
              "the destination is computed, and may be no address of code");
      SideEffects.claimNext(
          source.root().operandValue(0).unsigned(state.control().here().width()), state);
      return;
    }
    String name = operand.match().names().get(0);
    Expr destination = state.control().codeAddress("$" + name);
    state.obligation().addInput("$" + name, destination);
    Expr value =
        operand.shape() instanceof Shape.Anything ? pointerTo(destination, state) : destination;
    run(rule, state, Map.of(name, value.unsigned(operand.type().bits())), variation, use);
    SideEffects.claimNext(destination, state);
  }

  private SourceTree run(
      Instance rule,
      State state,
      Map<String, Expr> given,
      Optional<Allocation> variation,
      RegisterRoles.Use use) {
    SourceTree source = new SourceTree(rule.tree(), state, new Memory(target.isBigEndian()), given);
    source.conditions().forEach(state.obligation()::assume);
    ResultTree selected = new ResultTree(context, state, source, variation);
    selected.run(rule.result(), use);
    selected.requireWholeState();
    return source;
  }

  /** What a pointer to code holds. */
  private Expr pointerTo(Expr address, State state) {
    OperandValue whole =
        new OperandValue.Immediate(address.unsigned(Long.SIZE), OperandValue.Origin.ADDRESS);
    return machine()
        .memories()
        .codePointers()
        .map(part -> new Executor(state).relocated(part, whole, address).value())
        .orElseGet(() -> withModeBits(address));
  }

  /** The bits that the linker sets in the address of a function, as for Thumb. */
  private Expr withModeBits(Expr address) {
    long bits = target.model().assembly().map(it -> it.dialect().functionAddressBits()).orElse(0L);
    return address.or(address.like(bits));
  }

  /** Where a call that has just run must come back to. */
  private Expr after(Instance call, State state) {
    Instruction last = target.instruction(call.result().opcode());
    int filler =
        last.flags().contains("HAS_DELAY_SLOT")
            ? machine().delaySlotFiller().map(it -> target.instruction(it).size()).orElse(0)
            : 0;
    return state.control().here().plus(filler);
  }

  private MachineModel machine() {
    return target.machine().orElseThrow();
  }
}
