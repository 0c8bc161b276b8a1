package dev.jtblgen.emit.internal.tables;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Piece;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;

/**
 * Writes a class for each variant. The text of an instruction is in its row of the instruction
 * table, so a writer says only how each type of operand is printed.
 */
public final class AsmWriterEmitter {
  private static final String DEFAULT_HOOK = "printOperand";

  private final TargetTypes types;
  private final boolean hasAssemblyHooks;

  /** The type that each entry of the switch is for, by the entry's name. */
  private final Map<String, String> typeOfEntry = new HashMap<>();

  /** Whether a modifier is given to an operand whose type has no hook of its own. */
  private boolean hasModifiers;

  private AsmWriterEmitter(TargetTypes types, boolean hasAssemblyHooks) {
    this.hasAssemblyHooks = hasAssemblyHooks;
    this.types = types;
  }

  /** The first writer has the plain name; the others end in the number of their variant. */
  public static List<TypeSpec> emit(
      List<AsmWriterModel> writers, boolean hasAssemblyHooks, TargetTypes types) {
    List<TypeSpec> files = new ArrayList<>();
    for (AsmWriterModel writer : writers) {
      ClassName name =
          files.isEmpty() ? types.asmWriter() : types.named("AsmWriterVariant" + writer.variant());
      files.add(new AsmWriterEmitter(types, hasAssemblyHooks).writer(name, writer));
    }
    return files;
  }

  private TypeSpec writer(ClassName name, AsmWriterModel model) {
    TypeSpec.Builder type =
        Members.finalClass(name, "Prints the instructions of " + types.target() + ".")
            .superclass(RuntimeTypes.ASM_WRITER)
            .addField(
                FieldSpec.builder(RuntimeTypes.ASM_STRINGS, "STRINGS")
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                    .initializer(
                        "new $T($T.TABLE, $L)",
                        RuntimeTypes.ASM_STRINGS,
                        types.instructionInfo(),
                        JavaText.number(model.variant()))
                    .build());
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addJavadoc("Takes the hooks that print special operands.\n")
            .addModifiers(Modifier.PUBLIC)
            .addStatement("super($T.TABLE, STRINGS)", types.registerInfo());
    Members.keep(type, constructor, types.hooks(), "hooks");
    List<ParameterSpec> parameters =
        List.of(
            ParameterSpec.builder(types.hooks(), "hooks").build(),
            ParameterSpec.builder(String.class, "type").build(),
            ParameterSpec.builder(RuntimeTypes.MACHINE_INSTRUCTION, "instruction").build(),
            ParameterSpec.builder(int.class, "index").build(),
            ParameterSpec.builder(String.class, "modifier").build(),
            ParameterSpec.builder(RuntimeTypes.ASM_STREAM, "out").build());
    List<MethodSpec> helpers = new ArrayList<>();
    CodeBlock body =
        new Sharder("print", parameters, this::switchOn, this::routeByType)
            .spread(cases(model), type, helpers);
    if (!model.otherNames().isEmpty()) {
      helpers.add(otherNames(model.otherNames(), type));
    }
    return type.addMethod(constructor.build())
        .addMethod(
            MethodSpec.methodBuilder("printOperand")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .addParameters(parameters.subList(1, parameters.size()))
                .addCode(body)
                .build())
        .addMethods(helpers)
        .build();
  }

  private MethodSpec otherNames(Map<String, Map<String, String>> byType, TypeSpec.Builder type) {
    TypeName names =
        ParameterizedTypeName.get(
            ClassName.get(Map.class), RuntimeTypes.REGISTER, ClassName.get(String.class));
    List<CodeBlock> rows = new ArrayList<>();
    byType.forEach(
        (operand, own) -> {
          List<CodeBlock> entries = new ArrayList<>();
          own.forEach(
              (register, name) ->
                  entries.add(
                      entry(
                          CodeBlock.of("$T.$L", types.register(), register),
                          JavaText.string(name))));
          rows.add(entry(JavaText.string(operand), map(entries)));
        });
    type.addField(
        FieldSpec.builder(
                ParameterizedTypeName.get(
                    ClassName.get(Map.class), ClassName.get(String.class), names),
                "OTHER_NAMES",
                Modifier.PRIVATE,
                Modifier.STATIC,
                Modifier.FINAL)
            .initializer(map(rows))
            .build());
    return MethodSpec.methodBuilder("otherNames")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED)
        .returns(names)
        .addParameter(String.class, "type")
        .addStatement("return OTHER_NAMES.getOrDefault(type, $T.of())", Map.class)
        .build();
  }

  private static CodeBlock entry(CodeBlock key, CodeBlock value) {
    return CodeBlock.of("$T.entry($L, $L)", Map.class, key, value);
  }

  private static CodeBlock map(List<CodeBlock> entries) {
    return CodeBlock.of("$T.ofEntries($L)", Map.class, JavaText.list(entries));
  }

  /** A case for each type that is not printed in the usual way. */
  private List<Sharder.Entry> cases(AsmWriterModel model) {
    SortedMap<String, Piece> special = new TreeMap<>();
    for (Syntax syntax : model.instructions()) {
      for (Piece piece : syntax.pieces()) {
        if (piece instanceof Piece.Spelled spelled) {
          special.putIfAbsent(spelled.type(), piece);
        } else if (piece instanceof Piece.Hooked hooked) {
          if (hooked.isOnlyModified()) {
            hasModifiers = true;
          } else {
            special.putIfAbsent(hooked.type(), piece);
          }
        }
      }
    }
    Set<String> taken = new HashSet<>();
    List<Sharder.Entry> entries = new ArrayList<>();
    special.forEach(
        (type, piece) -> {
          String name = Identifiers.claim(Identifiers.of(type), taken);
          typeOfEntry.put(name, type);
          int arguments = piece instanceof Piece.Hooked it ? it.hook().arguments().size() : 0;
          CodeBlock code = CodeBlock.of("case $L -> $L", JavaText.string(type), printing(piece));
          entries.add(new Sharder.Entry(name, code, 80 + 3 * arguments));
        });
    return entries;
  }

  private CodeBlock printing(Piece piece) {
    if (piece instanceof Piece.Hooked hooked) {
      return CodeBlock.of(
          "hooks.$L(instruction, index, modifier, out$L);\n",
          hooked.hook().name(),
          HookCalls.arguments(hooked.hook(), types));
    }
    return unlessModified(
        CodeBlock.of(
            "out.text($T.of(instruction.immediate(index)).spelling());\n",
            types.enumeration(((Piece.Spelled) piece).enumeration())));
  }

  private CodeBlock unlessModified(CodeBlock statement) {
    return hasModifiers
        ? CodeBlock.of("{\n$>if (modifier.isEmpty()) $Lelse $L$<}\n", statement, defaultHook())
        : statement;
  }

  private static CodeBlock defaultHook() {
    return CodeBlock.of("hooks.$L(instruction, index, modifier, out);\n", DEFAULT_HOOK);
  }

  private CodeBlock switchOn(CodeBlock cases) {
    return CodeBlock.builder()
        .beginControlFlow("switch (type)")
        .add(cases)
        .add(
            "default -> $L",
            hasAssemblyHooks
                ? defaultHook()
                : unlessModified(CodeBlock.of("out.operand(instruction.operand(index));\n")))
        .endControlFlow()
        .build();
  }

  private CodeBlock routeByType(List<Sharder.Call> calls) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (int index = 0; index < calls.size(); index++) {
      code.add(index == 0 ? "" : "else ");
      if (index + 1 < calls.size()) {
        String next = requireNonNull(typeOfEntry.get(calls.get(index + 1).firstName()));
        code.add("if (type.compareTo($L) < 0) ", JavaText.string(next));
      }
      code.add(calls.get(index).statement());
    }
    return code.build();
  }
}
