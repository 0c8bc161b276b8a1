package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The internal functions that one module has been given, each written on its first use. */
final class Routines {
  /** Lets the optimizer share and drop calls. */
  private static final Attributes PURE = Attributes.of("nounwind", "readnone", "willreturn");

  private final IrModule module;
  private final boolean hasDoubles;
  private final Map<String, IrFunction> written = new HashMap<>();

  Routines(IrModule module, boolean hasDoubles) {
    this.module = module;
    this.hasDoubles = hasDoubles;
  }

  /** Whether the target computes with doubles, rather than demoting or refusing them. */
  boolean hasDoubles() {
    return hasDoubles;
  }

  IrFunction intrinsic(String name, Type.Function signature) {
    return module.declare(name, signature);
  }

  /**
   * The routine for operands of these types, whose result has the type of the first. A refusal of
   * anything in it is reported at {@code place}.
   */
  IrFunction routine(
      String name, List<Numeric> types, Position place, Function<List<Term>, Term> body) {
    String key = "__jtblgen_" + name + "_" + types.get(0).suffix();
    IrFunction function = written.get(key);
    if (function != null) {
      return function;
    }
    String symbol = key;
    while (module.global(symbol) != null) {
      symbol += "_";
    }
    Type[] parameters = types.stream().map(Numeric::type).toArray(Type[]::new);
    function = module.add(new IrFunction(symbol, Type.Function.of(parameters[0], parameters)));
    function.setLinkage(Linkage.INTERNAL);
    function.setAttributes(CallAttributes.NONE.withFunction(PURE));
    function.setPosition(place);
    written.put(key, function);

    IrBuilder builder = new IrBuilder(function.addBlock(""));
    builder.setPosition(place);
    Code code = new Code(this, builder, place);
    List<Term> operands = new ArrayList<>();
    for (int index = 0; index < types.size(); index++) {
      operands.add(new Term(code, types.get(index), function.arguments().get(index)));
    }
    builder.returnValue(body.apply(operands).value());
    return function;
  }
}
