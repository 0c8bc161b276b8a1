package dev.jtblgen.sim.internal.machine;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What {@code malloc} and {@code free} need, in spaces that are quick to fill. */
final class AddressSpaceTest {
  private static void assertFreed(AddressSpace space, long address) {
    assertThat(assertThrows(Trap.class, () -> space.access(address, 1, 1, false)).reason())
        .endsWith("been freed");
  }

  @Test
  void freedAddressesAreUsedAgainButNotAtOnce() {
    AddressSpace space = new AddressSpace("global", 0x10000, 0x30000, 4096);
    long previous = 0;
    for (int round = 0; round < 200; round++) {
      Region block = space.allocate("a block", new byte[8192], 16);
      if (round > 0) {
        assertFreed(space, previous);
      }
      space.free(block);
      assertThat(block.bytes()).isEmpty();
      previous = block.base();
    }
  }

  @Test
  void liveBlocksStayApartUntilTheSpaceIsFull() {
    AddressSpace space = new AddressSpace("global", 0x10000, 0x50000, 4096);
    Random random = new Random(1);
    List<Region> live = new ArrayList<>();
    for (int round = 0; round < 3000; round++) {
      live.add(space.allocate("a block", new byte[1 + random.nextInt(4000)], 16));
      if (live.size() > 12) {
        Region block = live.remove(random.nextInt(live.size()));
        space.free(block);
        assertFreed(space, block.base());
      }
      for (Region block : live) {
        assertThat(space.access(block.base(), 1, 16, true)).isSameInstanceAs(block);
        assertThat(space.access(block.end() - 1, 1, 1, true)).isSameInstanceAs(block);
      }
    }
    Trap full = assertThrows(Trap.class, () -> space.allocate("more", new byte[0x40000], 16));
    assertThat(full.reason()).isEqualTo("global memory has no room for more");
  }

  @Test
  void freedRegionsDoNotPileUp() {
    AddressSpace space = new AddressSpace("global", 0x10000, 1L << 32, 1 << 16);
    Region first = space.allocate("a block", new byte[4], 16);
    space.free(first);
    for (int round = 0; round < 140_000; round++) {
      space.free(space.allocate("a block", new byte[4], 16));
    }
    assertThat(space.regions().size()).isLessThan(70_000);
    assertFreed(space, first.base());
  }
}
