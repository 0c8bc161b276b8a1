package dev.jtblgen.tools.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.OutputFile;
import dev.jtblgen.cli.internal.command.Outputs;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.assembler.Decoder;
import dev.jtblgen.mc.assembler.InstructionPrinter;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.MalformedObjectException;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.outputs.internal.Content;
import dev.jtblgen.tools.internal.common.AssemblySources;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One run of jmc's assembler or disassembler, and the writing of what it gives. */
final class Translation {
  private final JmcFlags flags;
  private final Console console;
  private final TargetTables tables;
  private final AssemblyTable table;

  Translation(JmcFlags flags, Console console, TargetTables tables) {
    this.flags = flags;
    this.console = console;
    this.tables = tables;
    this.table =
        tables
            .assembly()
            .orElseThrow(() -> new CommandException("no instruction of the target has Inst bits"));
  }

  /** Returns false after an error. */
  boolean disassemble(SourceFile source) {
    console.progress().stage("disassembling");
    Bytes bytes = Bytes.of(source.bytes());
    boolean isElf = !flags.isRaw && ElfFile.isElf(bytes);
    if (!flags.isRaw && bytes.startsWith("!<arch>\n")) {
      throw new CommandException(source.name() + " is an archive; disassemble one of its objects");
    } else if (!isElf && !flags.isRaw && !BinaryDisassembly.isBinary(source.bytes())) {
      Disassembly text = new Disassembly(new Decoder(table), listing(), new WrittenBytes(source));
      return write(output -> print(text::printTo, output), Optional.empty());
    }
    if (isElf && flags.hasBase) {
      throw new CommandException("an ELF file has its own addresses, so it takes no --base");
    }
    List<MachineCode> code = isElf ? codeOf(source) : List.of(MachineCode.raw(bytes, flags.base));
    BinaryDisassembly binary =
        new BinaryDisassembly(
            new Decoder(table),
            tables.instructions(),
            listing(),
            isElf || flags.hasBase ? Optional.of(table.commentString()) : Optional.empty());
    return write(output -> print(pages -> binary.printTo(code, pages), output), Optional.empty());
  }

  private List<MachineCode> codeOf(SourceFile source) {
    try {
      return MachineCode.of(ElfFile.read(Bytes.of(source.bytes())), new ObjectFormat(table));
    } catch (MalformedObjectException malformed) {
      throw new CommandException(source.name() + ": " + malformed.getMessage());
    }
  }

  /** Returns false after an error. */
  boolean assemble(SourceFile source) {
    AssemblySources sources = new AssemblySources(source, flags.includeFolders, console);
    Assembler assembler = new Assembler(table).withIncludes(sources);
    for (Map.Entry<String, Long> symbol : flags.definedSymbols.entrySet()) {
      assembler = assembler.withSymbol(symbol.getKey(), symbol.getValue());
    }
    console.progress().stage("assembling");
    Program program =
        switch (flags.type) {
          case OBJ -> assembler.assembleObject(source.bytes());
          case BIN -> assembler.assemble(source.bytes(), flags.base);
          case ASM, NULL -> assembler.assemblePart(source.bytes(), flags.base);
        };
    try (Pages pages = new Pages(OutputStream.nullOutputStream(), console)) {
      pages.addAll(program.problems(), (problem, page) -> page.report(sources.diagnostic(problem)));
      if (!pages.finish()) {
        return false;
      }
    }
    return write(output -> writeProgram(program, source, output), Optional.of(program));
  }

  private boolean writeProgram(Program program, SourceFile source, OutputFile output) {
    if (flags.type == JmcFlags.FileType.BIN) {
      output.write(out -> out.write(program.image()));
    } else if (flags.type == JmcFlags.FileType.OBJ) {
      output.write(out -> out.write(program.object().write()));
    } else if (flags.type == JmcFlags.FileType.ASM) {
      Listing listing = listing();
      return print(
          pages -> pages.addAll(program.listing(), (line, page) -> listing.add(line, source, page)),
          output);
    }
    return true;
  }

  /** Writes the output and a program's symbols. If {@code writer} fails, no file is replaced. */
  private boolean write(Predicate<OutputFile> writer, Optional<Program> program) {
    try (Outputs outputs = new Outputs(console)) {
      OutputFile output = outputs.open(flags.type == JmcFlags.FileType.NULL ? "-" : flags.output);
      Optional<OutputFile> symbols = program.flatMap(it -> flags.symbolFile).map(outputs::open);
      if (!writer.test(output)) {
        return false;
      }
      symbols.ifPresent(file -> file.write(Content.of(symbols(program.orElseThrow()))));
      outputs.commit();
      return true;
    }
  }

  private Listing listing() {
    return new Listing(
        flags.usesAliases ? new InstructionPrinter(table)::print : tables.asmWriter()::print,
        flags.showsEncoding ? Optional.of(table.commentString()) : Optional.empty());
  }

  /** Streams a listing, and returns false after an error. */
  private boolean print(Consumer<Pages> printer, OutputFile output) {
    boolean[] isValid = {false};
    Consumer<OutputStream> writer =
        out -> {
          try (Pages pages = new Pages(out, console)) {
            printer.accept(pages);
            isValid[0] = pages.finish();
          }
        };

    if (flags.type == JmcFlags.FileType.NULL) {
      writer.accept(OutputStream.nullOutputStream());
    } else {
      output.write(unchecked(writer));
    }
    return isValid[0];
  }

  /**
   * Unwraps an {@code UncheckedIOException}, so that the error message can name the output file.
   */
  private static Content unchecked(Consumer<OutputStream> writer) {
    return out -> {
      try {
        writer.accept(out);
      } catch (UncheckedIOException failure) {
        throw failure.getCause();
      }
    };
  }

  private static String symbols(Program program) {
    return program.symbols().entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Long::compareUnsigned))
        .map(symbol -> "%08x %s\n".formatted(symbol.getValue(), symbol.getKey()))
        .collect(joining());
  }
}
