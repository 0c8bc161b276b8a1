package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DocsActionTest {
  private static final String TARGET =
      """
      include "llvm/Target/Target.td"
      def F : SubtargetFeature<"f", "HasF", "true", "</script><img src=x>">;
      def HasF : Predicate<"subtarget.hasF()">;
      def : Processor<"with", NoItineraries, [F]>; def : Processor<"without", NoItineraries, []>;
      def R : Register<"r">;
      def GPR : RegisterClass<"T", [i32], 32, (add R)>;
      class I<string s> : Instruction { let OutOperandList = (outs); let InOperandList = (ins GPR:$a); let AsmString = s # " $a"; }
      def Odd : I<"<img src=x>">, Requires<[HasF]> { bits<4> a; bits<40> Inst; let Inst{39-34} = 1; let Inst{33-30} = a; let Inst{29-0} = 0; }
      foreach n = 1...19999 in def I#n : I<"op"#n>;
      def T : Target;
      """;

  /** Acts as a reader, and leaves what it saw as the page's only text. */
  private static final String READER =
      """
      <script>
      const seen = [];
      const all = selector => [...document.querySelectorAll(selector)].map(it => it.textContent).join("|");
      const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
      const type = text => { document.activeElement.value = text; document.activeElement.dispatchEvent(new Event("input")); };
      const visit = hash => { location.hash = hash; dispatchEvent(new Event("hashchange")); };
      seen.push(all("#count"), all("h2"), all(".row[aria-selected=true] b"), document.querySelectorAll(".row").length < 50);
      seen.push(all(".syntax") === "<img src=x> $a", all(".field .box"), all("#detail .chips a"), document.images.length);
      press("/");
      type("OP1234");
      seen.push(all("#count"), all("h2"));
      press("ArrowDown");
      seen.push(all("h2"), location.hash);
      visit("#instructions?cpu=without");
      seen.push(all("#count"));
      visit("#registers/R");
      seen.push(all("#detail a"));
      visit("#processors");
      seen.push(all(".matrix td").replace("\\u25CF", "x"), document.images.length);
      document.body.textContent = "SAW " + seen.join("; ");
      </script>
      """;

  @TempDir Path folder;

  @Test
  void twentyThousandInstructionsCanBeReadInABrowser() throws IOException {
    Path browser = Oracles.program("chromium");
    Ran.output("--gen-docs", "-o", folder, Ran.write(folder.resolve("T.td"), TARGET));
    Path page = folder.resolve("index.html");
    Files.writeString(page, Files.readString(page).replace("</body>", READER + "</body>"));
    String document =
        Oracles.run(
                browser,
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri() + "#instructions/Odd")
            .output();
    assertThat(document)
        .contains(
            "SAW 20000 in all; Odd; Odd; true; true; a[3:2]|a[1:0]; with; 0; 11 of 20000; I1234; I12340;"
                + " #instructions/I12340?q=OP1234; 19999 of 20000; GPR; x|; 0");
  }

  @Test
  void itReplacesOnlyWhatItWrote() throws IOException {
    Path description = Ran.write(folder.resolve("T.td"), TARGET.replace("19999", "1"));
    Ran.output("--gen-docs", "-o", folder, description);
    Ran.output("--gen-docs", "-o", folder, description);
    Path page = Ran.write(folder.resolve("index.html"), "mine");
    assertThat(Ran.jtblgen("--gen-docs", "-o", folder, description).errors())
        .contains("is in the way");
    assertThat(Files.readString(page)).isEqualTo("mine");
    assertThat(Ran.jtblgen("--gen-docs", "-o", folder).errors()).contains("[no-target]");
  }
}
