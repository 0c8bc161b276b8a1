package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code Machine} record of a target, bound to one subtarget. Immutable. */
public final class MachineDescription {
  private final ValueType pointer;
  private final Register stackPointer;
  private final CallingConvention arguments;
  private final CallingConvention results;
  private final String dataLayout;
  private final String abi;
  private final List<String> conventions;
  private final List<Integer> addressSpaces;
  private final List<MemorySpace> memorySpaces;
  private final Optional<Relocation> codePointers;
  private final int stackAlignment;
  private final int functionAlignment;
  private final int widestDirectArgument;
  private final Optional<VaList> vaList;
  private final Optional<Register> linkRegister;
  private final Optional<Register> zeroRegister;
  private final List<Register> reserved;
  private final List<Register> calleeSaved;
  private final FlagTable flags;
  private final Optional<Opcode> farJump;
  private final Optional<Opcode> delaySlotFiller;
  private final Map<Directive, String> directives;
  private final List<LibraryCall> libraryCalls;
  private final FrameLayout frame;
  private final List<InterruptHandler> handlers;
  private final CallRules callRules;

  private final Map<String, Constraint> constraints;
  private final Map<String, OperandModifier> modifiers;
  private final RunTime runTime;

  private final Optional<MachineDescription> whenSupplied;

  private MachineDescription(Builder builder, boolean hasRoutines) {
    whenSupplied =
        hasRoutines ? Optional.empty() : Optional.of(new MachineDescription(builder, true));
    constraints = Map.copyOf(builder.constraints);
    modifiers = Map.copyOf(builder.modifiers);
    runTime = builder.runTime;
    pointer = builder.pointer;
    stackPointer = builder.stackPointer;
    arguments = builder.arguments;
    results = builder.results;
    dataLayout = builder.dataLayout;
    abi = builder.abi;
    conventions = builder.conventions;
    addressSpaces = builder.addressSpaces;
    memorySpaces = List.copyOf(builder.memorySpaces);
    codePointers = builder.codePointers;
    stackAlignment = builder.stackAlignment;
    functionAlignment = builder.functionAlignment;
    widestDirectArgument = builder.widestDirectArgument;
    vaList = builder.vaList;
    linkRegister = builder.linkRegister;
    zeroRegister = builder.zeroRegister;
    reserved = builder.reserved;
    calleeSaved = builder.calleeSaved;
    flags = builder.flags;
    farJump = builder.farJump;
    frame = builder.frame;
    handlers = List.copyOf(builder.handlers);
    delaySlotFiller = builder.delaySlotFiller;
    directives = Map.copyOf(builder.directives);
    libraryCalls = hasRoutines ? List.copyOf(builder.libraryCalls) : List.of();
    callRules = builder.callRules;
  }

  /** The integer that holds an address. */
  public ValueType pointer() {
    return pointer;
  }

  /** Points at the last used byte of the stack. */
  public Register stackPointer() {
    return stackPointer;
  }

  /** Places the arguments of a call. */
  public CallingConvention arguments() {
    return arguments;
  }

  /** Places its result. */
  public CallingConvention results() {
    return results;
  }

  /** The layout of a module that states none. */
  public String dataLayout() {
    return dataLayout;
  }

  /** The name of the calling convention in the module flag {@code target-abi}, or empty. */
  public String abi() {
    return abi;
  }

  /** The conventions of the IR, besides C's, that are the same as this machine's. */
  public List<String> conventions() {
    return conventions;
  }

  /** The address spaces of the IR that are the same memory as space 0. */
  public List<Integer> addressSpaces() {
    return addressSpaces;
  }

  /** The memories that have addresses of their own. */
  public List<MemorySpace> memorySpaces() {
    return memorySpaces;
  }

  /** The part of a function's address that a pointer to it holds, unless it holds the whole. */
  public Optional<Relocation> codePointers() {
    return codePointers;
  }

  /** In bytes, at every call. */
  public int stackAlignment() {
    return stackAlignment;
  }

  /** In bytes. */
  public int functionAlignment() {
    return functionAlignment;
  }

  /** The most bits that a number may have and still be passed by value; 0 for no limit. */
  public int widestDirectArgument() {
    return widestDirectArgument;
  }

  /** The layout of a {@code va_list}, unless that is one pointer. */
  public Optional<VaList> vaList() {
    return vaList;
  }

  /** Where a call leaves the return address, unless it pushes it. */
  public Optional<Register> linkRegister() {
    return linkRegister;
  }

  /** A register that always reads 0. */
  public Optional<Register> zeroRegister() {
    return zeroRegister;
  }

  /**
   * The registers that are never allocated, including the stack pointer, the link register and the
   * zero register.
   */
  public List<Register> reserved() {
    return reserved;
  }

  /** The registers that a call preserves. */
  public List<Register> calleeSaved() {
    return calleeSaved;
  }

  /** How functions make their frames. */
  public FrameLayout frame() {
    return frame;
  }

  /** The kinds of interrupt handler. */
  public List<InterruptHandler> handlers() {
    return handlers;
  }

  /** What the machine's instructions do with flags. */
  public FlagTable flags() {
    return flags;
  }

  /** What takes the place of a jump that cannot reach. */
  public Optional<Opcode> farJump() {
    return farJump;
  }

  /** What follows an instruction that has a delay slot. */
  public Optional<Opcode> delaySlotFiller() {
    return delaySlotFiller;
  }

  /** A string of the assembly syntax, which may be empty. */
  public String directive(Directive directive) {
    return directives.getOrDefault(directive, "");
  }

  /** What the labels of blocks start with. */
  public String labelPrefix() {
    return directive(Directive.PRIVATE_PREFIX) + "BB";
  }

  /** At most one for each operation and its types. */
  public List<LibraryCall> libraryCalls() {
    return libraryCalls;
  }

  /**
   * This machine, for a driver that supplies every routine that the code calls. If the description
   * lists no routines, the result has the standard soft-float routines.
   */
  public MachineDescription withSuppliedRoutines() {
    return whenSupplied.orElse(this);
  }

  /** Its further conventions, and the properties of its library. */
  public CallRules callRules() {
    return callRules;
  }

  /** The constraints of inline assembly, by their letters. A name in braces is a register's. */
  public Map<String, Constraint> constraints() {
    return constraints;
  }

  /** The modifiers of inline assembly, by their letter. */
  public Map<String, OperandModifier> modifiers() {
    return modifiers;
  }

  /** What the start-up code and the library expect. */
  public RunTime runTime() {
    return runTime;
  }

  /** For generated code. Each method sets what the accessor of its name gives. */
  public static final class Builder {
    private final ValueType pointer;
    private final Register stackPointer;
    private final CallingConvention arguments;
    private final CallingConvention results;
    private final Map<Directive, String> directives = new EnumMap<>(Directive.class);
    private final List<LibraryCall> libraryCalls = new ArrayList<>();
    private final List<InterruptHandler> handlers = new ArrayList<>();
    private boolean hasRoutines = true;
    private FrameLayout frame = FrameLayout.PLAIN;
    private final Map<String, Constraint> constraints = new HashMap<>();
    private final Map<String, OperandModifier> modifiers = new HashMap<>();
    private RunTime runTime = RunTime.USUAL;
    private String dataLayout = "";
    private String abi = "";
    private CallRules callRules = CallRules.NONE;
    private List<String> conventions = List.of();
    private List<Integer> addressSpaces = List.of();
    private final List<MemorySpace> memorySpaces = new ArrayList<>();
    private Optional<Relocation> codePointers = Optional.empty();
    private int stackAlignment = 1;
    private int functionAlignment = 1;
    private int widestDirectArgument;
    private Optional<VaList> vaList = Optional.empty();
    private Optional<Register> linkRegister = Optional.empty();
    private Optional<Register> zeroRegister = Optional.empty();
    private List<Register> reserved = List.of();
    private List<Register> calleeSaved = List.of();
    private FlagTable flags = FlagTable.NONE;
    private Optional<Opcode> farJump = Optional.empty();
    private Optional<Opcode> delaySlotFiller = Optional.empty();

    /** Takes the required properties of a machine. */
    public Builder(
        ValueType pointer,
        Register stackPointer,
        CallingConvention arguments,
        CallingConvention results) {
      this.pointer = pointer;
      this.stackPointer = stackPointer;
      this.arguments = arguments;
      this.results = results;
    }

    /** See {@link MachineDescription#dataLayout}. */
    public void dataLayout(String layout) {
      dataLayout = layout;
    }

    /** See {@link MachineDescription#abi}. */
    public void abi(String name) {
      abi = name;
    }

    /** See {@link MachineDescription#conventions}. */
    public void conventions(String... keywords) {
      conventions = List.of(keywords);
    }

    /** See {@link MachineDescription#addressSpaces}. */
    public void addressSpaces(Integer... numbers) {
      addressSpaces = List.of(numbers);
    }

    /** Adds one of {@link MachineDescription#memorySpaces}. */
    public void memorySpace(
        int number, String name, String section, ValueType address, boolean isWritable) {
      memorySpaces.add(new MemorySpace(number, name, section, address, isWritable));
    }

    /** See {@link MachineDescription#codePointers}. */
    public void codePointers(Relocation part) {
      codePointers = Optional.of(part);
    }

    /** See {@link MachineDescription#stackAlignment}. */
    public void stackAlignment(int bytes) {
      stackAlignment = bytes;
    }

    /** See {@link MachineDescription#functionAlignment}. */
    public void functionAlignment(int bytes) {
      functionAlignment = bytes;
    }

    /** See {@link MachineDescription#widestDirectArgument}. */
    public void widestDirectArgument(int bits) {
      widestDirectArgument = bits;
    }

    /** See {@link MachineDescription#vaList}. */
    public void vaList(VaList list) {
      vaList = Optional.of(list);
    }

    /** See {@link MachineDescription#linkRegister}. */
    public void linkRegister(Register register) {
      linkRegister = Optional.of(register);
    }

    /** See {@link MachineDescription#zeroRegister}. */
    public void zeroRegister(Register register) {
      zeroRegister = Optional.of(register);
    }

    /** See {@link MachineDescription#reserved}. */
    public void reserved(Register... registers) {
      reserved = List.of(registers);
    }

    /** See {@link MachineDescription#calleeSaved}. */
    public void calleeSaved(Register... registers) {
      calleeSaved = List.of(registers);
    }

    /** See {@link MachineDescription#frame}. */
    public void frame(FrameLayout layout) {
      frame = layout;
    }

    /** Adds a kind of interrupt handler. */
    public void handler(InterruptHandler kind) {
      handlers.add(kind);
    }

    /** See {@link MachineDescription#flags}. */
    public void flags(FlagTable table) {
      flags = table;
    }

    /** See {@link MachineDescription#farJump}. */
    public void farJump(Opcode opcode) {
      farJump = Optional.of(opcode);
    }

    /** See {@link MachineDescription#delaySlotFiller}. */
    public void delaySlotFiller(Opcode opcode) {
      delaySlotFiller = Optional.of(opcode);
    }

    /** See {@link MachineDescription#directive}. */
    public void directive(Directive directive, String text) {
      directives.put(directive, text);
    }

    /** See {@link MachineDescription#callRules}. */
    public void callRules(CallRules rules) {
      callRules = rules;
    }

    /** Keeps all routines for {@link MachineDescription#withSuppliedRoutines}. */
    public void callsOnlySuppliedRoutines() {
      hasRoutines = false;
    }

    /** Adds a routine that gives the value of an operation. */
    public void routine(String name, Operation operation, ValueType result, ValueType... operands) {
      libraryCalls.add(
          new LibraryCall(
              name, operation, result, List.of(operands), Optional.empty(), Optional.empty()));
    }

    /**
     * Adds a routine whose result stands in the relation {@code test} to 0 if a condition holds.
     */
    public void comparison(String name, Condition condition, ValueType type, Condition test) {
      libraryCalls.add(
          new LibraryCall(
              name,
              Operation.SETCC,
              ValueType.I1,
              List.of(type, type),
              Optional.of(condition),
              Optional.of(test)));
    }

    /** See {@link MachineDescription#constraints}. */
    public void constraint(String letters, Constraint constraint) {
      constraints.put(letters, constraint);
    }

    /** See {@link MachineDescription#modifiers}. */
    public void modifier(String letter, OperandModifier modifier) {
      modifiers.put(letter, modifier);
    }

    /** See {@link MachineDescription#runTime}. */
    public void runTime(RunTime stated) {
      runTime = stated;
    }

    /** The finished description. */
    public MachineDescription build() {
      return new MachineDescription(this, hasRoutines);
    }
  }
}
