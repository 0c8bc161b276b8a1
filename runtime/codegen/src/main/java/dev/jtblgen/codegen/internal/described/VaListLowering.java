package dev.jtblgen.codegen.internal.described;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.MUL;

import dev.jtblgen.codegen.internal.described.Placement.Mode;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.Convention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.VaList;
import dev.jtblgen.mc.machine.VaList.Row;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Condition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * {@code va_start}, {@code va_copy} and {@code va_arg}, and what a variadic call tells its callee.
 */
final class VaListLowering {
  private static final String REGISTERS_USED = "VaList::RegistersUsed";

  /** The list of a machine that describes none. */
  private static final List<VaList.Field> POINTER =
      List.of(
          new VaList.Field(VaList.Kind.NEXT_ON_STACK, Optional.empty(), Optional.empty(), 0, 1));

  private final FunctionContext context;
  private final Legalizer graph;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Transfers transfers;
  private final Placement own;

  /** The rows whose type a register holds. */
  private final List<Row> rows;

  private long areaOffset;

  VaListLowering(
      FunctionContext context,
      MachineDescription machine,
      RegisterRoles roles,
      Transfers transfers,
      Placement own) {
    this.context = context;
    this.graph = context.graph();
    this.machine = machine;
    this.roles = roles;
    this.transfers = transfers;
    this.own = own;
    this.rows =
        machine.vaList().map(VaList::rows).orElse(List.of()).stream()
            .filter(each -> graph.wordsOf(each.type()).equals(List.of(each.type())))
            .toList();
  }

  /** The registers that the fixed arguments leave over, if this function calls {@code va_start}. */
  List<Location> registersToSave() {
    List<Location> all = new ArrayList<>();
    for (Row row : startsList() ? rows : List.<Row>of()) {
      for (Register each : row.registers().subList(used(row), row.registers().size())) {
        all.add(new Location.InRegister(row.type(), each));
      }
    }
    return all;
  }

  /** Whether this is a variadic function that calls {@code va_start}. */
  boolean startsList() {
    return own.isVariadic() && FrameKind.callsIntrinsic(context.function(), "va_start");
  }

  /** Stores what {@link #registersToSave} held, and returns the address of the save area. */
  GraphNode save(List<GraphNode> values) {
    long bytes = startsList() ? rows.stream().mapToLong(Row::end).max().orElse(0) : 0;
    long alignment = machine.stackAlignment();
    areaOffset = context.frame().allocate(bytes, alignment, context.position());
    Iterator<GraphNode> next = values.iterator();
    for (Row row : values.isEmpty() ? List.<Row>of() : rows) {
      for (long index = used(row); index < row.registers().size(); index++) {
        long offset =
            row.offset() + index * row.slotBytes() + padding(row.slotBytes(), row.type().bytes());
        context.store(next.next(), offset, Transfers.at(area(), alignment));
      }
    }
    return area();
  }

  private GraphNode area() {
    return transfers.word(context.frameAddress(areaOffset, AddressSpace.PRIVATE));
  }

  private long padding(long slotBytes, long valueBytes) {
    return graph.isBigEndian() ? slotBytes - valueBytes : 0;
  }

  private int used(Row row) {
    return rows.contains(row)
        ? places(own.convention(), own.result().parameter())
            .used(row, own.arguments().stream().map(Placement.Placed::parameter).toList())
        : 0;
  }

  void start(GraphNode list) {
    if (!own.isVariadic()) {
      throw graph.refuse("va_start stands in a function that is not variadic");
    }
    long reserved = own.reservedBytes();
    fieldsAt(list)
        .start(area(), this::used, transfers.incoming(reserved), own.stackBytes() - reserved);
  }

  void copy(GraphNode to, GraphNode from) {
    fieldsAt(to).copyFrom(fieldsAt(from));
  }

  /** The scalars of the next argument of a list that a function of {@code convention} started. */
  List<GraphNode> next(GraphNode list, Type type, Convention convention) {
    PassedValue argument = PassedValue.of(context, type, Attributes.NONE).with(Attribute.VARIADIC);
    if (argument.scalars().isEmpty()) {
      return List.of();
    }
    VariadicPlaces places = places(convention, PassedValue.of(context, Type.VOID, Attributes.NONE));
    VariadicPlaces.OnStack stack = places.onStack(argument);
    Optional<VariadicPlaces.InRow> inRow = places.inRow(argument);
    VaListFields fields = fieldsAt(list);
    GraphNode cursor = fields.nextOnStack();
    GraphNode address = roundedUp(cursor, stack.isRounded() ? stack.alignment() : 1);
    GraphNode end = graph.apply(ADD, address, stack.bytes());
    if (inRow.isEmpty()) {
      fields.setNextOnStack(end);
      return read(stack, address, stack.alignment());
    }

    VariadicPlaces.InRow rule = inRow.get();
    Row row = rule.row();
    requireSameBytes(rule, stack);
    GraphNode used = fields.used(row);
    GraphNode first = roundedUp(used, rule.multiple());
    GraphNode after = graph.apply(ADD, first, rule.count());
    GraphNode all = graph.constant(machine.pointer(), row.registers().size());
    GraphNode fits = graph.compare(Condition.SETULE, after, all);
    long padding = padding((long) rule.count() * row.slotBytes(), stack.bytes());
    GraphNode slot =
        graph.apply(ADD, fields.firstSlot(row), graph.apply(MUL, first, row.slotBytes()));
    GraphNode chosen = graph.select(fits, graph.apply(ADD, slot, padding), address);
    fields.setNextOnStack(graph.select(fits, cursor, end));
    fields.setUsed(row, graph.select(fits, after, rule.closes() ? all : used), fits);
    long inArea = (long) rule.multiple() * row.slotBytes() | row.offset() | padding;
    return read(stack, chosen, Long.lowestOneBit(stack.alignment() | inArea));
  }

  /** One address serves both places, so the saved registers must look like a slot of the stack. */
  private void requireSameBytes(VariadicPlaces.InRow rule, VariadicPlaces.OnStack stack) {
    Row row = rule.row();
    List<Location> words = stack.placed().locations();
    boolean isSame =
        rule.count() == 1
            ? words.size() == 1 && (!row.type().isFloat() || words.get(0).type().equals(row.type()))
            : row.slotBytes() == row.type().bytes()
                && stack.bytes() == (long) rule.count() * row.slotBytes();
    if (!isSame) {
      throw graph.refuse(
          "va_arg cannot read this type from registers that are saved as " + row.type());
    }
  }

  private GraphNode roundedUp(GraphNode value, long multiple) {
    return graph.apply(AND, graph.apply(ADD, value, multiple - 1), -multiple);
  }

  private List<GraphNode> read(VariadicPlaces.OnStack stack, GraphNode address, long alignment) {
    List<GraphNode> words = new ArrayList<>();
    for (Location each : stack.placed().locations()) {
      Location.OnStack slot = (Location.OnStack) each;
      long offset = slot.offset() - stack.start() + padding(slot.bytes(), slot.type().bytes());
      words.add(
          context.load(
              new ModuleLayout.Part(slot.type(), offset), Transfers.at(address, alignment)));
    }
    return stack.placed().mode() == Mode.DIRECT
        ? transfers.join(stack.placed(), words.iterator())
        : transfers.loadFrom(
            stack.placed().parameter(),
            stack.placed().words().get(0).join(graph, machine.pointer(), words.iterator()));
  }

  /**
   * Tells the callee of a variadic call how many registers hold arguments, once those are in place.
   * Returns the register that has the count, if one does.
   */
  Optional<Register> count(Placement call) {
    Optional<Row> row =
        machine
            .vaList()
            .flatMap(VaList::countedRow)
            .filter(it -> call.isVariadic() && rows.contains(it));
    if (row.isEmpty()) {
      return Optional.empty();
    }
    VariadicPlaces places = places(call.convention(), call.result().parameter());
    int count =
        call.locations().stream().mapToInt(it -> places.indexIn(row.get(), it) + 1).max().orElse(0);
    Optional<Register> register = machine.vaList().flatMap(VaList::countRegister);
    if (register.isEmpty()) {
      graph.perform(REGISTERS_USED, graph.constant(machine.pointer(), count));
    } else {
      ValueType type =
          roles.registers().classes().stream()
              .filter(each -> each.members().contains(register.get()))
              .flatMap(each -> each.types().stream())
              .filter(each -> each.isInteger() && !each.isVector())
              .max(Comparator.comparingInt(ValueType::bits))
              .orElseThrow();
      graph.write(Variable.in(type, register.get()), graph.constant(type, count));
    }
    return register;
  }

  private VariadicPlaces places(Convention convention, PassedValue result) {
    return new VariadicPlaces(
        graph,
        roles.registers(),
        rows,
        machine.stackAlignment(),
        arguments -> new Placement(graph, machine, roles, convention, result, arguments, true));
  }

  private VaListFields fieldsAt(GraphNode list) {
    List<VaList.Field> fields = machine.vaList().map(VaList::fields).orElse(POINTER);
    return new VaListFields(context, machine.pointer(), fields, transfers.word(list));
  }
}
