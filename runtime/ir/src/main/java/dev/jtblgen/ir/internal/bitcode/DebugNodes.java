package dev.jtblgen.ir.internal.bitcode;

import static java.util.Map.entry;

import dev.jtblgen.ir.DebugNode;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** Names the operands of the records of debug information. */
final class DebugNodes {
  private static final int ENUMERATOR = 14;
  private static final int EXPRESSION = 29;

  /**
   * The operands of a record after its first, which holds flags. A name with {@code #} is a number,
   * and any other refers to metadata, counting from 1. One with {@code @} counts from 0.
   *
   * @param sizeFlag the flag that says that an operand with {@code ?} refers to metadata
   */
  private record Layout(String kind, List<String> fields, int sizeFlag) {
    Layout(String kind, String fields, int sizeFlag) {
      this(kind, List.of(fields.split(" ")), sizeFlag);
    }

    Layout(String kind, String fields) {
      this(kind, fields, 0);
    }
  }

  private static final String TYPE = "#tag name file #line scope baseType ?size - ?offset #flags ";

  private static final Map<Integer, Layout> LAYOUTS =
      Map.ofEntries(
          entry(7, new Layout("DILocation", "#line #column @scope inlinedAt")),
          entry(13, new Layout("DISubrange", "count")),
          entry(ENUMERATOR, new Layout("DIEnumerator", "- name")),
          entry(15, new Layout("DIBasicType", "#tag name ?size - #encoding", 2)),
          entry(16, new Layout("DIFile", "filename directory")),
          entry(17, new Layout("DIDerivedType", TYPE, 2)),
          entry(18, new Layout("DICompositeType", TYPE + "elements", 4)),
          entry(19, new Layout("DISubroutineType", "#flags types")),
          entry(
              20,
              new Layout("DICompileUnit", "#language file producer - - - - #emissionKind enums")),
          entry(
              21,
              new Layout(
                  "DISubprogram",
                  "scope name linkageName file #line type #scopeLine - #spFlags - #flags unit - -"
                      + " retainedNodes")),
          entry(22, new Layout("DILexicalBlock", "scope file #line #column")),
          entry(23, new Layout("DILexicalBlockFile", "scope file")),
          entry(24, new Layout("DINamespace", "scope name")),
          entry(
              27,
              new Layout("DIGlobalVariable", "scope name linkageName file #line type #isLocal")),
          entry(28, new Layout("DILocalVariable", "scope name file #line type #arg #flags")),
          entry(EXPRESSION, new Layout("DIExpression", "-")),
          entry(37, new Layout("DIGlobalVariableExpression", "var expr")));

  private DebugNodes() {}

  /** A node for a record, with no fields yet. */
  static DebugNode empty(Entry entry) {
    Layout layout = LAYOUTS.get(entry.code());
    return layout == null ? DebugNode.NONE : new DebugNode(layout.kind());
  }

  /**
   * Gives a node the fields that its record is long enough to have.
   *
   * @param metadata gives the string, the number or the node of a reference that counts from 1
   */
  static void fill(DebugNode node, Entry entry, LongFunction<Object> metadata) {
    Layout layout = LAYOUTS.get(entry.code());
    for (int at = 1; at < entry.remaining(); at++) {
      long operand = entry.get(at);
      if (entry.code() == EXPRESSION) {
        node.add(operand);
      } else if (layout != null && at <= layout.fields().size()) {
        String field = layout.fields().get(at - 1);
        boolean isReference = (entry.get(0) & layout.sizeFlag()) != 0;
        switch (field.charAt(0)) {
          case '-' -> {}
          case '#' -> node.set(field.substring(1), operand);
          case '@' -> node.set(field.substring(1), metadata.apply(operand + 1));
          case '?' -> node.set(field.substring(1), isReference ? metadata.apply(operand) : operand);
          default -> node.set(field, metadata.apply(operand));
        }
      }
    }
    if (entry.code() == ENUMERATOR && entry.remaining() > 3) {
      enumerator(node, entry);
    }
  }

  /** The record has its flags, a width in bits, its name, and then its value in signed words. */
  private static void enumerator(DebugNode node, Entry entry) {
    boolean isUnsigned = (entry.get(0) & 2) != 0;
    long unused = Math.max(0, Long.SIZE - entry.get(1));
    long value = Entry.signed(entry.get(3));
    node.set("isUnsigned", isUnsigned ? 1L : 0L);
    node.set("value", isUnsigned ? value : value << unused >> unused);
  }
}
