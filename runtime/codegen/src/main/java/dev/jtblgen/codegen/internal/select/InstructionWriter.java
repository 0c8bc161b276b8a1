package dev.jtblgen.codegen.internal.select;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.flags.FlagTest;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.Part;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.MemoryOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.SourcePosition;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.select.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Appends the instructions for the right-hand sides of patterns, over virtual registers. */
final class InstructionWriter {
  private final InstructionInfo instructions;
  private final RegisterClasses classes;
  private final StandardInstructions standardInstructions;
  private final Function<GraphNode, Selection.Instruction> patterns;
  private final Map<Variable, VirtualRegister> variables = new HashMap<>();

  /** The constants that the current block has in registers. */
  private Map<GraphNode, VirtualRegister> leaves = new HashMap<>();

  private List<MachineInstruction> output = new ArrayList<>();
  private Position position = Position.NONE;
  private @Nullable SourcePosition located;
  private int registerCount;
  private boolean sharesConstants;

  InstructionWriter(
      InstructionInfo instructions,
      RegisterClasses classes,
      Function<GraphNode, Selection.Instruction> patterns) {
    this.instructions = instructions;
    this.classes = classes;
    this.standardInstructions = new StandardInstructions(this, classes);
    this.patterns = patterns;
  }

  void moveTo(MachineBlock block) {
    output = block.instructions();
    if (!leaves.isEmpty()) {
      leaves = new HashMap<>();
    }
  }

  void setPosition(Position source) {
    if (!source.equals(position)) {
      position = source;
      located = source.isKnown() || source.origin() != null ? new IrPosition(source) : null;
    }
  }

  IrException refuse(String reason) {
    return new IrException(position, reason);
  }

  /**
   * Emits a tree of instructions, and returns the operands of its root.
   *
   * @param trailing what follows the root's own operands
   * @param memory the accesses that the tree makes
   */
  List<MachineOperand> emit(
      Selection.Instruction tree,
      @Nullable VirtualRegister result,
      List<MachineOperand> trailing,
      List<MemoryOperand> memory) {
    if (memory.isEmpty() || isSingle(tree)) {
      return emitRoot(tree, result, trailing, memory);
    }
    int start = output.size();
    List<MachineOperand> operands = emitRoot(tree, result, trailing, List.of());
    instructions.attach(memory, output.subList(start, output.size()));
    return operands;
  }

  private static boolean isSingle(Selection.Instruction tree) {
    for (int at = 0; at < tree.inputs().size(); at++) {
      if (tree.inputs().get(at) instanceof Selection.Instruction) {
        return false;
      }
    }
    return !(tree.opcode() instanceof StandardOpcode);
  }

  private List<MachineOperand> emitRoot(
      Selection.Instruction tree,
      @Nullable VirtualRegister result,
      List<MachineOperand> trailing,
      List<MemoryOperand> memory) {
    if (FlagTest.isIn(tree)) {
      List<MachineOperand> operands = emitRoot(FlagTest.readerOf(tree), result, trailing, memory);
      FlagTest.addComparison(tree, output, each -> emitRoot(each, null, List.of(), List.of()));
      return operands;
    }
    if (tree.opcode() instanceof StandardOpcode standard) {
      VirtualRegister made =
          standardInstructions.emit(
              standard, tree.inputs(), result == null ? null : result.registerClass());
      if (result != null) {
        copy(result, made);
      }
      return List.of(made);
    }
    InstructionDescriptor descriptor = instructions.describe(tree.opcode());
    List<OperandDescriptor> declared = descriptor.operands();
    List<Selection> inputs = tree.inputs();
    int outputCount = descriptor.outputCount();
    MachineOperand[] operands = new MachineOperand[outputCount + inputs.size() + trailing.size()];
    for (int at = 0; at < outputCount; at++) {
      OperandType type = declared.get(at).type();
      operands[at] =
          at == 0 && result != null && classes.fits(result, type) ? result : newRegister(type);
    }
    // The copies for ties come last, where the coalescer looks for them.
    Map<MachineOperand, MachineOperand> ties = null;
    for (int at = outputCount; at < outputCount + inputs.size(); at++) {
      Selection input = inputs.get(at - outputCount);
      OperandDescriptor operand = at < declared.size() ? declared.get(at) : null;
      if (operand != null && operand.tiedTo().isPresent()) {
        VirtualRegister tied = (VirtualRegister) operands[operand.tiedTo().getAsInt()];
        ties = ties == null ? new LinkedHashMap<>(2) : ties;
        ties.put(tied, value(input, OperandType.register(tied.registerClass())));
        operands[at] = tied;
      } else {
        operands[at] = input(input, operand == null ? OperandType.anyRegister() : operand.type());
      }
    }
    if (ties != null) {
      ties.forEach(this::copy);
    }
    for (int at = 0; at < trailing.size(); at++) {
      operands[outputCount + inputs.size() + at] = trailing.get(at);
    }
    MachineInstruction instruction =
        new MachineInstruction(tree.opcode(), List.of(operands), memory, located);
    output.add(instruction);
    if (result != null && !result.equals(operands[0])) {
      copy(result, operands[0]);
    }
    return instruction.operands();
  }

  void append(Opcode opcode, List<MachineOperand> operands) {
    output.add(new MachineInstruction(opcode, operands, List.of(), located));
  }

  VirtualRegister undefined(RegisterClass registerClass) {
    VirtualRegister register = newRegister(registerClass);
    output.add(
        new MachineInstruction(StandardOpcode.IMPLICIT_DEF, List.of(register), List.of(), located));
    return register;
  }

  private MachineOperand input(Selection input, OperandType type) {
    MachineOperand value = value(input, type);
    return value instanceof VirtualRegister && !classes.fits(value, type)
        ? copyOf(value, requireNonNull(type.requiredClass()))
        : value;
  }

  MachineOperand value(Selection input, OperandType type) {
    if (input instanceof Selection.Fixed fixed) {
      return fixed.operand();
    }
    if (input instanceof Selection.Instruction nested) {
      return nested.opcode() instanceof StandardOpcode standard
          ? standardInstructions.emit(standard, nested.inputs(), type.requiredClass())
          : emitRoot(nested, null, List.of(), List.of()).get(0);
    }
    GraphNode node = (GraphNode) input;
    if (!node.isLeaf()) {
      return registerOf(node);
    }
    if (type instanceof OperandType.Immediate
        || (type instanceof OperandType.RegisterOrImmediate && node.isNumber())) {
      return node.asOperand();
    }
    MachineOperand fixed = fixedRegisterOf(node);
    if (fixed != null && classes.fits(fixed, type)) {
      return fixed;
    }
    if (fixed != null && isOfAnotherBank(type, node, fixed)) {
      return copyOf(fixed, requireNonNull(type.requiredClass()));
    }
    VirtualRegister register = leaves.get(node);
    if (register == null) {
      register = materialize(node);
      leaves.put(node, register);
    }
    return register;
  }

  /**
   * Whether the operand needs another register bank, so that a copy through the type's usual class
   * would only take one more register.
   */
  private boolean isOfAnotherBank(OperandType type, GraphNode leaf, MachineOperand fixed) {
    RegisterClass required = type.requiredClass();
    return required != null
        && classes.file().info().describe(required).isAllocatable()
        && Collections.disjoint(
            classes.file().info().describe(required).members(),
            classes.file().info().describe(classes.holding(leaf.type())).members())
        && classes.move(new VirtualRegister(required, 0), fixed).isPresent();
  }

  private @Nullable MachineOperand fixedRegisterOf(GraphNode leaf) {
    if (leaf.detail() instanceof Detail.Fixed fixed) {
      return new MachineOperand.PhysicalRegister(fixed.register());
    }
    return leaf.isConstant(0)
        ? classes.zero().map(MachineOperand.PhysicalRegister::new).orElse(null)
        : null;
  }

  VirtualRegister materialize(GraphNode leaf) {
    VirtualRegister register = newRegister(classes.holding(leaf.type()));
    assign(register, leaf);
    return register;
  }

  /** Puts the value of a node in a register. */
  void assign(MachineOperand place, GraphNode value) {
    if (value.detail() instanceof Detail.Fixed fixed) {
      copy(place, new MachineOperand.PhysicalRegister(fixed.register()));
    } else if (value.isLeaf() && place instanceof VirtualRegister register) {
      Selection.Instruction tree = patterns.apply(value);
      // A long constant has a register of its own, so that it can be shared, or leave a loop.
      if (sharesConstants && isLong(tree)) {
        VirtualRegister own = newRegister(register.registerClass());
        emitRoot(tree, own, List.of(), List.of());
        copy(place, own);
      } else {
        emitRoot(tree, register, List.of(), List.of());
      }
    } else {
      copy(place, value.isLeaf() ? materialize(value) : registerOf(value));
    }
  }

  private boolean isLong(Selection.Instruction tree) {
    return !(tree.opcode() instanceof StandardOpcode)
        && instructions.describe(tree.opcode()).steps().size() > 1;
  }

  void shareConstants() {
    sharesConstants = true;
  }

  VirtualRegister copyOf(MachineOperand from, RegisterClass registerClass) {
    VirtualRegister to = newRegister(registerClass);
    copy(to, from);
    return to;
  }

  void copy(MachineOperand to, MachineOperand from) {
    Optional<Opcode> move = classes.move(to, from);
    if (move.isEmpty() && copyParts(to, from)) {
      return;
    }
    if (move.isEmpty()) {
      throw refuse(
          "the target has no instruction with isMoveReg from %s to %s"
              .formatted(placeOf(from), placeOf(to)));
    }
    output.add(new MachineInstruction(move.get(), List.of(to, from), List.of(), located));
  }

  /** Copies a register part by part. Returns false if some part cannot be copied. */
  private boolean copyParts(MachineOperand to, MachineOperand from) {
    List<MachineOperand> targets = classes.partsOf(to);
    List<MachineOperand> sources = classes.partsOf(from);
    if (targets.isEmpty()
        || targets.size() != sources.size()
        || IntStream.range(0, targets.size())
            .anyMatch(at -> classes.move(targets.get(at), sources.get(at)).isEmpty())) {
      return false;
    }
    // Real registers may overlap, as r1:r2 and r2:r3 do.
    boolean isBackward = sources.lastIndexOf(targets.get(0)) > 0;
    for (int step = 0; step < targets.size(); step++) {
      int at = isBackward ? targets.size() - 1 - step : step;
      copy(targets.get(at), sources.get(at));
    }
    return true;
  }

  private static String placeOf(MachineOperand operand) {
    if (operand instanceof Part part) {
      return part.index().name() + " of " + placeOf(part.whole());
    }
    return operand instanceof VirtualRegister register
        ? register.registerClass().name()
        : MachineFunction.show(operand);
  }

  VirtualRegister registerOf(GraphNode node) {
    VirtualRegister register = node.register();
    if (register == null) {
      register = newRegister(classes.holding(node.type()));
      node.setRegister(register);
    }
    return register;
  }

  MachineOperand registerOf(Variable variable) {
    Optional<Register> fixed = variable.register();
    if (fixed.isPresent()) {
      return new MachineOperand.PhysicalRegister(fixed.get());
    }
    VirtualRegister register = variables.get(variable);
    if (register == null) {
      register = newRegister(classes.holding(variable.type()));
      variables.put(variable, register);
    }
    return register;
  }

  private VirtualRegister newRegister(OperandType type) {
    return newRegister(requireNonNull(type.requiredClass()));
  }

  VirtualRegister newRegister(RegisterClass registerClass) {
    return new VirtualRegister(registerClass, registerCount++);
  }
}
