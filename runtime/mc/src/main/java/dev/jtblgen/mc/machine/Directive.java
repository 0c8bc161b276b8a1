package dev.jtblgen.mc.machine;

/** The strings of an {@code AssemblySyntax}. Each is the field of the same name. */
public enum Directive {
  ALIGN,
  COMMENT_STRING,
  DATA16,
  DATA32,
  DATA64,
  DATA8,
  DATA_SECTION,
  FUNCTION_TYPE,
  GLOBAL,
  GLOBAL_PREFIX,
  NAMED_CODE_SECTION,
  NAMED_DATA_SECTION,
  OBJECT_TYPE,
  PREAMBLE,
  PRIVATE_PREFIX,
  READ_ONLY_SECTION,
  SIZE,
  TEXT_SECTION,
  WEAK,
  ZEROS,
  ZERO_SECTION
}
