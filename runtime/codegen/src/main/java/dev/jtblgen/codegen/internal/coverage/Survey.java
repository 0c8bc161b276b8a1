package dev.jtblgen.codegen.internal.coverage;

import static dev.jtblgen.codegen.internal.coverage.Prober.unknown;
import static dev.jtblgen.mc.select.Operation.ABS;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.BITCAST;
import static dev.jtblgen.mc.select.Operation.BITREVERSE;
import static dev.jtblgen.mc.select.Operation.BR;
import static dev.jtblgen.mc.select.Operation.BRCOND;
import static dev.jtblgen.mc.select.Operation.BREAK;
import static dev.jtblgen.mc.select.Operation.BREAK_IF;
import static dev.jtblgen.mc.select.Operation.BSWAP;
import static dev.jtblgen.mc.select.Operation.CONTINUE;
import static dev.jtblgen.mc.select.Operation.CTLZ;
import static dev.jtblgen.mc.select.Operation.CTPOP;
import static dev.jtblgen.mc.select.Operation.CTTZ;
import static dev.jtblgen.mc.select.Operation.EARLY_RETURN;
import static dev.jtblgen.mc.select.Operation.ELSE;
import static dev.jtblgen.mc.select.Operation.END_IF;
import static dev.jtblgen.mc.select.Operation.END_LOOP;
import static dev.jtblgen.mc.select.Operation.FABS;
import static dev.jtblgen.mc.select.Operation.FADD;
import static dev.jtblgen.mc.select.Operation.FCEIL;
import static dev.jtblgen.mc.select.Operation.FCOPYSIGN;
import static dev.jtblgen.mc.select.Operation.FDIV;
import static dev.jtblgen.mc.select.Operation.FFLOOR;
import static dev.jtblgen.mc.select.Operation.FMA;
import static dev.jtblgen.mc.select.Operation.FMAXIMUM;
import static dev.jtblgen.mc.select.Operation.FMAXNUM;
import static dev.jtblgen.mc.select.Operation.FMINIMUM;
import static dev.jtblgen.mc.select.Operation.FMINNUM;
import static dev.jtblgen.mc.select.Operation.FMUL;
import static dev.jtblgen.mc.select.Operation.FNEG;
import static dev.jtblgen.mc.select.Operation.FP_EXTEND;
import static dev.jtblgen.mc.select.Operation.FP_ROUND;
import static dev.jtblgen.mc.select.Operation.FP_TO_SINT;
import static dev.jtblgen.mc.select.Operation.FP_TO_UINT;
import static dev.jtblgen.mc.select.Operation.FRINT;
import static dev.jtblgen.mc.select.Operation.FROUND;
import static dev.jtblgen.mc.select.Operation.FSHL;
import static dev.jtblgen.mc.select.Operation.FSHR;
import static dev.jtblgen.mc.select.Operation.FSQRT;
import static dev.jtblgen.mc.select.Operation.FSUB;
import static dev.jtblgen.mc.select.Operation.FTRUNC;
import static dev.jtblgen.mc.select.Operation.IF;
import static dev.jtblgen.mc.select.Operation.LOAD;
import static dev.jtblgen.mc.select.Operation.LOOP;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.MULHS;
import static dev.jtblgen.mc.select.Operation.MULHU;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.RETURN;
import static dev.jtblgen.mc.select.Operation.ROTL;
import static dev.jtblgen.mc.select.Operation.ROTR;
import static dev.jtblgen.mc.select.Operation.SADDSAT;
import static dev.jtblgen.mc.select.Operation.SDIV;
import static dev.jtblgen.mc.select.Operation.SELECT;
import static dev.jtblgen.mc.select.Operation.SETCC;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.SINT_TO_FP;
import static dev.jtblgen.mc.select.Operation.SMAX;
import static dev.jtblgen.mc.select.Operation.SMIN;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SREM;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SSUBSAT;
import static dev.jtblgen.mc.select.Operation.STORE;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.TRAP;
import static dev.jtblgen.mc.select.Operation.TRUNCATE;
import static dev.jtblgen.mc.select.Operation.UADDSAT;
import static dev.jtblgen.mc.select.Operation.UDIV;
import static dev.jtblgen.mc.select.Operation.UINT_TO_FP;
import static dev.jtblgen.mc.select.Operation.UMAX;
import static dev.jtblgen.mc.select.Operation.UMIN;
import static dev.jtblgen.mc.select.Operation.UREM;
import static dev.jtblgen.mc.select.Operation.USUBSAT;
import static dev.jtblgen.mc.select.Operation.XOR;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Resource;
import dev.jtblgen.mc.select.Synchronization;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tries, on one subtarget, each scalar operation that IR is lowered to. */
final class Survey {
  static final List<ValueType> TYPES =
      List.of(
          ValueType.I8, ValueType.I16, ValueType.I32, ValueType.I64, ValueType.F32, ValueType.F64);
  private static final List<ValueType> INTEGERS =
      TYPES.stream().filter(ValueType::isInteger).toList();
  private static final List<ValueType> FLOATS = TYPES.stream().filter(ValueType::isFloat).toList();
  private static final List<ValueType> NO_TYPE = List.of(ValueType.OTHER);

  /** Bits with no pattern that a short immediate could hold. */
  private static final long IRREGULAR = 0x3d5a_c7b1_4e69_9b35L;

  private final Subject subject;
  private final Prober prober;
  private final Map<String, Map<ValueType, Outcome>> rows = new LinkedHashMap<>();

  private Survey(Subject subject) {
    this.subject = subject;
    this.prober = new Prober(subject);
  }

  /** A row for each operation. One that has no type is under {@link ValueType#OTHER}. */
  static Map<String, Map<ValueType, Outcome>> of(Subject subject) {
    Survey survey = new Survey(subject);
    survey.arithmetic();
    survey.comparisons();
    survey.conversions();
    survey.memory();
    survey.controlFlow();
    return survey.rows;
  }

  private void arithmetic() {
    row(
        "constant",
        TYPES,
        type ->
            Stream.of(0L, 1L, -1L, IRREGULAR)
                .map(bits -> prober.probe(graph -> graph.constant(type, bits)))
                .max(Outcome.BEST_FIRST)
                .orElseThrow());
    uniform(INTEGERS, 2, ADD, SUB, MUL, SDIV, UDIV, SREM, UREM, AND, OR, XOR, SHL, SRA, SRL);
    uniform(
        INTEGERS, 2, SMIN, SMAX, UMIN, UMAX, SADDSAT, UADDSAT, SSUBSAT, USUBSAT, MULHS, MULHU, ROTL,
        ROTR);
    uniform(INTEGERS, 3, FSHL, FSHR);
    uniform(INTEGERS, 1, ABS, CTLZ, CTTZ, CTPOP, BITREVERSE);
    uniform(INTEGERS.subList(1, INTEGERS.size()), 1, BSWAP);
    uniform(FLOATS, 2, FADD, FSUB, FMUL, FDIV, FCOPYSIGN, FMINNUM, FMAXNUM, FMINIMUM, FMAXIMUM);
    uniform(FLOATS, 3, FMA);
    uniform(FLOATS, 1, FNEG, FABS, FSQRT, FCEIL, FFLOOR, FRINT, FROUND, FTRUNC);
  }

  private void uniform(List<ValueType> types, int count, Operation... operations) {
    for (Operation operation : operations) {
      row(
          name(operation),
          types,
          type ->
              prober.probe(
                  graph ->
                      draft(
                          operation,
                          type,
                          Stream.generate(() -> unknown(graph, type))
                              .limit(count)
                              .toArray(GraphNode[]::new))));
    }
  }

  private void comparisons() {
    for (Condition condition : Condition.values()) {
      row(
          name(condition),
          typesOf(condition),
          type -> prober.probe(graph -> comparison(graph, condition, type)));
    }
    row(
        "select",
        TYPES,
        type ->
            prober.probe(
                graph ->
                    draft(
                        SELECT,
                        type,
                        unknown(graph, ValueType.I1),
                        unknown(graph, type),
                        unknown(graph, type))));
  }

  private static List<ValueType> typesOf(Condition condition) {
    return switch (condition) {
      case SETEQ, SETNE, SETLT, SETLE, SETGT, SETGE -> INTEGERS;
      case SETULT, SETULE, SETUGT, SETUGE -> TYPES;
      default -> FLOATS;
    };
  }

  private static GraphNode comparison(Legalizer graph, Condition condition, ValueType type) {
    return draft(
        SETCC,
        ValueType.I1,
        unknown(graph, type),
        unknown(graph, type),
        graph.condition(condition));
  }

  private void conversions() {
    List<ValueType> sources = Stream.concat(Stream.of(ValueType.I1), INTEGERS.stream()).toList();
    convert(ZERO_EXTEND, sources, (from, to) -> to.isInteger() && to.bits() > from.bits());
    convert(SIGN_EXTEND, sources, (from, to) -> to.isInteger() && to.bits() > from.bits());
    convert(TRUNCATE, INTEGERS, (from, to) -> to.isInteger() && to.bits() < from.bits());
    convert(SINT_TO_FP, INTEGERS, (from, to) -> to.isFloat());
    convert(UINT_TO_FP, INTEGERS, (from, to) -> to.isFloat());
    convert(FP_TO_SINT, FLOATS, (from, to) -> to.isInteger());
    convert(FP_TO_UINT, FLOATS, (from, to) -> to.isInteger());
    convert(FP_EXTEND, FLOATS, (from, to) -> to.isFloat() && to.bits() > from.bits());
    convert(FP_ROUND, FLOATS, (from, to) -> to.isFloat() && to.bits() < from.bits());
    convert(
        BITCAST, TYPES, (from, to) -> to.isFloat() != from.isFloat() && to.bits() == from.bits());
  }

  private void convert(
      Operation operation, List<ValueType> sources, BiPredicate<ValueType, ValueType> exists) {
    for (ValueType from : sources) {
      row(
          name(operation) + " " + from + " to",
          TYPES.stream().filter(to -> exists.test(from, to)).toList(),
          to -> prober.probe(graph -> draft(operation, to, unknown(graph, from))));
    }
  }

  private void memory() {
    boolean isFlat = subject.machine().isPresent();
    for (AddressSpace space :
        isFlat ? List.of(AddressSpace.GENERIC) : List.of(AddressSpace.values())) {
      String suffix = isFlat ? "" : " " + name(space);
      row("load" + suffix, TYPES, type -> access(LOAD, type, space));
      if (space != AddressSpace.CONSTANT) {
        row("store" + suffix, TYPES, type -> access(STORE, type, space));
      }
    }
    Outcome symbol =
        best(
            pointers()
                .filter(this::isHeld)
                .map(pointer -> prober.probe(graph -> graph.symbol(pointer, "symbol"))));
    // A back end's Java may give its globals numbers, and then needs no pattern for a symbol.
    if (isFlat || symbol.kind() != Outcome.Kind.IMPOSSIBLE) {
      row("global address", NO_TYPE, none -> symbol);
    }
  }

  /** Without a Machine, a back end's Java chooses the width of a pointer, and the buffer. */
  private Outcome access(Operation operation, ValueType type, AddressSpace space) {
    List<Outcome> outcomes = new ArrayList<>();
    for (Resource resource :
        Stream.concat(
                Stream.of(Resource.NONE),
                subject.resourceKinds().stream().map(kind -> new Resource(kind, 0)))
            .toList()) {
      Detail access =
          new Detail.Memory(
              new MemoryAccess(space, type, type.bytes(), false, resource, Synchronization.NONE));
      pointers()
          .forEach(
              pointer ->
                  outcomes.add(
                      prober.probe(
                          graph ->
                              operation == LOAD
                                  ? new GraphNode(
                                      LOAD, type, access, List.of(unknown(graph, pointer)))
                                  : new GraphNode(
                                      STORE,
                                      ValueType.OTHER,
                                      access,
                                      List.of(unknown(graph, type), unknown(graph, pointer))))));
    }
    return best(outcomes.stream());
  }

  private Stream<ValueType> pointers() {
    return subject
        .machine()
        .map(machine -> Stream.of(machine.pointer()))
        .orElseGet(() -> Stream.of(ValueType.I32, ValueType.I64));
  }

  private boolean isHeld(ValueType type) {
    return subject.tables().registers().classes().stream()
        .anyMatch(each -> each.isAllocatable() && each.types().contains(type));
  }

  private static Outcome best(Stream<Outcome> outcomes) {
    return outcomes
        .min(Outcome.BEST_FIRST)
        .orElse(Outcome.impossible("no register holds a pointer"));
  }

  private void controlFlow() {
    if (prober.hasJumps()) {
      row(
          "br",
          NO_TYPE,
          none -> prober.probe(graph -> draft(BR, none, graph.label(new GraphBlock("taken")))));
      for (Condition condition : Condition.values()) {
        row(
            "brcond " + name(condition),
            typesOf(condition),
            type -> prober.branch(graph -> comparison(graph, condition, type), BRCOND));
      }
    } else {
      for (Operation branch : List.of(IF, BREAK_IF)) {
        row(
            name(branch),
            NO_TYPE,
            none -> prober.probe(graph -> draft(branch, none, unknown(graph, ValueType.I1))));
      }
      markers(ELSE, END_IF, LOOP, END_LOOP, BREAK, CONTINUE, EARLY_RETURN);
    }
    markers(RETURN, TRAP);
    subject.compiler().ifPresent(this::calls);
  }

  private void markers(Operation... operations) {
    for (Operation operation : operations) {
      row(name(operation), NO_TYPE, none -> prober.probe(graph -> draft(operation, none)));
    }
  }

  /** A call needs the conventions and the frame too, so a whole function is compiled. */
  private void calls(TargetMachine compiler) {
    row(
        "call",
        NO_TYPE,
        none ->
            compile(
                compiler, "declare void @g()\ndefine void @f() {\n call void @g()\n ret void\n}"));
    row(
        "indirect call",
        NO_TYPE,
        none -> compile(compiler, "define void @f(ptr %g) {\n call void %g()\n ret void\n}"));
    row(
        "argument and result",
        TYPES,
        type -> {
          String name =
              type.isInteger() ? type.toString() : type.equals(ValueType.F32) ? "float" : "double";
          Outcome outcome =
              compile(
                  compiler,
                  "declare T @g(T)\ndefine T @f(T %a) {\n %r = call T @g(T %a)\n ret T %r\n}"
                      .replace("T", name));
          return isHeld(type) || outcome.kind() == Outcome.Kind.IMPOSSIBLE
              ? outcome
              : Outcome.EXPANDED;
        });
  }

  private static Outcome compile(TargetMachine compiler, String ir) {
    try {
      compiler.compile(IrReader.read("probe", ir.getBytes(UTF_8)));
      return Outcome.NATIVE;
    } catch (IrException refusal) {
      return Outcome.impossible(refusal);
    }
  }

  private void row(String name, List<ValueType> types, Function<ValueType, Outcome> probe) {
    types.forEach(
        type ->
            rows.computeIfAbsent(name, key -> new LinkedHashMap<>()).put(type, probe.apply(type)));
  }

  private static GraphNode draft(Operation operation, ValueType type, GraphNode... operands) {
    return new GraphNode(operation, type, Detail.NONE, operands);
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
