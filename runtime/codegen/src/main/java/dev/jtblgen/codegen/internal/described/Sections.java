package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.stream.Section;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Chooses the flags of the sections that a module names. An assembler wants one set for each. */
final class Sections {
  /** Assemblers give these their flags by name, and complain of others. */
  private static final Pattern WRITABLE =
      Pattern.compile("\\.([st]?data|[st]?bss|(pre)?init_array|fini_array)(\\..*)?");

  private static final Pattern CODE = Pattern.compile("\\.(text(\\..*)?|init|fini)");

  private static final Pattern ZEROS = Pattern.compile("\\.[st]?bss(\\..*)?");

  private final Map<String, Section.Kind> kinds = new HashMap<>();
  private final Symbols symbols;
  private final UniqueSections own;

  Sections(IrModule module, Symbols symbols, UniqueSections own) {
    this.symbols = symbols;
    this.own = own;
    for (Global global : module.globals()) {
      String name = global.property(Global.Property.SECTION);
      if (name != null && !global.isDeclaration()) {
        kinds.put(name, joined(global, name));
      }
    }
  }

  /** Constants may lie among code or among variables, but those two cannot mix. */
  private Section.Kind joined(Global global, String name) {
    Section.Kind known = kinds.getOrDefault(name, byName(name));
    if (global instanceof GlobalVariable variable && variable.isConstant()) {
      return known;
    }
    Section.Kind needed = global instanceof IrFunction ? Section.Kind.CODE : Section.Kind.DATA;
    boolean isOpen = known == Section.Kind.READ_ONLY && !name.equals(".rodata");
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

  private static Section.Kind byName(String name) {
    if (WRITABLE.matcher(name).matches()) {
      return Section.Kind.DATA;
    }
    return CODE.matcher(name).matches() ? Section.Kind.CODE : Section.Kind.READ_ONLY;
  }

  /** The section that a global names, or else one of the kind {@code usual}. */
  Section of(Global global, Section.Kind usual) {
    String name = global.property(Global.Property.SECTION);
    if (name == null) {
      return own.of(usual, symbols.of(global));
    }
    Section.Kind kind = kinds.getOrDefault(name, Section.Kind.DATA);
    return new Section(
        kind == Section.Kind.DATA && holdsOnlyZeros(name) ? Section.Kind.ZEROS : kind,
        Symbols.checked(name, global.position()));
  }

  /** Whether a section has no bytes in the file. */
  static boolean holdsOnlyZeros(String name) {
    return ZEROS.matcher(name).matches();
  }
}
