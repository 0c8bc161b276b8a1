package dev.jtblgen.emit.internal.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The classes of {@code runtime/mc} that generated code names. */
public final class RuntimeTypes {
  public static final ClassName MISSING_HOOK = type("", "MissingHookException");
  public static final ClassName VALUE_TYPE = type("", "ValueType");
  public static final ClassName ASM_STREAM = type(".asm", "AsmStream");
  public static final ClassName ASM_STRINGS = type(".asm", "AsmStrings");
  public static final ClassName ASM_WRITER = type(".asm", "AsmWriter");
  public static final ClassName ASSEMBLY_TABLE = type(".assembler", "AssemblyTable");
  public static final ClassName ASSEMBLY_HOOKS = type(".hooks", "AssemblyHooks");
  public static final ClassName NUMBERS = type(".hooks", "Numbers");
  public static final TypeName OPERANDS = listOf(type(".instruction", "MachineOperand"));
  public static final ClassName OPERAND_SCANNER = type(".hooks", "OperandScanner");
  public static final TypeName OPTIONAL_OPERANDS = optionalOf(OPERANDS);
  public static final ClassName ARGUMENT = type(".call", "Argument");
  public static final ClassName CALLING_CONVENTION = type(".call", "CallingConvention");
  public static final ClassName CALL_STATE = type(".call", "CallState");
  public static final ClassName INSTRUCTION_INFO = type(".instruction", "InstructionInfo");
  public static final ClassName MACHINE_INSTRUCTION = type(".instruction", "MachineInstruction");
  public static final ClassName OPCODE = type(".instruction", "Opcode");
  public static final ClassName OPERAND_TYPE = type(".instruction", "OperandType");
  public static final ClassName RELOCATION = type(".instruction", "Relocation");
  public static final ClassName STEP = type(".instruction", "Step");
  public static final ClassName NAME_INDEX = type(".register", "NameIndex");
  public static final ClassName REGISTER = type(".register", "Register");
  public static final ClassName REGISTER_CLASS = type(".register", "RegisterClass");
  public static final ClassName REGISTER_INFO = type(".register", "RegisterInfo");
  public static final ClassName SUB_REGISTER_INDEX = type(".register", "SubRegisterIndex");
  public static final ClassName TARGET_TABLES = type(".registry", "TargetTables");
  public static final ClassName ADDRESS_SPACE = type(".select", "AddressSpace");
  public static final ClassName ADDRESSING_MODES = type(".select", "AddressingModes");
  public static final ClassName CONDITION = type(".select", "Condition");
  public static final ClassName EXPANDER = type(".select", "Expander");
  public static final ClassName NODE = type(".select", "Node");
  public static final ClassName NODE_FACTORY = type(".select", "NodeFactory");
  public static final ClassName OPERATION = type(".select", "Operation");
  public static final ClassName SELECTION = type(".select", "Selection");
  public static final ClassName SELECTOR = type(".select", "PatternSelector");
  public static final ClassName PATTERN_LEAF = type(".select", "PatternLeaf");
  public static final ClassName PATTERN_MATCH = type(".select", "PatternMatch");
  public static final ClassName STANDARD_EXPANDER = type(".generated", "StandardExpander");
  public static final ClassName FEATURE = type(".subtarget", "Feature");
  public static final ClassName FEATURE_TABLE = type(".subtarget", "FeatureTable");
  public static final ClassName HARDWARE_MODE = type(".subtarget", "HardwareMode");
  public static final ClassName SUBTARGET = type(".subtarget", "Subtarget");

  /** What code in a description may name without a package. */
  static final List<ClassName> VISIBLE_TO_CODE =
      List.of(ADDRESS_SPACE, ARGUMENT, CONDITION, NODE, OPERATION, VALUE_TYPE);

  private static final Set<String> TYPE_CONSTANTS =
      Set.of("i1", "i8", "i16", "i32", "i64", "f16", "f32", "f64");

  private RuntimeTypes() {}

  private static ClassName type(String subpackage, String name) {
    return ClassName.get("dev.jtblgen.mc" + subpackage, name);
  }

  /** The expression for a value type of the description. */
  public static CodeBlock valueType(String name) {
    if (name.equals("OtherVT")) {
      return CodeBlock.of("$T.OTHER", VALUE_TYPE);
    }
    return TYPE_CONSTANTS.contains(name)
        ? CodeBlock.of("$T.$L", VALUE_TYPE, name.toUpperCase(Locale.ROOT))
        : CodeBlock.of("$T.named($L)", VALUE_TYPE, JavaText.string(name));
  }

  public static boolean hasConstantFor(String valueType) {
    return valueType.equals("OtherVT") || TYPE_CONSTANTS.contains(valueType);
  }

  public static CodeBlock valueTypes(List<String> names) {
    return JavaText.list(names.stream().map(RuntimeTypes::valueType).toList());
  }

  public static TypeName optionalOf(TypeName value) {
    return ParameterizedTypeName.get(ClassName.get(Optional.class), value);
  }

  public static TypeName listOf(TypeName element) {
    return ParameterizedTypeName.get(ClassName.get(List.class), element);
  }
}
