package dev.jtblgen.iss;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.iss.internal.memory.Bank;
import dev.jtblgen.iss.internal.memory.Memory;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.iss.internal.memory.Space;
import dev.jtblgen.iss.internal.value.Bits;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.board.StartUp;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.MemorySpace;
import dev.jtblgen.mc.object.ElfSegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Creates the memories and loads a program: on a board as a device programmer would, and otherwise
 * as Linux would.
 */
final class ProgramLoader {

  private static final long STACK_SIZE = 8L << 20;
  private static final int GUARD_SHARE = 8;
  private static final int PAGE = 4096;

  /** A flat image does not give the size of its .bss, so this many zeros follow it. */
  private static final long ZEROS_AFTER_IMAGE = 256L << 20;

  private final Executable program;
  private final MachineDescription machine;
  private final Board board;
  private final Memory memory;
  private final BankAllocator banks;

  /** The highest address that a pointer can hold. */
  private final long highest;

  private Range stackGuard = new Range(0, 0);

  ProgramLoader(Executable program, MachineDescription machine, Board board) {
    this.program = program;
    this.machine = machine;
    this.board = board;
    memory = new Memory(machine.dataLayout().startsWith("E"));
    banks = new BankAllocator(memory);
    highest = Bits.mask(machine.pointer().bits());
    Map<Integer, Integer> widths = new HashMap<>(Map.of(0, machine.pointer().bits()));
    for (MemorySpace space : machine.memorySpaces()) {
      widths.put(space.number(), space.pointer().bits());
    }
    for (MemoryRegion region : allRegions()) {
      long last = region.origin() + region.size() - 1;
      widths.merge(region.space(), Long.SIZE - Long.numberOfLeadingZeros(last), Math::max);
    }
    widths.forEach(memory::addSpace);
  }

  private List<MemoryRegion> allRegions() {
    return Stream.concat(board.regions().stream(), board.devices().stream()).toList();
  }

  Memory memory() {
    return memory;
  }

  /** The read-only memory below the stack of a process. */
  Range stackGuard() {
    return stackGuard;
  }

  /** Loads the program, and returns its first stack pointer. */
  long load(List<String> arguments) {
    if (program.segments().isEmpty()) {
      throw new ProgramException(program.name(), "the file has nothing to load");
    }
    for (MemoryRegion region : allRegions()) {
      Range range = new Range(region.origin(), region.size());
      banks.map(region.space(), new Bank(range, region.isWritable(), true));
    }
    return board.regions().isEmpty() ? loadProcess(arguments) : loadFirmware(arguments);
  }

  /** Where the program starts. An image starts as after a reset. */
  long entry(InstructionInfo instructions) {
    if (program.entry().isPresent()) {
      return fromFile(program.entry().getAsLong());
    }
    Space code = memory.space(board.codeSpace());
    for (StartUp.VectorTable table : board.startUp().vectors()) {
      int index = table.symbols().indexOf("_start");
      if (index < 0) {
        continue;
      }
      int size =
          table.jump().isPresent()
              ? instructions.describe(table.jump().get()).size()
              : machine.pointer().bytes();
      long slot = table.address() + (long) index * size;
      if (table.jump().isPresent()) {
        if (index == 0 || size > 0) {
          return slot;
        }
      } else if (code.isMapped(slot, size, false)) {
        return pointedAt(code.load(slot, size));
      }
    }
    return fromFile(program.segments().get(0).address());
  }

  /**
   * The address of the code that a pointer stands for. {@code CodePointers} gives only the formula
   * from an address to a pointer, so this searches the image for the lowest address that fits.
   */
  private long pointedAt(long pointer) {
    if (machine.codePointers().isEmpty()) {
      return pointer;
    }
    LongUnaryOperator toPointer = machine.codePointers().get().value();
    return program.segments().stream()
        .flatMapToLong(it -> LongStream.range(0, it.memorySize()).map(at -> at + it.address()))
        .filter(address -> (toPointer.applyAsLong(address) & highest) == pointer)
        .map(this::fromFile)
        .min()
        .orElseThrow(
            () ->
                new ProgramException(
                    program.name(),
                    "the reset vector holds 0x%x, which points to nothing in the image"
                        .formatted(pointer)));
  }

  /** The address by which instructions know an address of the file. */
  private long fromFile(long address) {
    return regionAt(address).map(it -> address - it.fileOrigin() + it.origin()).orElse(address);
  }

  private long loadFirmware(List<String> arguments) {
    if (!arguments.isEmpty()) {
      throw new ProgramException(
          program.name(), "the machine has no operating system, so a program takes no arguments");
    }
    banks.allocate();
    for (ElfSegment segment : program.segments()) {
      place(segment.loadAddress(), segment.data().size(), segment.data().toArray());
      place(segment.address(), segment.memorySize(), new byte[0]);
    }
    return board.regions().stream()
        .filter(region -> region.space() == 0 && region.isWritable())
        .mapToLong(ram -> (ram.origin() + ram.size() - 1) & -machine.stackAlignment())
        .findFirst()
        .orElse(0);
  }

  /**
   * Checks that regions cover {@code size} bytes from a file address, and writes {@code bytes} at
   * that address.
   */
  private void place(long start, long size, byte[] bytes) {
    for (long done = 0; Long.compareUnsigned(done, size) < 0; ) {
      long address = start + done;
      MemoryRegion region = regionAt(address).orElseThrow(() -> outsideRegions(address));
      long offset = address - region.fileOrigin();
      Space space = memory.space(region.space());
      for (long at = 0; at < Math.min(region.size() - offset, bytes.length - done); at++) {
        space.poke(region.origin() + offset + at, bytes[(int) (done + at)] & 0xff);
      }
      done += region.size() - offset;
    }
  }

  private Optional<MemoryRegion> regionAt(long fileAddress) {
    return allRegions().stream()
        .filter(region -> new Range(region.fileOrigin(), region.size()).contains(fileAddress))
        .findFirst();
  }

  private ProgramException outsideRegions(long address) {
    List<String> regions = new ArrayList<>();
    for (MemoryRegion region : board.regions()) {
      long last = region.fileOrigin() + region.size() - 1;
      regions.add("%s at 0x%x to 0x%x".formatted(region.name(), region.fileOrigin(), last));
    }
    return new ProgramException(
        program.name(),
        "the program needs memory at 0x%x, but the machine has only %s"
            .formatted(address, String.join(" and ", regions)));
  }

  private long loadProcess(List<String> arguments) {
    Space space = memory.space(0);
    long page = highest >>> Short.SIZE == 0 ? Long.BYTES : PAGE;
    long zeros = program.elf().isPresent() ? 0 : Math.min(ZEROS_AFTER_IMAGE, highest >>> 2);
    for (ElfSegment segment : program.segments()) {
      mapSegment(segment.address(), segment.memorySize(), zeros, page, segment.flags());
      if (isCopied(segment)) {
        mapSegment(segment.loadAddress(), segment.data().size(), 0, page, ElfSegment.READ);
      }
    }
    boolean runsStack =
        program.elf().stream()
            .flatMap(elf -> elf.segments().stream())
            .anyMatch(
                it -> it.type() == ElfSegment.STACK && (it.flags() & ElfSegment.EXECUTE) != 0);
    Range stack = mapStack(runsStack);
    banks.allocate();
    for (ElfSegment segment : program.segments()) {
      space.poke(segment.address(), segment.data().toArray());
      if (isCopied(segment)) {
        space.poke(segment.loadAddress(), segment.data().toArray());
      }
    }
    return pushArguments(stack, arguments);
  }

  /** Whether start-up code fetches the segment's data from another address. */
  private static boolean isCopied(ElfSegment segment) {
    return segment.loadAddress() != segment.address() && segment.data().size() > 0;
  }

  private void mapSegment(long address, long size, long zeros, long page, int flags) {
    if (Long.compareUnsigned(address, highest) > 0
        || size < 0
        || Long.compareUnsigned(size - 1, highest - address) > 0) {
      throw new ProgramException(
          program.name(), "the segment at 0x%x goes past the last address".formatted(address));
    }
    long last = (address + size - 1) | (page - 1);
    last += Long.compareUnsigned(zeros, highest - last) < 0 ? zeros : highest - last;
    Range range = new Range(address & -page, last + 1 - (address & -page));
    banks.map(
        0, new Bank(range, (flags & ElfSegment.WRITE) != 0, (flags & ElfSegment.EXECUTE) != 0));
  }

  /** The stack follows the program, so that all memory is one range. Its lowest part is a guard. */
  private Range mapStack(boolean isExecutable) {
    long start = 0;
    for (Range range : banks.ranges()) {
      start = Long.compareUnsigned(range.end(), start) > 0 ? range.end() : start;
    }
    long size = Math.min(STACK_SIZE, (highest >>> 3) + 1);
    long guard = size / GUARD_SHARE;
    if (start == 0 || Long.compareUnsigned(highest + 1 - start, guard + size) < 0) {
      start = banks.ranges().stream().mapToLong(Range::start).min().orElse(0) - guard - size;
      if (start <= 0) {
        throw new ProgramException(program.name(), "the program leaves no room for a stack");
      }
    }
    Range stack = new Range(start + guard, size);
    stackGuard = new Range(start, guard);
    banks.map(0, new Bank(stackGuard, false, false));
    banks.map(0, new Bank(stack, true, isExecutable));
    return stack;
  }

  /** Pushes the count, the arguments, and an empty environment and auxiliary vector. */
  private long pushArguments(Range stack, List<String> arguments) {
    Space space = memory.space(0);
    List<Long> words = new ArrayList<>(List.of(arguments.size() + 1L));
    int size = machine.pointer().bytes();
    long top = stack.end();
    for (String argument : Stream.concat(Stream.of(program.name()), arguments.stream()).toList()) {
      byte[] text = (argument + '\0').getBytes(UTF_8);
      top -= text.length;
      if (stack.end() - top + (long) size * arguments.size() > stack.size() / 2) {
        throw new ProgramException(program.name(), "the arguments are too long for the stack");
      }
      space.poke(top, text);
      words.add(top);
    }
    words.addAll(List.of(0L, 0L, 0L, 0L));
    top = (top - (long) size * words.size()) & -Math.max(16, machine.stackAlignment());
    for (int index = 0; index < words.size(); index++) {
      space.store(top + (long) size * index, size, words.get(index));
    }
    return top;
  }
}
