package dev.jtblgen.mc.select;

/**
 * How {@code setcc} compares. Integers use the forms with no prefix as signed and the {@code U}
 * forms as unsigned. For floats, {@code O} is false and {@code U} is true if either is a NaN.
 */
public enum Condition {
  SETEQ,
  SETNE,
  SETLT,
  SETLE,
  SETGT,
  SETGE,
  SETULT,
  SETULE,
  SETUGT,
  SETUGE,
  SETUEQ,
  SETUNE,
  SETOEQ,
  SETONE,
  SETOLT,
  SETOLE,
  SETOGT,
  SETOGE,
  SETO,
  SETUO
}
