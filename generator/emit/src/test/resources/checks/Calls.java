public class Calls {
  static ToyCallingConventions with(String features) {
    return new ToyCallingConventions(
        new ToySubtarget("", features), call -> call.assignToRegister(ToyRegister.R6));
  }

  static String place(CallingConvention convention, Object... arguments) {
    CallState call = new CallState(ToyRegisterInfo.TABLE);
    StringJoiner places = new StringJoiner(" ");
    for (Object each : arguments) {
      Argument argument = each instanceof ValueType type ? Argument.of(type) : (Argument) each;
      places.add(call.place(argument, convention).map(Calls::describe).orElse("nowhere"));
    }
    return places + " / " + call.stackSize();
  }

  static String describe(Location location) {
    return location instanceof Location.OnStack stack
        ? location.type() + "@" + stack.offset()
        : location.type() + ":" + ((Location.InRegister) location).register();
  }

  public static void registersRunOutAndThenTheStackIsUsed() {
    assertThat(place(with("")::CC_Toy, I8, I32, I16, I32))
        .isEqualTo("i32:R0 i32:R1 i32@0 i32@4 / 8");
  }

  public static void shadowsAndAliasesAreTaken() {
    assertThat(place(with("")::CC_Toy, F32, I32, I32, F64))
        .isEqualTo("f32:F0 i32:R1 i32@0 f64@8 / 16");
  }

  public static void conditionsSeeTheSubtarget() {
    assertThat(place(with("+soft")::CC_Toy, F32)).isEqualTo("i32:R0 / 0");
  }

  public static void attributesChooseThePlace() {
    Argument copy = new Argument(I32, 24, 8, Set.of(Argument.Attribute.BY_VALUE));
    Argument result = new Argument(I32, 4, 4, Set.of(Argument.Attribute.STRUCT_RETURN));
    Argument extra = new Argument(I32, 4, 4, Set.of(Argument.Attribute.VARIADIC));
    assertThat(place(with("")::CC_Toy, result, extra, copy))
        .isEqualTo("i32:R7 i32@0 OtherVT@8 / 32");
  }

  public static void aHookMayDecline() {
    assertThat(place(with("")::CC_Toy, I64, I64)).isEqualTo("i64:R6 i64@0 / 4");
  }

  public static void whatNoActionPlacesIsLeft() {
    assertThat(place(with("")::RetCC_Toy, I32, I32)).isEqualTo("i32:R0 nowhere / 0");
  }

  public static void calleeSavedSetsNest() {
    assertThat(ToyCallingConventions.All.toString()).isEqualTo("[R4, R5, F7]");
  }
}
