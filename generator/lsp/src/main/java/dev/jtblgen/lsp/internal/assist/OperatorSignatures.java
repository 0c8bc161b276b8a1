package dev.jtblgen.lsp.internal.assist;

import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Names the operands of the bang operators. A test checks this table against the parser's
 * operators.
 */
final class OperatorSignatures {
  /** The last parameter of an operator that takes any number of operands. */
  static final String MORE = "...";

  private static final String TABLE =
      """
      !add(a, b, ...) -> int | The sum.
      !and(a, b, ...) -> int | The bitwise and.
      !cast<type>(value) -> type | Converts a value. A string gives the def of that name, and a def gives its name.
      !con(first, second, ...) -> dag | Joins the arguments of dags that have the same operator.
      !cond(test: value, ...) | The value after the first test that holds.
      !dag(operator, arguments, names) -> dag | A dag from a list of arguments and a list of their names.
      !div(dividend, divisor) -> int | The signed quotient, rounded toward zero.
      !empty(value) -> int | Whether a string, list or dag is empty.
      !eq(a, b) -> bit | Whether two numbers, strings or defs are equal.
      !exists<type>(name) -> bit | Whether a def of this type has the name.
      !filter(variable, list, test) -> list | The elements for which the test holds.
      !find(string, part, start = 0) -> int | The first index of the part in the string, or -1.
      !foldl(initial, list, accumulator, variable, expression) | Evaluates the expression for each element in turn. The accumulator holds the previous result.
      !foreach(variable, sequence, expression) | The expression's value for each element of a list or dag.
      !ge(a, b) -> bit | Whether a is greater than or equal to b.
      !getdagarg<type>(dag, key) -> type | The argument with this index or name.
      !getdagname(dag, index) -> string | The name of an argument.
      !getdagop(dag) | The operator of a dag. A type in angle brackets may follow !getdagop.
      !getdagopname(dag) -> string | The name that is attached to a dag's operator.
      !gt(a, b) -> bit | Whether a is greater than b.
      !head(list) | The first element.
      !if(test, whenTrue, whenFalse) | One of two values.
      !initialized(value) -> bit | Whether the value is anything but '?'.
      !instances<type>(regex = ".*") -> list | The defs of this type whose names match.
      !interleave(list, separator) -> string | Joins strings or numbers, with the separator between them.
      !isa<type>(value) -> bit | Whether the value has this type.
      !le(a, b) -> bit | Whether a is less than or equal to b.
      !listconcat(first, second, ...) -> list | Joins lists.
      !listflatten(lists) -> list | Joins the lists in a list.
      !listremove(list, unwanted) -> list | The elements that are not in the second list.
      !listsplat(value, count) -> list | A list that repeats one value.
      !logtwo(number) -> int | The logarithm to base 2, rounded down.
      !lt(a, b) -> bit | Whether a is less than b.
      !match(string, regex) -> bit | Whether a POSIX extended regular expression matches in the string.
      !mul(a, b, ...) -> int | The product.
      !ne(a, b) -> bit | Whether two numbers, strings or defs differ.
      !not(number) -> int | 1 for 0, and otherwise 0.
      !or(a, b, ...) -> int | The bitwise or.
      !range(end) -> list<int> | The numbers from 0 up to, but without, the end. For a list, its indices.
      !range(start, end, step = 1) -> list<int> | The numbers from the start up to, but without, the end.
      !repr(value) -> string | The value as text, for debugging.
      !setdagarg(dag, key, value) -> dag | A copy with a new argument at this index or name.
      !setdagname(dag, key, name) -> dag | A copy with a new name for the argument at this index or name.
      !setdagop(dag, operator) -> dag | A copy with a new operator.
      !setdagopname(dag, name) -> dag | A copy with a new name attached to the operator.
      !shl(number, count) -> int | Shifts left.
      !size(value) -> int | The number of bytes in a string, elements in a list, or arguments in a dag.
      !sort(variable, list, key) -> list | The elements in the order of their keys. Equal keys keep their order.
      !sra(number, count) -> int | Shifts right, and keeps the sign.
      !srl(number, count) -> int | Shifts right, and fills with zeros.
      !strconcat(first, second, ...) -> string | Joins strings.
      !sub(a, b) -> int | Subtracts b from a.
      !subst(target, replacement, value) | Replaces the target in a string, or a def that is the target.
      !substr(string, start, length = rest) -> string | A part of a string.
      !switch(key, case: value, ...) | The value after the case that equals the key. The last operand has no case, and is the default.
      !tail(list) -> list | All elements but the first.
      !tolower(string) -> string | The string in lower case.
      !toupper(string) -> string | The string in upper case.
      !xor(a, b, ...) -> int | The bitwise exclusive or.
      """;

  /** The forms of each operator, the shortest first, by its name with the exclamation mark. */
  static final Map<String, List<Signature>> BY_NAME =
      TABLE
          .lines()
          .map(OperatorSignatures::read)
          .collect(groupingBy(signature -> signature.opening().replaceFirst("[<(].*", "")));

  private OperatorSignatures() {}

  private static Signature read(String row) {
    int open = row.indexOf('(') + 1;
    int close = row.indexOf(')');
    int bar = row.indexOf(" | ");
    List<Signature.Parameter> operands =
        Arrays.stream(row.substring(open, close).split(Signature.SEPARATOR))
            .map(OperatorSignatures::operand)
            .toList();
    return new Signature(
        row.substring(0, open), operands, row.substring(close, bar), row.substring(bar + 3));
  }

  private static Signature.Parameter operand(String label) {
    String name = label.replaceFirst(" = .*", "");
    return new Signature.Parameter(name, label, name.equals(label) && !name.equals(MORE));
  }
}
