package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.mc.select.Operation;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The generic nodes of the base library say of each operation what the runtime's table says. */
final class GenericNodesTest {
  private static final List<Definition> NODES =
      TableGen.loader()
          .loadString(
              "All.td",
              """
              include "llvm/Target/Target.td"
              include "jtblgen/Machine.td"
              include "jtblgen/Addressing.td"
              include "jtblgen/Conventions.td"
              include "jtblgen/WrappingAtomics.td"
              """)
          .recordsOrThrow()
          .derivedFrom("GenericNode");

  private static Operation operationOf(Definition node) {
    return Operation.valueOf(node.getString("Operation"));
  }

  private static boolean has(Definition node, String property) {
    return node.getDefs("Properties").stream().anyMatch(each -> each.name().equals(property));
  }

  @Test
  void thePropertiesAreTheSame() {
    for (Definition node : NODES) {
      Operation operation = operationOf(node);
      // A branch has no result, so it stays without the property, as in LLVM's library.
      boolean hasEffects =
          has(node, "SDNPSideEffect")
              || has(node, "SDNPMayStore")
              || node.getDef("TypeProfile").getInt("NumResults") == 0;
      assertWithMessage("%s commutes, reads, writes, has effects", node.name())
          .that(
              List.of(
                  operation.isCommutative(),
                  operation.readsMemory(),
                  operation.writesMemory(),
                  operation.hasEffects()))
          .isEqualTo(
              List.of(
                  has(node, "SDNPCommutative"),
                  has(node, "SDNPMayLoad"),
                  has(node, "SDNPMayStore"),
                  hasEffects));
    }
  }

  @Test
  void onlyWhatNoPatternNamesHasNoNode() {
    Set<Operation> rest = EnumSet.allOf(Operation.class);
    NODES.forEach(node -> rest.remove(operationOf(node)));
    assertThat(rest)
        .containsExactly(
            Operation.BRANCHING_SELECT,
            Operation.CONDCODE,
            Operation.NAMED,
            Operation.READ_VARIABLE,
            Operation.REGISTER,
            Operation.RESULT,
            Operation.VALUETYPE,
            Operation.WRITE_VARIABLE);
  }
}
