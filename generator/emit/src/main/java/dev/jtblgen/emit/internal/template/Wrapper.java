package dev.jtblgen.emit.internal.template;

import dev.jtblgen.lang.Value;
import freemarker.template.ObjectWrapper;
import freemarker.template.SimpleCollection;
import freemarker.template.SimpleNumber;
import freemarker.template.SimpleScalar;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateCollectionModel;
import freemarker.template.TemplateHashModelEx;
import freemarker.template.TemplateMethodModelEx;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import freemarker.template.TemplateModelIterator;
import freemarker.template.TemplateNumberModel;
import freemarker.template.TemplateScalarModel;
import freemarker.template.TemplateSequenceModel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows FreeMarker plain values and nothing else. No method of a Java object can be reached. */
final class Wrapper implements ObjectWrapper {
  /** A member that a template asked for, and that does not exist. */
  record Miss(Item owner, String name) {}

  private @Nullable Miss miss;

  Optional<Miss> lastMiss() {
    return Optional.ofNullable(miss);
  }

  @Override
  public @Nullable TemplateModel wrap(@Nullable Object value) throws TemplateModelException {
    if (value == null || value instanceof TemplateModel) {
      return (TemplateModel) value;
    } else if (value instanceof String text) {
      return new SimpleScalar(text);
    } else if (value instanceof Number number) {
      return new SimpleNumber(number);
    } else if (value instanceof Boolean truth) {
      return truth ? TemplateBooleanModel.TRUE : TemplateBooleanModel.FALSE;
    } else if (value instanceof Value.Bit bit) {
      return new Bit(bit.isSet());
    } else if (value instanceof List<?> list) {
      return new Sequence(list);
    } else if (value instanceof Item item) {
      return item.plain() instanceof Number ? new NumberItem(item) : new TextItem(item);
    } else if (value instanceof Helper helper) {
      return (TemplateMethodModelEx) arguments -> wrap(helper.call(unwrapAll(arguments)));
    }
    throw new TemplateModelException("the objects of Java are not available to templates");
  }

  private static List<@Nullable Object> unwrapAll(List<?> models) throws TemplateModelException {
    List<@Nullable Object> values = new ArrayList<>();
    for (Object model : models) {
      values.add(unwrap(model));
    }
    return values;
  }

  private static @Nullable Object unwrap(@Nullable Object model) throws TemplateModelException {
    if (model instanceof TemplateNumberModel number) {
      BigDecimal exact = new BigDecimal(number.getAsNumber().toString()).stripTrailingZeros();
      return exact.scale() <= 0 ? exact.toBigInteger() : exact;
    } else if (model instanceof TemplateScalarModel text) {
      return text.getAsString();
    } else if (model instanceof TemplateBooleanModel truth) {
      return truth.getAsBoolean();
    } else if (model instanceof TemplateSequenceModel sequence) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int index = 0; index < sequence.size(); index++) {
        elements.add(unwrap(sequence.get(index)));
      }
      return elements;
    } else if (model instanceof TemplateHashModelEx hash) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (TemplateModelIterator keys = hash.keys().iterator(); keys.hasNext(); ) {
        String key = String.valueOf(unwrap(keys.next()));
        members.put(key, unwrap(hash.get(key)));
      }
      return members;
    }
    return null;
  }

  /** TableGen's bit serves as a number and as a truth value. */
  private record Bit(boolean isSet) implements TemplateNumberModel, TemplateBooleanModel {
    @Override
    public Number getAsNumber() {
      return isSet ? 1 : 0;
    }

    @Override
    public boolean getAsBoolean() {
      return isSet;
    }
  }

  private final class Sequence implements TemplateSequenceModel {
    private final List<?> elements;

    Sequence(List<?> elements) {
      this.elements = elements;
    }

    @Override
    public @Nullable TemplateModel get(int index) throws TemplateModelException {
      return index < 0 || index >= elements.size() ? null : wrap(elements.get(index));
    }

    @Override
    public int size() {
      return elements.size();
    }
  }

  private abstract class Members implements TemplateHashModelEx {
    final Item item;

    Members(Item item) {
      this.item = item;
    }

    @Override
    public @Nullable TemplateModel get(String name) throws TemplateModelException {
      Object member = item.get(name);
      miss = member == null ? new Miss(item, name) : null;
      return wrap(member);
    }

    @Override
    public int size() {
      return item.names().size();
    }

    @Override
    public boolean isEmpty() {
      return size() == 0;
    }

    @Override
    public TemplateCollectionModel keys() {
      return new SimpleCollection(item.names(), Wrapper.this);
    }

    @Override
    public TemplateCollectionModel values() {
      return new SimpleCollection(item.names().stream().map(item::get).toList(), Wrapper.this);
    }
  }

  private final class TextItem extends Members implements TemplateScalarModel {
    TextItem(Item item) {
      super(item);
    }

    @Override
    public String getAsString() {
      return (String) item.plain();
    }
  }

  private final class NumberItem extends Members implements TemplateNumberModel {
    NumberItem(Item item) {
      super(item);
    }

    @Override
    public Number getAsNumber() {
      return (Number) item.plain();
    }
  }
}
