package dev.jtblgen.model.internal.register;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.subtarget.HardwareModes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Works out the types and sizes of a register class in each hardware mode. */
final class ClassLayouts {
  private final Definition record;
  private final MachineTypes machineTypes;
  private final RecordNames names;
  private final List<Definition> types;
  private final Map<String, Definition> sizes;

  ClassLayouts(Definition record, RecordNames names, MachineTypes machineTypes) {
    this.record = record;
    this.machineTypes = machineTypes;
    this.names = names;
    this.types = record.getDefs("RegTypes");
    if (types.isEmpty()) {
      throw Description.error(
          record, "RegTypes", "register-class", "'" + record.name() + "' holds no type");
    }
    this.sizes =
        record
            .findDef("RegInfos")
            .map(select -> HardwareModes.choices(select, names))
            .orElseGet(TreeMap::new);
  }

  /** The layout in each mode, other than the default one, that the class says something of. */
  SortedMap<String, RegisterModel.Layout> byMode() {
    Set<String> modes = new HashSet<>(sizes.keySet());
    types.stream()
        .filter(HardwareModes::isChosenType)
        .forEach(type -> modes.addAll(HardwareModes.choices(type, names).keySet()));
    modes.remove(HardwareModes.DEFAULT);
    SortedMap<String, RegisterModel.Layout> layouts = new TreeMap<>();
    modes.forEach(mode -> layouts.put(mode, in(mode)));
    return layouts;
  }

  RegisterModel.Layout in(String mode) {
    List<Definition> held =
        types.stream().flatMap(type -> resolve(type, mode).stream()).map(machineTypes::of).toList();
    List<String> typeNames = held.stream().map(Definition::name).toList();
    Optional<Definition> given = choose(sizes, mode);
    if (given.isPresent()) {
      return layout(
          typeNames,
          given.get().getInt("RegSize"),
          given.get().getInt("SpillSize"),
          given.get().getInt("SpillAlignment"));
    }
    long size = record.getInt("Size");
    if (size == 0 && !held.isEmpty()) {
      size = held.get(0).findInt("Size").orElse(0);
    }
    return layout(typeNames, size, size, record.getInt("Alignment"));
  }

  private Optional<Definition> resolve(Definition type, String mode) {
    return HardwareModes.isChosenType(type)
        ? choose(HardwareModes.choices(type, names), mode)
        : Optional.of(type);
  }

  private static Optional<Definition> choose(Map<String, Definition> choices, String mode) {
    return Optional.ofNullable(choices.getOrDefault(mode, choices.get(HardwareModes.DEFAULT)));
  }

  private RegisterModel.Layout layout(List<String> held, long size, long spill, long alignment) {
    if (LongStream.of(size, spill, alignment).anyMatch(it -> it < 0 || it > Integer.MAX_VALUE)) {
      throw new DiagnosticException(
          record.error("register-class", "the size or alignment is negative or too large"));
    }
    return new RegisterModel.Layout(held, size, spill, alignment);
  }
}
