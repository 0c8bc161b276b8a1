package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.codegen.internal.dwarf.Scopes.Range;
import dev.jtblgen.codegen.internal.dwarf.Scopes.Scope;
import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.mc.debug.CallFrames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the entries of a module's functions and variables. Linked modules share one unit. */
final class CompileUnit {
  private static final long LOCAL_TO_UNIT = 1 << 2;
  private static final int INLINED = 1;
  private static final int CC_NOCALL = 3;

  /** A {@code #dbg_declare}, and its address if that is a fixed one in the frame. */
  record Local(DebugNode declaration, Optional<Long> offset) {}

  private final Directives out;
  private final int pointerBytes;
  private final boolean isKnownToGdb;
  private final Entry unit = new Entry(Tag.COMPILE_UNIT);
  private final TypeEntries types;
  private final List<Range> code = new ArrayList<>();
  private final Map<Entry, List<Range>> rangeLists = new LinkedHashMap<>();
  private final Map<DebugNode, Entry> inlined = new HashMap<>();

  /** The entries of functions and blocks, which may own static variables. */
  private final Map<DebugNode, Entry> owners = new HashMap<>();

  private DebugNode source = DebugNode.NONE;

  CompileUnit(Directives out, CallFrames frames) {
    this.out = out;
    this.pointerBytes = frames.pointerBytes();
    this.isKnownToGdb = frames.isKnownToGdb();
    this.types = new TypeEntries(unit, out, pointerBytes);
  }

  void addFunction(Scopes scopes, Operations frameBase, List<Local> locals) {
    DebugNode subprogram = scopes.root.key.node();
    Entry entry = subprogram(subprogram);
    entry.set(Attribute.FRAME_BASE, new Entry.Location("", frameBase));
    if (!isKnownToGdb) {
      // Otherwise GDB would look for arguments and results where its substitute architecture has
      // them.
      entry.set(Attribute.CALLING_CONVENTION, CC_NOCALL);
    }
    code.addAll(scopes.root.ranges);

    Map<Scope, Map<DebugNode, Optional<Operations>>> variables = new HashMap<>();
    for (Local local : locals) {
      DebugNode declaration = local.declaration();
      DebugNode variable = declaration.node("var");
      Optional<Operations> place =
          local
              .offset()
              .flatMap(it -> Operations.inFrame(it).then(declaration.node("expr"), pointerBytes));
      scopes
          .find(variable.node("scope"), declaration.node("at").node("inlinedAt"))
          .map(scope -> variables.computeIfAbsent(scope, it -> new LinkedHashMap<>()))
          .ifPresent(found -> found.merge(variable, place, (old, it) -> old.or(() -> it)));
    }
    addRetained(scopes, scopes.root, variables);
    fill(entry, scopes.root, variables);
  }

  /** An optimizer lists the variables that it may have removed. */
  private static void addRetained(
      Scopes scopes, Scope scope, Map<Scope, Map<DebugNode, Optional<Operations>>> variables) {
    for (DebugNode each : scope.key.node().node("retainedNodes").elements()) {
      if (each.is("DILocalVariable")) {
        scopes
            .find(each.node("scope"), scope.key.inlinedAt())
            .map(owner -> variables.computeIfAbsent(owner, it -> new LinkedHashMap<>()))
            .ifPresent(found -> found.putIfAbsent(each, Optional.empty()));
      }
    }
    scope.children.forEach(child -> addRetained(scopes, child, variables));
  }

  private Entry subprogram(DebugNode node) {
    Entry entry = unit.addChild(Tag.SUBPROGRAM);
    types.declare(entry, node);
    entry.set(Attribute.LINKAGE_NAME, node.text("linkageName"));
    entry.set(Attribute.PROTOTYPED, (node.number("flags") & TypeEntries.PROTOTYPED) != 0);
    entry.set(Attribute.EXTERNAL, (node.number("spFlags") & LOCAL_TO_UNIT) == 0);
    node.node("type").node("types").elements().stream()
        .limit(1)
        .forEach(result -> types.setType(entry, result));
    return entry;
  }

  private void fill(
      Entry entry, Scope scope, Map<Scope, Map<DebugNode, Optional<Operations>>> variables) {
    setRanges(entry, scope.ranges);
    if (!scope.key.inlinedAt().exists()) {
      owners.put(scope.key.node(), entry);
    }
    Map<DebugNode, Optional<Operations>> own = variables.getOrDefault(scope, Map.of());
    // Parameters come first, in their order.
    own.keySet().stream()
        .sorted(Comparator.comparing(it -> it.number("arg") - 1, Long::compareUnsigned))
        .forEach(each -> variable(entry, each, "", own.getOrDefault(each, Optional.empty())));
    for (Scope child : scope.children) {
      boolean isCall = child.key.node().is("DISubprogram");
      fill(isCall ? call(entry, child.key) : entry.addChild(Tag.LEXICAL_BLOCK), child, variables);
    }
  }

  private Entry call(Entry owner, Scopes.Key key) {
    Entry origin = inlined.computeIfAbsent(key.node(), this::subprogram);
    origin.set(Attribute.INLINE, INLINED);
    Entry entry = owner.addChild(Tag.INLINED_SUBROUTINE);
    entry.set(Attribute.ABSTRACT_ORIGIN, new Entry.Reference(origin));
    entry.set(Attribute.CALL_FILE, out.file(key.inlinedAt().node("scope").path()));
    entry.set(Attribute.CALL_LINE, key.inlinedAt().number("line"));
    return entry;
  }

  /** A variable with no location is shown as optimized out. */
  private Entry variable(Entry owner, DebugNode node, String symbol, Optional<Operations> place) {
    Entry entry = owner.addChild(node.number("arg") > 0 ? Tag.FORMAL_PARAMETER : Tag.VARIABLE);
    types.declare(entry, node);
    types.setType(entry, node.node("type"));
    entry.set(Attribute.ARTIFICIAL, (node.number("flags") & TypeEntries.ARTIFICIAL) != 0);
    place.ifPresent(it -> entry.set(Attribute.LOCATION, new Entry.Location(symbol, it)));
    return entry;
  }

  /** Takes a {@code !DIGlobalVariableExpression}, and a symbol unless the address is not fixed. */
  void addGlobal(DebugNode pair, Optional<String> symbol) {
    DebugNode node = pair.node("var");
    if (node.text("name").isEmpty()) {
      return;
    }
    noteUnit(node.node("scope"));
    Entry entry =
        variable(
            owners.getOrDefault(node.node("scope"), unit),
            node,
            symbol.orElse(""),
            symbol.flatMap(it -> new Operations().then(pair.node("expr"), pointerBytes)));
    entry.set(Attribute.LINKAGE_NAME, node.text("linkageName"));
    entry.set(Attribute.EXTERNAL, node.number("isLocal") == 0);
  }

  /** The first unit that is noted gives its name and its directory. */
  void noteUnit(DebugNode node) {
    if (!source.exists() && node.is("DICompileUnit")) {
      source = node;
      out.setDirectory(node.node("file").text("directory"));
    }
  }

  private void setRanges(Entry entry, List<Range> ranges) {
    if (ranges.size() == 1) {
      entry.set(Attribute.LOW_PC, new Entry.Address(ranges.get(0).start()));
      entry.set(Attribute.HIGH_PC, new Entry.Address(ranges.get(0).end()));
    } else if (!ranges.isEmpty()) {
      rangeLists.put(entry, ranges);
    }
  }

  void write() {
    if (unit.children.isEmpty()) {
      return;
    }
    source.node("enums").elements().forEach(types::of);
    types.finish();
    unit.set(Attribute.PRODUCER, source.text("producer"));
    unit.set(Attribute.LANGUAGE, Math.max(0, source.number("language")));
    unit.set(Attribute.NAME, source.node("file").text("filename"));
    unit.set(Attribute.COMP_DIR, source.node("file").text("directory"));
    // Ranges count from the unit's low address, and the linker may move each function alone.
    unit.set(Attribute.LOW_PC, new Entry.Address(""));
    if (!code.isEmpty()) {
      rangeLists.put(unit, code);
      out.section(".debug_ranges");
    }
    rangeLists.forEach(this::writeRanges);
    // The assembler appends the table, once it has been given a file.
    out.file(source.path());
    out.section(".debug_line");
    unit.set(Attribute.STMT_LIST, new Entry.Offset(out.label()));
    UnitWriter.write(unit, out);
  }

  private void writeRanges(Entry entry, List<Range> ranges) {
    entry.set(Attribute.RANGES, new Entry.Offset(out.label()));
    for (Range range : ranges) {
      out.symbol(range.start(), out.addressBytes());
      out.symbol(range.end(), out.addressBytes());
    }
    out.integer(0, out.addressBytes());
    out.integer(0, out.addressBytes());
  }
}
