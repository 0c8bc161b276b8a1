package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ClassName;

/**
 * The names of one target's generated classes.
 *
 * @param marksCode whether code from the description is copied with {@link CodeMarks}
 */
public record TargetTypes(String packageName, String target, boolean marksCode) {
  /** The class whose name is the target's and then {@code suffix}. */
  public ClassName named(String suffix) {
    return ClassName.get(packageName, target + suffix);
  }

  /** The enum of an {@code OperandEnum}, which has the record's own name. */
  public ClassName enumeration(String name) {
    return ClassName.get(packageName, name);
  }

  public ClassName feature() {
    return named("Feature");
  }

  public ClassName subtarget() {
    return named("Subtarget");
  }

  public ClassName hardwareMode() {
    return named("HardwareMode");
  }

  public ClassName register() {
    return named("Register");
  }

  public ClassName registerClass() {
    return named("RegisterClass");
  }

  public ClassName subRegisterIndex() {
    return named("SubRegisterIndex");
  }

  public ClassName registerNames() {
    return named("RegisterNames");
  }

  public ClassName registerInfo() {
    return named("RegisterInfo");
  }

  public ClassName opcode() {
    return named("Opcode");
  }

  /** The class that has one opcode. */
  public ClassName opcodeOf(String name) {
    return opcode();
  }

  public ClassName instructionInfo() {
    return named("InstructionInfo");
  }

  public ClassName relocations() {
    return named("Relocations");
  }

  public ClassName assembly() {
    return named("Assembly");
  }

  public ClassName asmWriter() {
    return named("AsmWriter");
  }

  public ClassName callingConventions() {
    return named("CallingConventions");
  }

  public ClassName selector() {
    return named("Selector");
  }

  public ClassName expander() {
    return named("Expander");
  }

  public ClassName hooks() {
    return named("Hooks");
  }
}
