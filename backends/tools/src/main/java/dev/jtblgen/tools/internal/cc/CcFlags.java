package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.cli.internal.command.CommandException;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The command line of jcc. */
public final class CcFlags {
  /** Where the work stops. Of several flags the earliest stage wins, as in cc. */
  enum Stage {
    PREPROCESS,
    CHECK,
    COMPILE,
    ASSEMBLE,
    LINK
  }

  /** The options that jcc shares with the other commands, and that the common parser reads. */
  private static final List<String> SHARED = List.of("td", "load", "mcpu", "mattr", "rom", "ram");

  private static final List<String> PREPROCESSOR =
      List.of("-D", "-U", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-Xclang");

  Stage stage = Stage.LINK;
  final List<Input> inputs = new ArrayList<>();
  Optional<String> output = Optional.empty();

  /** What clang gets, in the user's order. */
  final List<String> forClang = new ArrayList<>();

  /** The flags that ask for a list of the headers. */
  final List<String> forDependencies = new ArrayList<>();

  final List<String> includeFolders = new ArrayList<>();
  final List<String> libraryFolders = new ArrayList<>();
  final List<String> forLinker = new ArrayList<>();
  Optional<String> clang = Optional.empty();
  Optional<String> triple = Optional.empty();
  int optimizationLevel;
  boolean optimizesForSize;
  boolean hasSystemHeaders;
  boolean emitsIr;
  boolean isForDebugger;
  boolean isVerbose;
  boolean functionSections = true;
  boolean dataSections = true;
  boolean addsStartUp = true;
  boolean addsHostRoutines = true;

  private final List<String> shared = new ArrayList<>();
  private Optional<String> architecture = Optional.empty();
  private Optional<Input.Kind> language = Optional.empty();

  /** Throws {@link CommandException} for a bad option. */
  public CcFlags(List<String> commandLine) {
    Words words = new Words(commandLine);
    while (words.advance()) {
      String word = words.word();
      if (!word.startsWith("-") || word.equals("-")) {
        addInput(word, language.orElseGet(() -> Input.kindOf(word)));
      } else if (!(readSwitch(words) || readOwn(words) || readLink(words) || readCompile(words))) {
        throw unknown(word);
      }
    }
  }

  public boolean hasInputs() {
    return !inputs.isEmpty();
  }

  /** The value of {@code -march}. */
  public Optional<String> architecture() {
    return architecture;
  }

  /**
   * The arguments that choose the target. A folder of {@code -I} is among them only if it holds a
   * description, so that changing the include path for C does not generate the target again.
   */
  public List<String> targetWords() {
    List<String> words = new ArrayList<>(shared);
    if (shared.contains("--td")) {
      includeFolders.stream()
          .filter(folder -> holdsDescription(new File(folder), 1))
          .forEach(folder -> words.add("-I=" + folder));
    }
    return words;
  }

  private static boolean holdsDescription(File file, int depth) {
    File[] members = depth < 0 ? null : file.listFiles();
    return members == null
        ? file.getName().endsWith(".td")
        : Arrays.stream(members).anyMatch(it -> holdsDescription(it, depth - 1));
  }

  private boolean readSwitch(Words words) {
    switch (words.word()) {
      case "-E" -> stopAfter(Stage.PREPROCESS);
      case "-fsyntax-only" -> stopAfter(Stage.CHECK);
      case "-S" -> stopAfter(Stage.COMPILE);
      case "-c" -> stopAfter(Stage.ASSEMBLE);
      case "-M", "-MM" -> {
        stopAfter(Stage.PREPROCESS);
        forDependencies.add(words.word());
      }
      case "-MD", "-MMD", "-MP", "-MG" -> forDependencies.add(words.word());
      case "-emit-llvm" -> emitsIr = true;
      case "-v" -> isVerbose = true;
      case "-ffunction-sections" -> functionSections = true;
      case "-fno-function-sections" -> functionSections = false;
      case "-fdata-sections" -> dataSections = true;
      case "-fno-data-sections" -> dataSections = false;
      case "-nostartfiles" -> addsStartUp = false;
      case "-nodefaultlibs", "-nolibc" -> addsHostRoutines = false;
      case "-nostdlib" -> addsStartUp = addsHostRoutines = false;
      case "-static", "-no-pie", "-pipe" -> {
        // These have no effect: every program is static, and the stages use no temporary files.
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void addInput(String name, Input.Kind kind) {
    inputs.add(new Input(name, kind, forLinker.size()));
  }

  private void stopAfter(Stage last) {
    stage = last.compareTo(stage) < 0 ? last : stage;
  }

  private boolean readOwn(Words words) {
    for (String name : SHARED) {
      if (words.valued(name, value -> shared.addAll(List.of("--" + name, value)))) {
        return true;
      }
    }
    return words.valued("td-define", name -> shared.add("-D=" + name))
        || words.valued("march", name -> architecture = Optional.of(name))
        || words.valued("clang", name -> clang = Optional.of(name))
        || words.valued("target", name -> triple = Optional.of(name))
        || words.joined("-x", name -> language = Input.Kind.ofLanguage(name));
  }

  private boolean readLink(Words words) {
    for (String name : List.of("map", "entry", "defsym", "oformat")) {
      if (words.valued(name, value -> forLinker.add("--" + name + "=" + value))) {
        return true;
      }
    }
    if (words.word().equals("-s")) {
      return forLinker.add("-s");
    }
    return words.joined("-Wl,", list -> forLinker.addAll(List.of(list.split(",", -1))))
        || words.valued("Xlinker", forLinker::add)
        || words.joined("-L", libraryFolders::add)
        || words.joined("-l", name -> addInput(name, Input.Kind.LIBRARY))
        || words.joined("-T", script -> forLinker.add("-T" + script))
        || words.joined("-e", name -> forLinker.add("--entry=" + name))
        || (!words.is("undef") && words.joined("-u", name -> forLinker.add("--undefined=" + name)))
        || words.joined("-o", name -> output = Optional.of(name));
  }

  private boolean readCompile(Words words) {
    String word = words.word();
    hasSystemHeaders |= word.startsWith("-isystem");
    for (String flag : PREPROCESSOR) {
      if (words.joined(flag, value -> forClang.addAll(List.of(flag, value)))) {
        return true;
      }
    }
    for (String flag : List.of("-MF", "-MT", "-MQ")) {
      if (words.joined(flag, value -> forDependencies.addAll(List.of(flag, value)))) {
        return true;
      }
    }
    if (words.joined("-I", includeFolders::add)) {
      return forClang.addAll(List.of("-I", includeFolders.get(includeFolders.size() - 1)));
    }
    if (word.matches("-g(gdb)?[0-3]?|-gdwarf.*|-gline.*")) {
      isForDebugger = !word.endsWith("0");
    }
    if (word.matches("-O([0-3sgz]|fast)?")) {
      optimizationLevel = word.equals("-O0") ? 0 : 2;
      optimizesForSize = word.matches("-O[sz]");
      return forClang.add(word);
    }
    return word.matches(
            "-(f.+|W(?!a,).*|-?std=.+|g.*|w|P|C|H|d[MD]|ansi|pedantic.*|nostdinc|undef)")
        && forClang.add(word);
  }

  private static CommandException unknown(String word) {
    String advice = "try --help";
    if (word.startsWith("-m")) {
      advice = "-mcpu and -mattr choose the instructions, and -mcpu=help lists the choices";
    } else if (List.of("-shared", "-pie", "-rdynamic", "-r").contains(word)) {
      advice = "jcc links only whole, static programs";
    } else if (word.startsWith("--sysroot") || word.matches("--?specs.*")) {
      advice = "name the library's folders with -isystem and -L";
    } else if (word.startsWith("-O")) {
      advice = "-O takes 0, 1, 2, 3, s, z or g";
    }
    return new CommandException("unknown option '" + word + "'; " + advice);
  }
}
