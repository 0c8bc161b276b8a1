package dev.jtblgen.codegen.internal.builtins;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Knows the built-ins of every version and extension of OpenCL C that some target lacks. No driver
 * would define them, so a call that is still there at selection must be refused. A function all of
 * whose overloads are supplied is not listed: any other overload of its name is the program's own.
 */
public final class UnsuppliedBuiltins {
  private static final Pattern MANGLED =
      Pattern.compile(
          """
          (read|write)_image(f|h|i|ui) | get_image_\\w+
          | (sub|work)_group_(all|any|ballot|barrier|broadcast|clustered|elect|inverse|non_uniform
              |reduce|rotate|scan|shuffle)\\w*
          | get_(enqueued_|max_)?(num_)?sub_group\\w+
          | get_(enqueued_local_size|(global|local)_linear_id|fence|default_queue)
          | atom(ic)?_(add|sub|xchg|inc|dec|cmpxchg|min|max|and|or|xor)
          | atomic_(init|load|store|exchange|compare_exchange_(strong|weak)|work_item_fence
              |fetch_(add|sub|or|xor|and|min|max)|flag_(clear|test_and_set))(_explicit)?
          | async_work_group_(copy_(2D2D|3D3D|fence))
          | bit_reverse | bitfield_(insert|extract_(un)?signed)
          | dot_(acc_sat|(acc_sat_)?4x8packed_\\w+) | clock_read_\\w+
          | enqueue_marker | ndrange_[123]D | (retain|release|create_user|is_valid)_event
          | set_user_event_status | capture_event_profiling_info | is_valid_reserve_id
          | (amd|arm|intel|qcom|img|__spirv)_\\w+
          """,
          Pattern.COMMENTS);

  /** The overloads of cl_khr_integer_dot_product. */
  private static final Pattern INTEGER_DOT = Pattern.compile("_Z3dotDv4_[ch](S_|Dv4_[ch])");

  /** clang calls these by plain names, most of them with a prefix and a suffix of its own. */
  private static final Pattern PLAIN =
      Pattern.compile(
          """
          printf | __to_(global|local|private) | __translate_sampler_initializer
          | __(read|write)_pipe_[24](_bl)? | __get_pipe_(num|max)_packets_[rw]o
          | __((work|sub)_group_)?(reserve|commit)_(read|write)_pipe
          | __enqueue_kernel_\\w+ | __get_kernel_\\w+_impl
          """,
          Pattern.COMMENTS);

  private UnsuppliedBuiltins() {}

  /** The function as OpenCL C would declare it; empty if the symbol names no built-in. */
  public static Optional<String> describe(String symbol) {
    String name = Demangler.nameOf(symbol);
    if (name == null) {
      return PLAIN.matcher(symbol).matches()
          ? Optional.of(
              symbol.replaceAll("^__|_([24](_bl)?|[rw]o|impl)$|(?<=^__enqueue_kernel).*", ""))
          : Optional.empty();
    }
    return MANGLED.matcher(name).matches() || INTEGER_DOT.matcher(symbol).matches()
        ? Optional.of(Demangler.read(symbol).map(Demangler.Prototype::spelling).orElse(name))
        : Optional.empty();
  }
}
