package dev.jtblgen.tools.internal.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.VaList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the triple, and the flags that go with it, with which clang compiles for a machine. */
final class Triples {
  static final String TARGET_FLAG = "--target=";

  private record Candidate(boolean isOwn, int pointerBits, List<String> flags) {}

  private final Platform platform;
  private final List<List<String>> rows;

  Triples(Platform platform) {
    this.platform = platform;
    this.rows =
        Resources.read("triples.txt").lines().map(line -> List.of(line.split(" ", -1))).toList();
  }

  List<String> choose(Clang clang) {
    if (!platform.statedClangFlags().isEmpty()) {
      return platform.statedClangFlags();
    }
    String complaint = "";
    for (Candidate each : Stream.concat(own().stream(), borrowed().stream()).toList()) {
      List<String> probe = new ArrayList<>(each.flags());
      probe.addAll(List.of("-fsyntax-only", "-x", "c", "-"));
      Clang.Run run = clang.run(probe, probeSource(each).getBytes(UTF_8));
      if (run.status() == 0) {
        return each.flags();
      }
      complaint = run.messages().lines().findFirst().map(" (%s)"::formatted).orElse("");
    }
    throw new CommandException(
        "'%s' knows no triple that suits this machine%s; add a ClangTarget to the description"
            .formatted(clang.program(), complaint));
  }

  /**
   * The width of C's pointers. It exceeds the machine's if no triple has pointers of the machine's
   * width.
   */
  int pointerBitsOfC() {
    return platform.statedClangFlags().isEmpty() && !borrowed().isEmpty()
        ? borrowed().get(0).pointerBits()
        : platform.pointerBits();
  }

  /** C that compiles only for a triple which suits the machine. */
  private String probeSource(Candidate triple) {
    return """
        _Static_assert(sizeof(void *) == %d, "pointers");
        _Static_assert(__BYTE_ORDER__ == __ORDER_%s_ENDIAN__, "byte order");
        _Static_assert((sizeof(__builtin_va_list) > sizeof(void *)) == %d, "va_list");
        """
        .formatted(
            triple.pointerBits() / Byte.SIZE,
            platform.isBigEndian() ? "BIG" : "LITTLE",
            triple.isOwn() && platform.machine().vaList().isPresent() ? 1 : 0);
  }

  /** A machine whose va_list is a structure can only take a triple that has that structure. */
  private List<Candidate> own() {
    MachineDescription machine = platform.machine();
    List<Candidate> found = new ArrayList<>();
    String name = platform.target().architecture();
    for (String architecture : machine.vaList().map(VaList::architectures).orElse(List.of(name))) {
      for (List<String> row : rowsOf("own")) {
        if (architecture.matches(row.get(1))) {
          List<String> flags = flags(row.get(2).replace("$", architecture), row, 3);
          if (architecture.equals(name) && !machine.abi().isEmpty()) {
            flags.add("-mabi=" + machine.abi());
          }
          found.add(new Candidate(true, platform.pointerBits(), flags));
        }
      }
    }
    return found;
  }

  private List<Candidate> borrowed() {
    long alignment = platform.variadicAlignment();
    List<Candidate> found = new ArrayList<>();
    for (List<String> row : rowsOf("like")) {
      int bits = Integer.parseInt(row.get(1));
      if (bits >= platform.pointerBits()
          && row.get(2).equals(platform.isBigEndian() ? "big" : "little")
          && Integer.parseInt(row.get(3)) <= Math.max(alignment, bits / Byte.SIZE)
          && (found.isEmpty() || found.get(0).pointerBits() == bits)) {
        List<String> flags = flags(row.get(4), row, 5);
        // No library of that triple is used, so nothing needs its costly long double.
        flags.addAll(List.of("-Xclang", "-mlong-double-64"));
        found.add(new Candidate(false, bits, flags));
      }
    }
    return found;
  }

  private List<List<String>> rowsOf(String kind) {
    return rows.stream().filter(row -> row.get(0).equals(kind)).toList();
  }

  private static List<String> flags(String triple, List<String> row, int first) {
    List<String> flags = new ArrayList<>(List.of(TARGET_FLAG + triple));
    flags.addAll(row.subList(first, row.size()));
    return flags;
  }
}
