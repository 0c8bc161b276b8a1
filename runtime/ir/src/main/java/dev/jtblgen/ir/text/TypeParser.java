package dev.jtblgen.ir.text;

import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.internal.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads types. A typed pointer of LLVM 14 and earlier becomes an opaque one. */
final class TypeParser {
  private static final Map<String, Type> WORDS = commonWords();

  /** A named type, how deeply it nests, and the offset after its definition. */
  record Named(Type type, int height, int end) {}

  private final Lexer lexer;
  private final Outline outline;
  private final IrModule module;
  private final Map<String, Named> named;
  private final Set<String> inProgress = new HashSet<>();
  private final Map<Type, Double> structBytes;
  private int depth;
  private int deepest;

  TypeParser(Lexer lexer, SharedTables tables) {
    this.lexer = lexer;
    this.outline = tables.outline;
    this.module = tables.module;
    this.named = tables.types;
    this.structBytes = tables.structBytes;
  }

  private static Map<String, Type> commonWords() {
    List<Type> types = new ArrayList<>(List.of(Type.I1, Type.I8, Type.I16, Type.I32, Type.I64));
    Collections.addAll(types, Type.Special.values());
    Collections.addAll(types, Type.Floating.values());
    Map<String, Type> words = new HashMap<>();
    for (Type type : types) {
      words.put(type.toString(), type);
    }
    return words;
  }

  /** Reads {@code %name = type ...}. */
  void definition() {
    Name name = Name.at(lexer);
    Integer first = outline.types.get(name.text());
    if (first == null) {
      lexer.advance();
      lexer.expect('=');
      throw lexer.expected("'type'");
    }
    if (first != name.offset()) {
      throw lexer.error("redefinition of the type '%" + name.text() + "'");
    }
    lexer.seek(resolve(name).end());
  }

  Type type() {
    lexer.checkNesting(++depth);
    deepest = Math.max(deepest, depth);
    Type type = base();
    while (true) {
      if (lexer.is('*') || lexer.is("addrspace")) {
        if (type instanceof Type.Special) {
          throw lexer.error("there are no pointers to '" + type + "'; use 'ptr'");
        }
        type = new Type.Pointer(addressSpace(0));
        lexer.expect('*');
      } else if (lexer.is('(')) {
        type = signature(result(type, lexer.offset()));
      } else {
        depth--;
        return type;
      }
    }
  }

  /** Reads the type of a value: anything but void and a signature. */
  Type valueType() {
    int offset = lexer.offset();
    Type type = type();
    if (type == Type.VOID || type instanceof Type.Function) {
      throw lexer.error(offset, "a value cannot have the type '" + type + "'");
    }
    return type;
  }

  /** Checks that a function can return a type. */
  Type result(Type type, int offset) {
    if (type == Type.LABEL || type == Type.METADATA || type instanceof Type.Function) {
      throw lexer.error(offset, "a function cannot return '" + type + "'");
    }
    return type;
  }

  /** Reads an optional {@code addrspace(N)}. */
  int addressSpace(int otherwise) {
    if (!lexer.accept("addrspace")) {
      return otherwise;
    }
    lexer.expect('(');
    int space;
    if (lexer.is(Lexer.Kind.STRING)) {
      DataLayout layout = DataLayout.parse(module.dataLayout());
      space =
          switch (lexer.text()) {
            case "A" -> layout.allocaAddressSpace();
            case "G" -> layout.globalsAddressSpace();
            case "P" -> layout.programAddressSpace();
            default -> throw lexer.expected("an address space");
          };
      lexer.advance();
    } else {
      space = (int) lexer.number("an address space", Limits.ADDRESS_SPACE);
    }
    lexer.expect(')');
    return space;
  }

  private Type base() {
    if (lexer.is(Lexer.Kind.WORD)) {
      return word();
    }
    if (lexer.is(Lexer.Kind.LOCAL)) {
      Name name = Name.take(lexer);
      if (outline.types.containsKey(name.text()) && (lexer.is('*') || lexer.is("addrspace"))) {
        // A typed pointer may lead back to the struct that holds it, and its pointee is not needed.
        return Type.I8;
      }
      Named found = resolve(name);
      deepest = Math.max(deepest, depth + found.height());
      lexer.checkNesting(deepest);
      return found.type();
    }
    if (startsStruct()) {
      return struct("");
    }
    if (lexer.accept('<')) {
      return vector();
    }
    if (!lexer.accept('[')) {
      throw lexer.expected("a type");
    }
    long length = lexer.number("the length of an array", Long.MAX_VALUE);
    lexer.expect("x");
    int offset = lexer.offset();
    Type array = new Type.Array(length, member());
    lexer.expect(']');
    return bounded(array, offset);
  }

  /** Refuses a type whose size in bits could overflow, so that no later arithmetic need check. */
  private Type bounded(Type type, int offset) {
    if (roughBytes(type) > Limits.BYTES) {
      throw lexer.error(offset, "this makes a type that is too large");
    }
    return type;
  }

  private double roughBytes(Type type) {
    if (type instanceof Type.Array array) {
      return array.length() * roughBytes(array.element());
    }
    if (!(type instanceof Type.Struct struct)) {
      return Math.max(1, Types.primitiveBits(type) / 8.0);
    }
    Double bytes = structBytes.get(struct);
    if (bytes == null) {
      bytes = 0.0;
      for (Type field : struct.fields()) {
        bytes += roughBytes(field);
      }
      structBytes.put(struct, bytes);
    }
    return bytes;
  }

  private Type word() {
    if (lexer.accept("ptr")) {
      int space = addressSpace(0);
      if (lexer.is('*')) {
        throw lexer.error("'ptr*' is not a type; use 'ptr'");
      }
      return space == 0 ? Type.PTR : new Type.Pointer(space);
    }
    Type type = WORDS.get(lexer.text());
    if (type == null) {
      if (lexer.accept("target")) {
        return target();
      }
      type = integer(lexer.text());
    }
    lexer.advance();
    return type;
  }

  private Type integer(String word) {
    long bits = word.length() > 1 && word.charAt(0) == 'i' ? 0 : -1;
    for (int i = 1; i < word.length() && bits >= 0; i++) {
      int digit = Character.digit(word.charAt(i), 10);
      bits = digit < 0 ? -1 : Math.min(10 * bits + digit, Integer.MAX_VALUE);
    }
    if (bits < 0) {
      throw lexer.expected("a type");
    }
    if (bits == 0 || bits > Type.Int.MAX_BITS) {
      throw lexer.error("an integer must have between 1 and " + Type.Int.MAX_BITS + " bits");
    }
    return new Type.Int((int) bits);
  }

  private Type target() {
    lexer.expect('(');
    String name = lexer.string();
    List<Type> types = new ArrayList<>();
    List<Integer> integers = new ArrayList<>();
    while (lexer.accept(',')) {
      if (lexer.is(Lexer.Kind.INTEGER) || !integers.isEmpty()) {
        integers.add((int) lexer.number("a parameter", Integer.MAX_VALUE));
      } else {
        types.add(type());
      }
    }
    lexer.expect(')');
    return new Type.Target(name, types, integers);
  }

  private Type vector() {
    if (lexer.is("vscale")) {
      throw lexer.error("scalable vectors are not supported");
    }
    int offset = lexer.offset();
    int length = (int) lexer.number("the length of a vector", Limits.LANES);
    if (length == 0) {
      throw lexer.error(offset, "a vector needs at least one lane");
    }
    lexer.expect("x");
    offset = lexer.offset();
    Type element = type();
    if (!(element instanceof Type.Int
        || element instanceof Type.Floating
        || element instanceof Type.Pointer)) {
      throw lexer.error(offset, "a vector cannot hold '" + element + "'");
    }
    lexer.expect('>');
    return new Type.Vector(length, element);
  }

  private boolean startsStruct() {
    return lexer.is('{') || (lexer.is('<') && lexer.peek() == '{');
  }

  private Type struct(String name) {
    int offset = lexer.offset();
    boolean packed = lexer.accept('<');
    lexer.expect('{');
    List<Type> fields = new ArrayList<>();
    if (!lexer.is('}')) {
      do {
        fields.add(member());
      } while (lexer.accept(','));
    }
    lexer.expect('}');
    if (packed) {
      lexer.expect('>');
    }
    return bounded(new Type.Struct(name, fields, packed), offset);
  }

  private Type member() {
    int offset = lexer.offset();
    Type type = type();
    if (type instanceof Type.Special || type instanceof Type.Function) {
      throw lexer.error(offset, "a struct or an array cannot hold '" + type + "'");
    }
    return type;
  }

  private Type signature(Type result) {
    lexer.expect('(');
    List<Type> parameters = new ArrayList<>();
    boolean variadic = false;
    if (!lexer.is(')')) {
      do {
        variadic = lexer.accept("...");
        if (!variadic) {
          parameters.add(valueType());
        }
      } while (!variadic && lexer.accept(','));
    }
    lexer.expect(')');
    return new Type.Function(result, parameters, variadic);
  }

  private Named resolve(Name name) {
    Named found = named.get(name.text());
    if (found != null) {
      return found;
    }
    Integer definition = outline.types.get(name.text());
    if (definition == null) {
      throw lexer.error(name.offset(), "use of the undefined type '%" + name.text() + "'");
    }
    if (!inProgress.add(name.text())) {
      throw lexer.error(name.offset(), "the type '%" + name.text() + "' contains itself");
    }
    int resume = lexer.offset();
    int deepestOutside = deepest;
    deepest = depth;
    lexer.seek(definition);
    lexer.advance();
    lexer.expect('=');
    lexer.expect("type");
    Type type;
    if (lexer.accept("opaque")) {
      type = new Type.Opaque(name.text());
    } else {
      type = startsStruct() ? struct(name.text()) : valueType();
    }
    found = new Named(type, deepest - depth, lexer.offset());
    named.put(name.text(), found);
    deepest = deepestOutside;
    lexer.seek(resume);
    return found;
  }
}
