package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Location;
import java.util.List;

/** Checks a launch's group size against the size that the program declares. */
final class GroupSizeCheck {
  private GroupSizeCheck() {}

  static void check(Kernel kernel, Decoder decoder, Extent block) {
    Device device = kernel.device();
    String launched = "the launch's group " + block;
    for (MetadataRecord record : kernel.own("cws")) {
      if (!block.equals(extent(List.of(record.get(1), record.get(2), record.get(3))))) {
        throw record.line().error(launched + " is not the required size");
      }
    }
    List<Statement> declared = decoder.declarations().groupSizes();
    if (declared.isEmpty()) {
      throw kernel.place().error("the program declares no group size");
    }
    for (Statement statement : declared) {
      if (statement.is("dcl_max_thread_per_group")) {
        if (block.count() > statement.operand().natural()) {
          throw statement.rest().error(launched + " has more threads than this");
        }
      } else if (!block.equals(extent(statement.operands(3)))) {
        String complaint = launched + " is not the declared size";
        // On HD4XXX a compiler must declare a size even if the source requires none.
        if (device.generation() > 4) {
          throw statement.rest().error(complaint);
        }
        decoder.code().warn(statement.rest().location(), complaint);
      }
    }
    if (block.count() > device.wavefront()) {
      String complaint = launched + " exceeds one wavefront of " + device.wavefront() + " threads";
      for (MetadataRecord record : kernel.all("limitgroupsize")) {
        throw record.line().error(complaint);
      }
      if (device.generation() == 4 && !decoder.barriers().isEmpty()) {
        Location barrier = decoder.barriers().get(0).mnemonic().location();
        decoder.code().warn(barrier, complaint + ", the limit with a barrier on HD4XXX");
      }
    }
  }

  private static Extent extent(List<Token> sizes) {
    return new Extent(sizes.get(0).natural(), sizes.get(1).natural(), sizes.get(2).natural());
  }
}
