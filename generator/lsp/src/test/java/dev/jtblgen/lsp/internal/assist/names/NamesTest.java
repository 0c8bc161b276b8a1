package dev.jtblgen.lsp.internal.assist.names;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Occurrence;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lsp.internal.assist.sketch.Sketch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

final class NamesTest {
  /** The sketch has its own rules of scope, so this holds them to the evaluator's. */
  @Test
  void everyNameOfARealDescriptionMeansWhatItMeansToTheEvaluator() {
    LoadResult load = TableGen.loader().withIndex().loadByName("AMDIL/AMDIL.td");
    int uses = 0;
    List<String> differences = new ArrayList<>();
    for (SourceFile file : load.sources()) {
      Names names = new Names(Sketch.of(file), load);
      for (Occurrence use : load.index().orElseThrow().occurrences(file)) {
        Declaration.Kind kind = use.declaration().kind();
        if (use.role() != Occurrence.Role.DECLARATION && kind != Declaration.Kind.MACRO) {
          uses++;
          Symbol found = find(names, names.sketch().tokens().firstStartingFrom(use.span().start()));
          if (found == null || found.kind() != kind) {
            differences.add(use.span() + " is a " + kind + ", not " + found);
          }
        }
      }
    }
    assertThat(uses).isGreaterThan(1000);
    assertThat(differences).isEmpty();
  }

  private static @Nullable Symbol find(Names names, int token) {
    Sketch sketch = names.sketch();
    String name = sketch.tokens().text(token);
    return switch (sketch.role(token)) {
      case PARENT, TYPE, BODY_ITEM -> names.template(token);
      case MEMBER -> new Types(names).membersAfter(token - 1).get(name);
      case LET_TARGET -> names.settableBy(sketch.node(token)).get(name);
      case ARGUMENT_NAME ->
          names.parameters(requireNonNull(sketch.brackets(token))).stream()
              .filter(parameter -> parameter.name().equals(name))
              .findFirst()
              .orElse(null);
      default -> names.value(token);
    };
  }
}
