package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The names of one target's generated classes.
 *
 * @param marksCode whether code from the description is copied with {@link CodeMarks}
 */
public record TargetTypes(
    String packageName, String target, boolean marksCode, Optional<Stock> stock) {
  /** The package of a target that is compiled in memory, and again after each edit. */
  public static final String LOADED_PACKAGE = "jtblgen.loaded";

  /** About a dozen rows of a table. */
  private static final int LOADED_METHOD_BYTES = 700;

  /** The classes that an extension builds on, and the constants and enums that they have. */
  public record Stock(
      TargetTypes types, Set<String> opcodes, Set<String> features, Set<String> enumerations) {}

  /** For a target that has all its classes itself. */
  public TargetTypes(String packageName, String target, boolean marksCode) {
    this(packageName, target, marksCode, Optional.empty());
  }

  /**
   * The limit for a method that fills a table. Large methods are easier to read, but after an edit
   * the loader must compile each changed method again, so it gets small ones.
   */
  public int tableMethodBytes() {
    return packageName.equals(LOADED_PACKAGE) ? LOADED_METHOD_BYTES : Runs.METHOD_BYTES;
  }

  /** The owner of the classes that no extension adds to. */
  public TargetTypes shared() {
    return stock.map(Stock::types).orElse(this);
  }

  private TargetTypes ownerOf(String name, Function<Stock, Set<String>> names) {
    return stock.filter(it -> names.apply(it).contains(name)).map(Stock::types).orElse(this);
  }

  /** The class whose name is the target's and then {@code suffix}. */
  public ClassName named(String suffix) {
    return ClassName.get(packageName, target + suffix);
  }

  /** The enum of an {@code OperandEnum}, which has the record's own name. */
  public ClassName enumeration(String name) {
    return ClassName.get(ownerOf(name, Stock::enumerations).packageName(), name);
  }

  public ClassName feature() {
    return named("Feature");
  }

  /** The class that has one feature. */
  public ClassName featureOf(String name) {
    return ownerOf(name, Stock::features).feature();
  }

  public ClassName subtarget() {
    return named("Subtarget");
  }

  public ClassName hardwareMode() {
    return shared().named("HardwareMode");
  }

  public ClassName register() {
    return shared().named("Register");
  }

  public ClassName registerClass() {
    return shared().named("RegisterClass");
  }

  public ClassName subRegisterIndex() {
    return shared().named("SubRegisterIndex");
  }

  public ClassName registerNames() {
    return shared().named("RegisterNames");
  }

  public ClassName registerInfo() {
    return shared().named("RegisterInfo");
  }

  public ClassName opcode() {
    return named("Opcode");
  }

  /** The class that has one opcode. */
  public ClassName opcodeOf(String name) {
    return ownerOf(name, Stock::opcodes).opcode();
  }

  /** The expression for one opcode. */
  public CodeBlock opcodeConstant(String name) {
    return CodeBlock.of("$T.$L", opcodeOf(name), name);
  }

  /** The expression for one register. */
  public CodeBlock registerConstant(String name) {
    return CodeBlock.of("$T.$L", register(), name);
  }

  /** The expression for a list of registers. */
  public CodeBlock registerList(List<String> names) {
    return CodeBlock.of("$T.of($L)", List.class, JavaText.constants(register(), names));
  }

  public ClassName instructionInfo() {
    return named("InstructionInfo");
  }

  public ClassName relocations() {
    return shared().named("Relocations");
  }

  public ClassName assembly() {
    return named("Assembly");
  }

  public ClassName asmWriter() {
    return named("AsmWriter");
  }

  public ClassName callingConventions() {
    return shared().named("CallingConventions");
  }

  public ClassName selector() {
    return named("Selector");
  }

  public ClassName expander() {
    return named("Expander");
  }

  public ClassName hooks() {
    return shared().named("Hooks");
  }
}
