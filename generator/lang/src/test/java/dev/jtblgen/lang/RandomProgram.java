package dev.jtblgen.lang;

import dev.jtblgen.lang.RandomExpressions.Name;
import dev.jtblgen.lang.RandomExpressions.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Writes a random, well-typed program that uses every statement. */
final class RandomProgram {
  private final Random random;
  private final RandomExpressions expressions;
  private final List<Signature> multiclasses = new ArrayList<>();
  private final StringBuilder text = new StringBuilder(RandomExpressions.PRELUDE);
  private String loopSuffix = "";
  private int names;

  private RandomProgram(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    expressions = new RandomExpressions(random);
  }

  static String of(long seed) {
    RandomProgram program = new RandomProgram(seed);
    for (int i = 0; i < 3; i++) {
      program.defineClass();
    }
    for (int i = 0; i < 2; i++) {
      program.defineMulticlass();
    }
    program.text.append(
        "defset list<Tag> tagged = { def : Tag; def t : Tag; }\ndef all { list<Tag> tags = tagged; }\n");
    program.statements(4, 2);
    return program.text.toString();
  }

  private String value(String type) {
    return expressions.of(type, random.nextInt(4));
  }

  private Name fresh(String prefix) {
    return new Name(expressions.pick(RandomExpressions.TYPES), prefix + names++);
  }

  private void scoped(Runnable body) {
    int outerNames = expressions.scope.size();
    body.run();
    expressions.scope.subList(outerNames, expressions.scope.size()).clear();
  }

  private Signature header(String keyword, String name) {
    List<Name> parameters = Stream.generate(() -> fresh("p")).limit(1 + random.nextInt(3)).toList();
    int required = random.nextInt(parameters.size() + 1);
    StringJoiner header = new StringJoiner(", ", keyword + " " + name + "<", ">");
    for (int i = 0; i < parameters.size(); i++) {
      Name parameter = parameters.get(i);
      header.add(
          parameter.type()
              + " "
              + parameter.text()
              + (i < required ? "" : " = " + value(parameter.type())));
      expressions.scope.add(parameter);
    }
    text.append(header);
    return new Signature(name, parameters, required, new ArrayList<>());
  }

  private void defineClass() {
    scoped(
        () -> {
          Signature signature = header("class", "C" + names++);
          signature
              .fields()
              .addAll(
                  body(
                      expressions.classes.isEmpty() || random.nextBoolean()
                          ? null
                          : expressions.pick(expressions.classes)));
          expressions.classes.add(signature);
        });
  }

  /** Writes the parent and the body, and returns the fields. */
  private List<Name> body(Signature parent) {
    List<Name> fields = new ArrayList<>(parent == null ? List.of() : parent.fields());
    text.append(parent == null ? "" : " : " + expressions.arguments(parent, 2)).append(" {\n");
    if (!fields.isEmpty() && random.nextBoolean()) {
      // No field is in scope yet, so this makes no cycle.
      Name field = expressions.pick(fields);
      boolean inPart = field.type().equals("bits<4>") && random.nextBoolean();
      text.append(
          "  let "
              + field.text()
              + (inPart ? "{2} = " + value("bit") : " = " + value(field.type()))
              + ";\n");
    }
    expressions.scope.addAll(fields);
    for (int i = random.nextInt(4); i >= 0; i--) {
      Name field = fresh("f");
      boolean isVariable = random.nextInt(6) == 0;
      text.append(
          "  "
              + (isVariable ? "defvar" : field.type())
              + " "
              + field.text()
              + " = "
              + value(field.type())
              + ";\n");
      expressions.scope.add(field);
      if (!isVariable) {
        fields.add(field);
      }
    }
    text.append("}\n");
    return fields;
  }

  private void defineMulticlass() {
    scoped(
        () -> {
          Signature signature = header("multiclass", "M" + names++);
          if (!multiclasses.isEmpty() && random.nextInt(3) == 0) {
            text.append(" : ").append(expressions.arguments(expressions.pick(multiclasses), 1));
          }
          block(1);
          multiclasses.add(signature);
        });
  }

  private void block(int depth) {
    text.append(" {\n");
    scoped(() -> statements(1 + random.nextInt(2), depth));
    text.append("}\n");
  }

  private void statements(int count, int depth) {
    for (int i = 0; i < count; i++) {
      switch (random.nextInt(depth > 0 ? 8 : 5)) {
        case 0, 1 -> def(expressions.pick(expressions.classes));
        case 2, 3 -> {
          if (multiclasses.isEmpty()) {
            def(null);
          } else {
            text.append(
                "defm m"
                    + names++
                    + loopSuffix
                    + " : "
                    + expressions.arguments(expressions.pick(multiclasses), 2)
                    + ";\n");
          }
        }
        case 4 -> {
          Name variable = fresh("g");
          text.append("defvar " + variable.text() + " = " + value(variable.type()) + ";\n");
          expressions.scope.add(variable);
        }
        case 5 -> loop(depth);
        case 6 -> {
          text.append("if " + value("bit") + " then");
          block(depth - 1);
          text.append("else");
          block(depth - 1);
        }
        default -> {
          Signature parent = expressions.pick(expressions.classes);
          for (Name field : parent.fields().subList(0, Math.min(1, parent.fields().size()))) {
            text.append("let " + field.text() + " = " + value(field.type()) + " in\n");
          }
          def(parent);
        }
      }
    }
  }

  private void def(Signature parent) {
    text.append(random.nextInt(3) == 0 ? "def" : "def d" + names++ + loopSuffix);
    scoped(() -> body(parent));
  }

  private void loop(int depth) {
    String outerSuffix = loopSuffix;
    String variable = "k" + names++;
    text.append(
        "foreach "
            + variable
            + " = "
            + (random.nextBoolean() ? "1...2" : "!range(!and(" + value("int") + ", 3))")
            + " in");
    loopSuffix += "#_#" + variable;
    scoped(
        () -> {
          expressions.scope.add(new Name("int", variable));
          block(depth - 1);
        });
    loopSuffix = outerSuffix;
  }
}
