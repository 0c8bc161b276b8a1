package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.register.Register;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The target's dialect of assembly, and the byte order of its data.
 *
 * @param dataOrder null if neither the description nor a hook states the byte order
 */
public record Dialect(
    String comment,
    String privatePrefix,
    int wordBytes,
    @Nullable ByteOrder dataOrder,
    Map<String, String> directives,
    List<DirectiveTemplate> templates,
    long functionAddressBits,
    boolean dotFollowsInstruction,
    NumberMarks numberMarks,
    Map<String, Boolean> compressionOptions,
    List<Relocation> relocations,
    Map<Register, List<String>> otherRegisterNames,
    List<MnemonicAlias> mnemonicAliases) {
  /** The dialect's alternatives to {@code 0x} and {@code 0b}; each may be empty. */
  public record NumberMarks(String hexPrefix, String hexSuffix, String binaryPrefix) {}

  /** Another name for a mnemonic. {@code missing} is what the subtarget lacks for it, or empty. */
  public record MnemonicAlias(String from, String to, String missing) {}

  /** Whether a character is an ASCII letter, a digit or an underscore. */
  public static boolean isWordPart(char character) {
    char lower = (char) (character | ' ');
    return (lower >= 'a' && lower <= 'z')
        || (character >= '0' && character <= '9')
        || character == '_';
  }
}
