package dev.jtblgen.verify.internal.machine;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Obligation;

/** The address of a sequence of instructions, and whether the sequence jumps, skips or stops. */
public final class Control {
  /** Code is taken to end at least so many bytes below the top of memory. */
  private static final int MARGIN = 128;

  private final Obligation obligation;
  private final ExprPool pool;
  private final ValueType addressType;
  private final int pointerBits;
  private final int alignment;
  private Expr here;
  private Expr jumps;
  private Expr destination;
  private Expr skips;
  private Expr stops;

  Control(Target target, Obligation obligation) {
    this.obligation = obligation;
    this.pool = obligation.pool();
    this.addressType =
        target.processor().map(it -> it.behaviours().addressType()).orElse(ValueType.I64);
    this.pointerBits =
        Math.min(
            addressType.bits(),
            target.machine().map(it -> ValueType.named(it.pointerType()).bits()).orElse(Long.SIZE));
    this.alignment = target.codeAlignment();
    this.here = codeAddress("pc");
    this.jumps = pool.truth(false);
    this.destination = here.like(0);
    this.skips = jumps;
    this.stops = jumps;
  }

  /** An unknown address at which an instruction may lie. */
  public Expr codeAddress(String name) {
    return anyAddress(name, alignment);
  }

  Expr anyAddress(String name, int multiple) {
    Expr address = pool.variable(name, ValueType.integer(pointerBits));
    obligation.assume(address.and(address.like(Integer.lowestOneBit(multiple) - 1L)).isEqualTo(0));
    obligation.assume(address.compare(Condition.SETULT, address.like(-MARGIN)));
    return address.unsigned(addressType.bits());
  }

  /** The address of the next instruction that is run. */
  public Expr here() {
    return here;
  }

  public void moveTo(Expr address) {
    here = address;
  }

  void pass(Instruction instruction) {
    here = here.plus(instruction.size());
  }

  public Expr jumps() {
    return jumps;
  }

  /** Where execution goes on. */
  public Expr next() {
    return jumps.select(destination, here);
  }

  public Expr skips() {
    return skips;
  }

  /** Whether it traps, halts or calls the host. */
  public Expr stops() {
    return stops;
  }

  public void jump(Expr condition, Expr address) {
    Expr to = address.unsigned(addressType.bits());
    destination = jumps.isZero() ? to : condition.select(to, destination);
    jumps = jumps.or(condition);
  }

  void skip(Expr condition) {
    skips = skips.or(condition);
  }

  public void stop(Expr condition) {
    stops = stops.or(condition);
  }

  /** Forgets the jumps so far, and says whether there was one. */
  public Expr takeJump() {
    Expr taken = jumps;
    jumps = pool.truth(false);
    return taken;
  }

  Expr destination() {
    return destination;
  }

  Expr takeSkip() {
    Expr taken = skips;
    skips = pool.truth(false);
    return taken;
  }
}
