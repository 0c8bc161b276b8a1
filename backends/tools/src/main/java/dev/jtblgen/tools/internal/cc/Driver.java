package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Outputs;
import dev.jtblgen.tools.internal.cc.CcFlags.Stage;
import dev.jtblgen.tools.internal.cc.Input.Kind;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes each input as far as the flags ask. Nothing is written unless all of them get there. */
public final class Driver {
  private final CcFlags flags;
  private final Console console;
  private final Translator.Tools tools;
  private boolean hasFailed;

  /** For one run. */
  public Driver(CcFlags flags, Platform platform, Console console) {
    this.flags = flags;
    this.console = console;
    this.tools =
        new Translator.Tools(
            flags,
            platform,
            new FrontEnd(flags, platform, console),
            new CodeGenerator(platform, flags.isForDebugger),
            console);
  }

  /** Returns false after an error that was shown. Other errors are thrown. */
  public boolean run() {
    if (flags.emitsIr && flags.stage == Stage.LINK) {
      throw new CommandException("-emit-llvm needs -S or -c");
    }
    if (flags.stage == Stage.LINK) {
      link();
    } else {
      translate();
    }
    return !hasFailed;
  }

  private void link() {
    LinkStep step = new LinkStep(tools);
    List<CModel> models = new ArrayList<>();
    for (Input input : flags.inputs) {
      if (input.kind() == Kind.LIBRARY) {
        step.addLibrary(input);
      } else if (input.kind() == Kind.BINARY) {
        step.addFile(input, input.name());
      } else {
        attempt(
            input,
            () -> {
              Translator source =
                  new Translator(tools, input, flags.output.orElse(input.renamed(".o")));
              step.addObject(input.name(), source.object());
              source.model().ifPresent(models::add);
            });
      }
    }
    if (!hasFailed) {
      console.progress().stage("linking");
      CModel model =
          models.stream().findFirst().orElseGet(() -> CModel.usual(tools.platform(), flags));
      hasFailed = !step.finish(model);
    }
  }

  private void translate() {
    flags.inputs.stream().filter(it -> !hasWork(it)).forEach(this::warnOfUnused);
    List<Input> inputs = flags.inputs.stream().filter(this::hasWork).toList();
    if (inputs.size() > 1 && flags.output.isPresent()) {
      throw new CommandException("-o names one file, but each of the inputs gives its own");
    }
    Map<String, ByteArrayOutputStream> products = new LinkedHashMap<>();
    for (Input input : inputs) {
      String name = flags.output.or(() -> suffix(input).map(input::renamed)).orElse("-");
      if (!name.equals("-") && products.containsKey(name)) {
        throw new CommandException("two of the inputs would both give '" + name + "'");
      }
      ByteArrayOutputStream product =
          products.computeIfAbsent(name, key -> new ByteArrayOutputStream());
      Translator source =
          new Translator(tools, input, name.equals("-") ? input.renamed(".o") : name);
      attempt(input, () -> product.writeBytes(productOf(source)));
    }
    if (!hasFailed && flags.stage != Stage.CHECK) {
      try (Outputs outputs = new Outputs(console)) {
        products.forEach((name, product) -> outputs.open(name).write(product::writeTo));
        outputs.commit();
      }
    }
  }

  /** An error in one source does not hide those of the next. */
  private void attempt(Input input, Runnable work) {
    console.progress().stage("compiling " + input.name());
    try {
      work.run();
    } catch (ReportedException failure) {
      hasFailed = true;
    }
  }

  private boolean hasWork(Input input) {
    Kind kind = input.kind();
    if (kind.isC() || flags.emitsIr) {
      return kind.isC();
    }
    return switch (flags.stage) {
      case PREPROCESS -> kind == Kind.ASSEMBLY_WITH_MACROS;
      case CHECK -> false;
      case COMPILE -> kind == Kind.ASSEMBLY_WITH_MACROS || kind == Kind.IR;
      case ASSEMBLE, LINK -> kind.isSource();
    };
  }

  private void warnOfUnused(Input input) {
    if (input.kind() != Kind.LIBRARY) {
      console.read(input.name());
      console
          .err()
          .println(
              "jcc: warning: '"
                  + input.name()
                  + "' is unused, as the work stops before it is needed");
    }
  }

  /** Empty for what goes to standard output. */
  private Optional<String> suffix(Input input) {
    if (flags.stage == Stage.ASSEMBLE) {
      return Optional.of(flags.emitsIr ? ".bc" : ".o");
    }
    return flags.stage == Stage.COMPILE && input.kind() != Kind.ASSEMBLY_WITH_MACROS
        ? Optional.of(flags.emitsIr ? ".ll" : ".s")
        : Optional.empty();
  }

  private byte[] productOf(Translator source) {
    return switch (flags.stage) {
      case PREPROCESS -> source.runClang("-E");
      case CHECK -> source.runClang("-fsyntax-only");
      case COMPILE -> flags.emitsIr ? source.runClang("-S", "-emit-llvm") : source.assembly();
      case ASSEMBLE, LINK ->
          flags.emitsIr ? source.runClang("-c", "-emit-llvm") : source.object().write();
    };
  }
}
