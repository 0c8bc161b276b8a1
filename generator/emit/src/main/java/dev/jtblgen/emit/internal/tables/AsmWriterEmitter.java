package dev.jtblgen.emit.internal.tables;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TableText;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Piece;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes a class for each variant, with one line of code for each instruction. */
public final class AsmWriterEmitter {
  private final TargetTypes types;
  private final ClassName line;
  private final TableText out = new TableText(Set.of());

  private final boolean hasAssemblyHooks;

  private AsmWriterEmitter(TargetTypes types, ClassName name, boolean hasAssemblyHooks) {
    this.hasAssemblyHooks = hasAssemblyHooks;
    this.types = types;
    this.line = name.nestedClass("Line");
  }

  /** The first writer has the plain name; the others end in the number of their variant. */
  public static List<TypeSpec> emit(
      List<AsmWriterModel> writers, boolean hasAssemblyHooks, TargetTypes types) {
    List<TypeSpec> files = new ArrayList<>();
    for (AsmWriterModel writer : writers) {
      ClassName name =
          files.isEmpty() ? types.asmWriter() : types.named("AsmWriterVariant" + writer.variant());
      files.add(new AsmWriterEmitter(types, name, hasAssemblyHooks).writer(name, writer));
    }
    return files;
  }

  private TypeSpec writer(ClassName name, AsmWriterModel model) {
    TypeSpec.Builder type =
        Members.finalClass(name, "Prints the instructions of " + types.target() + ".")
            .superclass(RuntimeTypes.ASM_WRITER);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addJavadoc("Takes the hooks that print special operands.\n")
            .addModifiers(Modifier.PUBLIC)
            .addStatement("super($T.TABLE)", types.registerInfo());
    Members.keep(type, constructor, types.hooks(), "hooks");
    Sharder sharder =
        new Sharder(
            "print",
            List.of(
                ParameterSpec.builder(String.class, "opcode").build(),
                ParameterSpec.builder(line, "line").build()),
            AsmWriterEmitter::switchOn,
            AsmWriterEmitter::routeByName);
    List<MethodSpec> helpers = new ArrayList<>();
    List<Sharder.Entry> entries = model.instructions().stream().map(this::entry).toList();
    return type.addMethod(constructor.build())
        .addMethod(
            MethodSpec.methodBuilder("print")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addParameter(RuntimeTypes.MACHINE_INSTRUCTION, "instruction")
                .addParameter(RuntimeTypes.ASM_STREAM, "out")
                .addStatement("$T opcode = instruction.opcode().name()", String.class)
                .addStatement("$1T line = new $1T(instruction, out)", line)
                .addCode(sharder.spread(entries, type, helpers))
                .build())
        .addMethods(helpers)
        .addType(lineClass(model))
        .build();
  }

  // A switch on the enum would need one table for all cases, which a large target overflows.
  private static CodeBlock switchOn(CodeBlock cases) {
    return CodeBlock.builder()
        .beginControlFlow("switch (opcode)")
        .add(cases)
        .addStatement(
            "default -> throw new $T($S + opcode)",
            IllegalArgumentException.class,
            "an opcode of another target: ")
        .endControlFlow()
        .build();
  }

  private static CodeBlock routeByName(List<Sharder.Call> calls) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (int index = 0; index < calls.size(); index++) {
      code.add(index == 0 ? "" : "else ");
      if (index + 1 < calls.size()) {
        code.add("if (opcode.compareTo($S) < 0) ", calls.get(index + 1).firstName());
      }
      code.add(calls.get(index).statement());
    }
    return code.build();
  }

  private Sharder.Entry entry(Syntax syntax) {
    int bytes = 44 + 9 * syntax.pieces().size();
    out.add("case ").string(syntax.opcode()).add(" -> line");
    for (Piece piece : syntax.pieces().isEmpty() ? List.of(new Piece.Text("")) : syntax.pieces()) {
      if (piece instanceof Piece.Text text) {
        out.link(".text(" + JavaText.quoted(text.text()) + ")");
      } else if (piece instanceof Piece.Plain plain) {
        out.link(".operand(" + plain.operand() + ")");
      } else if (piece instanceof Piece.Spelled spelled) {
        out.link(".spell" + spelled.enumeration() + "(" + spelled.operand() + ")");
      } else if (piece instanceof Piece.Hooked hooked) {
        HookCall hook = hooked.hook();
        out.link(
            "." + hook.name() + "(" + hooked.operand() + ", " + JavaText.quoted(hooked.modifier()));
        if (!hook.arguments().isEmpty()) {
          out.add(HookCalls.arguments(hook, types));
        }
        out.add(")");
        bytes += 3 * hook.arguments().size();
      }
    }
    return new Sharder.Entry(syntax.opcode(), out.end(), bytes);
  }

  private TypeSpec lineClass(AsmWriterModel model) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(line)
            .addJavadoc("One instruction as it is printed.\n")
            .addModifiers(Modifier.PRIVATE, Modifier.FINAL);
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    Members.keep(type, constructor, RuntimeTypes.MACHINE_INSTRUCTION, "instruction");
    Members.keep(type, constructor, RuntimeTypes.ASM_STREAM, "out");
    type.addMethod(constructor.build())
        .addMethod(step("text", "out.text(text)").addParameter(String.class, "text").build())
        .addMethod(
            step(
                    "operand",
                    hasAssemblyHooks
                        ? "hooks.printOperand(instruction, index, \"\", out)"
                        : "out.operand(instruction.operand(index))")
                .addParameter(int.class, "index")
                .build());
    SortedMap<String, HookCall> hooks = new TreeMap<>();
    for (Syntax syntax : model.instructions()) {
      for (Piece piece : syntax.pieces()) {
        if (piece instanceof Piece.Hooked hooked) {
          hooks.put(hooked.hook().name() + " " + hooked.hook().types(), hooked.hook());
        }
      }
    }
    hooks.values().forEach(hook -> type.addMethod(hookStep(hook)));
    model.instructions().stream()
        .flatMap(syntax -> syntax.pieces().stream())
        .flatMap(
            it ->
                it instanceof Piece.Spelled spelled
                    ? Stream.of(spelled.enumeration())
                    : Stream.of())
        .distinct()
        .sorted()
        .forEach(
            name ->
                type.addMethod(
                    MethodSpec.methodBuilder("spell" + name)
                        .returns(line)
                        .addParameter(int.class, "index")
                        .addStatement(
                            "return text($T.of(instruction.immediate(index)).spelling())",
                            types.enumeration(name))
                        .build()));
    return type.build();
  }

  private MethodSpec hookStep(HookCall hook) {
    List<ParameterSpec> more = HookCalls.parameters(hook.types());
    String passed = more.stream().map(it -> ", " + it.name()).collect(joining());
    return step(
            hook.name(),
            "hooks." + hook.name() + "(instruction, index, modifier, out" + passed + ")")
        .addParameter(int.class, "index")
        .addParameter(String.class, "modifier")
        .addParameters(more)
        .build();
  }

  private MethodSpec.Builder step(String name, String statement) {
    return MethodSpec.methodBuilder(name)
        .returns(line)
        .addStatement("$L", statement)
        .addStatement("return this");
  }
}
