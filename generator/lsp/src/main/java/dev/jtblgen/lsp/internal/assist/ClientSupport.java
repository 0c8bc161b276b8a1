package dev.jtblgen.lsp.internal.assist;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.FoldingRangeCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformationCapabilities;
import org.eclipse.lsp4j.SignatureHelpCapabilities;
import org.eclipse.lsp4j.SignatureInformationCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;

/** The editor's capabilities. One that the editor does not mention counts as absent. */
record ClientSupport(
    boolean snippets,
    boolean insertOrReplace,
    boolean markdownInCompletions,
    boolean markdownInSignatures,
    boolean labelOffsets,
    boolean symbolTree,
    int mostFoldingRanges) {

  static ClientSupport of(ClientCapabilities client) {
    Optional<TextDocumentClientCapabilities> text = Optional.ofNullable(client.getTextDocument());
    Optional<CompletionItemCapabilities> item =
        text.map(TextDocumentClientCapabilities::getCompletion)
            .map(CompletionCapabilities::getCompletionItem);
    Optional<SignatureInformationCapabilities> signature =
        text.map(TextDocumentClientCapabilities::getSignatureHelp)
            .map(SignatureHelpCapabilities::getSignatureInformation);
    return new ClientSupport(
        item.map(CompletionItemCapabilities::getSnippetSupport).orElse(false),
        item.map(CompletionItemCapabilities::getInsertReplaceSupport).orElse(false),
        hasMarkdown(item.map(CompletionItemCapabilities::getDocumentationFormat)),
        hasMarkdown(signature.map(SignatureInformationCapabilities::getDocumentationFormat)),
        signature
            .map(SignatureInformationCapabilities::getParameterInformation)
            .map(ParameterInformationCapabilities::getLabelOffsetSupport)
            .orElse(false),
        text.map(TextDocumentClientCapabilities::getDocumentSymbol)
            .map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport)
            .orElse(false),
        text.map(TextDocumentClientCapabilities::getFoldingRange)
            .map(FoldingRangeCapabilities::getRangeLimit)
            .filter(limit -> limit > 0)
            .orElse(Integer.MAX_VALUE));
  }

  private static boolean hasMarkdown(Optional<List<String>> formats) {
    return formats.orElse(List.of()).contains(MarkupKind.MARKDOWN);
  }
}
