package dev.jtblgen.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node of debug information, such as a {@code !DISubprogram}, with its fields under the names
 * that LangRef gives them. Keywords such as {@code DW_TAG_member} are held as their numbers.
 *
 * <p>Nodes form cycles, so they are compared by identity. Nothing has verified them: a field that
 * is absent, or is not what the caller asks for, gives an empty value.
 */
public final class DebugNode {
  /** Stands for {@code null}, and for a field that is absent. */
  public static final DebugNode NONE = new DebugNode("null");

  /** The kind of a plain list of nodes. */
  public static final String TUPLE = "tuple";

  /**
   * The kind that {@link Definition#declare} makes, with {@code var}, {@code expr} and {@code at}.
   */
  public static final String DECLARE = "declare";

  private final String kind;
  private final Map<String, Object> fields = new HashMap<>();
  private final List<Object> operands = new ArrayList<>();
  private @Nullable String path;

  /** A node that a reader is about to fill. */
  public DebugNode(String kind) {
    this.kind = kind;
  }

  /** A {@code !DILocation}. Outside inlined code, {@code inlinedAt} is {@link #NONE}. */
  public static DebugNode location(long line, long column, DebugNode scope, DebugNode inlinedAt) {
    DebugNode node = new DebugNode("DILocation");
    node.set("line", line);
    node.set("column", column);
    node.set("scope", scope);
    node.set("inlinedAt", inlinedAt);
    return node;
  }

  /** The word after the {@code !}, such as {@code DIFile}. */
  public String kind() {
    return kind;
  }

  /** Whether the node is of this kind. */
  public boolean is(String candidate) {
    return kind.equals(candidate);
  }

  /** Whether this is any node but {@link #NONE}. */
  public boolean exists() {
    return !equals(NONE);
  }

  /** For readers: sets a field to a {@code Long}, a {@code String} or a node. */
  public void set(String field, Object value) {
    fields.put(field, value);
  }

  /** For readers: appends an operand that has no name. */
  public void add(Object operand) {
    operands.add(operand);
  }

  /** A string, with one byte in each character. */
  public String text(String field) {
    return fields.get(field) instanceof String text ? text : "";
  }

  /** A number, a set of flags or a truth value; 0 if it is absent. */
  public long number(String field) {
    return fields.get(field) instanceof Long number ? number : 0;
  }

  /** Whether a field holds a number. */
  public boolean hasNumber(String field) {
    return fields.get(field) instanceof Long;
  }

  /** The node that a field names. */
  public DebugNode node(String field) {
    return fields.get(field) instanceof DebugNode node ? node : NONE;
  }

  /** The elements of a tuple. */
  public List<DebugNode> elements() {
    return operands.stream().map(it -> it instanceof DebugNode node ? node : NONE).toList();
  }

  /** The operations and operands of a {@code !DIExpression}. An unknown operation is -1. */
  public List<Long> numbers() {
    return operands.stream().map(it -> it instanceof Long number ? number : -1L).toList();
  }

  /** The path of the {@code file} field, or the empty string. */
  public String path() {
    DebugNode file = node("file");
    if (file.path == null) {
      // Every location in a file shares this string.
      file.path = DebugLocation.pathOf(file.text("directory"), file.text("filename"));
    }
    return file.path;
  }

  @Override
  public String toString() {
    return "!" + kind;
  }
}
