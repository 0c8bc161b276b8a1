package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of code.
 *
 * @param shape the mnemonic with its option values left out, as in {@code uav_raw_load_id()_cached}
 * @param options those values
 * @param rest everything after the mnemonic
 */
record Statement(Token mnemonic, String shape, List<Token> options, Token rest) {
  private static final Pattern OPTION = Pattern.compile("\\(([^()]*)\\)");
  private static final Pattern MNEMONIC = Pattern.compile("mcall\\([^()]*\\)|\\S+");

  /** Reads a line that is not blank. */
  static Statement parse(Token line) {
    for (int index = 0; index < line.text().length(); index++) {
      if (line.text().charAt(index) > '~') {
        throw line.location().plus(index).strayCharacter();
      }
    }
    Matcher first = MNEMONIC.matcher(line.text());
    int end = first.lookingAt() ? first.end() : line.text().length();
    Token mnemonic = line.part(0, end);
    List<Token> options = new ArrayList<>();
    Matcher option = OPTION.matcher(mnemonic.text());
    while (option.find()) {
      options.add(mnemonic.group(option, 1));
    }
    return new Statement(mnemonic, option.replaceAll("()"), options, line.from(end));
  }

  boolean is(String wanted) {
    return shape.equals(wanted);
  }

  Token option(int index) {
    return options.get(index);
  }

  /** The operands, of which there must be this many. */
  List<Token> operands(int count) {
    List<Token> operands = rest.split(',');
    if (operands.size() != count) {
      throw error("takes " + count + " operands, not " + operands.size());
    }
    return operands;
  }

  Token operand() {
    return operands(1).get(0);
  }

  Fault error(String complaint) {
    return mnemonic.error("'" + mnemonic.text() + "' " + complaint);
  }

  Fault unknown() {
    return mnemonic.error("unknown instruction '" + mnemonic.text() + "'");
  }
}
