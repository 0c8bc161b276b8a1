package dev.jtblgen.ir;

import dev.jtblgen.ir.internal.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value with an identity, a name and a list of the instructions that use it. Uses of a global by
 * constants and metadata are not in that list.
 */
public abstract sealed class Definition implements Value
    permits Parameter, BasicBlock, Global, Instruction {
  private String name = "";
  private Position position = Position.NONE;
  private Map<String, Metadata.Node> metadata = Map.of();
  private List<DebugNode> debugInfo = List.of();
  @Nullable Use firstUse;
  private @Nullable Use lastUse;
  private int useCount;
  int number = -1;

  Definition() {}

  /** The name without its sigil. A local value may have none, and need not have a unique one. */
  public final String name() {
    return name;
  }

  /** Renames the value. The empty string leaves a local one without a name. */
  public void setName(String name) {
    this.name = name;
  }

  /**
   * A dense index for per-function tables. Each argument, block and instruction of a function has a
   * distinct number below {@link IrFunction#numberLimit}, which it keeps until it is moved. A
   * global has -1, and so does a value that has never been in a function.
   */
  public final int number() {
    return number;
  }

  /** Where the value was read from, for diagnostics. */
  public final Position position() {
    return position;
  }

  public final void setPosition(Position position) {
    this.position = position;
  }

  /** The attached metadata by kind, such as {@code "range"}; unmodifiable. */
  public final Map<String, Metadata.Node> metadata() {
    return metadata;
  }

  /** Attaches a node, or with null removes one. */
  public final void setMetadata(String kind, Metadata.@Nullable Node node) {
    if (node != null && metadata.isEmpty()) {
      metadata = Map.of(kind, node);
      return;
    }
    Map<String, Metadata.Node> changed = new LinkedHashMap<>(metadata);
    if (node == null) {
      changed.remove(kind);
    } else {
      changed.put(kind, node);
    }
    metadata = Collections.unmodifiableMap(changed);
  }

  /**
   * The debug information of this value: a function's {@code !DISubprogram}, a variable's {@code
   * !DIGlobalVariableExpression}s, or the {@linkplain #declare declarations} of the variables at a
   * local address.
   */
  public final List<DebugNode> debugInfo() {
    return debugInfo;
  }

  /** Replaces the {@link #debugInfo}. */
  public final void setDebugInfo(List<DebugNode> nodes) {
    debugInfo = List.copyOf(nodes);
  }

  /** Adds to the {@link #debugInfo}, unless that list has reached the limit on attachments. */
  public final void addDebugInfo(DebugNode node) {
    if (node.exists() && debugInfo.size() < Limits.ATTACHMENTS) {
      debugInfo = Stream.concat(debugInfo.stream(), Stream.of(node)).toList();
    }
  }

  /**
   * Records that a source variable is at this address, after {@code expression} is applied. If one
   * variable is declared several times at one source location, the first declaration is kept.
   */
  public final void declare(DebugNode variable, DebugNode expression, DebugNode location) {
    for (DebugNode each : debugInfo) {
      if (each.node("var").equals(variable)
          && each.node("at").node("inlinedAt").equals(location.node("inlinedAt"))) {
        return;
      }
    }
    DebugNode node = new DebugNode(DebugNode.DECLARE);
    node.set("var", variable);
    node.set("expr", expression);
    node.set("at", location);
    addDebugInfo(node);
  }

  /** Takes the position and the metadata of another definition. */
  final void copyAnnotations(Definition original) {
    position = original.position;
    metadata = original.metadata;
    debugInfo = original.debugInfo;
  }

  /** A snapshot of the uses, oldest first. */
  public List<Use> uses() {
    List<Use> uses = new ArrayList<>(useCount);
    for (Use use = firstUse; use != null; use = use.next) {
      uses.add(use);
    }
    return uses;
  }

  /** How many operands are this value. */
  public final int useCount() {
    return useCount;
  }

  public final boolean hasUses() {
    return useCount > 0;
  }

  /** Makes every instruction that uses this value use another. */
  public final void replaceAllUsesWith(Value replacement) {
    if (!equals(replacement)) {
      while (firstUse != null) {
        firstUse.set(replacement);
      }
    }
  }

  void addUse(Use use) {
    use.previous = lastUse;
    use.next = null;
    if (lastUse == null) {
      firstUse = use;
    } else {
      lastUse.next = use;
    }
    lastUse = use;
    useCount++;
  }

  void removeUse(Use use) {
    if (use.previous == null) {
      firstUse = use.next;
    } else {
      use.previous.next = use.next;
    }
    if (use.next == null) {
      lastUse = use.previous;
    } else {
      use.next.previous = use.previous;
    }
    useCount--;
  }

  @Override
  public String toString() {
    return (this instanceof Global ? "@" : "%") + (name.isEmpty() ? "<unnamed>" : name);
  }
}
