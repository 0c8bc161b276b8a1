package dev.jtblgen.mc.instruction;

import java.util.HashMap;
import java.util.Map;
import java.util.StringTokenizer;

/** A named field of {@code TSFlags}. */
final class TargetField {
  /** The place in {@code TSFlags} of each bit of the field, from its highest. */
  private final int[] places = new int[Long.SIZE];

  private final int width;
  private final Map<String, Long> cases = new HashMap<>();

  /** See {@link InstructionInfo.Builder#field(String, String, String)}. */
  TargetField(String bits, String namedValues) {
    int count = 0;
    for (StringTokenizer runs = new StringTokenizer(bits, ", "); runs.hasMoreTokens(); ) {
      String run = runs.nextToken();
      int dash = run.indexOf('-');
      int low = Integer.parseInt(run.substring(dash + 1));
      for (int bit = dash < 0 ? low : Integer.parseInt(run, 0, dash, 10); bit >= low; bit--) {
        places[count++] = bit;
      }
    }
    width = count;
    for (StringTokenizer words = new StringTokenizer(namedValues, "= "); words.hasMoreTokens(); ) {
      cases.put(words.nextToken(), Long.parseLong(words.nextToken()));
    }
  }

  long read(long flags) {
    long value = 0;
    for (int index = 0; index < width; index++) {
      value = (value << 1) | ((flags >>> places[index]) & 1);
    }
    return value;
  }

  /** The {@code TSFlags} in which only this field is set, to a number or to the name of a case. */
  long flagsFor(String text) {
    Long named = cases.get(text);
    long value = named != null ? named : Long.parseLong(text);
    long flags = 0;
    for (int index = 0; index < width; index++) {
      flags |= ((value >>> (width - 1 - index)) & 1) << places[index];
    }
    return flags;
  }
}
