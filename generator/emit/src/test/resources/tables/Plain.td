include "llvm/TableGen/SearchableTable.td"

class Kind<string name, int value> {
  string Name = name;
  bits<8> Value = value;
}
def Fruit : Kind<"fruit", 1>;
def Herb10 : Kind<"herb10", 7>;
def Herb9 : Kind<"herb9", 1>;

def Kinds : GenericEnum {
  let FilterClass = "Kind";
  let NameField = "Name";
  let ValueField = "Value";
}
def Counted : GenericEnum { let FilterClass = "Kind"; }

class Plant<string name, int height, Kind kind, code note, bit isSold = true> {
  string Name = name;
  bits<8> Height = height;
  Kind Sort = kind;
  code Note = note;
  code Price = [{ 0x1F }];
  code IsRipe = [{false}];
  code Likes = [{ Kinds::herb9 }];
  bit IsSold = isSold;
  bits<32> Word = !sub(0xFFFFFFFF, height);
  bits<64> Wide = !sub(1, height);
}
def Plant10 : Plant<"b", 1, Fruit, [{x + 1}]>;
def Plant9 : Plant<"A_", 1, Herb10, [{y}]>;
def Plant8 : Plant<"aa", 2, Herb9, [{z}]>;
def Plant7 : Plant<"B", 0, Herb9, [{z}], false>;
def Plant6 : Plant<"b!", 1, Herb9, [{z}]>;
def : Plant<"b", 1, Herb10, [{a}]>;

def Plants : GenericTable {
  let FilterClass = "Plant";
  let Fields = ["Name", "Height", "Sort", "Note", "Price", "IsRipe", "Likes", "IsSold", "Word", "Wide"];
  string TypeOf_Sort = "Kinds";
  let PrimaryKey = ["Height"];
  let PrimaryKeyName = "byHeight";
  let PrimaryKeyReturnRange = true;
}
def byName : SearchIndex {
  let Table = Plants;
  let Key = ["Name"];
}
def byHeight : SearchIndex {
  let Table = Plants;
  let Key = ["Height", "IsSold"];
}
def bySortAndSale : SearchIndex {
  let Table = Plants;
  let Key = ["Sort", "IsSold"];
}

def Sold : GenericTable {
  let FilterClass = "Plant";
  let FilterClassField = "IsSold";
  let CppTypeName = "shop::Offer";
  let Fields = ["Sort", "Wide", "Name"];
  string TypeOf_Sort = "Counted";
  let PrimaryKey = ["Wide", "Sort"];
  let PrimaryKeyName = "byWide";
  let PrimaryKeyEarlyOut = true;
}

class Port<string name, int number> : SearchableTable {
  let SearchableFields = ["Name", "Number"];
  let EnumValueField = "Number";
  string Name = name;
  bits<4> Number = number;
}
def : Port<"Zz", 3>;
def : Port<"aa", 3>;
def : Port<"Ab", 1>;
