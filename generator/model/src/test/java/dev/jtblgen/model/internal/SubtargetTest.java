package dev.jtblgen.model.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.model.internal.Toy.assertError;
import static dev.jtblgen.model.internal.Toy.assertWarning;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Features, what they imply, and the attributes that they set. */
final class SubtargetTest {
  private static SubtargetModel read(String records) {
    return Toy.read(records).subtarget().orElseThrow();
  }

  @Test
  void featuresAndProcessorsListWhatTheyNameOnceAndInOrder() {
    SubtargetModel model =
        read(
            """
            def B : SubtargetFeature<"b", "HasB", "true", "">;
            def A : SubtargetFeature<"a", "HasA", "true", "">;
            def C : SubtargetFeature<"c", "HasC", "true", "", [B, A, B]>;
            def : Processor<"p10", NoItineraries, [C, A]>;
            def : Processor<"p9", NoItineraries, []>;
            """);
    assertThat(model.features().stream().map(it -> it.key() + it.implies()))
        .containsExactly("a[]", "b[]", "c[A, B]")
        .inOrder();
    assertThat(model.processors().stream().map(it -> it.name() + it.features()))
        .containsExactly("p9[]", "p10[A, C]")
        .inOrder();
  }

  @Test
  void aValueIsAboveThoseThatItsFeatureImplies() {
    SubtargetModel model =
        read(
            """
            def Old : SubtargetFeature<"old", "Level", "Zebra", "">;
            def Between : SubtargetFeature<"between", "IsBetween", "true", "", [Old]>;
            def New : SubtargetFeature<"new", "Level", "Ant", "", [Between]>;
            """);
    assertThat(model.enumerations().get(0).constants())
        .containsExactly("NONE", "Zebra", "Ant")
        .inOrder();
  }

  @Test
  void unrelatedValuesAreOrderedByTheirNumbers() {
    SubtargetModel model =
        read(
            "foreach n = [10, 9] in def V#n : SubtargetFeature<\"v\"#n, \"Level\", \"V\"#n, \"\">;");
    assertThat(model.enumerations().get(0).constants())
        .containsExactly("NONE", "V9", "V10")
        .inOrder();
  }

  @ParameterizedTest
  @CsvSource({"true, Truth, false", "4, Numeric, 0", "Wide, Enumerated, NONE"})
  void anUndeclaredAttributeTakesItsTypeFromItsValue(String value, String kind, String initial) {
    SubtargetModel.Attribute attribute =
        read("def F : SubtargetFeature<\"f\", \"Width\", \"" + value + "\", \"\">;")
            .attributes()
            .get(0);
    assertThat(attribute.accessor()).isEqualTo("width");
    assertThat(attribute.kind().getClass().getSimpleName()).isEqualTo(kind);
    assertThat(attribute.initial()).isEqualTo(initial);
  }

  @Test
  void aKeyMustFitInAFeatureString() {
    assertError("feature-key", "def ^F : SubtargetFeature<\"a,b\", \"HasF\", \"true\", \"\">;");
  }

  @Test
  void twoFeaturesCannotShareAKey() {
    Diagnostic error =
        assertError(
            "name-clash",
            """
            def A : SubtargetFeature<"same", "HasA", "true", "">;
            def ^B : SubtargetFeature<"same", "HasB", "true", "">;
            """);
    assertThat(error.notes().get(0).span().orElseThrow().text()).isEqualTo("A");
  }

  @Test
  void aFeatureThatImpliesItselfIsAWarning() {
    assertWarning(
        "feature-cycle",
        "def F : SubtargetFeature<\"f\", \"HasF\", \"true\", \"\"> { let Implies = ^[F]; }");
  }

  @Test
  void aPartIsReadDespiteAFaultInAnother() {
    String records = "def I : Op<(outs), (ins), \"i $missing\">;";
    assertThat(Toy.outcome(records, TargetReader.Part.EVERYTHING).target()).isEmpty();
    assertThat(Toy.outcome(records, TargetReader.Part.SUBTARGET).target()).isPresent();
  }
}
