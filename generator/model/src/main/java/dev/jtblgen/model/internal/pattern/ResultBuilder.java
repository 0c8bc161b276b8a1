package dev.jtblgen.model.internal.pattern;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.register.RegisterModel.RegisterClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns the tree on the right of a pattern into instructions and their inputs. */
final class ResultBuilder {
  /** The instructions and register classes of a target, for looking up. */
  record Target(
      Map<Definition, Instruction> instructions,
      Map<String, Instruction> instructionsByName,
      Map<String, RegisterClass> classes) {}

  /** One flat operand, and the tree that it came from. */
  private record Input(Result result, Tree tree) {}

  private final RecordNames names;
  private final Target target;
  private final TypeInference types;
  private final Tree source;
  private final Bindings bindings;
  private final Site site;
  private final OperandChecks checks;
  private int cost;

  ResultBuilder(RecordNames names, Target target, TypeInference types, Tree source, Site site) {
    this.names = names;
    this.target = target;
    this.types = types;
    this.source = source;
    this.bindings = new Bindings(source);
    this.site = site;
    this.checks = new OperandChecks(target.classes(), types, source, bindings, site);
  }

  /** The number of instructions built. */
  int cost() {
    return cost;
  }

  Result.Emit build(Tree root) {
    if (root.kind() == Tree.Kind.STANDARD) {
      if (TypeInference.resultCount(source) != 1) {
        throw site.error("pattern", root.label() + " can stand only for a node that has one value");
      }
      types.unify(source, root, "the result");
      return standard(root);
    }
    if (root.kind() != Tree.Kind.INSTRUCTION) {
      throw site.error("pattern", "the result of a pattern must be an instruction");
    }
    int results = TypeInference.resultCount(source);
    if (results > 1
        && requireNonNull(target.instructions().get(root.operator())).operands().outputCount()
            < results) {
      throw site.error("pattern", root.label() + " needs " + results + " outputs");
    }
    boolean needsValue = results > 0;
    if (needsValue) {
      types.unify(source, root, "the result");
    }
    return emit(root, needsValue);
  }

  private Result.Emit emit(Tree tree, boolean needsValue) {
    cost++;
    Instruction instruction = requireNonNull(target.instructions().get(tree.operator()));
    OperandList operands = instruction.operands();
    for (Operand output : operands.flat().subList(0, operands.outputCount())) {
      if (!(output.kind() instanceof Operand.Kind.InClass)) {
        throw site.error(
            "pattern", OperandChecks.place(instruction, output) + " needs a register class");
      }
    }
    if (needsValue) {
      if (operands.outputCount() == 0) {
        throw site.error("pattern", "'" + instruction.name() + "' has no output to give a value");
      }
      checks.limit(tree, instruction, operands.flat().get(0));
    }
    List<Input> inputs = new ArrayList<>();
    tree.operands().forEach(each -> inputs.addAll(inputs(each)));
    addDefaults(inputs, operands);
    int expected = operands.inputs().size();
    if (inputs.size() < expected || (inputs.size() > expected && !operands.isVariadic())) {
      throw site.error(
          "operand-count",
          "'%s' takes %s input%s, not %s"
              .formatted(instruction.name(), expected, expected == 1 ? "" : "s", inputs.size()));
    }
    List<Result> results = new ArrayList<>(inputs.stream().map(Input::result).toList());
    for (int index = 0; index < expected; index++) {
      Operand operand = operands.inputs().get(index);
      checks.check(results.get(index), inputs.get(index).tree(), instruction, operand);
      if (results.get(index) instanceof Result.Literal) {
        results.set(index, checks.literal(inputs.get(index).tree(), instruction, operand));
      } else if (results.get(index) instanceof Result.Variable
          && operand.kind() instanceof Operand.Kind.Immediate) {
        // A number that has a name must fit as well.
        Tree bound = bindings.require(inputs.get(index).tree(), site);
        if (bound.kind() == Tree.Kind.INTEGER) {
          checks.literal(bound, instruction, operand);
        }
      }
    }
    return new Result.Emit(instruction.name(), List.copyOf(results), false);
  }

  private Result.Emit standard(Tree tree) {
    String name = tree.operator().name();
    List<Tree> operands = tree.operands();
    // A letter for each operand: a value, a class or an index.
    String shape =
        switch (name) {
          case "IMPLICIT_DEF" -> "";
          case "COPY" -> "v";
          case "COPY_TO_REGCLASS" -> "vc";
          case "EXTRACT_SUBREG" -> "vi";
          case "INSERT_SUBREG" -> "vvi";
          case "REG_SEQUENCE" -> "c" + "vi".repeat(Math.max(1, operands.size() / 2));
          default -> throw site.error("pattern", tree.label() + " is not a standard operator");
        };
    if (operands.size() != shape.length()) {
      throw site.error(
          "operand-count",
          "'%s' takes %s operand%s, not %s"
              .formatted(name, shape.length(), shape.length() == 1 ? "" : "s", operands.size()));
    }
    List<Result> inputs = new ArrayList<>();
    for (Tree operand : operands) {
      String place = "operand " + (inputs.size() + 1) + " of '" + name + "'";
      Result input =
          switch (shape.charAt(inputs.size())) {
            case 'c' -> resultClass(tree, operand, place);
            case 'i' -> index(operand, place);
            default -> inRegister(operand, place);
          };
      if (input instanceof Result.Index && inputs.contains(input)) {
        throw site.error("pattern", "'" + name + "' fills " + operand.label() + " twice");
      }
      inputs.add(input);
    }
    if (name.equals("INSERT_SUBREG")) {
      types.unify(tree, operands.get(0), tree.label());
    }
    return new Result.Emit(name, List.copyOf(inputs), true);
  }

  private Result resultClass(Tree owner, Tree operand, String place) {
    if (!operand.names().isEmpty()
        || operand.bounds().size() != 1
        || !operand.bounds().get(0).isSubclassOf("RegisterClass")) {
      throw site.error("operand-kind", place + " must be a register class");
    }
    Definition registerClass = operand.bounds().get(0);
    types.limit(owner, ValueTypes.allowedBy(registerClass), true, "'" + registerClass.name() + "'");
    return new Result.InClass(names.of(registerClass));
  }

  private Result index(Tree operand, String place) {
    if (operand.kind() != Tree.Kind.INDEX) {
      throw site.error("operand-kind", place + " must be a sub-register index");
    }
    return new Result.Index(names.of(operand.operator()));
  }

  private Result inRegister(Tree operand, String place) {
    Result result = single(operand);
    if (result instanceof Result.Variable variable) {
      if (source.names().contains(variable.name())) {
        throw site.error(
            "operand-kind",
            place + " needs in a register the very value that the pattern computes");
      }
    } else if (!(result instanceof Result.Emit || result instanceof Result.Register)) {
      throw site.error(
          "operand-kind", place + " is a register, but " + operand.label() + " is a constant");
    }
    return result;
  }

  /** A result gives every operand that has a default, or none of them. */
  private void addDefaults(List<Input> inputs, OperandList operands) {
    List<OperandList.Group> optional =
        operands.groups().stream()
            .filter(it -> !it.isPart() && it.first() >= operands.outputCount())
            .filter(it -> it.defaults().size() == it.count())
            .toList();
    int missing = operands.inputs().size() - inputs.size();
    if (missing == optional.stream().mapToInt(OperandList.Group::count).sum()) {
      for (OperandList.Group group : optional) {
        int at = group.first() - operands.outputCount();
        for (Value.Argument value : group.defaults()) {
          Tree tree = TreeParser.result(value.value(), site);
          types.add(tree);
          inputs.add(at++, new Input(single(tree), tree));
        }
      }
    }
  }

  private List<Input> inputs(Tree tree) {
    if (tree.kind() == Tree.Kind.GROUP) {
      return tree.operands().stream().flatMap(each -> inputs(each).stream()).toList();
    }
    if (tree.kind() == Tree.Kind.ANYTHING) {
      Tree bound = bindings.require(tree, site);
      if (bound.kind() == Tree.Kind.COMPLEX) {
        return IntStream.range(0, MatchBuilder.partCount(bound.operator()))
            .mapToObj(index -> new Input(new Result.Part(tree.names().get(0), index), tree))
            .toList();
      }
    }
    return List.of(new Input(single(tree), tree));
  }

  private Result single(Tree tree) {
    return switch (tree.kind()) {
      case INSTRUCTION -> emit(tree, true);
      case STANDARD -> standard(tree);
      case INTEGER -> new Result.Literal(tree.value());
      case COMPUTED -> new Result.Computed(JavaCode.required(tree.operator(), "Expression"));
      case REGISTER -> new Result.Register(names.of(tree.operator()));
      case RELOCATION -> relocated(tree.operator(), tree.operands().get(0));
      case TRANSFORM -> transformed(tree.operator(), tree.operands().get(0));
      case ANYTHING ->
          tree.fragments().stream()
              .map(fragment -> fragment.getDef("OperandTransform"))
              .filter(transform -> !transform.getString("XFormFunction").isBlank())
              .findFirst()
              .map(transform -> transformed(transform, tree))
              .orElseGet(() -> new Result.Variable(nameOf(tree)));
      default ->
          throw site.error(
              "pattern", tree.label() + " is not an instruction; only an Expansion makes nodes");
    };
  }

  private Result relocated(Definition relocation, Tree argument) {
    String name = "'" + relocation.name() + "'";
    if (relocation.getBit("IsRelative")) {
      throw site.error("pattern", name + " is relative, so it can stand only in Steps");
    }
    Result whole = single(argument);
    if (whole instanceof Result.Emit
        || whole instanceof Result.Register
        || (whole instanceof Result.Variable && !bindings.require(argument, site).isImmediate())) {
      throw site.error(
          "operand-kind",
          name + " needs a constant or an address, but " + argument.label() + " is in a register");
    }
    return new Result.Relocated(names.of(relocation), whole);
  }

  private String nameOf(Tree variable) {
    bindings.require(variable, site);
    return variable.names().get(0);
  }

  private Result transformed(Definition transform, Tree argument) {
    if (argument.kind() != Tree.Kind.ANYTHING) {
      throw site.error("pattern", "'" + transform.name() + "' takes a variable of the pattern");
    }
    Tree bound = bindings.require(argument, site);
    if (!bound.isConstant() && transform.getString("XFormFunction").matches("(?s).*\\bImm\\b.*")) {
      throw site.error(
          "operand-kind",
          "'" + transform.name() + "' needs a constant, but " + argument.label() + " is any value");
    }
    return new Result.Transformed(
        new Code(names.of(transform), JavaCode.of(transform, "XFormFunction")),
        argument.names().get(0));
  }
}
