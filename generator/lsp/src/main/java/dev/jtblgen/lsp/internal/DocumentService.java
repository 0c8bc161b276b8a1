package dev.jtblgen.lsp.internal;

import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Hands each message about a document to the part that deals with it. */
final class DocumentService implements TextDocumentService {
  private final Session session;
  private final ClientCapabilities client;

  DocumentService(Session session, ClientCapabilities client) {
    this.session = session;
    this.client = client;
  }

  ServerCapabilities capabilities() {
    ServerCapabilities capabilities = new ServerCapabilities();
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    capabilities.setTextDocumentSync(sync);
    return capabilities;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    TextDocumentItem opened = params.getTextDocument();
    session.change(sources -> sources.with(opened.getUri(), opened.getVersion(), opened.getText()));
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    VersionedTextDocumentIdentifier id = params.getTextDocument();
    session.change(
        sources -> {
          for (TextDocumentContentChangeEvent change : params.getContentChanges()) {
            String text = sources.document(id.getUri()).orElseThrow().textAfter(change);
            sources = sources.with(id.getUri(), id.getVersion(), text);
          }
          return sources;
        });
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    session.change(sources -> sources);
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    session.change(sources -> sources.without(params.getTextDocument().getUri()));
  }
}
