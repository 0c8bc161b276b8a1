package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.machine.RegisterFile;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The physical registers that a bundle may be assigned, best first. */
final class AllocationOrder {

  private final RegisterFile file;
  private final BitSet reservedCells = new BitSet();

  /** The cells of the costly registers, such as callee-saved ones, that are still unused. */
  private final BitSet costlyCells = new BitSet();

  private final Map<RegisterClass, Map<BitSet, List<Register>>> orders = new HashMap<>();

  AllocationOrder(RegisterFile file, AllocationOptions options) {
    this.file = file;
    for (Register each : options.reserved()) {
      file.cells(each).forEach(cell -> file.overlapping(cell).forEach(reservedCells::set));
    }
    options.costly().forEach(each -> file.cells(each).forEach(costlyCells::set));
  }

  /** The registers in the order of their class, except that the costly ones come last. */
  List<Register> of(Bundle bundle) {
    Map<BitSet, List<Register>> ofClass =
        orders.computeIfAbsent(bundle.frame, key -> new HashMap<>());
    List<Register> order = ofClass.get(bundle.allowed);
    if (order == null) {
      order = new ArrayList<>();
      List<Register> costly = new ArrayList<>();
      for (Register each : file.info().describe(bundle.frame).members()) {
        if (suits(bundle, each)) {
          (isCostly(each) ? costly : order).add(each);
        }
      }
      order.addAll(costly);
      ofClass.put(bundle.allowed, order);
    }
    return order;
  }

  boolean isCostly(Register register) {
    return touches(register, costlyCells);
  }

  void noteUse(Register register) {
    if (isCostly(register)) {
      file.cells(register).forEach(costlyCells::clear);
      orders.clear();
    }
  }

  /** The registers that would make a move redundant, the most valuable first. */
  List<Register> hintsFor(Bundle bundle) {
    Map<Register, Double> gains = gainsFor(bundle);
    List<Register> hints = new ArrayList<>(gains.keySet());
    if (hints.size() > 1) {
      hints.sort(Comparator.comparingDouble(each -> -gains.getOrDefault(each, 0.0)));
    }
    return hints;
  }

  /** How many executed moves each register would save, beyond those within the bundle. */
  Map<Register, Double> gainsFor(Bundle bundle) {
    Map<Register, Double> gains = new LinkedHashMap<>();
    for (LiveRange member : bundle.members) {
      for (VirtualOperand mention : member.mentions) {
        Register partner = mention.step.isMove && mention.index < 2 ? partnerOf(mention) : null;
        if (partner == null) {
          continue;
        }
        for (Register each : file.owners(file.cells(partner).get(0))) {
          if (suits(bundle, each)
              && partner.equals(
                  file.slice(
                      each, bundle.lanes.length, mention.firstLane(), mention.span.count()))) {
            gains.merge(each, mention.step.block.frequency, Double::sum);
          }
        }
      }
    }
    return gains;
  }

  private @Nullable Register partnerOf(VirtualOperand mention) {
    int index = 1 - mention.index;
    if (mention.step.instruction.operand(index) instanceof MachineOperand.PhysicalRegister fixed) {
      return fixed.register();
    }
    for (VirtualOperand other : mention.step.mentions) {
      Bundle bundle = other.range.bundle;
      if (other.index == index
          && bundle != null
          && bundle.assigned != null
          && !bundle.equals(mention.range.bundle)) {
        return bundle.registerOf(other.firstLane(), other.span.count(), file);
      }
    }
    return null;
  }

  private boolean suits(Bundle bundle, Register register) {
    return bundle.allowed.get(file.number(register)) && !touches(register, reservedCells);
  }

  private boolean touches(Register register, BitSet cells) {
    for (int cell : file.cells(register)) {
      if (cells.get(cell)) {
        return true;
      }
    }
    return false;
  }
}
