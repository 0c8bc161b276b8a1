package dev.jtblgen.mc.machine;

/** The strings of an {@code AssemblySyntax}. Each is the field of the same name. */
public enum Directive {
  ALIAS,
  ALIGN,
  COMMENT_STRING,
  COMMON,
  DATA16,
  DATA32,
  DATA64,
  DATA8,
  DATA_SECTION,
  FUNCTION_TYPE,
  GLOBAL,
  GLOBAL_PREFIX,
  HIDDEN,
  NAMED_CODE_SECTION,
  NAMED_DATA_SECTION,
  NAMED_READ_ONLY_SECTION,
  OBJECT_TYPE,
  PREAMBLE,
  PRIVATE_PREFIX,
  PROTECTED,
  READ_ONLY_SECTION,
  SIZE,
  TEXT_SECTION,
  WEAK,
  ZEROS,
  ZERO_SECTION
}
