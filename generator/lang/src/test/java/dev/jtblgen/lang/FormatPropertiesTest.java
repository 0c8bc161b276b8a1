package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Formatting changes no record, and a second run changes nothing. {@code -Djtblgen.seeds=N} tries
 * more scrambles, and {@code -Djtblgen.format.all=true} takes all of LLVM's files.
 */
final class FormatPropertiesTest {
  private static final int SEEDS = Integer.getInteger("jtblgen.seeds", 20);
  private static final boolean ALL = Boolean.getBoolean("jtblgen.format.all");
  private static final List<String> SPACES =
      List.of(" ", " ", "  ", "     ", "\t", "\n", "\n   ", "\n\n\n\t", " \r\n ", "\f");
  private static final List<String> COMMENTS =
      List.of("/* a */", " // b  \n", "\n  // c\n", " /* d\n */ ", "\n#ifdef Z\n ) \n#endif\n");

  @TempDir Path folder;

  /** Changes the space between some tokens, and adds comments and inactive text. */
  private static String scramble(String text, Random random) {
    int rarity = 1 + random.nextInt(12);
    StringBuilder out = new StringBuilder();
    Lexeme previous = new Lexeme(Token.COMMENT, 0, 0);
    for (Lexeme token : Syntax.tokens(SourceFile.of("a.td", text.getBytes(ISO_8859_1)))) {
      String space = text.substring(previous.end(), token.start());
      if (isCode(previous) && isCode(token) && random.nextInt(rarity) == 0) {
        List<String> choices = random.nextInt(8) == 0 ? COMMENTS : SPACES;
        space = choices.get(random.nextInt(choices.size()));
      }
      out.append(space).append(text, token.start(), token.end());
      previous = token;
    }
    return out.toString();
  }

  private static boolean isCode(Lexeme token) {
    return token.kind() != Token.COMMENT && token.kind() != Token.DIRECTIVE;
  }

  private static String formatTwice(String text, Object what) {
    String once = FormatTest.format(text);
    assertWithMessage("%s", what).that(FormatTest.format(once)).isEqualTo(once);
    assertWithMessage("%s", what)
        .that(once.replaceAll("\\s", ""))
        .isEqualTo(text.replaceAll("\\s", ""));
    return once;
  }

  @Test
  void scrambledProgramsKeepTheirRecords() throws IOException, NoSuchAlgorithmException {
    for (int seed = 0; seed < SEEDS; seed++) {
      String program = RandomProgram.of(seed);
      String formatted = formatTwice(scramble(program, new Random(seed)), "seed " + seed);
      assertWithMessage("seed %s", seed)
          .that(outcome(Loads.load(formatted)))
          .isEqualTo(outcome(Loads.load(program)));
    }
  }

  @Test
  void scrambledLayoutsSettle() throws IOException {
    String text = FormatTest.resource("kept.td") + FormatTest.resource("messy.in");
    for (int seed = 0; seed < SEEDS; seed++) {
      formatTwice(scramble(text, new Random(seed)), "seed " + seed);
    }
  }

  /** A table with a name, a right-aligned number and two values in each row. */
  private static String table(Random random) {
    List<String[]> rows = new ArrayList<>();
    int[] widths = new int[3];
    for (int count = 2 + random.nextInt(6); count > 0; count--) {
      String[] cells = {
        "N".repeat(1 + random.nextInt(8)),
        "1".repeat(1 + random.nextInt(3)),
        '"' + "s".repeat(random.nextInt(6)) + "\","
      };
      Arrays.setAll(widths, i -> Math.max(widths[i], cells[i].length()));
      rows.add(cells);
    }
    String row =
        "def %%-%ds : C<%%%ds, %%-%ds (op a)>;\n".formatted(widths[0], widths[1], widths[2]);
    return rows.stream().map(cells -> row.formatted((Object[]) cells)).collect(joining());
  }

  @Test
  void tablesSurviveBadIndentation() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      String tables = table(random) + (random.nextBoolean() ? "\n" : "") + table(random);
      String shifted =
          tables
              .lines()
              .map(line -> " ".repeat(random.nextInt(3)) + line + "\n")
              .collect(joining());
      assertWithMessage("seed %s", seed).that(FormatTest.format(shifted)).isEqualTo(tables);
    }
  }

  /** Rows of one shape are the worst case, as their random padding often aligns by chance. */
  @Test
  void randomPaddingIsRarelyTakenForATable() {
    Random random = new Random(1);
    StringBuilder tidy = new StringBuilder();
    int rows = 300;
    for (int i = 0; i < rows; i++) {
      tidy.append("def R%d : Reg<%d, \"r\", [A, B]>;\n".formatted(i, random.nextInt(200)));
    }
    String padded =
        Pattern.compile(" ").matcher(tidy).replaceAll(any -> " ".repeat(1 + random.nextInt(4)));
    assertThat(FormatTest.format(padded).lines().filter(line -> line.contains("  ")).count())
        .isLessThan(rows / 10);
    assertThat(FormatTest.format(tidy.toString().replace(" ", "  "))).isEqualTo(tidy.toString());
  }

  @Test
  void llvmTargetsKeepTheirRecords() throws IOException, NoSuchAlgorithmException {
    Path source = Oracles.llvmSource();
    Path include = source.resolve("include");
    Path formattedInclude = ALL ? formatTree(include) : include;
    List<Path> targets;
    try (Stream<Path> all = Files.list(source.resolve("lib/Target"))) {
      targets = all.filter(it -> ALL ? Files.isDirectory(it) : it.endsWith("Sparc")).toList();
    }
    assertThat(targets).isNotEmpty();
    for (Path target : targets) {
      String root = target.getFileName().toString().replace("PowerPC", "PPC") + ".td";
      Path formatted = formatTree(target);
      String before = outcome(target.resolve(root), target, include);
      assertThat(before).startsWith("records");
      assertWithMessage(root)
          .that(outcome(formatted.resolve(root), formatted, formattedInclude))
          .isEqualTo(before);
    }
  }

  @Test
  void installedFilesKeepTheirRecords() throws IOException, NoSuchAlgorithmException {
    Path llvm = Oracles.llvmIncludes();
    List<Path> trees =
        ALL
            ? List.of(llvm.resolve("llvm"), Oracles.installed("/usr/lib/llvm-22/include/mlir"))
            : List.of(llvm.resolve("llvm/Target"));
    int loaded = 0;
    for (Path tree : trees) {
      Path formatted = formatTree(tree);
      for (Path file : files(tree)) {
        if (ALL || file.endsWith("Target.td")) {
          Path base = tree.endsWith("mlir") ? tree.getParent() : llvm;
          String before = outcome(file, base, llvm);
          loaded += before.startsWith("records") ? 1 : 0;
          assertWithMessage("%s", file)
              .that(outcome(formatted.resolve(tree.relativize(file)), copyOf(base), base, llvm))
              .isEqualTo(before);
        }
      }
    }
    assertThat(loaded).isGreaterThan(0);
  }

  private static List<Path> files(Path tree) throws IOException {
    try (Stream<Path> all = Files.walk(tree.resolve("."))) {
      return all.filter(it -> it.toString().endsWith(".td")).map(Path::normalize).sorted().toList();
    }
  }

  private Path copyOf(Path path) {
    Path absolute = path.toAbsolutePath();
    return folder.resolve(absolute.subpath(0, absolute.getNameCount()));
  }

  private Path formatTree(Path tree) throws IOException {
    for (Path file : files(tree)) {
      Path copy = copyOf(file);
      Files.createDirectories(copy.getParent());
      Files.writeString(copy, formatTwice(Files.readString(file, ISO_8859_1), file), ISO_8859_1);
    }
    return copyOf(tree);
  }

  private static String outcome(Path root, Path... includeFolders)
      throws IOException, NoSuchAlgorithmException {
    TableGen loader = TableGen.loader();
    for (Path includeFolder : includeFolders) {
      loader = loader.withIncludeFolder(includeFolder);
    }
    return outcome(loader.load(root));
  }

  /** A digest of the records, or the errors, as of a file that cannot be loaded alone. */
  private static String outcome(LoadResult result) throws IOException, NoSuchAlgorithmException {
    if (result.hasErrors()) {
      List<String> tags = new ArrayList<>();
      result.diagnostics().forEach(it -> tags.add(it.tag()));
      return "errors " + tags;
    }
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    result.records().printRecords(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return "records " + HexFormat.of().formatHex(digest.digest());
  }
}
