package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.internal.Syntax;
import java.util.EnumSet;
import java.util.List;
import java.util.StringJoiner;

/** Prints instructions, one to a line. */
final class InstructionPrinter {
  private final ValuePrinter values;
  private final StringBuilder out;

  InstructionPrinter(ValuePrinter values, StringBuilder out) {
    this.values = values;
    this.out = out;
  }

  void print(Instruction instruction) {
    out.append("  ");
    if (instruction.type() != Type.VOID) {
      out.append(values.value(instruction)).append(" = ");
    }
    for (Flag tail : EnumSet.range(Flag.TAIL, Flag.NOTAIL)) {
      out.append(instruction.has(tail) ? Syntax.keyword(tail) + " " : "");
    }
    out.append(instruction.opcode().keyword());
    boolean plainAccess = instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE);
    out.append(plainAccess && instruction.atomicity().isAtomic() ? " atomic" : "");
    out.append(ValuePrinter.flags(instruction.flags()));
    String operands = operands(instruction);
    out.append(operands.isEmpty() ? "" : " ").append(operands);
    atomicity(instruction.atomicity());
    if (instruction.alignment() != 0) {
      out.append(", align ").append(instruction.alignment());
    }
    if (instruction.is(Opcode.ALLOCA) && !instruction.type().equals(Type.PTR)) {
      out.append(", addrspace(").append(((Type.Pointer) instruction.type()).addressSpace());
      out.append(')');
    }
    out.append(values.attachments(instruction, ", ")).append('\n');
  }

  private void atomicity(Atomicity atomicity) {
    if (!atomicity.scope().isEmpty()) {
      out.append(" syncscope(").append(Syntax.quote(atomicity.scope())).append(')');
    }
    for (var ordering : List.of(atomicity.ordering(), atomicity.failureOrdering())) {
      out.append(ordering == Atomicity.Ordering.NOT_ATOMIC ? "" : " " + Syntax.keyword(ordering));
    }
  }

  private String operands(Instruction instruction) {
    List<Value> operands = instruction.operands();
    String type = values.type(instruction.type());
    return switch (instruction.opcode()) {
      case RET -> operands.isEmpty() ? "void" : values.typed(operands);
      case SWITCH -> cases(operands);
      case INDIRECTBR ->
          values.typed(operands.get(0))
              + ", ["
              + values.typed(operands.subList(1, operands.size()))
              + "]";
      case CALL, CALLBR, INVOKE -> call(instruction);
      case SHUFFLEVECTOR -> values.typed(operands) + ", " + mask(instruction.indices());
      case EXTRACTVALUE, INSERTVALUE -> values.typed(operands) + path(instruction.indices());
      case ALLOCA ->
          values.type(instruction.elementType())
              + (operands.get(0).equals(Constant.Int.of(Type.I32, 1))
                  ? ""
                  : ", " + values.typed(operands));
      case LOAD -> type + ", " + values.typed(operands);
      case ATOMICRMW ->
          Syntax.keyword(instruction.atomicOperation()) + " " + values.typed(operands);
      case GETELEMENTPTR -> values.type(instruction.elementType()) + ", " + values.typed(operands);
      case ICMP, FCMP -> instruction.predicate().keyword() + " " + pair(operands);
      case PHI -> type + incoming(instruction);
      case VA_ARG -> values.typed(operands) + ", " + type;
      case LANDINGPAD -> type + clauses(instruction);
      default ->
          instruction.opcode().isBinary()
              ? pair(operands)
              : values.typed(operands) + (instruction.opcode().isCast() ? " to " + type : "");
    };
  }

  private String pair(List<Value> operands) {
    return values.typed(operands.get(0)) + ", " + values.value(operands.get(1));
  }

  private String cases(List<Value> operands) {
    StringBuilder text = new StringBuilder(values.typed(operands.subList(0, 2))).append(" [");
    for (int i = 2; i < operands.size(); i += 2) {
      text.append("\n    ").append(values.typed(operands.subList(i, i + 2)));
    }
    return text.append("\n  ]").toString();
  }

  private static String mask(List<Integer> lanes) {
    StringJoiner text = new StringJoiner(", ", "<" + lanes.size() + " x i32> <", ">");
    for (int lane : lanes) {
      text.add(lane < 0 ? "i32 poison" : "i32 " + lane);
    }
    return text.toString();
  }

  private static String path(List<Integer> indices) {
    StringBuilder text = new StringBuilder();
    for (int index : indices) {
      text.append(", ").append(index);
    }
    return text.toString();
  }

  private String incoming(Instruction phi) {
    StringJoiner text = new StringJoiner(",");
    for (int i = 0; i < phi.incomingCount(); i++) {
      String value = values.value(phi.incomingValue(i));
      text.add(" [ " + value + ", " + values.value(phi.incomingBlock(i)) + " ]");
    }
    return text.toString();
  }

  private String clauses(Instruction pad) {
    StringBuilder text = new StringBuilder(pad.has(Flag.CLEANUP) ? " cleanup" : "");
    for (Value clause : pad.operands()) {
      text.append(clause.type() instanceof Type.Array ? " filter " : " catch ");
      text.append(values.typed(clause));
    }
    return text.toString();
  }

  private String call(Instruction call) {
    CallAttributes attributes = call.attributes();
    StringBuilder text = new StringBuilder(values.conventionAndResult(attributes));
    if (call.callee().type() instanceof Type.Pointer pointer) {
      text.append((values.codeAddressSpace(pointer.addressSpace()) + " ").stripLeading());
    }
    text.append(values.type(call.signature().variadic() ? call.signature() : call.type()));
    StringJoiner arguments = new StringJoiner(", ", "(", ")");
    int index = 0;
    for (Value argument : call.arguments()) {
      String onArgument = values.attributes(attributes.parameter(index++));
      arguments.add(values.type(argument.type()) + onArgument + " " + values.value(argument));
    }
    text.append(' ').append(values.value(call.callee())).append(arguments);
    text.append(values.attributes(attributes.function()));
    List<Value> operands = call.operands();
    int next = index + 1;
    StringJoiner bundles = new StringJoiner(", ", " [ ", " ]").setEmptyValue("");
    for (Instruction.Bundle bundle : call.bundles()) {
      String members = values.typed(operands.subList(next, next + bundle.size()));
      bundles.add(Syntax.quote(bundle.tag()) + "(" + members + ")");
      next += bundle.size();
    }
    text.append(bundles);
    if (call.is(Opcode.INVOKE)) {
      text.append(" to ").append(values.typed(operands.get(next)));
      text.append(" unwind ").append(values.typed(operands.get(next + 1)));
    } else if (call.is(Opcode.CALLBR)) {
      text.append(" to ").append(values.typed(operands.get(next)));
      text.append(" [").append(values.typed(operands.subList(next + 1, operands.size())));
      text.append(']');
    }
    return text.toString();
  }
}
