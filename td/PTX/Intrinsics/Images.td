// Textures, surfaces and samplers. Each is reached through a 64-bit handle.

// Where a handle is known to be that of a variable or a parameter, HandleReplacement.java puts the
// symbol in the place of its register.
def Handle : Slot<llvm_i64_ty, Int64Regs, (ops i64)>;

// The operand numbers the module's textures, surfaces and samplers, until that pass has named it.
let IsHandleName = true in
  defm "" : Plain<"handle.of", [Handle], [Literal], "mov.u64">;

// Every other handle passes through one of these, which stand for what using it in a register needs:
// more, if samplers are independent.
defm "" : Plain<"handle.indirect", [Handle], [Handle], "mov.u64", Since<20, 31>>;
defm "" : Plain<"handle.independent", [Handle], [Handle], "mov.u64", Since<30, 43>>;

foreach pair = [["texture", "texref"], ["surface", "surfref"], ["sampler", "samplerref"]] in
  defm "" : Plain<"istypep." # pair[0], [Flag], [Handle], "istypep." # pair[1], Since<30, 40>>;

// Operands as a vector of PTX, which has one, two or four elements. The fourth is ignored.
class Coordinates<int count, int first> {
  defvar names = Names<"a", count, first>.Text;
  string Text = "\\{" # !interleave(names # !if(!eq(count, 3), [names[2]], []<string>), ", ") # "\\}";
}

// An array of layers takes the layer's index before the coordinates.
class Geometry<string base, int dimensions, bit isArray, int processor> {
  string Name = "." # base # !if(isArray, ".array", "");
  string Suffix = !if(isArray, ".a", ".") # base;
  int Dimensions = dimensions;
  list<Slot> Layer = !if(isArray, [Word], []<Slot>);
  int Count = !add(dimensions, isArray);
  int Processor = processor;
}

defvar grids = [Geometry<"1d", 1, false, 10>, Geometry<"2d", 2, false, 10>, Geometry<"3d", 3, false, 10>,
                Geometry<"1d", 1, true, 20>, Geometry<"2d", 2, true, 20>];
defvar cubes = [Geometry<"cube", 3, false, 20>, Geometry<"cube", 3, true, 20>];

//
// Textures. In unified mode a texture has its own sampler.
//

foreach unified = ["", ".unified"] in
  foreach texel = ["f32", "s32", "u32"] in {
    defvar handles = !if(!empty(unified), [Handle, Handle], [Handle]);
    defvar first = !size(handles);
    defvar results = !listsplat(!if(!eq(texel, "f32"), Single, Word), 4);
    defvar start = " " # Names<"d", 4>.Vector # ", [" # !interleave(Names<"a", first>.Text, ", ") # ", ";

    foreach geometry = grids # cubes in {
      defvar isCube = !ge(!find(geometry.Name, "cube"), 0);
      defvar name = "tex" # unified # geometry.Name;
      defvar types = ".v4" # texel;
      defvar suffix = geometry.Suffix # ".v4." # texel;
      defvar place = start # Coordinates<geometry.Count, first>.Text # "]";
      defvar next = !add(first, geometry.Count);
      defvar point = !listsplat(Single, geometry.Dimensions);
      defvar parameters = handles # geometry.Layer # point;
      defvar since = Since<geometry.Processor, !cond(isCube: 30, !empty(geometry.Layer): 0, true: 23)>;

      defm "" : Spelled<name # types # ".f32", results, parameters, "tex" # suffix # ".f32" # place # ";",
                        since, [IntrReadMem]>;
      if !not(isCube) then
        defm "" : Spelled<name # types # ".s32", results, handles # !listsplat(Word, geometry.Count),
                          "tex" # suffix # ".s32" # place # ";", since, [IntrReadMem]>;

      defm "" : Spelled<name # ".level" # types # ".f32", results, parameters # [Single],
                        "tex.level" # suffix # ".f32" # place # ", $a" # next # ";", Since<20, 31>,
                        [IntrReadMem]>;
      if !or(!not(isCube), !eq(first, 1)) then
        defm "" : Spelled<name # ".grad" # types # ".f32", results, parameters # point # point,
                          "tex.grad" # suffix # ".f32" # place
                              # ", " # Coordinates<geometry.Dimensions, next>.Text
                              # ", " # Coordinates<geometry.Dimensions, !add(next, geometry.Dimensions)>.Text
                              # ";",
                          Since<20, !if(!or(isCube, !and(!eq(first, 2), !eq(geometry.Dimensions, 3))), 43, 31)>,
                          [IntrReadMem]>;
    }

    // One component of each of the four texels that bilinear filtering would blend.
    foreach component = [".r", ".g", ".b", ".a"] in
      defm "" : Spelled<"tld4" # unified # component # ".2d.v4" # texel # ".f32", results,
                        handles # [Single, Single],
                        "tld4" # component # ".2d.v4." # texel # ".f32" # start # Coordinates<2, first>.Text # "];",
                        Since<20, 22>, [IntrReadMem]>;
  }

//
// Surfaces. The first coordinate of suld and sust.b counts bytes, and that of sust.p counts samples.
//

foreach geometry = grids in
  foreach width = [8, 16, 32, 64] in
    foreach lanes = !if(!eq(width, 64), [1, 2], [1, 2, 4]) in {
      defvar data = !listsplat(!cond(!le(width, 16): Bits16, !eq(width, 32): Word, true: Long), lanes);
      defvar name = geometry.Name # "." # !if(!eq(lanes, 1), "", "v" # lanes) # "i" # width;
      defvar suffix = geometry.Suffix # !if(!eq(lanes, 1), "", ".v" # lanes) # ".b" # width;
      defvar address = [Handle] # !listsplat(Word, geometry.Count);
      defvar place = "[$a0, " # Coordinates<geometry.Count, 1>.Text # "]";
      defvar stored = " " # place # ", " # Names<"a", lanes, !size(address)>.Vector # ";";
      defvar isFlat = !and(!empty(geometry.Layer), !le(geometry.Dimensions, 2));
      defvar since = Since<20, !if(isFlat, 0, 30)>;

      // What happens out of bounds.
      foreach bounds = [".trap", ".clamp", ".zero"] in {
        defm "" : Spelled<"suld" # name # bounds, data, address,
                          "suld.b" # suffix # bounds # " " # Names<"d", lanes>.Vector # ", " # place # ";",
                          since, [IntrReadMem]>;
        defm "" : Spelled<"sust.b" # name # bounds, [], address # data, "sust.b" # suffix # bounds # stored,
                          since, [IntrWriteMem]>;
      }
      if !eq(width, 32) then
        defm "" : Spelled<"sust.p" # name # ".trap", [], address # data, "sust.p" # suffix # ".trap" # stored,
                          !if(!empty(geometry.Layer), since, Since<30, 41>), [IntrWriteMem]>;
    }

//
// Queries.
//

multiclass Query<string instruction, string property, Since since> {
  defm "" : Spelled<instruction # "." # property, [Word], [Handle],
                    instruction # "." # !subst(".", "_", property) # ".b32 $d0, [$a0];", since, pure>;
}

foreach instruction = ["txq", "suq"] in {
  foreach property = ["width", "height", "depth"] in
    defm "" : Query<instruction, property, Since<10>>;
  foreach property = ["channel.order", "channel.data.type"] in
    defm "" : Query<instruction, property, Since<10, 21>>;
  defm "" : Query<instruction, "array.size", Since<20, 41>>;
}
defm "" : Query<"txq", "num.mipmap.levels", Since<20, 41>>;
defm "" : Query<"txq", "num.samples", Since<30, 41>>;
