// Typed subtarget attributes: what LLVM leaves to the members of a C++ class.
//
// A feature may set an attribute that is not declared. Then its type comes from the values: a
// boolean that starts false, a number that starts at 0, or an enumeration that starts at NONE.
//
// A processor that has a field with a declared attribute's name starts it at that value.

// What the four kinds below share. `name` is what a feature gives as its `attribute`.
class SubtargetAttribute<string name, string description> {
  string Name = name;
  string Desc = description;
  // If not empty, a Java expression that gives the attribute. It sees `subtarget`, and `value`,
  // which is what the processor and the features have made of it.
  code Formula = "";
}

// Only a processor's field or a formula can change it.
class TextAttribute<string name, string initial, string description = "">
    : SubtargetAttribute<name, description> {
  string Default = initial;
}

// Of the features that are on, the last in order of record name decides.
class BooleanAttribute<string name, bit initial, string description = "">
    : SubtargetAttribute<name, description> {
  bit Default = initial;
}

// The highest value wins.
class NumberAttribute<string name, int initial, string description = "">
    : SubtargetAttribute<name, description> {
  int Default = initial;
  // If not empty, `+Key=123` in a feature string gives the attribute that value.
  string Key = "";
}

// The value that is latest in `values` wins.
class EnumAttribute<string name, list<string> values, string initial, string description = "">
    : SubtargetAttribute<name, description> {
  list<string> Values = values;
  string Default = initial;

  // If not empty, how output spells each value.
  list<string> Spellings = [];
  // The name of the Java enum, which attributes with the same values may share.
  string EnumName = name;
}
