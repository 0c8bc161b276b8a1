package dev.jtblgen.ir.internal.bitcode;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.internal.Limits;
import dev.jtblgen.ir.internal.Syntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The metadata by number: the module's, then that of the function that is being read. Nodes are
 * built when they are first used. That holds for debug information too.
 */
final class MetadataTable {
  private static final int OLD_STRING = 1;
  private static final int VALUE = 2;
  private static final int NODE = 3;
  private static final int NAME = 4;
  private static final int DISTINCT_NODE = 5;
  private static final int KIND = 6;
  private static final int LOCATION = 7;
  private static final int NAMED_NODE = 10;
  private static final int FIRST_DEBUG_NODE = 12;
  private static final int STRINGS = 35;
  private static final int GLOBAL_ATTACHMENT = 36;
  private static final int INDEX_OFFSET = 38;
  private static final int INDEX = 39;
  private static final int LAST_DEBUG_NODE = 49;

  private static final class Slot {
    /** Null for a string. */
    final @Nullable Entry entry;

    @Nullable Metadata built;
    @Nullable DebugNode debugNode;

    Slot(@Nullable Entry entry, @Nullable Metadata built) {
      this.entry = entry;
      this.built = built;
    }
  }

  private final ValueTable values;
  private final Position file;
  private final List<Slot> slots = new ArrayList<>();
  private final Map<Long, String> kinds = new HashMap<>();
  private final Map<String, Entry> named = new LinkedHashMap<>();
  private final Map<Long, Entry> globalAttachments = new HashMap<>();
  private final Deque<Slot> unfilled = new ArrayDeque<>();
  private final Deque<Slot> unfilledDebugNodes = new ArrayDeque<>();

  MetadataTable(ValueTable values, Position file) {
    this.values = values;
    this.file = file;
  }

  int size() {
    return slots.size();
  }

  /** Forgets the metadata of a function. */
  void truncate(int size) {
    List<Slot> local = slots.subList(size, slots.size());
    if (!unfilled.isEmpty()) {
      unfilled.removeAll(new HashSet<>(local));
    }
    unfilledDebugNodes.clear();
    local.clear();
  }

  void read(Block block) {
    String name = "";
    while (block.advance()) {
      Entry entry = block.entry();
      switch (entry.code()) {
        case OLD_STRING -> slots.add(new Slot(null, new Metadata.Text(entry.restAsText())));
        case STRINGS -> strings(entry);
        case KIND -> kinds.put(entry.next(), escaped(entry.restAsText()));
        case NAME -> name = escaped(entry.restAsText());
        case NAMED_NODE -> named.put(name, entry);
        case GLOBAL_ATTACHMENT -> globalAttachments.put(entry.next(), entry);
        case INDEX_OFFSET, INDEX -> {}
        case VALUE, NODE, DISTINCT_NODE -> slots.add(new Slot(entry, null));
        default -> {
          int code = entry.code();
          if (code != LOCATION && (code < FIRST_DEBUG_NODE || code > LAST_DEBUG_NODE)) {
            throw MalformedBitcode.unknown("metadata record", code);
          }
          slots.add(new Slot(entry, null));
        }
      }
    }
  }

  /** The blob has the lengths, then the characters. */
  private void strings(Entry entry) {
    long count = entry.next();
    long offset = entry.next();
    Bits lengths = entry.blob().slice(0, offset);
    for (long i = 0; i < count; i++) {
      long length = lengths.variable(6);
      slots.add(new Slot(null, new Metadata.Text(entry.blob().slice(offset, length).text())));
      offset += length;
    }
  }

  /** The names of metadata keep their escapes in a module. */
  private static String escaped(String name) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Syntax.isNameCharacter(c) && (i > 0 || !Character.isDigit(c))) {
        text.append(c);
      } else {
        text.append('\\').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      }
    }
    return text.toString();
  }

  void addNamedTo(IrModule module) {
    for (var each : named.entrySet()) {
      List<Metadata.Node> nodes = new ArrayList<>();
      Position place = file.in("!" + each.getKey());
      for (Entry entry = each.getValue(); entry.hasNext(); ) {
        Metadata.Node node = node(entry.next());
        if (node != null) {
          node.setPosition(place);
          nodes.add(node);
        }
      }
      if (!nodes.isEmpty()) {
        module.namedMetadata().put(each.getKey(), nodes);
      }
    }
  }

  /** Gives a variable its attachments. */
  void attachTo(GlobalVariable variable, long id) {
    Entry entry = globalAttachments.remove(id);
    if (entry != null) {
      attach(variable, entry);
    }
  }

  /** Reads the pairs of a kind and a node that end a record. */
  void attach(Definition owner, Entry entry) {
    while (entry.hasNext()) {
      String kind = kinds.get(entry.next());
      long id = entry.next();
      Metadata.Node node = node(id);
      if (kind == null) {
        throw MalformedBitcode.damaged("a kind of metadata is not defined");
      }
      if (owner.metadata().size() == Limits.ATTACHMENTS) {
        throw MalformedBitcode.refused(
            "nothing may have over " + Limits.ATTACHMENTS + " kinds of metadata");
      }
      if (node != null) {
        owner.setMetadata(kind, node);
      } else if (kind.equals("dbg") && !(owner instanceof Instruction)) {
        owner.addDebugInfo(debugNode(id + 1));
      }
    }
  }

  private Metadata.@Nullable Node node(long id) {
    Metadata metadata = get(id);
    if (metadata != null && !(metadata instanceof Metadata.Node)) {
      throw MalformedBitcode.damaged("metadata " + id + " is not a node");
    }
    return (Metadata.Node) metadata;
  }

  /** An argument of an intrinsic. */
  Value operand(long id) {
    Metadata metadata = get(id);
    return new Metadata.Operand(metadata == null ? new Metadata.Node() : metadata);
  }

  /** Null stands for debug information. Chains of nodes can be long, so this does not recurse. */
  private @Nullable Metadata get(long id) {
    Metadata metadata = shallow(id);
    while (!unfilled.isEmpty()) {
      // A node that fails stays here, so that it is never used half filled.
      Slot slot = unfilled.element();
      Entry entry = requireNonNull(slot.entry);
      List<Metadata> elements = ((Metadata.Node) requireNonNull(slot.built)).elements();
      elements.clear();
      for (int i = 0; i < entry.remaining(); i++) {
        Metadata element = entry.get(i) == 0 ? Metadata.Absent.NULL : shallow(entry.get(i) - 1);
        if (element != null) {
          elements.add(element);
        }
      }
      unfilled.remove();
    }
    return metadata;
  }

  private @Nullable Metadata shallow(long id) {
    Slot slot = Entry.element(slots, id, "metadata");
    Entry entry = slot.entry;
    if (slot.built != null || entry == null) {
      return slot.built;
    }
    if (entry.code() == VALUE) {
      if (!(values.get(entry.get(1)) instanceof Constant constant)) {
        throw MalformedBitcode.refused("metadata that holds a local value is not supported");
      }
      return new Metadata.Literal(constant);
    }
    if (entry.code() == NODE || entry.code() == DISTINCT_NODE) {
      Metadata.Node node = new Metadata.Node();
      node.setDistinct(entry.code() == DISTINCT_NODE);
      node.setPosition(file);
      slot.built = node;
      unfilled.add(slot);
    }
    return slot.built;
  }

  /** Reads a line, a column, a scope and the call that was inlined. */
  DebugNode location(Entry entry) {
    long line = entry.next(0xffffffffL, "a line");
    long column = entry.next(0xffffffffL, "a column");
    return DebugNode.location(line, column, debugNode(entry.next()), debugNode(entry.nextOrZero()));
  }

  /**
   * The argument or instruction that a piece of metadata holds, if it is one that has been read.
   */
  @Nullable Definition local(long id) {
    Entry entry = id >= 0 && id < slots.size() ? slots.get((int) id).entry : null;
    return entry != null && valueOf(entry) instanceof Definition value && !(value instanceof Global)
        ? value
        : null;
  }

  private @Nullable Value valueOf(Entry entry) {
    return entry.code() == VALUE && Long.compareUnsigned(entry.get(1), values.size()) < 0
        ? values.get(entry.get(1))
        : null;
  }

  /** Debug information counts from 1, and 0 is for a field that is absent. */
  DebugNode debugNode(long reference) {
    Object found = shallowDebugNode(reference);
    while (!unfilledDebugNodes.isEmpty()) {
      Slot slot = unfilledDebugNodes.remove();
      Entry entry = requireNonNull(slot.entry);
      DebugNode node = requireNonNull(slot.debugNode);
      if (node.is(DebugNode.TUPLE)) {
        for (int i = 0; i < entry.remaining(); i++) {
          node.add(shallowDebugNode(entry.get(i)));
        }
      } else {
        DebugNodes.fill(node, entry, this::shallowDebugNode);
      }
    }
    return found instanceof DebugNode node ? node : DebugNode.NONE;
  }

  /** A string, a number, or a node that may be yet to be filled. */
  private Object shallowDebugNode(long reference) {
    if (reference == 0) {
      return DebugNode.NONE;
    }
    Slot slot = Entry.element(slots, reference - 1, "metadata");
    Entry entry = slot.entry;
    if (entry == null) {
      return slot.built instanceof Metadata.Text text ? text.text() : DebugNode.NONE;
    }
    if (entry.code() == VALUE) {
      return valueOf(entry) instanceof Constant.Int number
          ? number.signed().longValue()
          : DebugNode.NONE;
    }
    if (slot.debugNode == null) {
      boolean isTuple = entry.code() == NODE || entry.code() == DISTINCT_NODE;
      slot.debugNode = isTuple ? new DebugNode(DebugNode.TUPLE) : DebugNodes.empty(entry);
      if (slot.debugNode.exists()) {
        unfilledDebugNodes.add(slot);
      }
    }
    return slot.debugNode;
  }
}
