package dev.jtblgen.link;

import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.machine.MemorySpace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The memories of a machine, and what a user asks of the linker. */
public final class LinkOptions {
  final List<MemoryRegion> regions;
  final int codeSpace;
  final List<MemorySpace> spaces;
  final int pointerBits;
  final int stackAlignment;
  final Map<String, String> listNames;
  final String entry;
  final List<String> required;
  final Map<String, String> definitions;
  final Map<String, Long> sectionAddresses;
  final boolean dropsUnused;
  final boolean allowsDuplicates;
  final boolean stripsDebug;
  final SymbolProvider provider;

  private LinkOptions(Builder builder) {
    regions = builder.regions;
    codeSpace = builder.codeSpace;
    spaces = builder.spaces;
    pointerBits = builder.pointerBits;
    stackAlignment = builder.stackAlignment;
    listNames = builder.listNames;
    entry = builder.entry;
    required = builder.required;
    definitions = new LinkedHashMap<>(builder.definitions);
    sectionAddresses = new LinkedHashMap<>(builder.sectionAddresses);
    dropsUnused = builder.dropsUnused;
    allowsDuplicates = builder.allowsDuplicates;
    stripsDebug = builder.stripsDebug;
    provider = builder.provider;
  }

  /** Returns the options for a 32-bit program that an operating system loads. */
  public static Builder builder() {
    return new Builder();
  }

  /** Whether an operating system loads the program. */
  boolean isHosted() {
    return regions.isEmpty();
  }

  /** The bytes of a pointer, rounded down to a power of two. */
  int wordSize() {
    return Integer.highestOneBit(pointerBits / 8);
  }

  /** Collects options. */
  public static final class Builder {
    private List<MemoryRegion> regions = List.of();
    private int codeSpace;
    private List<MemorySpace> spaces = List.of();
    private int pointerBits = 32;
    private int stackAlignment = 1;
    private Map<String, String> listNames = Map.of();
    private String entry = "_start";
    private List<String> required = List.of();
    private final Map<String, String> definitions = new LinkedHashMap<>();
    private final Map<String, Long> sectionAddresses = new LinkedHashMap<>();
    private boolean dropsUnused = true;
    private boolean allowsDuplicates;
    private boolean stripsDebug;
    private SymbolProvider provider = names -> List.of();

    private Builder() {}

    /** Sets the memories. With none, the program is laid out for an operating system. */
    public Builder regions(List<MemoryRegion> regions) {
      this.regions = List.copyOf(regions);
      return this;
    }

    /** Sets the space from which instructions are fetched. The default is 0, that of the data. */
    public Builder codeSpace(int codeSpace) {
      this.codeSpace = codeSpace;
      return this;
    }

    /** Sets the other memories' spaces, whose sections go to the regions of those spaces. */
    public Builder spaces(List<MemorySpace> spaces) {
      this.spaces = List.copyOf(spaces);
      return this;
    }

    /** Sets the width of a pointer to data, from 8 to 64. */
    public Builder pointerBits(int pointerBits) {
      if (pointerBits < 8 || pointerBits > 64) {
        throw new IllegalArgumentException("a pointer cannot have " + pointerBits + " bits");
      }
      this.pointerBits = pointerBits;
      return this;
    }

    /** Asks for a stack that is aligned more strictly than is usual for such pointers. */
    public Builder stackAlignment(int bytes) {
      if (bytes < 1 || Integer.bitCount(bytes) != 1) {
        throw new IllegalArgumentException("an alignment of " + bytes + " is not a power of two");
      }
      stackAlignment = bytes;
      return this;
    }

    /** Sets the sections in which the machine's compiler lists constructors and destructors. */
    public Builder constructorLists(String constructors, String destructors, boolean runBackward) {
      var names = new LinkedHashMap<String, String>();
      names.put(constructors, runBackward ? ".ctors" : ".init_array");
      names.put(destructors, runBackward ? ".dtors" : ".fini_array");
      listNames = names;
      return this;
    }

    /** Sets the symbol or the address at which the program starts, in place of {@code _start}. */
    public Builder entry(String entry) {
      this.entry = entry;
      return this;
    }

    /** Links and keeps a symbol that nothing uses, as {@code -u} does. */
    public Builder require(String symbol) {
      required = Stream.concat(required.stream(), Stream.of(symbol)).toList();
      return this;
    }

    /**
     * Defines a symbol, as {@code --defsym} does, in place of any definition in a file.
     *
     * @param value a number or a symbol, with any numbers added or subtracted
     */
    public Builder define(String symbol, String value) {
      definitions.put(symbol, value);
      return this;
    }

    /** Keeps a section, if the program has one of that name, and puts it at a file address. */
    public Builder place(String section, long address) {
      sectionAddresses.put(section, address);
      return this;
    }

    /** Sets whether sections that nothing uses are left out, as they are by default. */
    public Builder dropsUnused(boolean dropsUnused) {
      this.dropsUnused = dropsUnused;
      return this;
    }

    /** Sets whether the first of two definitions is taken, without an error. */
    public Builder allowsDuplicates(boolean allowsDuplicates) {
      this.allowsDuplicates = allowsDuplicates;
      return this;
    }

    /** Sets whether debugging information is left out. */
    public Builder stripsDebug(boolean stripsDebug) {
      this.stripsDebug = stripsDebug;
      return this;
    }

    /** Sets the last resort for undefined symbols. */
    public Builder provider(SymbolProvider provider) {
      this.provider = provider;
      return this;
    }

    /** Returns the options. */
    public LinkOptions build() {
      return new LinkOptions(this);
    }
  }
}
