package dev.jtblgen.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** Writes random, well-typed expressions that use every operator. */
final class RandomExpressions {
  static final List<String> TYPES =
      List.of(
          "int",
          "int",
          "bit",
          "string",
          "bits<4>",
          "dag",
          "Item",
          "list<int>",
          "list<string>",
          "list<Item>");

  /** The defs and classes that the expressions rely on. */
  static final String PRELUDE =
      """
      class Item<int n> { int number = n; }
      class Tag;
      def op; def i0 : Item<0>; def i1 : Item<1>, Tag; def i2 : Item<2>;
      """;

  record Name(String type, String text) {}

  /** A class or multiclass. The parameters from {@code required} on have defaults. */
  record Signature(String name, List<Name> parameters, int required, List<Name> fields) {}

  final List<Name> scope = new ArrayList<>();
  final List<Signature> classes = new ArrayList<>();
  private final Random random;
  private int variables;

  RandomExpressions(Random random) {
    this.random = random;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String arguments(Signature signature, int depth) {
    int count =
        signature.required()
            + random.nextInt(signature.parameters().size() - signature.required() + 1);
    int firstNamed = random.nextInt(4) == 0 ? random.nextInt(count + 1) : count;
    StringJoiner arguments = new StringJoiner(", ", signature.name() + "<", ">");
    for (int i = 0; i < count; i++) {
      Name parameter = signature.parameters().get(i);
      arguments.add(
          (i >= firstNamed ? parameter.text() + " = " : "") + of(parameter.type(), depth));
    }
    return arguments.toString();
  }

  String of(String type, int depth) {
    if (depth <= 0 || random.nextInt(5) == 0) {
      List<Name> names = scope.stream().filter(name -> name.type().equals(type)).toList();
      return !names.isEmpty() && random.nextInt(4) > 0
          ? pick(names).text()
          : fill(pick(literals(type)), type, 0);
    }
    if (!classes.isEmpty() && random.nextInt(5) == 0) {
      Signature target = pick(classes);
      List<Name> fields =
          target.fields().stream().filter(field -> field.type().equals(type)).toList();
      if (!fields.isEmpty()) {
        return arguments(target, depth - 1) + "." + pick(fields).text();
      }
    }
    List<String> forAnyType =
        List.of(
            "!if(@bit@, @T@, @T@)",
            "!cond(@bit@ : @T@, @int@ : @T@, true : @T@)",
            "!head(!listsplat(@T@, 2))");
    return fill(pick(random.nextInt(4) == 0 ? forAnyType : forms(type)), type, depth - 1);
  }

  private List<String> literals(String type) {
    return switch (type) {
      case "int" -> List.of("0", "1", "2", "3", "-1", "0x7f", "true");
      case "bit" -> List.of("!eq(1, 1)", "!eq(1, 2)");
      case "string" -> List.of("\"\"", "\"a\"", "\"Ab\"", "\"i1\"", "[{c}]");
      case "bits<4>" -> List.of("0b0000", "0b0110", "0b1001");
      case "dag" -> List.of("(op 1)", "(op i0:$a, 2)", "(op:$n \"s\", $b)");
      case "Item" -> List.of("i0", "i2", "Item<7>");
      case "list<int>" -> List.of("[]<int>", "[1]", "[3, 1, 2]");
      case "list<string>" -> List.of("[]<string>", "[\"x\", \"y\"]");
      default -> List.of("[]<Item>", "[i0, i2]");
    };
  }

  /**
   * In a form, {@code @type@} is an operand, and {@code @+type@} declares a variable for the later
   * ones.
   */
  private static List<String> forms(String type) {
    return switch (type) {
      case "int" ->
          List.of(
              "!add(@int@, @bits<4>@, @int@)",
              "!sub(@int@, @bit@)",
              "!mul(@int@, @int@)",
              "!and(@int@, @int@)",
              "!or(@int@, @int@)",
              "!and(@bit@, @bit@, @int@)",
              "!xor(@int@, @int@)",
              "!div(@int@, 3)",
              "!shl(@int@, !and(@int@, 7))",
              "!sra(@int@, 1)",
              "!srl(@int@, 60)",
              "!not(@int@)",
              "!logtwo(!add(!and(@int@, 255), 1))",
              "!size(@list<int>@)",
              "!size(@string@)",
              "!size(@dag@)",
              "!empty(@list<Item>@)",
              "!find(@string@, @string@)",
              "!isa<Tag>(@Item@)",
              "!exists<Item>(\"i1\")",
              "!cast<int>(@bits<4>@)",
              "!initialized(@string@)",
              "!cast<Item>(@Item@).number",
              "!getdagarg<int>((op @int@:$k), \"k\")",
              "!foldl(@int@, @list<int>@, @+int@, @+int@, @int@)",
              "!head(!listconcat(@list<int>@, [@int@]))");
      case "bit" ->
          List.of(
              "!eq(@int@, @int@)",
              "!ne(@string@, @string@)",
              "!lt(@int@, @bits<4>@)",
              "!ge(@string@, @string@)",
              "!le(@int@, @int@)",
              "!gt(@int@, @bit@)",
              "!eq(@Item@, @Item@)",
              "!match(@string@, \"^[a-c]|b$\")",
              "!cast<bit>(!not(@bit@))");
      case "string" ->
          List.of(
              "!strconcat(@string@, @string@, @string@)",
              "@string@ # !cast<string>(@int@) # word",
              "!toupper(@string@)",
              "!tolower(@string@)",
              "!subst(\"a\", @string@, @string@)",
              "!substr(!strconcat(@string@, \"xy\"), 1, 2)",
              "!interleave(@list<string>@, @string@)",
              "!interleave(@list<int>@, \"-\")",
              "!cast<string>(@Item@)",
              "!repr(@dag@)",
              "!repr(@list<int>@)",
              "!getdagname((op 1:$k), 0)",
              "!getdagopname(!setdagopname(@dag@, \"z\"))",
              "!foldl(@string@, @list<Item>@, @+string@, @+Item@, @string@)");
      case "bits<4>" ->
          List.of(
              "{ @bit@, 0b10, @bit@ }",
              "!cast<bits<4>>(@bits<4>@){0...3}",
              "!cast<bits<4>>(!and(@int@, 15))",
              "{ !cast<bits<4>>(@bits<4>@){2-1}, 1, 0 }");
      case "dag" ->
          List.of(
              "(op @int@, @Item@:$r, @dag@)",
              "(op @string@:$s, @list<int>@, @bits<4>@)",
              "!con(@dag@, @dag@)",
              "!dag(op, [@int@, @int@], [\"p\", ?])",
              "!setdagop(@dag@, op)",
              "!setdagarg(!con(@dag@, (op 0)), 0, @int@)",
              "!setdagname(!con(@dag@, (op 0)), 0, @string@)",
              "(!getdagop(@dag@) @bit@)",
              "!foreach(part, (op i0, (op i2:$q)), !subst(i0, @Item@, part))");
      case "Item" ->
          List.of("Item<@int@>", "!cast<Item>(\"i\" # !and(@int@, 2))", "!subst(i0, i2, @Item@)");
      case "list<int>" ->
          List.of(
              "[@int@, @int@]",
              "!listconcat(@list<int>@, @list<int>@)",
              "@list<int>@ # [@int@]",
              "!range(!and(@int@, 3))",
              "!range(@list<string>@)",
              "!range(5, !and(@int@, 3), -2)",
              "!listremove(@list<int>@, @list<int>@)",
              "!tail(!listconcat([0], @list<int>@))",
              "!foreach(@=Item@, @list<Item>@, @!@@int@)",
              "!filter(@=int@, @list<int>@, @!@@bit@)",
              "!listflatten([@list<int>@, @list<int>@])",
              "!listconcat(@list<int>@, [4, 5])[1...0, !and(@int@, 1)]");
      case "list<string>" ->
          List.of(
              "[@string@]",
              "!foreach(@=int@, @list<int>@, @!@@string@)",
              "!listsplat(@string@, !and(@int@, 3))");
      default ->
          List.of(
              "[@Item@, @Item@]",
              "!foreach(@=int@, @list<int>@, @!@@Item@)",
              "!listremove(@list<Item>@, [i0])");
    };
  }

  /**
   * Besides the marks of {@link #forms}: {@code @=type@} names a variable that {@code @!@} later
   * declares.
   */
  private String fill(String form, String type, int depth) {
    int outerNames = scope.size();
    String[] pieces = form.split("@", -1);
    Name variable = null;
    for (int i = 1; i < pieces.length; i += 2) {
      char mark = pieces[i].charAt(0);
      if (mark == '+' || mark == '=') {
        variable = new Name(pieces[i].substring(1), "v" + variables++);
      }
      if (mark == '+' || mark == '!') {
        scope.add(variable);
      }
      pieces[i] =
          mark == '!'
              ? ""
              : mark == '+' || mark == '='
                  ? variable.text()
                  : of(mark == 'T' ? type : pieces[i], depth);
    }
    scope.subList(outerNames, scope.size()).clear();
    return String.join("", pieces);
  }
}
