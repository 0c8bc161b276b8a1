package dev.jtblgen.lang.internal.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.term.BitOf;
import dev.jtblgen.lang.internal.term.BitTerm;
import dev.jtblgen.lang.internal.term.BitsTerm;
import dev.jtblgen.lang.internal.term.DagTerm;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Expansion;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.Layout;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.TextSink;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.internal.text.JsonEscapes;
import dev.jtblgen.lang.source.Span;
import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the output of {@code llvm-tblgen --dump-json}: one line, with each object's keys in byte
 * order.
 */
public final class JsonPrinter {
  private static final String INSTANCES = "!instanceof";
  private static final String VERSION = "!tablegen_json_version";

  private final TextSink out;
  private final SourceMap sources;
  private final Map<Layout, int[]> slotsByName = new HashMap<>();

  public JsonPrinter(TextSink out, SourceMap sources) {
    this.out = out;
    this.sources = sources;
  }

  /** Takes both lists in name order. */
  public void print(List<Entity> classes, List<Entity> defs) {
    Map<String, @Nullable Entity> entries = new TreeMap<>();
    for (Entity def : defs) {
      entries.put(validUtf8(def.name), def);
    }
    entries.put(INSTANCES, null);
    entries.putIfAbsent(VERSION, null);
    char separator = '{';
    for (Map.Entry<String, @Nullable Entity> entry : entries.entrySet()) {
      key(separator, entry.getKey());
      separator = ',';
      Entity def = entry.getValue();
      if (def != null) {
        def(def);
      } else if (entry.getKey().equals(VERSION)) {
        out.add('1');
      } else {
        instances(classes, defs);
      }
    }
    out.add("}\n");
  }

  private void instances(List<Entity> classes, List<Entity> defs) {
    Map<Entity, List<String>> members = new LinkedHashMap<>();
    for (Entity parent : classes) {
      members.put(parent, new ArrayList<>());
    }
    for (Entity def : defs) {
      for (Entity parent : def.ancestry.superclasses()) {
        requireNonNull(members.get(parent)).add(def.name);
      }
    }
    char separator = '{';
    for (Map.Entry<Entity, List<String>> entry : members.entrySet()) {
      key(separator, entry.getKey().name);
      strings(entry.getValue());
      separator = ',';
    }
    out.add(members.isEmpty() ? "{}" : "}");
  }

  private void def(Entity def) {
    List<String> marked = new ArrayList<>();
    for (int i = 0; i < def.layout.size(); i++) {
      if (def.layout.slot(i).hasFieldKeyword()) {
        marked.add(def.layout.slot(i).name().text);
      }
    }
    List<String> places = new ArrayList<>(List.of(place(def.at)));
    for (Expansion step : Expansion.chain(def.expansion)) {
      if (step.kind() == Expansion.Kind.DEFM) {
        places.add(place(step.at()));
      }
    }
    List<String> superclasses = new ArrayList<>();
    for (Entity superclass : def.ancestry.superclasses()) {
      superclasses.add(superclass.name);
    }
    out.add("{\"!anonymous\":").add(def.isAnonymous ? "true" : "false").add(",\"!fields\":");
    strings(marked);
    out.add(",\"!locs\":");
    strings(places);
    out.add(",\"!name\":");
    string(def.name);
    out.add(",\"!superclasses\":");
    strings(superclasses);
    for (int slot : slotsByName.computeIfAbsent(def.layout, JsonPrinter::sortSlots)) {
      out.add(",\"").add(def.layout.slot(slot).name().text).add("\":");
      value(def.values[slot]);
    }
    out.add('}');
  }

  private static int[] sortSlots(Layout layout) {
    return IntStream.range(0, layout.size())
        .boxed()
        .sorted(Comparator.comparing(slot -> layout.slot(slot).name().text))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private String place(long at) {
    Span span = sources.span(at);
    String file = span.file().name();
    return ByteStrings.encode(
            file.substring(
                Math.max(file.lastIndexOf('/'), file.lastIndexOf(File.separatorChar)) + 1))
        + ":"
        + span.line();
  }

  private void value(Term term) {
    if (term instanceof UnsetTerm) {
      out.add("null");
    } else if (term instanceof BitTerm bit) {
      out.add(bit.isSet ? '1' : '0');
    } else if (term instanceof IntTerm number) {
      out.add(number.value);
    } else if (term instanceof StringTerm text) {
      string(text.bytes);
    } else if (term instanceof BitsTerm || term instanceof ListTerm) {
      Term[] elements = term instanceof BitsTerm bits ? bits.toArray() : ((ListTerm) term).parts;
      out.add('[');
      for (int i = 0; i < elements.length; i++) {
        out.add(i > 0 ? "," : "");
        value(elements[i]);
      }
      out.add(']');
    } else {
      object(term);
    }
  }

  private void object(Term term) {
    Variable variable = null;
    if (term instanceof DefTerm reference) {
      key('{', "def");
      string(reference.def.name);
      out.add(",\"kind\":\"def\"");
    } else if (term instanceof DagTerm dag) {
      dag(dag);
    } else if (term instanceof Variable whole) {
      variable = whole;
      out.add("{\"kind\":\"var\"");
    } else if (term instanceof BitOf bit && bit.source instanceof Variable source) {
      variable = source;
      out.add("{\"index\":").add(bit.index).add(",\"kind\":\"varbit\"");
    } else {
      out.add("{\"kind\":\"complex\"");
    }
    key(',', "printable");
    string(term instanceof DefTerm reference ? reference.def.name : term.toString());
    if (variable != null) {
      key(',', "var");
      string(variable.name.text);
    }
    out.add('}');
  }

  private void dag(DagTerm dag) {
    out.add("{\"args\":[");
    for (int i = 1; i < dag.parts.length; i++) {
      out.add(i > 1 ? ",[" : "[");
      value(dag.parts[i]);
      String name = dag.names[i];
      out.add(',');
      value(name == null ? UnsetTerm.INSTANCE : StringTerm.of(name));
      out.add(']');
    }
    out.add("],\"kind\":\"dag\"");
    String name = dag.names[0];
    if (name != null) {
      key(',', "name");
      string(name);
    }
    key(',', "operator");
    value(dag.operator());
  }

  private void key(char before, String name) {
    out.add(before);
    string(name);
    out.add(':');
  }

  private void strings(List<String> all) {
    out.add('[');
    for (int i = 0; i < all.size(); i++) {
      out.add(i > 0 ? "," : "");
      string(all.get(i));
    }
    out.add(']');
  }

  private void string(String raw) {
    out.add(JsonEscapes.BYTES.quote(validUtf8(raw)));
  }

  /** Replaces what is not UTF-8 with U+FFFD. */
  private static String validUtf8(String bytes) {
    return ByteStrings.isAscii(bytes)
        ? bytes
        : ByteStrings.encode(new String(bytes.getBytes(ISO_8859_1), UTF_8));
  }
}
