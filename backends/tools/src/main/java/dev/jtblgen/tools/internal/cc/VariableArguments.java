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
 * Makes calls pass variable arguments as its {@code va_arg} reads them. clang has written {@code
 * va_arg} out, and leaves the caller's side to the triple's own calling convention, which a machine
 * that borrows the triple does not have.
 */
final class VariableArguments {
  /** The triples for which the bytes of a {@code byval} argument lie in the list. */
  private static final String COPIES_IN_LIST = "(arm(?!64)|thumb|powerpc64).*";

  /** Those whose {@code va_arg} aligns no number. */
  private static final String NEVER_ALIGNS = "powerpc64.*";

  /** Those that align numbers in memory, but in the list only with some ABIs. */
  private static final String MAY_ALIGN = "riscv.*";

  private final String triple;
  private final DataLayout layout;
  private final Type.Int word;
  private final long mostAlignment;

  private VariableArguments(IrModule module, Platform platform) {
    this.triple = module.triple();
    this.layout = DataLayout.parse(module.dataLayout());
    this.word = layout.pointerInteger(0);
    // A va_arg that aligns more than the machine does is refused, so no other is in use.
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
      function.instructions(Opcode.CALL).forEach(arguments::mend);
    }
  }

  private void mend(Instruction call) {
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

  /** An array, as clang passes a smaller structure. */
  private Value contents(IrBuilder code, Value pointer, Type type, long alignment) {
    int bits = alignment > layout.storeSize(word) ? 2 * word.bits() : word.bits();
    long count = (layout.allocationSize(type) * Byte.SIZE + bits - 1) / bits;
    return code.load(new Type.Array(count, new Type.Int(bits)), pointer, Math.max(1, alignment));
  }

  /** The two words of a number in the order of memory, which no convention aligns. */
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
