package dev.jtblgen.tools.internal;

import dev.jtblgen.codegen.TargetMachine;

/** Where the built-ins are tested. */
enum BuiltinDevice {
  SM_80("nvptx64", "sm_80", 2),
  SM_20_UNOPTIMIZED("ptx32", "sm_20", 0),
  SM_10("ptx32", "sm_10", 2),
  CYPRESS("amdil", "cypress", 2),
  CEDAR("amdil", "cedar", 2),
  RV770("amdil", "rv770", 2);

  private final String target;
  private final String processor;
  private final int level;

  BuiltinDevice(String target, String processor, int level) {
    this.target = target;
    this.processor = processor;
    this.level = level;
  }

  TargetMachine machine() {
    return new Configuration(target, processor, "spir")
        .machine(this == SM_10 ? "+demote-doubles" : "", level);
  }

  boolean hasDoubles() {
    return this != SM_10 && this != CEDAR;
  }

  boolean flushes(ScalarKind kind, long bits) {
    return (this == SM_10 || target.equals("amdil"))
        && kind == ScalarKind.FLOAT
        && kind.value(bits) != 0
        && Math.abs(kind.value(bits)) < Float.MIN_NORMAL;
  }
}
