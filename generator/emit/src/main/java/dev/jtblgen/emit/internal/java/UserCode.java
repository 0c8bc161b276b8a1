package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Copies Java from a description, with imports for the generated and runtime types that it names.
 */
public final class UserCode {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|//[^\r\n]*|/\\*.*?\\*/|\\.?[\\w$]+",
          Pattern.DOTALL);

  private static final Pattern MEMBER = Pattern.compile("\\s*\\.\\s*([\\w$]+)");

  /** What a name stands for, given the member that follows it. */
  private final Map<String, Function<String, ClassName>> types = new HashMap<>();

  private final boolean isMarked;

  /** For code that names no type of the target. */
  public UserCode(TargetTypes target) {
    this.isMarked = target.marksCode();
  }

  public UserCode(TargetTypes target, SubtargetModel subtarget, List<OperandEnum> enumerations) {
    this(target);
    Stream.of(
            RuntimeTypes.VISIBLE_TO_CODE.stream(),
            enumerations.stream().map(it -> target.enumeration(it.name())),
            subtarget.enumerations().stream().map(it -> target.subtarget().nestedClass(it.name())),
            Stream.of(target.register(), target.registerClass(), target.registerInfo()))
        .flatMap(several -> several)
        .forEach(type -> types.put(type.simpleName(), member -> type));
    // Code in an extension names these as the description that it extends does.
    TargetTypes named = target.shared();
    types.put(named.feature().simpleName(), target::featureOf);
    types.put(named.opcode().simpleName(), target::opcodeOf);
    types.put(named.subtarget().simpleName(), member -> target.subtarget());
    types.put(named.instructionInfo().simpleName(), member -> target.instructionInfo());
  }

  /** {@code text} with each name in {@code variables} replaced by its value. */
  public CodeBlock copy(String text, Map<String, CodeBlock> variables) {
    CodeBlock.Builder code = CodeBlock.builder().add("$L", isMarked ? CodeMarks.start(text) : "");
    Matcher tokens = TOKEN.matcher(text);
    int copied = 0;
    boolean endsInComment = false;
    while (tokens.find()) {
      Function<String, ClassName> type = types.get(tokens.group());
      CodeBlock value =
          type == null
              ? variables.get(tokens.group())
              : CodeBlock.of("$T", type.apply(memberAt(text, tokens.end())));
      if (value != null) {
        code.add("$L$L", ascii(text, copied, tokens.start()), value);
        copied = tokens.end();
      } else if (tokens.group().startsWith("/")) {
        // javac would take a backslash and a u for an escape, even in a comment.
        for (int at = text.indexOf("\\u", tokens.start());
            at >= 0 && at < tokens.end();
            at = text.indexOf("\\u", at + 1)) {
          code.add("$L ", ascii(text, copied, at + 1));
          copied = at + 1;
        }
        endsInComment = tokens.group().startsWith("//") && tokens.end() == text.length();
      }
    }
    return code.add("$L$L", ascii(text, copied, text.length()), isMarked ? CodeMarks.END : "")
        .add(endsInComment ? "\n" : "")
        .build();
  }

  private static String memberAt(String text, int offset) {
    Matcher member = MEMBER.matcher(text).region(offset, text.length());
    return member.lookingAt() ? member.group(1) : "";
  }

  private String ascii(String text, int start, int end) {
    StringBuilder escaped = new StringBuilder();
    for (int index = start; index < end; index++) {
      char each = text.charAt(index);
      escaped.append(isMarked && each > ' ' ? CodeMarks.at(index) : "");
      escaped.append(each > '~' ? JavaText.unicodeEscape(each) : String.valueOf(each));
    }
    // What replaces the name at the end has that name's place.
    escaped.append(isMarked && end < text.length() ? CodeMarks.at(end) : "");
    return escaped.toString().replace("\r\n", "\n").replace('\r', '\n');
  }
}
