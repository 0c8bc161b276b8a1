package dev.jtblgen.sim.internal.amdil;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decodes the part of a text that the runtime would hand to the driver for one kernel. */
final class Decoder {
  private static final int MAX_MACRO_OPERANDS = 256;
  private static final Pattern MACRO_OPERANDS = Pattern.compile("\\((.*?)\\)\\s*,\\s*\\((.*)\\)");
  private static final Pattern FENCE =
      Pattern.compile(
          "fence(?=_)(_threads)?(_lds|_memory|_gds|_gws){0,4}(_mem_(read|write)_only)?");

  /** A section with its entry, its names and the calls that it makes. */
  private static final class Unit {
    final Code.Label entry = new Code.Label();
    final Map<Unit, Statement> callees = new LinkedHashMap<>();
    final RegisterScope names;

    Unit(RegisterScope names) {
      this.names = names;
    }
  }

  private final IlText text;
  private final Kernel kernel;
  private final Abi abi;
  private final Code code;
  private final Declarations declarations;
  private final IdentityHashMap<Section, Unit> units = new IdentityHashMap<>();
  private final List<Statement> barriers = new ArrayList<>();
  private final boolean isModule;
  private boolean hasBareFence;

  Decoder(IlText text, Kernel kernel, Abi abi) {
    this.text = text;
    this.kernel = kernel;
    this.abi = abi;
    code = new Code(kernel.place());
    declarations = new Declarations(kernel.device(), abi, code);
    isModule = text.statements().anyMatch(statement -> statement.is(IlText.MARKER));

    // The main program comes first, so a thread starts at step 0. Macros may use any declaration.
    List<Section> kept =
        text.sections().stream()
            .filter(this::isKept)
            .sorted(Comparator.comparing(section -> section.kind() == Section.Kind.MACRO))
            .toList();
    RegisterScope shared = new RegisterScope(code, 0, 0);
    for (Section section : kept) {
      units.put(
          section, new Unit(section.kind() == Section.Kind.MACRO ? macroNames(section) : shared));
    }
    kept.forEach(this::decode);
    refuseRecursion(kept.stream().map(this::unit).toList());
    checkWrapperIsCalled(kept.get(0));
  }

  Code code() {
    return code;
  }

  Declarations declarations() {
    return declarations;
  }

  List<Statement> barriers() {
    return barriers;
  }

  private boolean isKept(Section section) {
    return !isModule
        || section.kind() != Section.Kind.FUNCTION
        || kernel.functions().contains(section.id());
  }

  private Unit unit(Section section) {
    return requireNonNull(units.get(section));
  }

  private RegisterScope macroNames(Section macro) {
    return new RegisterScope(
        code,
        macro.head().option(2).number(0, MAX_MACRO_OPERANDS),
        macro.head().option(1).number(0, MAX_MACRO_OPERANDS));
  }

  private void decode(Section section) {
    Unit unit = unit(section);
    Operands operands = new Operands(code, kernel.device(), declarations, unit.names);
    ControlFlow flow = new ControlFlow(operands, section.kind() == Section.Kind.MACRO);
    code.place(unit.entry);
    Statement previous = section.head();
    for (Statement statement : section.body()) {
      code.begin(statement);
      switch (statement.shape()) {
        case "end", "endmain", "endfunc", "mend" -> {
          flow.finish(statement);
          if (statement.is("endfunc") && !previous.is("ret") && !previous.is("ret_dyn")) {
            throw statement.error("must follow a 'ret'");
          }
          code.emit((thread, r) -> thread.leave());
        }
        case IlText.MARKER -> {
          if (!kernel.hasMetadata() || section.kind() != Section.Kind.MAIN) {
            throw statement.error("belongs in the main program of a module with metadata");
          }
          call(unit, statement, function(kernel.own("uniqueid").get(0).get(1)));
        }
        case "call" -> call(unit, statement, function(statement.operand()));
        case "mcall()" -> callMacro(unit, statement, operands);
        case "dcl_literal" -> unit.names.declareLiteral(statement);
        default -> {
          if (statement.shape().startsWith("dcl_")) {
            declarations.add(statement);
          } else if (!flow.decode(statement)) {
            instruction(new Instruction(statement, operands));
          }
        }
      }
      previous = statement.shape().startsWith("dcl_") ? previous : statement;
    }
  }

  private void instruction(Instruction in) {
    if (!IntegerInstructions.decode(in)
        && !FloatInstructions.decode(in)
        && !WideInstructions.decode(in)
        && !ImageInstructions.decode(in, abi)
        && !MemoryInstructions.decode(in, abi)) {
      fence(in.statement());
    }
  }

  /** Whether the program has a fence that is not a barrier. */
  boolean hasBareFence() {
    return hasBareFence;
  }

  /** Memory is sequentially consistent here, so only a barrier has any effect. */
  private void fence(Statement statement) {
    String shape = statement.shape();
    if (!FENCE.matcher(shape).matches()) {
      throw statement.unknown();
    }
    statement.operands(0);
    if (!shape.contains("_threads")) {
      hasBareFence = true;
      code.emit((thread, r) -> thread.pause());
      return;
    }
    if (abi.size("local") > 0 && shape.contains("_lds") && !shape.contains("_memory")) {
      throw statement.error(
          "must also fence _memory, where this kernel's local memory is emulated");
    }
    barriers.add(statement);
    code.emit((thread, r) -> thread.suspend());
  }

  private Unit function(Token id) {
    Section function = text.functions().get(id.natural());
    if (function == null) {
      throw id.error("function " + id.text() + " is not defined");
    }
    if (!isKept(function)) {
      throw id.error("no ';function' record lists " + id.text() + ", so the runtime drops it");
    }
    return unit(function);
  }

  private void call(Unit caller, Statement statement, Unit callee) {
    caller.callees.putIfAbsent(callee, statement);
    code.emit((thread, r) -> thread.call(callee.entry.index));
  }

  /** A macro has its own registers, so calling it is the same as expanding it. */
  private void callMacro(Unit caller, Statement statement, Operands operands) {
    Token id = statement.option(0);
    Section macro = text.macros().get(id.natural());
    if (macro == null) {
      throw id.error("macro " + id.text() + " is not defined, and jsim has no macro library");
    }
    RegisterScope names = unit(macro).names;
    Matcher matcher = MACRO_OPERANDS.matcher(statement.rest().text());
    if (!matcher.matches()) {
      throw statement.rest().error("expected (outputs),(inputs)");
    }
    List<Token> outputs = statement.rest().group(matcher, 1).split(',');
    List<Token> inputs = statement.rest().group(matcher, 2).split(',');
    if (outputs.size() != names.outputs() || inputs.size() != names.inputs()) {
      throw statement.error(
          "needs %d outputs and %d inputs".formatted(names.outputs(), names.inputs()));
    }
    for (int i = 0; i < inputs.size(); i++) {
      int[] lanes = operands.input(inputs.get(i)).lanes(4, SourceOperand.Kind.UNKNOWN);
      int first = names.register("in", i);
      code.emit(
          (thread, r) -> {
            for (int lane = 0; lane < 4; lane++) {
              r[first + lane] = r[lanes[lane]];
            }
          });
    }
    call(caller, statement, unit(macro));
    for (int i = 0; i < outputs.size(); i++) {
      int first = names.register("out", i);
      operands.output(outputs.get(i)).copy(lane -> first + lane);
    }
  }

  /** A depth-first search with its own stack, since a chain of calls may be long. */
  private static void refuseRecursion(List<Unit> all) {
    Set<Unit> finished = new HashSet<>();
    Set<Unit> active = new HashSet<>();
    Deque<Unit> path = new ArrayDeque<>();
    for (Unit root : all) {
      path.push(root);
      while (!path.isEmpty()) {
        Unit unit = path.getFirst();
        active.add(unit);
        Optional<Map.Entry<Unit, Statement>> next =
            unit.callees.entrySet().stream()
                .filter(call -> !finished.contains(call.getKey()))
                .findFirst();
        if (next.isEmpty()) {
          finished.add(path.pop());
        } else if (active.contains(next.get().getKey())) {
          throw next.get().getValue().error("is recursive, and IL has no recursion");
        } else {
          path.push(next.get().getKey());
        }
      }
    }
  }

  /** A dump of one kernel keeps the metadata of others, but cannot run them. */
  private void checkWrapperIsCalled(Section main) {
    for (MetadataRecord record : kernel.own("uniqueid")) {
      Section wrapper = text.functions().get(record.get(1).natural());
      if (wrapper != null && !unit(main).callees.containsKey(unit(wrapper))) {
        throw record.line().error("the main program does not call this kernel");
      }
    }
  }
}
