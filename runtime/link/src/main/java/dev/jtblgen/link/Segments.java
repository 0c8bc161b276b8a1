package dev.jtblgen.link;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes the program header table. */
final class Segments {
  private final Layout layout;
  private final Map<OutputSection, byte[]> contents;

  /** The sections of each loaded segment, by address. */
  final List<List<OutputSection>> loaded;

  Segments(Layout layout, Map<OutputSection, byte[]> contents) {
    this.layout = layout;
    this.contents = contents;
    long page = layout.memories.pageSize;
    loaded = Runs.of(layout.byAddress(), (lower, upper) -> shareSegment(lower, upper, page));
  }

  List<ElfSegment> table(List<ObjectFile> files) {
    List<ElfSegment> segments = new ArrayList<>();
    loaded.forEach(run -> segments.add(segment(ElfSegment.LOAD, run, layout.memories.pageSize)));
    List<OutputSection> threadLocal = layout.threadLocal();
    if (threadLocal.stream().anyMatch(section -> section.size > 0)) {
      segments.add(segment(ElfSegment.TLS, threadLocal, layout.threadAlignment()));
    }
    if (layout.memories.isHosted()) {
      segments.add(stackSegment(files));
    }
    return segments;
  }

  /** The stack is executable only if an object asks for that, as GCC's nested functions do. */
  private static ElfSegment stackSegment(List<ObjectFile> files) {
    boolean isExecutable =
        files.stream()
            .flatMap(file -> file.elf.section(".note.GNU-stack").stream())
            .anyMatch(note -> note.has(ElfSection.EXECUTE));
    int flags = ElfSegment.READ | ElfSegment.WRITE | (isExecutable ? ElfSegment.EXECUTE : 0);
    return new ElfSegment(ElfSegment.STACK, flags, 0, 0, 0, 0, Bytes.EMPTY);
  }

  /** Only an operating system protects memory, and it does so by pages. */
  private static boolean shareSegment(OutputSection lower, OutputSection upper, long page) {
    long end = lower.fileAddress + lower.size;
    if (page > 1 && (end - 1) / page == upper.fileAddress / page) {
      return true;
    }
    long permissions = page > 1 ? ElfSection.WRITE | ElfSection.EXECUTE : 0;
    return Runs.areAdjacent(lower, upper)
        && (lower.hasContents() || !upper.hasContents())
        && ((lower.flags() ^ upper.flags()) & permissions) == 0;
  }

  private ElfSegment segment(int type, List<OutputSection> run, long alignment) {
    OutputSection first = run.get(0);
    long flags = Runs.flags(run);
    return new ElfSegment(
        type,
        ElfSegment.READ
            | ((flags & ElfSection.WRITE) != 0 && type == ElfSegment.LOAD ? ElfSegment.WRITE : 0)
            | ((flags & ElfSection.EXECUTE) != 0 ? ElfSegment.EXECUTE : 0),
        first.fileAddress,
        first.loadAddress,
        Runs.span(run).size(),
        alignment,
        Bytes.of(Runs.contents(run, contents)));
  }
}
