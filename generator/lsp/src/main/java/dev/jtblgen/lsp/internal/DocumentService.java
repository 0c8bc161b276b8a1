package dev.jtblgen.lsp.internal;

import static java.util.Objects.requireNonNullElse;

import dev.jtblgen.lsp.internal.assist.Assistant;
import dev.jtblgen.lsp.internal.hover.Hovers;
import dev.jtblgen.lsp.internal.navigate.Navigator;
import dev.jtblgen.lsp.internal.rename.Renamer;
import dev.jtblgen.lsp.internal.report.Problems;
import dev.jtblgen.lsp.internal.text.Reformatting;
import dev.jtblgen.lsp.internal.workspace.Sources;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkOptions;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensRangeParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Hands each message about a document to the part that deals with it. */
final class DocumentService implements TextDocumentService {
  private final Session session;
  private final ClientCapabilities client;
  private final Assistant assistant;

  DocumentService(Session session, ClientCapabilities client) {
    this.session = session;
    this.client = client;
    this.assistant = new Assistant(client);
  }

  ServerCapabilities capabilities() {
    ServerCapabilities capabilities = new ServerCapabilities();
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    capabilities.setTextDocumentSync(sync);
    capabilities.setCodeActionProvider(new CodeActionOptions(List.of(CodeActionKind.QuickFix)));
    capabilities.setDocumentFormattingProvider(true);
    capabilities.setDocumentRangeFormattingProvider(true);
    Assistant.advertise(capabilities);
    capabilities.setDefinitionProvider(true);
    capabilities.setReferencesProvider(true);
    capabilities.setDocumentHighlightProvider(true);
    capabilities.setDocumentLinkProvider(new DocumentLinkOptions(false));
    capabilities.setHoverProvider(true);
    capabilities.setRenameProvider(Renamer.optionsFor(client));
    return capabilities;
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return session.answer(
        params.getTextDocument(),
        query -> Either.forLeft(Navigator.definition(query, params.getPosition())));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    return session.answer(params.getTextDocument(), query -> Navigator.references(query, params));
  }

  @Override
  public CompletableFuture<List<? extends DocumentHighlight>> documentHighlight(
      DocumentHighlightParams params) {
    return session.answer(
        params.getTextDocument(), query -> Navigator.highlights(query, params.getPosition()));
  }

  @Override
  public CompletableFuture<List<DocumentLink>> documentLink(DocumentLinkParams params) {
    return session.answer(params.getTextDocument(), Navigator::links);
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return session.answer(
        params.getTextDocument(), query -> Hovers.at(query, params.getPosition(), client));
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return session.answer(
        params.getTextDocument(), query -> Renamer.prepare(query, params.getPosition()));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return session.answer(
        params.getTextDocument(),
        query -> Renamer.rename(query, params.getPosition(), params.getNewName(), client));
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return session.answer(
        params.getTextDocument(), query -> Either.forRight(assistant.complete(query, params)));
  }

  @Override
  public CompletableFuture<SignatureHelp> signatureHelp(SignatureHelpParams params) {
    return session.answer(
        params.getTextDocument(), query -> assistant.signatureHelp(query, params.getPosition()));
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return session.answer(params.getTextDocument(), assistant::outline);
  }

  @Override
  public CompletableFuture<List<FoldingRange>> foldingRange(FoldingRangeRequestParams params) {
    return session.answer(params.getTextDocument(), assistant::foldingRanges);
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
    return session.answer(params.getTextDocument(), query -> assistant.semanticTokens(query, null));
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensRange(SemanticTokensRangeParams params) {
    return session.answer(
        params.getTextDocument(), query -> assistant.semanticTokens(query, params.getRange()));
  }

  @Override
  public CompletableFuture<List<InlayHint>> inlayHint(InlayHintParams params) {
    return session.answer(
        params.getTextDocument(), query -> assistant.inlayHints(query, params.getRange()));
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    TextDocumentItem opened = params.getTextDocument();
    session.changeFiles(
        sources -> sources.with(opened.getUri(), opened.getVersion(), opened.getText()));
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    VersionedTextDocumentIdentifier id = params.getTextDocument();
    session.change(
        sources ->
            sources
                .document(id.getUri())
                .map(open -> open.textAfter(params.getContentChanges()))
                .map(
                    text -> sources.with(id.getUri(), requireNonNullElse(id.getVersion(), 0), text))
                .orElse(sources));
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    List<String> only = params.getContext() == null ? null : params.getContext().getOnly();
    boolean isWanted = only == null || only.contains(CodeActionKind.QuickFix);
    return session.answer(
        params.getTextDocument(),
        query -> isWanted ? Problems.fixes(query, params.getRange()) : List.of());
  }

  @Override
  public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams params) {
    return session.answer(params.getTextDocument(), query -> Reformatting.of(query.document()));
  }

  @Override
  public CompletableFuture<List<? extends TextEdit>> rangeFormatting(
      DocumentRangeFormattingParams params) {
    return session.answer(
        params.getTextDocument(), query -> Reformatting.of(query.document(), params.getRange()));
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    session.changeFiles(Sources::refreshed);
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    session.change(sources -> sources.without(params.getTextDocument().getUri()));
  }
}
