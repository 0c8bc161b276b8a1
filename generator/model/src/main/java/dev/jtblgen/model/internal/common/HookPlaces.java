package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.regex.Pattern;

/** Finds where a description asks for a hook. */
public final class HookPlaces {
  private static final List<String> HOOK_FIELDS =
      List.of(
          "DecoderMethod",
          "EncoderMethod",
          "ParserMethod",
          "PostEncoderMethod",
          "PrintMethod",
          "SelectFunc",
          "FuncName");

  private HookPlaces() {}

  public static Span of(RecordSet records, String hook) {
    // These two are asked for by a modifier in an assembly string.
    if (hook.equals("printOperand") || hook.equals("printSpecial")) {
      Pattern modifier =
          Pattern.compile(hook.equals("printSpecial") ? "\\$\\{:" : "\\$\\{[\\w.]+:");
      for (Definition instruction : records.derivedFrom("Instruction")) {
        if (modifier.matcher(instruction.getString("AsmString")).find()) {
          return instruction.span();
        }
      }
    }
    for (Definition record : records.defs()) {
      for (String field : HOOK_FIELDS) {
        if (record.findValue(field).orElse(null) instanceof Value.Text
            && record.getString(field).equals(hook)) {
          return record.span();
        }
      }
    }
    return records.derivedFrom("Target").get(0).span();
  }
}
