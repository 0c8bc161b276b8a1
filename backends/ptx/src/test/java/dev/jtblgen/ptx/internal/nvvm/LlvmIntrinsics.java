package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.ptx.internal.nvvm.Declared.Parameter;
import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The NVVM intrinsics as LLVM 22's headers declare them, once for each type of an overloaded one
 * and for each value of its constants.
 */
final class LlvmIntrinsics {
  /** What other tests cover, because it is no single instruction. */
  private static final Pattern ELSEWHERE =
      Pattern.compile("(texsurf|ldu|compiler|internal)\\..*|reflect|move\\.ptr|d2i\\.hi");

  private static final Pattern VALUE_TYPE = Pattern.compile("(?:v(\\d+))?(i\\d+|b?f\\d+)");
  private static final Map<String, String> FLOATS =
      Map.of("f16", "half", "bf16", "bfloat", "f32", "float", "f64", "double");

  /** Read by the first test that needs them, which is skipped if LLVM is missing. */
  private static final List<Declared> ALL = new ArrayList<>();

  private LlvmIntrinsics() {}

  static synchronized List<Declared> all() {
    if (ALL.isEmpty()) {
      ALL.addAll(read());
    }
    return ALL;
  }

  private static List<Declared> read() {
    Path folder = Oracles.llvmIncludes();
    List<Declared> all = new ArrayList<>();
    for (Definition intrinsic :
        TableGen.loader()
            .withIncludeFolder(folder)
            .load(folder.resolve("llvm/IR/Intrinsics.td"))
            .recordsOrThrow()
            .derivedFrom("Intrinsic")) {
      String name = intrinsic.getString("LLVMName");
      name = name.isEmpty() ? "llvm." + intrinsic.name().substring(4).replace('_', '.') : name;
      if (name.startsWith(NvvmCalls.PREFIX)) {
        add(intrinsic, name.substring(NvvmCalls.PREFIX.length()), all);
      }
    }
    return all;
  }

  private static void add(Definition intrinsic, String name, List<Declared> all) {
    for (String overload : ELSEWHERE.matcher(name).matches() ? new String[0] : overloadsOf(name)) {
      List<List<Parameter>> choices = List.of(List.of());
      List<Definition> types = intrinsic.getDefs("ParamTypes");
      for (int index = 0; index < types.size(); index++) {
        String type = typeOf(types.get(index), overload);
        List<String> constants = constantsOf(intrinsic, name, index, type);
        List<List<Parameter>> longer = new ArrayList<>();
        for (List<Parameter> start : choices) {
          for (String constant : constants.isEmpty() ? List.of("") : constants) {
            Parameter last = new Parameter(type, constant, !constants.isEmpty());
            longer.add(Stream.concat(start.stream(), Stream.of(last)).toList());
          }
        }
        choices = longer;
      }
      List<String> results =
          intrinsic.getDefs("RetTypes").stream().map(type -> typeOf(type, overload)).toList();
      String whole = NvvmCalls.PREFIX + name + (overload.isEmpty() ? "" : "." + overload);
      choices.forEach(each -> all.add(new Declared(whole, results, each, List.of("sm_103a"), 0)));
    }
  }

  /** The suffixes for which llc has an instruction. */
  private static String[] overloadsOf(String name) {
    if (name.matches("wmma.*\\.(load|store)\\..*|(ld|st)matrix.*")) {
      return (name.startsWith("wmma") ? "p0 p1 p3" : "p0 p3").split(" ", -1);
    }
    String suffixes =
        switch (name.replaceAll("\\.(cta|sys)$|(?<=^tensormap).*", "")) {
          case "atomic.add.gen.f" -> "f32.p0 f64.p0";
          case "atomic.cas.gen.i" -> "i16.p0 i32.p0 i64.p0";
          case "atomic.inc.gen.i", "atomic.dec.gen.i" -> "i32.p0";
          case "ex2.approx" -> "f16 v2f16 f32";
          case "ex2.approx.ftz" -> "bf16 v2bf16 f32";
          case "fabs" -> "f16 v2f16 bf16 v2bf16 f32 f64";
          case "fabs.ftz" -> "f16 v2f16 f32";
          case "flo.s", "flo.u" -> "i32 i64";
          case "fshl.clamp", "fshr.clamp" -> "i32";
          case "prefetch.tensormap" -> "p0 p4 p101";
          case "tensormap" -> "p1 p3";
          default -> name.startsWith("atomic.") ? "i32.p0 i64.p0" : "";
        };
    return suffixes.split(" ", -1);
  }

  private static String typeOf(Definition type, String overload) {
    if (type.isSubclassOf("LLVMQualPointerType")) {
      List<Long> signature = type.getInts("Sig");
      return pointer(signature.size() > 1 ? signature.get(1).toString() : "0");
    }
    String name = type.isSubclassOf("LLVMMatchType") ? "" : type.getDef("VT").name();
    if (name.equals("pAny")) {
      return pointer(overload.substring(overload.indexOf('p') + 1));
    }
    Matcher parts = VALUE_TYPE.matcher(name.matches("|.*Any") ? overload : name);
    if (!parts.lookingAt()) {
      throw new AssertionError("no type for " + type + " with the suffix '" + overload + "'");
    }
    String lane = FLOATS.getOrDefault(parts.group(2), parts.group(2));
    return parts.group(1) == null ? lane : "<" + parts.group(1) + " x " + lane + ">";
  }

  private static String pointer(String space) {
    return "ptr addrspace(" + space + ")";
  }

  /** Empty if the parameter need not be a constant. */
  private static List<String> constantsOf(
      Definition intrinsic, String name, int index, String type) {
    List<Definition> properties =
        intrinsic.getDefs("IntrProperties").stream()
            .filter(each -> each.findInt("ArgNo").orElse(0) == index + 1)
            .toList();
    for (Definition each : properties) {
      if (each.isSubclassOf("Range")) {
        return LongStream.range(each.getInt("Lower"), each.getInt("Upper"))
            .filter(value -> !name.startsWith("setmaxnreg") || value % 8 == 0)
            .filter(value -> !name.contains(".scale_d") || value < 4 || value == 15)
            .mapToObj(Long::toString)
            .toList();
      }
    }
    if (properties.stream().noneMatch(each -> each.isSubclassOf("ImmArg"))) {
      return List.of();
    }
    return switch (type) {
      case "i1" -> List.of("false", "true");
      case "i16" -> List.of("0", "32767");
      case "i64" -> List.of(name.startsWith("st.bulk") ? "0" : "128");
      default -> List.of("0", "4");
    };
  }
}
