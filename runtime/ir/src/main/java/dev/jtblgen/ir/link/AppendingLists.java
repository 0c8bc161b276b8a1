package dev.jtblgen.ir.link;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The arrays with the linkage {@code appending}, such as {@code @llvm.used}. */
final class AppendingLists {
  /**
   * Joining a list expands it element by element, and a short {@code zeroinitializer} can stand for
   * any number of elements.
   */
  private static final long LONGEST = 1 << 20;

  private AppendingLists() {}

  /** What {@code @llvm.used} names: globals that something outside the IR refers to by name. */
  static Set<Global> usedBy(List<Global> copies) {
    Set<Global> used = new HashSet<>();
    for (Global copy : copies) {
      if (copy.name().equals("llvm.used") && copy instanceof GlobalVariable list) {
        for (Constant element : elements(list)) {
          if (Addresses.base(element) instanceof Global global) {
            used.add(global);
          }
        }
      }
    }
    return used;
  }

  /**
   * Joins the lists of one name, in {@code added} and in the module. The joined list takes the
   * place of its parts in {@code added}, and is their replacement.
   */
  static void join(IrModule module, List<Global> added, Map<Global, Constant> replacements) {
    Map<String, List<Global>> byName = new LinkedHashMap<>();
    for (Global copy : added) {
      if (copy.linkage() == Linkage.APPENDING) {
        byName.computeIfAbsent(copy.name(), unused -> new ArrayList<>()).add(copy);
      }
    }
    for (List<Global> parts : byName.values()) {
      Global own = module.global(parts.get(0).name());
      if (own != null && !own.linkage().isLocal()) {
        parts.add(0, own);
      }
      if (parts.size() > 1) {
        GlobalVariable joined = joined(parts);
        added.removeAll(parts);
        added.add(joined);
        for (Global part : parts) {
          replacements.put(part, joined);
        }
      }
    }
  }

  private static GlobalVariable joined(List<Global> parts) {
    Global last = parts.get(parts.size() - 1);
    List<Constant> elements = new ArrayList<>();
    for (Global part : parts) {
      if (!describe(part).equals(describe(last))) {
        throw Conflicts.between(
            part.position(),
            "'" + part + "' is " + describe(part),
            last.position(),
            describe(last));
      }
      elements.addAll(elements(part));
    }
    Type type = new Type.Array(elements.size(), Types.member(last.valueType(), 0));
    GlobalVariable joined = new GlobalVariable(last.name(), type, last.addressSpace());
    joined.copyPropertiesFrom(last);
    joined.setConstant(((GlobalVariable) last).isConstant());
    joined.setInitializer(new Constant.Aggregate(type, elements));
    return joined;
  }

  /** All that the parts of a list must agree on. */
  private static String describe(Global global) {
    if (global.linkage() != Linkage.APPENDING
        || !(global.valueType() instanceof Type.Array array)) {
      return "no appending array";
    }
    return "a list of '" + array.element() + "' in address space " + global.addressSpace();
  }

  private static List<Constant> elements(Global list) {
    Constant whole = list instanceof GlobalVariable variable ? variable.initializer() : null;
    if (whole == null
        || whole instanceof Constant.Expression
        || !(whole.type() instanceof Type.Array array)
        || array.length() > LONGEST) {
      throw new IrException(
          list.position(), "'" + list + "' must be an array of at most " + LONGEST + " elements");
    }
    List<Constant> elements = new ArrayList<>();
    for (int i = 0; i < array.length(); i++) {
      elements.add(requireNonNull(Constant.member(whole, i)));
    }
    return elements;
  }
}
