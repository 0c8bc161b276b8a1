package dev.jtblgen.mc.instruction;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts between the value of an operand and the bits of its field. Thread-safe. */
public final class FieldCode {
  /** Says whether a field may be used. */
  public interface Condition {
    /** Whether {@code field}, which stands for {@code value}, is valid. */
    boolean holds(long field, long value);
  }

  private final int width;
  private final int typeWidth;
  private final LongUnaryOperator decoding;
  private final @Nullable LongUnaryOperator encoding;
  private final @Nullable Condition condition;

  /** The lowest field of each value. Threads that race do no more than repeat the work. */
  private volatile @Nullable Map<Long, Long> fields;

  private FieldCode(
      int width,
      int typeWidth,
      LongUnaryOperator decoding,
      @Nullable LongUnaryOperator encoding,
      @Nullable Condition condition) {
    this.width = width;
    this.typeWidth = typeWidth;
    this.decoding = decoding;
    this.encoding = encoding;
    this.condition = condition;
  }

  /**
   * A field of {@code width} bits, whose value is sign-extended from {@code typeWidth} bits. A
   * value is encoded by a search of all fields, unless {@link #encodedBy} is called.
   */
  public static FieldCode of(int width, int typeWidth, LongUnaryOperator decoding) {
    return new FieldCode(width, typeWidth, decoding, null, null);
  }

  /** A copy that encodes a value with this function. */
  public FieldCode encodedBy(LongUnaryOperator function) {
    return new FieldCode(width, typeWidth, decoding, function, condition);
  }

  /** A copy in which the fields that fail {@code test} are invalid. */
  public FieldCode validIf(Condition test) {
    return new FieldCode(width, typeWidth, decoding, encoding, test);
  }

  /** How many bits the field has. */
  public int width() {
    return width;
  }

  /** The value of a field, if the field is valid. */
  public OptionalLong decode(long field) {
    long value = decoding.applyAsLong(field) << -typeWidth >> -typeWidth;
    return (field & ~allBits()) == 0 && (condition == null || condition.holds(field, value))
        ? OptionalLong.of(value)
        : OptionalLong.empty();
  }

  /** The field of a value, if it has one. */
  public OptionalLong encode(long value) {
    if (encoding == null) {
      Long field = fields().get(value);
      return field == null ? OptionalLong.empty() : OptionalLong.of(field);
    }
    long field = encoding.applyAsLong(value) & allBits();
    return decode(field).equals(OptionalLong.of(value))
        ? OptionalLong.of(field)
        : OptionalLong.empty();
  }

  private long allBits() {
    return -1L >>> -width;
  }

  private Map<Long, Long> fields() {
    Map<Long, Long> known = fields;
    if (known == null) {
      known = new HashMap<>();
      for (long field = allBits(); field >= 0; field--) {
        OptionalLong value = decode(field);
        if (value.isPresent()) {
          known.put(value.getAsLong(), field);
        }
      }
      fields = known;
    }
    return known;
  }
}
