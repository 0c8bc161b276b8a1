package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A call of a built-in that is being replaced. */
record Call(Code code, List<SourceType> types, List<Value> arguments) {
  /** The lanes of an argument. */
  List<Term> lanes(int index) {
    return code.lanes(arguments.get(index), types.get(index).element());
  }

  /** Applies a function to each lane of the arguments that are not pointers. */
  List<Term> map(Function<List<Term>, Term> function) {
    List<List<Term>> operands = new ArrayList<>();
    for (int index = 0; index < types.size(); index++) {
      if (!types.get(index).isPointer()) {
        operands.add(lanes(index));
      }
    }
    return Code.zip(operands, function);
  }

  /** Stores a second result through the last argument. */
  void storeResult(List<Term> lanes) {
    int last = types.size() - 1;
    code.builder().store(code.join(types.get(last).valueType(), lanes), arguments.get(last));
  }
}
