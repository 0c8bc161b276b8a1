package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.model.internal.common.BaseLibrary;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What the encoder, the decoder and the assembler work from. Every list is in name order, but where
 * one of LLVM's targets counts on the order of its source.
 *
 * @param otherNames the {@code AltNames} of the registers that have any
 * @param conventions present under LLVM's library, where it takes the place of {@code order}
 */
public record AssemblyModel(
    BaseLibrary library,
    StorageOrder order,
    Optional<TargetConventions> conventions,
    Dialect dialect,
    List<Requirement> predicates,
    List<String> relocations,
    Map<String, List<String>> otherNames,
    List<Style> styles,
    List<Entry> instructions,
    List<Alias> aliases,
    List<Entry> compressions,
    List<MnemonicAlias> mnemonicAliases,
    ObjectsModel objects) {

  /** How the bytes of an instruction, and of data, are stored. A unit of 0 is the whole. */
  public record StorageOrder(
      boolean isBigEndian, int unitBytes, boolean isHighUnitFirst, boolean hasBigEndianData) {
    /** The byte of {@code Inst}, from the lowest, that is at an offset of the instruction. */
    int byteAt(int offset, int size) {
      int unit = unitBytes == 0 || size % unitBytes != 0 ? size : unitBytes;
      int inUnit = offset % unit;
      int start = offset - inUnit;
      return (isHighUnitFirst ? size - unit - start : start)
          + (isBigEndian ? unit - 1 - inUnit : inUnit);
    }
  }

  /**
   * The assembler's language.
   *
   * @param directives GNU's name for each of the target's own
   * @param templates GNU's statement for each of the target's own; empty if that does nothing
   * @param numberMarks the hexadecimal prefix and suffix, and the binary prefix; or none
   */
  public record Dialect(
      String comment,
      String privatePrefix,
      int wordBytes,
      SortedMap<String, String> directives,
      Map<String, String> templates,
      long functionAddressBits,
      boolean dotFollowsInstruction,
      List<String> numberMarks) {}

  /** A predicate: its Java condition, and what to tell a user who lacks it. */
  public record Requirement(String name, String condition, String need) {}

  /** An operand that has spellings, hooks or tests. {@code hooks} has the method for each kind. */
  public record Style(
      String name,
      int parts,
      List<OperandEnum.Case> cases,
      Map<String, Long> otherSpellings,
      Map<String, Long> registerFields,
      SortedMap<Hook.Kind, HookCall> hooks,
      Tests tests) {}

  /**
   * What a number must pass. Each is Java over {@code value}, or empty.
   *
   * @param validity what aliases, compressions and the assembler ask
   * @param condition what only the assembler asks
   */
  public record Tests(String validity, String condition, boolean isUnsigned) {
    public static final Tests NONE = new Tests("", "", false);
  }

  /**
   * What one of LLVM's instructions fixes besides {@code Inst}.
   *
   * @param ones for an operand, the bits of its field that are always 1
   * @param constants the operands that have no choice
   * @param hasFinalDecoder whether no other instruction is tried if its operands are not valid
   * @param isUnfinished whether C++ that the description does not name has a part in the bits
   */
  public record Presets(
      SortedMap<String, Long> ones,
      SortedMap<String, PseudoStep.Source> constants,
      boolean hasFinalDecoder,
      boolean isUnfinished) {
    public static final Presets NONE =
        new Presets(Collections.emptyNavigableMap(), Collections.emptyNavigableMap(), true, false);
  }

  /**
   * An instruction, an alias, or a compression, whose steps are the long and the short form.
   *
   * @param bits the layout as the runtime reads it; empty if it has none
   * @param styles the style of each operand that has one
   */
  public record Entry(
      Instruction instruction,
      String syntax,
      String bits,
      List<String> predicates,
      SortedMap<String, String> styles,
      SortedMap<Hook.Kind, HookCall> hooks,
      Presets presets) {}

  /**
   * An alias.
   *
   * @param priority 0 if the alias is never printed
   * @param isRead whether the assembler takes the alias
   */
  public record Alias(Entry entry, long priority, boolean isRead) {}

  public record MnemonicAlias(String from, String to, List<String> predicates) {}
}
