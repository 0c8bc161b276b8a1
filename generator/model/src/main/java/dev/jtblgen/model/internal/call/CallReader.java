package dev.jtblgen.model.internal.call;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.call.CallModel.Action;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.register.RegisterReader;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and checks the calling conventions. */
public final class CallReader {
  static final String TAG = "calling-convention";

  private static final int DEEPEST = 64;
  private static final int LARGEST_SLOT = 1 << 16;

  private final Description description;
  private final RecordNames names;

  private CallReader(Description description) {
    this.description = description;
    this.names = description.names();
  }

  public static CallModel read(Description description, RegisterReader registers) {
    Set<String> fields = new HashSet<>(Set.of("call", "hooks", "subtarget"));
    return new CallModel(
        description.readEach(
            description.sorted("CallingConv", Comparator.naturalOrder()),
            new CallReader(description)::convention),
        description.readEach(
            description.sorted("CalleeSavedRegs", Comparator.naturalOrder()),
            record ->
                new CallModel.CalleeSaved(
                    fieldOf(description, record, fields), registers.members(record, "SaveList"))),
        CallRulesReader.read(description, registers));
  }

  /** A field would hide a type of its name from the expressions of its class. */
  private static String fieldOf(Description description, Definition record, Set<String> taken) {
    String name = description.names().of(record);
    return Identifiers.claim(description.isType(name) ? name + "_" : name, taken);
  }

  private CallModel.Convention convention(Definition record) {
    return new CallModel.Convention(
        methodOf(record),
        record.getDefs("Actions").stream().map(each -> action(each, record, 0)).toList());
  }

  private String methodOf(Definition convention) {
    return Identifiers.method(names.of(convention));
  }

  private Action action(Definition record, Definition convention, int depth) {
    if (depth > DEEPEST) {
      throw error(
          record, "the action holds itself, or conditions nest more than " + DEEPEST + " deep");
    }
    if (record.isSubclassOf("CCPredicateAction")) {
      Action then = action(record.getDef("SubAction"), convention, depth + 1);
      return record.isSubclassOf("CCIfType")
          ? new Action.IfType(record.getDefs("VTs").stream().map(Definition::name).toList(), then)
          : new Action.IfCode(condition(record), then);
    }
    if (record.isSubclassOf("CCPromoteToType")
        || record.isSubclassOf("CCBitConvertToType")
        || record.isSubclassOf("CCTruncToType")) {
      Definition type = record.getDef("DestTy");
      if (type.getInt("Size") == 0) {
        throw error(record, "a value cannot be passed as " + type.name() + ", which has no size");
      }
      return new Action.PassAs(type.name());
    }
    if (record.isSubclassOf("CCAssignToReg") || record.isSubclassOf("CCAssignToRegWithShadow")) {
      List<String> registers = names.of(record.getDefs("RegList"));
      List<String> shadows = names.of(record.findDefs("ShadowRegList").orElse(List.of()));
      if (record.hasField("ShadowRegList") && shadows.size() != registers.size()) {
        throw error(
            record,
            "there are " + shadows.size() + " shadows for " + registers.size() + " registers");
      }
      return new Action.ToRegister(registers, shadows);
    }
    if (record.isSubclassOf("CCAssignToConsecutiveRegs")) {
      return consecutive(record);
    }
    if (record.isSubclassOf("CCAlsoUseUp")) {
      return new Action.AlsoUseUp(
          place(record, "Place", convention, depth), place(record, "Shadow", convention, depth));
    }
    if (record.isSubclassOf("CCAssignToStack") || record.isSubclassOf("CCPassByVal")) {
      long size = record.getInt("Size");
      long alignment = record.getInt("Align");
      if (size < 0 || alignment < 0 || Long.bitCount(alignment) > 1) {
        throw error(record, "a size is not negative, and an alignment is 0 or a power of two");
      } else if (Math.max(size, alignment) > LARGEST_SLOT) {
        throw error(record, "a size or an alignment is at most " + LARGEST_SLOT);
      }
      return new Action.ToStack(
          size,
          alignment,
          record.isSubclassOf("CCPassByVal"),
          names.of(record.findDefs("ShadowRegList").orElse(List.of())));
    }
    if (record.isSubclassOf("CCDelegateTo")) {
      if (record.getDef("CC").equals(convention)) {
        throw error(record, "'" + convention.name() + "' delegates to itself");
      }
      return new Action.Delegate(methodOf(record.getDef("CC")));
    }
    if (record.isSubclassOf("CCCustom")) {
      return new Action.Custom(
          description.requireHook(Hook.Kind.CALLING_CONVENTION, record.getString("FuncName"), 0));
    }
    throw error(record, "this is none of the actions of TargetCallingConv.td");
  }

  private Action place(Definition record, String field, Definition convention, int depth) {
    Action place = action(record.getDef(field), convention, depth + 1);
    if (record.getDef(field).isSubclassOf("CCPredicateAction")
        || place instanceof Action.PassAs
        || place instanceof Action.AlsoUseUp) {
      throw error(record, "CCAlsoUseUp takes two actions that give places; put any test around it");
    }
    return place;
  }

  private Action consecutive(Definition record) {
    List<String> registers = names.of(record.getDefs("RegList"));
    Definition type = record.getDef("PieceType");
    long roundTo = record.getInt("RoundTo");
    if (type.getInt("Size") == 0 || type.getInt("Size") % Byte.SIZE != 0) {
      throw error(record, "a piece has whole bytes, which " + type.name() + " has not");
    } else if (new HashSet<>(registers).size() < registers.size()) {
      throw error(record, "a register is in the list twice");
    } else if (roundTo < 1 || roundTo > Math.max(1, registers.size())) {
      throw error(record, "roundTo is from 1 to the number of registers");
    } else if (record.getBit("Downward") && record.getBit("Split")) {
      throw error(record, "an argument cannot be split if registers are taken downward");
    }
    return new Action.ToConsecutive(
        type.name(),
        registers,
        roundTo,
        Stream.of("Aligned", "BackFill", "Closes", "Downward", "Split")
            .filter(record::getBit)
            .map(field -> field.replace("Fill", "_Fill").toUpperCase(Locale.ROOT))
            .toList());
  }

  private static String condition(Definition record) {
    String condition = JavaCode.of(record, "Predicate");
    if (condition.isBlank()) {
      throw error(record, "the condition is empty");
    }
    return condition;
  }

  private static DiagnosticException error(Definition action, String message) {
    return new DiagnosticException(action.error(TAG, message));
  }
}
