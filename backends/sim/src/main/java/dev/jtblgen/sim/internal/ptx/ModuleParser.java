package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a module's header, variables and function signatures. */
final class ModuleParser {
  private static final Set<String> LINKAGES = Set.of(".visible", ".weak", ".common");
  private static final Set<String> TUNING = Set.of(".minnctapersm", ".maxnctapersm", ".maxnreg");
  private static final Set<String> BOUNDS =
      Set.of(".maxntid", ".reqntid", ".reqnctapercluster", ".maxclusterrank");
  private static final Set<String> LAUNCH_FLAGS = Set.of(".explicitcluster", ".blocksareclusters");

  private final Lexer lexer;
  private final Program program;
  private final StaticVariables variables;
  private final Scope globals = new Scope(null);
  private final Map<PtxFunction, Token> aliases = new LinkedHashMap<>();

  private ModuleParser(Source source, int dynamicSharedBytes) {
    lexer = new Lexer(source);
    program = new Program(Target.parse(lexer));
    variables = new StaticVariables(lexer, program, dynamicSharedBytes);
  }

  static Program parse(Source source, int dynamicSharedBytes) {
    return new ModuleParser(source, dynamicSharedBytes).module();
  }

  private Program module() {
    while (!lexer.at(Token.Kind.END)) {
      if (!lexer.skipAnnotation()) {
        statement();
      }
    }
    aliases.forEach(
        (alias, name) -> {
          PtxFunction.Body body = resolveFunction(name).body();
          if (body == null) {
            throw name.error("'" + name.text() + "' is not defined");
          }
          alias.define(name, body);
        });
    return program;
  }

  private void statement() {
    boolean external = lexer.accept(".extern");
    if (LINKAGES.contains(lexer.peek().text())) {
      Token linkage = lexer.next();
      if (linkage.is(".common") && !lexer.at(".global")) {
        throw linkage.error("only a variable in global memory can be .common");
      }
    }
    if (lexer.at(".entry") || lexer.at(".func")) {
      function(lexer.next().is(".entry"));
      return;
    }
    if (lexer.accept(".alias")) {
      PtxFunction alias = resolveFunction(lexer.expect(Token.Kind.NAME));
      lexer.expect(",");
      aliases.put(alias, lexer.expect(Token.Kind.NAME));
    } else {
      Declaration declaration = Declaration.parse(lexer);
      Space space = declaration.space();
      if (space == null || space == Space.PARAM) {
        throw declaration.name().error("jsim models registers and parameters only in functions");
      }
      variables.declare(declaration, space, external, globals);
      while (lexer.accept(",")) {
        variables.declare(declaration.another(lexer), space, external, globals);
      }
    }
    lexer.expect(";");
  }

  private PtxFunction resolveFunction(Token name) {
    if (globals.resolve(name) instanceof PtxFunction function) {
      return function;
    }
    throw name.error("'" + name.text() + "' is not a function");
  }

  private void function(boolean kernel) {
    if (lexer.accept(".attribute")) {
      Declaration.skipAttributes(lexer);
    }
    List<Declaration> results = kernel ? List.of() : parameterList(lexer);
    Token name = lexer.expect(Token.Kind.NAME);
    List<Declaration> parameters = parameterList(lexer);
    PtxFunction function;
    if (globals.findHere(name.text()) instanceof PtxFunction declared
        && declared.isKernel() == kernel) {
      function = declared;
    } else {
      function = program.addFunction(name, kernel);
      globals.declare(name, function);
    }
    attributes(function);
    if (lexer.accept(";")) {
      return;
    }
    Scope scope = new Scope(globals);
    BodyParser body = new BodyParser(lexer, program, variables);
    if (kernel) {
      parameters.forEach(parameter -> kernelParameter(function, parameter, scope));
    }
    function.define(
        name,
        new PtxFunction.Body(
            program.steps().size(),
            body.layout(),
            kernel ? List.of() : body.formals(parameters, scope),
            body.formals(results, scope)));
    body.parse(scope);
  }

  /** Reads a list of declarations in parentheses, if one is next. */
  static List<Declaration> parameterList(Lexer lexer) {
    if (!lexer.accept("(") || lexer.accept(")")) {
      return List.of();
    }
    List<Declaration> parameters = lexer.commaSeparated(() -> Declaration.parse(lexer));
    lexer.expect(")");
    return parameters;
  }

  private void kernelParameter(PtxFunction kernel, Declaration declaration, Scope scope) {
    if (declaration.space() != Space.PARAM) {
      throw declaration.name().error("a kernel's parameters must be in the .param space");
    }
    Region region = program.allocate(Space.PARAM, declaration, new byte[declaration.size()]);
    region.forbidStores("is a kernel parameter");
    OpaqueObject.Kind kind = declaration.opaqueType();
    if (kind == null) {
      scope.declare(declaration.name(), new Symbol.StaticVariable(Space.PARAM, region));
    } else {
      long handle = program.opaques().declare(kind, declaration, scope).handle();
      Bytes.write(region.bytes(), 0, Long.BYTES, handle);
    }
    kernel.kernelParameters().add(new PtxFunction.KernelParameter(declaration, region));
  }

  private void attributes(PtxFunction function) {
    while (lexer.at(Token.Kind.DIRECTIVE)) {
      if (lexer.skipAnnotation() || skipRegisterContract(lexer)) {
        continue;
      }
      Token directive = lexer.next();
      if (directive.is(".noreturn")) {
        function.forbidReturn();
      } else if (LAUNCH_FLAGS.contains(directive.text())) {
        function.bounds().add(new PtxFunction.Bound(directive, new Extent(1, 1, 1)));
      } else if (BOUNDS.contains(directive.text())) {
        function.bounds().add(new PtxFunction.Bound(directive, sizes()));
      } else if (TUNING.contains(directive.text())) {
        sizes();
      } else {
        throw directive.error("jsim does not model the directive '" + directive.text() + "'");
      }
    }
  }

  /** Skips a directive that says which registers a call preserves, if one is next. */
  static boolean skipRegisterContract(Lexer lexer) {
    if (!lexer.accept(".abi_preserve") && !lexer.accept(".abi_preserve_control")) {
      return false;
    }
    lexer.expect(Token.Kind.NUMBER);
    return true;
  }

  private Extent sizes() {
    List<Integer> sizes = lexer.commaSeparated(() -> new OperandParser(lexer).count(0, 1 << 20));
    sizes.addAll(List.of(1, 1));
    return new Extent(sizes.get(0), sizes.get(1), sizes.get(2));
  }
}
