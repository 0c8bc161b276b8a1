package dev.jtblgen.ir.internal.bitcode;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A module of bitcode. Opening it reads the names and types of its globals, and {@link #load} reads
 * the body or the initializer of one of them. Nothing is verified. It is not thread-safe.
 */
public final class BitcodeModule {
  private static final int VERSION = 1;
  private static final int TRIPLE = 2;
  private static final int DATA_LAYOUT = 3;
  private static final int ASSEMBLY = 4;
  private static final int SECTION = 5;
  private static final int COLLECTOR = 11;
  private static final int COMDAT = 12;
  private static final int NAMES_OFFSET = 13;
  private static final int METADATA_COUNT = 15;
  private static final int SOURCE_FILE = 16;
  private static final int HASH = 17;
  private static final int INDIRECT_FUNCTION = 18;

  /** In a block of names, the record that has a function's offset before its name. */
  private static final int NAME_AFTER_OFFSET = 3;

  private final IrModule module = new IrModule();
  private final Position file;
  private final Container container = new Container();
  private final Tables tables;
  private final GlobalReader globals;
  private final Map<Global, GlobalReader.Header> headers = new LinkedHashMap<>();
  private final Set<Global> loaded = new HashSet<>();
  private final Map<Global, IrException> failures = new HashMap<>();

  /** Since LLVM 5, records name a part of the string table. Before, names had their own block. */
  private boolean hasStringTable;

  /** The position of what is being read, for an error. */
  private Position place;

  private BitcodeModule(String name, int size) {
    file = Position.inBinary(name);
    place = file;
    tables = new Tables(file, size);
    globals = new GlobalReader(tables, container);
  }

  /** Opens a file that starts as bitcode does. The bytes are kept, and must not change. */
  public static BitcodeModule open(String name, byte[] bytes) {
    BitcodeModule reader = new BitcodeModule(name, bytes.length);
    try {
      reader.container.read(bytes);
      reader.read(reader.container.module());
    } catch (MalformedBitcode fault) {
      throw fault.at(reader.place, reader.container.producer());
    }
    return reader;
  }

  /** The module, in which a global looks like a declaration until it is loaded. */
  public IrModule module() {
    return module;
  }

  /** Whether the file has a body, an initializer or a target for a global. */
  public boolean isDefined(Global global) {
    return requireNonNull(headers.get(global)).isDefined();
  }

  /** Loads every global, and gives the module. */
  public IrModule loadAll() {
    for (Global global : module.globals()) {
      load(global);
    }
    return module;
  }

  /** Reads what a global contains, unless that has been done. */
  public void load(Global global) {
    IrException earlier = failures.get(global);
    if (earlier != null) {
      throw new IrException(earlier.position(), earlier.reason());
    }
    if (loaded.add(global)) {
      place = global.position();
      try {
        fill(requireNonNull(headers.get(global)));
      } catch (MalformedBitcode fault) {
        IrException failure = fault.at(place, container.producer());
        failures.put(global, failure);
        throw failure;
      }
    }
  }

  private void fill(GlobalReader.Header header) {
    Constant content = header.content() < 0 ? null : tables.values.constant(header.content());
    if (header.global() instanceof GlobalVariable variable) {
      variable.setInitializer(content);
      tables.metadata.attachTo(variable, header.id());
    } else if (header.global() instanceof GlobalAlias alias) {
      if (content == null || !content.type().equals(alias.type())) {
        throw MalformedBitcode.damaged("the target of an alias must have the alias's type");
      }
      alias.setTarget(content);
    } else if (header.global() instanceof IrFunction function) {
      function.setPersonality(content);
      Block body = tables.bodies.take(function);
      if (body != null) {
        FunctionReader reader = new FunctionReader(tables, function);
        try {
          reader.read(body);
        } finally {
          place = reader.place();
        }
      }
    }
  }

  /** The blocks are gathered first, since their order differs between versions. */
  private void read(Block block) {
    List<Entry> records = new ArrayList<>();
    List<Block> afterTypes = new ArrayList<>();
    List<Block> afterGlobals = new ArrayList<>();
    List<Block> bodies = new ArrayList<>();
    Map<Long, String> names = new HashMap<>();
    while (block.advance()) {
      Block inner = block.inner();
      if (inner == null) {
        record(block.entry(), records);
        continue;
      }
      switch (inner.id()) {
        case Block.BLOCK_INFO -> inner.shareAbbreviations();
        case Block.TYPES -> tables.types.read(inner);
        case Block.ATTRIBUTE_LISTS -> tables.attributes.readLists(inner);
        case Block.ATTRIBUTE_GROUPS -> afterTypes.add(inner);
        case Block.CONSTANTS -> afterGlobals.add(inner);
        case Block.METADATA, Block.METADATA_KINDS -> tables.metadata.read(inner);
        case Block.BUNDLE_TAGS -> tables.bundleTags = inner.strings();
        case Block.SYNC_SCOPES -> tables.syncScopes = inner.strings();
        case Block.FUNCTION -> bodies.add(inner);
        case Block.VALUE_NAMES -> names(inner, names);
        case Block.USE_LIST_ORDERS, Block.THIN_SUMMARY, Block.FULL_SUMMARY -> {}
        default -> throw MalformedBitcode.unknown("block", inner.id());
      }
    }
    for (Block groups : afterTypes) {
      tables.attributes.readGroups(groups);
    }
    declare(records, names, bodies);
    for (Block constants : afterGlobals) {
      tables.values.readConstants(constants);
    }
    addGlobals();
    tables.metadata.addNamedTo(module);
  }

  private void record(Entry entry, List<Entry> ofGlobals) {
    switch (entry.code()) {
      case VERSION -> {
        if (entry.get(0) != 1 && entry.get(0) != 2) {
          throw MalformedBitcode.unknown("version", entry.get(0));
        }
        hasStringTable = entry.get(0) == 2;
      }
      case TRIPLE -> {
        module.setTriple(entry.restAsText());
        module.setPosition(IrModule.Header.TRIPLE, file);
      }
      case DATA_LAYOUT -> dataLayout(entry.restAsText());
      case ASSEMBLY -> {
        module.assembly().addAll(List.of(entry.restAsText().split("\n")));
        module.setPosition(IrModule.Header.ASSEMBLY, file);
      }
      case SOURCE_FILE -> module.setSourceFileName(entry.restAsText());
      case SECTION -> globals.sections.add(entry.restAsText());
      case COLLECTOR -> globals.collectors.add(entry.restAsText());
      case COMDAT -> comdat(entry);
      case GlobalReader.VARIABLE, GlobalReader.FUNCTION, GlobalReader.ALIAS, INDIRECT_FUNCTION ->
          ofGlobals.add(entry);
      case NAMES_OFFSET, METADATA_COUNT, HASH -> {}
      default -> throw MalformedBitcode.unknown("module record", entry.code());
    }
  }

  private void dataLayout(String text) {
    try {
      tables.layout = DataLayout.parse(text);
    } catch (IrException malformed) {
      throw MalformedBitcode.refused(malformed.reason());
    }
    module.setDataLayout(text);
    module.setPosition(IrModule.Header.DATA_LAYOUT, file);
  }

  private void comdat(Entry entry) {
    String name = hasStringTable ? container.nextString(entry, tables.budget) : "";
    String kind = Entry.choice(Syntax.COMDAT_KINDS, entry.next() - 1, "kind of comdat");
    name = hasStringTable ? name : entry.nextText(entry.next());
    globals.comdats.add(name);
    module.comdats().put(name, kind);
  }

  private void names(Block block, Map<Long, String> names) {
    while (!hasStringTable && block.advance()) {
      Entry entry = block.entry();
      long id = entry.next();
      if (entry.code() == NAME_AFTER_OFFSET) {
        entry.next();
      }
      names.put(id, entry.restAsText());
    }
  }

  /** Bodies are in the order of the functions that have one. */
  private void declare(List<Entry> records, Map<Long, String> names, List<Block> bodies) {
    int bodyCount = 0;
    for (Entry entry : records) {
      int id = tables.values.size();
      place = file;
      String name =
          hasStringTable
              ? container.nextString(entry, tables.budget)
              : names.getOrDefault((long) id, "");
      place = name.isEmpty() ? file : file.in("@" + name);
      if (entry.code() == INDIRECT_FUNCTION) {
        throw MalformedBitcode.refused("'ifunc' is not supported");
      }
      GlobalReader.Header header = globals.read(entry, name, id);
      Global global = header.global();
      global.setPosition(place);
      headers.put(global, header);
      tables.values.add(global);
      if (header.isDefined() && global instanceof IrFunction function) {
        tables.bodies.add(function, Entry.element(bodies, bodyCount++, "function body"));
      }
    }
    place = file;
    if (bodyCount < bodies.size()) {
      throw MalformedBitcode.damaged("a body belongs to no function");
    }
  }

  /** Adds the globals in the order that text has, so that unnamed globals get the same numbers. */
  private void addGlobals() {
    Set<String> taken = new HashSet<>();
    for (Global global : headers.keySet()) {
      taken.add(global.name());
    }
    int unnamed = 0;
    for (Class<?> kind : List.of(GlobalVariable.class, GlobalAlias.class, IrFunction.class)) {
      for (Global global : headers.keySet()) {
        if (kind.isInstance(global)) {
          if (global.name().isEmpty()) {
            global.setName(Syntax.numberedGlobal(Integer.toString(unnamed++), taken));
            global.setPosition(file.in(global.toString()));
          }
          module.add(global);
        }
      }
    }
  }
}
