package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Case;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * The jump of a switch on an int, a string or an enum. It uses an enum's ordinals directly, since
 * the classes are kept only for as long as the jars and the JVM stay the same.
 */
final class Switches {
  private final Value selector;

  /** The index of each label's case, by the label's value: an integer or a string. */
  private final Map<Object, Integer> cases = new LinkedHashMap<>();

  private final List<String> constants;
  private final int count;
  private int defaultCase = -1;

  <T> Switches(Expression selector, List<Case<T>> written, Scope scope) {
    this.selector = Expressions.compile(selector, scope);
    this.count = written.size();
    this.constants = isEnum() ? Types.declared(type()).symbol().constants() : List.of();
    Declined.unless(isEnum() || isString() || type() == Primitive.INT, "this selector");
    for (int index = 0; index < count; index++) {
      List<Expression> labels = written.get(index).labels();
      if (labels.isEmpty()) {
        Declined.unless(defaultCase < 0, "two defaults");
        defaultCase = index;
      }
      for (Expression label : labels) {
        Declined.unless(cases.put(keyOf(label), index) == null, "two equal labels");
      }
    }
  }

  static Value value(Expression.Switch choice, Function<Expression, Value> compiler, Scope scope) {
    Switches jump = new Switches(choice.selector(), choice.cases(), scope);
    Declined.unless(jump.isExhaustive(), "a switch that lacks a case");
    List<Value> results = new ArrayList<>();
    for (Case<Expression> each : choice.cases()) {
      results.add(compiler.apply(each.body()));
    }
    return new Value(
        Conversions.common(results),
        out -> {
          // The last case of a whole enum serves as the default.
          Label[] starts = jump.write(out, null);
          Label end = new Label();
          for (int index = 0; index < starts.length; index++) {
            out.place(starts[index]);
            results.get(index).push(out);
            out.jump(Opcodes.GOTO, end);
          }
          out.place(end);
        });
  }

  private Type type() {
    return selector.type();
  }

  private boolean isEnum() {
    return type() instanceof Type.Declared declared && declared.symbol().isEnum();
  }

  private boolean isString() {
    return Types.is(type(), String.class);
  }

  boolean hasDefault() {
    return defaultCase >= 0;
  }

  private boolean isExhaustive() {
    return hasDefault() || (!cases.isEmpty() && cases.size() == constants.size());
  }

  private Object keyOf(Expression label) {
    if (label instanceof Expression.Name name && constants.contains(name.name())) {
      return constants.indexOf(name.name());
    }
    Object value = label instanceof Expression.Literal literal ? literal.value() : null;
    if (value instanceof String text && isString()) {
      return text;
    } else if (value instanceof Integer number && type() == Primitive.INT) {
      return number;
    }
    throw new Declined("this label");
  }

  /**
   * Returns the start of each case, to be placed. Without a default, the rest go to {@code end}.
   */
  Label[] write(MethodWriter out, @Nullable Label end) {
    Label[] starts = new Label[count];
    for (int index = 0; index < count; index++) {
      starts[index] = new Label();
    }
    Label otherwise = hasDefault() ? starts[defaultCase] : end == null ? starts[count - 1] : end;
    if (isString()) {
      byString(out, starts, otherwise);
      return starts;
    }
    selector.push(out);
    if (isEnum()) {
      out.call(Opcodes.INVOKEVIRTUAL, "java/lang/Enum", "ordinal", "()I");
    }
    SortedMap<Integer, Label> targets = new TreeMap<>();
    cases.forEach((key, index) -> targets.put((Integer) key, starts[index]));
    lookUp(out, targets, otherwise);
    return starts;
  }

  private void byString(MethodWriter out, Label[] starts, Label otherwise) {
    Local text = out.keep(selector);
    SortedMap<Integer, Label> buckets = new TreeMap<>();
    Map<Label, List<Object>> keys = new LinkedHashMap<>();
    for (Object key : cases.keySet()) {
      Label bucket = buckets.computeIfAbsent(key.hashCode(), hash -> new Label());
      keys.computeIfAbsent(bucket, label -> new ArrayList<>()).add(key);
    }
    out.load(text);
    out.call(Opcodes.INVOKEVIRTUAL, "java/lang/String", "hashCode", "()I");
    lookUp(out, buckets, otherwise);
    for (Map.Entry<Label, List<Object>> bucket : keys.entrySet()) {
      out.place(bucket.getKey());
      for (Object key : bucket.getValue()) {
        out.load(text);
        out.visitor().visitLdcInsn(key);
        out.call(Opcodes.INVOKEVIRTUAL, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
        out.jump(Opcodes.IFNE, starts[Objects.requireNonNull(cases.get(key))]);
      }
      out.jump(Opcodes.GOTO, otherwise);
    }
  }

  private static void lookUp(MethodWriter out, SortedMap<Integer, Label> targets, Label otherwise) {
    int[] keys = new int[targets.size()];
    int index = 0;
    for (int key : targets.keySet()) {
      keys[index++] = key;
    }
    out.visitor().visitLookupSwitchInsn(otherwise, keys, targets.values().toArray(new Label[0]));
  }
}
