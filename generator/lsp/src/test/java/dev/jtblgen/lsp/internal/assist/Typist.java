package dev.jtblgen.lsp.internal.assist;

import dev.jtblgen.lsp.internal.Editor;
import dev.jtblgen.lsp.internal.analysis.Query;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensRangeParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/**
 * Types into a file that includes {@link #BASE}. The requests go to an {@link Assistant} with an
 * analysis from before the typing, unless a test asks for a new one.
 */
final class Typist implements AutoCloseable {
  static final String FILE = "main.td";
  static final String INCLUDE = "include \"base.td\"\n";

  static final String BASE =
      """
      // A register of the machine.
      class Reg<int number, string name = "r"> {
        // The number in an encoding.
        int Number = number;
        string Name = name;
        list<Reg> Aliases = [];
      }
      class Wide<int number> : Reg<number> { Reg Low = ?; }
      class Unit { int Latency = 1; }
      class SDPatternOperator;
      class Op<string mnemonic,  // As the assembler spells it.
               list<Reg> uses = [], Unit unit = ?, bit commutes = false> {
        string Mnemonic = mnemonic;
        list<Reg> Uses = uses;
        Unit Runs = unit;
        bit isBranch = commutes;
        dag Operands = (? ?:$left, ?:$right);
        bits<8> Inst = 0;
      }
      // Two forms.
      multiclass Forms<string stem, int cost = 1> {
        def _rr : Op<stem>;
        def _unit : Unit { let Latency = cost; }
      }
      def ins;
      def plus : SDPatternOperator;
      def ALU : Unit;  // Adds.
      foreach i = 0...1 in def R#i : Reg<i>;
      def W0 : Wide<0>;
      defm ADD : Forms<"add">;
      defvar Zero = R0;
      deftype Regs = list<Reg>;
      defset list<Unit> Units = { def FPU : Unit; }
      foreach i = [1] in { defvar hidden = i; }
      """;

  private static final String EVERYTHING =
      """
      {"textDocument": {
        "completion": {"completionItem": {"snippetSupport": true, "insertReplaceSupport": true,
                                          "documentationFormat": ["markdown"]}},
        "signatureHelp": {"signatureInformation": {"documentationFormat": ["markdown"],
                          "parameterInformation": {"labelOffsetSupport": true}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}}
      """;

  final Editor editor;

  Typist(Path folder) {
    this(folder, "{}");
  }

  Typist(Path folder, String capabilities) {
    editor =
        new Editor(
            folder,
            new MessageJsonHandler(Map.of())
                .getGson()
                .fromJson(capabilities, ClientCapabilities.class));
    editor.write("base.td", BASE).open(FILE, INCLUDE);
    analyse();
  }

  /** With an editor that can show everything. */
  static Typist rich(Path folder) {
    return new Typist(folder, EVERYTHING);
  }

  /** Replaces what follows the include. */
  Typist type(String marked) {
    editor.change(FILE, INCLUDE + marked);
    return this;
  }

  Typist analyse() {
    editor.ask(FILE, Query::analysis);
    return this;
  }

  CompletionList complete() {
    return complete(editor.mark(FILE));
  }

  CompletionList complete(Position at) {
    return editor.service().completion(new CompletionParams(editor.id(FILE), at)).join().getRight();
  }

  @Nullable SignatureHelp signature(Position at) {
    return editor.service().signatureHelp(new SignatureHelpParams(editor.id(FILE), at)).join();
  }

  List<Either<SymbolInformation, DocumentSymbol>> outline() {
    return editor.service().documentSymbol(new DocumentSymbolParams(editor.id(FILE))).join();
  }

  List<FoldingRange> folds() {
    return editor.service().foldingRange(new FoldingRangeRequestParams(editor.id(FILE))).join();
  }

  List<InlayHint> hints(Range range) {
    return editor.service().inlayHint(new InlayHintParams(editor.id(FILE), range)).join();
  }

  /** A semantic token. */
  record Colour(Range range, String type, boolean declares) {}

  List<Colour> colours() {
    return decode(
        editor
            .service()
            .semanticTokensFull(new SemanticTokensParams(editor.id(FILE)))
            .join()
            .getData());
  }

  List<Colour> colours(Range range) {
    SemanticTokensRangeParams params = new SemanticTokensRangeParams(editor.id(FILE), range);
    return decode(editor.service().semanticTokensRange(params).join().getData());
  }

  private static List<Colour> decode(List<Integer> data) {
    List<String> types = Highlighting.legend().getTokenTypes();
    List<Colour> colours = new ArrayList<>();
    int line = 0;
    int column = 0;
    for (int at = 0; at < data.size(); at += 5) {
      line += data.get(at);
      column = data.get(at + 1) + (data.get(at) == 0 ? column : 0);
      Range range =
          new Range(new Position(line, column), new Position(line, column + data.get(at + 2)));
      colours.add(new Colour(range, types.get(data.get(at + 3)), data.get(at + 4) != 0));
    }
    return colours;
  }

  List<String> lines() {
    return List.of(editor.text(FILE).split("\r\n|\r|\n", -1));
  }

  @Override
  public void close() {
    editor.close();
  }
}
