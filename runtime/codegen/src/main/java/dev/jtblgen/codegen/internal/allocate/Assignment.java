package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.mc.register.Register;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Places bundles in order of priority. A bundle that finds no free register is taken apart, or
 * evicts lighter ones, or is split.
 *
 * <p>The process terminates, for three reasons. Pieces only get smaller. A bundle that has often
 * been evicted may evict no others, unless it covers only one instruction. Such minimal bundles
 * evict each other only in order of weight.
 */
final class Assignment {
  private static final int MOST_EVICTIONS = 3;
  private static final int MOST_VICTIMS = 12;

  /** Keeps the weights of very short ranges from differing by chance. */
  private static final int LEAST_LENGTH = 8 * NumberedInstruction.SLOTS;

  // Each of these weights is far greater than any weight of the kinds before it.
  private static final double CANNOT_SPILL = 1e12;
  private static final double CANNOT_SHRINK = 1e15;

  /** The most constrained come first, then those that span blocks, then the earliest. */
  private record Waiting(Bundle bundle, int choices, int globalLength, int start, int ticket)
      implements Comparable<Waiting> {
    @Override
    public int compareTo(Waiting other) {
      int order = Integer.compare(choices, other.choices);
      order = order != 0 ? order : Integer.compare(other.globalLength, globalLength);
      order = order != 0 ? order : Integer.compare(start, other.start);
      return order != 0 ? order : Integer.compare(ticket, other.ticket);
    }
  }

  private final Code code;
  private final Effort effort;
  private final boolean canSpill;
  private final InterferenceMatrix interference;
  private final AllocationOrder candidates;
  private final PriorityQueue<Waiting> queue = new PriorityQueue<>();
  private int tickets;
  private boolean hasSplit;

  Assignment(Code code, AllocationOptions options, Effort effort) {
    this.code = code;
    this.effort = effort;
    this.canSpill = options.spillCode().isPresent();
    this.interference = new InterferenceMatrix(code);
    this.candidates = new AllocationOrder(code.file, options);
  }

  void run() {
    for (LiveRange range : code.ranges.values()) {
      if (range.bundle().members.get(0).equals(range)) {
        enqueue(range.bundle());
      }
    }
    Hints hints = new Hints(code, interference, candidates);
    if (effort == Effort.THOROUGH) {
      hints.grantFixed();
      queue.removeIf(each -> each.bundle().assigned != null);
    }
    while (!queue.isEmpty()) {
      place(queue.remove().bundle());
    }
    if (effort == Effort.THOROUGH) {
      hints.reassignMissed();
      // The second return of setjmp is an edge that the control-flow graph lacks.
      if (hasSplit && !CallGraph.hasCallThatReturnsTwice(code.function.source())) {
        ReloadPlacement.build(code, interference);
      }
    }
  }

  private void enqueue(Bundle bundle) {
    bundle.bounds = new int[bundle.lanes.length][];
    for (int lane = 0; lane < bundle.lanes.length; lane++) {
      bundle.bounds[lane] = bundle.lanes[lane].bounds();
    }
    int start = Integer.MAX_VALUE;
    int end = 0;
    int length = 0;
    for (int[] bounds : bundle.bounds) {
      int own = 0;
      for (int at = 0; at < bounds.length; at += 2) {
        start = Math.min(start, bounds[at]);
        end = Math.max(end, bounds[at + 1]);
        own += bounds[at + 1] - bounds[at];
      }
      length = Math.max(length, own);
    }
    int choices = candidates.of(bundle).size();
    bundle.weight = weigh(bundle, length, choices);
    Block home = bundle.members.get(0).mentions.get(0).step.block;
    boolean isLocal = start >= home.start && end < home.end;
    queue.add(new Waiting(bundle, choices, isLocal ? 0 : length, start, tickets++));
  }

  private double weigh(Bundle bundle, int length, int choices) {
    LiveRange first = bundle.members.get(0);
    if (first.extent == LiveRange.Extent.STEP) {
      // Within one instruction, the bundle with the fewest choices must be able to evict the
      // others.
      return CANNOT_SHRINK * (1 + bundle.lanes.length / (choices + 1.0))
          + CANNOT_SPILL / 1e3 * length;
    }
    double uses = 0;
    for (LiveRange member : bundle.members) {
      for (VirtualOperand mention : member.mentions) {
        uses += mention.step.block.frequency * (member.constant == null ? 1 : 0.5);
      }
    }
    return uses / (length + LEAST_LENGTH)
        + (canSplit(first) || bundle.members.size() > 1 ? 0 : CANNOT_SPILL);
  }

  private boolean canSplit(LiveRange range) {
    return range.extent != LiveRange.Extent.STEP && (canSpill || range.constant != null);
  }

  private void place(Bundle bundle) {
    List<Register> hints = candidates.hintsFor(bundle);
    LiveRange range = bundle.members.get(0);
    Register sibling = range.origin.lastRegister;
    if (effort == Effort.THOROUGH && sibling != null && range.extent != LiveRange.Extent.WHOLE) {
      hints.add(sibling);
    }
    List<List<Register>> choices = List.of(hints, candidates.of(bundle));
    for (List<Register> some : choices) {
      for (Register register : some) {
        if (interference.isFree(bundle, register)) {
          assign(bundle, register);
          return;
        }
      }
    }
    if (bundle.members.size() > 1) {
      bundle.members.forEach(member -> enqueue(Bundle.around(member)));
    } else if (!evictFor(bundle, choices)) {
      if (!canSplit(range)) {
        throw refusal(bundle);
      }
      hasSplit = true;
      Splitter.split(range, code).forEach(piece -> enqueue(Bundle.around(piece)));
    }
  }

  private void assign(Bundle bundle, Register register) {
    interference.assign(bundle, register);
    candidates.noteUse(register);
    LiveRange range = bundle.members.get(0);
    if (range.extent != LiveRange.Extent.WHOLE) {
      range.origin.lastRegister = register;
    }
  }

  /**
   * Takes the register whose occupants have the least spill weight, if each weighs less than the
   * bundle.
   */
  private boolean evictFor(Bundle bundle, List<List<Register>> choices) {
    boolean isUrgent = bundle.weight >= CANNOT_SHRINK;
    if (!isUrgent && bundle.evictions >= MOST_EVICTIONS) {
      return false;
    }
    int most = bundle.weight >= CANNOT_SPILL ? Integer.MAX_VALUE : MOST_VICTIMS;
    Register best = null;
    Set<Bundle> victims = Set.of();
    double least = Double.POSITIVE_INFINITY;
    for (List<Register> some : choices) {
      for (Register register : some) {
        Set<Bundle> rivals = new LinkedHashSet<>();
        double limit = Math.min(bundle.weight, least);
        if (interference.forEachRival(
            bundle,
            register,
            rival -> rival.weight < limit && (!rivals.add(rival) || rivals.size() <= most))) {
          double cost = rivals.stream().mapToDouble(rival -> rival.weight).sum();
          if (cost < least) {
            least = cost;
            best = register;
            victims = rivals;
          }
        }
      }
    }
    if (best == null) {
      return false;
    }
    for (Bundle victim : victims) {
      interference.release(victim);
      victim.evictions++;
      enqueue(victim);
    }
    assign(bundle, best);
    return true;
  }

  private IrException refusal(Bundle bundle) {
    LiveRange range = bundle.members.get(0);
    int count = candidates.of(bundle).size();
    return code.refuse(
        range.extent == LiveRange.Extent.STEP && canSpill
            ? "has an instruction, %s, for which none of the %s registers of %s can be freed"
                .formatted(
                    range.mentions.get(0).step.instruction.opcode().name(),
                    count,
                    bundle.frame.name())
            : "has more values live at once than the %s registers of %s hold"
                .formatted(count, bundle.frame.name()));
  }
}
