package dev.jtblgen.ptx.internal;

import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The names of frames, labels and parameters in the output, and the renaming of invalid symbols.
 */
final class Symbols {
  static final String FRAME = "__local_depot";
  static final String LABEL_PREFIX = "$L__BB";
  static final String RESULT = "func_retval0";
  static final String CALL_RESULT = "retval0";

  private static final Pattern VALID = Pattern.compile("[A-Za-z][\\w$]*|[_$][\\w$]+");
  private static final Pattern RESERVED =
      Pattern.compile(
          "__local_depot|\\$L__BB\\d+|(func_)?retval0|param\\d+|.*_param_\\d+|prototype|WARP_SZ"
              + "|A7|function_name|inlined_at");

  private Symbols() {}

  static String parameter(IrFunction function, int index) {
    return function.name() + "_param_" + index;
  }

  static String argument(int index) {
    return "param" + index;
  }

  /**
   * Renames the globals whose names are invalid or reserved in PTX. If another module could link to
   * such a global, it is an error.
   */
  static void makeValid(IrModule module) {
    Map<String, Integer> nextNumbers = new HashMap<>();
    for (Global global : module.globals()) {
      String name = global.name();
      boolean isIntrinsic = global instanceof IrFunction function && function.isIntrinsic();
      if (isIntrinsic || (VALID.matcher(name).matches() && !RESERVED.matcher(name).matches())) {
        continue;
      }
      if (!global.linkage().isLocal() && !name.isEmpty()) {
        throw new IrException(global.position(), "'" + name + "' cannot be a name in PTX");
      }
      String stem = "_$_" + name.replaceAll("\\W", "_") + "$";
      int number = nextNumbers.getOrDefault(stem, 0);
      while (module.global(stem + number) != null) {
        number++;
      }
      global.setName(stem + number);
      nextNumbers.put(stem, number + 1);
    }
  }
}
