package dev.jtblgen.codegen.internal.assembly;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Compiles {@code asm goto}. Until registers are allocated, it is ordinary assembly with one more
 * output, which a {@code switch} tests: the number of the label that was taken. After allocation,
 * its labels are placed directly after the text, each before code that sets the number. So outputs
 * and spills need no code on edges, and even a short branch in the text reaches its label.
 */
public final class AssemblyJumps {
  /** Selects the instructions for a few nodes. */
  public interface Selector extends Function<Consumer<GraphBuilder>, List<MachineInstruction>> {}

  private AssemblyJumps() {}

  public static void toSwitches(IrFunction function) {
    function.instructions(Opcode.CALLBR).forEach(AssemblyJumps::toSwitch);
  }

  private static void toSwitch(Instruction jump) {
    List<BasicBlock> targets = jump.block().successors();
    if (targets.size() > Byte.MAX_VALUE) {
      throw new IrException(jump.position(), "inline assembly may have at most 126 labels");
    }
    List<Type> results = new ArrayList<>();
    if (jump.type() instanceof Type.Struct struct) {
      results.addAll(struct.fields());
    } else if (jump.type() != Type.VOID) {
      results.add(jump.type());
    }
    int outputs = results.size();
    results.add(Type.I8);
    Type type = outputs == 0 ? Type.I8 : Type.Struct.of(results.toArray(Type[]::new));
    IrBuilder builder = IrBuilder.before(jump);
    Instruction call =
        builder.call(
            new Type.Function(
                targets.size() == 1 ? jump.type() : type, jump.signature().parameters(), false),
            withEffects((InlineAsm) jump.callee()),
            jump.arguments());
    call.setAttributes(jump.attributes());
    if (targets.size() == 1) {
      builder.branch(targets.get(0));
      jump.replaceWith(call);
      return;
    }
    Value result = new Constant.Poison(jump.type());
    for (int at = 0; at < outputs; at++) {
      Value output = builder.extractValue(call, at);
      result = outputs == 1 ? output : builder.insertValue(result, output, at);
    }
    Map<Constant.Int, BasicBlock> cases = new LinkedHashMap<>();
    for (int at = 1; at < targets.size(); at++) {
      cases.put(Constant.Int.of(Type.I8, at), targets.get(at));
    }
    builder.switchOn(
        outputs == 0 ? call : builder.extractValue(call, outputs), targets.get(0), cases);
    jump.replaceWith(result);
  }

  private static InlineAsm withEffects(InlineAsm assembly) {
    return new InlineAsm(
        assembly.text(), assembly.constraints(), Set.of(InlineAsm.Option.SIDEEFFECT));
  }

  /**
   * The instruction that puts a small constant in its first operand, which is a virtual register.
   */
  static MachineInstruction constant(Selector selector, ValueType type, int value, Position place) {
    List<MachineInstruction> code =
        selector.apply(graph -> graph.write(new Variable(type), graph.constant(type, value)));
    // A copy may follow, from the class that the instruction can write.
    boolean isOne =
        code.size() == 1
            || (code.size() == 2
                && code.get(1).operands().size() == 2
                && code.get(1).operand(1).equals(code.get(0).operand(0))
                && code.get(0).operands().contains(new MachineOperand.Immediate(value)));
    if (!isOne) {
      throw new IrException(
          place, "assembly with labels needs one instruction that loads the constant " + value);
    }
    return code.get(0);
  }

  /** Adds the labels to a function whose registers are real. */
  public static void expand(MachineFunction function, Selector selector) {
    List<MachineBlock> blocks = function.blocks();
    for (int index = 0; index < blocks.size(); index++) {
      List<MachineInstruction> code = blocks.get(index).instructions();
      for (int at = 0; at < code.size(); at++) {
        if (code.get(at).opcode() instanceof AssemblyStatement statement
            && !statement.exits().isEmpty()) {
          blocks.addAll(index + 1, split(blocks.get(index), at, statement, selector));
          break;
        }
      }
    }
  }

  private static List<MachineBlock> split(
      MachineBlock block, int at, AssemblyStatement statement, Selector selector) {
    List<AssemblyStatement.Exit> exits = statement.exits();
    MachineOperand taken =
        block.instructions().get(at).operand(statement.descriptor().outputCount() - 1);
    MachineBlock rest = new MachineBlock(exits.get(0).label() + "_end");
    List<MachineInstruction> after =
        block.instructions().subList(at + 1, block.instructions().size());
    rest.instructions().addAll(after);
    rest.successors().addAll(block.successors());
    after.clear();
    block.successors().clear();
    List<MachineBlock> added = new ArrayList<>();
    for (AssemblyStatement.Exit exit : exits) {
      MachineBlock landing = new MachineBlock(exit.label());
      landing.instructions().addAll(exit.first());
      landing.instructions().add(exit.setting().withOperand(0, taken));
      if (added.size() < exits.size() - 1) {
        GraphBlock target = new GraphBlock(rest.label());
        landing
            .instructions()
            .addAll(selector.apply(graph -> graph.perform(Operation.BR, graph.label(target))));
      }
      landing.successors().add(rest);
      block.successors().add(landing);
      added.add(landing);
    }
    added.add(rest);
    return added;
  }
}
