package dev.jtblgen.codegen.internal.assembly;

import dev.jtblgen.codegen.internal.graph.AssemblyRegister;
import dev.jtblgen.codegen.internal.graph.AssemblyRegister.Access;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.internal.lower.MachineLowering;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Lowers {@code __builtin_setjmp} and {@code __builtin_longjmp}, whose buffer has five words. A
 * setjmp becomes empty inline assembly that clobbers every register, and has a label for its second
 * return. A longjmp jumps to that label with the buffer's address in a register, from which the
 * code there reloads the stack pointer and the frame's pointers.
 */
public final class SetjmpLowering {
  private static final int LABEL_WORD = 1;

  /** Where the stack pointer is kept, and then the pointers of the frame. */
  private static final List<Integer> POINTER_WORDS = List.of(2, 0, 3);

  private final AssemblyDialect dialect;
  private final FunctionContext context;
  private final Legalizer graph;
  private final ValueType word;
  private final List<Register> general;

  /**
   * @param general the allocatable registers that hold addresses. The first passes the buffer
   */
  public SetjmpLowering(AssemblyDialect dialect, FunctionContext context, List<Register> general) {
    this.dialect = dialect;
    this.context = context;
    this.graph = context.graph();
    this.word = dialect.machine.pointer();
    this.general = general;
  }

  /**
   * Returns a word that is 0 at first, and 1 after a jump.
   *
   * @param pointers the registers that point into the frame
   */
  public GraphNode set(Instruction call, GraphNode buffer, List<Register> pointers) {
    List<Register> kept = new ArrayList<>(List.of(dialect.machine.stackPointer()));
    kept.addAll(pointers);
    String label = dialect.machine.labelPrefix() + "resume" + dialect.numberOf(call);
    graph.store(graph.symbol(word, label), at(graph, buffer, LABEL_WORD), access());
    List<MachineInstruction> restoring = new ArrayList<>();
    for (int index = 0; index < kept.size(); index++) {
      Variable pointer = Variable.in(word, kept.get(index));
      graph.store(graph.read(pointer), at(graph, buffer, POINTER_WORDS.get(index)), access());
      restoring.addAll(reload(pointer, POINTER_WORDS.get(index), kept));
    }

    List<AssemblyRegister> registers = new ArrayList<>();
    for (RegisterDescriptor described : dialect.registers.registers()) {
      Register each = described.register();
      if (dialect.isAllocated(each)
          && !overlapsAny(each, kept)
          && !overlapsAny(each, dialect.machine.reserved())
          && !overlapsAny(each, general.subList(0, 1))) {
        registers.add(written(each, List.of()));
      }
    }
    Variable result = new Variable(word);
    registers.add(written(general.get(0), List.of(result)));
    List<AssemblyStatement.Exit> exits =
        List.of(exit(label + "_first", List.of(), 0), exit(label, restoring, 1));
    TextWriter nothing =
        new TextWriter(dialect, List.of(), List.of(), 0, false, context.position());
    AssemblyStatement statement = new AssemblyStatement(registers, nothing, exits, dialect);
    graph.append(
        new GraphNode(
            Operation.INLINE_ASM, ValueType.OTHER, new Detail.Statement(statement, registers)));
    return graph.read(result);
  }

  public void jump(GraphNode buffer) {
    GraphNode label = graph.load(word, at(graph, buffer, LABEL_WORD), access());
    graph.write(Variable.in(word, general.get(0)), buffer);
    graph
        .node(
            Operation.NAMED,
            ValueType.OTHER,
            new Detail.Name(MachineLowering.INDIRECT_JUMP, true),
            label)
        .touching(Set.of(general.get(0)), Set.of());
  }

  private static AssemblyRegister written(Register register, List<Variable> after) {
    return new AssemblyRegister(null, register, List.of(), List.of(), after, Access.WRITTEN);
  }

  private boolean overlapsAny(Register register, List<Register> others) {
    return others.contains(register)
        || others.stream().anyMatch(dialect.registers.aliases(register)::contains);
  }

  private AssemblyStatement.Exit exit(String label, List<MachineInstruction> first, int result) {
    return new AssemblyStatement.Exit(
        label, first, AssemblyJumps.constant(dialect.selector, word, result, context.position()));
  }

  /** At the label no register holds a value, so any may serve as a temporary. */
  private List<MachineInstruction> reload(Variable pointer, int index, List<Register> kept) {
    List<MachineInstruction> code =
        dialect.selector.apply(
            nodes -> {
              GraphNode address = at(nodes, nodes.register(word, general.get(0)), index);
              nodes.write(pointer, nodes.load(word, address, access()));
            });
    return code.stream()
        .map(
            each ->
                each.withOperands(
                    each.operands().stream()
                        .map(
                            operand ->
                                operand instanceof MachineOperand.VirtualRegister virtual
                                    ? temporary(virtual.registerClass(), kept)
                                    : operand)
                        .toList()))
        .toList();
  }

  /** Each value of such code is used once, by the next instruction. */
  private MachineOperand temporary(RegisterClass registerClass, List<Register> kept) {
    return general.stream()
        .skip(1)
        .filter(each -> dialect.registers.contains(registerClass, each) && !overlapsAny(each, kept))
        .findFirst()
        .map(MachineOperand.PhysicalRegister::new)
        .orElseThrow(
            () -> graph.refuse("__builtin_setjmp needs two registers that hold addresses"));
  }

  private GraphNode at(GraphBuilder nodes, GraphNode buffer, int index) {
    return nodes.apply(Operation.ADD, buffer, (long) index * word.bytes());
  }

  private MemoryAccess access() {
    return new MemoryAccess(AddressSpace.GENERIC, word, word.bytes(), true);
  }
}
