package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.internal.eval.Reporter;
import dev.jtblgen.lang.internal.eval.Speculation;
import dev.jtblgen.lang.internal.eval.World;
import dev.jtblgen.lang.internal.syntax.IncludeSearch;
import dev.jtblgen.lang.internal.syntax.Parser;
import dev.jtblgen.lang.internal.syntax.ReadAhead;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Term;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of reading a description.
 *
 * @param classes by name, as bytes
 * @param defs by name, as bytes
 */
public record Load(
    Map<String, Entity> classes,
    Map<String, Entity> defs,
    Map<String, Term> globals,
    Symbols symbols,
    SourceMap sources,
    List<Diagnostic> diagnostics,
    @Nullable Index index) {

  /** A load that failed before it had any text. */
  public static Load failed(Diagnostic error) {
    return new Load(
        Map.of(), Map.of(), Map.of(), new Symbols(), new SourceMap(), List.of(error), null);
  }

  /** Reads a description. It needs a {@code DeepStack}. */
  public static Load of(
      IncludeSearch.Found root, IncludeSearch search, List<String> macros, boolean isIndexed) {
    try {
      return attempt(root, search, macros, isIndexed, new Speculation(false));
    } catch (Speculation.Restart restart) {
      return attempt(root, search, macros, isIndexed, new Speculation(true));
    }
  }

  private static Load attempt(
      IncludeSearch.Found root,
      IncludeSearch search,
      List<String> macros,
      boolean isIndexed,
      Speculation speculation) {
    SourceMap sources = new SourceMap();
    Symbols symbols = new Symbols();
    Reporter reporter = new Reporter(sources);
    World world = new World(symbols, reporter, speculation);
    Parser parser = new Parser(root, search, macros, sources, symbols);
    Context context = new Context(world);
    Indexer indexer = isIndexed ? Indexer.observe(context) : null;
    String problem;
    long at = Place.NONE;
    try {
      run(parser, context);
      return new Load(
          world.classes,
          world.defs,
          world.globals,
          symbols,
          sources,
          reporter.diagnostics(),
          indexer == null ? null : indexer.finish(parser.macroMentions()));
    } catch (Limit.Exceeded exceeded) {
      if (exceeded.limit != Limit.ERRORS) {
        speculation.retryIfGuessing();
      }
      problem =
          exceeded.limit == Limit.ERRORS
              ? "stopping here, after " + Limit.ERRORS.most + " errors"
              : exceeded.limit.message();
      at = exceeded.at;
    } catch (StackOverflowError overflow) {
      speculation.retryIfGuessing();
      problem = "this is nested too deeply to evaluate";
    } catch (OutOfMemoryError exhausted) {
      indexer = null;
      context.release();
      problem = "this needs more memory than the JVM may use";
    }
    long statementAt = world.statementAt != Place.NONE ? world.statementAt : parser.place();
    Diagnostic error =
        Diagnostic.error("limit", sources.span(at == Place.NONE ? statementAt : at), problem);
    boolean isElsewhere = at != Place.NONE && !sources.onSameLine(at, statementAt);
    reporter
        .diagnostics()
        .add(
            isElsewhere
                ? error.withNote(sources.span(statementAt), "while evaluating this")
                : error);
    return new Load(
        Map.of(),
        Map.of(),
        Map.of(),
        symbols,
        sources,
        reporter.diagnostics(),
        indexer == null ? null : indexer.finish(parser.macroMentions()));
  }

  private static void run(Parser parser, Context context) {
    World world = context.world;
    Statements statements = new Statements(context);
    try (ReadAhead reader = new ReadAhead(parser, world.reporter.sources)) {
      for (ReadAhead.Parsed next = reader.next();
          !next.statements().isEmpty();
          next = reader.next()) {
        world.sourceBytes = next.sourceBytes();
        for (Statement statement : next.statements()) {
          statements.run(statement);
        }
      }
    }
    statements.finish();
  }
}
