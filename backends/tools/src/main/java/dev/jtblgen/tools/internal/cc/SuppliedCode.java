package dev.jtblgen.tools.internal.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.codegen.SupportRoutines;
import dev.jtblgen.codegen.spi.Refusal;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.board.StartUp;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.stream.Section;
import dev.jtblgen.mc.stream.SymbolAttribute;
import dev.jtblgen.mc.stream.TextStreamer;
import dev.jtblgen.tools.internal.cc.CodeGenerator.Assembly;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes an object for each symbol that jcc can supply, when the program turns out to need it. */
final class SuppliedCode {
  private static final Pattern COMPLEX = Pattern.compile("__(mul|div)([sdtx])c3");

  private final CcFlags flags;
  private final FrontEnd frontEnd;
  private final Platform platform;
  private final CodeGenerator generator;
  private final SupportRoutines routines;
  private final Set<String> advice = new TreeSet<>();
  private RunTimeIr ir;

  SuppliedCode(Translator.Tools tools, RunTimeIr ir) {
    this.flags = tools.flags();
    this.frontEnd = tools.frontEnd();
    this.platform = ir.platform();
    this.generator = tools.generator();
    this.ir = ir;
    this.routines = new SupportRoutines(platform.tables(), platform.machine());
  }

  /** The board's vector tables and their default handlers. No symbol asks for these. */
  List<ElfFile> vectorTables() {
    VectorTables vectors = new VectorTables(ir, platform.board().startUp().vectors());
    List<ElfFile> objects = new ArrayList<>();
    if (!vectors.tables().isEmpty()) {
      objects.add(assemble("the VectorTable", vectors.assembly()));
    }
    if (!vectors.defaultHandlers().isEmpty()) {
      try {
        objects.add(compile("the VectorTable", read(vectors.defaultHandlers())));
      } catch (IrException refusal) {
        throw cannotSupply("the VectorTable", refusal.reason());
      }
    }
    return objects;
  }

  Optional<ElfFile> define(String symbol) {
    String subject = "'" + symbol + "'";
    String name = platform.nameInC(symbol).orElse("");
    Optional<ElfFile> object =
        fromBoard(symbol).map(text -> assemble(subject, text)).or(() -> compiled(subject, name));
    if (object.isEmpty()) {
      adviceFor(name).ifPresent(advice::add);
    }
    return object;
  }

  /** Whether the start-up code calls constructors, which it cannot without indirect calls. */
  boolean callsPointers() {
    return ir.callsPointers();
  }

  private Optional<ElfFile> compiled(String subject, String name) {
    try {
      return moduleOf(name).map(module -> compile(subject, module));
    } catch (IrException refusal) {
      if (ir.callsPointers() && refusal instanceof RefusalException it && isOfCall(it.refusal())) {
        ir = ir.withDirectCallsOnly();
        return compiled(subject, name);
      }
      throw cannotSupply(subject, refusal.reason());
    }
  }

  private static boolean isOfCall(Refusal refusal) {
    return refusal instanceof Refusal.NoInstruction missing
        && missing.operation().operation() == Operation.CALL;
  }

  /** Notes for the user about the symbols that could not be supplied. */
  Set<String> advice() {
    return advice;
  }

  private Optional<String> adviceFor(String name) {
    if (flags.addsHostRoutines && List.of("write", "read").contains(name)) {
      return Optional.of(
          "the description does not say how a program can %s; add Ports or SystemCalls, from jtblgen/Board.td"
              .formatted(name));
    }
    return name.matches("(f|s|sn)?printf|puts|[mc]alloc|free|str(cmp|cpy|chr)")
        ? Optional.of("jcc has no C library; docs/jcc.md shows how to bring one")
        : Optional.empty();
  }

  private Optional<IrModule> moduleOf(String name) {
    Optional<String> body = flags.addsStartUp ? StartUpCode.define(name, ir) : Optional.empty();
    if (body.isEmpty() && flags.addsHostRoutines) {
      body =
          name.equals("exit")
              ? Optional.of(StartUpCode.exit(ir))
              : new HostRoutines(ir).define(name);
    }
    if (body.isPresent()) {
      return body.map(this::read);
    }
    Optional<IrModule> routine = routines.define(name);
    routine.ifPresent(module -> module.setTriple(ir.model().triple()));
    return routine.or(() -> complexRoutine(name));
  }

  /** clang itself calls these, for the operators of {@code _Complex}. */
  private Optional<IrModule> complexRoutine(String name) {
    Matcher parts = COMPLEX.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String type =
        switch (parts.group(2)) {
          case "s" -> "float";
          case "d" -> "double";
          default -> "long double";
        };
    List<String> macros =
        List.of(
            "-DNAME=" + name, "-DT=" + type, "-DDIVIDES=" + (parts.group(1).equals("div") ? 1 : 0));
    return Optional.of(
        IrReader.read("<jcc>", frontEnd.compileOwn(Resources.read("complex.c"), macros)));
  }

  /**
   * The board's assembly routines that define a symbol. Their symbols are weak, since the program
   * may define some of them itself.
   */
  private Optional<String> fromBoard(String symbol) {
    for (StartUp.AssemblyRoutines each : platform.board().startUp().routines()) {
      if (each.symbols().contains(symbol)) {
        TextStreamer out = new TextStreamer(platform.machine(), platform.tables());
        out.section(new Section(Section.Kind.CODE, ""));
        out.align(platform.machine().functionAlignment());
        each.symbols().forEach(name -> out.attribute(name, SymbolAttribute.WEAK));
        out.assembly(each.text());
        return Optional.of(out.text());
      }
    }
    return Optional.empty();
  }

  private IrModule read(String body) {
    return IrReader.read("<jcc>", ir.module(body));
  }

  private ElfFile compile(String subject, IrModule module) {
    return objectOf(
        subject, generator.compile(module, CodeGenerator.Style.SUPPLIED, warning -> {}));
  }

  private ElfFile assemble(String subject, String text) {
    return objectOf(subject, new Assembly(text, platform.tables().subtarget()));
  }

  private ElfFile objectOf(String subject, Assembly assembly) {
    byte[] text = assembly.text().getBytes(UTF_8);
    Program program = generator.assembler(assembly.subtarget()).assembleObject(text);
    for (Program.Problem problem : program.problems()) {
      if (problem.isError()) {
        SourceFile lines = SourceFile.of("", text);
        String line = lines.line(lines.lineOf(problem.start())).text().strip();
        throw cannotSupply(subject, problem.message() + ", in '" + line.replace('\t', ' ') + "'");
      }
    }
    return program.object();
  }

  private static CommandException cannotSupply(String subject, String reason) {
    return new CommandException("cannot supply " + subject + " for this machine: " + reason);
  }
}
