package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the body of one function: its blocks, names, debug locations and attachments. */
final class FunctionReader {
  private static final int DECLARE_BLOCKS = 1;
  private static final int SAME_LOCATION = 33;
  private static final int LOCATION = 35;
  private static final int BUNDLE = 55;
  private static final int BLOCK_ADDRESS_USERS = 60;
  private static final int FIRST_DEBUG_RECORD = 61;
  private static final int DECLARE = 62;
  private static final int ASSIGN = 63;
  private static final int LAST_DEBUG_RECORD = 66;

  private static final int VALUE_NAME = 1;
  private static final int BLOCK_NAME = 2;

  private final Tables tables;
  private final IrFunction function;
  private final Operands operands;
  private final CallReader calls;
  private final InstructionReader reader;

  /** Attachments count the calls of {@code llvm.dbg.*}, which are in no block. */
  private final List<Instruction> instructions = new ArrayList<>();

  private int finishedBlocks;
  private int kept;
  private @Nullable DebugLocation location;
  private Position place;

  FunctionReader(Tables tables, IrFunction function) {
    this.tables = tables;
    this.function = function;
    this.operands = new Operands(tables);
    this.calls = new CallReader(tables, operands);
    this.reader = new InstructionReader(tables, operands, calls);
    this.place = function.position();
  }

  /** Where the reader is, for an error. */
  Position place() {
    return place;
  }

  void read(Block body) {
    int moduleValues = tables.values.size();
    int moduleMetadata = tables.metadata.size();
    try {
      for (Parameter argument : function.arguments()) {
        argument.setPosition(function.position());
        tables.values.add(argument);
      }
      while (body.advance()) {
        Block inner = body.inner();
        if (inner == null) {
          record(body.entry(), body);
        } else {
          place = function.position();
          block(inner);
        }
      }
      place = function.position();
      operands.checkComplete();
      if (finishedBlocks == 0 || finishedBlocks < operands.blocks().size()) {
        throw MalformedBitcode.damaged("the function ends before its last block does");
      }
    } finally {
      tables.values.truncate(moduleValues);
      tables.metadata.truncate(moduleMetadata);
    }
  }

  private void block(Block block) {
    switch (block.id()) {
      case Block.CONSTANTS -> tables.values.readConstants(block);
      case Block.METADATA -> tables.metadata.read(block);
      case Block.VALUE_NAMES -> names(block);
      case Block.ATTACHMENTS -> attachments(block);
      case Block.USE_LIST_ORDERS -> {}
      default -> throw MalformedBitcode.unknown("block", block.id());
    }
  }

  private void record(Entry entry, Block body) {
    switch (entry.code()) {
      case DECLARE_BLOCKS -> {
        // Each block has a terminator, of four bits or more.
        long count = entry.next(body.remainingBits() / 4, "the number of blocks");
        if (!operands.blocks().isEmpty()) {
          throw MalformedBitcode.damaged("the function declares its blocks twice");
        }
        operands.setBlocks(tables.bodies.declare(function, (int) count));
      }
      case LOCATION -> {
        location = DebugLocation.of(tables.metadata.location(entry));
        locate();
      }
      case SAME_LOCATION -> locate();
      // Both start with a location, a variable and an expression, and end with the address.
      case DECLARE, ASSIGN -> {
        DebugNode at = tables.metadata.debugNode(entry.next() + 1);
        declare(entry.next(), entry.next(), entry.peek(entry.remaining() - 1), at);
      }
      case BUNDLE -> calls.bundle(entry);
      case BLOCK_ADDRESS_USERS -> {}
      default -> {
        if (entry.code() < FIRST_DEBUG_RECORD || entry.code() > LAST_DEBUG_RECORD) {
          instruction(entry);
        }
      }
    }
  }

  private void instruction(Entry entry) {
    place = function.position().atInstruction(kept + 1, null);
    BasicBlock block = Entry.element(operands.blocks(), finishedBlocks, "block");
    if (!block.isAttached()) {
      block.setPosition(place);
      function.append(block);
    }
    Instruction instruction = reader.read(entry);
    if (entry.hasNext()) {
      throw MalformedBitcode.damaged(
          "'" + instruction.opcode().keyword() + "' has too many operands");
    }
    instruction.setPosition(place);
    instructions.add(instruction);
    if (instruction.type() != Type.VOID) {
      operands.define(instruction);
    } else if (instruction.is(Opcode.CALL) && CallReader.isDebugIntrinsic(instruction.callee())) {
      if (instruction.intrinsicFamily().equals("dbg.declare")) {
        // The call's location follows it. Without that, the variable counts as not inlined.
        long address = operands.behind(entry.peek(-3));
        declare(
            operands.behind(entry.peek(-2)),
            operands.behind(entry.peek(-1)),
            address,
            DebugNode.NONE);
      }
      instruction.erase();
      return;
    }
    block.append(instruction);
    kept++;
    finishedBlocks += instruction.opcode().isTerminator() ? 1 : 0;
  }

  /** Records a debug declaration. The first three arguments are indices into the metadata table. */
  private void declare(long variable, long expression, long address, DebugNode at) {
    Definition local = tables.metadata.local(address);
    if (local != null) {
      local.declare(
          tables.metadata.debugNode(variable + 1), tables.metadata.debugNode(expression + 1), at);
    }
  }

  private void locate() {
    Instruction last = Entry.element(instructions, instructions.size() - 1L, "instruction");
    last.setDebugLocation(location);
    last.setPosition(function.position().atInstruction(kept, location));
  }

  private void names(Block block) {
    while (block.advance()) {
      Entry entry = block.entry();
      Value named =
          switch (entry.code()) {
            case VALUE_NAME -> tables.values.get(entry.next());
            case BLOCK_NAME -> operands.nextBlock(entry);
            default -> throw MalformedBitcode.unknown("record of a name", entry.code());
          };
      if (!(named instanceof Definition local) || named instanceof Global) {
        throw MalformedBitcode.damaged("a function gives a name to a constant");
      }
      local.setName(entry.restAsText());
    }
  }

  /** A record with an odd number of operands starts with the index of an instruction. */
  private void attachments(Block block) {
    while (block.advance()) {
      Entry entry = block.entry();
      Definition owner =
          entry.remaining() % 2 == 0
              ? function
              : Entry.element(instructions, entry.next(), "instruction");
      tables.metadata.attach(owner, entry);
    }
  }
}
