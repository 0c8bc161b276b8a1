package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.hooks.Hook;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The mutable properties of an instruction or alias while its table is built. It becomes a {@link
 * Form}.
 */
public final class Draft {
  public final List<OperandDescriptor> operands = new ArrayList<>();
  public final Map<String, Style> styles = new HashMap<>();
  public String bits = "";
  public String missing = "";
  public String namespace = "";
  public int priority = 1;
  public boolean isDecoded = true;
  public boolean isLastResort;
  public boolean isRead = true;
  public boolean isUnfinished;
  public @Nullable Step result;
  public boolean hasFinalDecoder = true;
  public int predicateCount;
  public Map<String, Long> presets = Map.of();
  public Map<String, MachineOperand> constants = Map.of();
  public @Nullable Step compressed;
  public Hook.@Nullable InstructionDecoder decoding;
  public Hook.@Nullable PostEncoder adjustment;
  final @Nullable Opcode opcode;
  final String syntax;

  /** An alias has no opcode of its own. */
  public Draft(@Nullable Opcode opcode, String syntax) {
    this.opcode = opcode;
    this.syntax = syntax;
  }
}
