package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.internal.encode.Encoding;
import java.util.List;
import java.util.stream.Stream;

/** Fills the gaps in code. Execution may run into a gap, so it holds {@code nop}s. */
final class Padding {
  private final Unit unit;

  /** The long and then the compressed encoding; each is empty if the target has no {@code nop}. */
  private final List<byte[]> nops;

  Padding(Unit unit) {
    this.unit = unit;
    this.nops = List.of(nop(unit, false), nop(unit, true));
  }

  private static byte[] nop(Unit unit, boolean mayCompress) {
    Unit scratch = unit.scratch();
    scratch.mayCompress = mayCompress;
    List<Encoding> code =
        new SyntaxMatcher(scratch, new Cursor("nop", 0, "nop".length())).encodeAtOnce();
    return code == null ? new byte[0] : Encoding.bytesOf(code);
  }

  /** The bytes of a gap. A remainder that is too short for a {@code nop} comes first, as zeros. */
  byte[] bytesOf(Item.Fill gap, List<Encoding> codeBefore) {
    byte[] bytes = new byte[(int) gap.size];
    int end = bytes.length;
    for (byte[] nop : nops) {
      for (; nop.length > 0 && end >= nop.length; end -= nop.length) {
        System.arraycopy(nop, 0, bytes, end - nop.length, nop.length);
      }
    }
    if (end > 0 && !codeBefore.isEmpty() && fallsThrough(codeBefore.get(codeBefore.size() - 1))) {
      throw new SourceError(
          gap.start,
          gap.start,
          "the instruction before this runs into %s bytes that no 'nop' fills; give a fill byte"
              .formatted(end));
    }
    return bytes;
  }

  private boolean fallsThrough(Encoding code) {
    InstructionDescriptor last = unit.table.formOf(code.instruction.opcode()).descriptor;
    return Stream.of(InstructionFlag.IS_BARRIER, InstructionFlag.IS_RETURN).noneMatch(last::has);
  }
}
