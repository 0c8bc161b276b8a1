package dev.jtblgen.model.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.model.internal.common.Description;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads a target's row of {@code LlvmTargets.td}, which has what LLVM says only in C++. */
final class ConventionsReader {
  private static final String FILE = "LlvmTargets.td";

  private final Description description;
  private final Requirements requirements;
  private final Optional<Definition> row;
  private final Pattern unfinished;
  private final Pattern incomplete;
  private final Pattern hookedClasses;

  ConventionsReader(Description description, Definition target, Requirements requirements) {
    this.description = description;
    this.requirements = requirements;
    this.row =
        description.library().hasExtensions()
            ? Optional.empty()
            : load().derivedFrom("Conventions").stream()
                .filter(it -> it.name().equals(target.name()))
                .findFirst();
    this.unfinished = Pattern.compile(text("Unfinished"));
    this.incomplete = Pattern.compile(text("Incomplete"));
    this.hookedClasses = Pattern.compile(text("HookedClasses"));
  }

  private String text(String field) {
    return row.map(it -> it.getString(field)).orElse("");
  }

  private static RecordSet load() {
    try (InputStream in = requireNonNull(ConventionsReader.class.getResourceAsStream(FILE))) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return TableGen.loader().loadString(FILE, text).recordsOrThrow();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  boolean isUnfinished(Definition instruction) {
    return unfinished.matcher(instruction.name()).matches();
  }

  boolean isIncomplete(Definition instruction) {
    return incomplete.matcher(instruction.name()).matches();
  }

  boolean needsHooks(String registerClass) {
    return hookedClasses.matcher(registerClass).matches();
  }

  String postEncoderOf(Definition instruction) {
    String own = instruction.getString("PostEncoderMethod");
    return own.isEmpty() ? text("PostEncoderMethod") : own;
  }

  /**
   * The byte order and the order of the decoder's namespaces, of which {@code present} are in use.
   * Empty under jtblgen's library, where the description states these itself.
   */
  Optional<TargetConventions> conventions(SortedSet<String> present) {
    return description.library().hasExtensions() ? Optional.empty() : Optional.of(ofRow(present));
  }

  private TargetConventions ofRow(SortedSet<String> present) {
    if (row.isEmpty()) {
      description.leaveOut(
          "the byte order" + (present.size() > 1 ? " and the order of the namespaces" : ""),
          "the hook configure must say that for a target that is not in LLVM's own tree");
      return TargetConventions.UNKNOWN;
    }
    return new TargetConventions(
        row.get().getDefs("Storages").stream().map(this::storage).toList(),
        namespaces(row.get().getDefs("Namespaces"), present),
        row.get().getDefs("Modes").stream()
            .map(
                it ->
                    new TargetConventions.Mode(
                        it.getString("Architectures"), it.getString("Features")))
            .toList());
  }

  AssemblyModel.Dialect dialect(AssemblyModel.Dialect usual) {
    if (row.isEmpty()) {
      return usual;
    }
    SortedMap<String, String> directives = new TreeMap<>(usual.directives());
    if (row.get().getBit("alignsInBytes")) {
      directives.put(".align", ".balign");
    }
    return new AssemblyModel.Dialect(
        row.get().getString("Comment"),
        usual.privatePrefix(),
        (int) row.get().getInt("WordSize"),
        directives,
        Map.of(),
        0,
        false,
        List.of());
  }

  private TargetConventions.Storage storage(Definition record) {
    return new TargetConventions.Storage(
        record.getString("Architectures"),
        requirements.testOf(record.getStrings("Features")),
        new AssemblyModel.StorageOrder(
            record.getBit("isBigEndian"),
            (int) record.getInt("UnitSize"),
            record.getBit("isHighUnitFirst"),
            record.getBit("isBigEndian") || record.getBit("hasBigEndianData")),
        record.getStrings("Shuffles"),
        record.getBit("hasBigEndianData"));
  }

  private List<TargetConventions.Namespace> namespaces(
      List<Definition> steps, SortedSet<String> present) {
    List<TargetConventions.Namespace> ordered = new ArrayList<>();
    SortedSet<String> untried = new TreeSet<>(present);
    for (Definition step : steps) {
      String condition = requirements.testOf(step.getStrings("Features"));
      for (String name : present) {
        if (name.matches(step.getString("Names"))) {
          ordered.add(new TargetConventions.Namespace(name, condition));
          untried.remove(name);
        }
      }
    }
    if (!untried.isEmpty()) {
      description.leaveOut(
          "the decoding of the namespaces '" + String.join("', '", untried) + "'",
          "they are tried only if the hook configure lists them");
    }
    return ordered;
  }
}
