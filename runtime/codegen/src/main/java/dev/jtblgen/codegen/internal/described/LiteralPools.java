package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.hooks.Numbers;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts the literals of one function into pools that their loads reach. A pool goes where no code
 * runs into it if that is near enough, and otherwise as late as it can, behind a jump.
 *
 * <p>An address here counts every size and every padding at its largest. So the difference of two
 * is never less than the real distance, even if the assembler shortens instructions.
 */
final class LiteralPools {
  private static final long FAR = 1L << 40;

  /** An operand that names a literal, and the addresses that it reaches. */
  private record Use(Line.Literal literal, long earliest, long latest, boolean looksOnlyBack) {}

  private record Placed(String label, long address) {}

  /** A literal that has a label and no place yet. */
  private record Pending(Line.Entry entry, long latest) {}

  private final IrFunction function;
  private final InstructionInfo instructions;
  private final String prefix;
  private final long functionAlignment;
  private final Function<String, List<Line>> jump;

  private final List<Line> lines;
  private final long[] offsets;
  private final List<Line> result = new ArrayList<>();
  private final Map<Line.Literal, Placed> placed = new HashMap<>();
  private Map<Line.Literal, Pending> pending = new LinkedHashMap<>();

  /** What the size of every instruction is a multiple of. */
  private final long unit;

  private final long jumpBytes;
  private final long jumpReach;

  /** The bytes of the pools so far. */
  private long inserted;

  private int labels;

  /**
   * Takes lines that start and end with a gap.
   *
   * @param prefix starts each new label
   * @param jump gives the code of a jump to a label
   */
  LiteralPools(
      IrFunction function,
      InstructionInfo instructions,
      List<Line> lines,
      String prefix,
      long functionAlignment,
      Function<String, List<Line>> jump) {
    this.function = function;
    this.instructions = instructions;
    this.lines = lines;
    this.prefix = prefix;
    this.functionAlignment = functionAlignment;
    this.jump = jump;
    this.offsets = new long[lines.size()];
    for (int index = 1; index < offsets.length; index++) {
      offsets[index] = offsets[index - 1] + lines.get(index - 1).bytes();
    }
    this.unit =
        Math.max(
            1,
            Long.lowestOneBit(
                instructions.instructions().stream()
                    .mapToLong(it -> it.size())
                    .reduce(0, (a, b) -> a | b)));
    List<Line> over = jump.apply(prefix);
    this.jumpBytes = over.stream().mapToLong(Line::bytes).sum();
    this.jumpReach = reachOf(over);
  }

  /** Whether an operand of the instruction is, or is a part of, the address of a literal. */
  static boolean namesLiteral(MachineInstruction instruction) {
    for (MachineOperand operand : instruction.operands()) {
      if (literalIn(operand) != null) {
        return true;
      }
    }
    return false;
  }

  private static Line.@Nullable Literal literalIn(MachineOperand operand) {
    if (!(operand instanceof MachineOperand.Relocated part)) {
      return null;
    }
    int bytes = part.relocation().pooledBytes();
    return bytes > 0 ? new Line.Literal(part.whole(), bytes) : literalIn(part.whole());
  }

  private long reachOf(List<Line> code) {
    long reach = FAR;
    for (Line line : code) {
      for (MachineInstruction each : ((Line.Code) line).instructions()) {
        for (int index = 0; index < each.operands().size(); index++) {
          ImmediateRange range = distanceAt(each, index);
          reach = range == null ? reach : Math.min(reach, range.most() + range.origin());
        }
      }
    }
    return reach;
  }

  private @Nullable ImmediateRange distanceAt(MachineInstruction instruction, int index) {
    List<OperandDescriptor> declared = instructions.describe(instruction.opcode()).operands();
    ImmediateRange range =
        index < declared.size() ? declared.get(index).type().declaredRange() : null;
    return range != null && range.isRelative() ? range : null;
  }

  /** The same lines one for one, with a pool for some gaps and a label for each literal. */
  List<Line> place() {
    for (int index = 0; index < lines.size(); index++) {
      Line line = lines.get(index);
      if (line instanceof Line.Gap gap) {
        result.add(needsPool(index, gap) ? pool(index, gap) : gap);
      } else {
        result.add(line instanceof Line.Code code ? labelled(code, addressOf(index)) : line);
      }
    }
    return result;
  }

  private long addressOf(int index) {
    return offsets[index] + inserted;
  }

  private int nextGap(int index, boolean mayBeReached) {
    int next = index + 1;
    while (!(lines.get(next) instanceof Line.Gap gap && (mayBeReached || !gap.isReached()))) {
      next++;
    }
    return next;
  }

  private boolean needsPool(int index, Line.Gap gap) {
    if (index == lines.size() - 1) {
      return !pending.isEmpty();
    }
    int next = nextGap(index, true);
    if (uses(index, next).stream().anyMatch(it -> it.looksOnlyBack() && earlier(it) == null)) {
      return true;
    }
    return !pending.isEmpty() && !canWait(index, gap.isReached() ? next : nextGap(index, false));
  }

  /** Whether one pool at a later gap could serve the pending literals and those on the way. */
  private boolean canWait(int index, int later) {
    Map<Line.Literal, Pending> all = new LinkedHashMap<>(pending);
    for (Use use : uses(index, later)) {
      if (!use.looksOnlyBack() && earlier(use) == null) {
        add(all, use, "");
      }
    }
    boolean isReached = ((Line.Gap) lines.get(later)).isReached();
    long start = addressOf(later);
    long address = start + (isReached ? jumpBytes : 0);
    long alignment = unit;
    for (Pending each : inOrder(all)) {
      int bytes = each.entry().literal().bytes();
      address += Math.max(0, bytes - alignment);
      if (address > each.latest()) {
        return false;
      }
      address += bytes;
      alignment = bytes;
    }
    return !isReached || address + unit - start <= jumpReach;
  }

  private static List<Pending> inOrder(Map<Line.Literal, Pending> literals) {
    return literals.values().stream().sorted(Comparator.comparingLong(Pending::latest)).toList();
  }

  private static String add(Map<Line.Literal, Pending> literals, Use use, String label) {
    Pending known = literals.get(use.literal());
    Pending both =
        known == null
            ? new Pending(new Line.Entry(label, use.literal()), use.latest())
            : new Pending(known.entry(), Math.min(known.latest(), use.latest()));
    literals.put(use.literal(), both);
    return both.entry().label();
  }

  private Line pool(int index, Line.Gap gap) {
    addBackwardLiterals(index, gap);
    String skip = gap.isReached() ? newLabel() : "";
    long start = addressOf(index);
    long address = start + (gap.isReached() ? jumpBytes : 0);
    // What comes before a function may end anywhere.
    long alignment = index == 0 ? 1 : unit;
    List<Line.Entry> entries = new ArrayList<>();
    for (Pending each : inOrder(pending)) {
      Line.Literal literal = each.entry().literal();
      address += Math.max(0, literal.bytes() - alignment);
      if (address > each.latest()) {
        throw outOfReach();
      }
      entries.add(each.entry());
      placed.put(literal, new Placed(each.entry().label(), address));
      address += literal.bytes();
      alignment = literal.bytes();
    }
    address += Math.max(0, (index == 0 ? functionAlignment : unit) - alignment);
    if (gap.isReached() && address - start > jumpReach) {
      throw outOfReach();
    }
    pending = new LinkedHashMap<>();
    inserted += address - start;
    List<Line> over = gap.isReached() ? jump.apply(skip) : List.of();
    return new Line.Pool(over, entries, unit, skip, address - start);
  }

  /** Adds the literals of later loads that can only reach backwards, while all stay in range. */
  private void addBackwardLiterals(int index, Line.Gap gap) {
    long start = addressOf(index);
    // Each entry has at most its own size of padding.
    long bytes = jumpBytes + (index == 0 ? functionAlignment : unit);
    bytes += pending.keySet().stream().mapToLong(it -> 2L * it.bytes()).sum();
    for (Use use : uses(index, lines.size() - 1)) {
      if (use.looksOnlyBack() && !pending.containsKey(use.literal())) {
        bytes += 2L * use.literal().bytes();
        if (use.earliest() + bytes > start || (gap.isReached() && bytes > jumpReach)) {
          return;
        }
        add(pending, new Use(use.literal(), 0, FAR, true), newLabel());
      }
    }
  }

  private List<Use> uses(int from, int to) {
    List<Use> uses = new ArrayList<>();
    for (int index = from; index < to; index++) {
      if (lines.get(index) instanceof Line.Code code) {
        MachineInstruction first = code.instructions().get(0);
        for (int operand = 0; operand < first.operands().size(); operand++) {
          Use use = useAt(first, operand, addressOf(index));
          if (use != null) {
            uses.add(use);
          }
        }
      }
    }
    return uses;
  }

  private @Nullable Use useAt(MachineInstruction instruction, int operand, long address) {
    Line.Literal literal = literalIn(instruction.operand(operand));
    if (literal == null) {
      return null;
    }
    long number = literal.value().symbol().addend();
    int bits = literal.bytes() * Byte.SIZE;
    if (literal.value().symbol().name().isEmpty()
        && !Numbers.isSigned(number, bits)
        && !Numbers.isUnsigned(number, bits)) {
      throw new IrException(
          function.position(),
          "a pattern puts " + number + " in a PoolEntry of only " + literal.bytes() + " bytes");
    }
    ImmediateRange range = distanceAt(instruction, operand);
    if (range == null) {
      return new Use(literal, -FAR, FAR, false);
    }
    long origin = address + range.origin();
    long rounding = Math.max(0, range.originAlignment() - unit);
    return new Use(
        literal, origin + range.least(), origin - rounding + range.most(), range.most() < 0);
  }

  /** The entry of an earlier pool that serves a use, or null. */
  private @Nullable Placed earlier(Use use) {
    Placed entry = placed.get(use.literal());
    return entry != null && entry.address() >= use.earliest() ? entry : null;
  }

  private Line labelled(Line.Code code, long address) {
    MachineInstruction first = code.instructions().get(0);
    for (int operand = 0; operand < first.operands().size(); operand++) {
      Use use = useAt(first, operand, address);
      if (use != null) {
        first = first.withOperand(operand, replaced(first.operand(operand), labelFor(use)));
      }
    }
    List<MachineInstruction> all = new ArrayList<>(code.instructions());
    all.set(0, first);
    return new Line.Code(all, code.bytes());
  }

  private String labelFor(Use use) {
    Placed entry = earlier(use);
    if (entry != null) {
      return entry.label();
    }
    if (use.looksOnlyBack()) {
      throw outOfReach();
    }
    return add(pending, use, pending.containsKey(use.literal()) ? "" : newLabel());
  }

  private static MachineOperand.Symbolic replaced(MachineOperand operand, String label) {
    MachineOperand.Relocated part = (MachineOperand.Relocated) operand;
    return part.relocation().pooledBytes() > 0
        ? new MachineOperand.Symbol(label)
        : new MachineOperand.Relocated(part.relocation(), replaced(part.whole(), label));
  }

  private String newLabel() {
    return prefix + labels++;
  }

  private IrException outOfReach() {
    return new IrException(
        function.position(),
        "'" + function.name() + "' has a load of a literal that reaches no place for a pool");
  }
}
