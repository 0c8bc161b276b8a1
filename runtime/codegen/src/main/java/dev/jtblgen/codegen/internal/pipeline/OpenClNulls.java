package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.transform.ConstantExpressions;
import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.HiddenNulls;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps OpenCL's promises about null: it converts to the null of any address space, and no object
 * is there. From version 2.0, {@code NULL} itself is a generic pointer.
 */
final class OpenClNulls {
  private OpenClNulls() {}

  /** A back end that reserves null converts no addresses, and lays out memory around null. */
  static void keep(ModuleContext context, boolean reservesNull) {
    IrModule module = context.module();
    List<Instruction> casts = new ArrayList<>();
    for (IrFunction function : module.functions()) {
      for (Instruction cast : function.instructions(Opcode.ADDRSPACECAST)) {
        if (cast.operand(0) instanceof Constant.Null) {
          cast.replaceWith(Constant.zero(cast.type()));
        } else {
          casts.add(cast);
        }
      }
    }
    if (reservesNull) {
      return;
    }
    Set<Type> compared = new HashSet<>();
    Set<Type> passed = new HashSet<>();
    for (IrFunction function : module.functions()) {
      for (Instruction user : function.instructions()) {
        for (int index = 0; index < user.operandCount(); index++) {
          if (user.operand(index) instanceof Constant.Null zero) {
            (user.is(Opcode.ICMP) ? compared : passed).add(zero.type());
          }
        }
      }
    }
    passed.addAll(HiddenNulls.comparedIn(module.functions()));
    AddressSpaces spaces = context.layout().spaces();
    Type global = new Type.Pointer(spaces.numberOf(AddressSpace.GLOBAL));
    for (Instruction cast : casts) {
      // A conversion adds a base to any address but a global one.
      Value source = cast.operand(0);
      boolean isGlobal = cast.type().equals(global) || source.type().equals(global);
      if (!isGlobal && passed.contains(source.type()) && mayBeNull(source)) {
        testForNull(cast);
      }
    }
    Type shared = new Type.Pointer(spaces.numberOf(AddressSpace.SHARED));
    if (compared.contains(shared) || passed.contains(shared)) {
      moveOffNull(context, shared);
    }
  }

  private static boolean mayBeNull(Value pointer) {
    return pointer instanceof Instruction source
        ? !source.is(Opcode.ALLOCA) && !source.is(Opcode.GETELEMENTPTR)
        : pointer instanceof Parameter argument && !argument.function().convention().isKernel();
  }

  private static void testForNull(Instruction cast) {
    Value source = cast.operand(0);
    IrBuilder builder = IrBuilder.before(cast);
    Value isNull = builder.compare(Predicate.EQ, source, Constant.zero(source.type()));
    Value converted = builder.cast(Opcode.ADDRSPACECAST, source, cast.type());
    cast.replaceWith(builder.select(isNull, Constant.zero(cast.type()), converted));
  }

  /**
   * Shared memory may start at the address 0, and any variable may come first. So each whose
   * address could meet null gets padding in front.
   */
  private static void moveOffNull(ModuleContext context, Type shared) {
    IrModule module = context.module();
    Map<GlobalVariable, Constant> moved = new HashMap<>();
    for (GlobalVariable old : module.variables()) {
      if (old.type().equals(shared)
          && !old.isDeclaration()
          && InitialData.isUndefined(old.initializer())
          && !isOnlyAccessed(old)) {
        long padding = context.layout().alignmentOf(old);
        Type type = new Type.Array(padding + context.layout().sizeOf(old), Type.I8);
        GlobalVariable padded = new GlobalVariable(old.name(), type, old.addressSpace());
        padded.copyPropertiesFrom(old);
        padded.setAlignment(padding);
        padded.setPosition(old.position());
        padded.setInitializer(new Constant.Undef(type));
        module.remove(old);
        List<Constant> operands = List.of(module.add(padded), Constant.Int.of(Type.I32, padding));
        moved.put(
            old,
            new Constant.Expression(
                Opcode.GETELEMENTPTR, shared, operands, Set.of(), Type.I8, null));
      }
    }
    if (!moved.isEmpty()) {
      module.replaceGlobals(moved);
      module.functions().forEach(ConstantExpressions::lower);
    }
  }

  private static boolean isOnlyAccessed(GlobalVariable variable) {
    Set<Definition> seen = new HashSet<>();
    Deque<Definition> pointers = new ArrayDeque<>(List.of(variable));
    while (!pointers.isEmpty()) {
      for (Use use : pointers.pop().uses()) {
        if (!use.user().is(Opcode.GETELEMENTPTR)) {
          if (use.user().pointerIndex() != use.index()) {
            return false;
          }
        } else if (seen.add(use.user())) {
          pointers.push(use.user());
        }
      }
    }
    return true;
  }
}
