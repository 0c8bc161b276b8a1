package dev.jtblgen.ir.link;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Compares the triples and data layouts of a module and a library. The linked module has only one
 * of each, so library code that depends on a difference is refused.
 */
final class TargetCompatibility {
  private final IrModule module;
  private final IrModule library;
  private final DataLayout ownLayout;
  private final DataLayout libraryLayout;
  private final boolean comparesLayouts;
  private final boolean comparesSpaces;
  private final Set<Type> checked = new HashSet<>();

  private TargetCompatibility(IrModule module, IrModule library) {
    this.module = module;
    this.library = library;
    ownLayout = DataLayout.parse(module.dataLayout());
    libraryLayout = DataLayout.parse(library.dataLayout());
    comparesLayouts = differ(module.dataLayout(), library.dataLayout());
    comparesSpaces = differ(family(module.triple()), family(library.triple()));
  }

  /** An empty triple or layout means the target's own, so it differs from nothing. */
  private static boolean differ(String own, String other) {
    return !own.isEmpty() && !other.isEmpty() && !own.equals(other);
  }

  /** The architecture, without the width of its pointers. */
  private static String family(String triple) {
    int dash = triple.indexOf('-');
    String architecture = dash < 0 ? triple : triple.substring(0, dash);
    return architecture.endsWith("64") || architecture.endsWith("32")
        ? architecture.substring(0, architecture.length() - 2)
        : architecture;
  }

  /**
   * Gives a module the triple and the layout that it lacks. Those of libdevice name no particular
   * machine, so they are not taken.
   */
  static void adopt(IrModule module, IrModule library) {
    if (library.triple().endsWith("-gpulibs")) {
      return;
    }
    if (module.triple().isEmpty()) {
      module.setTriple(library.triple());
      module.setPosition(IrModule.Header.TRIPLE, library.position(IrModule.Header.TRIPLE));
    }
    if (module.dataLayout().isEmpty()) {
      module.setDataLayout(library.dataLayout());
      module.setPosition(
          IrModule.Header.DATA_LAYOUT, library.position(IrModule.Header.DATA_LAYOUT));
    }
  }

  /** Checks the verified copies of a library's globals. */
  static void check(
      IrModule module, IrModule library, Collection<Global> copies, List<String> warnings) {
    TargetCompatibility comparison = new TargetCompatibility(module, library);
    if (copies.isEmpty() || !(comparison.comparesLayouts || comparison.comparesSpaces)) {
      return;
    }
    comparison.checkHeaders(warnings);
    for (Global copy : copies) {
      comparison.checkSpace(copy, copy.type());
      if (copy instanceof GlobalVariable && !copy.name().startsWith("llvm.")) {
        comparison.checkLayout(copy, copy.valueType());
      } else if (copy instanceof IrFunction function) {
        comparison.checkBody(function);
      }
    }
  }

  private void checkHeaders(List<String> warnings) {
    if (comparesLayouts && ownLayout.isBigEndian() != libraryLayout.isBigEndian()) {
      throw Conflicts.between(
          library.position(IrModule.Header.DATA_LAYOUT),
          "the data layout is " + order(libraryLayout),
          module.position(IrModule.Header.DATA_LAYOUT),
          order(ownLayout));
    }
    if (comparesSpaces) {
      String reason =
          Conflicts.describe(
              "the triple is '" + library.triple() + "'",
              module.position(IrModule.Header.TRIPLE),
              "'" + module.triple() + "'");
      warnings.add(library.position(IrModule.Header.TRIPLE).render("warning", reason));
    }
  }

  private static String order(DataLayout layout) {
    return layout.isBigEndian() ? "big-endian" : "little-endian";
  }

  private void checkBody(IrFunction function) {
    for (Parameter argument : function.arguments()) {
      Type passed = argument.attributes().type("byval");
      checkLayout(function, passed == null ? Type.VOID : passed);
    }
    for (Instruction each : function.instructions()) {
      if (each.pointerIndex() >= 0) {
        checkLayout(each, each.accessType());
      } else if (!each.isCall()) {
        checkLayout(each, each.elementType());
      }
      checkSpace(each, each.type());
      for (Value operand : each.operands()) {
        checkOperand(each, operand);
      }
    }
  }

  private void checkOperand(Instruction user, Value operand) {
    checkSpace(user, operand.type());
    if (operand instanceof Constant.Expression expression) {
      checkLayout(user, expression.elementType());
      for (Constant inner : expression.operands()) {
        checkOperand(user, inner);
      }
    }
  }

  /** Every GPU's triple has global memory in space 1, and a group's own memory in space 3. */
  private void checkSpace(Definition user, Type type) {
    if (comparesSpaces && type.scalar() instanceof Type.Pointer pointer) {
      int space = pointer.addressSpace();
      if (space != 0 && space != 1 && space != 3) {
        throw new IrException(
            user.position(),
            "address space %d of '%s' has another meaning for the module's triple, '%s'"
                .formatted(space, library.triple(), module.triple()));
      }
    }
  }

  private void checkLayout(Definition user, Type type) {
    if (!comparesLayouts || !checked.add(type) || !ownLayout.isSized(type)) {
      return;
    }
    if (type instanceof Type.Array array) {
      checkLayout(user, array.element());
    } else if (type instanceof Type.Struct struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        checkLayout(user, struct.fields().get(i));
        String field = "field " + i + " of '" + (struct.name().isEmpty() ? "{...}" : type) + "'";
        checkEqual(
            user, field + " is at byte ", libraryLayout.offset(type, i), ownLayout.offset(type, i));
      }
    }
    long size = libraryLayout.allocationSize(type);
    if (size != ownLayout.allocationSize(type)) {
      checkEqual(user, "the size of '" + type + "' is ", size, ownLayout.allocationSize(type));
    }
  }

  private void checkEqual(Definition user, String claim, long here, long there) {
    if (here != there) {
      throw Conflicts.between(
          user.position(),
          claim + here,
          module.position(IrModule.Header.DATA_LAYOUT),
          there + " with the data layout");
    }
  }
}
