package dev.jtblgen.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function: a declaration, or a list of blocks of which the first is the entry. */
public final class IrFunction extends Global {
  private static final long CALLS = Opcode.CALL.bit() | Opcode.INVOKE.bit() | Opcode.CALLBR.bit();

  private final Type.Function signature;
  private final List<Parameter> arguments;
  private CallAttributes attributes = CallAttributes.NONE;
  private @Nullable Constant personality;
  private int numberLimit;

  /** A bit for each opcode that the function has ever held. */
  private long opcodesSeen;

  /**
   * A cache; null if it must be computed again. Threads that only read the function may race to set
   * it.
   */
  private @Nullable List<Instruction> referrers;

  private String intrinsicFamily;
  @Nullable BasicBlock first;
  @Nullable BasicBlock last;

  /** An external declaration, until it is given a block. It is in no module yet. */
  public IrFunction(String name, Type.Function signature) {
    this(name, signature, 0);
  }

  /** An external declaration in an address space other than 0. */
  public IrFunction(String name, Type.Function signature, int addressSpace) {
    super(name, addressSpace);
    this.signature = signature;
    this.intrinsicFamily = IntrinsicNames.family(name);
    List<Parameter> all = new ArrayList<>();
    for (int i = 0; i < signature.parameters().size(); i++) {
      all.add(new Parameter(this, i));
    }
    this.arguments = List.copyOf(all);
  }

  public Type.Function signature() {
    return signature;
  }

  @Override
  public Type valueType() {
    return signature;
  }

  @Override
  public boolean isDeclaration() {
    return first == null;
  }

  /** Whether the name begins with {@code llvm.}. */
  public boolean isIntrinsic() {
    return name().startsWith(IntrinsicNames.PREFIX);
  }

  /**
   * The name of an intrinsic without {@code llvm.} and without the types at its end: {@code memcpy}
   * for {@code llvm.memcpy.p0.p1.i32}. Empty for any other function.
   */
  public String intrinsicFamily() {
    return intrinsicFamily;
  }

  @Override
  void noteName(String name) {
    intrinsicFamily = IntrinsicNames.family(name);
  }

  /** One for each fixed parameter; unmodifiable. */
  public List<Parameter> arguments() {
    return arguments;
  }

  /** The convention and the attributes, those of the result and the parameters too. */
  public CallAttributes attributes() {
    return attributes;
  }

  public void setAttributes(CallAttributes attributes) {
    this.attributes = attributes;
  }

  public CallingConvention convention() {
    return attributes.convention();
  }

  /** Whether the function itself has an attribute such as {@code noinline}. */
  public boolean hasAttribute(String name) {
    return attributes.function().has(name);
  }

  /** Whether the function has {@code optsize} or {@code minsize}. */
  public boolean isOptimizedForSize() {
    return hasAttribute("optsize") || hasAttribute("minsize");
  }

  /** The routine that handles exceptions in this function. */
  public @Nullable Constant personality() {
    return personality;
  }

  public void setPersonality(@Nullable Constant personality) {
    this.personality = personality;
  }

  /** The first block of a function that is defined. */
  public BasicBlock entry() {
    return requireNonNull(first, "a declaration has no entry");
  }

  /** A snapshot of the blocks, in their order. */
  public List<BasicBlock> blocks() {
    List<BasicBlock> blocks = new ArrayList<>();
    for (BasicBlock block = first; block != null; block = block.next) {
      blocks.add(block);
    }
    return blocks;
  }

  /** A snapshot of the instructions of all blocks, in their order. */
  public List<Instruction> instructions() {
    int count = 0;
    for (BasicBlock block = first; block != null; block = block.next) {
      count += block.size;
    }
    List<Instruction> instructions = new ArrayList<>(count);
    for (BasicBlock block = first; block != null; block = block.next) {
      for (Instruction each = block.first; each != null; each = each.next) {
        instructions.add(each);
      }
    }
    return instructions;
  }

  /**
   * A snapshot of the instructions that have one of these opcodes. It needs no scan if the function
   * never had such an instruction.
   */
  public List<Instruction> instructions(Opcode opcode, Opcode... others) {
    long wanted = opcode.bit();
    for (Opcode other : others) {
      wanted |= other.bit();
    }
    wanted &= opcodesSeen;
    List<Instruction> instructions = new ArrayList<>();
    if (wanted == 0) {
      return instructions;
    }
    if ((wanted & ~CALLS) == 0) {
      for (Instruction each : referrers()) {
        if ((each.opcode().bit() & wanted) != 0) {
          instructions.add(each);
        }
      }
      return instructions;
    }
    for (BasicBlock block = first; block != null; block = block.next) {
      for (Instruction each = block.first; each != null; each = each.next) {
        if ((each.opcode().bit() & wanted) != 0) {
          instructions.add(each);
        }
      }
    }
    return instructions;
  }

  /**
   * An unmodifiable snapshot, in order, of the calls and of the instructions that have ever had a
   * global, a compound constant or metadata as an operand. Most module passes need only these
   * instructions, so the list is cached until one of them is added or removed.
   */
  public List<Instruction> referrers() {
    List<Instruction> known = referrers;
    if (known == null) {
      List<Instruction> found = new ArrayList<>();
      for (BasicBlock block = first; block != null; block = block.next) {
        for (Instruction each = block.first; each != null; each = each.next) {
          if (each.isReferrer) {
            found.add(each);
          }
        }
      }
      known = List.copyOf(found);
      referrers = known;
    }
    return known;
  }

  void forgetReferrers() {
    referrers = null;
  }

  /** The size of a table that has room for every {@link Definition#number} given out so far. */
  public int numberLimit() {
    return numberLimit;
  }

  /** Numbers an argument or a block that joins this function. */
  void admit(Definition local) {
    local.number = numberLimit++;
  }

  void admit(Instruction instruction) {
    instruction.number = numberLimit++;
    opcodesSeen |= instruction.opcode().bit();
    if (instruction.isReferrer) {
      forgetReferrers();
    }
  }

  /** Adds an empty block at the end. */
  public BasicBlock addBlock(String name) {
    BasicBlock block = new BasicBlock(name);
    append(block);
    return block;
  }

  /** Puts a block that is in no function at the end of this one. */
  public void append(BasicBlock block) {
    block.link(this, last, null);
  }

  /** Turns a definition into a declaration. */
  public void deleteBody() {
    while (first != null) {
      first.erase();
    }
  }
}
