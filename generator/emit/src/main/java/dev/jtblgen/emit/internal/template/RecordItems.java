package dev.jtblgen.emit.internal.template;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.BitLayout;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records and their values, as templates see them. Every member is in docs/templates.md. */
final class RecordItems {
  final ItemKind<Definition> record = new ItemKind<>("a record", Definition::name);
  final ItemKind<BitLayout> bits =
      new ItemKind<>(
          "a bits value", layout -> layout.isKnown() ? layout.match() : layout.toString());
  private final ItemKind<BitLayout.Run> run = new ItemKind<>("a run of bits", BitLayout.Run::text);
  private final ItemKind<Value.Dag> dag = new ItemKind<>("a dag", Value.Dag::toString);
  private final ItemKind<Value.Argument> argument =
      new ItemKind<>("an argument", Value.Argument::toString);

  RecordItems(RecordNames names) {
    record
        .with("name", Definition::name)
        .with("displayName", names::display)
        .with("isAnonymous", Definition::isAnonymous)
        .with("superclasses", Definition::superclasses)
        .with("directSuperclasses", Definition::directSuperclasses)
        .with("isA", it -> new Helper("isA(class)", 1, 1, call -> it.isSubclassOf(call.text(0))))
        .with("fields", it -> byField(it, field -> value(field.value())))
        .with("types", it -> byField(it, Field::type))
        .with("texts", it -> byField(it, field -> field.value().toString()));
    bits.with("width", it -> it.bits().size())
        .with("value", it -> it.isKnown() ? it.match() : null)
        .with("mask", BitLayout::mask)
        .with("match", BitLayout::match)
        .with("fixedCount", it -> it.mask().bitCount())
        .with("layout", BitLayout::toString)
        .with("runs", it -> run.all(it.runs()));
    run.with("high", BitLayout.Run::high)
        .with("low", BitLayout.Run::low)
        .with("width", it -> it.high() - it.low() + 1)
        .with("kind", BitLayout.Run::kind)
        .with("text", BitLayout.Run::text)
        .with("field", it -> it.first() instanceof Value.FieldBit bit ? bit.field() : null)
        .with(
            "fieldLow",
            it ->
                it.first() instanceof Value.FieldBit bit
                    ? (Object) (bit.index() - it.high() + it.low())
                    : null);
    dag.with("operator", it -> value(it.operator()))
        .with("name", it -> it.name().orElse(null))
        .with("arguments", it -> argument.all(it.arguments()));
    argument.with("value", it -> value(it.value())).with("name", it -> it.name().orElse(null));
  }

  private static Item byField(Definition owner, Function<Field, @Nullable Object> member) {
    return Item.table(
        "'" + owner.name() + "'",
        () -> owner.fields().stream().map(Field::name).toList(),
        name -> owner.field(name).map(member).orElse(null));
  }

  @Nullable Object value(Value value) {
    if (value instanceof Value.Int number) {
      return number.value();
    } else if (value instanceof Value.Text text) {
      return text.text();
    } else if (value instanceof Value.Def def) {
      return record.of(def.definition());
    } else if (value instanceof Value.Bits several) {
      return bits.of(new BitLayout(several.bits()));
    } else if (value instanceof Value.Dag tree) {
      return dag.of(tree);
    } else if (value instanceof Value.ListValue list) {
      return list.elements().stream().map(this::value).toList();
    }
    return value instanceof Value.Bit ? value : null;
  }
}
