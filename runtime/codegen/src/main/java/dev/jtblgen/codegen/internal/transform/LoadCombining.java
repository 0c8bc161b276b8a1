package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Makes one load of a number that is put together from its bytes, as in {@code p[0] | p[1] << 8}.
 */
public final class LoadCombining {
  /** How many instructions may lie between the first load and the number. */
  private static final int REACH = 64;

  /** The byte at an offset from a base, shifted left by so many bits. */
  private record Piece(Instruction load, Value base, long offset, long shift) {}

  private final IrModule module;
  private final DataLayout layout;
  private final int widest;
  private final boolean swapsBytes;

  /**
   * @param widest the most bytes that the machine loads from any address
   * @param swapsBytes whether an instruction reverses the bytes of a register
   */
  public LoadCombining(IrModule module, DataLayout layout, int widest, boolean swapsBytes) {
    this.module = module;
    this.layout = layout;
    this.widest = widest;
    this.swapsBytes = swapsBytes;
  }

  public void run(IrFunction function) {
    boolean changed = false;
    List<Instruction> roots = widest == 1 ? List.of() : function.instructions(Opcode.OR);
    // Backwards, so that the whole number is seen before its halves.
    for (int at = roots.size() - 1; at >= 0; at--) {
      Instruction root = roots.get(at);
      changed |= root.isAttached() && root.type() instanceof Type.Int && gather(root);
    }
    if (changed) {
      DeadCode.remove(function);
    }
  }

  private boolean gather(Instruction root) {
    List<Piece> pieces = new ArrayList<>();
    List<Instruction> parts = new ArrayList<>();
    if (!collect(root.operand(0), pieces, parts) || !collect(root.operand(1), pieces, parts)) {
      return false;
    }
    pieces.sort(Comparator.comparingLong(Piece::offset));
    int count = pieces.size();
    boolean isBigEndian = pieces.get(0).shift() != 0;
    if (Integer.bitCount(count) != 1
        || count > widest
        || Byte.SIZE * count > ((Type.Int) root.type()).bits()
        || (isBigEndian != layout.isBigEndian() && !swapsBytes)
        || !areInOrder(pieces, isBigEndian)) {
      return false;
    }
    Instruction last = lastOfUndisturbed(pieces, root);
    if (last == null) {
      return false;
    }
    Type.Int type = new Type.Int(Byte.SIZE * count);
    IrBuilder builder = IrBuilder.before(last);
    Instruction lowest = pieces.get(0).load();
    Value number = builder.load(type, lowest.pointer(), layout.alignment(lowest));
    if (isBigEndian != layout.isBigEndian()) {
      number = builder.call(module, "llvm.bswap." + type, type, List.of(number));
    }
    root.replaceWith(builder.resize(number, root.type(), false));
    parts.forEach(Instruction::erase);
    return true;
  }

  /** Adds the bytes of a value, and the instructions that join them, each before its operands. */
  private boolean collect(Value value, List<Piece> pieces, List<Instruction> parts) {
    if (!(value instanceof Instruction part) || part.useCount() != 1 || parts.size() > widest) {
      return false;
    }
    if (part.is(Opcode.OR)) {
      parts.add(part);
      return collect(part.operand(0), pieces, parts) && collect(part.operand(1), pieces, parts);
    }
    long shift = 0;
    Value shifted = part;
    if (part.is(Opcode.SHL) && part.operand(1) instanceof Constant.Int amount) {
      shift = amount.value().min(BigInteger.valueOf(Long.SIZE)).longValue();
      shifted = part.operand(0);
    }
    return shifted instanceof Instruction extended
        && extended.is(Opcode.ZEXT)
        && extended.useCount() == 1
        && extended.operand(0) instanceof Instruction load
        && load.is(Opcode.LOAD)
        && load.useCount() == 1
        && load.isSimple()
        && load.type().equals(Type.I8)
        && load.pointer().type().equals(Type.PTR)
        && pieces.add(piece(load, shift));
  }

  private Piece piece(Instruction load, long shift) {
    if (load.pointer() instanceof Instruction sum && sum.is(Opcode.GETELEMENTPTR)) {
      OptionalLong step = Addresses.step(sum, layout);
      if (step.isPresent()) {
        return new Piece(load, sum.operand(0), step.getAsLong(), shift);
      }
    }
    return new Piece(load, load.pointer(), 0, shift);
  }

  private static boolean areInOrder(List<Piece> pieces, boolean isBigEndian) {
    Piece first = pieces.get(0);
    for (int index = 0; index < pieces.size(); index++) {
      Piece piece = pieces.get(index);
      long place = isBigEndian ? pieces.size() - 1 - index : index;
      if (!piece.base().equals(first.base())
          || piece.offset() != first.offset() + index
          || piece.shift() != Byte.SIZE * place) {
        return false;
      }
    }
    return true;
  }

  /** The last load, if all are shortly before the root and nothing among them writes memory. */
  private static @Nullable Instruction lastOfUndisturbed(List<Piece> pieces, Instruction root) {
    List<Instruction> missing = new ArrayList<>(pieces.stream().map(Piece::load).toList());
    Instruction last = null;
    Instruction each = root.previous();
    for (int steps = 0; each != null && steps < REACH; steps++, each = each.previous()) {
      if (missing.remove(each)) {
        last = last == null ? each : last;
        if (missing.isEmpty()) {
          return last;
        }
      } else if (last != null && !Effects.isRemovable(each)) {
        return null;
      }
    }
    return null;
  }
}
