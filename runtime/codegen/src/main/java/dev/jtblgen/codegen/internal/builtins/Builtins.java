package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.codegen.internal.transform.Accuracy;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pass that replaces the calls of built-ins. Short operations are expanded inline; the longer
 * ones become calls of internal functions, one for each scalar type.
 */
public final class Builtins {
  private static final String NATIVE = "jtblgen.native";

  private final Routines routines;

  private Builtins(IrModule module, boolean hasDoubles) {
    this.routines = new Routines(module, hasDoubles);
  }

  /** Rewrites a verified module in place. */
  public static void expand(IrModule module, boolean hasDoubles, boolean knowsOpenCl) {
    Builtins pass = new Builtins(module, hasDoubles);
    for (IrFunction function : module.functions()) {
      if (!function.isDeclaration()) {
        pass.expandRemainders(function);
      } else if (function.isIntrinsic()) {
        pass.expandIntrinsic(function);
      } else if (knowsOpenCl && function.hasUses() && function.name().startsWith("_Z")) {
        pass.expandMangled(function);
      }
    }
  }

  /** Whether this is the call of an intrinsic that the pass would replace. */
  public static boolean expands(Instruction call) {
    return MathIntrinsics.fits(call.intrinsicFamily(), call.signature());
  }

  /** Makes the pass leave such a call, or a {@code frem}, as it is. */
  public static void leaveToPatterns(Instruction instruction) {
    instruction.setMetadata(NATIVE, new Metadata.Node(new Metadata.Literal(Constant.TRUE)));
  }

  private void replace(Instruction old, String name, List<Value> operands) {
    if (!old.metadata().containsKey(NATIVE)) {
      MathIntrinsics.replace(old, name, operands, routines);
    }
  }

  private void expandRemainders(IrFunction function) {
    for (Instruction instruction : function.instructions(Opcode.FREM)) {
      replace(instruction, "fmod", instruction.operands());
    }
  }

  private void expandIntrinsic(IrFunction callee) {
    String family = callee.intrinsicFamily();
    if (MathIntrinsics.fits(family, callee.signature())) {
      for (Instruction call : calls(callee)) {
        replace(call, family, call.arguments());
      }
    }
  }

  private void expandMangled(IrFunction callee) {
    Demangler.Prototype prototype = Demangler.read(callee.name()).orElse(null);
    if (prototype == null) {
      return;
    }
    List<SourceType> types = prototype.types();
    if (types == null) {
      if (prototype.name().startsWith("async_") || prototype.name().startsWith("wait_")) {
        AsyncCopies.expand(prototype, calls(callee), routines);
      }
      return;
    }
    Overload overload = find(prototype.name(), types);
    if (overload == null || !fits(callee.signature(), overload.result(), types)) {
      return;
    }
    for (Instruction call : calls(callee)) {
      Code code = Code.before(call, routines);
      List<Term> result = overload.expansion().apply(new Call(code, types, call.arguments()));
      if (prototype.name().equals("sqrt") && Accuracy.allowsEstimate(call)) {
        result.forEach(Term::estimated);
      }
      if (result.isEmpty()) {
        call.erase();
      } else {
        call.replaceWith(code.join(call.type(), result));
      }
    }
  }

  private static @Nullable Overload find(String name, List<SourceType> types) {
    if (name.startsWith("get_") || name.startsWith("atom")) {
      // Nearly every kernel calls these, so they are answered before the classes below are loaded.
      return null;
    }
    if (name.startsWith("convert_")) {
      return Conversions.find(name, types);
    }
    if (name.startsWith("shuffle")) {
      return Shuffles.find(name, types);
    }
    if (name.startsWith("vload") || name.startsWith("vstore")) {
      return VectorAccess.find(name, types);
    }
    if (name.equals("prefetch")) {
      return AsyncCopies.prefetch(types);
    }
    Overloads forms = new Overloads(types);
    Overload found = RelationalBuiltins.find(name, forms);
    if (found != null) {
      return found;
    }
    if (!forms.first().element().isFloating()) {
      return IntegerBuiltins.find(name, forms);
    }
    found = MathBuiltins.find(name, forms);
    return found != null ? found : GeometricBuiltins.find(name, forms);
  }

  private static boolean fits(
      Type.Function signature, @Nullable SourceType result, List<SourceType> parameters) {
    boolean fits =
        !signature.variadic()
            && signature.parameters().size() == parameters.size()
            && (result == null
                ? signature.result() == Type.VOID
                : result.isPassedAs(signature.result()));
    for (int index = 0; fits && index < parameters.size(); index++) {
      fits = parameters.get(index).isPassedAs(signature.parameters().get(index));
    }
    return fits;
  }

  /** The direct calls that agree with the declaration. */
  private static List<Instruction> calls(IrFunction callee) {
    List<Instruction> calls = new ArrayList<>();
    for (Use use : callee.uses()) {
      Instruction user = use.user();
      if (user.is(Opcode.CALL) && use.index() == 0 && user.signature().equals(callee.signature())) {
        calls.add(user);
      }
    }
    return calls;
  }
}
