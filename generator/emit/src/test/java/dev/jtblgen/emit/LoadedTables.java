package dev.jtblgen.emit;

import dev.jtblgen.emit.internal.generator.GeneratedClasses;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.BitRange;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import dev.jtblgen.mc.subtarget.Feature;
import dev.jtblgen.mc.subtarget.FeatureTable;
import dev.jtblgen.mc.subtarget.HardwareMode;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The facts of {@link TblgenTables}, as compiled Java gives them. */
final class LoadedTables {
  private final Facts facts = new Facts();
  private final Compiled compiled;
  private final GeneratedClasses java;
  private final FeatureTable features;

  private LoadedTables(Compiled compiled, GeneratedClasses java)
      throws ReflectiveOperationException {
    this.compiled = compiled;
    this.java = java;
    this.features = (FeatureTable) table("Subtarget");
  }

  static Facts of(Compiled compiled, GeneratedClasses java) throws ReflectiveOperationException {
    LoadedTables tables = new LoadedTables(compiled, java);
    tables.addSubtarget();
    tables.addRegisters();
    tables.addInstructions();
    return tables.facts;
  }

  private Object table(String suffix) throws ReflectiveOperationException {
    return compiled.type(java.targetName() + suffix).getField("TABLE").get(null);
  }

  private <T> List<T> constants(String suffix, Class<T> type) throws ReflectiveOperationException {
    String name = java.targetName() + suffix;
    return java.classes().containsKey(name)
        ? Stream.of((Object[]) compiled.type(name).getMethod("values").invoke(null))
            .map(type::cast)
            .toList()
        : List.of();
  }

  private void addSubtarget() throws ReflectiveOperationException {
    for (FeatureTable.Entry each : features.features()) {
      facts.put("feature", each.key(), sortedNames(each.implies().stream()));
    }
    List<Feature> all = constants("Feature", Feature.class);
    for (String name : features.processors()) {
      Subtarget subtarget = new Subtarget(features, name, "") {};
      facts.put("processor", name, sortedNames(all.stream().filter(subtarget::has)));
    }
  }

  private static List<String> sortedNames(Stream<Feature> several) {
    return several.map(Feature::name).sorted().toList();
  }

  private void addRegisters() throws ReflectiveOperationException {
    RegisterInfo info = (RegisterInfo) table("RegisterInfo");
    List<SubRegisterIndex> indices = constants("SubRegisterIndex", SubRegisterIndex.class);
    for (RegisterDescriptor each : info.registers()) {
      String name = each.register().name();
      facts.put("encoding", name, each.encoding());
      SortedMap<String, String> parts = new TreeMap<>();
      for (SubRegisterIndex index : indices) {
        info.subRegister(each.register(), index)
            .ifPresent(it -> parts.put(index.name(), it.name()));
      }
      if (!parts.isEmpty()) {
        facts.put("parts", name, parts);
      }
      for (int flavour = 0; flavour < each.dwarfNumbers().size(); flavour++) {
        if (each.dwarfNumbers().get(flavour) >= 0) {
          facts.put("dwarf", name + " " + flavour, each.dwarfNumbers().get(flavour));
        }
      }
    }
    info.classes().forEach(each -> facts.put("class", each.registerClass().name(), each.members()));
    addLayouts("Default", info, indices);
    for (HardwareMode mode : constants("HardwareMode", HardwareMode.class)) {
      Subtarget subtarget =
          new Subtarget(features, "", "") {
            @Override
            public List<HardwareMode> modes() {
              return List.of(mode);
            }
          };
      addLayouts(mode.name(), info.in(subtarget), indices);
    }
  }

  private void addLayouts(String mode, RegisterInfo info, List<SubRegisterIndex> indices) {
    for (RegisterClassDescriptor each : info.classes()) {
      facts.put(
          "layout",
          each.registerClass().name() + " " + mode,
          List.of(each.bits(), each.spillBits(), each.alignment(), each.types())
              .toString()
              .toLowerCase(Locale.ROOT));
    }
    for (SubRegisterIndex index : indices) {
      BitRange range = info.range(index);
      facts.put("range", index.name() + " " + mode, List.of(range.offset(), range.bits()));
    }
  }

  private void addInstructions() throws ReflectiveOperationException {
    InstructionInfo info = (InstructionInfo) table("InstructionInfo");
    for (Opcode opcode : constants("Opcode", Opcode.class)) {
      InstructionDescriptor each = info.describe(opcode);
      String name = opcode.name();
      facts.put(
          "operands",
          name,
          each.outputCount() + " of " + each.operands().stream().map(LoadedTables::text).toList());
      facts.put("implicit", name, List.of(each.implicitUses(), each.implicitDefs()));
      facts.put("size", name, each.size());
      facts.put("TSFlags", name, Long.toHexString(each.targetFlags()));
      Set<InstructionFlag> flags = new TreeSet<>(each.flags());
      flags.remove(InstructionFlag.IS_CODE_GEN_ONLY);
      facts.put("flags", name, flags);
    }
  }

  private static String text(OperandDescriptor operand) {
    String type =
        operand.type() instanceof OperandType.InRegister in
            ? in.registerClass().name()
            : operand.type() instanceof OperandType.AnyRegister ? "pointer" : "other";
    return type
        + (operand.tiedTo().isPresent() ? "=" + operand.tiedTo().getAsInt() : "")
        + (operand.isEarlyClobber() ? "!" : "");
  }
}
