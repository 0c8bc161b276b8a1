package dev.jtblgen.codegen.internal.support;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The routines of atomic operations, as plain accesses. They are right only where nothing else can
 * run between a load and a store. The last arguments, which are memory orders, are not read.
 */
public final class AtomicRoutines {
  private static final Pattern NAME =
      Pattern.compile("__(?:atomic|sync)_(?:fetch_(?:and_(?=\\D))?)?(\\w+?)(?:_(1|2|4|8|16))?");

  private static final String LOAD =
      """
      define $T @$name(ptr %place) {
        %old = load $T, ptr %place
        ret $T %old
      }
      """;

  private static final String STORE =
      """
      define void @$name(ptr %place, $T %new) {
        store $T %new, ptr %place
        ret void
      }
      """;

  /**
   * {@code $update} stands for the lines that compute {@code %new}. Only a compare-and-swap is
   * given {@code %other}.
   */
  private static final String UPDATE =
      """
      define $T @$name(ptr %place, $T %operand, $T %other) {
        %old = load $T, ptr %place
        $update
        store $T %new, ptr %place
        ret $T %old
      }
      """;

  private static final String COMPARE_EXCHANGE =
      """
      define zeroext i1 @$name(ptr %place, ptr %wanted, $T %other) {
        %old = load $T, ptr %place
        %expected = load $T, ptr %wanted
        %isSame = icmp eq $T %old, %expected
        %new = select i1 %isSame, $T %other, $T %old
        store $T %new, ptr %place
        store $T %old, ptr %wanted
        ret i1 %isSame
      }
      """;

  private static final String COPY_OF_ANY_SIZE =
      """
      define void @$name($size %count, $operands) {
        call ptr @memmove(ptr %to, ptr %from, $size %count)
        ret void
      }
      declare ptr @memmove(ptr, ptr, $size)
      """;

  private static final String EXCHANGE_OF_ANY_SIZE =
      """
      define void @$name($size %count, ptr %place, ptr %new, ptr %old) {
      entry:
        br label %step
      step:
        %index = phi $size [ 0, %entry ], [ %next, %step ]
        %p = getelementptr i8, ptr %place, $size %index
        %from = getelementptr i8, ptr %new, $size %index
        %to = getelementptr i8, ptr %old, $size %index
        %before = load i8, ptr %p
        %after = load i8, ptr %from
        store i8 %after, ptr %p
        store i8 %before, ptr %to
        %next = add $size %index, 1
        %goesOn = icmp ult $size %next, %count
        br i1 %goesOn, label %step, label %exit
      exit:
        ret void
      }
      """;

  private static final String COMPARE_EXCHANGE_OF_ANY_SIZE =
      """
      define zeroext i1 @$name($size %count, ptr %place, ptr %wanted, ptr %other) {
        %order = call $int @memcmp(ptr %place, ptr %wanted, $size %count)
        %isSame = icmp eq $int %order, 0
        %to = select i1 %isSame, ptr %place, ptr %wanted
        %from = select i1 %isSame, ptr %other, ptr %place
        call ptr @memmove(ptr %to, ptr %from, $size %count)
        ret i1 %isSame
      }
      declare $int @memcmp(ptr, ptr, $size)
      declare ptr @memmove(ptr, ptr, $size)
      """;

  private final CTypes types;

  public AtomicRoutines(MachineDescription machine) {
    this.types = new CTypes(machine);
  }

  public Optional<IrModule> define(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String bytes = parts.group(2);
    Optional<String> template =
        bytes == null
            ? Optional.ofNullable(ofAnySize(parts.group(1)))
            : Optional.ofNullable(sized(parts.group(1), name.contains("_fetch_")))
                .map(it -> it.replace("$T", "i" + Byte.SIZE * Integer.parseInt(bytes)));
    return template.map(it -> types.instantiate(it, name));
  }

  private static @Nullable String sized(String operation, boolean isFetch) {
    if (isFetch) {
      return switch (operation) {
        case "add", "sub", "and", "or", "xor" ->
            update("%new = " + operation + " $T %old, %operand");
        case "nand" -> update("%both = and $T %old, %operand\n%new = xor $T %both, -1");
        default -> null;
      };
    }
    return switch (operation) {
      case "load" -> LOAD;
      case "store" -> STORE;
      case "exchange", "lock_test_and_set" -> update("%new = or $T %operand, 0");
      case "compare_exchange" -> COMPARE_EXCHANGE;
      case "val_compare_and_swap" ->
          update(
              "%isSame = icmp eq $T %old, %operand\n%new = select i1 %isSame, $T %other, $T %old");
      default -> null;
    };
  }

  private static String update(String lines) {
    return UPDATE.replace("$update", lines);
  }

  /** clang calls these for an object that is too large, or not aligned. */
  private static @Nullable String ofAnySize(String operation) {
    return switch (operation) {
      case "load" -> COPY_OF_ANY_SIZE.replace("$operands", "ptr %from, ptr %to");
      case "store" -> COPY_OF_ANY_SIZE.replace("$operands", "ptr %to, ptr %from");
      case "exchange" -> EXCHANGE_OF_ANY_SIZE;
      case "compare_exchange" -> COMPARE_EXCHANGE_OF_ANY_SIZE;
      default -> null;
    };
  }
}
