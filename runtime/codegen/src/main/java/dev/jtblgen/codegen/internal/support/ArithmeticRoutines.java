package dev.jtblgen.codegen.internal.support;

import dev.jtblgen.codegen.internal.builtins.SoftArithmetic;
import dev.jtblgen.codegen.internal.described.Conventions;
import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.machine.LibraryCall;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The routines that a machine's {@code LibraryCalls} name, whatever the names are. */
public final class ArithmeticRoutines {
  private static final Set<Operation> SIGNED_DIVISION = Set.of(Operation.SDIV, Operation.SREM);
  private static final Set<Operation> UNSIGNED_DIVISION = Set.of(Operation.UDIV, Operation.UREM);

  private final MachineDescription machine;
  private final CTypes types;

  public ArithmeticRoutines(MachineDescription machine) {
    this.machine = machine;
    this.types = new CTypes(machine);
  }

  public Optional<IrModule> define(String name) {
    List<LibraryCall> uses =
        machine.libraryCalls().stream().filter(each -> each.name().equals(name)).toList();
    IrModule module = new IrModule();
    if (uses.isEmpty() || !hasOneSignature(uses) || !write(module, uses)) {
      return Optional.empty();
    }
    // The linker keeps one copy of what several routines share, such as rounding.
    for (IrFunction each : module.functions()) {
      if (each.linkage().isLocal()) {
        each.setLinkage(Linkage.WEAK);
      }
    }
    return Optional.of(module);
  }

  private static boolean hasOneSignature(List<LibraryCall> uses) {
    LibraryCall first = uses.get(0);
    return uses.stream()
            .allMatch(
                it -> it.result().equals(first.result()) && it.operands().equals(first.operands()))
        && Stream.concat(Stream.of(first.result()), first.operands().stream())
            .allMatch(ScalarTypes::isScalar);
  }

  private boolean write(IrModule module, List<LibraryCall> uses) {
    LibraryCall first = uses.get(0);
    Set<Operation> operations = EnumSet.noneOf(Operation.class);
    uses.forEach(each -> operations.add(each.operation()));
    Type result = ScalarTypes.toIr(first.result());
    if (uses.stream().allMatch(it -> it.test().isPresent()) && first.operands().get(0).isFloat()) {
      Type answer =
          machine.callRules().comparisonResult().map(ScalarTypes::toIr).orElse(types.integer());
      Optional<SoftArithmetic.Answers> answers = answersFor(uses);
      answers.ifPresent(it -> start(module, first, answer).defineComparison(it));
      return answers.isPresent();
    } else if (operations.size() == 1 && SoftArithmetic.OPERATIONS.contains(first.operation())) {
      start(module, first, result).define(first.operation());
      return true;
    } else if ((operations.equals(SIGNED_DIVISION) || operations.equals(UNSIGNED_DIVISION))
        && uses.stream().allMatch(this::hasRegisters)) {
      start(module, first, Type.Struct.of(result, result))
          .defineDivision(operations.equals(SIGNED_DIVISION));
      return true;
    }
    return false;
  }

  private SoftArithmetic start(IrModule module, LibraryCall routine, Type result) {
    List<Type> parameters =
        new ArrayList<>(routine.operands().stream().map(ScalarTypes::toIr).toList());
    if (routine.operation().isShift() && !hasRegisters(routine)) {
      parameters.set(1, types.integer());
    }
    IrFunction function =
        module.add(new IrFunction(routine.name(), new Type.Function(result, parameters, false)));
    CallAttributes attributes =
        CallAttributes.NONE.withFunction(
            Attributes.NONE.with(new Attributes.Attribute(Conventions.ROUTINE, "", null, true)));
    // Other compilers' code expects an int to fill a wider register.
    function.setAttributes(
        result.equals(types.integer())
            ? attributes.withResult(Attributes.of("signext"))
            : attributes);
    return new SoftArithmetic(module, function, types.integer().bits());
  }

  private boolean hasRegisters(LibraryCall routine) {
    return machine.callRules().routines().stream()
        .anyMatch(it -> it.name().equals(routine.name()) && it.operation() == routine.operation());
  }

  /**
   * The return values of a comparison routine that satisfy every test that the description makes of
   * them.
   */
  private static Optional<SoftArithmetic.Answers> answersFor(List<LibraryCall> uses) {
    List<OptionalInt> answers =
        Stream.of(Condition.SETOLT, Condition.SETOEQ, Condition.SETOGT, Condition.SETUO)
            .map(
                outcome ->
                    IntStream.of(0, 1, -1)
                        .filter(answer -> uses.stream().allMatch(it -> fits(it, outcome, answer)))
                        .findFirst())
            .toList();
    if (answers.contains(OptionalInt.empty())) {
      return Optional.empty();
    }
    int[] each = answers.stream().mapToInt(OptionalInt::getAsInt).toArray();
    return Optional.of(new SoftArithmetic.Answers(each[0], each[1], each[2], each[3]));
  }

  private static boolean fits(LibraryCall use, Condition outcome, int answer) {
    boolean holds = (use.condition().orElseThrow().outcomes() & outcome.outcomes()) != 0;
    return use.test().orElseThrow().holdsFor(answer) == holds;
  }
}
