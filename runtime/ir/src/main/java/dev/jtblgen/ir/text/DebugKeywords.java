package dev.jtblgen.ir.text;

import java.util.HashMap;
import java.util.Map;

/** The numbers of the keywords of debug information that a back end looks at. */
final class DebugKeywords {
  private static final Map<String, Long> NUMBERS = new HashMap<>();

  static {
    define("", "false=0 true=1 NoDebug=0 FullDebug=1 LineTablesOnly=2 DebugDirectivesOnly=3");
    define(
        "DW_TAG_",
        """
        array_type=1 class_type=2 enumeration_type=4 member=d pointer_type=f reference_type=10
        structure_type=13 typedef=16 union_type=17 inheritance=1c base_type=24 const_type=26
        volatile_type=35 restrict_type=37 unspecified_type=3b rvalue_reference_type=42
        atomic_type=47""");
    define(
        "DW_ATE_",
        """
        address=1 boolean=2 complex_float=3 float=4 signed=5 signed_char=6 unsigned=7
        unsigned_char=8 signed_fixed=d unsigned_fixed=e UTF=10""");
    define(
        "DW_LANG_",
        """
        C89=1 C=2 C_plus_plus=4 C99=c D=13 OpenCL=15 C_plus_plus_03=19 C_plus_plus_11=1a Rust=1c
        C11=1d C_plus_plus_14=21 C_plus_plus_17=2a C_plus_plus_20=2b C17=2c""");
    define("DW_OP_", "deref=6 plus_uconst=23");
    define("DIFlag", "FwdDecl=4 Artificial=40 Prototyped=100 StaticMember=1000 BitField=80000");
    define("DISPFlag", "LocalToUnit=4 Definition=8");
  }

  private DebugKeywords() {}

  /** The numbers are hexadecimal, as DWARF's standard lists them. */
  private static void define(String prefix, String table) {
    for (String row : table.split("\\s", -1)) {
      int equals = row.indexOf('=');
      NUMBERS.put(prefix + row.substring(0, equals), Long.parseLong(row.substring(equals + 1), 16));
    }
  }

  /** Any other flag is 0, and any other keyword -1. */
  static long numberOf(String keyword) {
    boolean isFlag = keyword.startsWith("DIFlag") || keyword.startsWith("DISPFlag");
    return NUMBERS.getOrDefault(keyword, isFlag ? 0L : -1L);
  }
}
