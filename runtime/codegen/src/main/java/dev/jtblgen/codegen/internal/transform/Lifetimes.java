package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The calls of {@code llvm.lifetime.start} and {@code llvm.lifetime.end}. After {@link #normalize},
 * each names an alloca of the frame directly, and speaks of the whole alloca. An alloca that has a
 * start is dead until then, and any other is always alive.
 */
final class Lifetimes {
  private Lifetimes() {}

  static boolean isMarker(Instruction instruction) {
    return isStart(instruction) || instruction.intrinsicFamily().equals("lifetime.end");
  }

  static boolean isStart(Instruction instruction) {
    return instruction.intrinsicFamily().equals("lifetime.start");
  }

  static List<Instruction> markersIn(IrFunction function) {
    List<Instruction> markers = new ArrayList<>();
    for (Instruction call : function.instructions(Opcode.CALL)) {
      if (isMarker(call)) {
        markers.add(call);
      }
    }
    return markers;
  }

  /** Before LLVM 22, a size comes before the pointer. */
  static Value subjectOf(Instruction marker) {
    return marker.operand(marker.signature().parameters().size());
  }

  /** Drops the markers that cannot be relied on, or all if they are not to be kept. */
  static void normalize(IrFunction function, DataLayout layout, boolean keeps) {
    List<Instruction> markers = markersIn(function);
    Set<Value> partlyMarked = new HashSet<>();
    boolean isReliable = keeps;
    for (Instruction marker : markers) {
      Value subject = withoutCasts(subjectOf(marker));
      marker.setOperand(marker.signature().parameters().size(), subject);
      if (!isAlloca(subject)) {
        // Through a pointer that is chosen at run time, any alloca may come alive.
        isReliable &= subject instanceof Constant || !isStart(marker);
      } else if (!coversAll(marker, (Instruction) subject, layout)) {
        partlyMarked.add(subject);
      }
    }
    for (Instruction marker : markers) {
      Value subject = subjectOf(marker);
      if (!isReliable || !isAlloca(subject) || partlyMarked.contains(subject)) {
        marker.erase();
      }
    }
  }

  private static boolean isAlloca(Value value) {
    return value instanceof Instruction instruction && instruction.is(Opcode.ALLOCA);
  }

  private static Value withoutCasts(Value pointer) {
    Value current = pointer;
    while (current instanceof Instruction cast && cast.is(Opcode.BITCAST)) {
      current = cast.operand(0);
    }
    return current;
  }

  private static boolean coversAll(Instruction marker, Instruction alloca, DataLayout layout) {
    return Allocas.isInFrame(alloca)
        && (marker.signature().parameters().size() == 1
            || (marker.operand(1) instanceof Constant.Int size
                && (size.isAllOnes() || size.signedLong() >= Allocas.sizeOf(alloca, layout))));
  }

  static boolean hasStart(Instruction alloca) {
    for (Use use : alloca.uses()) {
      if (isStart(use.user())) {
        return true;
      }
    }
    return false;
  }

  /** Adds a marker, in the form that the module already has. {@code event} is start or end. */
  static void mark(IrModule module, IrBuilder builder, String event, Instruction alloca) {
    String name = "llvm.lifetime." + event + ".p" + ((Type.Pointer) alloca.type()).addressSpace();
    IrFunction declared = module.function(name);
    boolean takesSize = declared != null && declared.arguments().size() == 2;
    builder.call(
        module,
        name,
        Type.VOID,
        takesSize ? List.of(Constant.Int.of(Type.I64, -1), alloca) : List.of(alloca));
  }
}
