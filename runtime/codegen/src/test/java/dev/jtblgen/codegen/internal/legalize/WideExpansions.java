package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.UDIV;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Expander;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.NodeFactory;
import dev.jtblgen.mc.select.Operation;
import java.util.function.Function;

/** The few expansions that the legalizer's own rules for wide integers rely on. */
final class WideExpansions extends GraphBuilder {
  private final NodeFactory factory;
  private final GraphNode root;
  private final GraphNode x;
  private final GraphNode y;

  private WideExpansions(NodeFactory factory, GraphNode root) {
    this.factory = factory;
    this.root = root;
    this.x = root.operand(0);
    this.y = root.operand(1);
  }

  static SmallTarget addTo(SmallTarget target) {
    return target
        .expanding(Operation.FSHL, rule(WideExpansions::funnel))
        .expanding(Operation.MULHU, rule(WideExpansions::highHalf))
        .expanding(Operation.UMAX, rule(WideExpansions::maximum))
        .expanding(Operation.UREM, rule(WideExpansions::remainder));
  }

  private static Expander.Rule rule(Function<WideExpansions, GraphNode> body) {
    return (node, factory) -> body.apply(new WideExpansions(factory, (GraphNode) node));
  }

  @Override
  public GraphNode build(GraphNode draft) {
    return (GraphNode)
        factory.node(draft.operation(), draft.type(), draft.operands().toArray(Node[]::new));
  }

  private GraphNode funnel() {
    int last = x.type().bits() - 1;
    GraphNode amount = apply(AND, root.operand(2), last);
    GraphNode rest = apply(SRL, apply(SRL, y, 1), apply(Operation.XOR, amount, last));
    return apply(OR, apply(SHL, x, amount), rest);
  }

  private GraphNode highHalf() {
    GraphNode first = apply(ADD, apply(MUL, high(x), low(y)), high(apply(MUL, low(x), low(y))));
    GraphNode second = apply(ADD, apply(MUL, low(x), high(y)), low(first));
    return apply(ADD, apply(ADD, apply(MUL, high(x), high(y)), high(first)), high(second));
  }

  private GraphNode maximum() {
    return select(compare(Condition.SETULT, x, y), y, x);
  }

  private GraphNode remainder() {
    return apply(SUB, x, apply(MUL, apply(UDIV, x, y), y));
  }

  private GraphNode low(GraphNode value) {
    return apply(AND, value, high(constant(value.type(), -1)));
  }

  private GraphNode high(GraphNode value) {
    return apply(SRL, value, value.type().bits() / 2);
  }
}
