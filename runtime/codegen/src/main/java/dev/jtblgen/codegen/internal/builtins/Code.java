package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The insertion point for the instructions of {@link Term}s. Only the body of a routine may branch.
 */
record Code(Routines routines, IrBuilder builder, Position place) {
  static Code before(Instruction anchor, Routines routines) {
    return new Code(routines, IrBuilder.before(anchor), anchor.position());
  }

  Term constant(Numeric type, Number number) {
    if (type.type() instanceof Type.Floating floating) {
      return new Term(this, type, Constant.Floating.of(floating, number.doubleValue()));
    }
    BigInteger value =
        number instanceof BigInteger big ? big : BigInteger.valueOf(number.longValue());
    BigInteger bits = value.and(type.unsigned().greatest());
    return new Term(this, type, new Constant.Int((Type.Int) type.type(), bits));
  }

  /** Calls an intrinsic that is overloaded on its first operand and gives that type. */
  Term intrinsic(String family, Term... operands) {
    Numeric type = operands[0].type();
    Type[] parameters = Arrays.stream(operands).map(it -> it.type().type()).toArray(Type[]::new);
    String name = "llvm." + family + "." + type.suffix();
    return call(
        routines.declare(name, Type.Function.of(type.type(), parameters)), List.of(operands));
  }

  /** Calls the module's one copy of a routine. */
  Term routine(String name, List<Term> operands, Function<List<Term>, Term> body) {
    List<Numeric> types = operands.stream().map(Term::type).toList();
    return call(routines.routine(name, types, place, body), operands);
  }

  private Term call(IrFunction callee, List<Term> operands) {
    Value[] values = operands.stream().map(Term::value).toArray(Value[]::new);
    return new Term(this, operands.get(0).type(), builder.call(callee, values));
  }

  /** Builds an early return. A procedure passes no result. */
  void returnIf(Term condition, Term... result) {
    BasicBlock exit = newBlock();
    BasicBlock rest = newBlock();
    builder.branch(condition.value(), exit, rest);
    builder.moveToEnd(exit);
    if (result.length == 0) {
      builder.returnVoid();
    } else {
      builder.returnValue(result[0].value());
    }
    builder.moveToEnd(rest);
  }

  /** Builds an if-else, and returns phis of the terms that the two arms compute. */
  List<Term> either(Term condition, Supplier<List<Term>> ifTrue, Supplier<List<Term>> ifFalse) {
    BasicBlock first = newBlock();
    BasicBlock second = newBlock();
    BasicBlock join = newBlock();
    builder.branch(condition.value(), first, second);
    builder.moveToEnd(first);
    List<Term> results = enter(join, ifTrue.get());
    builder.moveToEnd(second);
    rejoin(join, ifFalse.get());
    builder.moveToEnd(join);
    return results;
  }

  /** Builds a do-while loop over a list of loop-carried terms, and returns their final values. */
  List<Term> repeat(
      List<Term> start, UnaryOperator<List<Term>> step, Function<List<Term>, Term> goesOn) {
    BasicBlock header = newBlock();
    List<Term> state = step.apply(enter(header, start));
    BasicBlock again = newBlock();
    BasicBlock exit = newBlock();
    builder.branch(goesOn.apply(state).value(), again, exit);
    builder.moveToEnd(again);
    rejoin(header, state);
    builder.moveToEnd(exit);
    return state;
  }

  /** Builds a while loop over a list of loop-carried terms, and returns their final values. */
  List<Term> whileTrue(
      List<Term> start, Function<List<Term>, Term> condition, UnaryOperator<List<Term>> step) {
    BasicBlock header = newBlock();
    List<Term> state = enter(header, start);
    BasicBlock body = newBlock();
    BasicBlock exit = newBlock();
    builder.branch(condition.apply(state).value(), body, exit);
    builder.moveToEnd(body);
    rejoin(header, step.apply(state));
    builder.moveToEnd(exit);
    return state;
  }

  /** Branches to an empty block and continues there, with a phi for each term. */
  private List<Term> enter(BasicBlock target, List<Term> terms) {
    List<Term> phis = new ArrayList<>();
    IrBuilder atTarget = new IrBuilder(target);
    atTarget.setPosition(place);
    for (Term term : terms) {
      phis.add(new Term(this, term.type(), atTarget.phi(term.type().type())));
    }
    rejoin(target, terms);
    builder.moveToEnd(target);
    return phis;
  }

  private void rejoin(BasicBlock target, List<Term> terms) {
    List<Instruction> instructions = target.instructions();
    for (int index = 0; index < terms.size(); index++) {
      instructions.get(index).addIncoming(terms.get(index).value(), builder.block());
    }
    builder.branch(target);
  }

  private BasicBlock newBlock() {
    return builder.block().function().addBlock("");
  }

  /** The lanes of a vector, or a scalar alone. */
  List<Term> lanes(Value value, Numeric element) {
    if (!(value.type() instanceof Type.Vector vector)) {
      return List.of(new Term(this, element, value));
    }
    return IntStream.range(0, vector.length())
        .mapToObj(lane -> new Term(this, element, builder.extractElement(value, index(lane))))
        .toList();
  }

  /** The vector, or the scalar, of these lanes. */
  Value join(Type type, List<Term> lanes) {
    if (!(type instanceof Type.Vector)) {
      return lanes.get(0).value();
    }
    Value vector = new Constant.Poison(type);
    for (int lane = 0; lane < lanes.size(); lane++) {
      vector = builder.insertElement(vector, lanes.get(lane).value(), index(lane));
    }
    return vector;
  }

  /** Applies a function lane by lane. An operand with one lane stands for all. */
  static List<Term> zip(List<List<Term>> operands, Function<List<Term>, Term> function) {
    int count = operands.stream().mapToInt(List::size).max().orElse(0);
    return IntStream.range(0, count)
        .mapToObj(lane -> operands.stream().map(it -> it.get(lane % it.size())).toList())
        .map(function)
        .toList();
  }

  private static Value index(int lane) {
    return Constant.Int.of(Type.I32, lane);
  }
}
