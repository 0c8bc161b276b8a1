package dev.jtblgen.link;

import static dev.jtblgen.link.OutputSection.align;

import java.util.OptionalLong;

/** What a program asks of its heap and its stack, and how the two share the free memory. */
final class HeapAndStack {
  private static final long HOSTED_HEAP = 64 << 20;
  private static final long LARGEST_USUAL_STACK = 8 << 20;

  /** A stack of fewer words holds hardly one call. */
  private static final long SMALL_STACK_WORDS = 16;

  private final boolean hasHeap;
  private final boolean hasStack;
  private final OptionalLong heapSize;
  private final OptionalLong stackSize;
  private final long word;
  private final long alignment;

  HeapAndStack(Resolution program, LinkOptions options, Diagnostics diagnostics) {
    hasHeap = program.live().wantsAny(LinkerSymbols::isOfHeap);
    hasStack = program.live().wantsAny(LinkerSymbols::isOfStack);
    heapSize = statedSize(program, "__heap_size", diagnostics);
    stackSize = statedSize(program, "__stack_size", diagnostics);
    word = options.wordSize();
    // The strictest that any usual ABI with such pointers asks for.
    alignment = Math.max(options.stackAlignment, word >= 4 ? 16 : word);
  }

  /** Under an operating system, each is a section of zeros if the program names it. */
  void sizeSections(OutputSection heap, OutputSection stack, long addressSpace) {
    if (hasHeap) {
      size(heap, heapSize.orElse(Math.min(HOSTED_HEAP, addressSpace / 8)));
    }
    if (hasStack) {
      size(stack, stackSize.orElse(Math.min(LARGEST_USUAL_STACK, addressSpace / 8)));
    }
  }

  /** On a board, the stack ends where the free RAM ends. With no stated size, it gets half. */
  Span stack(Span free) {
    Span room = aligned(free);
    long usual =
        heapSize.isPresent()
            ? room.size() - heapSize.getAsLong()
            : Math.min(LARGEST_USUAL_STACK, (room.size() / 2) & -alignment);
    return new Span(free.region(), room.end() - stackSize.orElse(usual), room.end());
  }

  Span heap(Span free) {
    long start = aligned(free).start();
    return new Span(free.region(), start, start + heapSize.orElse(stack(free).start() - start));
  }

  void checkRoom(Span free, Diagnostics diagnostics) {
    long room = aligned(free).size();
    long stated = heapSize.orElse(0) + stackSize.orElse(0);
    String left =
        "the region '%s' has %d bytes left after the variables"
            .formatted(free.region().name(), room);
    if (free.region().equals(Memories.NO_RAM) && (hasStack || stated > 0)) {
      diagnostics.error("the stack needs RAM, but no region of space 0 is writable");
    } else if (stated > room) {
      diagnostics.error(left + ", but the heap and the stack need " + stated);
    } else if (hasStack && stackSize.isEmpty() && room == stated) {
      diagnostics.error(left + ", and so none for the stack");
    } else if (hasStack && stackSize.isEmpty() && room - stated < SMALL_STACK_WORDS * word) {
      diagnostics.warning(left + ", so the stack is likely to overflow");
    }
  }

  private void size(OutputSection section, long size) {
    section.alignment = alignment;
    section.size = align(size, alignment);
  }

  private Span aligned(Span free) {
    var inner = new Span(free.region(), align(free.start(), alignment), free.end() & -alignment);
    return inner.size() > 0 ? inner : new Span(free.region(), free.start(), free.start());
  }

  /** A size is needed before there are addresses, so it must be a plain number. */
  private static OptionalLong statedSize(Resolution program, String name, Diagnostics diagnostics) {
    Definition definition =
        program.symbols().find(name).map(symbol -> symbol.definition).orElse(null);
    if (definition == null) {
      return OptionalLong.empty();
    }
    long size = -1;
    if (definition instanceof Definition.Assigned assigned && assigned.base() == null) {
      size = assigned.offset();
    } else if (definition instanceof Definition.InFile in && in.section() == null) {
      size = in.offset();
    }
    if (size < 0 || size > Loader.MAX_SIZE) {
      diagnostics.error("'" + name + "' must be a plain number from 0 to 2^40");
      return OptionalLong.empty();
    }
    return OptionalLong.of(size);
  }
}
