package dev.jtblgen.ir.verify;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.List;
import java.util.Set;

/** Checks that the attributes which decide how a value is passed suit its type. */
final class AttributeRules {
  private static final Set<String> FOR_POINTERS =
      Set.of(
          "byval", "byref", "sret", "inalloca", "noalias", "nonnull", "dereferenceable", "align");

  private AttributeRules() {}

  static void check(
      DataLayout layout,
      Definition owner,
      CallAttributes attributes,
      Type result,
      List<? extends Value> arguments) {
    check(layout, owner, attributes.result(), result);
    for (int i = 0; i < arguments.size(); i++) {
      check(layout, owner, attributes.parameter(i), arguments.get(i).type());
    }
  }

  private static void check(DataLayout layout, Definition owner, Attributes attributes, Type type) {
    for (Attributes.Attribute attribute : attributes.all()) {
      String name = attribute.quoted() ? "" : attribute.name();
      boolean extension = name.equals("signext") || name.equals("zeroext");
      if ((extension && !(type.scalar() instanceof Type.Int))
          || (FOR_POINTERS.contains(name) && !(type.scalar() instanceof Type.Pointer))) {
        throw Verifier.fault(owner, "'" + name + "' does not apply to the type '" + type + "'");
      }
      if (name.equals("signext") && attributes.has("zeroext")) {
        throw Verifier.fault(owner, "a value cannot be both 'signext' and 'zeroext'");
      }
      Type pointee = attribute.type();
      if (name.equals("byval")
          && !(type instanceof Type.Pointer && pointee != null && layout.isSized(pointee))) {
        throw Verifier.fault(owner, "'byval' needs a pointer to a type that has a size");
      }
    }
  }
}
