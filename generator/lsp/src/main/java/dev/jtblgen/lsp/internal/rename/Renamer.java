package dev.jtblgen.lsp.internal.rename;

import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lsp.internal.analysis.Query;
import dev.jtblgen.lsp.internal.navigate.Cursor;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.jspecify.annotations.Nullable;

/** Answers the protocol's requests about a rename. */
public final class Renamer {
  private Renamer() {}

  /** The protocol allows options only if the editor supports {@code prepareRename}. */
  public static Either<Boolean, RenameOptions> optionsFor(ClientCapabilities client) {
    boolean prepares =
        Optional.ofNullable(client.getTextDocument())
            .map(TextDocumentClientCapabilities::getRename)
            .map(RenameCapabilities::getPrepareSupport)
            .orElse(false);
    return prepares ? Either.forRight(new RenameOptions(true)) : Either.forLeft(true);
  }

  /** The name that a rename would change; null where none stands. */
  public static @Nullable Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior> prepare(
      Query query, Position position) {
    Span word = subjectAt(query, position).map(Subject::word).orElse(null);
    return word == null
        ? null
        : Either3.forSecond(new PrepareRenameResult(query.locator().rangeOf(word), word.text()));
  }

  /** The edits; null where no name stands. */
  public static @Nullable WorkspaceEdit rename(
      Query query, Position position, String newName, ClientCapabilities client) {
    Subject.Choice choice = subjectAt(query, position).map(it -> it.choose(newName)).orElse(null);
    if (choice == null) {
      return null;
    }
    Edits edits = new Edits(choice.word().text(), choice.replacement(), query.locator());
    if (!edits.from.equals(edits.to)) {
      edits.add(choice.word().file(), choice.word().start());
      edits = CheckedRename.complete(query, edits);
    }
    return edits.forEditor(takesVersions(client));
  }

  private static Optional<Subject> subjectAt(Query query, Position position) {
    return Cursor.of(query, position).flatMap(cursor -> Subject.at(cursor, query.locator()));
  }

  private static boolean takesVersions(ClientCapabilities client) {
    return Optional.ofNullable(client.getWorkspace())
        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
        .map(WorkspaceEditCapabilities::getDocumentChanges)
        .orElse(false);
  }
}
