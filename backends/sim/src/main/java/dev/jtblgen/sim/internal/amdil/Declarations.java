package dev.jtblgen.sim.internal.amdil;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The resources that a program has declared so far. A declaration may be repeated exactly. */
final class Declarations {
  private static final int MAX_ENTRIES = 4096;
  private static final Pattern ARRAY = Pattern.compile("(cb|x)(\\d+)\\[(.*)]");
  private static final Set<String> IMAGE_TYPES =
      Set.of("1d", "1darray", "buffer", "2d", "2darray", "3d");

  /** A constant buffer: the declared number of entries, and the words bound to it. */
  static final class ConstantBuffer {
    final int entries;
    final int[] words;

    ConstantBuffer(int entries, int[] words) {
      this.entries = entries;
      this.words = words;
    }
  }

  /** An indexed array, which has four slots for each entry. */
  record Array(int entries, int firstSlot) {}

  private final Device device;
  private final Abi abi;
  private final Code code;
  private final Map<String, Object> declared = new HashMap<>();
  private final Map<Integer, ConstantBuffer> constantBuffers = new HashMap<>();
  private final Map<Integer, Array> arrays = new HashMap<>();
  private final List<Statement> groupSizes = new ArrayList<>();

  Declarations(Device device, Abi abi, Code code) {
    this.device = device;
    this.abi = abi;
    this.code = code;
  }

  void add(Statement statement) {
    Token mnemonic = statement.mnemonic();
    switch (statement.shape()) {
      case "dcl_cb", "dcl_indexed_temp_array" -> array(statement);
      case "dcl_num_thread_per_group" -> groupSizes.add(statement);
      case "dcl_max_thread_per_group" -> {
        device.require(5, mnemonic);
        groupSizes.add(statement);
      }
      case "dcl_raw_uav_id()" -> uav(statement, Uav.Kind.RAW, 0);
      case "dcl_arena_uav_id()" -> {
        device.require(Device.Ability.ARENA, mnemonic);
        uav(statement, Uav.Kind.ARENA, 0);
      }
      case "dcl_typeless_uav_id()_stride()_length()_access()" -> typeless(statement);
      case "dcl_lds_id()", "dcl_gds_id()" -> onChip(statement);
      case "dcl_resource_id()_type()_fmtx()_fmty()_fmtz()_fmtw()" ->
          image(statement, "resource " + statement.option(0).number(0, 127));
      case "dcl_uav_id()_type()_fmtx()" -> {
        image(statement, "image " + statement.option(0).number(0, 7));
        uav(statement, Uav.Kind.IMAGE, 0);
      }
      default -> throw mnemonic.error("unknown declaration '" + mnemonic.text() + "'");
    }
  }

  List<Statement> groupSizes() {
    return groupSizes;
  }

  ConstantBuffer constantBuffer(Token number) {
    return found(constantBuffers.get(number.natural()), number, "cb" + number.text());
  }

  Array array(Token number) {
    return found(arrays.get(number.natural()), number, "x" + number.text());
  }

  Uav uav(Token id) {
    return (Uav) found(declared.get("UAV " + id.natural()), id, "UAV " + id.text());
  }

  /** The type of a read-only "resource" or of a writable "image". */
  String imageType(String kind, Token id) {
    return (String) found(declared.get(kind + " " + id.natural()), id, kind + " " + id.text());
  }

  /** Checks that "lds" or "gds" is declared under this id. */
  void requireOnChip(String memory, Token id) {
    id.number(1, 1);
    found(declared.get(memory), id, memory.toUpperCase(Locale.ROOT));
  }

  int onChipSize(String memory) {
    return (Integer) declared.getOrDefault(memory, 0);
  }

  private static <T> T found(@Nullable T value, Token use, String what) {
    if (value == null) {
      throw use.error(what + " is not declared before this use");
    }
    return value;
  }

  private void record(Statement statement, String name, Object value) {
    Object earlier = declared.putIfAbsent(name, value);
    if (earlier != null && !earlier.equals(value)) {
      throw statement.error("contradicts an earlier declaration of " + name);
    }
  }

  private void array(Statement statement) {
    Token operand = statement.operand();
    String prefix = statement.is("dcl_cb") ? "cb" : "x";
    Matcher matcher = ARRAY.matcher(operand.text());
    if (!matcher.matches() || !matcher.group(1).equals(prefix)) {
      throw operand.error("expected " + prefix + "N[entries]");
    }
    int number =
        operand.group(matcher, 2).number(0, statement.is("dcl_cb") ? 9 : Integer.MAX_VALUE);
    int entries = operand.group(matcher, 3).number(0, MAX_ENTRIES);
    record(statement, prefix + number, entries);
    if (statement.is("dcl_cb")) {
      constantBuffers.put(number, new ConstantBuffer(entries, abi.constantBuffer(number)));
      return;
    }
    arrays.computeIfAbsent(number, unused -> new Array(entries, code.allocate(4 * entries)));
    if (arrays.values().stream().mapToInt(Array::entries).sum() > MAX_ENTRIES) {
      throw operand.error("the indexed arrays need more than 65536 bytes together");
    }
  }

  private void typeless(Statement statement) {
    device.require(7, statement.mnemonic());
    statement.option(1).number(4, 4);
    Token access = statement.option(3);
    if (access.is("private")) {
      uav(statement, Uav.Kind.PRIVATE, statement.option(2).number(0, 65536));
    } else if (access.is("read_write")) {
      statement.option(2).number(4, 4);
      uav(statement, Uav.Kind.RAW, 0);
    } else {
      throw access.error("expected read_write or private");
    }
  }

  private void uav(Statement statement, Uav.Kind kind, int size) {
    statement.operands(0);
    Token word = statement.option(0);
    int id = word.number(0, 1023);
    if (kind == Uav.Kind.ARENA && id != 8 && id < 12) {
      throw word.error("an arena's id is 8, or 12 to 1023");
    }
    if (kind != Uav.Kind.ARENA && id >= device.rawUavs()) {
      throw word.error(
          device.name() + " has no UAV " + id + "; its last is " + (device.rawUavs() - 1));
    }
    record(statement, "UAV " + id, new Uav(id, kind, size));
  }

  private void onChip(Statement statement) {
    device.require(5, statement.mnemonic());
    statement.option(0).number(1, 1);
    String memory = statement.shape().substring(4, 7);
    Token size = statement.operand();
    int bytes = size.natural();
    int needed = abi.size(memory.equals("lds") ? "hwlocal" : "hwregion");
    if (bytes > device.onChipBytes()) {
      throw size.error(
          device.name() + " has only " + device.onChipBytes() + " bytes of this memory");
    }
    if (bytes % 4 != 0) {
      throw size.error("the size must be a multiple of 4");
    }
    if (bytes < needed) {
      throw size.error("the metadata and the arguments need " + needed + " bytes");
    }
    record(statement, memory, bytes);
  }

  private void image(Statement statement, String name) {
    device.require(5, statement.mnemonic());
    statement.operands(0);
    Token type = statement.option(1);
    if (!IMAGE_TYPES.contains(type.text())) {
      throw type.error("unknown image type '" + type.text() + "'");
    }
    record(statement, name, type.text());
  }
}
