package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.Dimensions;
import dev.jtblgen.sim.ElementType;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** OpenCL's sub-group functions on PTX, beside the specification's definitions written in Java. */
final class SubGroupsTest {
  /** A partial last warp in three dimensions, and a group that is smaller than a warp. */
  private static final List<Dimensions> GROUPS =
      List.of(new Dimensions(5, 3, 3), new Dimensions(6, 2, 1));

  /** clang declares these by itself only for SPIR. */
  private static final String EXTENSIONS =
      Stream.of(
              "extended_types non_uniform_vote ballot non_uniform_arithmetic clustered_reduce rotate"
                  .split(" "))
          .map(name -> "-Dcl_khr_subgroup_" + name + "=1")
          .collect(joining(" "));

  private static final String KERNEL =
      """
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      #define CHECK(...) out[row++ * n + i] = (__VA_ARGS__);
      #define SOME(...) if (in[i] & 4) out[row * n + i] = (__VA_ARGS__); row++;
      kernel void k(global long *in, global long *out) {
        int n = get_local_size(0) * get_local_size(1) * get_local_size(2), row = 0;
        int i = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0)
            + get_local_id(0);
        uint lane = get_sub_group_local_id(), size = get_sub_group_size();
        typedef %s T;
        T x = (T) (in[i] >> %d);
      %s}
      """;

  /** What one work-item sees: the inputs of its sub-group, and the lanes that make the call. */
  private record Item(int index, int total, List<Long> x, List<Integer> active) {
    int lane() {
      return index % 32;
    }

    int largest() {
      return Math.min(32, total);
    }

    LongStream where(IntPredicate test) {
      return active.stream().filter(test::test).mapToLong(x::get);
    }

    long mask(IntPredicate test) {
      return IntStream.range(0, largest()).filter(test).mapToLong(it -> 1L << it).sum();
    }

    long ballot() {
      return mask(it -> active.contains(it) && x.get(it) > 0);
    }
  }

  private record Row(String expression, boolean isDivergent, ToLongFunction<Item> expected) {}

  private final List<Row> rows = new ArrayList<>();

  private void all(String expression, ToLongFunction<Item> expected) {
    rows.add(new Row(expression, false, expected));
  }

  private void some(String expression, ToLongFunction<Item> expected) {
    rows.add(new Row(expression, true, expected));
  }

  @ParameterizedTest
  @CsvSource({"spir64 -O2, 2", "nvptx64-nvidia-nvcl -O0, 0"})
  void queriesVotesAndBallots(String flags, int level) throws IOException {
    all("size", it -> it.x.size());
    all("lane", Item::lane);
    all("get_max_sub_group_size()", Item::largest);
    all("get_sub_group_id()", it -> it.index / 32);
    all("get_num_sub_groups()", it -> (it.total + 31) / 32);
    all("get_enqueued_num_sub_groups()", it -> (it.total + 31) / 32);
    all("sub_group_all(lane < 13 ? 2 : 0)", it -> it.x.size() <= 13 ? 1 : 0);
    all("sub_group_any(lane & 16)", it -> it.x.size() > 16 ? 1 : 0);
    all(
        "sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device), out[n + i - lane + size - 1]",
        it -> it.x.size() - 1);
    all("get_sub_group_eq_mask().x", it -> it.mask(bit -> bit == it.lane()));
    all("get_sub_group_ge_mask().x", it -> it.mask(bit -> bit >= it.lane()));
    all("get_sub_group_gt_mask().x", it -> it.mask(bit -> bit > it.lane()));
    all("get_sub_group_le_mask().x", it -> it.mask(bit -> bit <= it.lane()));
    all("get_sub_group_lt_mask().x + get_sub_group_ge_mask().y", it -> (1L << it.lane()) - 1);
    all("sub_group_ballot_bit_count((uint4)(-1))", Item::largest);
    all("sub_group_ballot_bit_extract((uint4)(5), lane % 4)", it -> 1 - it.lane() % 2);
    some("sub_group_elect()", it -> it.active.get(0) == it.lane() ? 1 : 0);
    some("sub_group_non_uniform_all(in[i] & 4)", it -> 1);
    some("sub_group_non_uniform_any(x > 0)", it -> it.ballot() == 0 ? 0 : 1);
    some("sub_group_non_uniform_all_equal(in[i] & 4)", it -> 1);
    some("sub_group_non_uniform_all_equal((float) lane)", it -> it.active.size() == 1 ? 1 : 0);
    String ballot = "(sub_group_ballot(x > 0))";
    some(ballot + ".x", Item::ballot);
    some("sub_group_inverse_ballot" + ballot, it -> it.ballot() >> it.lane() & 1);
    some(
        "sub_group_ballot_inclusive_scan" + ballot,
        it -> Long.bitCount(it.ballot() % (2L << it.lane())));
    some(
        "sub_group_ballot_exclusive_scan" + ballot,
        it -> Long.bitCount(it.ballot() % (1L << it.lane())));
    some("sub_group_ballot_find_lsb(sub_group_ballot(1))", it -> it.active.get(0));
    some("sub_group_ballot_find_msb(sub_group_ballot(1))", it -> Collections.max(it.active));
    some("sub_group_non_uniform_reduce_logical_xor(x > 0 ? 2 : 0)", it -> parity(it.ballot()));
    some(
        "sub_group_non_uniform_scan_exclusive_logical_and(x > 0 ? lane + 1 : 0)",
        it -> it.where(lane -> lane < it.lane()).allMatch(x -> x > 0) ? 1 : 0);
    all("sub_group_broadcast((char3)(1, 2, lane), 5).z", it -> 5);
    all("sub_group_broadcast((long4)(1, 2, 3, x), 5).w", it -> it.x.get(5));
    check("int", flags, "sm_80", level);
  }

  /** With {@code -Dsubgroups.all}, each kind of number is tried. */
  static Stream<Arguments> types() {
    return Stream.of(
            arguments("char", "sm_80"),
            arguments("ulong", "sm_52"),
            arguments("float", "sm_80"),
            arguments("uint", "sm_80"),
            arguments("ushort", "sm_80"),
            arguments("int", "sm_52"),
            arguments("long", "sm_80"),
            arguments("half", "sm_80"),
            arguments("double", "sm_70"))
        .limit(System.getProperty("subgroups.all") == null ? 4 : Long.MAX_VALUE);
  }

  @ParameterizedTest
  @MethodSource("types")
  void exchangesReductionsAndScans(String type, String processor) throws IOException {
    all("sub_group_broadcast(x, size - 1)", it -> it.x.get(it.x.size() - 1));
    all("sub_group_shuffle(x, size - 1 - lane)", it -> it.x.get(it.x.size() - 1 - it.lane()));
    all("sub_group_shuffle_xor(x, lane < 8 ? 5 : 0)", it -> near(it, it.lane() ^ 5));
    all("sub_group_shuffle_down(x, lane < 8 ? 3 : 0)", it -> near(it, it.lane() + 3));
    all("sub_group_shuffle_up(x, lane / 2)", it -> it.x.get(it.lane() - it.lane() / 2));
    all(
        "sub_group_rotate(x, size == get_max_sub_group_size() ? -35 : 0)",
        it ->
            it.x.get(
                Math.floorMod(it.lane() - (it.x.size() == it.largest() ? 35 : 0), it.x.size())));
    all(
        "sub_group_clustered_rotate(x, size % 4 ? 0 : 3, 4)",
        it -> it.x.get((it.lane() & ~3) + (it.lane() + (it.x.size() % 4 == 0 ? 3 : 0)) % 4));
    some("sub_group_broadcast_first(x)", it -> it.x.get(it.active.get(0)));
    boolean isFloat = isFloat(type);
    boolean isSigned = !type.startsWith("u");
    // A float's infinities saturate when they are stored as integers.
    long least = isSigned ? -1L << (isFloat ? 63 : bitsOf(type) - 1) : 0;
    Comparator<Long> order = isSigned ? Long::compare : Long::compareUnsigned;
    collectives(type, "add", 0, Long::sum);
    collectives(type, "min", ~least, (a, b) -> order.compare(a, b) < 0 ? a : b);
    collectives(type, "max", least, (a, b) -> order.compare(a, b) > 0 ? a : b);
    collectives(type, "mul", 1, (a, b) -> a * b);
    if (!isFloat) {
      collectives(type, "and", -1, (a, b) -> a & b);
      collectives(type, "xor", 0, (a, b) -> a ^ b);
    }
    check(type, "spir64 -O1", processor, 2);
  }

  @Test
  void aProcessorWithoutShufflesRefuses() {
    String ir =
        """
        declare float @_Z20sub_group_reduce_addf(float)
        define spir_func float @f(float %x) {
          %sum = call float @_Z20sub_group_reduce_addf(float %x)
          ret float %sum
        }
        """;
    assertThat(assertThrows(IrException.class, () -> Configuration.FERMI.compile(ir, 2)).reason())
        .contains("has no 'sub_group_reduce_add', which needs sm_30");
  }

  private void collectives(String type, String name, long identity, LongBinaryOperator operation) {
    Map<String, BiPredicate<Integer, Integer>> kinds = new LinkedHashMap<>();
    kinds.put("reduce_%s(x)", (own, other) -> true);
    kinds.put("scan_inclusive_%s(x)", (own, other) -> other <= own);
    kinds.put("scan_exclusive_%s(x)", (own, other) -> other < own);
    kinds.put("clustered_reduce_%s(x, 8)", (own, other) -> own / 8 == other / 8);
    kinds.forEach(
        (kind, contributes) -> {
          ToLongFunction<Item> expected =
              it ->
                  wrap(
                      type,
                      it.where(lane -> contributes.test(it.lane(), lane))
                          .reduce(operation)
                          .orElse(identity));
          String call = kind.replace("%s", name);
          boolean isClustered = kind.startsWith("clustered");
          some((isClustered ? "sub_group_" : "sub_group_non_uniform_") + call, expected);
          if (!isClustered && List.of("add", "min", "max").contains(name)) {
            all("sub_group_" + call, expected);
          }
        });
  }

  private void check(String type, String flags, String processor, int level) throws IOException {
    boolean isFloat = isFloat(type);
    int shift = isFloat ? 62 : 0;
    StringBuilder body = new StringBuilder();
    for (Row row : rows) {
      body.append(row.isDivergent ? "SOME(" : "CHECK(")
          .append(isFloat ? "convert_long_sat((double) " + row.expression + ")" : row.expression)
          .append(")\n");
    }
    Configuration configuration = new Configuration("nvptx64", processor, "spir");
    String ptx =
        configuration
            .machine(level)
            .compile(
                OpenClSource.compile(
                    KERNEL.formatted(type, shift, body),
                    ("--target=" + flags + " -cl-std=CL2.0 -Xclang -cl-ext=+all " + EXTENSIONS)
                        .split(" ")));
    for (Dimensions group : GROUPS) {
      int total = group.count();
      // Floats are -2, -1 or 1, so that sums and products are exact in any order.
      long[] in = new Random(total).longs().filter(it -> it >> 62 != 0).limit(total).toArray();
      Launch launch =
          Launch.of(
              "k",
              Dimensions.of(1),
              group,
              List.of(
                  Argument.buffer(Values.of(ElementType.I64, in)).readOnly(),
                  Argument.buffer(Values.zeros(ElementType.I64, rows.size() * total))));
      Values out = new Simulator().run("k.ptx", ptx, launch).buffer(1);
      for (int at = 0; at < out.size(); at++) {
        Row row = rows.get(at / total);
        int index = at % total;
        int first = index & ~31;
        int size = Math.min(32, total - first);
        List<Long> x =
            Arrays.stream(in, first, first + size).mapToObj(it -> wrap(type, it >> shift)).toList();
        List<Integer> active =
            IntStream.range(0, size)
                .filter(lane -> !row.isDivergent || (in[first + lane] & 4) != 0)
                .boxed()
                .toList();
        Item item = new Item(index, total, x, active);
        assertWithMessage("%s in work-item %s of %s", row.expression, index, total)
            .that(out.getLong(at))
            .isEqualTo(active.contains(item.lane()) ? row.expected.applyAsLong(item) : 0);
      }
    }
    configuration.assertAssembles(ptx);
  }

  private static long near(Item item, int source) {
    return item.x.get(item.lane() < 8 ? source : item.lane());
  }

  private static long parity(long bits) {
    return Long.bitCount(bits) % 2;
  }

  private static boolean isFloat(String type) {
    return List.of("half", "float", "double").contains(type);
  }

  private static int bitsOf(String type) {
    return type.endsWith("char") ? 8 : type.endsWith("short") ? 16 : type.endsWith("int") ? 32 : 64;
  }

  private static long wrap(String type, long value) {
    int unused = Long.SIZE - bitsOf(type);
    return type.startsWith("u") ? value << unused >>> unused : value << unused >> unused;
  }
}
