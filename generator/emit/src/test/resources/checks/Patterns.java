public class Patterns {
  static final Node A = value("a", I32);
  static final Node B = value("b", I32);
  static final Node C = value("c", I32);

  static String select(String features, Node root) {
    ToyHooks hooks =
        node ->
            node.operand(1).isConstant(2)
                ? List.of(node.operand(0), Selection.immediate(4))
                : List.of();
    return show(new ToySelector(new ToySubtarget("", features), hooks).select(root));
  }

  static String select(Node root) {
    return select("+mul", root);
  }

  static Node of(Operation operation, Node left, Node right) {
    return node(operation, left.type(), left, right);
  }

  static Node of(Operation operation, Node left, long right) {
    return of(operation, left, constant(left.type(), right));
  }

  static Node load(ValueType type, AddressSpace space, Node address) {
    return with(
        Map.of("access", new MemoryAccess(space, type, 4, false)), Operation.LOAD, type, address);
  }

  static Node named(String name, ValueType type, Node... operands) {
    return with(Map.of("name", name), Operation.NAMED, type, operands);
  }

  public static void typesAreInferredFromClasses() {
    assertThat(select(of(Operation.ADD, A, B))).isEqualTo("(ADD a b)");
    assertThat(select(of(Operation.ADD, value("x", I64), value("y", I64))))
        .isEqualTo("(ADD64 x y)");
    assertThat(select(of(Operation.ADD, value("x", I16), value("y", I16)))).isEqualTo("none");
  }

  public static void immediatePredicatesHoldAtTheirEdges() {
    assertThat(select(of(Operation.ADD, A, -32))).isEqualTo("(ADDI a c-32)");
    assertThat(select(of(Operation.ADD, A, 32))).isEqualTo("(ADD a c32)");
  }

  public static void aBareConstantMatchesOnlyIfItsOperandHoldsIt() {
    assertThat(select(of(Operation.SRL, A, -128))).isEqualTo("(SRLI a c-128)");
    assertThat(select(of(Operation.SRL, A, 128))).isEqualTo("(SRLL a c128)");
    assertThat(select(of(Operation.SRL, A, 6))).isEqualTo("(SRLL a c6)");
    assertThat(select(of(Operation.SRA, A, 128))).isEqualTo("(SRLI a #-128)");
    assertThat(select(of(Operation.SRA, A, -128))).isEqualTo("none");
    assertThat(select(of(Operation.ROTL, A, 120))).isEqualTo("(NEXT a c120)");
    assertThat(select(of(Operation.ROTL, A, 124))).isEqualTo("none");
    assertThat(select(of(Operation.ROTR, A, 3))).startsWith("(CMP ");
    assertThat(select(of(Operation.ROTR, A, 2))).isEqualTo("none");
  }

  public static void anUnsignedOperandAsWideAsItsTypeTakesEveryConstant() {
    assertThat(select(of(Operation.UDIV, A, -1))).isEqualTo("(ORU a #4294967295)");
  }

  public static void anOffsetIsFoldedOnlyIfItsOperandHoldsIt() {
    assertThat(select(load(I32, AddressSpace.PRIVATE, of(Operation.ADD, A, 4))))
        .isEqualTo("(SRLI a #4)");
    assertThat(select(load(I32, AddressSpace.PRIVATE, of(Operation.ADD, A, 5))))
        .isEqualTo("(SRLI ADD #0)");
  }

  public static void transformsApplyInResultsAndThroughFragments() {
    assertThat(select(of(Operation.SUB, A, 5))).isEqualTo("(ADDI a #-5)");
    assertThat(select(of(Operation.MUL, A, 64))).isEqualTo("(SHLI a #6)");
    assertThat(select(of(Operation.MUL, A, 65))).isEqualTo("(MUL a c65)");
  }

  public static void resultsNestAndNameRegisters() {
    assertThat(select(of(Operation.XOR, A, -1))).isEqualTo("(SUB (MOVI #-1) a)");
    assertThat(select(constant(I32, 0))).isEqualTo("(ADD R0 R0)");
    assertThat(select(constant(I32, 1))).isEqualTo("(MOVI c1)");
  }

  public static void commutativeNodesMatchEitherWay() {
    assertThat(select(of(Operation.ADD, of(Operation.MUL, A, B), C))).isEqualTo("(MAD a b c)");
    assertThat(select(of(Operation.ADD, C, of(Operation.MUL, A, B)))).isEqualTo("(MAD a b c)");
    assertThat(select(of(Operation.SUB, constant(I32, 5), A))).isEqualTo("(SUB c5 a)");
  }

  public static void whatCannotBeFoldedIsLeft() {
    Node product = with(Map.of("canFoldInto", false), Operation.MUL, I32, A, B);
    assertThat(select(of(Operation.ADD, product, C))).isEqualTo("(ADD MUL c)");
  }

  public static void featurePredicatesRemovePatterns() {
    assertThat(select("", of(Operation.MUL, A, B))).isEqualTo("none");
    assertThat(select("", of(Operation.ADD, of(Operation.MUL, A, B), C))).isEqualTo("(ADD MUL c)");
  }

  public static void fragmentsMayHaveAlternatives() {
    assertThat(select(of(Operation.UMIN, A, B))).isEqualTo("(PICK a b)");
    assertThat(select(of(Operation.UMAX, A, B))).isEqualTo("(PICK b a)");
  }

  public static void aRepeatedNameIsOneNode() {
    assertThat(select(of(Operation.XOR, A, A))).isEqualTo("(MOVI #0)");
    assertThat(select(of(Operation.XOR, A, B))).isEqualTo("(XOR a b)");
  }

  public static void addedComplexityWins() {
    assertThat(select(of(Operation.AND, A, 255))).isEqualTo("(AND a c255)");
  }

  public static void conditionsAndCasesAreConstants() {
    Node x = value("x", F32);
    for (Condition condition : Condition.values()) {
      Node code = with(Map.of("condition", condition), Operation.CONDCODE, OTHER);
      assertThat(select(node(Operation.SETCC, I32, x, x, code)))
          .isEqualTo(condition == Condition.SETOLT ? "(CMP x x #3)" : "none");
    }
  }

  public static void addressesSplitIntoBaseAndOffset() {
    assertThat(select(load(I32, AddressSpace.GLOBAL, of(Operation.ADD, A, 7))))
        .isEqualTo("(LOAD a #7)");
    assertThat(select(load(I32, AddressSpace.GLOBAL, of(Operation.ADD, A, 8))))
        .isEqualTo("(LOAD ADD #0)");
    assertThat(select(load(I32, AddressSpace.SHARED, A))).isEqualTo("none");
  }

  public static void aHookSeesOnlyItsRootsAndMayDecline() {
    assertThat(select(load(F32, AddressSpace.GLOBAL, of(Operation.SHL, A, 2))))
        .isEqualTo("(LOADX a #4)");
    assertThat(select(load(F32, AddressSpace.GLOBAL, of(Operation.SHL, A, 3)))).isEqualTo("none");
    assertThat(select(load(F32, AddressSpace.GLOBAL, of(Operation.SRL, A, 2)))).isEqualTo("none");
  }

  public static void aRowTestsConstantsAndSkipsOperands() {
    Node seven = constant(I32, 7);
    Node large = constant(I32, 32);
    assertThat(select(named("llvm.toy.many.i32", I32, A, B, A, seven, seven, B)))
        .isEqualTo("(MANY a b a c7)");
    assertThat(select(named("llvm.toy.many.i32", I32, A, B, A, large, seven, B))).isEqualTo("none");
    assertThat(select(named("llvm.toy.many.i32", I32, A, B, A, seven, large, B))).isEqualTo("none");
    assertThat(select(named("llvm.toy.many.i32", I32, A, B, A, seven, A, B))).isEqualTo("none");
    assertThat(select(named("llvm.toy.many.i32", I32, A, B))).isEqualTo("none");
  }

  public static void theAlternativesOfANameBecomeOperands() {
    assertThat(select(named("llvm.toy.fetch.b", I32, A))).isEqualTo("(FETCH a #0 #0)");
    assertThat(select(named("llvm.toy.fetch.a.b", I32, A))).isEqualTo("(FETCH a #1 #0)");
    assertThat(select(named("llvm.toy.fetch.a.b.c", I32, A))).isEqualTo("(FETCH a #2 #1)");
    assertThat(select(named("llvm.toy.fetch.a", I32, A))).isEqualTo("none");
    assertThat(select(named("llvm.toy.fetch.c.c", I32, A))).isEqualTo("none");
    assertThat(select(named("llvm.toy.fetch.b", I32, A, B))).isEqualTo("none");
  }

  public static void intrinsicsAndTargetNodesMatchByName() {
    assertThat(select(named("llvm.toy.mix", I32, A, B))).isEqualTo("(MIX a b)");
    assertThat(select(named("llvm.toy.mix", I32, A))).isEqualTo("none");
    assertThat(select(named("llvm.toy.mix", I32, A, value("x", I64)))).isEqualTo("none");
    assertThat(select(named("ToyISD::Call", OTHER, A))).isEqualTo("(CALL a)");
  }

  public static void standardOperatorsTakeIndicesAndClasses() {
    assertThat(select(node(Operation.TRUNCATE, I32, value("x", I64))))
        .isEqualTo("(EXTRACT_SUBREG x low)");
    assertThat(select(node(Operation.ANY_EXTEND, I64, A)))
        .isEqualTo("(INSERT_SUBREG (IMPLICIT_DEF) a low)");
    assertThat(select(node(Operation.ZERO_EXTEND, I64, A)))
        .isEqualTo("(REG_SEQUENCE Wide a low (MOVI #0) high)");
    assertThat(select(node(Operation.BITCAST, F32, A))).isEqualTo("(COPY_TO_REGCLASS a FPR)");
  }

  public static void operandsWithDefaultsMayBeLeftOut() {
    assertThat(select(of(Operation.OR, A, B))).isEqualTo("(OR a #14 b)");
    assertThat(select(of(Operation.SMAX, A, B))).isEqualTo("(OR a #14 b)");
    assertThat(select(of(Operation.SMIN, A, B))).isEqualTo("(OR a #1 b)");
  }
}
