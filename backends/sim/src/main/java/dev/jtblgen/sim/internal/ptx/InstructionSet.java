package dev.jtblgen.sim.internal.ptx;

import java.util.Set;
import java.util.function.Function;

/** Finds the decoder of an opcode. */
final class InstructionSet {
  /** The rest of PTX's opcodes. Any other word is no instruction at all. */
  private static final Set<String> UNMODELLED =
      Set.of("clusterlaunchcontrol", "multimem", "tcgen05", "tensormap", "wgmma");

  private InstructionSet() {}

  static Function<Instruction, DecodedInstruction> decoder(Token opcode) {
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
      case "ld",
          "ldu",
          "st",
          "prefetch",
          "prefetchu",
          "alloca",
          "stacksave",
          "stackrestore",
          "createpolicy",
          "applypriority",
          "discard" ->
          MemoryInstructions::decode;
      case "atom", "red" -> Atomics::decode;
      case "membar", "fence" -> Orderings::fence;
      case "mma" -> MatrixProducts::decode;
      case "wmma" -> WarpMatrices::decode;
      case "ldmatrix", "stmatrix", "movmatrix" -> MatrixMoves::decode;
      case "vadd",
          "vsub",
          "vabsdiff",
          "vmin",
          "vmax",
          "vset",
          "vshl",
          "vshr",
          "vmad",
          "vadd2",
          "vsub2",
          "vabsdiff2",
          "vmin2",
          "vmax2",
          "vset2",
          "vavrg2",
          "vadd4",
          "vsub4",
          "vabsdiff4",
          "vmin4",
          "vmax4",
          "vset4",
          "vavrg4" ->
          VideoInstructions::decode;
      case "cp" -> AsyncCopies::decode;
      case "mbarrier" -> MbarrierInstructions::decode;
      case "mapa", "getctarank" -> ClusterInstructions::address;
      case "bra",
          "brx",
          "call",
          "ret",
          "exit",
          "trap",
          "brkpt",
          "nanosleep",
          "pmevent",
          "griddepcontrol",
          "setmaxnreg" ->
          ControlFlow::decode;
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
          throw opcode.unsupported("jsim does not model the instruction '" + opcode.text() + "'");
        };
      }
    };
  }
}
