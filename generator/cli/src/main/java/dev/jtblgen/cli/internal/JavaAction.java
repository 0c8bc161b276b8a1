package dev.jtblgen.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.cli.internal.command.OutputFile;
import dev.jtblgen.emit.Emitter;
import dev.jtblgen.emit.GeneratedJava;
import dev.jtblgen.emit.JavaGenerator;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code --gen-java}, and the options that name single emitters. */
final class JavaAction implements Action {
  private static final Option ALL =
      Option.flag("gen-java", "Generate a target as Java, with every emitter that applies");
  private static final Option PACKAGE =
      Option.valued("package", "NAME", "The package of the generated Java");
  private static final Option CHECK =
      Option.flag("check", "Write no Java, but fail if what is in the -o folder differs");

  private final Map<Option, Emitter> emitters = new LinkedHashMap<>();

  JavaAction() {
    add("gen-subtarget", "features and processors", Emitter.SUBTARGET);
    add("gen-register-info", "registers", Emitter.REGISTER_INFO);
    add("gen-instr-info", "instructions", Emitter.INSTRUCTION_INFO);
    add("gen-asm-writer", "assembly writers", Emitter.ASM_WRITER);
    // One table serves all three.
    add("gen-emitter", "table for the encoder", Emitter.ASSEMBLY);
    add("gen-disassembler", "table for the decoder", Emitter.ASSEMBLY);
    add("gen-asm-matcher", "table for the assembler", Emitter.ASSEMBLY);
    add("gen-callingconv", "calling conventions", Emitter.CALLING_CONVENTIONS);
    add("gen-dag-isel", "selector and expander", Emitter.SELECTOR);
  }

  private void add(String name, String what, Emitter emitter) {
    emitters.put(Option.flag(name, "Generate only the " + what + "; these combine"), emitter);
  }

  @Override
  public List<Option> selectors() {
    return Stream.concat(Stream.of(ALL), emitters.keySet().stream()).toList();
  }

  @Override
  public List<Option> settings() {
    return List.of(PACKAGE, CHECK);
  }

  @Override
  public int run(Invocation invocation) {
    Arguments arguments = invocation.arguments();
    String packageName = arguments.required(PACKAGE, ALL);
    String output = arguments.required(Invocation.OUTPUT, ALL);
    if (output.equals("-")) {
      throw new CommandException(ALL + " writes several files, so -o must name a folder");
    }
    Set<Emitter> named = EnumSet.noneOf(Emitter.class);
    emitters.keySet().stream().filter(arguments::has).map(emitters::get).forEach(named::add);
    Optional<RecordSet> records = invocation.load();
    if (records.isEmpty()) {
      return 1;
    }
    GeneratedJava java =
        JavaGenerator.generate(records.get(), invocation.rootFile(), packageName, named);
    invocation.endPhase("Generate Java");
    if (invocation.report(java.diagnostics())) {
      return 1;
    }
    Path folder = Path.of(output, packageName.split("\\.", -1));
    SortedMap<Path, String> changed = new TreeMap<>();
    java.classes().forEach((name, text) -> changed.put(folder.resolve(name + ".java"), text));
    changed.entrySet().removeIf(file -> holds(file.getKey(), file.getValue()));
    List<Path> orphans = named.isEmpty() ? orphans(folder, java) : List.of();
    if (arguments.has(CHECK)) {
      List<Diagnostic> stale =
          Stream.concat(
                  changed.keySet().stream().map(file -> file + " is missing or out of date"),
                  orphans.stream().map(file -> file + " is no longer generated"))
              .map(message -> Diagnostic.error("stale", message))
              .toList();
      return invocation.report(stale) ? 1 : 0;
    }
    write(folder, changed, invocation);
    for (Path orphan : orphans) {
      try {
        Files.deleteIfExists(orphan);
      } catch (IOException failure) {
        throw CommandException.io("delete", orphan, failure);
      }
    }
    invocation.endPhase("Write output");
    return 0;
  }

  /** What an earlier run made, by its header, from the same root file and this one does not. */
  private static List<Path> orphans(Path folder, GeneratedJava java) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    String anyClass = java.classes().values().iterator().next();
    byte[] header = anyClass.substring(0, anyClass.indexOf('\n')).getBytes(UTF_8);
    List<Path> orphans = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.java")) {
      for (Path file : files) {
        String name = file.getFileName().toString().replaceFirst("\\.java$", "");
        if (!java.classes().containsKey(name) && Files.isRegularFile(file)) {
          try (InputStream input = Files.newInputStream(file)) {
            if (Arrays.equals(input.readNBytes(header.length), header)) {
              orphans.add(file);
            }
          }
        }
      }
    } catch (IOException failure) {
      throw CommandException.io("read", folder, failure);
    }
    return orphans.stream().sorted().toList();
  }

  private static boolean holds(Path file, String text) {
    try {
      return Files.isRegularFile(file)
          && Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8));
    } catch (IOException failure) {
      throw CommandException.io("read", file, failure);
    }
  }

  /** No file is replaced until all are ready. */
  private static void write(Path folder, Map<Path, String> files, Invocation invocation) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException failure) {
      throw CommandException.io("create", folder, failure);
    }
    List<OutputFile> prepared = new ArrayList<>();
    try {
      files.forEach((file, text) -> prepared.add(OutputFile.prepare(file, OutputFile.text(text))));
      invocation.writeDependencies();
      prepared.forEach(file -> file.commit(false));
    } finally {
      prepared.forEach(OutputFile::close);
    }
  }
}
