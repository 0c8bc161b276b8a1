package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Completion;
import java.util.ArrayList;
import java.util.List;

/** The asynchronous copies that one thread has started and not waited for, in their groups. */
final class CopyGroups {
  /** A copy, and the number of groups that had been committed when it started. */
  private record Member(AsyncTransfer transfer, long group) {}

  private static final int MAX_TRACKED_AGAIN = 64;

  private final List<Member> unread = new ArrayList<>();
  private final List<Member> unwritten = new ArrayList<>();
  private long committed;
  private int announced;

  void add(AsyncTransfer transfer) {
    unread.add(new Member(transfer, committed));
  }

  void commit() {
    committed++;
  }

  /**
   * Completes all committed groups except the most recent ones.
   *
   * @param latest how many groups may stay incomplete
   * @param onlyReads whether it is enough that the sources have been read
   */
  void await(PtxThread thread, long latest, boolean onlyReads) {
    Completion.Epoch now = thread.clock().now();
    List<Member> read = due(unread, latest);
    if (onlyReads) {
      read.forEach(member -> member.transfer().finishReading(now));
    }
    unwritten.addAll(read);
    announced = Math.max(0, announced - read.size());
    read.clear();
    if (!onlyReads) {
      List<Member> written = due(unwritten, latest);
      written.forEach(member -> member.transfer().finish(now));
      written.clear();
    }
  }

  private List<Member> due(List<Member> members, long latest) {
    int count = 0;
    while (count < members.size() && members.get(count).group() < committed - latest) {
      count++;
    }
    return members.subList(0, count);
  }

  /**
   * The copies that an mbarrier is to track: the new ones, and only the latest of those that were
   * handed to an mbarrier before. Without that limit, a loop that never waits for a group would
   * take quadratic time.
   */
  List<AsyncTransfer> track() {
    List<Member> members =
        unread.subList(Math.max(0, announced - MAX_TRACKED_AGAIN), unread.size());
    announced = unread.size();
    return members.stream().map(Member::transfer).toList();
  }

  /** Writes what is left when the thread's block ends. */
  void finish() {
    unwritten.forEach(member -> member.transfer().write());
    unread.forEach(member -> member.transfer().write());
  }
}
