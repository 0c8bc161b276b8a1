package dev.jtblgen.mc.hooks;

import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.register.Register;

/**
 * What {@link AssemblyHooks#configure} may say of a target's assembly. Only jtblgen implements it.
 */
public interface AssemblySettings {
  /**
   * Says how an instruction is stored.
   *
   * @param isBigEndian whether the highest byte of a word, and of data, comes first
   * @param unitBytes the size of the words that an instruction is cut into; 0 for one word
   * @param isHighUnitFirst whether the word with the highest bits comes first
   */
  void byteOrder(boolean isBigEndian, int unitBytes, boolean isHighUnitFirst);

  /** Has the decoder try only these values of {@code DecoderNamespace}, in this order. */
  void decoderNamespaces(String... names);

  /** Names the arguments of {@code .option} that turn the assembler's compression on and off. */
  void compressionOptions(String on, String off);

  /** Sets what starts a comment and a private label, and the size of {@code .word}. */
  void dialect(String commentString, String privateLabelPrefix, int bytesInAWord);

  /** Gives one of GNU's directives another name. */
  void directive(String name, String standsFor);

  /** Lets expressions use a relocation. */
  void relocation(Relocation relocation);

  /** Sets the other names that the assembler takes for a register. */
  void registerNames(Register register, String... names);
}
