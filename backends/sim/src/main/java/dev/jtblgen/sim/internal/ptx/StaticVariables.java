package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Region;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Lays out and initializes the variables whose address does not depend on a call. */
final class StaticVariables {
  /** One scalar of an initializer. Its value waits until the variable itself has an address. */
  private record Item(int offset, Supplier<Long> value) {}

  private static final int MAX_FAMILY = 10_000;

  private final Lexer lexer;
  private final OperandParser operands;
  private final Program program;
  private final Region dynamicShared;
  private final Set<Region> undefined = new HashSet<>();

  StaticVariables(Lexer lexer, Program program, int dynamicSharedBytes) {
    this.lexer = lexer;
    this.operands = new OperandParser(lexer);
    this.program = program;
    this.dynamicShared =
        program
            .space(Space.SHARED)
            .allocate("dynamic shared memory", new byte[dynamicSharedBytes], 1024);
  }

  /** Declares a variable, and reads its initializer if one follows. */
  void declare(Declaration declaration, Space space, boolean external, Scope scope) {
    OpaqueObject.Kind kind = declaration.opaqueType();
    if (kind != null) {
      SamplerFields.initialize(program.opaques().declare(kind, declaration, scope), lexer);
      return;
    }
    if (lexer.accept("<")) {
      int count = operands.count(0, MAX_FAMILY);
      lexer.expect(">");
      for (int i = 0; i < count; i++) {
        define(declaration.numbered(i), space, external, scope);
      }
    } else {
      define(declaration, space, external, scope);
    }
  }

  private void define(Declaration declaration, Space space, boolean external, Scope scope) {
    if (external && space == Space.SHARED && declaration.isOpen()) {
      scope.declare(declaration.name(), new Symbol.StaticVariable(space, dynamicShared));
      return;
    }
    List<Item> items = new ArrayList<>();
    int size = declaration.size();
    if (lexer.at("=")) {
      Token equals = lexer.next();
      if (external || (space != Space.GLOBAL && space != Space.CONST)) {
        throw equals.error("only a definition in global or constant memory has an initializer");
      }
      size = Math.max(size, initializer(declaration, 0, 0, scope, items));
    }
    Region region;
    if (scope.findHere(declaration.name().text()) instanceof Symbol.StaticVariable earlier
        && earlier.space() == space
        && earlier.region().size() == size
        && (external || undefined.remove(earlier.region()))) {
      if (external) {
        return;
      }
      region = earlier.region();
      region.allowAccess();
    } else {
      region = program.allocate(space, declaration, zeros(declaration, size));
      scope.declare(declaration.name(), new Symbol.StaticVariable(space, region));
    }
    for (Item item : items) {
      int width = Math.min(Long.BYTES, declaration.type().size());
      Bytes.write(region.bytes(), item.offset(), width, item.value().get());
    }
    if (external) {
      undefined.add(region);
      region.forbidAccess("is declared .extern and never defined");
    } else if (declaration.isTooLarge()) {
      region.forbidAccess("exceeds jsim's limit of " + Declaration.MAX_SIZE + " bytes");
    } else if (space == Space.CONST) {
      region.forbidStores("is constant");
    }
  }

  private static byte[] zeros(Declaration declaration, int size) {
    try {
      return new byte[size];
    } catch (OutOfMemoryError full) {
      throw declaration.name().error("the JVM has no memory left for " + declaration.quoted());
    }
  }

  /** Reads the part after this many subscripts, and returns the bytes that it covers. */
  private int initializer(
      Declaration declaration, int subscripts, int offset, Scope scope, List<Item> items) {
    int levels = declaration.dimensions().size() + (declaration.lanes() > 1 ? 1 : 0);
    if (subscripts == levels) {
      items.add(new Item(offset, scalar(declaration.type(), scope)));
      return declaration.type().size();
    }
    boolean open = subscripts == 0 && declaration.isOpen();
    int room = open ? Declaration.MAX_SIZE : declaration.sizeFrom(subscripts);
    int stride = declaration.sizeFrom(subscripts + 1);
    int covered = 0;
    lexer.expect("{");
    if (lexer.accept("}")) {
      return 0;
    }
    do {
      if (covered + stride > room || stride == 0) {
        throw lexer.peek().error("too many initializers for " + declaration.quoted());
      }
      initializer(declaration, subscripts + 1, offset + covered, scope, items);
      covered += stride;
    } while (lexer.accept(","));
    lexer.expect("}");
    return covered;
  }

  private Supplier<Long> scalar(Type type, Scope scope) {
    if (lexer.at(Token.Kind.NAME) && !lexer.at("WARP_SZ")) {
      return address(scope);
    }
    Operand.Literal literal = literal();
    boolean isHalf = type == Type.B16 && literal.type().isFloat();
    long value = literal.as(lexer.at("(") ? Type.U64 : isHalf ? Type.F16 : type);
    if (!lexer.accept("(")) {
      return () -> value;
    }
    // 0xFF00(name) picks one byte of an address.
    Supplier<Long> whole = lexer.at(Token.Kind.NAME) ? address(scope) : constant();
    lexer.expect(")");
    return () -> (whole.get() & value) >>> Long.numberOfTrailingZeros(value);
  }

  private Supplier<Long> constant() {
    long value = literal().as(Type.U64);
    return () -> value;
  }

  private Operand.Literal literal() {
    Token first = lexer.peek();
    if (operands.simple() instanceof Operand.Literal literal) {
      return literal;
    }
    throw first.unexpected("a constant");
  }

  private Supplier<Long> address(Scope scope) {
    Token first = lexer.expect(Token.Kind.NAME);
    boolean generic = first.is("generic") && lexer.accept("(");
    Token name = generic ? lexer.expect(Token.Kind.NAME) : first;
    if (generic) {
      lexer.expect(")");
    }
    long offset = operands.offset();
    return () -> {
      Symbol symbol = scope.resolve(name);
      if (symbol instanceof PtxFunction function) {
        return function.address() + offset;
      }
      if (!(symbol instanceof Symbol.StaticVariable variable)) {
        throw name.error("'" + name.text() + "' has no constant address");
      }
      long window = generic ? program.memories().window(variable.space()) : 0;
      return window + variable.region().base() + offset;
    };
  }
}
