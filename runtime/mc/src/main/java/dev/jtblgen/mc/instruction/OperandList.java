package dev.jtblgen.mc.instruction;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Reads the operands of a row, in the notation that {@link InstructionInfo.Builder#instruction}
 * describes. The generator has checked the text.
 */
final class OperandList {
  final List<OperandDescriptor> operands = new ArrayList<>();
  final List<OperandGroup> groups = new ArrayList<>();
  final int outputCount;

  private final Map<String, OperandType> types;
  private final String text;
  private int at;

  OperandList(String text, Map<String, OperandType> types) {
    this.text = text;
    this.types = types;
    list("(outs");
    outputCount = operands.size();
    list("(ins");
  }

  private void list(String opening) {
    if (skip(opening)) {
      while (!skip(")")) {
        if (skip("(")) {
          compound();
        } else {
          flat("");
        }
      }
    }
  }

  private void compound() {
    String type = word();
    expect(":$");
    String name = word();
    groups.add(new OperandGroup(name, type, operands.size()));
    while (!skip(")")) {
      flat(name.concat("."));
    }
  }

  private void flat(String prefix) {
    boolean isEarlyClobber = skip("@earlyclobber ");
    String type = word();
    expect(":$");
    String name = prefix.concat(word());
    groups.add(new OperandGroup(name, type, operands.size()));
    if (skip("/$")) {
      groups.add(new OperandGroup(word(), type, operands.size()));
    }
    OptionalInt tiedTo =
        skip("= $") ? InstructionDescriptor.indexOf(operands, word()) : OptionalInt.empty();
    operands.add(
        new OperandDescriptor(name, requireNonNull(types.get(type), type), tiedTo, isEarlyClobber));
  }

  private void expect(String token) {
    if (!skip(token)) {
      throw new IllegalArgumentException("expected " + token + " at " + at + " of " + text);
    }
  }

  private boolean skip(String token) {
    skipSeparators();
    boolean isThere = text.startsWith(token, at);
    at += isThere ? token.length() : 0;
    return isThere;
  }

  private void skipSeparators() {
    while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == ',')) {
      at++;
    }
  }

  private String word() {
    int start = at;
    boolean hasEscapes = false;
    for (; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == '\\') {
        hasEscapes = true;
        at++;
      } else if (next == ' ' || next == ',' || next == ':' || next == ')' || next == '/') {
        break;
      }
    }
    String word = text.substring(start, at);
    return hasEscapes ? word.replaceAll("(?s)\\\\(.)", "$1") : word;
  }
}
