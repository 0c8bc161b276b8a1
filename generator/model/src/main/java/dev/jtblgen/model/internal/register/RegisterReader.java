package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.SetEvaluator;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.common.Words;
import dev.jtblgen.model.internal.register.RegisterModel.Register;
import dev.jtblgen.model.internal.register.RegisterModel.RegisterClass;
import dev.jtblgen.model.internal.register.RegisterModel.SubRegister;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads and checks the registers and their classes. */
public final class RegisterReader {
  private final Description description;
  private final RecordNames names;
  private final SetEvaluator sets;

  /** Whether a hook prints some registers, and so may tell apart two that share a name. */
  private final boolean hasRegisterPrinter;

  public RegisterReader(Description description) {
    this.description = description;
    this.names = description.names();
    this.hasRegisterPrinter =
        description.records().derivedFrom("RegisterOperand").stream()
            .anyMatch(
                it -> !it.findString("PrintMethod").orElse("printOperand").equals("printOperand"));
    this.sets =
        new SetEvaluator(description.records())
            .addFieldExpander("RegisterClass", "MemberList")
            .addFieldExpander("CalleeSavedRegs", "SaveList");
  }

  public RegisterModel read() {
    return new RegisterModel(
        description.readEach(sorted("Register"), this::register),
        description.readEach(sorted("RegisterClass"), this::registerClass),
        names.of(sorted("SubRegIndex")),
        description.readEach(sorted("ComposedSubRegIndex"), this::composition));
  }

  private RegisterModel.Composition composition(Definition index) {
    List<Definition> steps = index.getDefs("ComposedOf");
    if (steps.size() != 2 || steps.contains(index)) {
      throw Description.error(
          index, "ComposedOf", "sub-registers", "an index is composed of two others");
    }
    return new RegisterModel.Composition(
        names.of(index), names.of(steps.get(0)), names.of(steps.get(1)));
  }

  /** The names of the registers that a set expression stands for. */
  public List<String> members(Definition owner, String field) {
    List<Definition> members = sets.evaluate(owner, field);
    for (Definition member : members) {
      if (!member.isSubclassOf("Register")) {
        String fault =
            member.isSubclassOf("RegisterTuples")
                ? "' is a RegisterTuples, which jtblgen does not expand"
                : "' is not a register";
        throw new DiagnosticException(
            Words.narrow(
                owner.errorAt(field, "not-a-register", "'" + member.name() + fault),
                owner,
                field,
                List.of(member.name()),
                false));
      }
    }
    return names.of(members);
  }

  private List<Definition> sorted(String className) {
    return description.sorted(className, Identifiers.NATURAL_ORDER);
  }

  private Register register(Definition record) {
    List<Definition> parts = record.getDefs("SubRegs");
    List<Definition> indices = record.getDefs("SubRegIndices");
    if (parts.size() != indices.size()) {
      throw Description.error(
          record,
          "SubRegs",
          "sub-registers",
          "'%s' has %s sub-registers but %s SubRegIndices"
              .formatted(record.name(), parts.size(), indices.size()));
    }
    if (new HashSet<>(indices).size() != indices.size()) {
      throw Description.error(
          record, "SubRegIndices", "sub-registers", "two sub-registers have the same index");
    }
    if (parts.contains(record)) {
      throw Description.error(
          record, "SubRegs", "sub-registers", "'" + record.name() + "' is its own sub-register");
    }

    String assemblyName = record.getString("AsmName");
    return new Register(
        names.of(record),
        assemblyName.isEmpty() ? record.name() : assemblyName,
        encoding(record),
        IntStream.range(0, parts.size())
            .mapToObj(at -> new SubRegister(names.of(indices.get(at)), names.of(parts.get(at))))
            .toList(),
        names.of(record.getDefs("Aliases")));
  }

  private void warnOfSharedNames(Definition registerClass) {
    Map<String, Definition> byName = new HashMap<>();
    for (Definition member : sets.evaluate(registerClass, "MemberList")) {
      String name = member.getString("AsmName");
      Definition other = byName.putIfAbsent(name, member);
      if (other != null && !name.isEmpty()) {
        description.report(
            member.warning(
                "register-name",
                "'%s' and '%s' are in one class, and both print as \"%s\""
                    .formatted(other.name(), member.name(), name)));
        return;
      }
    }
  }

  // Descriptions often set only the low bits.
  private static long encoding(Definition record) {
    List<Value> bits = record.getBits("HWEncoding").bits();
    long encoding = 0;
    for (int index = 0; index < Math.min(bits.size(), Long.SIZE); index++) {
      if (bits.get(index) instanceof Value.Bit bit && bit.isSet()) {
        encoding |= 1L << index;
      }
    }
    return encoding;
  }

  private RegisterClass registerClass(Definition record) {
    List<Definition> types = record.getDefs("RegTypes");
    if (types.isEmpty()) {
      throw Description.error(
          record, "RegTypes", "register-class", "'" + record.name() + "' holds no type");
    }
    long declared = record.getInt("Size");
    long size = declared == 0 ? types.get(0).findInt("Size").orElse(0) : declared;
    long alignment = record.getInt("Alignment");
    if (Math.min(size, alignment) < 0 || Math.max(size, alignment) > Integer.MAX_VALUE) {
      throw new DiagnosticException(
          record.error("register-class", "the size or alignment is negative or too large"));
    }
    List<String> members = members(record, "MemberList");
    if (members.isEmpty() && description.hasJavaCode()) {
      description.report(
          record.warningAt(
              "MemberList", "register-class", "'" + record.name() + "' has no registers"));
    }
    if (description.hasJavaCode() && !hasRegisterPrinter) {
      warnOfSharedNames(record);
    }
    return new RegisterClass(
        names.of(record),
        types.stream().map(Definition::name).toList(),
        size,
        alignment,
        record.getBit("isAllocatable"),
        record.findString("VirtualPrefix").orElse(""),
        members);
  }
}
