package dev.jtblgen.tools.internal.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.tools.internal.cc.CodeGenerator.Assembly;
import dev.jtblgen.tools.internal.common.AssemblySources;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Takes one source as far as an object. A failure is shown at its place in the user's files. */
final class Translator {
  /** What all the sources of a run share. */
  record Tools(
      CcFlags flags,
      Platform platform,
      FrontEnd frontEnd,
      CodeGenerator generator,
      Console console) {}

  private final Tools tools;
  private final Input input;
  private final SourceFile source;
  private final String product;
  private final Origins origins;
  private Optional<CModel> model = Optional.empty();

  /** {@code product} is the name of the output file for this source. */
  Translator(Tools tools, Input input, String product) {
    this.tools = tools;
    this.input = input;
    this.source = tools.console().read(input.name());
    this.product = product;
    this.origins = new Origins(source);
  }

  /** What the source's module says of C's types, once it was compiled. */
  Optional<CModel> model() {
    return model;
  }

  byte[] runClang(String... action) {
    return tools.frontEnd().run(input, source, product, action);
  }

  byte[] assembly() {
    return input.kind() == Input.Kind.ASSEMBLY_WITH_MACROS
        ? runClang("-E")
        : compile().text().getBytes(UTF_8);
  }

  ElfFile object() {
    return switch (input.kind()) {
      case ASSEMBLY -> assemble(source, UnaryOperator.identity());
      case ASSEMBLY_WITH_MACROS -> {
        SourceFile text = SourceFile.of(source.name(), runClang("-E"));
        yield assemble(text, problem -> origins.ofPreprocessed(problem, text));
      }
      default -> assemble(compile());
    };
  }

  private Assembly compile() {
    byte[] ir = input.kind().isC() ? runClang("-c", "-emit-llvm") : source.bytes();
    try {
      return compile(ir, tools.console().err()::println);
    } catch (IrException refusal) {
      Optional<Span> origin = input.kind().isC() ? originOf(refusal) : Optional.empty();
      if (origin.isPresent()) {
        show(Diagnostic.error("compile", origin.get(), refusal.reason()));
      } else {
        String place = refusal.position().isKnown() ? "" : source.name() + ": ";
        tools.console().err().println(place + String.valueOf(refusal.getMessage()).stripTrailing());
      }
      throw new ReportedException();
    }
  }

  private Assembly compile(byte[] ir, Consumer<String> warnings) {
    CcFlags flags = tools.flags();
    IrModule module = IrReader.read(source.name(), ir);
    model = Optional.of(CModel.of(module, tools.platform()));
    VariableArguments.passAsRead(module, tools.platform());
    // In clang's output, the functions' attributes name clang's default processor, so they are
    // ignored. In an IR file they are the user's choice.
    boolean isIr = input.kind() == Input.Kind.IR;
    int level = isIr && !flags.forClang.contains("-O0") ? 2 : flags.optimizationLevel;
    CodeGenerator.Style style =
        new CodeGenerator.Style(
            level, flags.optimizesForSize, flags.functionSections, flags.dataSections, isIr);
    return tools.generator().compile(module, style, warnings);
  }

  /** Without -g the IR has no lines, so the source is compiled again with them. */
  private Optional<Span> originOf(IrException refusal) {
    if (refusal.position().origin() == null) {
      try {
        compileWithLines();
      } catch (IrException again) {
        return Optional.ofNullable(again.position().origin()).flatMap(origins::of);
      }
    }
    return Optional.ofNullable(refusal.position().origin()).flatMap(origins::of);
  }

  private Optional<Assembly> compileWithLines() {
    return tools.frontEnd().withLines(input, source).map(ir -> compile(ir, warning -> {}));
  }

  private ElfFile assemble(SourceFile text, UnaryOperator<Diagnostic> placer) {
    AssemblySources sources = sourcesOf(text);
    Program program =
        tools
            .generator()
            .assembler(tools.platform().tables().subtarget())
            .withIncludes(sources)
            .assembleObject(text.bytes());
    program.problems().forEach(problem -> show(placer.apply(sources.diagnostic(problem))));
    if (program.hasErrors()) {
      throw new ReportedException();
    }
    return program.object();
  }

  /** A problem in the compiler's output nearly always comes from inline assembly. */
  private ElfFile assemble(Assembly assembly) {
    Program program = assembleCompiled(assembly);
    if (program.problems().isEmpty()) {
      return program.object();
    }
    Assembly located = input.kind().isC() ? compileWithLines().orElse(assembly) : assembly;
    SourceFile text = textOf(located);
    for (Program.Problem problem : assembleCompiled(located).problems()) {
      Diagnostic inText = sourcesOf(text).diagnostic(problem);
      show(
          origins
              .ofCompiled(text, problem.file().isPresent() ? 0 : problem.start())
              .map(place -> inText.at(place).withNote(inText.span().orElseThrow(), "in this line"))
              .orElse(inText));
    }
    if (program.hasErrors()) {
      throw new ReportedException();
    }
    return program.object();
  }

  private Program assembleCompiled(Assembly assembly) {
    SourceFile text = textOf(assembly);
    return tools
        .generator()
        .assembler(assembly.subtarget())
        .withIncludes(sourcesOf(text))
        .assembleObject(text.bytes());
  }

  private SourceFile textOf(Assembly assembly) {
    return SourceFile.of(source.name() + " (as assembly)", assembly.text());
  }

  private AssemblySources sourcesOf(SourceFile text) {
    return new AssemblySources(text, tools.flags().includeFolders, tools.console());
  }

  private void show(Diagnostic diagnostic) {
    tools.console().err().print(tools.console().renderer().render(diagnostic));
  }
}
