public class Features {
  static ToySubtarget with(String features) {
    return new ToySubtarget("", features);
  }

  static String refusal(String processor, String features) {
    return assertThrows(InvalidTargetException.class, () -> new ToySubtarget(processor, features))
        .getMessage();
  }

  public static void aFeatureBringsAllThatItImplies() {
    assertThat(with("+wider").features()).containsExactly("simd", "wide", "wider");
    assertThat(with("+wider").has(ToyFeature.Simd)).isTrue();
    assertThat(with("+simd").hasWide()).isFalse();
  }

  public static void turningOneOffTurnsOffAllThatImplyIt() {
    assertThat(with("+wider,-simd").features()).isEmpty();
    assertThat(with("+wider,-wide").features()).containsExactly("simd");
    assertThat(new ToySubtarget("big-2", "-simd").features()).containsExactly("marker");
  }

  public static void laterFlagsWin() {
    assertThat(with("-simd,+wide").hasSimd()).isTrue();
    assertThat(with("+simd, -simd,").hasSimd()).isFalse();
  }

  public static void theDefaultProcessorIsGeneric() {
    assertThat(with("").processor()).isEqualTo("generic");
  }

  public static void booleansAreSetEitherWay() {
    assertThat(with("").inlines()).isTrue();
    assertThat(with("+no-inline").inlines()).isFalse();
    assertThat(with("+no-inline,-no-inline").inlines()).isTrue();
    assertThat(with("").is64bit()).isFalse();
    assertThat(with("+64BitPtr").is64bit()).isTrue();
  }

  public static void theHighestDeclaredValueWins() {
    assertThat(with("").level()).isEqualTo(ToySubtarget.Level.Low);
    assertThat(with("+high,+middle").level().spelling()).isEqualTo("h");
    assertThat(with("+middle,+high").level()).isEqualTo(ToySubtarget.Level.High);
    assertThat(with("+middle").level().isAtLeast(ToySubtarget.Level.High)).isFalse();
  }

  public static void undeclaredValuesAreOrderedByNumberAndImplication() {
    assertThat(with("").version()).isEqualTo(ToySubtarget.Version.NONE);
    assertThat(with("+v10,+v9").version()).isEqualTo(ToySubtarget.Version.V10);
    assertThat(with("+alpha").family()).isEqualTo(ToySubtarget.Family.Alpha);
  }

  public static void theHighestNumberWins() {
    assertThat(with("+lanes2").lanes()).isEqualTo(4);
    assertThat(with("+lanes16,+lanes8").lanes()).isEqualTo(16);
    assertThat(new ToySubtarget("big-2", "+lanes8").lanes()).isEqualTo(12);
    assertThat(with("").cacheBytes()).isEqualTo(0);
    assertThat(with("+cache").cacheBytes()).isEqualTo(1L << 33);
  }

  public static void indexedAttributesKeepTheirElementsApart() {
    assertThat(with("+images").caps(ToySubtarget.Device.Images)).isTrue();
    assertThat(with("+images").caps(ToySubtarget.Device.Doubles)).isFalse();
    assertThat(with("+banks").size(2)).isEqualTo(64);
    assertThat(with("+banks").size(1)).isEqualTo(0);
  }

  public static void unknownNamesGetSuggestions() {
    assertThat(refusal("big2", "")).isEqualTo("unknown processor 'big2'; did you mean 'big-2'?");
    assertThat(refusal("", "+64bitptr")).contains("did you mean '64BitPtr'?");
    assertThat(refusal("", "-noinline")).contains("did you mean 'no-inline'?");
  }

  public static void helpListsProcessorsAndFeatures() {
    assertThat(ToySubtarget.TABLE.help()).containsMatch("big-2 +marker, wider");
    assertThat(ToySubtarget.TABLE.help()).containsMatch("no-inline +Keep calls");
  }
}
