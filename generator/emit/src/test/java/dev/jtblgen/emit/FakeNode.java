package dev.jtblgen.emit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Builds graphs for generated selectors. A node answers only what it was given. */
public final class FakeNode {
  private FakeNode() {}

  public static Node node(Operation operation, ValueType type, Node... operands) {
    return with(Map.of(), operation, type, operands);
  }

  /** A value in a register. */
  public static Node value(String name, ValueType type) {
    return with(Map.of("name", name), Operation.READ_VARIABLE, type);
  }

  public static Node constant(ValueType type, long value) {
    return with(Map.of("value", value, "name", "c" + value), Operation.CONSTANT, type);
  }

  /** A node with further answers, by the name of the method that asks. */
  public static Node with(
      Map<String, Object> more, Operation operation, ValueType type, Node... operands) {
    Map<String, Object> answers =
        new HashMap<>(
            Map.of(
                "operation",
                operation,
                "type",
                type,
                "operandCount",
                operands.length,
                "canFoldInto",
                true,
                "name",
                operation.name()));
    answers.putAll(more);
    InvocationHandler handler =
        (self, method, arguments) -> {
          if (method.getName().equals("operand")) {
            return operands[(Integer) arguments[0]];
          }
          return method.isDefault()
              ? InvocationHandler.invokeDefault(self, method, arguments)
              : requireNonNull(answers.get(method.getName()), method.getName());
        };
    return (Node)
        Proxy.newProxyInstance(Node.class.getClassLoader(), new Class<?>[] {Node.class}, handler);
  }

  /** As a description would write it, with {@code #} before an immediate; "none" for null. */
  public static String show(Selection selection) {
    if (selection instanceof Selection.Instruction instruction) {
      return Stream.concat(
              Stream.of(instruction.opcode().name()),
              instruction.inputs().stream().map(FakeNode::show))
          .collect(joining(" ", "(", ")"));
    }
    if (selection instanceof Selection.Index index) {
      return index.index().name();
    }
    if (selection instanceof Selection.InClass in) {
      return in.registerClass().name();
    }
    if (selection instanceof Selection.Fixed fixed) {
      if (fixed.operand() instanceof MachineOperand.PhysicalRegister physical) {
        return physical.register().name();
      }
      return fixed.operand() instanceof MachineOperand.Symbolic address
          ? "@" + AsmStream.spell(address)
          : "#" + ((MachineOperand.Immediate) fixed.operand()).value();
    }
    return selection == null ? "none" : ((Node) selection).name();
  }
}
