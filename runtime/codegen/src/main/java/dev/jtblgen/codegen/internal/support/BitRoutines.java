package dev.jtblgen.codegen.internal.support;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** libgcc's routines on bits. jllc never calls them, but a library that GCC compiled does. */
public final class BitRoutines {
  private static final Pattern NAME =
      Pattern.compile("__(bswap|clz|ctz|ffs|parity|popcount)(si|di)2");

  private static final String SWAP =
      """
      define $T @$name($T %x) {
        %swapped = call $T @llvm.bswap.$T($T %x)
        ret $T %swapped
      }
      declare $T @llvm.bswap.$T($T)
      """;

  private static final String COUNT =
      """
      define signext $int @$name($T %x) {
        $lines
        %byte = trunc $T %count to i8
        %result = zext i8 %byte to $int
        ret $int %result
      }
      declare $T @llvm.ctlz.$T($T, i1)
      declare $T @llvm.cttz.$T($T, i1)
      declare $T @llvm.ctpop.$T($T)
      """;

  private final CTypes types;

  public BitRoutines(MachineDescription machine) {
    this.types = new CTypes(machine);
  }

  public Optional<IrModule> define(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String template =
        switch (parts.group(1)) {
          case "bswap" -> SWAP;
          case "clz" -> count("%count = call $T @llvm.ctlz.$T($T %x, i1 false)");
          case "ctz" -> count("%count = call $T @llvm.cttz.$T($T %x, i1 false)");
          case "ffs" ->
              count(
                  """
                  %zeros = call $T @llvm.cttz.$T($T %x, i1 false)
                  %place = add $T %zeros, 1
                  %isZero = icmp eq $T %x, 0
                  %count = select i1 %isZero, $T 0, $T %place
                  """);
          case "parity" -> count("%ones = call $T @llvm.ctpop.$T($T %x)\n%count = and $T %ones, 1");
          default -> count("%count = call $T @llvm.ctpop.$T($T %x)");
        };
    String type = parts.group(2).equals("si") ? "i32" : "i64";
    return Optional.of(types.instantiate(template.replace("$T", type), name));
  }

  private static String count(String lines) {
    return COUNT.replace("$lines", lines);
  }
}
