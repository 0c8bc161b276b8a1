package dev.jtblgen.ir.link;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.List;

/**
 * Makes the calls from one module fit a function of another. Each module has its own names for
 * structs, so a call may differ from its callee in those. Any other difference is a conflict.
 */
final class Signatures {
  /** Structs are rebuilt one member at a time, and no target takes a larger value. */
  private static final int MOST_MEMBERS = 1 << 16;

  private final Instruction call;
  private final IrFunction callee;
  private int members;

  private Signatures(Instruction call, IrFunction callee) {
    this.call = call;
    this.callee = callee;
  }

  /** Takes a function or an alias of a verified module. */
  static void reconcileCalls(Global called) {
    Constant target = called;
    while (target instanceof GlobalAlias alias) {
      target = alias.target();
    }
    // Two declarations may disagree, since a later linker or the target resolves them.
    if (!(target instanceof IrFunction callee) || callee.isDeclaration()) {
      return;
    }
    for (Use use : called.uses()) {
      if (use.index() == 0 && use.user().isAttached() && use.user().isCall()) {
        new Signatures(use.user(), callee).reconcile();
      }
    }
  }

  private void reconcile() {
    Type.Function wanted = callee.signature();
    if (!call.signature().equals(wanted) && !canBeRebuilt()) {
      throw conflict("as '" + call.signature() + "'", "'" + wanted + "'");
    }
    for (Parameter parameter : callee.arguments()) {
      Type passed = call.attributes().parameter(parameter.index()).type("byval");
      Type taken = parameter.attributes().type("byval");
      if (passed != null && (taken == null || !isAlike(passed, taken))) {
        throw conflict(
            "with 'byval(" + passed + ")' on argument " + (parameter.index() + 1),
            taken == null ? "a plain pointer" : "'byval(" + taken + ")'");
      }
    }
    if (!call.signature().equals(wanted)) {
      rebuild();
    }
  }

  private IrException conflict(String use, String definition) {
    return Conflicts.between(
        call.position(),
        "'" + callee + "' is called " + use,
        callee.position(),
        "is defined with " + definition);
  }

  /** C calls a function that has no prototype as a variadic one. */
  private boolean canBeRebuilt() {
    Type.Function wanted = callee.signature();
    List<Value> arguments = call.arguments();
    int fixed = wanted.parameters().size();
    boolean fits =
        call.is(Opcode.CALL)
            && isAlike(call.type(), wanted.result())
            && (wanted.variadic()
                ? call.signature().variadic() && arguments.size() >= fixed
                : arguments.size() == fixed);
    for (int i = 0; fits && i < fixed; i++) {
      fits = isAlike(arguments.get(i).type(), wanted.parameters().get(i));
    }
    return fits;
  }

  private boolean isAlike(Type left, Type right) {
    if (left.equals(right)) {
      return true;
    }
    if (Types.memberCount(left) != Types.memberCount(right)) {
      return false;
    }
    if (left instanceof Type.Array first && right instanceof Type.Array second) {
      return isAlike(first.element(), second.element());
    }
    if (!(left instanceof Type.Struct first && right instanceof Type.Struct second)) {
      return false;
    }
    count();
    boolean isAlike = first.packed() == second.packed();
    for (int i = 0; isAlike && i < first.fields().size(); i++) {
      isAlike = isAlike(first.fields().get(i), second.fields().get(i));
    }
    return isAlike;
  }

  private void count() {
    if (++members > MOST_MEMBERS) {
      throw new IrException(call.position(), "this call passes a value that is too large");
    }
  }

  private void rebuild() {
    Type.Function wanted = callee.signature();
    List<Value> operands = call.operands();
    for (int i = 0; i < wanted.parameters().size(); i++) {
      operands.set(i + 1, convert(operands.get(i + 1), wanted.parameters().get(i)));
    }
    Instruction fitting = call.copy(wanted.result(), operands);
    fitting.setElementType(wanted);
    fitting.moveBefore(call);
    call.replaceWith(convert(fitting, call.type()));
  }

  private Value convert(Value value, Type type) {
    if (value.type().equals(type)) {
      return value;
    }
    Value whole = new Constant.Poison(type);
    for (int i = 0; i < Types.memberCount(type); i++) {
      count();
      Value member = insert(Opcode.EXTRACTVALUE, Types.member(value.type(), i), i, value);
      whole = insert(Opcode.INSERTVALUE, type, i, whole, convert(member, Types.member(type, i)));
    }
    return whole;
  }

  private Value insert(Opcode opcode, Type type, int index, Value... operands) {
    Instruction instruction = new Instruction(opcode, type, List.of(operands));
    instruction.setIndices(List.of(index));
    instruction.setPosition(call.position());
    instruction.setDebugLocation(call.debugLocation());
    instruction.moveBefore(call);
    return instruction;
  }
}
