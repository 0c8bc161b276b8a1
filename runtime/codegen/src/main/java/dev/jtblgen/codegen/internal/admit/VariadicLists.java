package dev.jtblgen.codegen.internal.admit;

import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a target lays out variable arguments. clang writes {@code va_arg} out as plain IR, so a
 * module works only if it expects the same layout.
 *
 * @param slotBytes the least room that an argument takes
 * @param mostAlignment the greatest alignment that an argument gets
 * @param structureOf if the list is a structure, the architectures that have the same; empty if it
 *     is one pointer
 */
public record VariadicLists(int slotBytes, long mostAlignment, List<String> structureOf) {
  /** The systems on which every architecture's {@code va_list} is a pointer. */
  private static final String POINTERS =
      ".*-(windows|mingw|cygwin|uefi|aix).*|(aarch64|arm64).*(apple|darwin).*";

  /** The triples whose {@code va_list} is a structure. */
  private static final String STRUCTURES =
      "(?!.*(windows|mingw|cygwin|uefi))"
          + "(x86_64|amd64|(?!.*(apple|darwin))(aarch64|arm64)|s390x|systemz|xtensa"
          + "|(?!.*aix)(powerpc|ppc)(le|32|spe)?(?![a-z0-9])|hexagon.*musl).*";

  /** Refuses a module that starts, copies or reads a list of another layout. */
  public void check(IrModule module) {
    Instruction start = firstUse(module);
    String triple = module.triple();
    if (start == null || triple.isEmpty()) {
      return;
    }
    String difference = null;
    String remedy = "";
    if (!structureOf.isEmpty()) {
      if (triple.matches(POINTERS) || !structureOf.contains(triple.split("-", -1)[0])) {
        difference =
            "is not the structure of "
                + String.join(" or ", structureOf)
                + ", which the target has";
      }
    } else if (triple.matches(STRUCTURES)) {
      difference = "is a structure, and the target's is a pointer";
    } else if (!fitsSlots(module)) {
      difference = "has slots of another size than the target's";
    } else if (expectedAlignment(module) > mostAlignment) {
      difference = "aligns its arguments more than the target does";
      remedy =
          ("let the StackAlignment be %d and start the Arguments with"
                  + " CCIfVarArg<CCAssignToStack<%d, 0>>, or ")
              .formatted(expectedAlignment(module), slotBytes);
    }
    if (difference != null) {
      throw new IrException(
          start.position(),
          "the va_list of %s %s; %sgive clang a --target that is more like this one"
              .formatted(triple, difference, remedy));
    }
  }

  /**
   * Whether the module's argument slots suit the target. C promotes each argument to whole slots.
   * If the module's slots have at most four bytes, they are also whole slots of a narrower target.
   */
  private boolean fitsSlots(IrModule module) {
    if (module.dataLayout().isEmpty()) {
      return true;
    }
    long expected =
        AddressSpaces.ofLanguage(module.triple()).isPresent()
            ? Integer.BYTES
            : DataLayout.parse(module.dataLayout()).storeSize(Type.PTR);
    return expected == slotBytes || (expected > slotBytes && expected <= Integer.BYTES);
  }

  /** clang rounds the list's pointer up with {@code llvm.ptrmask}. */
  private static long expectedAlignment(IrModule module) {
    long most = 1;
    for (IrFunction function : module.functions()) {
      for (Use use :
          function.intrinsicFamily().equals("ptrmask") ? function.uses() : List.<Use>of()) {
        if (use.index() == 0
            && use.user().isCall()
            && use.user().operand(2) instanceof Constant.Int mask
            && -mask.signedLong() > most
            && mayRoundListUp(use.user().operand(1))) {
          most = -mask.signedLong();
        }
      }
    }
    return most;
  }

  /**
   * Whether masking a pointer may be a step of {@code va_arg}. That step first adds to the list's
   * pointer, so it never masks a parameter or a loaded pointer directly. An offset from either may
   * be the step, because a list can be passed on and stored.
   */
  private static boolean mayRoundListUp(Value masked) {
    return !(masked instanceof Parameter
        || (masked instanceof Instruction load && load.is(Opcode.LOAD))
        || pointsIntoKnownObjects(masked));
  }

  /** Whether a pointer comes only from constants, allocas and calls such as {@code malloc}. */
  private static boolean pointsIntoKnownObjects(Value pointer) {
    Set<Instruction> seen = new HashSet<>();
    Deque<Value> work = new ArrayDeque<>(List.of(pointer));
    while (!work.isEmpty()) {
      Value value = work.pop();
      if (value instanceof Constant) {
        continue;
      }
      if (!(value instanceof Instruction source)) {
        return false;
      }
      if (source.is(Opcode.GETELEMENTPTR) || source.is(Opcode.PHI) || source.is(Opcode.SELECT)) {
        if (seen.add(source)) {
          for (Value operand : source.operands()) {
            if (operand.type() instanceof Type.Pointer || operand.type().equals(source.type())) {
              work.push(operand);
            }
          }
        }
      } else if (!source.is(Opcode.ALLOCA)
          && !(source.isCall() && source.attributes().result().has("noalias"))) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Instruction firstUse(IrModule module) {
    Instruction found = firstCall(module, "va_start");
    found = found == null ? firstCall(module, "va_copy") : found;
    for (IrFunction function : structureOf.isEmpty() ? List.<IrFunction>of() : module.functions()) {
      for (Instruction each : function.instructions(Opcode.VA_ARG)) {
        found = found == null ? each : found;
      }
    }
    return found;
  }

  private static @Nullable Instruction firstCall(IrModule module, String family) {
    for (IrFunction function : module.functions()) {
      if (function.intrinsicFamily().equals(family) && function.hasUses()) {
        return function.uses().get(0).user();
      }
    }
    return null;
  }
}
