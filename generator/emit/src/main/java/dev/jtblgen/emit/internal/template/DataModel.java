package dev.jtblgen.emit.internal.template;

import dev.jtblgen.emit.internal.facts.Escapes;
import dev.jtblgen.emit.internal.facts.TargetFacts;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.RecordNames;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names that a template starts with. Every one is in docs/templates.md. For one thread. */
public final class DataModel {
  private final RecordSet records;
  private final RecordItems items;
  private final ItemKind<RecordSet> root = new ItemKind<>("the model", all -> "the model");
  private TargetFacts.@Nullable Outcome checked;
  private @Nullable Item target;

  public DataModel(RecordSet records) {
    this.records = records;
    this.items = new RecordItems(new RecordNames(records));
    root.with("defs", all -> items.record.all(all.defs()))
        .with("classes", all -> items.record.all(all.classes()))
        .with("target", all -> target());
    helper("derivedFrom(class, ...)", 1, Integer.MAX_VALUE, this::derivedFrom);
    helper(
        "findDef(name)",
        1,
        1,
        call -> records.find(call.text(0)).map(items.record::of).orElse(null));
    helper(
        "findClass(name)",
        1,
        1,
        call -> records.findClass(call.text(0)).map(items.record::of).orElse(null));
    helper(
        "global(name)", 1, 1, call -> records.global(call.text(0)).map(items::value).orElse(null));
    helper("inSourceOrder(records)", 1, 1, this::inSourceOrder);
    helper("cString(text)", 1, 1, call -> Escapes.c(call.text(0)));
    helper("javaString(text)", 1, 1, call -> Escapes.java(call.text(0)));
    helper("rustString(text)", 1, 1, call -> Escapes.rust(call.text(0)));
    helper("markdown(text)", 1, 1, call -> Escapes.markdown(call.text(0)));
    helper("identifier(text)", 1, 1, call -> Identifiers.of(call.text(0)));
    helper("json(value)", 1, 1, call -> Escapes.json(call.arguments().get(0)));
    helper("hex(number, digits)", 1, 2, call -> digits(call, 16));
    helper("binary(number, digits)", 1, 2, call -> digits(call, 2));
    helper("bitAnd(a, b)", 2, 2, call -> call.number(0).and(call.number(1)));
    helper("bitOr(a, b)", 2, 2, call -> call.number(0).or(call.number(1)));
    helper("shiftLeft(number, count)", 2, 2, call -> call.number(0).shiftLeft(call.count(1)));
    helper("shiftRight(number, count)", 2, 2, call -> call.number(0).shiftRight(call.count(1)));
  }

  private void helper(
      String usage, int least, int most, Function<Helper.Call, @Nullable Object> body) {
    Helper helper = new Helper(usage, least, most, body);
    root.with(usage.substring(0, usage.indexOf('(')), all -> helper);
  }

  Item root() {
    return root.of(records);
  }

  int size() {
    return records.defs().size();
  }

  /** What checking the target found, if a template asked for it. */
  public List<Diagnostic> diagnostics() {
    return checked == null ? List.of() : checked.diagnostics();
  }

  private @Nullable Item target() {
    if (checked == null) {
      checked = TargetFacts.read(records);
      target = checked.target().map(facts -> TargetItems.of(facts, items)).orElse(null);
    }
    return target;
  }

  private List<Item> derivedFrom(Helper.Call call) {
    List<Definition> found = records.derivedFrom(call.text(0));
    for (int index = 0; index < call.arguments().size(); index++) {
      String name = call.text(index);
      if (records.findClass(name).isEmpty()) {
        List<String> known = records.classes().stream().map(Definition::name).toList();
        throw new Helper.Mistake(
            "no class is named '" + name + "'" + Suggestions.didYouMean(name, known));
      }
      found = index == 0 ? found : found.stream().filter(def -> def.isSubclassOf(name)).toList();
    }
    return items.record.all(found);
  }

  private List<Item> inSourceOrder(Helper.Call call) {
    Supplier<Helper.Mistake> wrong =
        () -> new Helper.Mistake(call.usage() + " takes a list of defs");
    if (!(call.arguments().get(0) instanceof List<?> names)) {
      throw wrong.get();
    }
    return items.record.all(
        names.stream()
            .map(name -> records.find(String.valueOf(name)).orElseThrow(wrong))
            .sorted(Definition.DEFINITION_ORDER)
            .toList());
  }

  /** A negative number is shown as the 64 bits of TableGen's {@code int}. */
  private static String digits(Helper.Call call, int radix) {
    BigInteger number = call.number(0);
    String digits =
        (number.signum() < 0 ? number.mod(BigInteger.ONE.shiftLeft(Long.SIZE)) : number)
            .toString(radix);
    return "0".repeat(Math.max(0, call.count(1) - digits.length())) + digits;
  }
}
