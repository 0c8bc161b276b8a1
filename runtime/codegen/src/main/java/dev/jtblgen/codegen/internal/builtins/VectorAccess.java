package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code vloadN}, {@code vstoreN} and their forms for halves, which need no half arithmetic. */
final class VectorAccess {
  private static final Pattern NAME =
      Pattern.compile("v(load|store)(a?_half)?(2|3|4|8|16)?" + Rounding.SUFFIX);

  private final int lanes;
  private final int stride;
  private final Numeric stored;

  private VectorAccess(int lanes, int stride, Numeric stored) {
    this.lanes = lanes;
    this.stride = stride;
    this.stored = stored;
  }

  static @Nullable Overload find(String name, List<SourceType> parameters) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return null;
    }
    boolean isLoad = parts.group(1).equals("load");
    boolean isHalf = parts.group(2) != null;
    int lanes = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
    int count = isLoad ? 2 : 3;
    if (parameters.size() != count || (parts.group(4) != null && (isLoad || !isHalf))) {
      return null;
    }
    SourceType offset = parameters.get(count - 2);
    SourceType pointer = parameters.get(count - 1);
    Numeric element = isHalf ? Numeric.HALF : pointer.element();
    if (!offset.is(new SourceType(offset.element().unsigned(), 1))
        || !pointer.is(new SourceType(element, 1).pointer())
        || (lanes == 1 && !isHalf)) {
      return null;
    }
    int stride = lanes == 3 && "a_half".equals(parts.group(2)) ? 4 : lanes;
    VectorAccess access = new VectorAccess(lanes, stride, isHalf ? element.unsigned() : element);
    if (isLoad) {
      return new Overload(
          new SourceType(isHalf ? Numeric.FLOAT : element, lanes),
          call -> access.load(call, lane -> isHalf ? lane.as(element).to(Numeric.FLOAT) : lane));
    }
    Numeric data = parameters.get(0).element();
    boolean fits = isHalf ? data.isFloating() && !data.equals(element) : data.equals(element);
    if (!fits || !parameters.get(0).is(new SourceType(data, lanes))) {
      return null;
    }
    Rounding rounding = Rounding.of(parts.group(4), Rounding.NEAREST_EVEN);
    return new Overload(
        null,
        call ->
            access.store(
                call, lane -> isHalf ? Conversions.narrowToBits(lane, element, rounding) : lane));
  }

  private List<Term> load(Call call, UnaryOperator<Term> decode) {
    Code code = call.code();
    if (staysWhole(call)) {
      Type type = new SourceType(stored, lanes).valueType();
      Value whole = code.builder().load(type, firstAddress(call), alignment());
      return code.lanes(whole, stored).stream().map(decode).toList();
    }
    return addresses(call).stream()
        .map(address -> code.builder().load(stored.type(), address, alignment()))
        .map(loaded -> decode.apply(new Term(code, stored, loaded)))
        .toList();
  }

  private List<Term> store(Call call, UnaryOperator<Term> encode) {
    if (staysWhole(call)) {
      Type type = new SourceType(stored, lanes).valueType();
      Value address = firstAddress(call);
      Value whole = call.code().join(type, call.lanes(0).stream().map(encode).toList());
      call.code().builder().store(whole, address, alignment());
      return List.of();
    }
    List<Value> addresses = addresses(call);
    List<Term> data = call.lanes(0);
    for (int lane = 0; lane < lanes; lane++) {
      Value encoded = encode.apply(data.get(lane)).value();
      call.code().builder().store(encoded, addresses.get(lane), alignment());
    }
    return List.of();
  }

  /**
   * Whether to use one vector access, as for 32-bit lanes. A private array is accessed by its
   * elements, so that they can be promoted to registers.
   */
  private boolean staysWhole(Call call) {
    Value pointer = call.arguments().get(call.arguments().size() - 1);
    return stored.bits() == Integer.SIZE && !pointer.type().equals(Type.PTR);
  }

  /** The last two arguments are the offset and the pointer. */
  private Value firstAddress(Call call) {
    int last = call.arguments().size() - 1;
    Term offset = call.lanes(last - 1).get(0).times(stride);
    return call.code()
        .builder()
        .getElementPointer(stored.type(), call.arguments().get(last), offset.value());
  }

  private List<Value> addresses(Call call) {
    IrBuilder builder = call.code().builder();
    Value first = firstAddress(call);
    Term offset = call.lanes(call.arguments().size() - 2).get(0);
    List<Value> addresses = new ArrayList<>(List.of(first));
    for (int lane = 1; lane < lanes; lane++) {
      addresses.add(builder.getElementPointer(stored.type(), first, offset.like(lane).value()));
    }
    return addresses;
  }

  private int alignment() {
    return stored.bits() / Byte.SIZE;
  }
}
