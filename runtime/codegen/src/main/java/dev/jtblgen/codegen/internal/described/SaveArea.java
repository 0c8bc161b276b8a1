package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The top of a frame: the registers of variadic arguments, the pushed registers, the stored ones,
 * and padding. A depth is how far below the top of the frame something starts.
 */
final class SaveArea {
  private final MachineDescription machine;
  private final long variadicBytes;
  private final List<Pushes.Group> groups = new ArrayList<>();
  private final Map<Register, Long> depths = new HashMap<>();
  private final List<Register> stored = new ArrayList<>();
  private final long pushedBytes;
  private final long bytes;

  /**
   * @param above what is on the stack between the frame and the nearest aligned address above it
   * @param needsAlignedStack whether the function has calls or locals
   */
  SaveArea(
      MachineDescription machine,
      RegisterRoles roles,
      Pushes pushes,
      SavedRegisters saved,
      long above,
      long variadicBytes,
      boolean needsAlignedStack) {
    this.machine = machine;
    this.variadicBytes = variadicBytes;
    List<Register> left = new ArrayList<>(saved.all());
    Optional<Register> inCaller = saved.linkInCallersFrame();
    inCaller.ifPresent(left::remove);
    List<Register> record = saved.frameRecord();
    boolean isPushed = record.stream().allMatch(each -> pushes.of(each).isPresent());
    // The link register is pushed first, so that popping it can end the function.
    List<Register> order = new ArrayList<>(left);
    order.sort(Comparator.comparing(each -> !machine.linkRegister().equals(Optional.of(each))));
    groups.addAll(isPushed ? pushes.groups(order) : List.of());
    if (Collections.indexOfSubList(pushed(), record) != 0 && isPushed) {
      groups.clear();
      order.removeAll(record);
      groups.addAll(pushes.groups(record));
      groups.addAll(pushes.groups(order));
    }
    left.removeAll(pushed());
    if (left.isEmpty() && needsAlignedStack) {
      pad(pushes, saved, above);
    }

    long depth = variadicBytes;
    for (Pushes.Group group : groups) {
      for (Register register : group.registers()) {
        depth += group.bytesEach();
        depths.put(register, depth);
      }
    }
    pushedBytes = depth;
    for (Register register : left) {
      long size = roles.typeOf(register).bytes();
      long alignment = Math.min(Long.highestOneBit(size), machine.stackAlignment());
      depth = Alignments.roundUp(above + depth + size, alignment) - above;
      depths.put(register, depth);
    }
    stored.addAll(left);
    if (inCaller.isPresent()) {
      stored.add(inCaller.get());
      depths.put(inCaller.get(), (long) -machine.frame().linkSaveOffset().getAsInt());
    }
    // Saving a register of another kind may take a general one, which must be saved by then.
    stored.sort(Comparator.comparing(each -> !roles.general().contains(each)));
    bytes =
        needsAlignedStack || !left.isEmpty() || variadicBytes > 0 ? aligned(depth, above) : depth;
  }

  private List<Register> pushed() {
    return groups.stream().flatMap(each -> each.registers().stream()).toList();
  }

  private long aligned(long depth, long above) {
    return Alignments.roundUp(above + depth, machine.stackAlignment()) - above;
  }

  /** One more register in a list may align the stack, which saves two instructions. */
  private void pad(Pushes pushes, SavedRegisters saved, long above) {
    long depth = variadicBytes + groups.stream().mapToLong(Pushes.Group::bytes).sum();
    for (int at = 0; at < groups.size(); at++) {
      for (Register register : saved.usableAsPadding()) {
        Optional<Pushes.Group> longer = pushes.with(groups.get(at), register);
        if (longer.isPresent()
            && depth + longer.get().bytesEach() == aligned(depth, above)
            && longer.get().registers().indexOf(register) >= saved.frameRecord().size()) {
          groups.set(at, longer.get());
          return;
        }
      }
    }
  }

  long variadicBytes() {
    return variadicBytes;
  }

  /** In the order in which they are pushed. */
  List<Pushes.Group> groups() {
    return groups;
  }

  /** The depth that the last push reaches. */
  long pushedBytes() {
    return pushedBytes;
  }

  /** The registers that no push takes, in the order in which they are stored. */
  List<Register> stored() {
    return stored;
  }

  long depthOf(Register register) {
    return requireNonNull(depths.get(register));
  }

  /** The size of the area, with the padding that aligns what is below. */
  long bytes() {
    return bytes;
  }
}
