package dev.jtblgen.model.internal.call;

import java.util.List;

/** The checked calling conventions and callee-saved sets of a target, each in name order. */
public record CallModel(
    List<Convention> conventions, List<CalleeSaved> calleeSaved, CallRulesModel rules) {
  public record Convention(String name, List<Action> actions) {}

  public record CalleeSaved(String name, List<String> registers) {}

  /** One step in placing an argument. */
  public sealed interface Action {
    record IfType(List<String> types, Action then) implements Action {}

    record IfCode(String condition, Action then) implements Action {}

    record PassAs(String type) implements Action {}

    /** {@code shadows} is empty, or as long as {@code registers}. */
    record ToRegister(List<String> registers, List<String> shadows) implements Action {}

    /** {@code packing} has the names of the options that are set, as the runtime spells them. */
    record ToConsecutive(String type, List<String> registers, long roundTo, List<String> packing)
        implements Action {}

    record AlsoUseUp(Action place, Action shadow) implements Action {}

    record ToStack(long size, long alignment, boolean byValue, List<String> shadows)
        implements Action {}

    record Delegate(String convention) implements Action {}

    record Custom(String hook) implements Action {}
  }
}
