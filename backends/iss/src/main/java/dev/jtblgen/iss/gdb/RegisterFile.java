package dev.jtblgen.iss.gdb;

import dev.jtblgen.iss.Simulation;
import dev.jtblgen.mc.debug.Debugging;
import dev.jtblgen.mc.debug.Debugging.Feature;
import dev.jtblgen.mc.debug.Debugging.View;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.BitValue;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** The registers as the debugger numbers them, and the target description that lists them. */
final class RegisterFile {
  private final Simulation simulation;
  private final long codeOffset;
  private final boolean isBigEndian;
  private final String architecture;
  private final List<Feature> features;
  private final List<View> views;

  RegisterFile(Simulation simulation, long codeOffset) {
    this.simulation = simulation;
    this.codeOffset = codeOffset;
    this.isBigEndian = List.of(simulation.machine().dataLayout().split("-")).contains("E");
    Debugging debugging = simulation.tables().debugging().orElseThrow();
    if (StandIn.isNeeded(simulation)) {
      StandIn standIn = new StandIn(simulation);
      architecture = standIn.architecture();
      features = standIn.features();
    } else {
      architecture = debugging.architecture();
      features = debugging.features().stream().filter(this::exists).toList();
    }
    views = features.stream().flatMap(each -> each.registers().stream()).toList();
  }

  private boolean exists(Feature feature) {
    return feature.registers().stream()
        .flatMap(each -> each.parts().stream())
        .allMatch(simulation.tables().registers()::exists);
  }

  /**
   * The XML names no operating system, so GDB asks the server to step, and does not step by setting
   * breakpoints.
   */
  String describe() {
    StringBuilder xml =
        new StringBuilder("<?xml version=\"1.0\"?>\n<target version=\"1.0\">\n")
            .append("<architecture>" + architecture + "</architecture>\n<osabi>none</osabi>\n");
    for (Feature feature : features.stream().filter(it -> !it.name().isEmpty()).toList()) {
      String group = feature.name().equals(StandIn.OWN_FEATURE) ? " group=\"machine\"" : "";
      xml.append("<feature name=\"" + feature.name() + "\">\n");
      for (View view : feature.registers()) {
        xml.append("<reg name=\"" + view.name() + "\" bitsize=\"" + view.bits())
            .append("\" type=\"" + view.type() + "\"" + group + "/>\n");
      }
      xml.append("</feature>\n");
    }
    return xml.append("</target>\n").toString();
  }

  int count() {
    return views.size();
  }

  int bytes(int number) {
    return views.get(number).bits() / Byte.SIZE;
  }

  /** A register's bytes, in the order of memory. */
  byte[] read(int number) {
    BigInteger value = valueOf(views.get(number));
    byte[] bytes = new byte[bytes(number)];
    for (int at = 0; at < bytes.length; at++) {
      bytes[isBigEndian ? bytes.length - 1 - at : at] =
          value.shiftRight(at * Byte.SIZE).byteValue();
    }
    return bytes;
  }

  private BigInteger valueOf(View view) {
    if (view.isPc()) {
      return BigInteger.valueOf(simulation.pc() + codeOffset);
    }
    BigInteger value = BigInteger.ZERO;
    for (Register part : view.parts()) {
      BitValue bits = simulation.getBits(part);
      value = value.shiftLeft(bits.type().bits()).or(bits.bits());
    }
    return value;
  }

  void write(int number, byte[] bytes) {
    BigInteger value = BigInteger.ZERO;
    for (int at = 0; at < bytes.length; at++) {
      int next = bytes[isBigEndian ? at : bytes.length - 1 - at] & 0xFF;
      value = value.shiftLeft(Byte.SIZE).or(BigInteger.valueOf(next));
    }
    View view = views.get(number);
    if (view.isPc()) {
      simulation.setPc(value.longValue() - codeOffset);
    }
    for (int at = view.parts().size() - 1; at >= 0; at--) {
      BitValue old = simulation.getBits(view.parts().get(at));
      simulation.setBits(view.parts().get(at), new BitValue(old.type(), value));
      value = value.shiftRight(old.type().bits());
    }
  }

  /** Two numbers may stand for one register, so only those whose bytes are new are written. */
  void writeAll(byte[] bytes) throws Request.Malformed {
    byte[][] changed = new byte[count()][];
    int start = 0;
    for (int number = 0; number < count() && start < bytes.length; number++) {
      byte[] own = Arrays.copyOfRange(bytes, start, start + bytes(number));
      changed[number] = Arrays.equals(own, read(number)) ? null : own;
      start += own.length;
    }
    Request.check(start == bytes.length);
    for (int number = 0; number < count(); number++) {
      if (changed[number] != null) {
        write(number, changed[number]);
      }
    }
  }
}
