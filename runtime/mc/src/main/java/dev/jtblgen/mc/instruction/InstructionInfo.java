package dev.jtblgen.mc.instruction;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of one target. Immutable. A large table is in parts, each of which is loaded
 * when one of its instructions is first asked about.
 */
public final class InstructionInfo {
  private final Map<Opcode, InstructionDescriptor> loaded = new ConcurrentHashMap<>();
  private final @Nullable Parts parts;

  /** For a table in parts, the instructions that have {@code isMoveReg}. */
  private final List<Opcode> moves;

  /** Whether each part is still to be loaded, by the name that it starts at. Also the lock. */
  private final NavigableMap<String, Boolean> isPending = new TreeMap<>();

  private final NavigableMap<String, List<InstructionDescriptor>> byPart = new TreeMap<>();

  private InstructionInfo(Builder builder, @Nullable Parts parts, List<Opcode> moves) {
    this.moves = moves;
    this.parts = parts;
    for (String first : builder.offered) {
      isPending.put(first, true);
    }
    add("", builder);
    InstructionDescriptor implicitDef =
        new InstructionDescriptor.Builder(StandardOpcode.IMPLICIT_DEF)
            .out("value", OperandType.anyRegister())
            .flags(InstructionFlag.IS_PSEUDO)
            .build();
    loaded.put(StandardOpcode.IMPLICIT_DEF, implicitDef);
  }

  /** A table that loads its parts as they are needed. For generated code. */
  public static InstructionInfo inParts(Parts parts, List<Opcode> moves) {
    Builder names = new Builder();
    parts.define(names);
    return new InstructionInfo(names, parts, List.copyOf(moves));
  }

  private void add(String first, Builder builder) {
    List<InstructionDescriptor> part = new ArrayList<>();
    for (InstructionDescriptor.Builder unfinished : builder.instructions) {
      InstructionDescriptor descriptor = unfinished.build();
      part.add(descriptor);
      loaded.put(descriptor.opcode(), descriptor);
    }
    byPart.put(first, part);
  }

  private void load(String first) {
    if (parts != null && isPending.replace(first, true, false)) {
      Builder builder = new Builder(first);
      parts.define(builder);
      add(first, builder);
    }
  }

  /** Every instruction, in name order. */
  public List<InstructionDescriptor> instructions() {
    List<InstructionDescriptor> all = new ArrayList<>();
    synchronized (isPending) {
      for (String first : isPending.keySet()) {
        load(first);
      }
      for (List<InstructionDescriptor> part : byPart.values()) {
        all.addAll(part);
      }
    }
    return Collections.unmodifiableList(all);
  }

  /** The instructions that have {@code isMoveReg}, in name order. This loads no other part. */
  public List<InstructionDescriptor> moves() {
    List<InstructionDescriptor> found = new ArrayList<>(parts == null ? instructions() : List.of());
    for (Opcode move : moves) {
      found.add(describe(move));
    }
    found.removeIf(each -> !each.has(InstructionFlag.IS_MOVE_REG));
    return Collections.unmodifiableList(found);
  }

  /** Describes one of this target's instructions, or {@link StandardOpcode#IMPLICIT_DEF}. */
  public InstructionDescriptor describe(Opcode opcode) {
    InstructionDescriptor known = loaded.get(opcode);
    return known != null ? known : loadPartOf(opcode);
  }

  private InstructionDescriptor loadPartOf(Opcode opcode) {
    synchronized (isPending) {
      String first = isPending.floorKey(opcode.name());
      if (first != null) {
        load(first);
      }
    }
    return requireNonNull(loaded.get(opcode), "an opcode of another target");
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
   * Gives each access to those instructions of {@code code} that make it. Where no instruction says
   * that it loads or stores, those with unknown effects are taken to, or else the last.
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
    private final List<InstructionDescriptor.Builder> instructions = new ArrayList<>();
    private final List<String> offered = new ArrayList<>();
    private final @Nullable String wanted;

    /** Starts with no instructions. */
    public Builder() {
      this(null);
    }

    private Builder(@Nullable String wanted) {
      this.wanted = wanted;
    }

    /** Whether to add the part that holds the opcodes from the name {@code first} on. */
    public boolean wants(String first) {
      offered.add(first);
      return first.equals(wanted);
    }

    /** Adds an instruction. */
    public InstructionDescriptor.Builder instruction(Opcode opcode) {
      InstructionDescriptor.Builder added = new InstructionDescriptor.Builder(opcode);
      instructions.add(added);
      return added;
    }

    /** The finished table. */
    public InstructionInfo build() {
      return new InstructionInfo(this, null, List.of());
    }
  }
}
