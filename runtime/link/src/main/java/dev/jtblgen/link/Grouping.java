package dev.jtblgen.link;

import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.machine.MemorySpace;
import dev.jtblgen.mc.object.ElfSection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the live input sections in output sections, and orders them there. */
final class Grouping {
  private static final int DEFAULT_PRIORITY = 65536;

  private final Resolution program;
  private final LinkOptions options;
  private final Memories memories;
  private final Diagnostics diagnostics;
  private final @Nullable InputSection entry;

  /**
   * Whether start-up code walks .ctors itself. If not, those lists join .init_array and its kin.
   */
  private final boolean keepsCtors;

  private final Map<SectionKind, OutputSection> standard = new EnumMap<>(SectionKind.class);
  private final Map<String, List<InputSection>> named = new LinkedHashMap<>();

  Grouping(Resolution program, Memories memories, LinkOptions options, Diagnostics diagnostics) {
    this.program = program;
    this.memories = memories;
    this.options = options;
    this.diagnostics = diagnostics;
    entry = program.entry().definition instanceof Definition.InFile in ? in.section() : null;
    Set<String> wanted = program.live().wanted();
    keepsCtors =
        (wanted.contains("__ctors_start") || wanted.contains("__ctors_end"))
            && !wanted.contains("__init_array_start");
    for (SectionKind kind : SectionKind.values()) {
      if (!kind.isNamed()) {
        standard.put(kind, new OutputSection(kind, kind.outputName()));
      }
    }
  }

  /** Whether an option places the section by itself. An address for .text is that of all code. */
  static boolean isFixed(InputSection section, LinkOptions options) {
    return options.sectionAddresses.containsKey(section.name())
        && !section.name().equals(section.kind.outputName())
        && !section.kind.isBetween(SectionKind.TDATA, SectionKind.TBSS);
  }

  /** Whether a list that runs in one direction has joined one that runs in the other. */
  static boolean isReversed(InputSection section) {
    return section.output != null
        && section.kind.isBetween(SectionKind.CTORS, SectionKind.DTORS)
        && section.output.kind.isBetween(SectionKind.INIT_ARRAY, SectionKind.FINI_ARRAY);
  }

  /** Returns the sections by kind. Each kind that is not named has one, even if it is empty. */
  List<OutputSection> group() {
    for (ObjectFile file : program.files()) {
      file.sections.stream().filter(program.live()::contains).forEach(this::add);
    }
    List<OutputSection> outputs = new ArrayList<>(standard.values());
    named.forEach((name, inputs) -> outputs.add(namedSection(name, inputs)));
    outputs.sort(Comparator.comparing(output -> output.kind));
    for (OutputSection output : outputs) {
      sort(output);
      output.measure();
    }
    return outputs;
  }

  private void add(InputSection section) {
    SectionKind kind = kindOf(section);
    if (kind == SectionKind.NOINIT && !isBlank(section.elf)) {
      diagnostics.error(
          "%s: %s has initial values, but start-up code does not touch that section"
              .formatted(section.file.name, section.describe(0)));
    }
    OutputSection output = standard.get(kind);
    if (output == null || isFixed(section, options)) {
      named.computeIfAbsent(section.name(), unused -> new ArrayList<>()).add(section);
    } else if (kind == section.kind
        || !section.kind.isRoot()
        || !section.elf.relocations().isEmpty()) {
      // What is left out is the -1 or 0 that marks an end of .ctors, and is no function.
      output.inputs.add(section);
    }
  }

  private SectionKind kindOf(InputSection section) {
    Optional<MemorySpace> space = memories.spaceOf(section.name(), section.kind.isNamed());
    if (space.isPresent() && !options.isHosted()) {
      return space.get().number() == memories.code.space()
          ? SectionKind.CODE_SPACE_DATA
          : SectionKind.NAMED_DATA;
    }
    return switch (section.kind) {
      case TEXT -> section == entry && !options.isHosted() ? SectionKind.ENTRY : SectionKind.TEXT;
      case CTORS -> keepsCtors ? SectionKind.CTORS : SectionKind.INIT_ARRAY;
      case DTORS -> keepsCtors ? SectionKind.DTORS : SectionKind.FINI_ARRAY;
      default -> section.kind;
    };
  }

  private static boolean isBlank(ElfSection section) {
    for (int i = 0; i < section.data().size(); i++) {
      if (section.data().get(i) != 0) {
        return false;
      }
    }
    return section.relocations().isEmpty();
  }

  private OutputSection namedSection(String name, List<InputSection> inputs) {
    long flags = inputs.stream().mapToLong(input -> input.elf.flags()).reduce(0, (a, b) -> a | b);
    boolean isZeros = inputs.stream().allMatch(input -> input.elf.type() == ElfSection.NOBITS);
    boolean isFixed = isFixed(inputs.get(0), options);
    Optional<MemoryRegion> region =
        isFixed
            ? memories.atFileAddress(options.sectionAddresses.getOrDefault(name, 0L))
            : chosenRegion(inputs.get(0));
    if (region.filter(found -> !found.isWritable()).isPresent()) {
      flags &= ~ElfSection.WRITE;
    }
    var output = new OutputSection(SectionKind.byFlags(flags, isZeros), name);
    output.inputs.addAll(inputs);
    output.isFixed = isFixed;
    output.chosenRegion = region.orElse(null);
    return output;
  }

  private Optional<MemoryRegion> chosenRegion(InputSection section) {
    Optional<MemorySpace> space = memories.spaceOf(section.name(), true);
    if (space.isEmpty() || options.isHosted()) {
      return memories.namedBy(section.name());
    }
    Optional<MemoryRegion> region = memories.regionOf(space.get());
    if (region.isEmpty()) {
      diagnostics.error(
          "%s: %s belongs to the memory space %s, which has no region"
              .formatted(section.file.name, section.describe(0), space.get().name()));
    }
    return region;
  }

  private static void sort(OutputSection output) {
    Comparator<InputSection> byName = Comparator.comparing(InputSection::name);
    switch (output.kind) {
      case INIT, CTORS, DTORS -> output.inputs.sort(byName);
      case FINI -> output.inputs.sort(byName.reversed());
      case INIT_ARRAY, FINI_ARRAY ->
          output.inputs.sort(Comparator.comparingInt(Grouping::priority));
      default -> {}
    }
  }

  private static int priority(InputSection section) {
    String suffix = section.name().substring(section.name().lastIndexOf('.') + 1);
    if (!suffix.matches("\\d{1,9}")) {
      return DEFAULT_PRIORITY;
    }
    int number = Integer.parseInt(suffix);
    return section.kind.isBetween(SectionKind.CTORS, SectionKind.DTORS) ? 65535 - number : number;
  }
}
