package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The constraints of inline assembly, as LangRef defines them.
 *
 * @param operands in the order of their numbers in the text
 * @param clobbers the names of what else is written, without their braces
 * @param labelCount how many labels it may jump to. They are numbered after the operands
 */
public record AssemblyConstraints(List<Operand> operands, List<String> clobbers, int labelCount) {
  private static final Pattern CODE =
      Pattern.compile("\\{[^}]*\\}|\\d{1,6}|\\^(..)|@([1-9])|[^?!#]");

  /**
   * One operand of the text.
   *
   * @param text its constraint, without the signs before it
   * @param isIndirect whether its argument is the address of its value
   * @param argument which argument of the call it takes, or -1 for a part of the result
   */
  public record Operand(
      String text, boolean isOutput, boolean isEarlyClobber, boolean isIndirect, int argument) {
    /** Whether any of these letters is in the constraint. */
    boolean allows(String letters) {
      return text.chars().anyMatch(code -> letters.indexOf(code) >= 0);
    }

    public int alternativeCount() {
      return text.split("\\|", -1).length;
    }

    /** The codes of one alternative, any of which will do: letters, a tie, or a name in braces. */
    public List<String> codes(int alternative) {
      String[] alternatives = text.split("\\|", -1);
      String letters = alternatives[Math.min(alternative, alternatives.length - 1)];
      List<String> codes = new ArrayList<>();
      Matcher found = CODE.matcher(letters);
      for (int at = 0; at < letters.length() && found.find(at); ) {
        at = found.end();
        if (found.group(2) != null) {
          at = Math.min(letters.length(), at + Integer.parseInt(found.group(2)));
          codes.add(letters.substring(found.end(), at));
        } else {
          codes.add(found.group(1) == null ? found.group() : found.group(1));
        }
      }
      return codes;
    }

    public Value argumentOf(Instruction call) {
      return call.operand(argument + 1);
    }

    /** The argument of an indirect operand. */
    public Value addressOf(Instruction call) {
      if (!(argumentOf(call).type() instanceof Type.Pointer)) {
        throw new IrException(
            call.position(), "an indirect operand of inline assembly must be a pointer");
      }
      return argumentOf(call);
    }

    /** The type of an indirect operand's value. */
    public Type pointeeOf(Instruction call, FunctionContext context) {
      Type type = call.attributes().parameter(argument).type("elementtype");
      if (type == null || !context.layout().data().isSized(type)) {
        throw new IrException(
            call.position(), "an indirect operand of inline assembly needs an 'elementtype'");
      }
      return type;
    }
  }

  public static AssemblyConstraints of(InlineAsm assembly) {
    List<Operand> operands = new ArrayList<>();
    List<String> clobbers = new ArrayList<>();
    int arguments = 0;
    int labels = 0;
    for (String each : assembly.constraints().split(",", -1)) {
      if (each.startsWith("~")) {
        clobbers.add(each.replaceAll("[~{}]", ""));
      } else if (each.startsWith("!")) {
        labels++;
      } else if (!each.isEmpty()) {
        boolean isOutput = each.startsWith("=");
        boolean isIndirect = each.contains("*");
        operands.add(
            new Operand(
                each.replaceAll("[=*&%]", ""),
                isOutput,
                each.contains("&"),
                isIndirect,
                isOutput && !isIndirect ? -1 : arguments++));
      }
    }
    return new AssemblyConstraints(List.copyOf(operands), List.copyOf(clobbers), labels);
  }

  /**
   * The types of the operands that make up a call's result. With labels, one more type follows:
   * that of the number of the label that was taken.
   */
  public List<Type> resultsOf(Instruction call) {
    long arguments = operands.stream().filter(each -> each.argument() >= 0).count();
    long results = operands.size() - arguments + (labelCount > 0 ? 1 : 0);
    List<Type> types = call.type() == Type.VOID ? List.of() : List.of(call.type());
    if (results > 1 && call.type() instanceof Type.Struct struct) {
      types = struct.fields();
    }
    if (types.size() != results || arguments != call.arguments().size()) {
      throw new IrException(
          call.position(), "the constraints of the inline assembly do not match its operands");
    }
    return types;
  }
}
