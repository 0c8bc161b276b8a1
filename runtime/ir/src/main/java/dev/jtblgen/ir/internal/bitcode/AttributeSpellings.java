package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.StringJoiner;

/** The names and the arguments of attributes, as text spells them. */
final class AttributeSpellings {
  /** In the order of their numbers, from 1. */
  private static final List<String> NAMES =
      words(
          """
          align alwaysinline byval inlinehint inreg minsize naked nest noalias nobuiltin nocapture
          noduplicate noimplicitfloat noinline nonlazybind noredzone noreturn nounwind optsize
          readnone readonly returned returns_twice signext alignstack ssp sspreq sspstrong sret
          sanitize_address sanitize_thread sanitize_memory uwtable zeroext builtin cold optnone
          inalloca nonnull jumptable dereferenceable dereferenceable_or_null convergent safestack
          argmemonly swiftself swifterror norecurse inaccessiblememonly
          inaccessiblemem_or_argmemonly allocsize writeonly speculatable strictfp
          sanitize_hwaddress nocf_check optforfuzzing shadowcallstack speculative_load_hardening
          immarg willreturn nofree nosync sanitize_memtag preallocated nomerge
          null_pointer_is_valid noundef byref mustprogress nocallback hot noprofile vscale_range
          swiftasync nosanitize_coverage elementtype disable_sanitizer_instrumentation
          nosanitize_bounds allocalign allocptr allockind presplitcoroutine fn_ret_thunk_extern
          skipprofile memory nofpclass optdebug writable coro_only_destroy_when_complete
          dead_on_unwind range sanitize_numerical_stability initializes hybrid_patchable
          sanitize_realtime sanitize_realtime_blocking coro_elide_safe noext nodivergencesource
          sanitize_type captures dead_on_return sanitize_alloc_token nocreateundeforpoison
          """);

  private static final List<String> ACCESSES = words("none read write readwrite");

  /** The places that each version of the encoding has two bits for. The default is "other". */
  private static final List<List<String>> MEMORIES =
      List.of(
          words("argmem inaccessiblemem other"),
          words("argmem inaccessiblemem errnomem other target_mem0 target_mem1"));

  private static final List<String> ALLOCATIONS =
      words("alloc realloc free uninitialized zeroed aligned");
  private static final int[] ALLOCATION_BITS = {1, 2, 4, 8, 16, 32};

  private static final List<String> CAPTURES =
      words("address address_is_null provenance read_provenance");
  private static final int[] CAPTURE_BITS = {3, 1, 12, 4};

  private static final List<String> CLASSES =
      words("all nan snan qnan inf ninf pinf zero nzero pzero sub nsub psub norm nnorm pnorm");
  private static final int[] CLASS_BITS = {
    1023, 3, 1, 2, 516, 4, 512, 96, 32, 64, 144, 16, 128, 264, 8, 256
  };

  private static final long LOW_HALF = 0xffffffffL;

  private AttributeSpellings() {}

  private static List<String> words(String text) {
    return List.of(text.strip().replace('\n', ' ').split(" "));
  }

  static String name(long number) {
    if (number < 1 || number > NAMES.size()) {
      throw MalformedBitcode.unknown("attribute", number);
    }
    return NAMES.get((int) number - 1);
  }

  /** What stands in the parentheses of an attribute whose argument is stored as one number. */
  static String argument(String name, long value) {
    return switch (name) {
      case "align", "alignstack" -> {
        if (Long.bitCount(value) != 1 || value < 0 || value > 1L << 32) {
          throw MalformedBitcode.damaged("an alignment must be a power of two, up to 2^32");
        }
        yield Long.toString(value);
      }
      case "dereferenceable", "dereferenceable_or_null" -> Long.toUnsignedString(value);
      case "uwtable" -> value == 1 ? "sync" : "";
      case "allocsize" ->
          (value >>> 32) + ((value & LOW_HALF) == LOW_HALF ? "" : "," + (value & LOW_HALF));
      case "vscale_range" -> (value >>> 32) + "," + (value & LOW_HALF);
      case "allockind" -> '"' + set(value, ALLOCATIONS, ALLOCATION_BITS, ",") + '"';
      case "nofpclass" -> set(value, CLASSES, CLASS_BITS, " ");
      case "captures" -> captures(value >>> 4, value & 15);
      case "memory" -> memory(value);
      default -> throw MalformedBitcode.damaged("the attribute '" + name + "' takes no number");
    };
  }

  /** The words for a set of bits. Words for several bits come first in their table. */
  private static String set(long value, List<String> words, int[] bits, String separator) {
    StringJoiner text = new StringJoiner(separator);
    long rest = value;
    for (int i = 0; i < bits.length; i++) {
      if ((rest & bits[i]) == bits[i]) {
        text.add(words.get(i));
        rest &= ~bits[i];
      }
    }
    if (rest != 0) {
      throw MalformedBitcode.unknown("the argument of an attribute", value);
    }
    return text.toString();
  }

  private static String captures(long elsewhere, long inResult) {
    if (elsewhere == inResult) {
      return captured(elsewhere);
    }
    return (elsewhere == 0 ? "" : captured(elsewhere) + ", ") + "ret: " + captured(inResult);
  }

  private static String captured(long parts) {
    return parts == 0 ? "none" : set(parts, CAPTURES, CAPTURE_BITS, ", ");
  }

  private static String memory(long value) {
    List<String> places = Entry.choice(MEMORIES, value >>> 56, "encoding of 'memory'");
    long effects = value << 8 >>> 8;
    if (effects >>> (2 * places.size()) != 0) {
      throw MalformedBitcode.unknown("the argument of 'memory'", value);
    }
    int usual = (int) (effects >>> (2 * places.indexOf("other"))) & 3;
    StringJoiner text = new StringJoiner(", ");
    if (usual != 0 || effects == 0) {
      text.add(ACCESSES.get(usual));
    }
    for (int i = 0; i < places.size(); i++) {
      int access = (int) (effects >>> (2 * i)) & 3;
      if (access != usual) {
        text.add(places.get(i) + ": " + ACCESSES.get(access));
      }
    }
    return text.toString();
  }

  /** Reads the bounds of a range of integers, and gives them with a comma between. */
  static String nextRange(Entry entry, Type.Int type) {
    BigInteger lower;
    BigInteger upper;
    if (type.bits() > Long.SIZE) {
      long words = entry.next();
      lower = entry.nextWide(words & LOW_HALF);
      upper = entry.nextWide(words >>> 32);
    } else {
      lower = BigInteger.valueOf(entry.nextSigned());
      upper = BigInteger.valueOf(entry.nextSigned());
    }
    return new Constant.Int(type, lower).signed() + ", " + new Constant.Int(type, upper).signed();
  }
}
