package dev.jtblgen.sim.internal.machine;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * For each word of a region, the accesses that a later access could race with, and the vector
 * clocks that stores have released there.
 *
 * <p>Of the unordered accesses of one kind, a word keeps the latest, and one more each from the
 * same warp, the same block and another block. Forgetting an access can hide a race, but never
 * reports a false one.
 */
final class AccessHistory {
  static final int PAGE_BYTES = 1024;
  private static final MemoryScope[] SCOPES = MemoryScope.values();

  /** What an access does to the bytes that it is recorded for. */
  enum Kind {
    LOAD,
    /** A store of the value that is there already, so threads may all store the same value. */
    REWRITE,
    STORE,
    ATOMIC,
    /**
     * A compare-and-swap. It does not race with a plain load, because a compare-and-swap loop
     * starts from such a load and then validates the value.
     */
    SWAP;

    boolean changes() {
      return compareTo(STORE) >= 0;
    }

    boolean conflictsWithEarlier(Kind earlier) {
      return switch (this) {
        case LOAD -> earlier == STORE || earlier == ATOMIC;
        case REWRITE -> false;
        case STORE, ATOMIC -> true;
        case SWAP -> earlier != LOAD;
      };
    }
  }

  /** A node of a word's list. The fields are narrow so that the object fits in 32 bytes. */
  private static class Access {
    final int agent;
    final int time;
    final int step;
    final byte scope;
    byte bytes;
    Kind kind;
    @Nullable Access next;

    Access(GpuThread thread, Kind kind, int scope, int bytes) {
      this.agent = thread.clock().agent();
      this.time = thread.clock().time();
      this.step = thread.current();
      this.kind = kind;
      this.scope = (byte) scope;
      this.bytes = (byte) bytes;
    }
  }

  private static final class AsyncAccess extends Access {
    final Completion completion;
    final int value;

    AsyncAccess(
        GpuThread thread, Kind kind, int scope, int bytes, Completion completion, int value) {
      super(thread, kind, scope, bytes);
      this.completion = completion;
      this.value = value;
    }
  }

  /**
   * Where a store leaves its vector clock, for the loads of that word within the same instance of a
   * scope.
   */
  private record Channel(int word, MemoryScope scope, int domain) {}

  private static final int PLAIN = -1;

  private final Region region;
  private final RaceDetector detector;
  private final @Nullable Access[] @Nullable [] pages;
  private final Map<Channel, VectorClock> released = new HashMap<>();

  AccessHistory(Region region, RaceDetector detector) {
    this.region = region;
    this.detector = detector;
    this.pages = new Access[(region.size() + 3) / PAGE_BYTES + 1][];
  }

  /**
   * Checks and records an aligned access of at most 8 bytes, before it changes memory.
   *
   * @param value what a store or an atomic operation is about to write
   * @param completion not null for an asynchronous access
   */
  void access(
      GpuThread thread,
      long address,
      int length,
      Kind kind,
      long value,
      MemoryOrder order,
      @Nullable Completion completion) {
    MemoryScope reach = order.scope();
    int scope = reach == null ? PLAIN : reach.level;
    // Words are counted from an aligned address, since a region of bytes may start anywhere.
    int offset = (int) (address - (region.base() & ~3L));
    if (reach != null && kind != Kind.STORE && completion == null) {
      acquire(thread.clock(), offset / 4, order);
    }
    long changed =
        kind == Kind.LOAD || completion != null ? -1 : region.read(address, length) ^ value;
    int size = Math.min(length, 4);
    for (int done = 0; done < length; done += 4) {
      int touched = ((1 << size) - 1) << (offset & 3);
      int differing = (nonzeroBytes((int) (changed >>> (8 * done))) << (offset & 3)) & touched;
      Kind actual = kind == Kind.STORE && differing == 0 ? Kind.REWRITE : kind;
      // An atomic operation on a byte is emulated by one on the whole word, while the other bytes
      // may get plain accesses. So only the bytes that change are recorded.
      int bytes = kind == Kind.ATOMIC || kind == Kind.SWAP ? differing : touched;
      int word = (offset + done) / 4;
      @Nullable Access[] page = page(word);
      int index = word % (PAGE_BYTES / 4);
      Access latest = page[index];
      if (completion != null) {
        int part = (int) (value >>> (8 * done));
        Access access = new AsyncAccess(thread, actual, scope, bytes, completion, part);
        page[index] = add(thread, latest, access, touched, word);
      } else if (latest == null || !repeats(latest, thread.clock(), actual, scope, bytes)) {
        page[index] = add(thread, latest, new Access(thread, actual, scope, bytes), touched, word);
      }
    }
    if (reach != null && kind != Kind.LOAD && completion == null) {
      release(thread.clock(), offset / 4, order);
    }
  }

  /** Lets the garbage collector take this history. */
  void discard() {
    detector.forget(region);
  }

  private static int nonzeroBytes(int value) {
    int bytes = 0;
    for (int i = 0; i < 4; i++) {
      bytes |= (value >>> (8 * i) & 0xFF) == 0 ? 0 : 1 << i;
    }
    return bytes;
  }

  private static boolean repeats(
      Access latest, ThreadClock clock, Kind kind, int scope, int bytes) {
    return latest.agent == clock.agent()
        && latest.time == clock.time()
        && latest.kind == kind
        && latest.scope == scope
        && latest.bytes == bytes
        && !(latest instanceof AsyncAccess);
  }

  private @Nullable Access[] page(int word) {
    int number = word / (PAGE_BYTES / 4);
    @Nullable Access[] page = pages[number];
    if (page == null) {
      page = new Access[Math.min(PAGE_BYTES / 4, region.size() / 4 + 2)];
      pages[number] = page;
      detector.remember(region, () -> pages[number] = null);
    }
    return page;
  }

  /** Checks an access against a word's list, and returns the list with it. */
  private @Nullable Access add(
      GpuThread thread, @Nullable Access list, Access access, int touched, int word) {
    access.next = list;
    Access previous = access;
    int distances = 0;
    for (Access earlier = list; earlier != null; earlier = earlier.next) {
      if ((earlier.bytes & touched) != 0) {
        boolean isAlike = earlier.kind == access.kind && earlier.scope == access.scope;
        // Loads are the commonest, and never race with each other.
        if (!isAlike || access.kind != Kind.LOAD || earlier.agent == access.agent) {
          compare(thread, earlier, access, word);
        }
        if (isAlike && earlier.bytes == access.bytes) {
          int distance = thread.clock().distance(earlier.agent);
          earlier.bytes = (distances & distance) == 0 ? earlier.bytes : 0;
          distances |= distance;
        }
      }
      if (earlier.bytes == 0) {
        previous.next = earlier.next;
      } else {
        previous = earlier;
      }
    }
    return access.bytes == 0 ? access.next : access;
  }

  /**
   * Reports a race between two accesses. Otherwise it clears the bytes of the earlier access that
   * the new access supersedes.
   */
  private void compare(GpuThread thread, Access earlier, Access access, int word) {
    if (areAtomicToEachOther(earlier, access)) {
      // Anything that is ordered after this access is also ordered after the stores that it has
      // observed, so those can be forgotten.
      boolean observes = access.kind != Kind.STORE && access.kind != Kind.REWRITE;
      if (observes
          && earlier.kind != Kind.LOAD
          && (access.kind.changes() || earlier.agent != access.agent)) {
        earlier.bytes = 0;
      }
    } else if ((earlier.bytes & access.bytes) == 0) {
      return;
    } else if (isOrdered(earlier, thread.clock())) {
      if ((access.kind == Kind.STORE && access.scope == PLAIN)
          || (access.kind == earlier.kind && access.scope == earlier.scope)) {
        earlier.bytes = (byte) (earlier.bytes & ~access.bytes);
      }
    } else if (earlier instanceof AsyncAccess copy && earlier.kind.changes()) {
      if (!(access instanceof AsyncAccess other
          && other.kind == Kind.STORE
          && other.value == copy.value)) {
        throw race(thread, earlier, access, word);
      }
    } else if (access.kind.conflictsWithEarlier(earlier.kind)) {
      throw race(thread, earlier, access, word);
    } else if (access.kind == Kind.REWRITE && earlier.kind == Kind.STORE) {
      // Both stores write the same value, so a later load needs to be ordered after only one of
      // them.
      earlier.kind = Kind.REWRITE;
    }
  }

  private boolean areAtomicToEachOther(Access first, Access second) {
    if (first.scope == PLAIN || second.scope == PLAIN) {
      return false;
    }
    MemoryScope scope = SCOPES[Math.min(first.scope, second.scope)];
    return detector.domain(first.agent, scope) == detector.domain(second.agent, scope);
  }

  private static boolean isOrdered(Access earlier, ThreadClock clock) {
    if (earlier instanceof AsyncAccess copy) {
      return copy.completion.isKnownTo(clock);
    }
    return clock.knows(earlier.agent, earlier.time)
        || (earlier.kind == Kind.LOAD && clock.hasMet(earlier.agent, earlier.time));
  }

  private void acquire(ThreadClock clock, int word, MemoryOrder order) {
    for (int i = 0; i < SCOPES.length && !released.isEmpty(); i++) {
      Channel channel = new Channel(word, SCOPES[i], detector.domain(clock.agent(), SCOPES[i]));
      clock.acquire(order, released.getOrDefault(channel, VectorClock.EMPTY));
    }
  }

  private void release(ThreadClock clock, int word, MemoryOrder order) {
    VectorClock wider = VectorClock.EMPTY;
    for (int i = SCOPES.length - 1; i >= 0; i--) {
      VectorClock given = clock.release(order, SCOPES[i]);
      if (given != wider) {
        Channel channel = new Channel(word, SCOPES[i], detector.domain(clock.agent(), SCOPES[i]));
        released.merge(channel, given, VectorClock::join);
        if (order.releases() && order.scope() == SCOPES[i]) {
          return;
        }
      }
      wider = given;
    }
  }

  private Fault race(GpuThread thread, Access earlier, Access access, int word) {
    long address =
        (region.base() & ~3L)
            + 4L * word
            + Integer.numberOfTrailingZeros(earlier.bytes & access.bytes);
    Location other = detector.location(earlier.step);
    String by = describe(earlier) + " by " + detector.describe(earlier.agent);
    return thread
        .error(
            "data race at offset %d of %s (address 0x%x): nothing orders the %s at line %d%s before this %s"
                .formatted(
                    address - region.base(),
                    region.name(),
                    address,
                    by,
                    other.line(),
                    other.describeOrigin(),
                    describe(access)))
        .withNote(other, "the " + by);
  }

  private static String describe(Access access) {
    String noun =
        switch (access.kind) {
          case LOAD -> "load";
          case REWRITE, STORE -> "store";
          case ATOMIC, SWAP -> "atomic operation";
        };
    if (access instanceof AsyncAccess) {
      return "asynchronous " + noun;
    }
    return access.scope == MemoryScope.BLOCK.level
        ? "block-scoped " + noun
        : access.scope == MemoryScope.CLUSTER.level ? "cluster-scoped " + noun : noun;
  }
}
