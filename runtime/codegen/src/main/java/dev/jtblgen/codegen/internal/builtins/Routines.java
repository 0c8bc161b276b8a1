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
import java.util.function.Consumer;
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

  IrFunction declare(String name, Type.Function signature) {
    return module.declare(name, signature);
  }

  /**
   * The routine for operands of these types, whose result has the type of the first. A refusal of
   * anything in it is reported at {@code place}.
   */
  IrFunction routine(
      String name, List<Numeric> types, Position place, Function<List<Term>, Term> body) {
    String key = name + "_" + types.get(0).suffix();
    IrFunction function = written.get(key);
    if (function != null) {
      return function;
    }
    Type[] parameters = types.stream().map(Numeric::type).toArray(Type[]::new);
    function = add(key, Type.Function.of(parameters[0], parameters), place);
    function.setAttributes(CallAttributes.NONE.withFunction(PURE));
    written.put(key, function);
    Code code = start(function);
    List<Term> operands = new ArrayList<>();
    for (int index = 0; index < types.size(); index++) {
      operands.add(new Term(code, types.get(index), function.arguments().get(index)));
    }
    code.builder().returnValue(body.apply(operands).value());
    return function;
  }

  /** A routine that has effects, and whose body returns by itself. */
  IrFunction procedure(String name, Type.Function signature, Position place, Consumer<Code> body) {
    String key = name + signature;
    IrFunction function = written.get(key);
    if (function == null) {
      function = add(name, signature, place);
      written.put(key, function);
      body.accept(start(function));
    }
    return function;
  }

  private IrFunction add(String name, Type.Function signature, Position place) {
    String symbol = module.unusedName("__jtblgen_" + name);
    IrFunction function = module.add(new IrFunction(symbol, signature));
    function.setLinkage(Linkage.INTERNAL);
    function.setPosition(place);
    return function;
  }

  Code start(IrFunction function) {
    IrBuilder builder = new IrBuilder(function.addBlock(""));
    builder.setPosition(function.position());
    return new Code(this, builder, function.position());
  }
}
