package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.machine.Directive;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Chooses the flags of the sections that a module names. An assembler wants one set for each. */
final class Sections {
  /** Assemblers give these their flags by name, and complain of others. */
  private static final Pattern WRITABLE =
      Pattern.compile("\\.(s?data|s?bss|(pre)?init_array|fini_array)(\\..*)?");

  private static final Pattern CODE = Pattern.compile("\\.(text(\\..*)?|init|fini)");
  private static final Pattern READ_ONLY = Pattern.compile("\\.rodata");
  private static final Pattern ZEROS = Pattern.compile("\\.s?bss(\\..*)?");

  private final Map<String, Directive> kinds = new HashMap<>();

  Sections(IrModule module) {
    for (Global global : module.globals()) {
      String name = global.property(Global.Property.SECTION);
      if (name != null && !global.isDeclaration()) {
        kinds.put(name, joined(global, name));
      }
    }
  }

  /** Constants may lie among code or among variables, but those two cannot mix. */
  private Directive joined(Global global, String name) {
    Directive known = kinds.getOrDefault(name, byName(name));
    if (global instanceof GlobalVariable variable && variable.isConstant()) {
      return known;
    }
    Directive needed =
        global instanceof IrFunction ? Directive.NAMED_CODE_SECTION : Directive.NAMED_DATA_SECTION;
    boolean isOpen =
        known == Directive.NAMED_READ_ONLY_SECTION && !READ_ONLY.matcher(name).matches();
    // A function that is copied to RAM is often put in a section such as .data.fast.
    boolean isOnlyNamed = !kinds.containsKey(name) && name.lastIndexOf('.') > 0;
    if (known != needed && !isOpen && !isOnlyNamed) {
      throw new IrException(
          global.position(),
          "the section '%s' cannot hold this, because it is not %s"
              .formatted(name, global instanceof IrFunction ? "executable" : "writable"));
    }
    return needed;
  }

  private static Directive byName(String name) {
    if (WRITABLE.matcher(name).matches()) {
      return Directive.NAMED_DATA_SECTION;
    }
    return CODE.matcher(name).matches()
        ? Directive.NAMED_CODE_SECTION
        : Directive.NAMED_READ_ONLY_SECTION;
  }

  /** The directive that enters a section. */
  Directive kindOf(String name) {
    return kinds.getOrDefault(name, Directive.NAMED_DATA_SECTION);
  }

  /** Whether a section has no bytes in the file. */
  static boolean holdsOnlyZeros(String name) {
    return ZEROS.matcher(name).matches();
  }
}
