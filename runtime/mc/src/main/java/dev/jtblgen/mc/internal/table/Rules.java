package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.hooks.AssemblyHooks;
import dev.jtblgen.mc.hooks.OperandScanner;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that differs between a description that declares everything and one of LLVM's. */
public sealed interface Rules {
  /** Reads an operand that has no parser of its own. */
  Optional<MachineOperand> parseOperand(OperandScanner scanner);

  /** Prints an alias's operand that has no printer of its own. */
  void printOperand(MachineInstruction instruction, int index, String modifier, AsmStream out);

  /** The last word on what was decoded from {@code words}; null refuses it. */
  @Nullable MachineInstruction finishDecoding(
      MachineInstruction instruction, BitLayout layout, long[] words);

  /** Throws a {@link MissingHookException} if the bits of a form need C++ that has no hook. */
  void requireFinished(Form form);

  /** How many bytes to skip where nothing decodes; 0 to leave it to the decoder. */
  int bytesToSkip(byte[] bytes, int start, int end);

  /** Whether a form that refuses bits keeps the less special ones of its namespace from them. */
  boolean hasLastWord(Form form);

  /** Of two aliases with one priority, whether the later is printed. */
  boolean prefers(Form later, Form earlier);

  /** Whether code is decided as it is encoded, so that a form may lack bits or change its size. */
  boolean rewritesInstructions();

  /** Whether an operand's range is whatever its decoder gives back. */
  boolean isJudgedByDecoding(Style style);

  /** The description states every range, size and pseudo-instruction. */
  record Declared() implements Rules {
    @Override
    public Optional<MachineOperand> parseOperand(OperandScanner scanner) {
      return scanner.operand();
    }

    @Override
    public void printOperand(
        MachineInstruction instruction, int index, String modifier, AsmStream out) {
      out.operand(instruction.operand(index));
    }

    @Override
    public MachineInstruction finishDecoding(
        MachineInstruction instruction, BitLayout layout, long[] words) {
      return instruction;
    }

    @Override
    public void requireFinished(Form form) {}

    @Override
    public int bytesToSkip(byte[] bytes, int start, int end) {
      return 0;
    }

    @Override
    public boolean hasLastWord(Form form) {
      return false;
    }

    @Override
    public boolean prefers(Form later, Form earlier) {
      return later.operands.size() < earlier.operands.size();
    }

    @Override
    public boolean rewritesInstructions() {
      return false;
    }

    @Override
    public boolean isJudgedByDecoding(Style style) {
      return false;
    }
  }

  /** Hooks stand for LLVM's C++, and the description counts on LLVM's ways of breaking ties. */
  record Hooked(AssemblyHooks hooks, boolean finishesDecoding) implements Rules {
    public Hooked(AssemblyHooks hooks) {
      this(hooks, overridesFinishDecoding(hooks));
    }

    // The default gives back what it is given, so calling it cannot tell.
    private static boolean overridesFinishDecoding(AssemblyHooks hooks) {
      return Arrays.stream(hooks.getClass().getMethods())
          .anyMatch(
              it ->
                  it.getName().equals("finishDecoding")
                      && it.getDeclaringClass() != AssemblyHooks.class);
    }

    @Override
    public void requireFinished(Form form) {
      if (form.isUnfinished && !finishesDecoding) {
        throw new MissingHookException("finishDecoding, which " + form.name() + " needs,");
      }
    }

    @Override
    public Optional<MachineOperand> parseOperand(OperandScanner scanner) {
      return hooks.parseOperand(scanner);
    }

    @Override
    public void printOperand(
        MachineInstruction instruction, int index, String modifier, AsmStream out) {
      hooks.printOperand(instruction, index, modifier, out);
    }

    @Override
    public @Nullable MachineInstruction finishDecoding(
        MachineInstruction instruction, BitLayout layout, long[] words) {
      return hooks.finishDecoding(instruction, layout.toNumber(words)).orElse(null);
    }

    @Override
    public int bytesToSkip(byte[] bytes, int start, int end) {
      return hooks.bytesToSkip(bytes, start, end);
    }

    @Override
    public boolean hasLastWord(Form form) {
      return form.hasFinalDecoder;
    }

    @Override
    public boolean prefers(Form later, Form earlier) {
      return false;
    }

    @Override
    public boolean rewritesInstructions() {
      return true;
    }

    @Override
    public boolean isJudgedByDecoding(Style style) {
      return style.decoding != null;
    }
  }
}
