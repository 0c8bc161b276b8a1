package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.transform.DeadGlobals;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks a module before its pointers are widened. Its sizes and offsets were computed for the
 * narrow ones, so a pointer can grow only where it has a variable to itself.
 */
public final class WidenedPointers {
  private WidenedPointers() {}

  /** {@code cause} says what widens them. */
  public static void check(ModuleContext context, String cause) {
    String stated = context.module().dataLayout();
    if (stated.isEmpty()
        || DataLayout.parse(stated).sizeInBits(Type.PTR) >= context.layout().pointer().bits()) {
      return;
    }
    DeadGlobals.remove(context.module());
    List<Definition> suspects = new ArrayList<>();
    context.module().variables().stream()
        .filter(each -> !each.name().startsWith("llvm.") && hidesPointer(each.valueType()))
        .forEach(suspects::add);
    for (IrFunction function : context.module().functions()) {
      function.instructions().stream()
          .filter(WidenedPointers::dependsOnWidth)
          .forEach(suspects::add);
    }
    if (!suspects.isEmpty()) {
      throw new IrException(
          suspects.get(0).position(),
          "this depends on pointers having %s bits, and %s"
              .formatted(DataLayout.parse(stated).sizeInBits(Type.PTR), cause));
    }
  }

  private static boolean dependsOnWidth(Instruction instruction) {
    if (instruction.is(Opcode.INTTOPTR) || hidesPointer(instruction.elementType())) {
      return true;
    }
    if (instruction.pointerIndex() < 0) {
      return instruction.is(Opcode.GETELEMENTPTR)
          && instruction.elementType() instanceof Type.Pointer;
    }
    Type held = null;
    if (instruction.pointer() instanceof Instruction source && source.is(Opcode.ALLOCA)) {
      held = source.elementType();
    } else if (instruction.pointer() instanceof GlobalVariable variable) {
      held = variable.valueType();
    }
    Type moved = instruction.accessType();
    return hidesPointer(moved) || (moved instanceof Type.Pointer != held instanceof Type.Pointer);
  }

  /** Whether this is an array, struct or vector with a pointer in it. */
  private static boolean hidesPointer(Type type) {
    List<Type> members = List.of();
    if (type instanceof Type.Struct struct && Types.isSized(type)) {
      members = struct.fields();
    } else if (type instanceof Type.Array || type instanceof Type.Vector) {
      members = List.of(Types.member(type, 0));
    }
    return members.stream().anyMatch(each -> each instanceof Type.Pointer || hidesPointer(each));
  }
}
