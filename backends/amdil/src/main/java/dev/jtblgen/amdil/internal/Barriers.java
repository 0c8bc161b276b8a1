package dev.jtblgen.amdil.internal;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a kernel's barriers and fences mean for its metadata, its group size and its memories. */
final class Barriers {
  static final String COPIED =
      "a barrier occurs more than once, so a group is limited to one wavefront";

  private static final Pattern BARRIER = Pattern.compile("_Z\\d+(work_group_)?barrierj");
  private static final Pattern FENCE = Pattern.compile("_Z\\d+(read_|write_)?mem_fencej");

  private final List<Instruction> barriers = new ArrayList<>();
  private final List<Instruction> fences = new ArrayList<>();
  private boolean hasCopies;

  Barriers(List<IrFunction> functions, Subtarget subtarget, ModuleContext context) {
    for (IrFunction function : functions) {
      for (Instruction each : function.instructions()) {
        if (calls(each, BARRIER)) {
          barriers.add(each);
        } else if (calls(each, FENCE) || each.is(Opcode.FENCE)) {
          fences.add(each);
        }
      }
    }
    if (AmdilDevice.of(subtarget).support(Capability.BARRIER_DETECT) != Support.UNSUPPORTED) {
      findCopies(context);
    }
  }

  private static boolean calls(Instruction instruction, Pattern builtIn) {
    IrFunction callee = instruction.calledFunction();
    return callee != null && callee.isDeclaration() && builtIn.matcher(callee.name()).matches();
  }

  /**
   * Looks for a duplicated barrier. Two copies have the same position in the IR file, or the same
   * debug location if an earlier compiler made the copy.
   */
  private void findCopies(ModuleContext context) {
    Set<Object> places = new HashSet<>();
    for (Instruction barrier : barriers) {
      DebugLocation inSource = barrier.debugLocation();
      if ((barrier.position().isKnown() && !places.add(barrier.position()))
          || (inSource != null && !places.add(inSource))) {
        hasCopies = true;
        context.warn(barrier.position(), COPIED);
        return;
      }
    }
  }

  Optional<Instruction> first() {
    return barriers.stream().findFirst();
  }

  /** Whether {@code barrier_detect} found one barrier of the source twice. */
  boolean hasCopies() {
    return hasCopies;
  }

  /** Makes each barrier and fence order region memory too, for which OpenCL has no flag. */
  void orderRegionMemory(IrModule module) {
    IrFunction fence = module.declare("llvm.amdil.fence.region", Type.Function.of(Type.VOID));
    Stream.concat(barriers.stream(), fences.stream())
        .forEach(each -> IrBuilder.before(each).call(fence));
  }
}
