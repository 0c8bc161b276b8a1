package dev.jtblgen.emit;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.model.internal.common.RecordNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads facts out of the C++ that llvm-tblgen 19 prints. The classes and indices that it makes up,
 * which no record declares, are left out.
 */
final class TblgenTables {
  /**
   * LLVM's flags whose constants are not their names, alone or after {@code IS_} or {@code HAS_}.
   */
  private static final Map<String, InstructionFlag> RENAMED =
      Map.of(
          "CheapAsAMove", InstructionFlag.IS_AS_CHEAP_AS_A_MOVE,
          "ConvertibleTo3Addr", InstructionFlag.IS_CONVERTIBLE_TO_THREE_ADDRESS,
          "FoldableAsLoad", InstructionFlag.CAN_FOLD_AS_LOAD,
          "UnmodeledSideEffects", InstructionFlag.HAS_SIDE_EFFECTS);

  private static final String BIT_SET = "\\{ \\{ \\{ ([^}]*)\\} \\} \\}";

  private final Facts facts = new Facts();
  private final RecordSet records;
  private final RecordNames names;
  private final Map<String, InstructionFlag> flags = new HashMap<>(RENAMED);

  TblgenTables(RecordSet records) {
    this.records = records;
    this.names = new RecordNames(records);
  }

  Facts facts() {
    return facts;
  }

  private String name(String printed) {
    return records.find(printed).map(names::of).orElse(printed);
  }

  private boolean isDeclared(String name, String className) {
    return records.find(name).filter(it -> it.isSubclassOf(className)).isPresent();
  }

  private static List<MatchResult> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().toList();
  }

  /** The initializer of the first array whose name ends so; empty if there is none. */
  private static String array(String text, String name) {
    int start = text.indexOf(name + "[] = {");
    return start < 0 ? "" : text.substring(text.indexOf('{', start), text.indexOf("};", start));
  }

  private static List<String> words(String regex, String text) {
    return all(regex, text).stream().map(found -> found.group(1)).toList();
  }

  private static int[] numbers(String text) {
    return words("(-?\\d+),", text).stream().mapToInt(Integer::parseInt).toArray();
  }

  private List<String> registersIn(String text) {
    return words("(\\w+),", text).stream().map(this::name).toList();
  }

  void addSubtarget(String text) {
    List<String> features =
        words("(?m)^  (\\w+) = \\d+,$", text.substring(0, text.indexOf("#endif")));
    Function<BitSet, List<String>> spelled =
        set -> set.stream().mapToObj(features::get).map(this::name).sorted().toList();
    Map<Integer, BitSet> implied = new HashMap<>();
    for (MatchResult row :
        all("\\{ \"([^\"]*)\", .*::(\\w+), " + BIT_SET, array(text, "FeatureKV"))) {
      implied.put(features.indexOf(row.group(2)), bitSet(row.group(3)));
      facts.put("feature", row.group(1), spelled.apply(bitSet(row.group(3))));
    }
    for (MatchResult row :
        all("\\{ \"([^\"]*)\", " + BIT_SET + ", " + BIT_SET, array(text, "SubTypeKV"))) {
      // A processor that is selected is also what code is tuned for.
      BitSet on = bitSet(row.group(2));
      on.or(bitSet(row.group(3)));
      for (int count = 0; count != on.cardinality(); ) {
        count = on.cardinality();
        on.stream().boxed().toList().forEach(bit -> on.or(implied.getOrDefault(bit, new BitSet())));
      }
      facts.put("processor", row.group(1), spelled.apply(on));
    }
  }

  private static BitSet bitSet(String text) {
    return BitSet.valueOf(
        words("0x(\\w+)ULL", text).stream()
            .mapToLong(word -> Long.parseUnsignedLong(word, 16))
            .toArray());
  }

  void addRegisters(String text) {
    int start = text.indexOf("NoRegister,");
    List<String> registers = new ArrayList<>(List.of("NoRegister"));
    words("(\\w+) = \\d+,", text.substring(start, text.indexOf("};", start)))
        .forEach(each -> registers.add(name(each)));
    List<String> indices = words("\"(\\w+)\"", array(text, "SubRegIndexNameTable"));
    int[] encodings = numbers(array(text, "RegEncodingTable"));
    int[] steps = numbers(array(text, "RegDiffLists"));
    int[] stepIndices = numbers(array(text, "SubRegIdxLists"));
    List<MatchResult> rows = all("\\{ \\d+, (\\d+), \\d+, (\\d+),", array(text, "RegDesc"));
    for (int number = 1; number < registers.size(); number++) {
      facts.put("encoding", registers.get(number), encodings[number]);
      SortedMap<String, String> parts = new TreeMap<>();
      int step = Integer.parseInt(rows.get(number).group(1));
      int index = Integer.parseInt(rows.get(number).group(2));
      for (int part = number; steps[step] != 0; step++, index++) {
        part += steps[step];
        String indexName = indices.get(stepIndices[index] - 1);
        if (isDeclared(indexName, "SubRegIndex")) {
          parts.put(name(indexName), registers.get(part));
        }
      }
      if (!parts.isEmpty()) {
        facts.put("parts", registers.get(number), parts);
      }
    }
    for (String flavour : words("DwarfFlavour(\\d+)L2Dwarf\\[\\] =", text)) {
      for (MatchResult row :
          all("(\\w+), (\\d+)U", array(text, "DwarfFlavour" + flavour + "L2Dwarf"))) {
        facts.put("dwarf", name(row.group(1)) + " " + flavour, row.group(2));
      }
    }
    addClasses(text, indices.size());
  }

  private void addClasses(String text, int indexCount) {
    for (MatchResult row :
        all("// (\\w+) Register Class...\n  const MCPhysReg \\w+\\[\\] = \\{([^}]*)", text)) {
      if (isDeclared(row.group(1), "RegisterClass")) {
        facts.put("class", name(row.group(1)), registersIn(row.group(2)));
      }
    }
    for (String empty :
        words("\\{ nullptr, nullptr, .*::(\\w+)RegClassID", array(text, "MCRegisterClasses"))) {
      facts.put("class", name(empty), List.of());
    }
    List<String> types = words("MVT::(\\w+)", array(text, "VTLists"));
    List<String> modes = new ArrayList<>();
    for (MatchResult row :
        all(
            "Mode = \\d+ \\((\\w+)\\)|\\{ (\\d+, \\d+, \\d+), /\\*VTLists\\+\\*/(\\d+) \\}, +// (\\w+)",
            array(text, "RegClassInfos"))) {
      if (row.group(1) != null) {
        modes.add(row.group(1));
      } else if (isDeclared(row.group(4), "RegisterClass")) {
        List<String> held = types.subList(Integer.parseInt(row.group(3)), types.size());
        facts.put(
            "layout",
            name(row.group(4)) + " " + modes.get(modes.size() - 1),
            List.of(row.group(2), held.subList(0, held.indexOf("Other")))
                .toString()
                .toLowerCase(Locale.ROOT));
      }
    }
    List<MatchResult> ranges =
        all("\\{ (\\d+), (\\d+) \\},\t// (\\w+)", array(text, "SubRegIdxRangeTable"));
    for (int at = 0; at < ranges.size(); at++) {
      MatchResult row = ranges.get(at);
      if (isDeclared(row.group(3), "SubRegIndex")) {
        facts.put(
            "range",
            name(row.group(3)) + " " + modes.get(at / indexCount),
            List.of(
                (short) Integer.parseInt(row.group(1)), (short) Integer.parseInt(row.group(2))));
      }
    }
  }

  void addInstructions(String text) {
    int start = text.indexOf("Descs = {");
    String[] tables = text.substring(start, text.indexOf("\n};", start)).split("\n  \\}, \\{", -1);
    List<String> operands =
        all("\\{ ([^,]+), ([^,]+), [^,]+, ([^}]+) \\}", tables[1]).stream()
            .map(this::operand)
            .toList();
    List<String> implicit = registersIn(tables[2]);
    for (MatchResult row :
        all(
            "\\{ \\d+,\t(\\d+),\t(\\d+),\t(-?\\d+),\t\\d+,\t(\\d+),\t(\\d+),\t\\w+ \\+ (\\d+),\t(\\d+),\t(\\S+), 0x(\\w+)ULL \\}, +// Inst #\\d+ = (\\w+)",
            tables[0])) {
      int[] field =
          IntStream.rangeClosed(1, 7).map(at -> Integer.parseInt(row.group(at))).toArray();
      String name = name(row.group(10));
      int firstDef = field[5] + field[3];
      facts.put(
          "operands", name, field[1] + " of " + operands.subList(field[6], field[6] + field[0]));
      facts.put("size", name, field[2]);
      facts.put(
          "implicit",
          name,
          List.of(
              implicit.subList(field[5], firstDef),
              implicit.subList(firstDef, firstDef + field[4])));
      facts.put("flags", name, flags(row.group(8), records.find(row.group(10)).orElseThrow()));
      facts.put("TSFlags", name, row.group(9));
    }
  }

  private String operand(MatchResult row) {
    String type =
        row.group(2).contains("LookupPtrRegClass")
            ? "pointer"
            : row.group(1).equals("-1")
                ? "other"
                : name(row.group(1).replaceAll(".*::|RegClassID$", ""));
    return type
        + row.group(3)
            .replaceAll("^0$", "")
            .replace("MCOI_EARLY_CLOBBER", "!")
            .replaceAll("MCOI_TIED_TO\\((\\d+)\\)", "=$1");
  }

  private Set<InstructionFlag> flags(String text, Definition instruction) {
    Set<InstructionFlag> found = new TreeSet<>();
    words("MCID::(\\w+)", text)
        .forEach(name -> found.add(flags.computeIfAbsent(name, TblgenTables::flag)));
    // Unless a target allows renaming, LLVM gives these two to all its instructions.
    if (records.derivedFrom("Target").get(0).getInt("AllowRegisterRenaming") == 0) {
      if (!instruction.getBit("hasExtraDefRegAllocReq")) {
        found.remove(InstructionFlag.HAS_EXTRA_DEF_REG_ALLOC_REQ);
      }
      if (!instruction.getBit("hasExtraSrcRegAllocReq")) {
        found.remove(InstructionFlag.HAS_EXTRA_SRC_REG_ALLOC_REQ);
      }
    }
    return found;
  }

  private static InstructionFlag flag(String name) {
    return Stream.of(InstructionFlag.values())
        .filter(each -> each.name().replace("_", "").matches("(?i)(IS|HAS)?" + name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no InstructionFlag for " + name));
  }
}
