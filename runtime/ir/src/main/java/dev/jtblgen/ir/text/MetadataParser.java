package dev.jtblgen.ir.text;

import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.internal.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads metadata. Debug information is kept apart from it, by {@link DebugParser}. */
final class MetadataParser {
  // (address, variable, expression, location), and an assignment has a value in place of the
  // address, with an identifier, the address and a second expression before the location.
  private static final int DECLARATION_OPERANDS = 4;
  private static final int ASSIGNMENT_OPERANDS = 7;
  private static final int ASSIGNED_ADDRESS = 4;

  private final Lexer lexer;
  private final Outline outline;
  private final ConstantParser constants;
  private final Map<String, Metadata.Node> nodes;
  private final DebugParser debugInfo;
  private final Set<String> defined = new HashSet<>();

  MetadataParser(Lexer lexer, SharedTables tables, ConstantParser constants) {
    this.lexer = lexer;
    this.outline = tables.outline;
    this.nodes = tables.nodes;
    this.constants = constants;
    this.debugInfo = new DebugParser(lexer, tables);
  }

  /** Reads {@code !0 = ...} or {@code !name = ...}. */
  void definition(IrModule module) {
    Name name = Name.take(lexer);
    lexer.expect('=');
    if (name.numbered()) {
      numbered(name);
      return;
    }
    List<Metadata.Node> list = module.namedMetadata().getOrDefault(name.text(), new ArrayList<>());
    lexer.expect('!');
    lexer.expect('{');
    if (!lexer.is('}')) {
      do {
        Metadata.Node node = node();
        if (node != null) {
          list.add(node);
        }
      } while (lexer.accept(','));
    }
    lexer.expect('}');
    if (!list.isEmpty()) {
      module.namedMetadata().put(name.text(), list);
    }
  }

  private void numbered(Name name) {
    if (!defined.add(name.text())) {
      throw lexer.error(name.offset(), "redefinition of '!" + name.text() + "'");
    }
    boolean distinct = lexer.accept("distinct");
    if (lexer.is(Lexer.Kind.METADATA) && !lexer.isNumbered()) {
      skipDebugNode();
    } else {
      Metadata.Node node = numberedNode(name.text());
      node.setDistinct(distinct);
      tuple(node);
    }
  }

  /** Reads {@code !kind !node}. */
  void attachment(Definition owner) {
    if (lexer.isNumbered()) {
      throw lexer.expected("a kind of metadata");
    }
    String kind = lexer.take(Lexer.Kind.METADATA, "a kind of metadata");
    if (owner instanceof Instruction instruction && kind.equals("dbg")) {
      instruction.setDebugLocation(DebugLocation.of(debugInfo.peek()));
    } else if (kind.equals("dbg")) {
      owner.addDebugInfo(debugInfo.peek());
    }
    Metadata.Node node = node();
    if (owner.metadata().size() == Limits.ATTACHMENTS) {
      throw lexer.error("nothing may have over " + Limits.ATTACHMENTS + " kinds of metadata");
    }
    if (node != null) {
      owner.setMetadata(kind, node);
    }
  }

  /**
   * Reads the arguments of a declaration or an assignment, as a record or as a call, and tells the
   * local address among them which variable it holds.
   */
  void declaration(Function<Name, @Nullable Definition> locals) {
    int start = lexer.offset();
    lexer.parenthesized();
    int end = lexer.offset();
    List<Object> operands = new ArrayList<>(List.of(DebugNode.NONE));
    int depth = 0;
    for (lexer.seek(start); lexer.offset() < end; lexer.advance()) {
      depth += lexer.is('(') ? 1 : lexer.is(')') ? -1 : 0;
      if (depth == 1 && lexer.is(',')) {
        operands.add(DebugNode.NONE);
      } else if (depth == 1 && lexer.is(Lexer.Kind.METADATA)) {
        operands.set(operands.size() - 1, debugInfo.peek());
      } else if (depth == 1 && lexer.is(Lexer.Kind.LOCAL)) {
        Definition local = locals.apply(Name.at(lexer));
        operands.set(operands.size() - 1, local == null ? DebugNode.NONE : local);
      }
    }
    // A call has its location as an attachment.
    if (lexer.accept(',') && lexer.is(Lexer.Kind.METADATA) && lexer.take().equals("dbg")) {
      operands.add(debugInfo.peek());
    }
    lexer.seek(end);
    boolean isAssignment = operands.size() == ASSIGNMENT_OPERANDS;
    if ((isAssignment || operands.size() == DECLARATION_OPERANDS)
        && operands.get(isAssignment ? ASSIGNED_ADDRESS : 0) instanceof Definition address
        && operands.get(1) instanceof DebugNode variable
        && operands.get(2) instanceof DebugNode expression
        && operands.get(operands.size() - 1) instanceof DebugNode location) {
      address.declare(variable, expression, location);
    }
  }

  /** Reads any metadata; null stands for debug information. */
  @Nullable Metadata metadata() {
    if (lexer.accept("null")) {
      return Metadata.Absent.NULL;
    }
    if (lexer.is('!') && lexer.peek() == '"') {
      lexer.advance();
      return new Metadata.Text(lexer.string());
    }
    return lexer.is('!') || lexer.is(Lexer.Kind.METADATA)
        ? node()
        : new Metadata.Literal(constants.typed());
  }

  private Metadata.@Nullable Node node() {
    if (!lexer.is(Lexer.Kind.METADATA)) {
      return tuple(new Metadata.Node());
    }
    if (!lexer.isNumbered()) {
      skipDebugNode();
      return null;
    }
    boolean debug = outline.debugNodes.containsKey(lexer.text());
    if (!debug && !outline.tuples.containsKey(lexer.text())) {
      throw lexer.error("use of the undefined metadata '!" + lexer.text() + "'");
    }
    String number = lexer.take();
    return debug ? null : numberedNode(number);
  }

  private void skipDebugNode() {
    if (!lexer.text().startsWith("DI") && !lexer.text().equals("GenericDINode")) {
      throw lexer.expected("a metadata node");
    }
    lexer.advance();
    lexer.parenthesized();
  }

  private Metadata.Node numberedNode(String number) {
    Metadata.Node node = nodes.get(number);
    if (node == null) {
      node = new Metadata.Node();
      nodes.put(number, node);
    }
    return node;
  }

  private Metadata.Node tuple(Metadata.Node node) {
    node.setPosition(lexer.position());
    if (!lexer.accept('!')) {
      throw lexer.expected("a metadata node");
    }
    lexer.expect('{');
    lexer.enter();
    if (!lexer.is('}')) {
      do {
        Metadata element = metadata();
        if (element != null) {
          node.elements().add(element);
        }
      } while (lexer.accept(','));
    }
    lexer.leave();
    lexer.expect('}');
    return node;
  }
}
