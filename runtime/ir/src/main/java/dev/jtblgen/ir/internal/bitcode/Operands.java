package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the operands of one function's instructions. A record names a value by its distance back
 * from the next one to be defined, and adds the type if the value is yet to come.
 */
final class Operands {
  private final Tables tables;
  private final ValueTable values;
  private final Map<Long, Instruction> awaited = new HashMap<>();
  private List<BasicBlock> blocks = List.of();

  Operands(Tables tables) {
    this.tables = tables;
    this.values = tables.values;
  }

  List<BasicBlock> blocks() {
    return blocks;
  }

  void setBlocks(List<BasicBlock> blocks) {
    this.blocks = blocks;
  }

  BasicBlock nextBlock(Entry entry) {
    return Entry.element(blocks, entry.next(), "block");
  }

  Type nextType(Entry entry) {
    return tables.types.ofValue(entry.next());
  }

  /** A value whose type nothing else in the record gives. */
  Value nextTyped(Entry entry) {
    long id = behind(entry.next());
    return id < values.size() ? values.get(id) : get(id, nextType(entry));
  }

  Value next(Entry entry, Type type) {
    long id = behind(entry.next());
    return type == Type.METADATA ? tables.metadata.operand(id) : get(id, type);
  }

  /** A phi has signed distances, since it often looks ahead. */
  Value nextSigned(Entry entry, Type type) {
    return get(behind(entry.nextSigned()), type);
  }

  /** Distances wrap around at 32 bits. */
  long behind(long distance) {
    return (values.size() - distance) & 0xffffffffL;
  }

  /** The value of an absolute number. */
  Value get(long id, Type type) {
    Value value = id < values.size() ? values.get(id) : awaited.get(id);
    if (value == null) {
      Instruction placeholder = new Instruction(Opcode.FREEZE, type, List.of());
      awaited.put(id, placeholder);
      return placeholder;
    }
    checkUse(value.type(), type);
    return value;
  }

  void define(Instruction instruction) {
    Instruction placeholder = awaited.isEmpty() ? null : awaited.remove((long) values.size());
    values.add(instruction);
    if (placeholder != null) {
      checkUse(instruction.type(), placeholder.type());
      placeholder.replaceAllUsesWith(instruction);
    }
  }

  void checkComplete() {
    if (!awaited.isEmpty()) {
      throw MalformedBitcode.damaged("a value is used and never defined");
    }
  }

  private static void checkUse(Type actual, Type expected) {
    if (!actual.equals(expected)) {
      throw MalformedBitcode.damaged(
          "a value has type '" + actual + "', but is used as '" + expected + "'");
    }
  }
}
