package dev.jtblgen.sim.internal.ptx;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a module's header says.
 *
 * @param processor the number in {@code sm_NN}
 * @param addressBits 32 or 64; 0 before PTX 2.3, when a module could not say
 */
record Target(int processor, int addressBits, boolean demotesDoubles) {
  private static final Pattern PROCESSOR = Pattern.compile("(?:sm|compute)_(\\d{2,3})[af]?");

  static Target parse(Lexer lexer) {
    lexer.expect(".version");
    Token version = lexer.expect(Token.Kind.NUMBER);
    if (!version.text().matches("\\d+\\.\\d+")) {
      throw version.unexpected("a version such as 7.0");
    }
    lexer.expect(".target");
    List<Token> options = lexer.commaSeparated(() -> lexer.expect(Token.Kind.NAME));
    int processor = 0;
    boolean demotesDoubles = false;
    for (Token option : options) {
      Matcher matcher = PROCESSOR.matcher(option.text());
      if (matcher.matches()) {
        processor = Integer.parseInt(matcher.group(1));
      } else if (option.is("map_f64_to_f32")) {
        demotesDoubles = true;
      } else if (!option.text().matches("debug|texmode_(unified|independent)")) {
        throw option.error("unknown target '" + option.text() + "'");
      }
    }
    if (processor == 0) {
      throw options.get(0).unexpected("a processor such as sm_80");
    }
    int addressBits = Double.parseDouble(version.text()) < 2.3 ? 0 : 32;
    if (lexer.accept(".address_size")) {
      if (!lexer.at("32") && !lexer.at("64")) {
        throw lexer.peek().unexpected("32 or 64");
      }
      addressBits = Integer.parseInt(lexer.next().text());
    }
    return new Target(processor, addressBits, demotesDoubles);
  }

  /** The first generation flushes single-precision subnormals and has no fused {@code mad.f32}. */
  boolean isFirstGeneration() {
    return processor < 20;
  }

  boolean allowsPointerSize(int bytes) {
    return addressBits == 0 ? bytes == 4 || bytes == 8 : bytes * 8 == addressBits;
  }
}
