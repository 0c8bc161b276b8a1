package dev.jtblgen.model.internal.machine;

import static dev.jtblgen.model.internal.machine.MachineReader.TAG;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.call.CallModel;
import dev.jtblgen.model.internal.call.CallModel.Action;
import dev.jtblgen.model.internal.call.CallRulesModel;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that the registers and patterns of a {@code Machine} can do what its conventions say. */
final class ConventionChecks {
  private final Description description;
  private final RecordNames names;
  private final Definition machine;
  private final RegisterModel registers;
  private final RegisterParts parts;
  private final CallModel calls;

  ConventionChecks(
      Description description, Definition machine, RegisterModel registers, CallModel calls) {
    this.description = description;
    this.names = description.names();
    this.machine = machine;
    this.registers = registers;
    this.parts = new RegisterParts(registers);
    this.calls = calls;
  }

  void check(SelectionModel selection) {
    for (String field : List.of("Arguments", "Results")) {
      checkPlaces(
          machine, field, Identifiers.method(names.of(MachineReader.required(machine, field))));
    }
    boolean canPop =
        selection.patterns().stream()
            .anyMatch(each -> each.match().rootOperation().equals("RETURN_AND_POP"));
    for (CallRulesModel.Convention each : calls.rules().conventions()) {
      checkPlaces(each.record(), "Arguments", each.arguments());
      checkPlaces(each.record(), "Results", each.results());
      each.resultPointer().ifPresent(it -> checkRegister(each.record(), "ResultPointer", it));
      if (!canPop && (each.stack().calleePops() || each.stack().calleePopsResultPointer())) {
        throw Description.error(
            each.record(),
            each.stack().calleePops() ? "CalleePops" : "CalleePopsResultPointer",
            TAG,
            "a callee that removes its arguments needs a pattern for (return_and_pop imm:$bytes)");
      }
    }
    description.libraryRecords("FrameLayout", "LinkSaveOffset").forEach(this::checkFramePointer);
    for (CallRulesModel.Routine each : calls.rules().routines()) {
      checkRoutine(each, "Inputs", each.inputs(), each.record().getDefs("Operands"));
      checkRoutine(each, "Outputs", each.outputs(), List.of(each.record().getDef("Result")));
    }
  }

  /** A function finds its locals through the frame pointer after each call. */
  private void checkFramePointer(Definition layout) {
    String pointer = layout.findDef("FramePointer").map(names::of).orElse(null);
    if (pointer == null
        || roleOf(pointer).isPresent()
        || covers(names.of(machine.getDefs("Reserved")), pointer)) {
      return;
    }
    String own = machine.findDef("CalleeSaved").map(names::of).orElse("");
    if (calls.calleeSaved().stream()
        .noneMatch(it -> it.name().matches(own + "_*") && covers(it.registers(), pointer))) {
      throw Description.error(
          layout,
          "FramePointer",
          TAG,
          "a call may overwrite %s; choose a register of the Machine's CalleeSaved, or add it there"
              .formatted(pointer));
    }
    for (CallRulesModel.Convention each : calls.rules().conventions()) {
      if (!covers(each.calleeSaved(), pointer)) {
        throw Description.error(
            each.record(),
            "CalleeSaved",
            TAG,
            "every convention must keep the frame pointer; add %s to this CalleeSaved"
                .formatted(pointer));
      }
    }
  }

  /** Whether the list has the register, all of its parts, or a register that it is a part of. */
  private boolean covers(List<String> list, String register) {
    List<String> own = parts.of(register);
    return parts.closure(list).contains(register)
        || (!own.isEmpty() && own.stream().allMatch(each -> covers(list, each)));
  }

  private void checkPlaces(Definition record, String field, String convention) {
    for (Action action : placesOf(convention, new HashSet<>())) {
      if (action instanceof Action.ToRegister to) {
        to.registers().forEach(each -> checkRegister(record, field, each));
      } else if (action instanceof Action.ToConsecutive to) {
        for (String register : to.registers()) {
          checkRegister(record, field, register);
          if (!typesOf(register).contains(to.type())) {
            throw Description.error(
                record,
                field,
                TAG,
                "this convention passes pieces of the type %s in %s, but no register class holds that type there"
                    .formatted(to.type(), register));
          }
        }
      }
    }
  }

  private Optional<String> roleOf(String register) {
    return Stream.of("StackPointer", "LinkRegister", "ZeroRegister")
        .filter(each -> machine.findDef(each).map(names::of).filter(register::equals).isPresent())
        .findFirst();
  }

  private void checkRegister(Definition record, String field, String register) {
    Optional<String> role = roleOf(register);
    if (role.isPresent() || typesOf(register).isEmpty()) {
      throw Description.error(
          record,
          field,
          TAG,
          "this convention passes values in %s, which is %s"
              .formatted(register, role.map(it -> "the " + it).orElse("in no register class")));
    }
  }

  /** Each number takes one register that holds its type, or as many of one width as it fills. */
  private void checkRoutine(
      CallRulesModel.Routine routine, String field, List<String> list, List<Definition> types) {
    list.forEach(each -> checkRegister(routine.record(), field, each));
    if (new HashSet<>(list).size() < list.size()) {
      throw fault(routine, field, "names a register twice");
    }
    Iterator<String> left = list.iterator();
    for (Definition type : types) {
      int width = 0;
      for (long missing = type.getInt("Size"); missing > 0; missing -= width) {
        if (!left.hasNext()) {
          throw fault(routine, field, "has too few registers for " + type.name());
        }
        String register = left.next();
        if (width == 0 && typesOf(register).contains(type.name())) {
          break;
        }
        int own = widestInteger(register);
        if (own == 0 || (width != 0 && own != width)) {
          throw fault(
              routine, field, "must give " + type.name() + " integer registers of one width");
        }
        width = own;
      }
    }
    if (left.hasNext()) {
      throw fault(routine, field, "has no value for " + left.next());
    }
  }

  private static DiagnosticException fault(
      CallRulesModel.Routine routine, String field, String reason) {
    return Description.error(
        routine.record(),
        field,
        TAG,
        "the list of %s of %s %s".formatted(field, routine.name(), reason));
  }

  private int widestInteger(String register) {
    return typesOf(register).stream()
        .filter(each -> each.matches("i\\d+"))
        .mapToInt(each -> Integer.parseInt(each.substring(1)))
        .max()
        .orElse(0);
  }

  private List<String> typesOf(String register) {
    return registers.classes().stream()
        .filter(each -> each.members().contains(register))
        .flatMap(each -> each.types().stream())
        .toList();
  }

  /** The actions of a convention and of those that it delegates to, without their tests. */
  private List<Action> placesOf(String convention, Set<String> seen) {
    List<Action> found = new ArrayList<>();
    for (CallModel.Convention each : calls.conventions()) {
      if (Identifiers.method(each.name()).equals(convention) && seen.add(convention)) {
        for (Action action : each.actions()) {
          if (withoutTests(action) instanceof Action.Delegate delegate) {
            found.addAll(placesOf(Identifiers.method(delegate.convention()), seen));
          } else {
            found.add(withoutTests(action));
          }
        }
      }
    }
    return found;
  }

  private static Action withoutTests(Action action) {
    if (action instanceof Action.IfType test) {
      return withoutTests(test.then());
    }
    if (action instanceof Action.AlsoUseUp both) {
      return both.place();
    }
    return action instanceof Action.IfCode test ? withoutTests(test.then()) : action;
  }
}
