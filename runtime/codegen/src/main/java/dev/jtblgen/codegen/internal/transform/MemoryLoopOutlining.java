package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Outlines the loops of memcpy, memmove and memset into functions of the module, where several
 * places would have the same loop. That saves as much code as a library routine would, and needs no
 * library.
 */
public final class MemoryLoopOutlining {
  /** A call and its arguments take about as many bytes as this many loads and stores. */
  private static final int MOST_ACCESSES_FOR_SIZE = 8;

  private static final String OUTLINED_LOOP = "jtblgen-outlined-loop";

  /**
   * What tells one loop from another.
   *
   * @param lengthBits how many bits of the length count, which is at most those of a pointer
   */
  private record Shape(String family, int alignment, int lengthBits) {}

  private final IrModule module;
  private final DataLayout layout;
  private final int word;
  private final int widestUnaligned;

  /** Both sizes are in bytes: that of a register, and the most that one access moves anywhere. */
  public MemoryLoopOutlining(IrModule module, DataLayout layout, int word, int widestUnaligned) {
    this.module = module;
    this.layout = layout;
    this.word = word;
    this.widestUnaligned = widestUnaligned;
  }

  /** Code in a section of its own may run while the other code cannot be reached. */
  static boolean keepsItsLoops(IrFunction function) {
    return function.property(Global.Property.SECTION) != null || function.hasAttribute("naked");
  }

  /** Whether an instruction calls one of the functions that this pass defines. */
  static boolean callsOutlinedLoop(Instruction instruction) {
    IrFunction callee = instruction.calledFunction();
    return callee != null && callee.hasAttribute(OUTLINED_LOOP);
  }

  public void run() {
    Map<Shape, List<MemoryOperation>> places = new LinkedHashMap<>();
    for (IrFunction function : module.functions()) {
      if (keepsItsLoops(function)) {
        continue;
      }
      for (Instruction call : function.instructions(Opcode.CALL)) {
        MemoryOperation operation = MemoryOperation.of(call);
        if (operation != null && operation.isPlain() && isLong(operation, function)) {
          int lengthBits =
              Math.min(((Type.Int) operation.length().type()).bits(), layout.pointerBits(0));
          Shape shape = new Shape(call.intrinsicFamily(), alignment(operation), lengthBits);
          places.computeIfAbsent(shape, it -> new ArrayList<>()).add(operation);
        }
      }
    }
    places.forEach(
        (shape, operations) -> {
          if (operations.size() > 1) {
            IrFunction routine = define(shape, operations.get(0));
            if (operations.stream()
                .allMatch(it -> it.call().block().function().isOptimizedForSize())) {
              routine.setAttributes(routine.attributes().withKeyword("optsize"));
            }
            operations.forEach(each -> call(routine, each));
          }
        });
  }

  private boolean isLong(MemoryOperation operation, IrFunction function) {
    int accessesOfEach = operation.kind() == MemoryOperation.Kind.FILL ? 1 : 2;
    return !(operation.length() instanceof Constant)
        || (function.isOptimizedForSize()
            && operation.knownLength() / alignment(operation) * accessesOfEach
                > MOST_ACCESSES_FOR_SIZE);
  }

  /**
   * The alignment of both addresses, limited to the range in which it decides the width of the
   * accesses.
   */
  private int alignment(MemoryOperation operation) {
    long known = Math.min(operation.destinationAlignment(), operation.sourceAlignment());
    return (int) Math.min(word, Math.max(known, widestUnaligned));
  }

  private IrFunction define(Shape shape, MemoryOperation model) {
    Type length = layout.pointerInteger(0);
    String name = module.unusedName("__" + shape.family() + "_by_" + shape.alignment());
    IrFunction routine =
        new IrFunction(
            name,
            Type.Function.of(Type.VOID, Type.PTR, model.source().type(), length),
            layout.programAddressSpace());
    routine.setLinkage(Linkage.INTERNAL);
    routine.setAttributes(CallAttributes.NONE.withKeyword("nounwind").withKeyword(OUTLINED_LOOP));
    IrBuilder builder = new IrBuilder(module.add(routine).addBlock("entry"));
    List<Value> arguments = new ArrayList<>(routine.arguments());
    arguments.set(2, builder.resize(arguments.get(2), model.length().type(), false));
    arguments.add(Constant.FALSE);
    // Up to the widest unaligned access, the call sites guarantee no alignment.
    Attributes aligned =
        Attributes.NONE.withAlignment(shape.alignment() > widestUnaligned ? shape.alignment() : 1);
    CallAttributes attributes = CallAttributes.NONE.withParameter(0, aligned);
    builder
        .call(model.call().signature(), model.call().callee(), arguments)
        .setAttributes(
            model.kind() == MemoryOperation.Kind.FILL
                ? attributes
                : attributes.withParameter(1, aligned));
    builder.returnVoid();
    return routine;
  }

  private void call(IrFunction routine, MemoryOperation operation) {
    IrBuilder builder = IrBuilder.before(operation.call());
    Value length = builder.resize(operation.length(), layout.pointerInteger(0), false);
    Instruction call = builder.call(routine, operation.destination(), operation.source(), length);
    call.setAttributes(CallAttributes.NONE.withKeyword(InliningPolicy.KEEP_CALL));
    call.setDebugLocation(operation.call().debugLocation());
    operation.call().erase();
  }
}
