package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;

/**
 * Rewrites calls so that they pass variable arguments as clang's {@code va_arg} reads them. clang
 * expands {@code va_arg} inline for the triple, and leaves the caller's side to the triple's
 * calling convention. A machine that only borrows the triple does not have that convention.
 */
final class VariableArguments {
  /** The triples for which the bytes of a {@code byval} argument lie in the list. */
  private static final String COPIES_IN_LIST = "(arm(?!64)|thumb|powerpc64).*";

  /** The triples whose {@code va_arg} never aligns a number. */
  private static final String NEVER_ALIGNS = "powerpc64.*";

  /** The triples that align numbers in memory, but align them in the list only with some ABIs. */
  private static final String MAY_ALIGN = "riscv.*";

  private final String triple;
  private final DataLayout layout;
  private final Type.Int word;
  private final long mostAlignment;

  private VariableArguments(IrModule module, Platform platform) {
    this.triple = module.triple();
    this.layout = DataLayout.parse(module.dataLayout());
    this.word = layout.pointerInteger(0);
    // A va_arg that aligns more strictly than the machine is refused, so the machine's alignment is
    // an upper bound here.
    this.mostAlignment =
        triple.matches(NEVER_ALIGNS)
            ? layout.storeSize(word)
            : triple.matches(MAY_ALIGN) ? platform.variadicAlignment() : Long.MAX_VALUE;
  }

  static void passAsRead(IrModule module, Platform platform) {
    if (module.dataLayout().isEmpty() || platform.machine().vaList().isPresent()) {
      return;
    }
    VariableArguments arguments = new VariableArguments(module, platform);
    for (IrFunction function : module.functions()) {
      function.instructions(Opcode.CALL).forEach(arguments::rewrite);
    }
  }

  private void rewrite(Instruction call) {
    int count = call.arguments().size();
    for (int index = call.signature().parameters().size(); index < count; index++) {
      Value argument = call.arguments().get(index);
      Attributes attributes = call.attributes().parameter(index);
      Type copied = attributes.type("byval");
      Value words;
      if (copied != null && triple.matches(COPIES_IN_LIST)) {
        words = contents(IrBuilder.before(call), argument, copied, attributes.alignment());
      } else if (isOverAligned(argument.type())) {
        words = split(IrBuilder.before(call), argument);
      } else {
        continue;
      }
      call.setOperand(index + 1, words);
      call.setAttributes(call.attributes().withParameter(index, Attributes.NONE));
    }
  }

  private boolean isOverAligned(Type type) {
    return (type instanceof Type.Int || type instanceof Type.Floating)
        && layout.alignment(type) > Math.max(mostAlignment, layout.storeSize(word))
        && layout.sizeInBits(type) == 2L * word.bits();
  }

  /**
   * Loads a {@code byval} argument as an array of words, the form in which clang passes a smaller
   * structure.
   */
  private Value contents(IrBuilder code, Value pointer, Type type, long alignment) {
    int bits = alignment > layout.storeSize(word) ? 2 * word.bits() : word.bits();
    long count = (layout.allocationSize(type) * Byte.SIZE + bits - 1) / bits;
    return code.load(new Type.Array(count, new Type.Int(bits)), pointer, Math.max(1, alignment));
  }

  /**
   * Splits a number into an array of two words in memory order, which no calling convention aligns.
   */
  private Value split(IrBuilder code, Value number) {
    Value halves = code.reinterpret(number, new Type.Vector(2, word));
    Value words = new Constant.Poison(new Type.Array(2, word));
    for (int half = 0; half < 2; half++) {
      words =
          code.insertValue(
              words, code.extractElement(halves, Constant.Int.of(Type.I32, half)), half);
    }
    return words;
  }
}
