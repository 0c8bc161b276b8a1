package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.assist.names.Names;
import dev.jtblgen.lsp.internal.assist.sketch.Caret;
import dev.jtblgen.lsp.internal.assist.sketch.Role;
import dev.jtblgen.lsp.internal.assist.sketch.Sketch;
import dev.jtblgen.lsp.internal.assist.sketch.Tokens;
import dev.jtblgen.lsp.internal.text.Positions;
import java.util.List;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionContext;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Answers the requests of this package for one editor. It keeps nothing between requests. */
public final class Assistant {
  private final ClientSupport client;

  public Assistant(ClientCapabilities capabilities) {
    this.client = ClientSupport.of(capabilities);
  }

  public static void advertise(ServerCapabilities capabilities) {
    capabilities.setCompletionProvider(
        new CompletionOptions(false, List.of(".", "!", "$", "\"", "/")));
    capabilities.setSignatureHelpProvider(
        new SignatureHelpOptions(List.of("<", "(", ","), List.of(">", ")", "=")));
    capabilities.setDocumentSymbolProvider(true);
    capabilities.setFoldingRangeProvider(true);
    capabilities.setSemanticTokensProvider(
        new SemanticTokensWithRegistrationOptions(Highlighting.legend(), true, true));
    capabilities.setInlayHintProvider(true);
  }

  public CompletionList complete(Query query, CompletionParams params) {
    Caret caret = caret(query, params.getPosition());
    Tokens tokens = caret.tokens();
    Positions positions = query.document().positions();
    if (tokens.isInTrivia(caret.offset()) || isFalseTrigger(params.getContext(), caret)) {
      return new CompletionList(List.of());
    } else if (caret.role() == Role.INCLUDE_PATH) {
      return IncludePaths.at(caret, query.newestAnalysis().root().folders(), query.bundledNames())
          .toList(positions, client, false);
    }
    Token following = tokens.kind(caret.token() + 1);
    boolean hasArguments =
        following == Token.LESS || (following == Token.LEFT_PAREN && caret.kind() == Token.BANG);
    return new Completion(caret, names(query, caret.sketch()))
        .candidates()
        .toList(positions, client, !hasArguments);
  }

  /**
   * Whether the editor asked because of a character that starts no completion here, such as the
   * slash of a comment, the closing quote of a string, or a dot in a range.
   */
  private static boolean isFalseTrigger(@Nullable CompletionContext context, Caret caret) {
    String trigger = context == null ? null : context.getTriggerCharacter();
    return trigger != null
        && "./\"".contains(trigger)
        && caret.role() != Role.MEMBER
        && caret.role() != Role.INCLUDE_PATH;
  }

  public @Nullable SignatureHelp signatureHelp(Query query, Position position) {
    Caret caret = caret(query, position);
    return new Signatures(names(query, caret.sketch()), client).at(caret);
  }

  public List<Either<SymbolInformation, DocumentSymbol>> outline(Query query) {
    return new Outline(query.document()).of(sketch(query).root(), client);
  }

  public List<FoldingRange> foldingRanges(Query query) {
    return Folding.of(sketch(query), client.mostFoldingRanges());
  }

  /** The tokens of a range, or with none those of the whole file. */
  public SemanticTokens semanticTokens(Query query, @Nullable Range range) {
    return Highlighting.in(
        spanOf(query, range), names(query, sketch(query)), query.document().positions());
  }

  public List<InlayHint> inlayHints(Query query, Range range) {
    return InlayHints.in(
        spanOf(query, range), names(query, sketch(query)), query.document().positions());
  }

  private static Span spanOf(Query query, @Nullable Range range) {
    SourceFile file = query.document().source();
    if (range == null) {
      return new Span(file, 0, file.length());
    }
    int start = query.document().positions().offsetOf(range.getStart());
    int end = query.document().positions().offsetOf(range.getEnd());
    return new Span(file, start, Math.max(start, end));
  }

  private static Caret caret(Query query, Position position) {
    return Caret.at(
        Tokens.of(query.document().source()), query.document().positions().offsetOf(position));
  }

  private static Sketch sketch(Query query) {
    return Sketch.of(query.document().source());
  }

  private static Names names(Query query, Sketch sketch) {
    return new Names(sketch, query.newestAnalysis().load());
  }
}
