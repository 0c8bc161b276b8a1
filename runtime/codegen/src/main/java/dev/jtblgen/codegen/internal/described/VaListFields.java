package dev.jtblgen.codegen.internal.described;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.UDIV;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.spi.ModuleLayout.Part;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.VaList.Field;
import dev.jtblgen.mc.machine.VaList.Kind;
import dev.jtblgen.mc.machine.VaList.Row;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * One {@code va_list} in memory. Whatever its fields are, they tell how many registers of each row
 * are used up, where those are saved, and where the stack goes on. This class gives each of those
 * facts as a word.
 */
final class VaListFields {
  private final FunctionContext context;
  private final Legalizer graph;
  private final ValueType word;
  private final List<Field> fields;
  private final List<Part> parts = new ArrayList<>();
  private final Place place;

  VaListFields(FunctionContext context, ValueType word, List<Field> fields, GraphNode address) {
    this.context = context;
    this.graph = context.graph();
    this.word = word;
    this.fields = fields;
    DataLayout data = context.layout().data();
    long offset = 0;
    for (Field field : fields) {
      ValueType type = field.type().orElse(context.layout().pointer());
      offset =
          Alignments.roundUp(
              offset, data.alignment(field.type().map(ScalarTypes::toIr).orElse(Type.PTR)));
      parts.add(new Part(type, offset));
      offset += type.bytes();
    }
    this.place = Transfers.at(address, data.alignment(Type.PTR));
  }

  /**
   * Fills in every field.
   *
   * @param area where the registers are saved
   * @param stack the address of the first argument on the stack, fixed or not
   * @param fixedBytes how much of the stack the fixed arguments take
   */
  void start(GraphNode area, ToIntFunction<Row> used, GraphNode stack, long fixedBytes) {
    for (Field field : fields) {
      long count = field.row().map(used::applyAsInt).orElse(0);
      long first = field.row().map(Row::offset).orElse(0);
      long usedBytes = count * field.row().map(Row::slotBytes).orElse(0);
      store(
          field,
          switch (field.kind()) {
            case COUNT -> constant(field.offset() + count * field.step());
            case INDEX -> constant(fixedBytes > 0 ? field.offset() + fixedBytes : usedBytes);
            case NEXT_ON_STACK -> graph.apply(ADD, stack, fixedBytes);
            case NEXT_SAVED -> graph.apply(ADD, area, first + usedBytes);
            case SAVE_AREA -> graph.apply(ADD, area, first + field.offset());
            case STACK_BASE -> graph.apply(ADD, stack, -only(Kind.INDEX).offset());
          });
    }
  }

  void copyFrom(VaListFields source) {
    for (Part part : parts) {
      context.store(context.load(part, source.place), part.offset(), place);
    }
  }

  /** The address of a row's first slot. A row with no field for that is found from another row. */
  GraphNode firstSlot(Row row) {
    Field field = find(Kind.SAVE_AREA, row).orElse(only(Kind.SAVE_AREA));
    long distance = (long) row.offset() - field.row().orElseThrow().offset() - field.offset();
    return graph.apply(ADD, load(field), distance);
  }

  /** How many registers of a row are used up. It may be more than the row has. */
  GraphNode used(Row row) {
    Field field = counterOf(row);
    GraphNode value = load(field);
    return switch (field.kind()) {
      case COUNT -> graph.apply(UDIV, graph.apply(SUB, value, field.offset()), field.step());
      case NEXT_SAVED ->
          graph.apply(UDIV, graph.apply(SUB, value, firstSlot(row)), row.slotBytes());
      default -> graph.apply(UDIV, value, row.slotBytes());
    };
  }

  /** The address of the next argument on the stack, before it is aligned. */
  GraphNode nextOnStack() {
    if (!hasIndex()) {
      return load(only(Kind.NEXT_ON_STACK));
    }
    GraphNode start = constant(only(Kind.INDEX).offset());
    GraphNode index = load(only(Kind.INDEX));
    GraphNode isBefore = graph.compare(Condition.SETULT, index, start);
    return graph.apply(ADD, load(only(Kind.STACK_BASE)), graph.select(isBefore, start, index));
  }

  void setNextOnStack(GraphNode address) {
    if (hasIndex()) {
      store(only(Kind.INDEX), graph.apply(SUB, address, load(only(Kind.STACK_BASE))));
    } else {
      store(only(Kind.NEXT_ON_STACK), address);
    }
  }

  /**
   * Call this after {@link #setNextOnStack}. An index keeps that value unless the argument fits.
   */
  void setUsed(Row row, GraphNode count, GraphNode fits) {
    Field field = counterOf(row);
    store(
        field,
        switch (field.kind()) {
          case COUNT -> graph.apply(ADD, graph.apply(MUL, count, field.step()), field.offset());
          case NEXT_SAVED ->
              graph.apply(ADD, firstSlot(row), graph.apply(MUL, count, row.slotBytes()));
          default -> graph.select(fits, graph.apply(MUL, count, row.slotBytes()), load(field));
        });
  }

  private Field counterOf(Row row) {
    return find(Kind.COUNT, row)
        .or(() -> find(Kind.NEXT_SAVED, row))
        .orElseGet(() -> only(Kind.INDEX));
  }

  private boolean hasIndex() {
    return fields.stream().anyMatch(each -> each.kind() == Kind.INDEX);
  }

  private Optional<Field> find(Kind kind, Row row) {
    return fields.stream()
        .filter(each -> each.kind() == kind && each.row().equals(Optional.of(row)))
        .findFirst();
  }

  private Field only(Kind kind) {
    return fields.stream().filter(each -> each.kind() == kind).findFirst().orElseThrow();
  }

  private GraphNode load(Field field) {
    return graph.resize(context.load(partOf(field), place), word, extensionOf(field));
  }

  private void store(Field field, GraphNode value) {
    Part part = partOf(field);
    context.store(graph.resize(value, part.type(), extensionOf(field)), part.offset(), place);
  }

  /** Two fields may be equal, and each still has a place of its own. */
  @SuppressWarnings("ReferenceEquality")
  private Part partOf(Field field) {
    int index = 0;
    while (fields.get(index) != field) {
      index++;
    }
    return parts.get(index);
  }

  private static Operation extensionOf(Field field) {
    return field.kind() == Kind.COUNT && field.offset() < 0
        ? Operation.SIGN_EXTEND
        : Operation.ZERO_EXTEND;
  }

  private GraphNode constant(long value) {
    return graph.constant(word, value);
  }
}
