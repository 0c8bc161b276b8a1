package dev.jtblgen.codegen.internal.firmware;

import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives thread-local variables their storage. Constant expressions must have been lowered. */
final class ThreadLocals {
  enum Model {
    /** At a fixed distance from the thread pointer, as in ELF's local-exec model. */
    BY_THREAD_POINTER,
    /** Found by the library, as libgcc's emulation does. */
    EMULATED,
    /** There is one thread, so they are ordinary variables. */
    PLAIN
  }

  private ThreadLocals() {}

  static boolean isThreadLocal(Global global) {
    return global.property(Global.Property.THREAD_LOCAL) != null;
  }

  static void run(ModuleContext context, Model model) {
    for (Global global : context.module().globals()) {
      if (!isThreadLocal(global)) {
        continue;
      }
      if (model == Model.PLAIN) {
        global.removeProperty(Global.Property.THREAD_LOCAL);
      } else if (model == Model.EMULATED) {
        emulate(context, global);
      } else if (global instanceof GlobalVariable variable && !variable.isDeclaration()) {
        chooseSection(context, variable);
      }
    }
  }

  /** Assemblers know these sections to be thread-local by their names. */
  private static void chooseSection(ModuleContext context, GlobalVariable variable) {
    String stated = variable.property(Global.Property.SECTION);
    if (stated == null) {
      variable.setProperty(Global.Property.SECTION, isZero(context, variable) ? ".tbss" : ".tdata");
    } else if (!stated.matches("\\.t(bss|data)(\\..*)?")) {
      throw new IrException(
          variable.position(), "the section of a thread-local variable must be .tdata or .tbss");
    }
  }

  private static boolean isZero(ModuleContext context, GlobalVariable variable) {
    return InitialData.of(variable, context.layout()).startOfFinalZeros() == 0;
  }

  private static void emulate(ModuleContext context, Global global) {
    if (!(global instanceof GlobalVariable variable)) {
      throw new IrException(global.position(), "an emulated thread-local variable has no alias");
    }
    GlobalVariable control = controlOf(context, variable);
    // The entries of a phi for one predecessor must stay equal.
    Map<BasicBlock, Value> atEnds = new HashMap<>();
    for (Use use : variable.uses()) {
      Instruction user = use.user();
      Value address =
          user.is(Opcode.PHI)
              ? atEnds.computeIfAbsent(
                  user.incomingBlock(use.index() / 2),
                  from -> find(context, control, from.terminator()))
              : find(context, control, user);
      user.setOperand(use.index(), address);
    }
    context.module().remove(variable);
  }

  private static Value find(ModuleContext context, GlobalVariable control, Instruction before) {
    return Routines.call(
        context, IrBuilder.before(before), "__emutls_get_address", Type.PTR, List.of(control));
  }

  /**
   * Makes libgcc's control variable: the size, the alignment, a word for the library's use, and the
   * address of the initial value.
   */
  private static GlobalVariable controlOf(ModuleContext context, GlobalVariable variable) {
    Type.Int word = new Type.Int(context.layout().pointer().bits());
    Type type = Type.Struct.of(word, word, Type.PTR, Type.PTR);
    GlobalVariable control = beside(context, variable, "__emutls_v.", type);
    if (!variable.isDeclaration()) {
      Constant start = Constant.zero(Type.PTR);
      if (!isZero(context, variable)) {
        GlobalVariable template = beside(context, variable, "__emutls_t.", variable.valueType());
        template.setInitializer(variable.initializer());
        template.setConstant(true);
        start = template;
      }
      Constant size = Constant.Int.of(word, context.layout().sizeOf(variable));
      Constant alignment = Constant.Int.of(word, context.layout().alignmentOf(variable));
      control.setInitializer(
          new Constant.Aggregate(type, List.of(size, alignment, Constant.zero(Type.PTR), start)));
    }
    return control;
  }

  private static GlobalVariable beside(
      ModuleContext context, GlobalVariable variable, String prefix, Type type) {
    GlobalVariable added = new GlobalVariable(prefix + variable.name(), type, 0);
    added.copyPropertiesFrom(variable);
    added.removeProperty(Global.Property.THREAD_LOCAL);
    added.removeProperty(Global.Property.SECTION);
    added.setAlignment(0);
    // A debugger would show this object's bytes as the value of the variable.
    added.setDebugInfo(List.of());
    if (added.linkage() == Linkage.COMMON) {
      added.setLinkage(Linkage.WEAK);
    }
    return context.module().add(added);
  }
}
