package dev.jtblgen.link;

import dev.jtblgen.link.Archive.Member;
import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the inputs. All objects are entered before any archive is searched, and every archive is
 * searched for every symbol, so the order of the inputs matters only where two archives compete.
 */
final class Loader {
  /** A bound on sizes and alignments under which no sum of them overflows. */
  static final long MAX_SIZE = 1L << 40;

  private record Offer(Member member, boolean isProvided) {}

  private final ObjectFormat format;
  private final Map<String, String> listNames;
  private final SymbolTable symbols;
  private final Diagnostics diagnostics;
  private final List<ObjectFile> files = new ArrayList<>();
  private final Map<String, Offer> offers = new HashMap<>();
  private final Set<Member> taken = new HashSet<>();
  private final List<Symbol> needed = new ArrayList<>();
  private boolean hasFailed;

  Loader(ObjectFormat format, LinkOptions options, SymbolTable symbols, Diagnostics diagnostics) {
    this.format = format;
    this.listNames = options.listNames;
    this.symbols = symbols;
    this.diagnostics = diagnostics;
  }

  List<ObjectFile> files() {
    return files;
  }

  /** Whether some input could not be read. */
  boolean hasFailed() {
    return hasFailed;
  }

  /** Has the next {@link #load} search the archives for a symbol. */
  void need(Symbol symbol) {
    needed.add(symbol);
  }

  /** Enters some inputs, and then every member of an archive that is needed. */
  void load(List<LinkInput> inputs, boolean areProvided) {
    for (LinkInput input : inputs) {
      if (Archive.isArchive(input.contents())) {
        addArchive(input, areProvided);
      } else {
        addObject(input.name(), "", input.contents(), areProvided);
      }
    }
    // The list grows as members are taken, and is kept for the archives that a provider may bring.
    for (int i = 0; i < needed.size(); i++) {
      Symbol symbol = needed.get(i);
      Offer offer = offers.get(symbol.name);
      if (offer != null && improves(offer, symbol) && taken.add(offer.member())) {
        addObject(offer.member().name, symbol.name, offer.member().contents, offer.isProvided());
      }
    }
  }

  private static boolean improves(Offer offer, Symbol symbol) {
    return symbol.definition == null
        || (!offer.isProvided()
            && symbol.definition instanceof Definition.InFile in
            && in.strength() == Definition.Strength.PROVIDED);
  }

  private void addArchive(LinkInput input, boolean isProvided) {
    try {
      var archive = new Archive(input.name(), input.contents());
      if (input.isWhole()) {
        archive
            .members()
            .forEach(member -> addObject(member.name, "", member.contents, isProvided));
      } else {
        archive
            .definitions(diagnostics)
            .forEach((name, member) -> offers.putIfAbsent(name, new Offer(member, isProvided)));
      }
    } catch (MalformedObjectException e) {
      fail(input.name(), e);
    }
  }

  private void addObject(String name, String reason, Bytes contents, boolean isProvided) {
    try {
      var file =
          new ObjectFile(name, reason, format.admit(EhFrames.split(read(contents))), listNames);
      files.add(file);
      needed.addAll(symbols.add(file, isProvided));
    } catch (MalformedObjectException e) {
      fail(name, e);
    }
  }

  private void fail(String file, MalformedObjectException cause) {
    diagnostics.error(file + ": " + cause.getMessage());
    hasFailed = true;
  }

  private static ElfFile read(Bytes contents) throws MalformedObjectException {
    if (!ElfFile.isElf(contents)) {
      throw new MalformedObjectException(
          contents.startsWith("BC")
              ? "this is LLVM's bitcode, not an object; compile it without -flto"
              : "this is neither an ELF object nor an archive");
    }
    ElfFile file = ElfFile.read(contents);
    if (file.header().type() != ElfHeader.RELOCATABLE) {
      throw new MalformedObjectException(
          "this is an executable or a shared library; only objects and archives can be linked");
    }
    for (ElfSection section : file.sections()) {
      if (section.size() > MAX_SIZE || section.alignment() > MAX_SIZE) {
        throw new MalformedObjectException(
            "the size or the alignment of the section " + section.name() + " is over 2^40");
      }
    }
    for (ElfSymbol symbol : file.symbols()) {
      if (symbol.section() == ElfSymbol.COMMON
          && (Long.compareUnsigned(symbol.size() | symbol.value(), MAX_SIZE) > 0
              || Long.bitCount(symbol.value()) > 1)) {
        throw new MalformedObjectException(
            "the common symbol '" + symbol.name() + "' has an impossible size or alignment");
      }
    }
    return file;
  }
}
