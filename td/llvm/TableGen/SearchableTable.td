// Tables of records that Java can search, and enums of records. See docs/searchable-tables.md.

#ifndef JTBLGEN_SEARCHABLE_TABLE_TD
#define JTBLGEN_SEARCHABLE_TABLE_TD

// An enum with a constant for each def of FilterClass.
class GenericEnum {
  string FilterClass = ?;
  // The field that names a constant. Without one, the def's name does.
  string NameField = ?;
  // The field that numbers a constant. Without one, they count from 0 in name order.
  string ValueField = ?;
}

// A table with a row for each def of FilterClass. To make the column X one of a GenericEnum, add
// `string TypeOf_X = "TheEnum";`.
class GenericTable {
  string FilterClass = ?;
  // A bit of each def. Those in which it is clear get no row.
  string FilterClassField = ?;
  // The name of the Java record.
  string CppTypeName = FilterClass;
  // The columns.
  list<string> Fields = ?;
  // The columns that order the rows, and the method that searches by them.
  list<string> PrimaryKey = ?;
  string PrimaryKeyName = ?;
  // Accepted. A miss is cheap without it.
  bit PrimaryKeyEarlyOut = false;
  // Whether that method gives every match, and not just the first.
  bit PrimaryKeyReturnRange = false;
}

// One more search method of a table, named after the def.
class SearchIndex {
  GenericTable Table = ?;
  list<string> Key = ?;
  // Accepted.
  bit EarlyOut = false;
  bit ReturnRange = false;
}

// The older form. A class C that extends this one has a table CsList of all its fields, a method
// lookupCByF for each F of SearchableFields, and an enum CValues.
class SearchableTable {
  list<string> SearchableFields = ?;
  string EnumNameField = "Name";
  string EnumValueField = ?;
}

#endif
