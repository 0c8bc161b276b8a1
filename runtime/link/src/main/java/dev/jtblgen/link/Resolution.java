package dev.jtblgen.link;

import dev.jtblgen.link.LiveSections.Use;
import dev.jtblgen.mc.assembler.ObjectFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The files that make up a program, with every symbol that they need defined.
 *
 * @param entry not among the symbols if the option gives an address
 */
record Resolution(List<ObjectFile> files, SymbolTable symbols, Symbol entry, LiveSections live) {

  /** Loads the inputs, and then what the archives and the provider must add. */
  static Resolution of(
      ObjectFormat format, List<LinkInput> inputs, LinkOptions options, Diagnostics diagnostics)
      throws LinkException {
    var symbols = new SymbolTable(options.allowsDuplicates, diagnostics);
    var loader = new Loader(format, options, symbols, diagnostics);
    Symbol entry = entry(options.entry, symbols);
    // Each root has the words that say what needs it.
    Map<Symbol, String> roots = new LinkedHashMap<>();
    roots.put(entry, "at which the program starts");
    options.required.forEach(name -> roots.putIfAbsent(symbols.intern(name), "which -u asks for"));
    options.definitions.forEach(
        (name, text) ->
            assign(symbols.intern(name), text, symbols, diagnostics)
                .ifPresent(
                    base -> roots.putIfAbsent(base, "which the value of '" + name + "' needs")));
    roots.keySet().forEach(loader::need);
    loader.load(inputs, false);

    Set<Symbol> asked = new HashSet<>();
    while (true) {
      // A file that cannot be read would make its symbols look undefined.
      if (loader.hasFailed()) {
        diagnostics.check();
      }
      var live = new LiveSections(loader.files(), roots.keySet(), options);
      List<String> names = new ArrayList<>();
      for (Symbol symbol : live.undefined().keySet()) {
        if (asked.add(symbol)) {
          names.add(symbol.name);
        }
      }
      List<LinkInput> provided = names.isEmpty() ? List.of() : options.provider.provide(names);
      if (provided.isEmpty()) {
        live.undefined()
            .forEach((symbol, uses) -> diagnostics.error(() -> undefined(symbol, uses, roots)));
        diagnostics.check();
        return new Resolution(loader.files(), symbols, entry, live);
      }
      loader.load(provided, true);
    }
  }

  private static Symbol entry(String text, SymbolTable symbols) {
    Optional<Expression> number = Expression.parse(text).filter(value -> value.symbol().isEmpty());
    if (number.isEmpty()) {
      return symbols.intern(text);
    }
    var address = new Symbol(text);
    address.definition = new Definition.Assigned(null, number.get().offset());
    return address;
  }

  /** Defines a symbol as an option asks, and returns the symbol that its value needs. */
  private static Optional<Symbol> assign(
      Symbol symbol, String text, SymbolTable symbols, Diagnostics diagnostics) {
    Optional<Expression> value = Expression.parse(text);
    Symbol base =
        value
            .map(Expression::symbol)
            .filter(name -> !name.isEmpty())
            .map(symbols::intern)
            .orElse(null);
    if (value.isEmpty()) {
      diagnostics.error(
          "the value '%s' of '%s' is not a number, or a symbol plus or minus numbers"
              .formatted(text, symbol.name));
    }
    Symbol next = base;
    while (next != null && next != symbol) {
      next = next.definition instanceof Definition.Assigned assigned ? assigned.base() : null;
    }
    if (next != null) {
      diagnostics.error("the value of '" + symbol.name + "' depends on itself");
      base = null;
    }
    symbol.definition = new Definition.Assigned(base, value.map(Expression::offset).orElse(0L));
    return Optional.ofNullable(base);
  }

  private static String undefined(Symbol symbol, List<Use> uses, Map<Symbol, String> roots) {
    if (uses.isEmpty()) {
      return "undefined symbol '" + symbol.name + "', " + roots.get(symbol);
    }
    InputSection first = uses.get(0).section();
    List<String> others =
        uses.stream().map(use -> use.section().file.name).distinct().skip(1).toList();
    return "%s: undefined symbol '%s', used by %s%s%s"
        .formatted(
            first.file.name,
            symbol.name,
            first.describe(uses.get(0).offset()),
            others.isEmpty()
                ? ""
                : " and in " + String.join(", ", others.stream().limit(3).toList()),
            others.size() > 3 ? " and " + (others.size() - 3) + " more files" : "");
  }
}
