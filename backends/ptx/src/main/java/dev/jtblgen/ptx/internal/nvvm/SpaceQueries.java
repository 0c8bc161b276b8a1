package dev.jtblgen.ptx.internal.nvvm;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.DerivedPointers;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Folds {@code isspacep} for a pointer whose origin is known. libcu++ tests the space before each
 * asynchronous copy and barrier, and has a long fallback path that folding removes.
 */
final class SpaceQueries {
  private static final String QUERY = "isspacep.";

  /**
   * The queries that are true for each space. Constant memory is left out, because its window may
   * lie inside the global window.
   */
  private static final Map<AddressSpace, Set<String>> TRUE_OF =
      Map.of(
          AddressSpace.GLOBAL, Set.of("global"),
          AddressSpace.SHARED, Set.of("shared", "shared.cluster"),
          AddressSpace.PRIVATE, Set.of("local"));

  private static final Set<String> ANSWERED =
      Set.of("global", "shared", "shared.cluster", "local", "const");

  private SpaceQueries() {}

  /** Returns the functions that were changed. */
  static Set<IrFunction> fold(IrModule module, AddressSpaces spaces) {
    Map<IrFunction, Map<Value, AddressSpace>> origins = new HashMap<>();
    Set<IrFunction> changed = new LinkedHashSet<>();
    for (Instruction call : NvvmCalls.startingWith(module, QUERY)) {
      IrFunction function = call.block().function();
      String asked = NvvmCalls.name(call).substring(QUERY.length());
      if (!ANSWERED.contains(asked)
          || call.arguments().size() != 1
          || !call.type().equals(Type.I1)) {
        continue;
      }
      AddressSpace space =
          origins
              .computeIfAbsent(function, it -> originsIn(it, spaces))
              .get(call.arguments().get(0));
      if (space != null) {
        call.replaceWith(
            requireNonNull(TRUE_OF.get(space)).contains(asked) ? Constant.TRUE : Constant.FALSE);
        changed.add(function);
      }
    }
    return changed;
  }

  /** The generic pointers that can only have been converted from one space. */
  private static Map<Value, AddressSpace> originsIn(IrFunction function, AddressSpaces spaces) {
    Map<Value, AddressSpace> origins = new HashMap<>();
    List<Instruction> casts = function.instructions(Opcode.ADDRSPACECAST);
    for (AddressSpace space : TRUE_OF.keySet()) {
      Type source = new Type.Pointer(spaces.numberOf(space));
      List<Instruction> roots =
          casts.stream().filter(it -> it.operand(0).type().equals(source)).toList();
      for (Definition pointer : DerivedPointers.of(roots)) {
        // A pointer that was cast from two different spaces is left to be tested at run time.
        origins.merge(pointer, space, (first, second) -> AddressSpace.GENERIC);
      }
    }
    origins.values().removeIf(it -> it == AddressSpace.GENERIC);
    return origins;
  }
}
