package dev.jtblgen.mc.instruction;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of one target. Immutable. A row is read when its instruction is first asked
 * about, and a large table is in parts, which are loaded in the same way. The table of an extended
 * target holds the added instructions, and leaves the others to its base.
 */
public final class InstructionInfo {
  private static final int RECENT = 512;

  /** By the ordinal of the opcode. Descriptors are immutable, so threads may race to fill it. */
  private final @Nullable InstructionDescriptor[] recent = new InstructionDescriptor[RECENT];

  private final Map<Opcode, InstructionDescriptor> described = new ConcurrentHashMap<>();
  private final @Nullable InstructionInfo base;
  private final @Nullable Parts parts;
  private final Map<String, TargetField> fields;
  private final List<Opcode> moves;

  /** The rows of the loaded parts. It is also the lock for itself and the two fields below. */
  private final Map<Opcode, InstructionDescriptor.Builder> rows = new HashMap<>();

  /** The rows of each part, by the name that the part starts at; empty until it is loaded. */
  private final NavigableMap<String, List<InstructionDescriptor.Builder>> byPart = new TreeMap<>();

  private final RowReader reader;

  private InstructionInfo(Builder builder) {
    base = builder.base;
    parts = builder.parts;
    fields = new HashMap<>(builder.fields);
    moves = List.copyOf(builder.moves);
    Map<String, OperandType> types = new HashMap<>(builder.types);
    types.put("?", OperandType.anyRegister());
    reader = new RowReader(types, fields);
    if (parts == null) {
      add("", builder);
    } else {
      Builder names = new Builder();
      parts.define(names);
      for (String first : names.offered) {
        byPart.put(first, List.of());
      }
    }
    rows.put(
        StandardOpcode.IMPLICIT_DEF,
        new InstructionDescriptor.Builder(
            StandardOpcode.IMPLICIT_DEF, "", "(outs ?:$value)", "isPseudo"));
  }

  private void add(String first, Builder part) {
    for (InstructionDescriptor.Builder row : part.rows) {
      rows.put(row.opcode, row);
    }
    byPart.put(first, List.copyOf(part.rows));
  }

  private List<InstructionDescriptor.Builder> load(String first) {
    if (parts != null && requireNonNull(byPart.get(first)).isEmpty()) {
      Builder part = new Builder();
      part.wanted = first;
      parts.define(part);
      add(first, part);
    }
    return requireNonNull(byPart.get(first));
  }

  /** Every instruction, in name order. */
  public List<InstructionDescriptor> instructions() {
    List<InstructionDescriptor> own = new ArrayList<>();
    synchronized (rows) {
      for (String first : List.copyOf(byPart.keySet())) {
        for (InstructionDescriptor.Builder row : load(first)) {
          own.add(describe(row.opcode));
        }
      }
    }
    return base == null ? Collections.unmodifiableList(own) : merge(base.instructions(), own);
  }

  /** The instructions that have {@code isMoveReg}, in name order. This loads no other part. */
  public List<InstructionDescriptor> moves() {
    List<InstructionDescriptor> own = new ArrayList<>();
    for (Opcode move : moves) {
      own.add(describe(move));
    }
    return base == null ? Collections.unmodifiableList(own) : merge(base.moves(), own);
  }

  private static List<InstructionDescriptor> merge(
      List<InstructionDescriptor> inherited, List<InstructionDescriptor> own) {
    Map<String, InstructionDescriptor> byName = new TreeMap<>();
    for (List<InstructionDescriptor> some : List.of(inherited, own)) {
      for (InstructionDescriptor each : some) {
        byName.put(each.opcode().name(), each);
      }
    }
    return List.copyOf(byName.values());
  }

  /**
   * Describes one of this target's instructions, an {@link AdHocOpcode}, or {@link
   * StandardOpcode#IMPLICIT_DEF}.
   */
  @SuppressWarnings("EnumOrdinal") // Only a hash.
  public InstructionDescriptor describe(Opcode opcode) {
    if (!(opcode instanceof Enum<?> constant)) {
      return find(opcode);
    }
    int slot = constant.ordinal() & (RECENT - 1);
    InstructionDescriptor found = recent[slot];
    if (found == null || found.opcode() != constant) {
      found = find(opcode);
      recent[slot] = found;
    }
    return found;
  }

  private InstructionDescriptor find(Opcode opcode) {
    if (opcode instanceof AdHocOpcode adHoc) {
      return adHoc.descriptor();
    }
    InstructionDescriptor known = described.get(opcode);
    return known != null ? known : requireNonNull(read(opcode), "an opcode of another target");
  }

  /** Whether {@code opcode} is one of this target's instructions. */
  public boolean contains(Opcode opcode) {
    return !(opcode instanceof StandardOpcode)
        && (described.containsKey(opcode) || read(opcode) != null);
  }

  private @Nullable InstructionDescriptor read(Opcode opcode) {
    synchronized (rows) {
      InstructionDescriptor found = described.get(opcode);
      if (found == null) {
        load(requireNonNull(byPart.floorKey(opcode.name())));
        InstructionDescriptor.Builder row = rows.get(opcode);
        if (row != null) {
          found = new InstructionDescriptor(row, reader);
        } else if (base != null) {
          found = base.read(opcode);
        }
        if (found != null) {
          described.put(opcode, found);
        }
      }
      return found;
    }
  }

  /**
   * A field of an instruction's {@code TSFlags}, by the name that the description gives it, such as
   * {@code MinVersion}. A field that holds an {@code EnumCase} gives the case's value.
   *
   * @throws IllegalArgumentException if the description has no such field
   */
  public long field(Opcode opcode, String name) {
    return fieldCalled(name).read(describe(opcode).targetFlags());
  }

  private TargetField fieldCalled(String name) {
    TargetField field = fields.get(name);
    if (field != null) {
      return field;
    }
    if (base == null) {
      throw new IllegalArgumentException("TSFlags has no field " + name);
    }
    return base.fieldCalled(name);
  }

  /**
   * The instructions that one with {@code Steps} stands for. Each of them can be printed: a step
   * that has no {@code AsmString} is replaced in turn.
   */
  public Optional<List<MachineInstruction>> steps(MachineInstruction instruction) {
    List<Step> steps = describe(instruction.opcode()).steps();
    if (steps.isEmpty()) {
      return Optional.empty();
    }
    List<MachineInstruction> printable = new ArrayList<>();
    for (Step step : steps) {
      MachineInstruction next = step.of(instruction);
      printable.addAll(
          describe(step.opcode()).isReplacedBeforePrinting()
              ? steps(next).orElseThrow()
              : List.of(next));
    }
    attach(instruction.memory(), printable);
    return Optional.of(List.copyOf(printable));
  }

  /**
   * Attaches each memory operand to the instructions of {@code code} that make that access. If no
   * instruction is declared to load or store, it goes to the instructions with unknown effects, or
   * else to the last instruction.
   */
  public void attach(List<MemoryOperand> accesses, List<MachineInstruction> code) {
    for (MemoryOperand access : accesses) {
      boolean isMade =
          attach(
                  access,
                  code,
                  access.kind() == MemoryOperand.Kind.LOAD
                      ? InstructionFlag.MAY_LOAD
                      : InstructionFlag.MAY_STORE)
              || attach(access, code, InstructionFlag.HAS_SIDE_EFFECTS);
      if (!isMade && !code.isEmpty()) {
        code.set(code.size() - 1, code.get(code.size() - 1).accessing(access));
      }
    }
  }

  private boolean attach(
      MemoryOperand access, List<MachineInstruction> code, InstructionFlag flag) {
    boolean isMade = false;
    for (int at = 0; at < code.size(); at++) {
      MachineInstruction each = code.get(at);
      if (!(each.opcode() instanceof StandardOpcode) && describe(each.opcode()).has(flag)) {
        code.set(at, each.accessing(access));
        isMade = true;
      }
    }
    return isMade;
  }

  /** A table in parts. For generated code. */
  public interface Parts {
    /** Offers each part to {@link Builder#wants}, and adds the instructions of those it wants. */
    void define(Builder table);
  }

  /** For generated code. */
  public static final class Builder {
    private final List<InstructionDescriptor.Builder> rows = new ArrayList<>();
    private final Map<String, OperandType> types = new HashMap<>();
    private final Map<String, TargetField> fields = new HashMap<>();
    private final List<Opcode> moves = new ArrayList<>();
    private final List<String> offered = new ArrayList<>();
    private @Nullable InstructionInfo base;
    private @Nullable Parts parts;
    private @Nullable String wanted;

    /** Starts with no instructions. */
    public Builder() {}

    /** Makes the table hold the instructions of {@code inherited} as well as its own. */
    public void extend(InstructionInfo inherited) {
      base = inherited;
    }

    /** Names a field of {@code TSFlags}, whose bits are written as in {@code 11-10, 5-4}. */
    public void field(String name, String bits) {
      field(name, bits, "");
    }

    /** The same for a field whose values have names, written as in {@code Near=0 Zero=5}. */
    public void field(String name, String bits, String cases) {
      fields.put(name, new TargetField(bits, cases));
    }

    /** Says what a type in the operands of a row stands for. */
    public void operandType(String name, OperandType type) {
      types.put(name, type);
    }

    /** Lists an instruction for {@link InstructionInfo#moves}. */
    public void move(Opcode opcode) {
      moves.add(opcode);
    }

    /** Leaves the rows to parts, the first of which starts at the empty name. */
    public void parts(Parts lazy) {
      parts = lazy;
    }

    /** Whether to add the part that holds the opcodes from the name {@code first} on. */
    public boolean wants(String first) {
      offered.add(first);
      return first.equals(wanted);
    }

    /** Adds an instruction that has no properties. */
    public InstructionDescriptor.Builder instruction(
        Opcode opcode, String asmString, String operands) {
      return instruction(opcode, asmString, operands, "");
    }

    /**
     * Adds an instruction.
     *
     * @param operands such as {@code (outs GPR:$d), (ins GPR:$a = $d, (Memory:$at GPR:$base,
     *     i32imm:$offset))}, where {@code $a} is tied to {@code $d} and {@code $at} has two parts.
     *     An empty list is left out. An output may follow <code>&#64;earlyclobber</code>, and a
     *     part may have a second name, as in {@code GPR:$base/$rs1}. A backslash quotes a character
     *     of a name.
     * @param properties flags and fields of {@code TSFlags}, such as {@code mayLoad MinVersion=62}
     */
    public InstructionDescriptor.Builder instruction(
        Opcode opcode, String asmString, String operands, String properties) {
      InstructionDescriptor.Builder added =
          new InstructionDescriptor.Builder(opcode, asmString, operands, properties);
      rows.add(added);
      return added;
    }

    /** The finished table. */
    public InstructionInfo build() {
      return new InstructionInfo(this);
    }
  }
}
