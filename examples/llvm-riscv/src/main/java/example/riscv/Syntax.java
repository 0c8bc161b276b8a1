package example.riscv;

import static dev.jtblgen.mc.hooks.Numbers.field;
import static example.riscv.Base.number;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.hooks.Numbers;
import dev.jtblgen.mc.hooks.OperandScanner;
import dev.jtblgen.mc.hooks.Operands;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.List;
import java.util.Optional;

/** Operands to text and back. */
@SuppressWarnings("MissingOverride") // No version of LLVM has all of these hooks.
interface Syntax extends Base {
  /** Each list has a spelling for each value of a field; a space is one that is reserved. */
  List<String> ROUNDINGS = List.of("rne", "rtz", "rdn", "rup", "rmm", " ", " ", "dyn");

  List<String> WIDTHS = List.of("e8", "e16", "e32", "e64");
  List<String> GROUPS = List.of("m1", "m2", "m4", "m8", " ", "mf8", "mf4", "mf2");
  List<String> TAILS = List.of("tu", "ta");
  List<String> MASKS = List.of("mu", "ma");
  List<String> FENCES = List.of("0 w r rw o ow or orw i iw ir irw io iow ior iorw".split(" "));
  List<String> CONSTANTS =
      List.of(
          ("-1.0 min 1.52587890625e-05 3.0517578125e-05 0.00390625 0.0078125 0.0625 0.125 0.25"
                  + " 0.3125 0.375 0.4375 0.5 0.625 0.75 0.875 1.0 1.25 1.5 1.75 2.0 2.5 3.0 4.0"
                  + " 8.0 16.0 128.0 256.0 32768.0 65536.0 inf nan")
              .split(" "));
  int DYNAMIC = 7;

  Optional<RISCVSysRegsList.SysReg> systemRegister(String name);

  /** Whether a row of the table is the one to print, and not another name. */
  boolean isUsual(RISCVSysRegsList.SysReg row);

  default void printOperand(MachineInstruction line, int index, String modifier, AsmStream out) {
    if (line.operand(index) instanceof MachineOperand.PhysicalRegister each) {
      out.text(RISCVRegisterInfo.TABLE.name(each.register(), RISCVRegisterNames.ABIRegAltName));
    } else {
      out.operand(line.operand(index));
    }
  }

  default void printBranchOperand(
      MachineInstruction line, int index, String modifier, AsmStream out) {
    out.operand(line.operand(index));
  }

  default Optional<List<MachineOperand>> parseJALOffset(OperandScanner scanner) {
    return scanner.expression().map(List::of);
  }

  default Optional<List<MachineOperand>> parseGPRAsFPR(OperandScanner scanner) {
    return scanner.operand().map(List::of);
  }

  default Optional<List<MachineOperand>> parseGPRPair(OperandScanner scanner, boolean isWide) {
    return scanner.operand().map(List::of);
  }

  default void printZeroOffsetMemOp(
      MachineInstruction line, int index, String modifier, AsmStream out) {
    printOperand(line, index, modifier, out.text("("));
    out.text(")");
  }

  default Optional<List<MachineOperand>> parseZeroOffsetMemOp(OperandScanner scanner) {
    scanner.accept("0");
    return scanner.accept("(")
        ? scanner.operand().filter(it -> scanner.accept(")")).map(List::of)
        : Optional.empty();
  }

  default void printFenceArg(MachineInstruction line, int index, String modifier, AsmStream out) {
    out.text(FENCES.get((int) line.immediate(index)));
  }

  default Optional<List<MachineOperand>> parseFenceArg(OperandScanner scanner) {
    return found(FENCES.indexOf(scanner.name()));
  }

  default void printFRMArg(MachineInstruction line, int index, String modifier, AsmStream out) {
    if (line.immediate(index) != DYNAMIC || !out.usesAliases()) {
      out.text(", ").text(ROUNDINGS.get((int) line.immediate(index)));
    }
  }

  /** An exact conversion needs no rounding, so older assemblers take none. */
  default void printFRMArgLegacy(
      MachineInstruction line, int index, String modifier, AsmStream out) {
    if (line.immediate(index) != 0) {
      out.text(", ").text(ROUNDINGS.get((int) line.immediate(index)));
    }
  }

  default Optional<List<MachineOperand>> parseFRMArg(OperandScanner scanner) {
    return found(ROUNDINGS.indexOf(scanner.name()));
  }

  default List<MachineOperand> defaultFRMArgOp() {
    return List.of(number(DYNAMIC));
  }

  default List<MachineOperand> defaultFRMArgLegacyOp() {
    return List.of(number(0));
  }

  default void printFPImmOperand(
      MachineInstruction line, int index, String modifier, AsmStream out) {
    out.text(CONSTANTS.get((int) line.immediate(index)));
  }

  default Optional<List<MachineOperand>> parseFPImm(OperandScanner scanner) {
    String text = (scanner.accept("-") ? "-" : "") + scanner.name();
    return found(CONSTANTS.indexOf(scanner.accept("-") ? text + "-" + scanner.name() : text));
  }

  default void printVMaskReg(MachineInstruction line, int index, String modifier, AsmStream out) {
    out.text(line.operand(index) instanceof MachineOperand.NoRegister ? "" : ", v0.t");
  }

  default Optional<List<MachineOperand>> parseMaskReg(OperandScanner scanner) {
    return scanner.accept("v0.t") ? Optional.of(List.of(MASK)) : Optional.empty();
  }

  default List<MachineOperand> defaultMaskRegOp() {
    return List.of(NO_MASK);
  }

  default void printVTypeI(MachineInstruction line, int index, String modifier, AsmStream out) {
    int type = (int) line.immediate(index);
    if (type >> 8 != 0 || field(type, 3, 3) >= WIDTHS.size() || GROUPS.get(type & 7).isBlank()) {
      out.number(type);
    } else {
      out.text(WIDTHS.get(type >> 3 & 7)).text(", ").text(GROUPS.get(type & 7)).text(", ");
      out.text(TAILS.get(type >> 6 & 1)).text(", ").text(MASKS.get(type >> 7));
    }
  }

  default Optional<List<MachineOperand>> parseVTypeI(OperandScanner scanner) {
    int[] parts = new int[4];
    List<List<String>> spellings = List.of(WIDTHS, GROUPS, TAILS, MASKS);
    boolean isSpelled =
        scanner.attempt(
            () -> {
              for (int part = 0; part < parts.length; part++) {
                boolean isThere = part == 0 || scanner.accept(",");
                parts[part] = isThere ? spellings.get(part).indexOf(scanner.name()) : -1;
              }
              return (parts[0] | parts[1] | parts[2] | parts[3]) >= 0;
            });
    return isSpelled
        ? Operands.of(parts[3] << 7 | parts[2] << 6 | parts[0] << 3 | parts[1])
        : constant(scanner);
  }

  default boolean isValidVTypeIOp10(long value) {
    return Numbers.isUnsigned(value, 10);
  }

  default boolean isValidVTypeIOp11(long value) {
    return Numbers.isUnsigned(value, 11);
  }

  default void printCSRSystemRegister(
      MachineInstruction line, int index, String modifier, AsmStream out) {
    for (RISCVSysRegsList.SysReg each :
        RISCVSysRegsList.lookupSysRegByEncoding((int) line.immediate(index))) {
      if (has(each) && isUsual(each)) {
        out.text(each.name());
        return;
      }
    }
    out.number(line.immediate(index));
  }

  default Optional<List<MachineOperand>> parseCSRSystemRegister(OperandScanner scanner) {
    int[] encoding = {-1};
    scanner.attempt(
        () -> {
          String name = scanner.name();
          systemRegister(name)
              .filter(it -> !name.isEmpty() && has(it))
              .ifPresent(it -> encoding[0] = it.encoding());
          return encoding[0] >= 0;
        });
    return found(encoding[0]).or(() -> constant(scanner));
  }

  private boolean has(RISCVSysRegsList.SysReg register) {
    return !(register.isRV32Only() && isArch64Bit())
        && register.featuresRequired().stream().allMatch(subtarget()::has);
  }

  private static Optional<List<MachineOperand>> constant(OperandScanner scanner) {
    return scanner.expression().filter(MachineOperand.Immediate.class::isInstance).map(List::of);
  }

  private static Optional<List<MachineOperand>> found(int index) {
    return index < 0 ? Optional.empty() : Operands.of(index);
  }
}
