package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.ANY_EXTEND;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses between sign and zero extension for a narrow load or phi, from what its users need. Any
 * choice is correct, since a user that needs the other extension extends the value again.
 */
final class Extensions {
  /** How many users need the value sign-extended, zero-extended, or extended in either way. */
  private static final class Needs {
    int sign;
    int zeros;
    int either;

    void add(Operation extension) {
      sign += extension == SIGN_EXTEND ? 1 : 0;
      zeros += extension == ZERO_EXTEND ? 1 : 0;
    }

    int total() {
      return sign + zeros + either;
    }

    Operation choice() {
      return sign > 0 && sign >= zeros ? SIGN_EXTEND : total() > 0 ? ZERO_EXTEND : ANY_EXTEND;
    }
  }

  private final Map<Instruction, Operation> ofPhis = new HashMap<>();

  Operation ofLoad(Instruction load) {
    Needs needs = new Needs();
    for (Use use : load.uses()) {
      if (use.user().is(Opcode.PHI)) {
        needs.add(ofPhi(use.user()));
      } else if (use.user().is(Opcode.SELECT)) {
        use.user().uses().stream().limit(4).forEach(each -> count(each, needs));
      } else {
        count(use, needs);
      }
    }
    return needs.choice();
  }

  /** Phis that feed each other get one answer, so that nothing is converted between them. */
  Operation ofPhi(Instruction phi) {
    Operation known = ofPhis.get(phi);
    if (known != null) {
      return known;
    }
    List<Instruction> web = new ArrayList<>();
    join(phi, web);
    Needs all = new Needs();
    Needs certain = new Needs();
    int costly = 0;
    for (int at = 0; at < web.size(); at++) {
      Instruction member = web.get(at);
      for (Use use : member.uses()) {
        join(use.user(), web);
        count(use, all);
        if (use.user().block().equals(member.block())) {
          count(use, certain);
        }
      }
      for (int edge = 0; edge < member.incomingCount(); edge++) {
        join(member.incomingValue(edge), web);
        costly += isExtendedAnyway(member.incomingValue(edge)) ? 0 : 1;
      }
    }
    // A user in another block may run far less often than the phi's edges, which would do the
    // extension.
    Operation choice = costly <= certain.total() ? all.choice() : ANY_EXTEND;
    web.forEach(member -> ofPhis.put(member, choice));
    return choice;
  }

  private void join(Value value, List<Instruction> web) {
    if (value instanceof Instruction phi
        && phi.is(Opcode.PHI)
        && ofPhis.putIfAbsent(phi, ANY_EXTEND) == null) {
      web.add(phi);
    }
  }

  private static boolean isExtendedAnyway(Value value) {
    if (!(value instanceof Instruction source)) {
      return true;
    }
    return switch (source.opcode()) {
      case AND, ASHR, CALL, LOAD, LSHR, PHI, SEXT, UDIV, UREM, ZEXT -> true;
      default -> {
        Needs needs = new Needs();
        source.uses().stream()
            .limit(8)
            .filter(use -> use.user().block().equals(source.block()))
            .forEach(use -> count(use, needs));
        yield needs.total() > 0;
      }
    };
  }

  private static void count(Use use, Needs needs) {
    Instruction user = use.user();
    switch (user.opcode()) {
      case ASHR, GETELEMENTPTR, SDIV, SEXT, SITOFP, SREM -> needs.sign++;
      case LSHR, UDIV, UITOFP, UREM -> needs.zeros++;
      case ZEXT -> {
        if (user.has(Flag.NNEG)) {
          needs.either++;
        } else {
          needs.zeros++;
        }
      }
      case ICMP -> {
        if (user.predicate().isSigned()) {
          needs.sign++;
        } else {
          needs.either++;
        }
      }
      case RET -> needs.add(statedBy(user.block().function().attributes().result()));
      case CALL ->
          needs.add(
              switch (user.intrinsicFamily()) {
                case "abs", "smax", "smin" -> SIGN_EXTEND;
                case "ctlz", "ctpop", "umax", "umin" -> ZERO_EXTEND;
                default ->
                    use.index() == 0
                        ? ANY_EXTEND
                        : statedBy(user.attributes().parameter(use.index() - 1));
              });
      default -> {}
    }
  }

  private static Operation statedBy(Attributes attributes) {
    return attributes.has("signext")
        ? SIGN_EXTEND
        : attributes.has("zeroext") ? ZERO_EXTEND : ANY_EXTEND;
  }
}
