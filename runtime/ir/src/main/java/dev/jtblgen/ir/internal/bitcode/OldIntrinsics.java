package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Before LLVM 7, as in libdevice, {@code memcpy}, {@code memmove} and {@code memset} took the
 * alignment as their fourth argument. Now it is an attribute of the pointers.
 */
final class OldIntrinsics {
  private static final int ALIGNMENT = 3;

  private OldIntrinsics() {}

  static boolean takesAlignment(String name, Type.Function signature) {
    return signature.parameters().size() == 5
        && (name.startsWith("llvm.memcpy.p")
            || name.startsWith("llvm.memmove.p")
            || name.startsWith("llvm.memset.p"));
  }

  static Type.Function upgrade(Type.Function signature) {
    return new Type.Function(signature.result(), withoutAlignment(signature.parameters()), false);
  }

  static CallAttributes upgrade(CallAttributes old) {
    return new CallAttributes(
        old.convention(), old.function(), old.result(), withoutAlignment(old.parameters()));
  }

  /** The attributes of a call, with the alignment that its arguments give. */
  static CallAttributes upgrade(CallAttributes old, List<Value> arguments) {
    CallAttributes attributes = upgrade(old);
    long bytes = arguments.get(ALIGNMENT) instanceof Constant.Int number ? number.signedLong() : 0;
    for (int i = 0; i < 2 && bytes != 0; i++) {
      if (arguments.get(i).type() instanceof Type.Pointer) {
        String value = AttributeSpellings.argument("align", bytes);
        var align = new Attributes.Attribute("align", value, null, false);
        attributes = attributes.withParameter(i, attributes.parameter(i).with(align));
      }
    }
    return attributes;
  }

  static <T> List<T> withoutAlignment(List<T> old) {
    List<T> rest = new ArrayList<>(old);
    rest.remove(ALIGNMENT);
    return rest;
  }
}
