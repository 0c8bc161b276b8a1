package dev.jtblgen.mc.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the registers into cells that do not overlap, and reads and writes a register through them.
 */
final class RegisterFile {
  /** Some bits of a register: a cell, or a constant if there is none. */
  private record Piece(@Nullable Cell cell, long constant, int offset, int bits, long mask) {}

  final RegisterInfo info;
  final @Nullable Register programCounter;

  private final BehaviourTable table;
  private final List<Cell> cells = new ArrayList<>();
  private final Map<String, Register> byName = new HashMap<>();
  private final Map<String, List<Piece>> pieces = new HashMap<>();
  private final Map<String, List<Register>> classes = new HashMap<>();

  /** The format in which a register keeps narrower floats. */
  private final Map<Register, ValueType> formats = new HashMap<>();

  RegisterFile(BehaviourTable table, RegisterInfo info) {
    this.table = table;
    this.info = info;
    for (RegisterDescriptor each : info.registers()) {
      byName.put(each.register().name(), each.register());
      piecesOf(each.register().name());
    }
    programCounter = byName.get(table.programCounter);
    for (RegisterClassDescriptor each : info.classes()) {
      List<Register> members = new ArrayList<>(each.members());
      members.sort((first, second) -> Long.compare(encoding(first), encoding(second)));
      classes.put(each.registerClass().name(), members);
      if (table.widenedClasses.contains(each.registerClass().name())) {
        ValueType widest = widestFloat(each.types());
        members.forEach(member -> formats.put(member, widest));
      }
    }
  }

  private static ValueType widestFloat(List<ValueType> types) {
    ValueType widest = ValueType.F16;
    for (ValueType type : types) {
      widest = isScalarFloat(type) && type.bits() > widest.bits() ? type : widest;
    }
    return widest;
  }

  private static boolean isScalarFloat(ValueType type) {
    return type.isFloat() && !type.isVector();
  }

  private List<Piece> piecesOf(String register) {
    List<Piece> known = pieces.get(register);
    if (known == null) {
      known = cut(register);
      pieces.put(register, known);
    }
    return known;
  }

  private List<Piece> cut(String register) {
    int width = width(register);
    Long constant = table.constants.get(register);
    if (constant != null || register.equals(table.programCounter)) {
      return List.of(new Piece(null, constant == null ? 0 : constant, 0, width, -1));
    }
    List<Piece> all = new ArrayList<>();
    BitSet own = new BitSet();
    own.set(0, width);
    for (BehaviourTable.Part part : table.parts.getOrDefault(register, List.of())) {
      own.clear(part.offset(), part.offset() + width(part.register()));
      for (Piece each : piecesOf(part.register())) {
        all.add(
            new Piece(each.cell, each.constant, each.offset + part.offset(), each.bits, each.mask));
      }
    }
    // The bits that no part has stay at their places, in cells of the register's own.
    long[] masks = own.toLongArray();
    for (int word = 0; word < masks.length; word++) {
      if (masks[word] != 0) {
        int bits = Math.min(Long.SIZE, width - word * Long.SIZE);
        String name = width > Long.SIZE ? register + "." + word : register;
        Cell cell = new Cell(cells.size(), name, ValueType.integer(bits));
        cells.add(cell);
        all.add(new Piece(cell, 0, word * Long.SIZE, bits, masks[word]));
      }
    }
    return all;
  }

  List<Cell> cells() {
    return Collections.unmodifiableList(cells);
  }

  Register named(String name) {
    return requireNonNull(byName.get(name), name);
  }

  /** The members of a class, from the lowest encoding up. */
  List<Register> members(String className) {
    return requireNonNull(classes.get(className), className);
  }

  long encoding(Register register) {
    return info.describe(register).encoding();
  }

  private int width(String register) {
    return requireNonNull(table.widths.get(register), register);
  }

  ValueType type(Register register) {
    return ValueType.integer(width(register.name()));
  }

  /** Whether the register never gives back what is written to it. */
  boolean forgets(Register register) {
    return register.equals(programCounter) || table.constants.containsKey(register.name());
  }

  boolean wasWritten(Register register, EffectList effects, int since) {
    for (Piece piece : piecesOf(register.name())) {
      if (piece.cell != null && effects.wasWritten(piece.cell, since)) {
        return true;
      }
    }
    return false;
  }

  Term read(Register register) {
    Term whole = Terms.number(type(register), 0);
    for (Piece piece : piecesOf(register.name())) {
      Term part =
          piece.cell == null
              ? Terms.number(ValueType.integer(piece.bits), piece.constant)
              : new Term.Read(piece.cell);
      whole = Terms.placed(whole, part, piece.offset);
    }
    return whole;
  }

  /** The value of a type in {@code bits}, which the register holds. */
  Term unpack(Register register, Term bits, ValueType type) {
    ValueType format = formats.get(register);
    return format != null && isScalarFloat(type) && type.bits() < format.bits()
        ? Terms.apply(Operation.FP_ROUND, type, Terms.lowBits(bits, format))
        : Terms.lowBits(bits, type);
  }

  /** The opposite of {@link #unpack}. */
  Term pack(Register register, Term value) {
    ValueType format = formats.get(register);
    boolean widens =
        format != null && isScalarFloat(value.type()) && value.type().bits() < format.bits();
    Term held = widens ? Terms.apply(Operation.FP_EXTEND, requireNonNull(format), value) : value;
    return Terms.resize(Terms.asInteger(held), type(register));
  }

  void write(Register register, Term value, EffectList effects) {
    Term bits = pack(register, value);
    if (register.equals(programCounter)) {
      effects.add(new Effect.Jump(Terms.resize(bits, table.addressType)));
      return;
    }
    List<Piece> all = piecesOf(register.name());
    if (all.size() > 1 || (all.get(0).cell == null && Terms.loads(bits))) {
      bits = effects.keep(bits);
    }
    for (Piece piece : all) {
      if (piece.cell != null) {
        Term part = Terms.field(bits, piece.offset, piece.bits);
        effects.add(new Effect.Write(piece.cell, Terms.binary(Operation.AND, part, piece.mask)));
      }
    }
  }
}
