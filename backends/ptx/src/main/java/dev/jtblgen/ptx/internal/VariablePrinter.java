package dev.jtblgen.ptx.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.InitialData.Address;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.ptx.internal.nvvm.Annotations;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Prints the variables of a module. PTX needs a variable to be declared before an initializer holds
 * its address, so they are printed in that order.
 */
final class VariablePrinter {
  private static final int NUMBERS_ON_A_LINE = 16;
  private static final int SHORT_VARIABLE = 1024;

  private final ModuleLayout layout;
  private final Annotations annotations;
  private final Version version;
  private final Set<String> functionsNamed = new HashSet<>();
  private final StringBuilder out;
  private final Map<GlobalVariable, Optional<InitialData>> started = new HashMap<>();
  private final Set<GlobalVariable> printed = new HashSet<>();

  VariablePrinter(
      ModuleLayout layout, Annotations annotations, Version version, StringBuilder out) {
    this.annotations = annotations;
    this.layout = layout;
    this.version = version;
    this.out = out;
  }

  /** The memory that a variable is in. */
  static AddressSpace homeOf(GlobalVariable variable, ModuleLayout layout) {
    AddressSpace space = layout.spaces().of(variable.type(), variable.position());
    return switch (space) {
      case GLOBAL, CONSTANT, SHARED -> space;
      default ->
          throw new IrException(
              variable.position(), "a variable must be in global, constant or shared memory");
    };
  }

  /**
   * Whether a variable is in shared memory and has an initializer, which only code can store there.
   */
  static boolean isInitializedShared(GlobalVariable variable, ModuleLayout layout) {
    return variable.addressSpace() == layout.spaces().numberOf(AddressSpace.SHARED)
        && !InitialData.isUndefined(variable.initializer());
  }

  /** How a declaration spells the memory of a variable. */
  static String nameOf(AddressSpace space) {
    return space == AddressSpace.CONSTANT ? ".const" : "." + space.name().toLowerCase(Locale.ROOT);
  }

  /** The functions whose addresses the variables printed so far hold. */
  Set<String> functionsNamed() {
    return functionsNamed;
  }

  void print(GlobalVariable first) {
    Deque<GlobalVariable> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      GlobalVariable variable = pending.getFirst();
      if (!started.containsKey(variable)) {
        Optional<InitialData> data = dataOf(variable);
        started.put(variable, data);
        for (Address address : data.map(it -> it.addresses().values()).orElse(List.of())) {
          if (!(address.target() instanceof GlobalVariable) && address.addend() == 0) {
            version.require(20, 21, "the address of a function", variable.position());
            functionsNamed.add(address.target().name());
          } else if (!printed.contains(targetOf(address, variable))) {
            pending.push(targetOf(address, variable));
          }
        }
      } else if (printed.add(pending.pop())) {
        declare(variable, requireNonNull(started.get(variable)));
      }
    }
  }

  /** The initial bytes. Empty if none are needed, since the driver fills a variable with zeros. */
  private Optional<InitialData> dataOf(GlobalVariable variable) {
    Constant initializer = variable.initializer();
    if (initializer == null || InitialData.isUndefined(initializer)) {
      return Optional.empty();
    }

    return initializer instanceof Constant.Zero || layout.sizeOf(variable) == 0
        ? Optional.empty()
        : Optional.of(InitialData.of(variable, layout));
  }

  private GlobalVariable targetOf(Address address, GlobalVariable holder) {
    if (!(address.target() instanceof GlobalVariable target)
        || homeOf(target, layout) == AddressSpace.SHARED) {
      throw new IrException(
          holder.position(),
          "an initializer cannot hold the address of " + address.target().name());
    }
    if (started.containsKey(target) && !printed.contains(target)) {
      throw new IrException(
          holder.position(), "PTX cannot declare variables whose initializers form a cycle");
    }
    return target;
  }

  private void declare(GlobalVariable variable, Optional<InitialData> data) {
    boolean holdsAddresses = data.filter(it -> !it.addresses().isEmpty()).isPresent();
    int element = holdsAddresses ? elementFor(variable, data.get()) : 1;
    long count = (layout.sizeOf(variable) + element - 1) / element;
    AddressSpace home = homeOf(variable, layout);
    out.append(linkage(variable, home))
        .append(nameOf(home))
        .append(isManaged(variable, home) ? " .attribute(.managed)" : "")
        .append(" .align ")
        .append(Math.max(element, layout.alignmentOf(variable)))
        .append(holdsAddresses ? " .u" + Byte.SIZE * element : " .b8")
        .append(' ')
        .append(variable.name())
        .append(count == 0 && variable.isDeclaration() ? "[]" : "[" + Math.max(1, count) + "]");
    data.ifPresent(it -> initialize(variable, it, element));
    out.append(";\n");
  }

  /**
   * A common variable needs {@code .common}, so that the linker picks the largest of its
   * definitions.
   */
  private String linkage(GlobalVariable variable, AddressSpace home) {
    return variable.linkage() == Linkage.COMMON
            && home == AddressSpace.GLOBAL
            && version.isFor(20)
            && version.tryToReach(50)
        ? ".common "
        : ModulePrinter.linkage(variable, version);
  }

  private boolean isManaged(GlobalVariable variable, AddressSpace home) {
    if (annotations.of(variable).getOrDefault("managed", 0L) == 0) {
      return false;
    }
    if (home != AddressSpace.GLOBAL) {
      throw new IrException(variable.position(), "a managed variable must be in global memory");
    }
    version.require(30, 40, "a managed variable", variable.position());
    return true;
  }

  /**
   * The size of the array's elements. If every address in the data is aligned, the elements are
   * pointers. Otherwise they are bytes, and each address is written byte by byte.
   */
  private int elementFor(GlobalVariable variable, InitialData data) {
    int bytes = layout.pointer().bytes();
    if (data.addresses().keySet().stream().allMatch(offset -> offset % bytes == 0)) {
      return bytes;
    }
    version.require(71, () -> "an address that is not aligned", variable.position());
    return 1;
  }

  private void initialize(GlobalVariable variable, InitialData data, int element) {
    out.append(" = {");
    int bytes = layout.pointer().bytes();
    int addressStart = -bytes;
    // PTX fills what an initializer leaves out with zeros.
    int end = data.size() <= SHORT_VARIABLE ? data.size() : Math.max(1, data.startOfFinalZeros());
    for (int offset = 0; offset < end; offset += element) {
      if (offset > 0) {
        out.append(offset / element % NUMBERS_ON_A_LINE == 0 ? ",\n\t" : ", ");
      }
      addressStart = data.addresses().containsKey(offset) ? offset : addressStart;
      if (offset >= addressStart + bytes) {
        out.append(Long.toUnsignedString(data.read(offset, element)));
      } else {
        String address = spell(requireNonNull(data.addresses().get(addressStart)), variable);
        out.append(
            element == bytes
                ? address
                : "0xFF" + "00".repeat(offset - addressStart) + "(" + address + ")");
      }
    }
    out.append('}');
  }

  private String spell(Address address, GlobalVariable holder) {
    String name = address.target().name();
    if (address.target() instanceof GlobalVariable
        && layout.spaces().of(address.type(), holder.position()) == AddressSpace.GENERIC) {
      version.require(31, () -> "a generic address in an initializer", holder.position());
      name = "generic(" + name + ")";
    }
    return address.addend() == 0 ? name : name + "+" + address.addend();
  }
}
