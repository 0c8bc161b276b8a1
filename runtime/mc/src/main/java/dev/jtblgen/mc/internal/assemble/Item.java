package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.internal.encode.Encoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A fragment of a section: a label, data, padding or code. */
abstract sealed class Item {
  /** Where its statement starts in the source. */
  final int start;

  long address;
  long size;

  Item(int start, long size) {
    this.start = start;
    this.size = size;
  }

  static final class Label extends Item {
    final Symbol symbol;

    Label(Symbol symbol) {
      super(0, 0);
      this.symbol = symbol;
    }
  }

  /** Marks where a function may have ended, even if its last instruction does not say so. */
  static final class End extends Item {
    End() {
      super(0, 0);
    }
  }

  static final class Bytes extends Item {
    final byte[] bytes;

    Bytes(int start, byte[] bytes) {
      super(start, bytes.length);
      this.bytes = bytes;
    }
  }

  /** A number in memory. */
  static final class Datum extends Item {
    final int end;
    final Expression value;

    Datum(int start, int end, int size, Expression value) {
      super(start, size);
      this.end = end;
      this.value = value;
    }
  }

  /** A LEB128 number. Its size only grows, so that layout terminates. */
  static final class Leb128 extends Item {
    private static final int BITS = 7;

    final Expression value;
    final boolean isSigned;

    Leb128(int start, Expression value, boolean isSigned) {
      super(start, 1);
      this.value = value;
      this.isSigned = isSigned;
    }

    /** Makes room for a number, and returns whether that took more bytes. */
    boolean growTo(long number) {
      long magnitude = isSigned && number < 0 ? ~number : number;
      int bits = Long.SIZE - Long.numberOfLeadingZeros(magnitude) + (isSigned ? 1 : 0);
      long before = size;
      size = Math.max(size, (bits + BITS - 1) / BITS);
      return size != before;
    }

    byte[] bytesOf(long number) {
      byte[] bytes = new byte[(int) size];
      long rest = number;
      for (int index = 0; index < bytes.length; index++) {
        bytes[index] = (byte) ((rest & 0x7F) | (index < bytes.length - 1 ? 0x80 : 0));
        rest = isSigned ? rest >> BITS : rest >>> BITS;
      }
      return bytes;
    }
  }

  /** Copies of one byte, or of a few. */
  static final class Fill extends Item {
    /** What the amount is. */
    enum Kind {
      COUNT,
      ALIGNMENT,
      OFFSET
    }

    final Kind kind;
    final Expression amount;
    final OptionalInt filler;

    /** The most bytes to pad. An alignment that needs more is skipped. */
    final long most;

    /** For {@code .fill}, the size of each copy. */
    int copyBytes = 1;

    /** For {@code .fill}, the contents of each copy; empty for zeros. */
    byte[] pattern = {};

    Fill(int start, Kind kind, Expression amount, OptionalInt filler, long most) {
      super(start, 0);
      this.kind = kind;
      this.amount = amount;
      this.filler = filler;
      this.most = most;
    }
  }

  /** A run of instructions that name no symbol, and so were encoded as they were read. */
  static final class Encoded extends Item implements Consumer<Listing> {
    private final List<Encoding> code = new ArrayList<>();
    private int[] starts = {};
    private byte[] bytes = {};

    Encoded(int start) {
      super(start, 0);
    }

    void add(int statement, List<Encoding> more) {
      for (int index = 0; index < more.size(); index++) {
        byte[] own = more.get(index).bytes;
        if (size + own.length > bytes.length) {
          bytes = Arrays.copyOf(bytes, 2 * ((int) size + own.length));
        }
        System.arraycopy(own, 0, bytes, (int) size, own.length);
        size += own.length;
        starts = code.size() < starts.length ? starts : Arrays.copyOf(starts, 2 * code.size() + 2);
        starts[code.size()] = statement;
        code.add(more.get(index));
      }
    }

    List<Encoding> code() {
      return code;
    }

    byte[] bytes() {
      return Arrays.copyOf(bytes, (int) size);
    }

    @Override
    public void accept(Listing listing) {
      for (int index = 0; index < code.size(); index++) {
        listing.code(starts[index], code.get(index));
      }
    }
  }

  /** An instruction. It only ever advances to a later candidate, so that layout terminates. */
  static final class Instruction extends Item {
    final int mnemonicEnd;
    final String mnemonic;
    final boolean mayCompress;
    List<Candidate> candidates;
    int choice;
    List<Encoding> code = List.of();
    @Nullable Section section;

    Instruction(
        int start,
        int mnemonicEnd,
        String mnemonic,
        List<Candidate> candidates,
        boolean mayCompress) {
      super(start, 0);
      this.mnemonicEnd = mnemonicEnd;
      this.mnemonic = mnemonic;
      this.candidates = candidates;
      this.mayCompress = mayCompress;
    }

    Evaluator.Site site() {
      return new Evaluator.Site(requireNonNull(section), address);
    }

    Candidate chosen() {
      return candidates.get(choice);
    }
  }
}
