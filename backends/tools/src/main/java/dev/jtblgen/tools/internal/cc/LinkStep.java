package dev.jtblgen.tools.internal.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.cli.internal.command.Outputs;
import dev.jtblgen.link.LinkException;
import dev.jtblgen.link.LinkInput;
import dev.jtblgen.link.LinkOptions;
import dev.jtblgen.link.LinkedProgram;
import dev.jtblgen.link.Linker;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.RunTime;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSegment;
import dev.jtblgen.outputs.internal.Content;
import dev.jtblgen.tools.internal.common.RegionOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gathers the objects and archives of a program, links them and writes the result. */
final class LinkStep {
  private final Translator.Tools tools;
  private final Console console;
  private final Platform platform;
  private final LinkOptions.Builder options;
  private final LinkFlags flags;
  private final List<LinkInput> inputs = new ArrayList<>();
  private final Set<String> supplied = new HashSet<>();

  LinkStep(Translator.Tools tools) {
    this.tools = tools;
    this.console = tools.console();
    this.platform = tools.platform();
    this.options = optionsOf(platform);
    this.flags = new LinkFlags(tools.flags(), options);
  }

  private static LinkOptions.Builder optionsOf(Platform platform) {
    MachineDescription machine = platform.machine();
    RunTime runTime = machine.runTime();
    Board board = platform.board();
    LinkOptions.Builder options =
        LinkOptions.builder()
            .regions(board.regions())
            .codeSpace(board.codeSpace())
            .spaces(machine.memorySpaces())
            .pointerBits(platform.pointerBits())
            .stackAlignment(machine.stackAlignment())
            .constructorLists(
                runTime.constructors(), runTime.destructors(), runTime.listsRunBackward())
            .entry(platform.symbolOf(StartUpCode.ENTRY));
    long shift = RegionOptions.fileOffset(board.regions(), board.codeSpace());
    board.startUp().sections().forEach(it -> options.place(it.name(), it.address() + shift));
    board
        .startUp()
        .vectors()
        .forEach(it -> options.place(VectorTables.sectionOf(it), it.address() + shift));
    return options;
  }

  void addObject(String name, ElfFile object) {
    inputs.add(LinkInput.of(name, object.write()));
  }

  void addFile(Input input, String file) {
    inputs.add(new LinkInput(file, Bytes.of(console.read(file).bytes()), flags.takesWhole(input)));
  }

  /** jcc supplies the routines of libgcc itself, so {@code -lgcc} needs no file. */
  void addLibrary(Input input) {
    String name = input.name();
    String file = name.startsWith(":") ? name.substring(1) : "lib" + name + ".a";
    List<String> folders = tools.flags().libraryFolders;
    Optional<Path> found =
        folders.stream()
            .map(folder -> Path.of(folder, file))
            .filter(Files::isRegularFile)
            .findFirst();
    if (found.isPresent()) {
      addFile(input, found.get().toString());
    } else if (!name.equals("gcc")) {
      throw new CommandException(
          "cannot find %s for -l%s%s"
              .formatted(
                  file,
                  name,
                  folders.isEmpty()
                      ? "; jcc has no library of its own, so name a folder with -L"
                      : " in " + String.join(", ", folders)));
    }
  }

  /** Returns false after errors that were shown. */
  boolean finish(CModel model) {
    SuppliedCode code = new SuppliedCode(tools, new RunTimeIr(platform, model, true));
    if (tools.flags().addsStartUp) {
      code.vectorTables().forEach(object -> addObject("<vectors>", object));
    }
    options.provider(names -> supply(names, code));
    try {
      ObjectFormat format = new ObjectFormat(Platform.assemblyOf(platform.tables()));
      LinkedProgram program = Linker.link(format, inputs, options.build());
      String severity = flags.warningsAreErrors ? "error" : "warning";
      program.warnings().forEach(text -> console.err().println("jcc: " + severity + ": " + text));
      if (flags.warningsAreErrors && !program.warnings().isEmpty()) {
        return false;
      }
      checkThreadPointer(program.elf());
      if (!code.callsPointers() && StartUpCode.hasListedFunctions(program.elf())) {
        throw new CommandException(
            "the program has constructors or destructors, and the machine cannot call through a"
                + " pointer; add a pattern for a call of a register");
      }
      write(program);
      return true;
    } catch (LinkException failure) {
      failure.errors().forEach(text -> console.err().println("jcc: error: " + text));
      code.advice().forEach(text -> console.err().println("jcc: note: " + text));
      return false;
    }
  }

  private List<LinkInput> supply(List<String> names, SuppliedCode code) {
    List<LinkInput> objects = new ArrayList<>();
    for (String name : names) {
      // An object may define more than the symbol for which it was made.
      Optional<ElfFile> object = supplied.contains(name) ? Optional.empty() : code.define(name);
      if (object.isPresent()) {
        object.get().symbols().stream()
            .filter(it -> it.isDefined() && !it.isLocal())
            .forEach(it -> supplied.add(it.name()));
        objects.add(LinkInput.of("<" + name + ">", object.get().write()));
        if (tools.flags().isVerbose) {
          console.err().println("jcc: supplying " + name);
        }
      }
    }
    return objects;
  }

  private void checkThreadPointer(ElfFile program) {
    if (supplied.contains(platform.symbolOf(StartUpCode.ENTRY))
        && !StartUpCode.setsThreadPointer(platform.board())
        && program.segments().stream().anyMatch(it -> it.type() == ElfSegment.TLS)) {
      throw new CommandException(
          "the program has thread-local variables, and the description does not say how to set the"
              + " thread pointer; add a StartUp with a ThreadPointer, from jtblgen/Board.td");
    }
  }

  private void write(LinkedProgram program) throws LinkException {
    ElfFile elf = program.elf();
    byte[] bytes =
        switch (flags.format) {
          case ELF ->
              (flags.stripsSymbols
                      ? new ElfFile(
                          elf.header(), elf.sections(), List.of(), List.of(), elf.segments())
                      : elf)
                  .write();
          case BINARY -> program.flatImage();
          case IHEX -> program.intelHex().getBytes(UTF_8);
        };
    try (Outputs outputs = new Outputs(console)) {
      outputs.open(flags.output).write(out -> out.write(bytes));
      flags.map.ifPresent(file -> outputs.open(file).write(Content.of(program.map())));
      outputs.commit();
    }
    if (flags.format == LinkFlags.Format.ELF && !flags.output.equals("-")) {
      makeExecutable(Path.of(flags.output));
    }
  }

  /**
   * Adds an execute permission for each read permission, since qemu refuses a file that is not
   * executable.
   */
  private static void makeExecutable(Path file) {
    if (!Files.isRegularFile(file)
        || Files.getFileAttributeView(file, PosixFileAttributeView.class) == null) {
      return;
    }
    try {
      String modes = PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
      Files.setPosixFilePermissions(
          file, PosixFilePermissions.fromString(modes.replaceAll("(r.)-", "$1x")));
    } catch (IOException ignored) {
      // Some file systems have no such modes, and jsim needs none.
    }
  }
}
