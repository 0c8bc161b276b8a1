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

  private Segments(Layout layout, Map<OutputSection, byte[]> contents) {
    this.layout = layout;
    this.contents = contents;
  }

  /**
   * Returns the segments.
   *
   * @param sections the loaded sections that are not empty, by address
   */
  static List<ElfSegment> of(
      List<OutputSection> sections, Layout layout, Map<OutputSection, byte[]> contents) {
    var builder = new Segments(layout, contents);
    List<ElfSegment> segments = new ArrayList<>();
    for (List<OutputSection> run : Runs.of(sections, builder::shareSegment)) {
      segments.add(builder.segment(ElfSegment.LOAD, run, layout.memories.pageSize));
    }
    List<OutputSection> threadLocal = layout.between(SectionKind.TDATA, SectionKind.TBSS);
    if (threadLocal.stream().anyMatch(section -> section.size > 0)) {
      segments.add(builder.segment(ElfSegment.TLS, threadLocal, layout.threadAlignment()));
    }
    return segments;
  }

  private boolean shareSegment(OutputSection lower, OutputSection upper) {
    long page = layout.memories.pageSize;
    long end = lower.fileAddress + lower.size;
    if (page > 1 && (end - 1) / page == upper.fileAddress / page) {
      return true;
    }
    long permissions = ElfSection.WRITE | (page > 1 ? ElfSection.EXECUTE : 0);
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
        Runs.size(run),
        alignment,
        Bytes.of(Runs.contents(run, contents)));
  }
}
