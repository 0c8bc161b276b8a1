package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.ir.DebugNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes an entry of the compile unit for each type that something has. */
final class TypeEntries {
  static final long ARTIFICIAL = 1 << 6;
  static final long PROTOTYPED = 1 << 8;

  private static final long FORWARD_DECLARATION = 1 << 2;
  private static final long STATIC_MEMBER = 1 << 12;
  private static final long BIT_FIELD = 1 << 19;

  private final Entry unit;
  private final Directives out;
  private final int pointerBytes;
  private final Map<DebugNode, Entry> entries = new HashMap<>();

  /** Types form long chains and cycles, so one is filled only after its entry has been made. */
  private final Deque<Runnable> unfilled = new ArrayDeque<>();

  TypeEntries(Entry unit, Directives out, int pointerBytes) {
    this.unit = unit;
    this.out = out;
    this.pointerBytes = pointerBytes;
  }

  /** Gives an entry its type, unless that is {@code void}. */
  void setType(Entry entry, DebugNode type) {
    if (type.exists()) {
      entry.set(Attribute.TYPE, new Entry.Reference(of(type)));
    }
  }

  /** Gives an entry the name and the line of a node. */
  void declare(Entry entry, DebugNode node) {
    entry.set(Attribute.NAME, node.text("name"));
    if (node.number("line") > 0 && !node.path().isEmpty()) {
      entry.set(Attribute.DECL_FILE, out.file(node.path()));
      entry.set(Attribute.DECL_LINE, node.number("line"));
    }
  }

  Entry of(DebugNode type) {
    return entries.computeIfAbsent(
        type,
        it -> {
          Entry entry = unit.addChild(tagOf(type));
          unfilled.add(() -> fill(entry, type));
          return entry;
        });
  }

  void finish() {
    while (!unfilled.isEmpty()) {
      unfilled.remove().run();
    }
  }

  /** A type that C and C++ do not have is one of which the debugger knows only the name. */
  private static int tagOf(DebugNode type) {
    if (type.is("DISubroutineType")) {
      return Tag.SUBROUTINE_TYPE;
    }
    if (type.is("DIBasicType")) {
      return type.number("encoding") > 0 ? Tag.BASE_TYPE : Tag.UNSPECIFIED_TYPE;
    }
    int tag = (int) type.number("tag");
    return switch (tag) {
      case Tag.ARRAY_TYPE,
          Tag.ATOMIC_TYPE,
          Tag.CLASS_TYPE,
          Tag.CONST_TYPE,
          Tag.ENUMERATION_TYPE,
          Tag.POINTER_TYPE,
          Tag.REFERENCE_TYPE,
          Tag.RESTRICT_TYPE,
          Tag.RVALUE_REFERENCE_TYPE,
          Tag.STRUCTURE_TYPE,
          Tag.TYPEDEF,
          Tag.UNION_TYPE,
          Tag.VOLATILE_TYPE ->
          tag;
      default -> Tag.UNSPECIFIED_TYPE;
    };
  }

  private void fill(Entry entry, DebugNode type) {
    declare(entry, type);
    long bytes = Math.floorDiv(type.number("size") + Byte.SIZE - 1, Byte.SIZE);
    List<DebugNode> elements = type.node("elements").elements();
    switch (tagOf(type)) {
      case Tag.UNSPECIFIED_TYPE -> {}
      case Tag.BASE_TYPE -> {
        entry.set(Attribute.ENCODING, type.number("encoding"));
        entry.set(Attribute.BYTE_SIZE, bytes);
      }
      case Tag.POINTER_TYPE, Tag.REFERENCE_TYPE, Tag.RVALUE_REFERENCE_TYPE -> {
        setType(entry, type.node("baseType"));
        entry.set(Attribute.BYTE_SIZE, bytes > 0 ? bytes : pointerBytes);
      }
      case Tag.ARRAY_TYPE -> {
        setType(entry, type.node("baseType"));
        elements.forEach(each -> subrange(entry.addChild(Tag.SUBRANGE_TYPE), each));
      }
      case Tag.SUBROUTINE_TYPE -> subroutine(entry, type.node("types").elements());
      case Tag.STRUCTURE_TYPE, Tag.CLASS_TYPE, Tag.UNION_TYPE, Tag.ENUMERATION_TYPE -> {
        if ((type.number("flags") & FORWARD_DECLARATION) != 0) {
          entry.set(Attribute.DECLARATION, true);
        } else {
          setType(entry, type.node("baseType"));
          entry.set(Attribute.BYTE_SIZE, bytes);
          elements.forEach(each -> element(entry, each));
        }
      }
      default -> setType(entry, type.node("baseType"));
    }
  }

  /** The length of a flexible or a variable array is left out. */
  private static void subrange(Entry entry, DebugNode range) {
    if (range.hasNumber("count") && range.number("count") >= 0) {
      entry.set(Attribute.COUNT, range.number("count"));
    }
  }

  /** The first type is that of the result, and a missing one after it stands for the dots. */
  private void subroutine(Entry entry, List<DebugNode> types) {
    entry.set(Attribute.PROTOTYPED, true);
    types.stream().limit(1).forEach(result -> setType(entry, result));
    for (DebugNode each : types.stream().skip(1).toList()) {
      setType(
          entry.addChild(each.exists() ? Tag.FORMAL_PARAMETER : Tag.UNSPECIFIED_PARAMETERS), each);
    }
  }

  private void element(Entry owner, DebugNode element) {
    long tag = element.number("tag");
    long flags = element.number("flags");
    if (element.is("DIEnumerator")) {
      Entry entry = owner.addChild(Tag.ENUMERATOR);
      long value = element.number("value");
      declare(entry, element);
      entry.set(
          Attribute.CONST_VALUE,
          element.number("isUnsigned") == 0 ? new Entry.Signed(value) : new Entry.Unsigned(value));
    } else if ((tag == Tag.MEMBER || tag == Tag.INHERITANCE) && (flags & STATIC_MEMBER) == 0) {
      Entry entry = owner.addChild(tag);
      declare(entry, element);
      setType(entry, element.node("baseType"));
      if ((flags & BIT_FIELD) != 0) {
        entry.set(Attribute.BIT_SIZE, element.number("size"));
        entry.set(Attribute.DATA_BIT_OFFSET, element.number("offset"));
      } else {
        entry.set(Attribute.DATA_MEMBER_LOCATION, element.number("offset") / Byte.SIZE);
      }
    }
  }
}
