package dev.jtblgen.ptx.internal.nvvm;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Makes image instructions refer to textures, surfaces and samplers by name, where the handle's
 * origin is known.
 *
 * <p>Before selection, each such operand becomes a call of {@code handle.of}, whose argument is the
 * symbol's index. After selection, that instruction is deleted and the symbol replaces its result
 * register. Any other handle passes through a move instruction that old processors lack, so that a
 * processor without indirect access refuses the handle.
 */
final class HandleReplacement {
  private final IrModule module;
  private final Images images;
  private final Function<Parameter, String> parameterNames;
  private final Predicate<Opcode> isHandleName;
  private List<Definition> symbols = List.of();
  private String move = "";

  HandleReplacement(
      IrModule module,
      Images images,
      Function<Parameter, String> parameterNames,
      Predicate<Opcode> isHandleName) {
    this.module = module;
    this.images = images;
    this.parameterNames = parameterNames;
    this.isHandleName = isHandleName;
  }

  void markHandles() {
    symbols = images.symbols();
    move = images.hasIndependentSamplers() ? "handle.independent" : "handle.indirect";
    for (Instruction call : NvvmCalls.startingWith(module, "")) {
      int handles = Math.min(Images.handlesOf(NvvmCalls.name(call)), call.arguments().size());
      for (int index = 0; index < handles; index++) {
        Value handle = call.arguments().get(index);
        Definition origin = images.originOf(handle);
        IrBuilder builder = IrBuilder.before(call);
        if (handle.type().equals(Type.I64) && !NvvmCalls.name(handle).equals(Images.NAMED_HANDLE)) {
          boolean isNamed = origin != null && symbols.contains(origin);
          call.setOperand(
              index + 1,
              isNamed
                  ? images.handleOf(builder, requireNonNull(origin))
                  : indirect(builder, handle));
        }
      }
    }
    for (Instruction call : NvvmCalls.startingWith(module, "texsurf.handle")) {
      Definition origin = images.originOf(call);
      if (origin == null || !call.type().equals(Type.I64)) {
        throw new IrException(
            call.position(),
            "only a variable that is annotated as a texture, surface or sampler has a handle");
      }
      materialize(call, origin, call);
      call.erase();
    }
    for (Definition symbol : symbols) {
      if (symbol instanceof Parameter parameter && parameter.hasUses()) {
        materialize(parameter, parameter, parameter.function().entry().first());
      }
    }
  }

  /** Puts a handle in a register, for the uses that are left. */
  private void materialize(Definition handle, Definition origin, Instruction place) {
    if (handle.hasUses()) {
      IrBuilder builder = IrBuilder.before(place);
      Value value = indirect(builder, images.handleOf(builder, origin));
      handle.replaceAllUsesWith(builder.reinterpret(value, handle.type()));
    }
  }

  private Value indirect(IrBuilder builder, Value handle) {
    return NvvmCalls.make(module, builder, move, Type.I64, List.of(handle));
  }

  void nameHandles(MachineFunction function) {
    if (module.function(NvvmCalls.PREFIX + Images.NAMED_HANDLE) == null) {
      return;
    }
    Map<MachineOperand, MachineOperand> names = new HashMap<>();
    for (MachineInstruction instruction : function.instructions()) {
      if (isMark(instruction)) {
        long number = instruction.immediate(1);
        names.put(instruction.operand(0), new MachineOperand.Symbol(nameOf(number, function)));
      }
    }
    function.blocks().forEach(block -> block.instructions().removeIf(this::isMark));
    function.replaceRegisters(register -> names.getOrDefault(register, register));
  }

  private boolean isMark(MachineInstruction instruction) {
    return isHandleName.test(instruction.opcode());
  }

  private String nameOf(long number, MachineFunction user) {
    if (number < 0 || number >= symbols.size()) {
      throw new IrException(user.source().position(), "llvm.nvvm.handle.of is not an intrinsic");
    }
    Definition symbol = symbols.get((int) number);
    return symbol instanceof Parameter parameter ? parameterNames.apply(parameter) : symbol.name();
  }
}
