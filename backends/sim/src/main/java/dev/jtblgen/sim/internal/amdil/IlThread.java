package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.GpuThread;
import dev.jtblgen.sim.internal.machine.Region;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of one work-item. */
final class IlThread extends GpuThread {
  private final Group group;
  private final MicroOp[] steps;
  private final int[] slots;
  private final long launchIndex;
  private final Map<Uav, Region> privateUavs = new HashMap<>();
  private final Deque<Integer> callers = new ArrayDeque<>();
  private @Nullable Region emulatedPrivate;

  IlThread(Group group, int index) {
    super(
        group.run().dispatch().block().position(index),
        group.id(),
        group.run().locations(),
        group
            .run()
            .races()
            .newClock((int) group.run().dispatch().grid().flatten(group.id()), index));
    this.group = group;
    steps = group.run().steps();
    slots = group.run().newSlots();

    Extent block = group.run().dispatch().block();
    Extent grid = group.run().dispatch().grid();
    int flatGroup = (int) grid.flatten(group.id());
    // HD4XXX launches its groups in one dimension.
    boolean flat = group.run().device().generation() == 4;
    Extent groupId = flat ? new Extent(flatGroup, 0, 0) : group.id();
    Extent absolute = groupId.times(block).plus(id());
    Extent total = grid.times(block);
    launchIndex = flat ? flatGroup * block.count() + index : total.flatten(absolute);
    setId("vTidInGrp", id(), index);
    setId("vThreadGrpId", groupId, flatGroup);
    setId("vAbsTid", absolute, (int) launchIndex);
  }

  private void setId(String register, Extent position, int flat) {
    for (int axis = 0; axis < 3; axis++) {
      slots[4 * Code.ID_REGISTERS.indexOf(register) + axis] = position.get(axis);
    }
    slots[4 * Code.ID_REGISTERS.indexOf(register + "Flat")] = flat;
  }

  @Override
  protected void execute(int step) {
    steps[step].run(this, slots);
  }

  Group group() {
    return group;
  }

  void call(int entry) {
    callers.push(current());
    jump(entry);
  }

  void leave() {
    if (callers.isEmpty()) {
      exit();
    } else {
      jump(callers.pop() + 1);
    }
  }

  boolean hasSameCallers(IlThread other) {
    return Arrays.equals(callers.toArray(), other.callers.toArray());
  }

  Region privateUav(Uav uav) {
    return privateUavs.computeIfAbsent(
        uav, key -> new Region("private UAV " + key.id(), 0, Garbage.bytes(key.size())));
  }

  Region emulatedPrivate() {
    if (emulatedPrivate == null) {
      Abi abi = group.run().abi();
      int size = abi.size("private");
      long base = abi.global().privateBase() + launchIndex * size;
      emulatedPrivate =
          new Region("the thread's emulated private memory", base, Garbage.bytes(size));
    }
    return emulatedPrivate;
  }
}
