package dev.jtblgen.ir;

import java.util.ArrayList;
import java.util.List;

/** The calling convention and the attributes of a function, or of one call. Immutable. */
public final class CallAttributes {
  /** C's convention, and no attributes. */
  public static final CallAttributes NONE =
      new CallAttributes(CallingConvention.C, Attributes.NONE, Attributes.NONE, List.of());

  private final CallingConvention convention;
  private final Attributes function;
  private final Attributes result;
  private final List<Attributes> parameters;

  /** Sets every attribute at once. The list may be shorter than the function's parameter list. */
  public CallAttributes(
      CallingConvention convention,
      Attributes function,
      Attributes result,
      List<Attributes> parameters) {
    this.convention = convention;
    this.function = function;
    this.result = result;
    this.parameters = List.copyOf(parameters);
  }

  public CallingConvention convention() {
    return convention;
  }

  /** The function attributes, which are written after the parameters, such as {@code noinline}. */
  public Attributes function() {
    return function;
  }

  /** The return attributes, which are written before the result type, such as {@code signext}. */
  public Attributes result() {
    return result;
  }

  /** The attributes of each parameter. Parameters beyond the end of the list have none. */
  public List<Attributes> parameters() {
    return parameters;
  }

  /** The attributes of a parameter; none if the list does not reach that far. */
  public Attributes parameter(int index) {
    return index < parameters.size() ? parameters.get(index) : Attributes.NONE;
  }

  /** A copy with another convention. */
  public CallAttributes withConvention(CallingConvention replacement) {
    return new CallAttributes(replacement, function, result, parameters);
  }

  /** A copy with other attributes of the function. */
  public CallAttributes withFunction(Attributes replacement) {
    return new CallAttributes(convention, replacement, result, parameters);
  }

  /** A copy in which the function has one more attribute, such as {@code cold}, with no value. */
  public CallAttributes withKeyword(String keyword) {
    return withFunction(function.with(Attributes.of(keyword).all().get(0)));
  }

  /** A copy with {@code alwaysinline}, and without {@code noinline}. */
  public CallAttributes alwaysInlined() {
    return withFunction(function.without("noinline")).withKeyword("alwaysinline");
  }

  /** A copy with other attributes of the result. */
  public CallAttributes withResult(Attributes replacement) {
    return new CallAttributes(convention, function, replacement, parameters);
  }

  /** A copy with other attributes of one parameter. */
  public CallAttributes withParameter(int index, Attributes replacement) {
    List<Attributes> all = new ArrayList<>(parameters);
    while (all.size() <= index) {
      all.add(Attributes.NONE);
    }
    all.set(index, replacement);
    return new CallAttributes(convention, function, result, all);
  }
}
