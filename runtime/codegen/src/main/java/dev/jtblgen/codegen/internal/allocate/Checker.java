package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.machine.RegisterFile;
import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Proves that each operand reads, on every path, the value that the virtual code gave it. It uses
 * nothing of liveness or of the assignment: only the instructions before and after.
 *
 * <p>Each read claims that a place holds a variable. The claim is carried backwards: a copy of the
 * old code changes which variable is meant, and a copy of the new code which place. It holds if it
 * reaches an instruction that puts that variable in that place, or the variable was never set.
 */
final class Checker {
  private static final String PROPERTY = "jtblgen.verify";

  /** A lane of a virtual register, a spill slot or a constant; or a cell of the register file. */
  private record Cell(Object owner, int index) {}

  private record Home(int number) {}

  /**
   * The claim that {@code place} holds {@code variable} just before the edit at index {@code at}.
   */
  private record Claim(int at, Cell variable, Cell place) {}

  /** Cells that are written, with where each comes from if it is copied. */
  private record Transfer(List<Cell> to, List<Cell> from) {
    static final Transfer NONE = new Transfer(List.of(), List.of());
  }

  /** What one entry does in the old code and in the new. */
  private record Entry(
      Block block, @Nullable NumberedInstruction step, Transfer before, Transfer after) {}

  private static final Cell LOST = new Cell("lost", 0);

  private final Code code;
  private final RegisterFile file;
  private final List<Entry> entries = new ArrayList<>();

  /** Where each block starts in {@link #entries}, and last where they end. */
  private final List<Integer> starts = new ArrayList<>();

  private final Map<Cell, NavigableSet<Integer>> variableWrites = new HashMap<>();
  private final Map<Cell, NavigableSet<Integer>> placeWrites = new HashMap<>();
  private final Set<Claim> seen = new HashSet<>();
  private final Deque<Claim> pending = new ArrayDeque<>();

  private Checker(Code code) {
    this.code = code;
    this.file = code.file;
  }

  static void runIfAsked(Code code, List<List<Change>> plan, Set<Register> reserved) {
    if (Boolean.getBoolean(PROPERTY)) {
      run(code, plan, reserved);
    }
  }

  /** Throws IllegalStateException, since a failure is a fault of the compiler. */
  static void run(Code code, List<List<Change>> plan, Set<Register> reserved) {
    OperandRules rules = new OperandRules(code, reserved);
    Checker checker = new Checker(code);
    for (Block block : code.blocks) {
      rules.check(block, plan.get(block.number));
      checker.starts.add(checker.entries.size());
      plan.get(block.number).forEach(change -> checker.add(block, change));
      // An entry that does nothing, for the claims about the end of the block.
      checker.add(new Entry(block, null, Transfer.NONE, Transfer.NONE));
    }
    checker.starts.add(checker.entries.size());
    while (!checker.pending.isEmpty()) {
      checker.follow(checker.pending.pop());
    }
  }

  private void add(Block block, Change change) {
    if (change instanceof Change.Kept kept) {
      NumberedInstruction step = kept.step();
      for (VirtualOperand mention : step.mentions) {
        if (!mention.isOutput()) {
          claimAll(
              cellsOf(step.instruction.operand(mention.index)),
              cellsOf(kept.result().operand(mention.index)));
        }
      }
      List<Cell> fixed = fixedReads(step);
      claimAll(fixed, fixed);
      add(new Entry(block, step, effectOf(step, step.instruction), effectOf(step, kept.result())));
    } else if (change instanceof Change.Dropped dropped) {
      add(new Entry(block, dropped.step(), effectOfDropped(dropped.step()), Transfer.NONE));
    } else if (change instanceof Change.Store store) {
      List<Cell> from = cellsOf(store.from(), store.registerClass());
      add(
          new Entry(
              block,
              null,
              Transfer.NONE,
              new Transfer(row(new Home(store.home()), 0, from.size()), from)));
    } else if (change instanceof Change.Reload reload) {
      List<Cell> to = cellsOf(reload.to(), reload.registerClass());
      add(
          new Entry(
              block,
              null,
              Transfer.NONE,
              new Transfer(to, row(new Home(reload.home()), 0, to.size()))));
    } else if (change instanceof Change.Copy copy) {
      RegisterClass kind = copy.registerClass();
      Transfer moved = new Transfer(cellsOf(copy.to(), kind), cellsOf(copy.from(), kind));
      add(new Entry(block, null, Transfer.NONE, moved));
    } else if (change instanceof Change.Rematerialized repeated) {
      List<Cell> to =
          cellsOf(repeated.to(), repeated.step().mentions.get(0).range.register.registerClass());
      add(
          new Entry(
              block, null, Transfer.NONE, new Transfer(to, row(repeated.step(), 0, to.size()))));
    }
  }

  private void add(Entry entry) {
    entry.before().to().forEach(cell -> note(variableWrites, cell));
    entry.after().to().forEach(cell -> overlapping(cell).forEach(each -> note(placeWrites, each)));
    entries.add(entry);
  }

  private void note(Map<Cell, NavigableSet<Integer>> writes, Cell cell) {
    writes.computeIfAbsent(cell, key -> new TreeSet<>()).add(entries.size());
  }

  private List<Cell> fixedReads(NumberedInstruction step) {
    List<Cell> cells = new ArrayList<>(cellsOf(step.descriptor.implicitUses()));
    List<MachineOperand> operands = step.instruction.operands();
    for (MachineOperand each : operands.subList(step.descriptor.outputCount(), operands.size())) {
      if (each instanceof Implicit.Reads reads) {
        cells.addAll(cellsOf(reads.registers()));
      } else if (each instanceof MachineOperand.PhysicalRegister) {
        cells.addAll(cellsOf(each));
      }
    }
    return cells;
  }

  /** The lists for a step's old and new form match cell for cell. */
  private Transfer effectOf(NumberedInstruction step, MachineInstruction form) {
    List<Cell> to = new ArrayList<>();
    int written = step.updatesInputs ? form.operands().size() : step.descriptor.outputCount();
    for (int index = 0; index < written; index++) {
      to.addAll(
          padded(cellsOf(form.operand(index)), cellsOf(step.instruction.operand(index)).size()));
    }
    List<Cell> from = step.isMove ? padded(cellsOf(form.operand(1)), to.size()) : List.of();
    to.addAll(cellsOf(step.descriptor.implicitDefs()));
    for (MachineOperand each : form.operands()) {
      if (each instanceof Implicit.Clobbers clobbers) {
        to.addAll(cellsOf(clobbers.registers()));
      }
    }
    return new Transfer(to, from);
  }

  /**
   * The effect of a removed instruction, without the flags that it clobbers: nothing reads those.
   */
  private Transfer effectOfDropped(NumberedInstruction step) {
    Transfer effect = effectOf(step, step.instruction);
    List<Cell> to = new ArrayList<>(effect.to());
    cellsOf(step.descriptor.implicitDefs()).stream()
        .filter(cell -> !file.isAllocatable(cell.index()))
        .forEach(to::remove);
    return new Transfer(to, effect.from());
  }

  private void claimAll(List<Cell> variables, List<Cell> places) {
    List<Cell> matching = padded(places, variables.size());
    for (int index = 0; index < variables.size(); index++) {
      claim(entries.size(), variables.get(index), matching.get(index));
    }
  }

  private void claim(int at, Cell variable, Cell place) {
    Claim claim = new Claim(at, variable, place);
    if (seen.add(claim)) {
      pending.push(claim);
    }
  }

  private void follow(Claim claim) {
    Block block = entries.get(claim.at()).block();
    int at =
        Math.max(
            lastWrite(variableWrites, claim.variable(), claim.at()),
            lastWrite(placeWrites, claim.place(), claim.at()));
    if (at >= starts.get(block.number)) {
      cross(at, claim);
      return;
    }
    if (block.number == 0
        && claim.variable().owner().equals(file)
        && !claim.variable().equals(claim.place())) {
      throw fault("a register that is set on entry", claim);
    }
    for (Block before : block.predecessors) {
      claim(starts.get(before.number + 1) - 1, claim.variable(), claim.place());
    }
  }

  private static int lastWrite(Map<Cell, NavigableSet<Integer>> writes, Cell cell, int before) {
    NavigableSet<Integer> all = writes.get(cell);
    Integer last = all == null ? null : all.lower(before);
    return last == null ? -1 : last;
  }

  /** Carries a claim back over an entry that writes its variable or its place. */
  private void cross(int at, Claim claim) {
    Entry entry = entries.get(at);
    Cell variable = claim.variable();
    int lane = entry.before().to().indexOf(variable);
    if (lane >= entry.before().from().size()) {
      NumberedInstruction step = requireNonNull(entry.step());
      // If another variable is written to that place too, it is unknown which of them the place
      // holds.
      List<Cell> places = entry.after().to();
      boolean isThere =
          lane < places.size()
              && IntStream.range(0, places.size())
                  .allMatch(
                      each ->
                          places.get(each).equals(claim.place())
                              ? sharesOwner(entry.before().to().get(each), variable)
                              : each != lane);
      if (!isThere && !step.isImplicitDef() && !claim.place().equals(new Cell(step, lane))) {
        throw fault("the result of " + step.instruction.opcode().name(), claim);
      }
      return;
    }
    Cell place = claim.place();
    int written = entry.after().to().indexOf(place);
    if (written >= 0) {
      place = written < entry.after().from().size() ? entry.after().from().get(written) : LOST;
    } else if (!Collections.disjoint(overlapping(place), entry.after().to())) {
      place = LOST;
    }
    claim(at, lane < 0 ? variable : entry.before().from().get(lane), place);
  }

  private static boolean sharesOwner(Cell first, Cell second) {
    return first.owner().equals(second.owner());
  }

  private IllegalStateException fault(String what, Claim claim) {
    Object owner = claim.variable().owner();
    String name =
        owner instanceof MachineOperand operand
            ? MachineFunction.show(operand)
            : file.owners(claim.variable().index()).get(0).name();
    return OperandRules.fault(code, "%s, %s, does not reach a use".formatted(what, name));
  }

  private List<Cell> overlapping(Cell cell) {
    return cell.owner().equals(file)
        ? file.overlapping(cell.index()).stream().map(each -> new Cell(file, each)).toList()
        : List.of(cell);
  }

  private List<Cell> cellsOf(MachineOperand operand) {
    if (operand instanceof MachineOperand.PhysicalRegister physical) {
      return cellsOf(List.of(physical.register()));
    }
    if (operand instanceof MachineOperand.Part part) {
      return row(part.whole(), file.spanOf(part).first(), file.spanOf(part).count());
    }
    return operand instanceof MachineOperand.VirtualRegister
        ? row(operand, 0, file.spanOf(operand).count())
        : List.of();
  }

  private List<Cell> cellsOf(Register register, RegisterClass registerClass) {
    return padded(cellsOf(List.of(register)), file.whole(registerClass).count());
  }

  private List<Cell> cellsOf(Collection<Register> registers) {
    List<Cell> cells = new ArrayList<>();
    registers.forEach(
        register -> file.cells(register).forEach(cell -> cells.add(new Cell(file, cell))));
    return cells;
  }

  private static List<Cell> row(Object owner, int first, int count) {
    return IntStream.range(first, first + count).mapToObj(index -> new Cell(owner, index)).toList();
  }

  /** A register with fewer cells than its class has lanes keeps the rest in its last. */
  private static List<Cell> padded(List<Cell> cells, int count) {
    return cells.isEmpty() || cells.size() == count
        ? cells
        : IntStream.range(0, count)
            .mapToObj(index -> cells.get(Math.min(index, cells.size() - 1)))
            .toList();
  }
}
