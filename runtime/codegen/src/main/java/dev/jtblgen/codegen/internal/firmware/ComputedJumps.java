package dev.jtblgen.codegen.internal.firmware;

import dev.jtblgen.codegen.internal.transform.IrPipeline;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the addresses of blocks, which the optimizer knows nothing of.
 *
 * <p>An address becomes a declared symbol, which later labels its block. Where that cannot work, it
 * becomes a small number, and each {@code indirectbr} of the function a {@code switch}: if the
 * target cannot jump to a register, or data holds the difference of two labels.
 */
final class ComputedJumps {
  /** The symbol that stands for a block of {@code owner}. */
  record Label(IrFunction owner, IrFunction symbol) {}

  private final IrModule module;
  private final String prefix;
  private final Type.Int integer;
  private final Set<IrFunction> numbered = new HashSet<>();
  private final Map<BasicBlock, Integer> numbers = new HashMap<>();
  private final Map<BasicBlock, Label> labels = new LinkedHashMap<>();
  private int lastNumber;

  private ComputedJumps(ModuleContext context, String labelPrefix) {
    // As in LLVM, a leading byte 1 keeps the printer from adding another prefix to the name.
    this.prefix = "\1" + labelPrefix + "taken";
    this.module = context.module();
    this.integer = new Type.Int(context.layout().pointer().bits());
  }

  static ComputedJumps run(ModuleContext context, String labelPrefix, boolean canJumpToRegister) {
    ComputedJumps pass = new ComputedJumps(context, labelPrefix);
    for (IrFunction function : pass.module.functions()) {
      if (!canJumpToRegister && !function.instructions(Opcode.INDIRECTBR).isEmpty()) {
        pass.numbered.add(function);
      }
    }
    pass.module.variables().forEach(each -> pass.findDifferences(each.initializer(), false));
    pass.replaceAddresses();
    for (IrFunction function : pass.module.functions()) {
      for (Instruction jump : function.instructions(Opcode.INDIRECTBR)) {
        Routines.forbidInlining(function);
        if (pass.numbered.contains(function) || jump.operandCount() == 1) {
          pass.toSwitch(jump);
        } else {
          Routines.mark(function, IrPipeline.JUMPS_TO_ADDRESSES);
        }
      }
    }
    return pass;
  }

  /** The blocks that have symbols. The map is live: jump tables add to it later. */
  Map<BasicBlock, Label> labels() {
    return labels;
  }

  IrFunction symbolFor(IrFunction owner, BasicBlock block) {
    return labels.computeIfAbsent(block, key -> newLabel(owner)).symbol();
  }

  private void findDifferences(@Nullable Constant constant, boolean isInDifference) {
    if (constant instanceof Constant.BlockAddress address && isInDifference) {
      numbered.add(address.function());
    } else if (constant instanceof Constant.Aggregate aggregate) {
      aggregate.elements().forEach(each -> findDifferences(each, false));
    } else if (constant instanceof Constant.Expression expression) {
      boolean isDifference = isInDifference || expression.opcode() == Opcode.SUB;
      expression.operands().forEach(each -> findDifferences(each, isDifference));
    }
  }

  private void replaceAddresses() {
    for (GlobalVariable variable : module.variables()) {
      Constant initializer = variable.initializer();
      variable.setInitializer(initializer == null ? null : replaced(initializer));
    }
    for (IrFunction function : module.functions()) {
      for (Instruction user : function.referrers()) {
        for (int at = 0; at < user.operandCount(); at++) {
          if (user.operand(at) instanceof Constant constant && holdsAddress(constant)) {
            user.setOperand(at, replaced(constant));
          }
        }
      }
    }
  }

  private static boolean holdsAddress(Constant constant) {
    for (Constant member : membersOf(constant)) {
      if (holdsAddress(member)) {
        return true;
      }
    }
    return constant instanceof Constant.BlockAddress;
  }

  private static List<Constant> membersOf(Constant constant) {
    if (constant instanceof Constant.Aggregate aggregate) {
      return aggregate.elements();
    }
    return constant instanceof Constant.Expression expression ? expression.operands() : List.of();
  }

  private Constant replaced(Constant constant) {
    if (constant instanceof Constant.BlockAddress address) {
      Routines.forbidInlining(address.function());
      return numbered.contains(address.function())
          ? Constant.Expression.cast(Opcode.INTTOPTR, numberOf(address.block()), address.type())
          : symbolFor(address.function(), address.block());
    }
    if (!holdsAddress(constant)) {
      return constant;
    }
    List<Constant> members = membersOf(constant).stream().map(this::replaced).toList();
    return constant instanceof Constant.Expression old
        ? old.withOperands(members)
        : new Constant.Aggregate(constant.type(), members);
  }

  /** The symbol is declared as a function, since code may lie in an address space of its own. */
  private Label newLabel(IrFunction owner) {
    IrFunction symbol =
        new IrFunction(
            module.unusedName(prefix + labels.size()),
            Type.Function.of(Type.VOID),
            owner.addressSpace());
    symbol.setLinkage(Linkage.PRIVATE);
    return new Label(owner, module.add(symbol));
  }

  private Constant.Int numberOf(BasicBlock block) {
    return Constant.Int.of(integer, numbers.computeIfAbsent(block, key -> ++lastNumber));
  }

  /**
   * Replaces an {@code indirectbr} by a switch with the same edges, so that the phis stay valid. A
   * second edge to the same block gets a case number that no block has.
   */
  private void toSwitch(Instruction jump) {
    IrBuilder builder = IrBuilder.before(jump);
    List<BasicBlock> targets = new ArrayList<>(jump.block().successors());
    if (targets.isEmpty()) {
      builder.unreachable();
    } else {
      BasicBlock otherwise = targets.remove(0);
      Map<Constant.Int, BasicBlock> cases = new LinkedHashMap<>();
      for (BasicBlock target : targets) {
        if (cases.putIfAbsent(numberOf(target), target) != null) {
          cases.put(Constant.Int.of(integer, ++lastNumber), target);
        }
      }
      Value number = builder.cast(Opcode.PTRTOINT, jump.operand(0), integer);
      builder.switchOn(number, otherwise, cases);
    }
    jump.erase();
  }
}
