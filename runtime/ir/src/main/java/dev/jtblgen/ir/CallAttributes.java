package dev.jtblgen.ir;

import java.util.ArrayList;
import java.util.List;

/** The calling convention and the attributes of a function, or of one call. */
public record CallAttributes(
    CallingConvention convention,
    Attributes function,
    Attributes result,
    List<Attributes> parameters) {
  public static final CallAttributes NONE =
      new CallAttributes(CallingConvention.C, Attributes.NONE, Attributes.NONE, List.of());

  public CallAttributes {
    parameters = List.copyOf(parameters);
  }

  /** The attributes of a parameter; none if the list does not reach that far. */
  public Attributes parameter(int index) {
    return index < parameters.size() ? parameters.get(index) : Attributes.NONE;
  }

  public CallAttributes withConvention(CallingConvention replacement) {
    return new CallAttributes(replacement, function, result, parameters);
  }

  public CallAttributes withFunction(Attributes replacement) {
    return new CallAttributes(convention, replacement, result, parameters);
  }

  public CallAttributes withResult(Attributes replacement) {
    return new CallAttributes(convention, function, replacement, parameters);
  }

  public CallAttributes withParameter(int index, Attributes replacement) {
    List<Attributes> all = new ArrayList<>(parameters);
    while (all.size() <= index) {
      all.add(Attributes.NONE);
    }
    all.set(index, replacement);
    return new CallAttributes(convention, function, result, all);
  }
}
