package dev.jtblgen.ir.verify;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.ir.internal.Syntax;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Checks types, control flow, dominance, linkage and the signatures of common intrinsics. */
public final class Verifier {
  private final IrModule module;
  private final DataLayout layout;

  /** The aliases that are known to lead to a definition, so that a chain is followed once. */
  private final Set<Global> soundAliases = ConcurrentHashMap.newKeySet();

  private Verifier(IrModule module) {
    this.module = module;
    this.layout = DataLayout.parse(module.dataLayout());
  }

  /**
   * Checks a module without changing it.
   *
   * @throws IrException at the first fault
   */
  public static void verify(IrModule module) {
    verify(module, Workers.NONE);
  }

  /** Checks a module, verifying its globals in parallel. */
  public static void verify(IrModule module, Workers workers) {
    workers.forEach(module.globals(), new Verifier(module)::check);
  }

  /** Checks only some of a module's globals. */
  public static void verify(IrModule module, Collection<? extends Global> globals) {
    Verifier verifier = new Verifier(module);
    for (Global global : globals) {
      verifier.check(global);
    }
  }

  private void check(Global global) {
    global(global);
    if (global instanceof IrFunction function && !function.isDeclaration()) {
      new FunctionVerifier(this, function, layout).verify();
    }
  }

  private void global(Global global) {
    Linkage linkage = global.linkage();
    boolean external = linkage == Linkage.EXTERNAL || linkage == Linkage.EXTERN_WEAK;
    if (global.isDeclaration() ? !external : linkage == Linkage.EXTERN_WEAK) {
      String kind = global.isDeclaration() ? "declaration" : "definition";
      throw fault(
          global, "a " + kind + " cannot have the linkage '" + Syntax.keyword(linkage) + "'");
    }
    String comdat = global.property(Global.Property.COMDAT);
    if (comdat != null && !module.comdats().containsKey(comdat)) {
      throw fault(global, "use of the undefined comdat '$" + comdat + "'");
    }
    if (global instanceof GlobalVariable variable) {
      variable(variable);
    } else if (global instanceof GlobalAlias alias) {
      alias(alias);
    } else if (global instanceof IrFunction function) {
      function(function);
    }
  }

  private void variable(GlobalVariable variable) {
    Constant initializer = variable.initializer();
    Type type = variable.valueType();
    if (type instanceof Type.Special || (initializer != null && !layout.isSized(type))) {
      throw fault(variable, "a variable cannot have the type '" + type + "', which has no size");
    }
    if (initializer != null) {
      if (!initializer.type().equals(type)) {
        throw fault(variable, "the initializer must have the type '" + type + "'");
      }
      constant(variable, initializer);
    }
    if (variable.linkage() == Linkage.APPENDING && !(type instanceof Type.Array)) {
      throw fault(variable, "only an array can have the linkage 'appending'");
    }
  }

  private void alias(GlobalAlias alias) {
    constant(alias, alias.target());
    Set<Global> seen = new HashSet<>();
    Constant target = alias;
    while (target instanceof GlobalAlias || target instanceof Constant.Expression) {
      if (target instanceof GlobalAlias link) {
        if (soundAliases.contains(link)) {
          soundAliases.addAll(seen);
          return;
        }
        if (!seen.add(link)) {
          throw fault(alias, "the alias leads back to itself");
        }
        target = link.target();
      } else {
        target = ((Constant.Expression) target).operands().get(0);
      }
    }
    if (target instanceof Global end ? end.isDeclaration() : target.equals(alias.target())) {
      throw fault(alias, "an alias must lead to a definition");
    }
    soundAliases.addAll(seen);
  }

  private void function(IrFunction function) {
    Type.Function signature = function.signature();
    if (function.isIntrinsic() && !function.isDeclaration()) {
      throw fault(function, "an intrinsic cannot be defined");
    }
    if (function.linkage() == Linkage.COMMON || function.linkage() == Linkage.APPENDING) {
      throw fault(function, "only a variable can be '" + Syntax.keyword(function.linkage()) + "'");
    }
    boolean spir = function.convention().equals(CallingConvention.SPIR_KERNEL);
    if (spir && signature.result() != Type.VOID) {
      throw fault(function, "a kernel must return void");
    }
    if (function.hasAttribute("noinline") && function.hasAttribute("alwaysinline")) {
      throw fault(function, "a function cannot be both 'noinline' and 'alwaysinline'");
    }
    for (Type parameter : signature.parameters()) {
      boolean special = parameter instanceof Type.Special && !function.isIntrinsic();
      if (special || parameter == Type.VOID || parameter instanceof Type.Function) {
        throw fault(function, "a parameter cannot have the type '" + parameter + "'");
      }
    }
    AttributeRules.check(
        layout, function, function.attributes(), signature.result(), function.arguments());
  }

  /** Checks a constant that {@code owner} holds. */
  void constant(Definition owner, Constant constant) {
    if (constant instanceof Global global) {
      requireInModule(owner, global);
      if (global instanceof IrFunction function && function.isIntrinsic()) {
        throw fault(owner, "cannot take the address of the intrinsic '" + function + "'");
      }
    } else if (constant instanceof Constant.Aggregate aggregate) {
      List<Constant> elements = aggregate.elements();
      for (int i = 0; i < elements.size(); i++) {
        if (Types.memberCount(aggregate.type()) != elements.size()
            || !Types.member(aggregate.type(), i).equals(elements.get(i).type())) {
          throw fault(owner, "the elements of a constant do not match '" + aggregate.type() + "'");
        }
        constant(owner, elements.get(i));
      }
    } else if (constant instanceof Constant.Expression expression) {
      for (Constant operand : expression.operands()) {
        constant(owner, operand);
      }
      new OperationRules(
              layout, owner, expression.opcode(), expression.type(), expression.operands())
          .check(expression.flags(), expression.elementType());
    }
  }

  void requireInModule(Definition user, Global global) {
    if (!global.equals(module.global(global.name()))) {
      throw fault(user, "'" + global + "' is not in this module");
    }
  }

  static IrException fault(Definition where, String reason) {
    if (where.position().isKnown()) {
      return new IrException(where.position(), reason);
    }
    // IR that was built in memory has no lines, so the message locates the error by names.
    String place = "'" + where + "'";
    if (where instanceof Instruction instruction) {
      BasicBlock block = instruction.block();
      place = instruction.opcode().keyword() + " in '" + block + "' of '" + block.function() + "'";
    } else if (where instanceof BasicBlock block) {
      place += " of '" + block.function() + "'";
    }
    return new IrException(place + ": " + reason);
  }
}
