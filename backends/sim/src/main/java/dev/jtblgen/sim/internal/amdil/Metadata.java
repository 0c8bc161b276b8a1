package dev.jtblgen.sim.internal.amdil;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The records between {@code ;ARGSTART} and {@code ;ARGEND}.
 *
 * @param name the name after {@code ;ARGSTART}
 */
record Metadata(Token name, List<MetadataRecord> records) {
  private static final Pattern KERNEL = Pattern.compile("__OpenCL_(.+)_kernel");
  private static final Set<String> KEYS =
      Set.of(
          "version",
          "device",
          "uniqueid",
          "memory",
          "cws",
          "crs",
          "value",
          "pointer",
          "image",
          "counter",
          "constarg",
          "limitgroupsize",
          "function",
          "intrinsic",
          "sampler",
          "printf_fmt",
          "error",
          "warning",
          "uavid",
          "privateid",
          "printfid",
          "cbid",
          "reflection");

  static List<Metadata> parseAll(List<Token> comments) {
    List<Metadata> blocks = new ArrayList<>();
    Metadata open = null;
    for (Token comment : comments) {
      MetadataRecord fields = MetadataRecord.of(comment);
      if (open == null) {
        open =
            fields.key().equals("ARGSTART") ? new Metadata(fields.get(1), new ArrayList<>()) : null;
      } else if (fields.key().equals("ARGEND") && fields.get(1).is(open.name.text())) {
        blocks.add(open);
        open = null;
      } else if (KEYS.contains(fields.key())) {
        open.records.add(fields);
      } else {
        throw comment.error("expected a metadata record or ';ARGEND:" + open.name.text() + "'");
      }
    }
    if (open != null) {
      throw open.name.error("this block has no ';ARGEND'");
    }
    return blocks;
  }

  /** The name by which a launch knows this block, if it belongs to a kernel's wrapper. */
  Optional<String> kernelName() {
    Matcher matcher = KERNEL.matcher(name.text());
    return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
  }

  List<MetadataRecord> all(String... keys) {
    return records.stream().filter(fields -> List.of(keys).contains(fields.key())).toList();
  }

  MetadataRecord required(String key) {
    return all(key).stream()
        .findFirst()
        .orElseThrow(() -> name.error("this block has no ';" + key + "' record"));
  }

  int id() {
    return required("uniqueid").get(1).natural();
  }

  /** The functions that this block lists as called. */
  List<Integer> callees() {
    List<Integer> ids = new ArrayList<>();
    for (MetadataRecord list : all("function")) {
      int count = list.get(1).number(list.size() - 2, list.size() - 2);
      for (int i = 0; i < count; i++) {
        ids.add(list.get(i + 2).natural());
      }
    }
    return ids;
  }
}
