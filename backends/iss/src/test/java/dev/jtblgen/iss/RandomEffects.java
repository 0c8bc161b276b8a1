package dev.jtblgen.iss;

import static dev.jtblgen.iss.InventedMachine.SIZE;
import static dev.jtblgen.iss.Terms.apply;
import static dev.jtblgen.iss.Terms.constant;
import static dev.jtblgen.iss.Terms.resize;
import static dev.jtblgen.mc.ValueType.I1;
import static dev.jtblgen.mc.ValueType.I64;
import static dev.jtblgen.mc.ValueType.I8;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random effects of one instruction, in a program of {@link #LENGTH} that never leaves its code.
 */
final class RandomEffects {
  static final int LENGTH = 48;

  private static final int[] WIDTHS = {1, 1, 1, 8, 8, 13, 16, 32, 32, 32, 40, 64, 64};
  private static final int[] ACCESS_WIDTHS = {8, 16, 24, 32, 32, 64};
  private static final List<Operation> OPERATIONS =
      Stream.of("ADD ADD SUB XOR XOR MUL AND OR SRL ROTL UDIV".split(" "))
          .map(Operation::valueOf)
          .toList();

  /** Holds a sequence of pseudo-random numbers, so that the program never settles. */
  private static final int NOISE = 13;

  private static final int LINK = 14;

  private final Random random;
  private final List<Cell> cells;
  private final ValueType pointer;
  private final List<MemoryRegion> regions;
  private final long start;
  private final List<Term.Local> locals = new ArrayList<>();

  /** The first region starts with the code. */
  RandomEffects(Random random, ValueType pointer, List<MemoryRegion> regions) {
    this.random = random;
    this.cells = cells(pointer);
    this.pointer = pointer;
    this.regions = regions;
    start = regions.get(0).origin();
  }

  static List<Cell> cells(ValueType pointer) {
    return IntStream.range(0, 16)
        .mapToObj(
            n ->
                new Cell(
                    n,
                    "R" + n,
                    n < NOISE ? ValueType.integer(WIDTHS[n]) : n == NOISE ? I64 : pointer))
        .toList();
  }

  List<Effect> at(long address) {
    List<Effect> effects = new ArrayList<>();
    long index = (address - start) / SIZE;
    if (index >= LENGTH) {
      return List.of(new Effect.Jump(constant(pointer, start)));
    }
    if (random.nextInt(3) == 0) {
      Term product = apply(Operation.MUL, I64, read(NOISE), constant(I64, 6364136223846793005L));
      effects.add(
          new Effect.Write(cells.get(NOISE), apply(Operation.ADD, I64, product, constant(I64, 1))));
    }
    effects.addAll(plain(2));
    if (random.nextInt(4) == 0) {
      effects.add(
          random.nextInt(4) == 0 ? random.nextInt(effects.size() + 1) : effects.size(),
          control(address));
    }
    return effects;
  }

  private Effect control(long address) {
    Effect jump = new Effect.Jump(label());
    List<Effect> effects =
        switch (random.nextInt(9)) {
          case 0, 1 ->
              List.of(new Effect.Write(cells.get(LINK), constant(pointer, address + SIZE)), jump);
          case 2 ->
              List.of(
                  new Effect.Jump(
                      apply(Operation.UMAX, pointer, read(LINK), constant(pointer, start))));
          case 3 ->
              List.of(
                  new Effect.Jump(apply(Operation.SELECT, pointer, noise(I1), label(), label())));
          case 4 -> List.of(new Effect.Skip());
          case 5 -> List.of(jump, new Effect.When(noise(I1), List.of(new Effect.Jump(label()))));
          case 6 -> List.of(new Effect.When(rarely(), List.of(special())));
          default -> List.of(jump);
        };
    return new Effect.When(noise(I1), effects);
  }

  /** A trap, or a store that gives an instruction other effects. */
  private Effect special() {
    long operand = start + (long) SIZE * random.nextInt(LENGTH) + SIZE - 1;
    return random.nextBoolean()
        ? new Effect.Trap()
        : new Effect.Store(0, constant(pointer, operand), noise(I8));
  }

  private Term label() {
    return constant(pointer, start + (long) SIZE * random.nextInt(LENGTH));
  }

  private List<Effect> plain(int depth) {
    List<Effect> effects = new ArrayList<>();
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      int kind = random.nextInt(10);
      Cell cell = cells.get(random.nextInt(NOISE));
      if (kind < 2) {
        MemoryRegion region = pick(regions);
        ValueType type = accessType();
        effects.add(new Effect.Store(region.space(), address(region, type), term(type, 1)));
      } else if (kind == 2 && depth > 0) {
        effects.add(new Effect.When(term(I1, 2), plain(depth - 1)));
      } else if (kind == 3 && depth == 2) {
        Term value = term(random.nextInt(20) == 0 ? ValueType.integer(128) : cell.type(), 2);
        Term.Local local = new Term.Local(locals.size(), value.type());
        effects.add(new Effect.Let(local, value));
        locals.add(local);
      } else {
        effects.add(new Effect.Write(cell, term(cell.type(), 2)));
      }
    }
    return effects;
  }

  private Term term(ValueType type, int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 10)) {
      case 0 -> constant(type, Terms.value(random, type));
      case 1 -> locals.isEmpty() ? noise(type) : resize(pick(locals), type);
      case 2, 3, 4 -> resize(read(random.nextInt(NOISE + 1)), type);
      case 5 -> {
        MemoryRegion region = pick(regions);
        ValueType loaded = accessType();
        yield resize(new Term.Load(loaded, region.space(), address(region, loaded)), type);
      }
      case 6 -> {
        ValueType compared = cells.get(random.nextInt(NOISE)).type();
        Term code = new Term.Constant(pick(List.of(Condition.values())).asValue());
        yield resize(apply(Operation.SETCC, I1, term(compared, 0), term(compared, 0), code), type);
      }
      default -> apply(pick(OPERATIONS), type, term(type, depth - 1), term(type, depth - 1));
    };
  }

  private ValueType accessType() {
    return ValueType.integer(ACCESS_WIDTHS[random.nextInt(ACCESS_WIDTHS.length)]);
  }

  /** Near the end of a region. Now and then it is not aligned, or goes past the end. */
  private Term address(MemoryRegion region, ValueType type) {
    Term offset =
        apply(
            Operation.AND,
            pointer,
            noise(pointer),
            constant(pointer, 63 & -Integer.highestOneBit(type.bytes())));
    Term usual =
        apply(
            Operation.ADD,
            pointer,
            offset,
            constant(pointer, region.origin() + region.size() - 64));
    Term other =
        apply(Operation.ADD, pointer, usual, constant(pointer, pick(List.of(1, 2, 5, 64))));
    return random.nextInt(3) == 0
        ? apply(Operation.SELECT, pointer, rarely(), other, usual)
        : usual;
  }

  private Term rarely() {
    ValueType type = ValueType.integer(5);
    return apply(
        Operation.SETCC,
        I1,
        noise(type),
        constant(type, 0),
        new Term.Constant(Condition.SETEQ.asValue()));
  }

  private Term noise(ValueType type) {
    return resize(
        apply(Operation.ROTR, I64, read(NOISE), constant(I64, 20 + random.nextInt(36))), type);
  }

  private Term read(int cell) {
    return new Term.Read(cells.get(cell));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
