package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.Comparator;
import java.util.List;

/**
 * What an operand that lists registers means. Its value is a mask, in which bit n stands for the
 * member of the class whose encoding is n.
 *
 * @param isWritten whether the instruction writes the registers; if not, it reads them
 * @param open what assembly puts before the list
 * @param separator what it puts between two items
 * @param rangeMark what it puts between the ends of a range; empty if there are no ranges
 * @param close what it puts after the list
 * @param printsRanges whether three or more neighbours are printed as a range
 */
public record RegisterList(
    RegisterClass registerClass,
    boolean isWritten,
    String open,
    String separator,
    String rangeMark,
    String close,
    boolean printsRanges) {

  /** The registers of a mask, from the lowest encoding up. */
  public List<Register> members(long mask, RegisterInfo registers) {
    return registers.describe(registerClass).members().stream()
        .filter(each -> (mask >>> registers.describe(each).encoding() & 1) != 0)
        .sorted(Comparator.comparingLong(each -> registers.describe(each).encoding()))
        .toList();
  }

  /** A mask as assembly writes it. */
  public String spell(long mask, RegisterInfo registers) {
    List<Register> members = members(mask, registers);
    StringBuilder text = new StringBuilder(open);
    int first = 0;
    while (first < members.size()) {
      int last = first;
      while (last + 1 < members.size()
          && areNeighbours(members.get(last), members.get(last + 1), registers)) {
        last++;
      }
      text.append(first == 0 ? "" : separator);
      text.append(registers.describe(members.get(first)).assemblyName());
      if (printsRanges && !rangeMark.isEmpty() && last - first >= 2) {
        text.append(rangeMark).append(registers.describe(members.get(last)).assemblyName());
        first = last;
      }
      first++;
    }
    return text.append(close).toString();
  }

  /** Not all assemblers take a range from d7 to a0, or from r12 to lr. */
  private static boolean areNeighbours(Register low, Register high, RegisterInfo registers) {
    return registers.describe(low).encoding() + 1 == registers.describe(high).encoding()
        && stem(low, registers).equals(stem(high, registers));
  }

  private static String stem(Register register, RegisterInfo registers) {
    return registers.describe(register).assemblyName().replaceFirst("\\d+$", "");
  }
}
