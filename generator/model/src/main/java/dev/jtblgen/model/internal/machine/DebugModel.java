package dev.jtblgen.model.internal.machine;

import java.util.List;
import java.util.OptionalLong;

/**
 * The checked records of {@code Debugging.td}. Registers are given by their names in Java.
 *
 * @param architecture empty if the description has no {@code Debugger}
 */
public record DebugModel(
    OptionalLong returnColumn, boolean hasDirectives, String architecture, List<Feature> features) {

  public record Feature(String name, List<View> registers) {}

  public record View(String name, long bits, String type, List<String> parts, boolean isPc) {}
}
