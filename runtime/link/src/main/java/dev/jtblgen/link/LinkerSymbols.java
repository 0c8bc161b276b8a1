package dev.jtblgen.link;

import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The symbols that the linker defines if a program uses them and nothing else defines them. */
final class LinkerSymbols {
  private static final Pattern BOUND = Pattern.compile("__(start|stop)_([A-Za-z_]\\w*)");

  /** The ranges that have names. */
  private enum Range {
    TEXT,
    DATA,
    DATA_SOURCE,
    BSS,

    HEAP,
    STACK,
    PREINIT_ARRAY,
    INIT_ARRAY,
    FINI_ARRAY,
    CTORS,
    DTORS,
    EH_FRAME,
    UNWIND_INDEX,
    NOINIT,
    TLS,
    TDATA,
    TDATA_SOURCE,
    TBSS,
    SMALL_DATA
  }

  private enum Part {
    START,
    END,
    SIZE,
    /** The distance from the start of the thread-local block. */
    THREAD_OFFSET,
    ALIGNMENT,
    THREAD_POINTER,
    /** The room for a thread control block of two 32-bit words before the range. */
    CONTROL_BLOCK,
    /** The address from which a signed offset of 12 bits reaches the start. */
    MIDDLE
  }

  private record Meaning(Range range, Part part) {}

  private LinkerSymbols() {}

  /** The names are those of System V, picolibc, avr-libc and CMSIS. */
  private static Optional<Meaning> meaning(String name) {
    return switch (name) {
      case "__executable_start", "__text_start" -> of(Range.TEXT, Part.START);
      case "etext", "_etext", "__etext", "__text_end" -> of(Range.TEXT, Part.END);
      case "__data_start", "__data_start__", "_sdata" -> of(Range.DATA, Part.START);
      case "edata", "_edata", "__edata", "__data_end", "__data_end__" -> of(Range.DATA, Part.END);
      case "__data_size", "__data_source_size" -> of(Range.DATA, Part.SIZE);
      case "__data_source", "__data_load_start", "_sidata" -> of(Range.DATA_SOURCE, Part.START);
      case "__data_source_end", "__data_load_end" -> of(Range.DATA_SOURCE, Part.END);
      case "__bss_start", "__bss_start__", "_sbss" -> of(Range.BSS, Part.START);
      case "__bss_end", "__bss_end__", "_ebss" -> of(Range.BSS, Part.END);
      case "__bss_size" -> of(Range.BSS, Part.SIZE);
      case "end", "_end", "__end" -> of(Range.NOINIT, Part.END);
      case "__heap_start" -> of(Range.HEAP, Part.START);
      case "__heap_end" -> of(Range.HEAP, Part.END);
      case "__heap_size" -> of(Range.HEAP, Part.SIZE);
      case "__stack_limit" -> of(Range.STACK, Part.START);
      case "__stack", "_estack" -> of(Range.STACK, Part.END);
      case "__stack_size" -> of(Range.STACK, Part.SIZE);
      case "__preinit_array_start" -> of(Range.PREINIT_ARRAY, Part.START);
      case "__preinit_array_end" -> of(Range.PREINIT_ARRAY, Part.END);
      case "__init_array_start" -> of(Range.INIT_ARRAY, Part.START);
      case "__init_array_end" -> of(Range.INIT_ARRAY, Part.END);
      case "__fini_array_start" -> of(Range.FINI_ARRAY, Part.START);
      case "__fini_array_end" -> of(Range.FINI_ARRAY, Part.END);
      case "__ctors_start" -> of(Range.CTORS, Part.START);
      case "__ctors_end" -> of(Range.CTORS, Part.END);
      case "__dtors_start" -> of(Range.DTORS, Part.START);
      case "__dtors_end" -> of(Range.DTORS, Part.END);
      case "__eh_frame_start" -> of(Range.EH_FRAME, Part.START);
      case "__eh_frame_end" -> of(Range.EH_FRAME, Part.END);
      case "__exidx_start" -> of(Range.UNWIND_INDEX, Part.START);
      case "__exidx_end" -> of(Range.UNWIND_INDEX, Part.END);
      case "__noinit_start", "__preserve_start__" -> of(Range.NOINIT, Part.START);
      case "__noinit_end", "__preserve_end__" -> of(Range.NOINIT, Part.END);
      case "__tls_base", "__tdata_start" -> of(Range.TLS, Part.START);
      case "__tls_end", "__tbss_end" -> of(Range.TLS, Part.END);
      case "__tls_size" -> of(Range.TLS, Part.SIZE);
      case "__thread_pointer" -> of(Range.TLS, Part.THREAD_POINTER);
      case "__tls_align" -> of(Range.TLS, Part.ALIGNMENT);
      case "__arm32_tls_tcb_offset" -> of(Range.TLS, Part.CONTROL_BLOCK);
      case "__tdata_end" -> of(Range.TDATA, Part.END);
      case "__tdata_size" -> of(Range.TDATA, Part.SIZE);
      case "__tdata_source" -> of(Range.TDATA_SOURCE, Part.START);
      case "__tdata_source_end" -> of(Range.TDATA_SOURCE, Part.END);
      case "__tbss_start" -> of(Range.TBSS, Part.START);
      case "__tbss_size" -> of(Range.TBSS, Part.SIZE);
      case "__tbss_offset" -> of(Range.TBSS, Part.THREAD_OFFSET);
      case "__global_pointer$" -> of(Range.SMALL_DATA, Part.MIDDLE);
      // Only its address is used: to tell the program from the shared libraries that it lacks.
      case "__dso_handle" -> of(Range.TEXT, Part.START);
      default -> Optional.empty();
    };
  }

  private static Optional<Meaning> of(Range range, Part part) {
    return Optional.of(new Meaning(range, part));
  }

  static boolean isStandard(String name) {
    return meaning(name).isPresent();
  }

  static boolean isOfDataSource(String name) {
    return isOf(Range.DATA_SOURCE, name);
  }

  static boolean isOfHeap(String name) {
    return isOf(Range.HEAP, name);
  }

  static boolean isOfStack(String name) {
    return isOf(Range.STACK, name);
  }

  private static boolean isOf(Range range, String name) {
    return meaning(name).filter(meaning -> meaning.range() == range).isPresent();
  }

  /** Returns {@code NAME} for {@code __start_NAME} and {@code __stop_NAME}. */
  static Optional<String> boundedSection(String name) {
    Matcher bound = BOUND.matcher(name);
    return bound.matches() ? Optional.of(bound.group(2)) : Optional.empty();
  }

  /** Returns the unwind table of which a symbol is an end. */
  static Optional<SectionKind> boundedTable(String name) {
    return meaning(name)
        .flatMap(
            meaning ->
                switch (meaning.range()) {
                  case EH_FRAME -> Optional.of(SectionKind.EH_FRAME);
                  case UNWIND_INDEX -> Optional.of(SectionKind.UNWIND_INDEX);
                  default -> Optional.empty();
                });
  }

  /** Returns the value of a symbol that is among {@link LiveSections#wanted}. */
  static Value value(String name, Layout layout, ObjectFormat format, int pointerBits) {
    Optional<Meaning> meaning = meaning(name);
    if (meaning.isEmpty()) {
      String bounded = boundedSection(name).orElseThrow();
      return layout.sections.stream()
          .filter(section -> section.name.equals(bounded))
          .map(OutputSection::span)
          .map(
              span ->
                  at(span, name.startsWith("__start_") ? span.start() : span.end(), pointerBits))
          .findFirst()
          .orElse(Value.of(0));
    }
    Span span = span(meaning.get().range(), layout);
    return switch (meaning.get().part()) {
      case START -> at(span, span.start(), pointerBits);
      case END -> at(span, span.end(), pointerBits);
      case MIDDLE -> at(span, span.start() + 0x800, pointerBits);
      case SIZE -> Value.of(span.size());
      case THREAD_OFFSET -> Value.of(span.start() - span(Range.TLS, layout).start());
      case THREAD_POINTER ->
          at(
              span,
              span.start() + format.threadPointerOffset(layout.threadAlignment()),
              pointerBits);
      case ALIGNMENT -> Value.of(layout.threadAlignment());
      case CONTROL_BLOCK -> Value.of(Math.max(8, layout.threadAlignment()));
    };
  }

  private static Span span(Range range, Layout layout) {
    return switch (range) {
      case TEXT -> Runs.span(layout.code());
      case DATA -> layout.data;
      case DATA_SOURCE -> layout.dataSource;
      case BSS -> layout.bss;

      case HEAP -> layout.heap;
      case STACK -> layout.stack;
      case TLS -> Runs.span(layout.threadLocal());
      case TDATA_SOURCE -> {
        Span used = layout.section(SectionKind.TDATA).span();
        long distance = layout.dataSource.start() - layout.data.start();
        yield new Span(layout.dataSource.region(), used.start() + distance, used.end() + distance);
      }
      case PREINIT_ARRAY -> layout.section(SectionKind.PREINIT_ARRAY).span();
      case INIT_ARRAY -> layout.section(SectionKind.INIT_ARRAY).span();
      case FINI_ARRAY -> layout.section(SectionKind.FINI_ARRAY).span();
      case CTORS -> layout.section(SectionKind.CTORS).span();
      case DTORS -> layout.section(SectionKind.DTORS).span();
      case EH_FRAME -> layout.section(SectionKind.EH_FRAME).span();
      case UNWIND_INDEX -> layout.section(SectionKind.UNWIND_INDEX).span();
      case NOINIT -> layout.section(SectionKind.NOINIT).span();
      case TDATA -> layout.section(SectionKind.TDATA).span();
      case TBSS -> layout.section(SectionKind.TBSS).span();
      case SMALL_DATA -> layout.section(SectionKind.SMALL_DATA).span();
    };
  }

  /** The end of a range that reaches the last address is 0 in a pointer. */
  private static Value at(Span span, long address, int pointerBits) {
    boolean wraps = span.region().space() == 0 && pointerBits < 64 && address == 1L << pointerBits;

    return new Value(wraps ? 0 : address, span.inFile(address), ElfSymbol.NO_TYPE, null);
  }
}
