package dev.jtblgen.sim.internal.amdil;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The temporaries and literals of the program, or of one macro, which has its own. */
final class RegisterScope {
  private final Code code;
  private final Map<String, Integer> registers = new HashMap<>();
  private final Map<Integer, int[]> literals = new HashMap<>();
  private final int inputs;
  private final int outputs;

  RegisterScope(Code code, int inputs, int outputs) {
    this.code = code;
    this.inputs = inputs;
    this.outputs = outputs;
  }

  int inputs() {
    return inputs;
  }

  int outputs() {
    return outputs;
  }

  /** The first of the four slots of an {@code r}, {@code in} or {@code out} register. */
  int register(String file, int number) {
    return registers.computeIfAbsent(file + number, unused -> code.allocate(4));
  }

  int register(String file, Token number) {
    int index = number.natural();
    if (!file.equals("r") && index >= (file.equals("in") ? inputs : outputs)) {
      throw number.error(file + index + " is not a parameter of an enclosing macro");
    }
    return register(file, index);
  }

  void declareLiteral(Statement statement) {
    List<Token> operands = statement.operands(5);
    Token name = operands.get(0);
    if (!name.text().matches("l\\d+")) {
      throw name.error("expected a literal's name, such as l0");
    }
    int[] slots = operands.stream().skip(1).mapToInt(word -> code.constant(word.bits())).toArray();
    int[] earlier = literals.put(name.from(1).natural(), slots);
    if (earlier != null && !Arrays.equals(earlier, slots)) {
      throw name.error(name.text() + " is already declared with other values");
    }
  }

  /** The slots of a literal's lanes. */
  int[] literal(Token number) {
    int[] slots = literals.get(number.natural());
    if (slots == null) {
      throw number.error("the literal l" + number.text() + " is not declared before this use");
    }
    return slots;
  }
}
