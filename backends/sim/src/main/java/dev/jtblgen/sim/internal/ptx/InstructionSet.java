package dev.jtblgen.sim.internal.ptx;

import java.util.function.Function;

/** Finds the decoder of an opcode. */
final class InstructionSet {
  private InstructionSet() {}

  static Function<Instruction, Step> decoder(Token opcode) {
    return switch (opcode.text()) {
      case "add", "sub", "mul", "mad", "div", "abs", "neg", "min", "max" ->
          instruction ->
              instruction.hasFloatType()
                  ? FloatInstructions.decode(instruction)
                  : IntegerInstructions.decode(instruction);
      case "addc", "subc", "madc", "rem", "mul24", "mad24", "sad", "dp4a", "dp2a" ->
          IntegerInstructions::decode;
      case "fma", "rcp", "sqrt", "rsqrt", "sin", "cos", "lg2", "ex2", "tanh", "copysign", "testp" ->
          FloatInstructions::decode;
      case "and",
          "or",
          "xor",
          "not",
          "cnot",
          "lop3",
          "shl",
          "shr",
          "shf",
          "popc",
          "clz",
          "brev",
          "bfind",
          "bfe",
          "bfi",
          "bmsk",
          "szext",
          "prmt",
          "fns" ->
          BitInstructions::decode;
      case "set", "setp", "selp", "slct" -> Comparisons::decode;
      case "cvt" -> Conversions::decode;
      case "mov", "cvta", "isspacep" -> Moves::decode;
      case "ld", "ldu", "st", "prefetch", "prefetchu", "alloca", "stacksave", "stackrestore" ->
          MemoryInstructions::decode;
      case "atom", "red", "membar", "fence" -> Atomics::decode;
      case "bra", "brx", "call", "ret", "exit", "trap", "brkpt", "nanosleep" -> ControlFlow::decode;
      case "bar", "barrier" -> Barriers::decode;
      case "shfl", "vote", "match", "redux", "activemask", "elect" -> WarpInstructions::decode;
      default -> throw opcode.error("jsim does not model the instruction '" + opcode.text() + "'");
    };
  }
}
