package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.flow.BlockGraph;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.SpillCode;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * The spill code of one function. An access that needs no other register is made at once. Any other
 * waits until all registers are chosen, when it is known which of them are free at its place.
 */
final class Spills implements SpillCode {
  /** The placeholder for a deferred spill or reload. */
  private record Access(boolean isStore, Register register, ValueType type, long offset)
      implements Opcode {
    @Override
    public String name() {
      return isStore ? "SPILL" : "RELOAD";
    }
  }

  private record Surroundings(Access access, BitSet live) {}

  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Snippets snippets;
  private final Cells cells;
  private final Register base;
  private final LongUnaryOperator placement;
  private final List<Long> slots = new ArrayList<>();

  /** A cache of spill code, since a long function repeats the same accesses. */
  private final Map<Access, List<MachineInstruction>> known = new HashMap<>();

  private long bytes;
  private boolean hasFarAccess;

  /**
   * @param placement gives the offset from {@code base} to the start of all slots, for a slot that
   *     ends so many bytes after that
   */
  Spills(
      MachineDescription machine,
      RegisterRoles roles,
      Snippets snippets,
      Register base,
      LongUnaryOperator placement) {
    this.machine = machine;
    this.roles = roles;
    this.snippets = snippets;
    this.cells = snippets.cells();
    this.base = base;
    this.placement = placement;
  }

  /** The size of all slots. */
  long bytes() {
    return bytes;
  }

  /** Whether some access needs another register. */
  boolean hasFarAccess() {
    return hasFarAccess;
  }

  @Override
  public int newSlot(RegisterClass registerClass) {
    long size = roles.typeOf(registerClass).bytes();
    long start =
        Alignments.roundUp(bytes, Math.min(Long.highestOneBit(size), machine.stackAlignment()));
    bytes = start + size;
    slots.add(start + placement.applyAsLong(bytes));
    return slots.size() - 1;
  }

  @Override
  public List<MachineInstruction> store(int slot, Register from, RegisterClass registerClass) {
    return codeFor(new Access(true, from, roles.typeOf(registerClass), slots.get(slot)));
  }

  @Override
  public List<MachineInstruction> reload(Register to, int slot, RegisterClass registerClass) {
    return codeFor(new Access(false, to, roles.typeOf(registerClass), slots.get(slot)));
  }

  private List<MachineInstruction> codeFor(Access access) {
    return known.computeIfAbsent(
        access,
        key -> {
          Optional<List<MachineInstruction>> plain = direct(access, access.offset, List.of());
          hasFarAccess |= plain.isEmpty();
          return plain.orElse(
              List.of(MachineInstruction.of(access, new PhysicalRegister(access.register))));
        });
  }

  /**
   * Expands the deferred spills and reloads. Returns false if one of them needs a register to be
   * set aside.
   *
   * @param withheld what the code may not use, whether or not anything reads it
   * @param cheap the registers that cost no further saving
   */
  boolean expand(MachineFunction function, BitSet withheld, BitSet cheap) {
    if (!hasFarAccess) {
      return true;
    }
    Map<MachineBlock, BitSet> liveIn = new HashMap<>();
    function.blocks().forEach(block -> liveIn.put(block, new BitSet()));
    Map<MachineBlock, List<MachineBlock>> predecessors = BlockGraph.predecessors(function.blocks());
    Deque<MachineBlock> pending = new ArrayDeque<>(function.blocks());
    Set<MachineBlock> waiting = new HashSet<>(pending);
    while (!pending.isEmpty()) {
      MachineBlock block = pending.removeLast();
      waiting.remove(block);
      BitSet live = walkBack(block, liveIn, (index, after) -> {});
      if (!live.equals(liveIn.put(block, live))) {
        for (MachineBlock before : predecessors.getOrDefault(block, List.of())) {
          if (waiting.add(before)) {
            pending.addFirst(before);
          }
        }
      }
    }
    BitSet used = (BitSet) cheap.clone();
    function.instructions().forEach(each -> used.or(definedBy(each)));
    Map<Surroundings, Optional<List<MachineInstruction>>> made = new HashMap<>();
    for (MachineBlock block : function.blocks()) {
      List<MachineInstruction> code = block.instructions();
      walkBack(
          block,
          liveIn,
          (index, after) -> {
            if (code.get(index).opcode() instanceof Access access) {
              code.remove((int) index);
              code.addAll(
                  index,
                  made.computeIfAbsent(
                          new Surroundings(access, Cells.union(after, withheld)),
                          key -> expanded(access, key.live, used))
                      .orElse(List.of()));
            }
          });
    }
    return !made.containsValue(Optional.empty());
  }

  /**
   * Visits each instruction, last first, with what is live after it. Returns what is live into the
   * block.
   */
  private BitSet walkBack(
      MachineBlock block, Map<MachineBlock, BitSet> liveIn, BiConsumer<Integer, BitSet> visitor) {
    BitSet atEnd = new BitSet();
    block.successors().forEach(next -> atEnd.or(requireNonNull(liveIn.get(next))));
    BitSet live = (BitSet) atEnd.clone();
    for (int at = block.instructions().size() - 1; at >= 0; at--) {
      MachineInstruction instruction = block.instructions().get(at);
      visitor.accept(at, live);
      if (instruction.opcode() instanceof Access access) {
        live.andNot(definedBy(instruction));
        live.or(access.isStore ? cells.of(access.register) : new BitSet());
      } else {
        if (snippets.instructions().describe(instruction.opcode()).has(InstructionFlag.IS_BRANCH)) {
          live.or(atEnd);
        }
        live.andNot(definedBy(instruction));
        live.or(cells.readBy(instruction));
      }
    }
    return live;
  }

  private BitSet definedBy(MachineInstruction instruction) {
    if (instruction.opcode() instanceof Access access) {
      return access.isStore ? new BitSet() : cells.of(access.register);
    }
    return cells.definedBy(instruction);
  }

  /**
   * Uses free registers, or moves the base near the slot and back, whichever is shorter. If neither
   * works, it pushes a register to free it.
   */
  private Optional<List<MachineInstruction>> expanded(Access access, BitSet live, BitSet cheap) {
    BitSet taken = Cells.union(live, cells.of(access.register));
    List<Register> free = new ArrayList<>(cells.allocatable());
    free.removeIf(each -> cells.touches(each, taken));
    free.sort(Comparator.comparing(each -> !cells.isIn(each, cheap)));
    Optional<List<MachineInstruction>> direct = direct(access, access.offset, free);
    // Moving the base there and back takes at least three instructions.
    if (direct.isPresent() && direct.get().size() <= 3) {
      return direct;
    }
    return movingBase(access, access.offset, free)
        .filter(moving -> direct.isEmpty() || moving.size() < direct.get().size())
        .or(() -> direct)
        .or(() -> borrowing(access, access.offset, free))
        .or(() -> movingBaseWithBorrowed(access, free));
  }

  /** The last resort, for an access to the only other register that could hold the address. */
  private Optional<List<MachineInstruction>> movingBaseWithBorrowed(
      Access access, List<Register> free) {
    return roles.general().stream()
        .filter(it -> !cells.overlap(it, access.register) && !cells.overlap(it, base))
        .flatMap(
            it ->
                pushed(it, access.offset, moved -> movingBase(access, moved, with(it, free)))
                    .stream())
        .findFirst();
  }

  /** The free registers, and a borrowed one with its parts. */
  private List<Register> with(Register borrowed, List<Register> free) {
    return Stream.concat(free.stream(), cells.allocatableIn(cells.of(borrowed)).stream()).toList();
  }

  private Optional<List<MachineInstruction>> direct(
      Access access, long offset, List<Register> free) {
    return access.isStore
        ? snippets.store(access.register, access.type, base, offset, free)
        : snippets.load(access.register, access.type, base, offset, free);
  }

  private Optional<List<MachineInstruction>> movingBase(
      Access access, long offset, List<Register> free) {
    // An interrupt would overwrite what lies below a stack pointer that has moved up.
    if (base.equals(machine.stackPointer())) {
      return Optional.empty();
    }
    long near = reachOf(access);
    return Snippets.joined(
        List.of(
            snippets.add(base, base, offset - near, free),
            direct(access, near, free),
            snippets.add(base, base, near - offset, free)));
  }

  /** A large offset, below the access's own, at which it needs no scratch register; or else 0. */
  private long reachOf(Access access) {
    long reach = 0;
    for (long end = 2L * access.type.bytes();
        end <= access.offset && direct(access, end - access.type.bytes(), List.of()).isPresent();
        end *= 2) {
      reach = end - access.type.bytes();
    }
    return reach;
  }

  /** Pushes the registers that the access would use if it could have any. */
  private Optional<List<MachineInstruction>> borrowing(
      Access access, long offset, List<Register> free) {
    List<Register> others = new ArrayList<>(roles.general());
    others.removeIf(
        it -> free.contains(it) || cells.overlap(it, access.register) || cells.overlap(it, base));
    List<Register> all =
        Stream.concat(free.stream(), cells.allocatableIn(cells.of(others)).stream()).toList();
    BitSet written = cells.writtenBy(direct(access, offset, all).orElse(List.of()));
    return others.stream()
        .filter(each -> cells.touches(each, written))
        .findFirst()
        .flatMap(
            borrowed -> {
              List<Register> more = with(borrowed, free);
              return pushed(
                  borrowed,
                  offset,
                  moved -> direct(access, moved, more).or(() -> borrowing(access, moved, more)));
            });
  }

  /** Keeps a register on the stack around some code, which is told where the slot then is. */
  private Optional<List<MachineInstruction>> pushed(
      Register register, long offset, LongFunction<Optional<List<MachineInstruction>>> inner) {
    Register stack = machine.stackPointer();
    boolean shifts = base.equals(stack);
    Pushes pushes = new Pushes(machine, roles, snippets.instructions());
    Optional<Pushes.Group> push = pushes.of(register);
    if (push.isPresent()) {
      long moved = offset + (shifts ? push.get().bytes() : 0);
      return Snippets.joined(
          List.of(pushes.push(push.get()), inner.apply(moved), pushes.pop(push.get())));
    }
    ValueType type = roles.typeOf(register);
    long room = Alignments.roundUp(type.bytes(), machine.stackAlignment());
    int bias = machine.frame().stackBias();
    return Snippets.joined(
        List.of(
            snippets.add(stack, stack, -room, List.of()),
            snippets.store(register, type, stack, bias, List.of()),
            inner.apply(offset + (shifts ? room : 0)),
            snippets.load(register, type, stack, bias, List.of()),
            snippets.add(stack, stack, room, List.of())));
  }
}
