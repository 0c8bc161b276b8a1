package dev.jtblgen.sim.internal.ptx;

import java.util.Set;
import java.util.function.Function;

/** Finds the decoder of an opcode. */
final class InstructionSet {
  /** The rest of PTX's opcodes. Any other word is no instruction at all. */
  private static final Set<String> UNMODELLED =
      Set.of(
          ("applypriority clusterlaunchcontrol cp createpolicy discard getctarank griddepcontrol"
                  + " ldmatrix mapa mbarrier mma movmatrix multimem pmevent setmaxnreg"
                  + " stmatrix tcgen05 tensormap vabsdiff vabsdiff2"
                  + " vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 vmin4"
                  + " vset vset2 vset4 vshl vshr vsub vsub2 vsub4 wgmma wmma")
              .split(" "));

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
      case "tex", "tld4" -> TextureInstructions::decode;
      case "suld", "sust", "sured" -> SurfaceInstructions::decode;
      case "txq", "suq", "istypep" -> ImageQueries::decode;
      default -> {
        if (!UNMODELLED.contains(opcode.text())) {
          throw opcode.error("'" + opcode.text() + "' is not a PTX instruction");
        }
        yield instruction -> {
          throw opcode.limit("jsim does not model the instruction '" + opcode.text() + "'");
        };
      }
    };
  }
}
