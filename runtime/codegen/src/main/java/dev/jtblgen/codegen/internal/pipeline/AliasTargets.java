package dev.jtblgen.codegen.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Follows chains of aliases, each link once, to an address that names no alias. */
final class AliasTargets {
  /** An address as a base, with at most one cast and one offset however long the chain was. */
  private record Address(Constant base, long offset) {}

  private final DataLayout layout;
  private final Map<GlobalAlias, Address> known = new HashMap<>();

  AliasTargets(DataLayout layout) {
    this.layout = layout;
  }

  Map<GlobalAlias, Constant> of(List<GlobalAlias> aliases) {
    Map<GlobalAlias, Constant> targets = new HashMap<>();
    for (GlobalAlias alias : aliases) {
      resolve(alias);
      targets.put(alias, constantFor(requireNonNull(known.get(alias)), alias.type()));
    }
    return targets;
  }

  private void resolve(GlobalAlias first) {
    Deque<GlobalAlias> chain = new ArrayDeque<>();
    Set<GlobalAlias> seen = new HashSet<>();
    Constant next = first;
    while (next instanceof GlobalAlias alias && !known.containsKey(alias)) {
      if (!seen.add(alias)) {
        throw new IrException(alias.position(), "this alias leads back to itself");
      }
      chain.push(alias);
      next = step(alias).base();
    }
    for (GlobalAlias alias : chain) {
      Address own = step(alias);
      Address rest = own.base() instanceof GlobalAlias inner ? known.get(inner) : null;
      known.put(alias, rest == null ? own : new Address(rest.base(), rest.offset() + own.offset()));
    }
  }

  /** What one alias names, without its casts and its constant offsets. */
  private Address step(GlobalAlias alias) {
    Constant base = alias.target();
    long offset = 0;
    while (base instanceof Constant.Expression step && !isAbsolute(step)) {
      List<Constant> operands = step.operands();
      OptionalLong bytes =
          switch (step.opcode()) {
            case ADDRSPACECAST, BITCAST -> OptionalLong.of(0);
            case GETELEMENTPTR ->
                layout.constantOffset(step.elementType(), operands.subList(1, operands.size()));
            default -> OptionalLong.empty();
          };
      if (bytes.isEmpty()) {
        throw new IrException(
            alias.position(), "an alias must name an address with a constant offset");
      }
      offset += bytes.getAsLong();
      base = operands.get(0);
    }
    return new Address(base, offset);
  }

  private static boolean isAbsolute(Constant.Expression address) {
    return address.opcode() == Opcode.INTTOPTR && address.operands().get(0) instanceof Constant.Int;
  }

  private static Constant constantFor(Address address, Type type) {
    Constant result = address.base();
    if (address.offset() != 0) {
      List<Constant> operands = List.of(result, Constant.Int.of(Type.I64, address.offset()));
      result =
          new Constant.Expression(
              Opcode.GETELEMENTPTR, result.type(), operands, Set.of(), Type.I8, null);
    }
    return result.type().equals(type)
        ? result
        : Constant.Expression.cast(Opcode.ADDRSPACECAST, result, type);
  }
}
