package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.Region;
import java.util.List;
import java.util.Locale;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntBiFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads, stores and atomic operations on UAVs, LDS and GDS. */
final class MemoryInstructions {
  private static final Pattern ATOMIC =
      Pattern.compile(
          "(uav|lds|gds)_(read_)?(add|r?sub|u?min|u?max|and|or|xor|u?inc|u?dec|xchg|cmp_xchg|cmp)"
              + "_(id|resource)\\(\\)(_arena)?");
  private static final Pattern NARROW =
      Pattern.compile(
          "uav_(u?byte|u?short)_load_id\\(\\)|uav_(byte|short)_store_id\\(\\)"
              + "|lds_load_(u?byte|u?short)_id\\(\\)|lds_store_(byte|short)_id\\(\\)");

  /** Checks an access at an address, and returns its region. */
  @FunctionalInterface
  private interface Locator {
    Region locate(IlThread thread, long address);
  }

  private final Instruction in;
  private final Abi abi;
  private final boolean wide;
  private final String shape;
  private final List<Token> options;

  private MemoryInstructions(Instruction in, Abi abi) {
    this.in = in;
    this.abi = abi;
    wide = in.shape().startsWith("uav_") && in.shape().contains("_addr()_id()");
    shape = wide ? in.shape().replace("_addr()_id()", "_id()") : in.shape();
    options = in.statement().options().stream().skip(wide ? 1 : 0).toList();
  }

  /** Returns false if the instruction is not one of these. */
  static boolean decode(Instruction in, Abi abi) {
    return new MemoryInstructions(in, abi).decode();
  }

  private boolean decode() {
    Matcher atomic = ATOMIC.matcher(shape);
    switch (shape) {
      case "uav_raw_load_id()" -> loadVector(1);
      case "uav_raw_load_id()_cached", "uav_raw_load_id()_cached_aligned" -> {
        in.requireGeneration(shape.endsWith("aligned") ? 7 : 5);
        loadVector(1);
      }
      case "lds_load_vec_id()" -> loadVector(2);
      case "uav_raw_store_id()" -> storeVector(3);
      case "lds_store_vec_id()" -> storeVector(4);
      case "lds_load_id()", "gds_load_id()" -> loadScalar(4, a -> a);
      case "lds_store_id()", "gds_store_id()" -> store(in.statement().operands(2), 1, 4);
      case "uav_arena_load_id()_size()" -> {
        int size = size(options.get(1));
        int unconfirmed = size == 4 ? 0 : -1 << (8 * size);
        loadScalar(size, a -> a | (Garbage.word(a) & unconfirmed));
      }
      case "uav_arena_store_id()_size()" ->
          store(in.statement().operands(2), 1, size(options.get(1)));
      default -> {
        if (NARROW.matcher(shape).matches()) {
          narrow();
        } else if (atomic.matches()) {
          atomic(atomic.group(2) != null, atomic.group(3));
        } else {
          return false;
        }
      }
    }
    return true;
  }

  private static int size(Token size) {
    int index = List.of("byte", "short", "dword").indexOf(size.text());
    if (index < 0) {
      throw size.error("expected byte, short or dword");
    }
    return 1 << index;
  }

  private void narrow() {
    boolean global = shape.startsWith("uav_");
    in.requireGeneration(global ? 7 : 5);
    int size = shape.contains("byte") ? 1 : 2;
    if (shape.contains("load")) {
      int spare = shape.contains("_u") ? 0 : 32 - 8 * size;
      loadScalar(size, a -> a << spare >> spare);
      return;
    }
    List<Token> words = in.statement().operands(global ? 3 : 2);
    if (global && in.operands().storedLanes(words.get(0)) != 1) {
      throw words.get(0).error("a narrow store needs the mask x___");
    }
    store(words.subList(global ? 1 : 0, words.size()), 1, size);
  }

  private void loadVector(int sources) {
    ToLongFunction<int[]> source = address(in.inputs(sources).get(0));
    DestinationOperand output = in.output();
    int lanes = output.loadedLanes();
    int[] targets = output.targets();
    int alignment = shape.endsWith("_aligned") ? (lanes == 3 ? 16 : 4 * lanes) : 4;
    Locator locator = locator(4 * lanes, alignment, false);
    output.emit(
        (thread, r) -> {
          long address = source.applyAsLong(r);
          Region region = locator.locate(thread, address);
          for (int lane = 0; lane < lanes; lane++) {
            r[targets[lane]] = (int) thread.read(region, address + 4L * lane, 4, MemoryOrder.PLAIN);
          }
        });
  }

  /** Loads one value into x. Any further lanes of the mask get garbage. */
  private void loadScalar(int size, IntUnaryOperator extend) {
    ToLongFunction<int[]> source = address(in.inputs(1).get(0));
    DestinationOperand output = in.output();
    int lanes = output.loadedLanes();
    int[] targets = output.targets();
    Locator locator = locator(size, size, false);
    output.emit(
        (thread, r) -> {
          long address = source.applyAsLong(r);
          Region region = locator.locate(thread, address);
          r[targets[0]] =
              extend.applyAsInt((int) thread.read(region, address, size, MemoryOrder.PLAIN));
          for (int lane = 1; lane < lanes; lane++) {
            r[targets[lane]] = Garbage.word(address + lane);
          }
        });
  }

  private void storeVector(int operands) {
    List<Token> words = in.statement().operands(operands);
    store(words.subList(1, operands), in.operands().storedLanes(words.get(0)), 4);
  }

  /** The first of the words is the address and the last is the value. */
  private void store(List<Token> words, int lanes, int size) {
    List<SourceOperand> inputs = words.stream().map(in.operands()::input).toList();
    ToLongFunction<int[]> target = address(inputs.get(0));
    int[] values = inputs.get(inputs.size() - 1).lanes(lanes, SourceOperand.Kind.UNKNOWN);
    Locator locator = locator(lanes * size, size, true);
    in.code()
        .emit(
            (thread, r) -> {
              long address = target.applyAsLong(r);
              Region region = locator.locate(thread, address);
              for (int lane = 0; lane < lanes; lane++) {
                thread.write(region, address + 4L * lane, size, r[values[lane]], MemoryOrder.PLAIN);
              }
            });
  }

  private void atomic(boolean returns, String name) {
    boolean global = shape.startsWith("uav_");
    boolean counts = name.endsWith("inc") || name.endsWith("dec");
    if ((returns ? name.equals("cmp") : name.endsWith("xchg"))
        || (counts && name.startsWith("u") != global)
        || shape.contains(global ? "_resource" : "_arena")) {
      throw in.statement().unknown();
    }
    in.requireGeneration(5);
    if (counts || name.equals("rsub")) {
      in.warnUnconfirmed();
    }
    int sources = name.startsWith("cmp") ? 3 : 2;
    List<SourceOperand> inputs =
        returns
            ? in.inputs(sources)
            : in.statement().operands(sources).stream().map(in.operands()::input).toList();
    ToLongFunction<int[]> target = address(inputs.get(0));
    // Only LDS takes the expected value before the new one.
    boolean swapped = shape.startsWith("lds_");
    int operand = inputs.get(swapped ? sources - 1 : 1).first();
    int expected = inputs.get(swapped ? 1 : sources - 1).first();
    IntBinaryOperator update = update(name);
    Locator locator = locator(4, 4, true);
    ToIntBiFunction<IlThread, int[]> operation =
        (thread, r) -> {
          long address = target.applyAsLong(r);
          Region region = locator.locate(thread, address);
          int old = (int) region.read(address, 4);
          if (sources == 2 || old == r[expected]) {
            // IL cannot mark a load as volatile, so no load counts as racing with an atomic
            // operation.
            thread.update(
                region, address, 4, update.applyAsInt(old, r[operand]), MemoryOrder.VOLATILE, true);
          }
          thread.pause();
          return old;
        };
    if (returns) {
      in.output().broadcast(operation);
    } else {
      int discarded = in.code().scratch();
      in.code().emit((thread, r) -> r[discarded] = operation.applyAsInt(thread, r));
    }
  }

  private static IntBinaryOperator update(String name) {
    return switch (name) {
      case "add" -> Integer::sum;
      case "sub" -> (old, v) -> old - v;
      case "rsub" -> (old, v) -> v - old;
      case "min" -> Math::min;
      case "max" -> Math::max;
      case "umin" -> (old, v) -> IntegerInstructions.below(old, v) ? old : v;
      case "umax" -> (old, v) -> IntegerInstructions.below(old, v) ? v : old;
      case "and" -> (old, v) -> old & v;
      case "or" -> (old, v) -> old | v;
      case "xor" -> (old, v) -> old ^ v;
      case "inc", "uinc" -> (old, bound) -> IntegerInstructions.below(old, bound) ? old + 1 : 0;
      case "dec", "udec" ->
          (old, bound) -> old == 0 || IntegerInstructions.below(bound, old) ? bound : old - 1;
      default -> (old, v) -> v;
    };
  }

  private ToLongFunction<int[]> address(SourceOperand input) {
    if (!wide) {
      int slot = input.first();
      return r -> Integer.toUnsignedLong(r[slot]);
    }
    in.requireGeneration(7).statement().option(0).number(64, 64);
    if (!abi.hasWidePointers()) {
      throw in.statement().error("needs ';memory:64bitABI' in the metadata");
    }
    return WideInstructions.pair(input, SourceOperand.Kind.UNKNOWN);
  }

  private Locator locator(int length, int alignment, boolean store) {
    Declarations declarations = in.operands().declarations();
    String memory = shape.substring(0, 3);
    if (!memory.equals("uav")) {
      in.requireGeneration(5);
      declarations.requireOnChip(memory, options.get(0));
      boolean local = memory.equals("lds");
      return (thread, address) -> {
        Region region = local ? thread.group().lds() : thread.group().run().gds();
        region.check(address, length, alignment, store);
        return region;
      };
    }
    boolean arena = shape.contains("_arena");
    if (arena) {
      in.requireAbility(Device.Ability.ARENA);
    }
    Uav uav = declarations.uav(options.get(0));
    if (uav.kind() == Uav.Kind.IMAGE || (uav.kind() == Uav.Kind.ARENA) != arena) {
      String kind = uav.kind().name().toLowerCase(Locale.ROOT);
      throw in.statement()
          .error("cannot access UAV " + uav.id() + ", which is declared as " + kind);
    }
    GlobalMemory.Access access =
        new GlobalMemory.Access(uav, length, alignment, store, shape.contains("_cached"));
    GlobalMemory global = abi.global();
    return uav.kind() == Uav.Kind.PRIVATE
        ? (thread, address) -> access.check(thread.privateUav(uav), address)
        : (thread, address) -> global.access(thread, access, address);
  }
}
