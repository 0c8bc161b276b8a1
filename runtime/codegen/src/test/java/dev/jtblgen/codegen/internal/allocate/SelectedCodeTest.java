package dev.jtblgen.codegen.internal.allocate;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.internal.allocate.ToyMachine.Index;
import dev.jtblgen.codegen.internal.allocate.ToyMachine.Kind;
import dev.jtblgen.codegen.internal.allocate.ToyMachine.Name;
import dev.jtblgen.codegen.internal.allocate.ToyMachine.Op;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.select.FunctionSelector;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** From a graph to real registers: the copies that selection makes must be ones that vanish. */
class SelectedCodeTest {
  private final GraphBlock block = new GraphBlock("");
  private final Map<Node, Selection> patterns = new HashMap<>();

  private GraphNode add(Operation operation, ValueType type, Detail detail, GraphNode... operands) {
    GraphNode node = new GraphNode(operation, type, detail, List.of(operands));
    block.nodes().add(node);
    return node;
  }

  private GraphNode selectedAs(ValueType type, Opcode opcode, Selection... inputs) {
    GraphNode node = add(Operation.NAMED, type, new Detail.Name(opcode.name(), false));
    patterns.put(node, Selection.instruction(opcode, inputs));
    return node;
  }

  private void perform(Opcode opcode, Set<Register> clobbers, Selection... inputs) {
    GraphNode node = add(Operation.NAMED, ValueType.OTHER, new Detail.Name(opcode.name(), true));
    patterns.put(
        clobbers.isEmpty() ? node : node.touching(Set.of(), clobbers),
        Selection.instruction(opcode, inputs));
  }

  private GraphNode read(Name register) {
    return add(
        Operation.READ_VARIABLE,
        ValueType.I32,
        new Detail.Place(Variable.in(ValueType.I32, register)));
  }

  private void write(Name register, GraphNode value) {
    add(
        Operation.WRITE_VARIABLE,
        ValueType.OTHER,
        new Detail.Place(Variable.in(ValueType.I32, register)),
        value);
  }

  private List<String> compile() {
    MachineFunction function =
        ToyMachine.function(
            new FunctionSelector(patterns::get, ToyMachine.INSTRUCTIONS, ToyMachine.CLASSES)
                .select(List.of(block)));
    ToyMachine.allocate(function, AllocationOptions.NONE);
    return ToyMachine.lines(function.instructions());
  }

  @Test
  void aPairIsBuiltAndTakenApartWithNoMove() {
    Selection low = Selection.index(Index.LOW);
    Selection high = Selection.index(Index.HIGH);
    GraphNode word = selectedAs(ValueType.I32, Op.DEFINE);
    GraphNode pair =
        selectedAs(
            ValueType.I64,
            StandardOpcode.REG_SEQUENCE,
            Selection.inClass(Kind.PAIR),
            word,
            high,
            selectedAs(ValueType.I32, Op.STEP, word),
            low);
    perform(Op.USE, Set.of(), pair);
    GraphNode changed =
        selectedAs(
            ValueType.I64,
            StandardOpcode.INSERT_SUBREG,
            pair,
            selectedAs(ValueType.I32, Op.DEFINE),
            low);
    perform(Op.USE, Set.of(), Selection.instruction(StandardOpcode.EXTRACT_SUBREG, changed, high));
    perform(Op.USE, Set.of(), changed);
    assertThat(compile())
        .containsExactly("DEFINE B", "STEP A B", "USE AB", "DEFINE A", "USE B", "USE AB")
        .inOrder();
  }

  @Test
  void aPartThatTheClassLacksIsRefused() {
    perform(
        Op.USE,
        Set.of(),
        Selection.instruction(
            StandardOpcode.EXTRACT_SUBREG,
            selectedAs(ValueType.I64, Op.DEFINE),
            Selection.index(Index.BACK)));
    assertThat(assertThrows(IrException.class, this::compile).reason())
        .isEqualTo("the registers of PAIR have no part BACK");
  }

  @Test
  void aCallReadsWhatWasPassedAndAReturnTheRest() {
    GraphNode argument = read(Name.E);
    write(Name.B, argument);
    perform(Op.CALL, Set.of(Name.E));
    write(Name.C, read(Name.D));
    perform(Op.USE, Set.of(), selectedAs(ValueType.I32, Op.STEP, argument));
    perform(Op.RETURN, Set.of());
    assertThat(compile())
        .containsExactly(
            "MOVE F E",
            "MOVE B F",
            "CALL reads [] clobbers [E] reads [B]",
            "MOVE C D",
            "STEP A F",
            "USE A",
            "RETURN reads [C]")
        .inOrder();
  }
}
