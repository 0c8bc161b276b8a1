package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Value;

/**
 * Aligns the variables that are copied or filled, so that the work is done in words.
 *
 * @param word the alignment to reach, in bytes
 */
public record CopyAlignment(DataLayout layout, long word) {
  /** Changes globals, so it must not run on two functions at once. */
  public void run(IrFunction function) {
    for (Instruction call : function.instructions(Opcode.CALL)) {
      MemoryOperation operation = MemoryOperation.of(call);
      if (operation != null
          && operation.isPlain()
          && (operation.knownLength() < 0 || operation.knownLength() >= word)) {
        align(call, 0);
        if (operation.kind() != MemoryOperation.Kind.FILL) {
          align(call, 1);
        }
      }
    }
  }

  private void align(Instruction call, int parameter) {
    CallAttributes attributes = call.attributes();
    Attributes stated = attributes.parameter(parameter);
    if (stated.alignment() < word && raise(call.arguments().get(parameter))) {
      call.setAttributes(attributes.withParameter(parameter, stated.withAlignment(word)));
    }
  }

  private boolean raise(Value address) {
    if (address instanceof Instruction local && local.is(Opcode.ALLOCA)) {
      local.setAlignment(Math.max(word, layout.alignment(local)));
      return true;
    }
    if (address instanceof GlobalVariable variable && GlobalVariables.isFreelyPlaced(variable)) {
      variable.setAlignment(Math.max(word, layout.alignment(variable)));
      return true;
    }
    return false;
  }
}
