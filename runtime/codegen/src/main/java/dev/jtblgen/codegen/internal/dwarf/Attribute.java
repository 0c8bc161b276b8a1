package dev.jtblgen.codegen.internal.dwarf;

/** The attributes of entries, with their codes from the DWARF standard. */
enum Attribute {
  PRODUCER(0x25),
  LANGUAGE(0x13),
  NAME(0x03),
  LINKAGE_NAME(0x6e),
  ABSTRACT_ORIGIN(0x31),
  STMT_LIST(0x10),
  COMP_DIR(0x1b),
  DECL_FILE(0x3a),
  DECL_LINE(0x3b),
  CALL_FILE(0x58),
  CALL_LINE(0x59),
  TYPE(0x49),
  LOW_PC(0x11),
  HIGH_PC(0x12),
  RANGES(0x55),
  FRAME_BASE(0x40),
  LOCATION(0x02),
  ENCODING(0x3e),
  BYTE_SIZE(0x0b),
  BIT_SIZE(0x0d),
  DATA_BIT_OFFSET(0x6b),
  DATA_MEMBER_LOCATION(0x38),
  COUNT(0x37),
  CONST_VALUE(0x1c),
  INLINE(0x20),
  CALLING_CONVENTION(0x36),
  PROTOTYPED(0x27),
  EXTERNAL(0x3f),
  DECLARATION(0x3c),
  ARTIFICIAL(0x34);

  final int code;

  Attribute(int code) {
    this.code = code;
  }
}
