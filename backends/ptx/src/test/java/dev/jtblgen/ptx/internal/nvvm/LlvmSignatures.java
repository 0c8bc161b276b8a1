package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ptx.internal.nvvm.Declared.Parameter;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives an intrinsic the types that it has in LLVM 22, where the description has only their size.
 */
final class LlvmSignatures {
  private LlvmSignatures() {}

  static Declared of(Declared intrinsic) {
    String name = intrinsic.name();
    List<String> results = new ArrayList<>(intrinsic.results());
    results.replaceAll(type -> restore(name, type, -1));
    List<Parameter> parameters = new ArrayList<>();
    for (Parameter each : intrinsic.parameters()) {
      String type = restore(name, each.type(), parameters.size());
      parameters.add(new Parameter(type, each.constant(), each.isFixed()));
    }
    return new Declared(name, results, parameters, intrinsic.processor(), intrinsic.version());
  }

  /** The position of a result is -1. */
  private static String restore(String name, String type, int position) {
    boolean isAddress = type.equals("i64") && name.matches(".*(isspacep|mapa|getctarank).*");
    if (isAddress || type.equals("ptr")) {
      return "ptr addrspace(" + spaceOf(name, position) + ")";
    }
    String narrow = name.contains("bf16") ? "bfloat" : "half";
    if (name.contains(".mma.")) {
      return type.equals("i32") && name.endsWith("f32.f32") ? "<2 x half>" : type;
    }
    if (!name.contains("f16")) {
      return type;
    }
    if (type.equals("i32")) {
      return "<2 x " + narrow + ">";
    }
    return type.equals("i16") && !name.contains(".to.") ? narrow : type;
  }

  private static int spaceOf(String name, int position) {
    if (name.contains("isspacep")) {
      return 0;
    }
    if (name.contains("shared.cluster")) {
      return position < 0 ? 7 : 3;
    }
    if (name.contains(".shared") && position == 0) {
      return 3;
    }
    if (name.contains(".local")) {
      return 5;
    }
    return name.contains(".global") ? 1 : 0;
  }
}
