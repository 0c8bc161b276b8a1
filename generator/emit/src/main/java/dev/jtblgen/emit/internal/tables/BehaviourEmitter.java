package dev.jtblgen.emit.internal.tables;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.Runs;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.behaviour.BehaviourModel;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes the table of what the instructions do, which only a simulator or a proof loads. */
public final class BehaviourEmitter {
  private static final String PACKAGE = "dev.jtblgen.mc.behaviour";
  private static final int ROW_WIDTH = 100;

  private final List<Sharder.Entry> entries = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  private BehaviourEmitter() {}

  public static TypeSpec emit(BehaviourModel model, TargetTypes types) {
    BehaviourEmitter emitter = new BehaviourEmitter();
    model.rows().forEach(row -> emitter.names.add(row.opcode()));
    emitter.state(model.state());
    model.meanings().forEach((name, value) -> emitter.add(name, "meaning", name, value));
    model.rows().forEach(emitter::row);
    TypeSpec.Builder type =
        Members.hiddenClass(
            types.named("Behaviours"), "What the instructions of " + types.target() + " do.");
    Sharder.addTable(
        types,
        type,
        ClassName.get(PACKAGE, "BehaviourTable"),
        "The state and the steps.",
        emitter.entries);
    return type.addMethod(Members.privateConstructor()).build();
  }

  /** The method of the tables that gives the behaviours. */
  static MethodSpec getter(TargetTypes types) {
    return Members.override(
            "behaviours", RuntimeTypes.optionalOf(ClassName.get(PACKAGE, "Behaviours")))
        .addStatement(
            "return $T.of($T.TABLE.bind(registers(), instructions()))",
            Optional.class,
            types.named("Behaviours"))
        .build();
  }

  private void state(BehaviourModel.State state) {
    add("Memory", "memory", state.addressBits(), state.pointerBits(), state.isBigEndian());
    SortedMap<Integer, List<String>> byWidth = new TreeMap<>();
    for (BehaviourModel.Storage each : state.registers()) {
      byWidth.computeIfAbsent(each.bits(), key -> new ArrayList<>()).add(each.name());
    }
    byWidth.forEach(
        (bits, all) ->
            Runs.split(all, name -> name, name -> name.length() + 1, ROW_WIDTH)
                .forEach(run -> add(run.get(0), "registers", bits, String.join(" ", run))));
    for (BehaviourModel.Storage each : state.registers()) {
      if (!each.parts().isEmpty()) {
        String parts =
            each.parts().stream()
                .map(it -> it.register() + "@" + it.offset())
                .collect(joining(" "));
        add(each.name(), "parts", each.name(), parts);
      }
    }
    state.constants().forEach((register, value) -> add(register, "constant", register, value));
    state
        .programCounter()
        .ifPresent(it -> add(it.register(), "programCounter", it.register(), it.ahead()));
    for (BehaviourModel.Mapping each : state.mappings()) {
      add("InMemory", "inMemory", each.space(), each.address(), String.join(" ", each.registers()));
    }
    state.widenedClasses().forEach(name -> add(name, "widensFloats", name));
  }

  private void row(BehaviourModel.Row row) {
    String opcode = row.opcode();
    StringBuilder code = new StringBuilder();
    if (row.steps().isPresent()) {
      List<String> steps = row.steps().get();
      String start = steps.size() > 1 ? ",\n    " : ", ";
      code.append(row.isFromPattern() ? "table.matches(" : "table.does(")
          .append(JavaText.quoted(opcode));
      steps.forEach(step -> code.append(start).append(JavaText.quoted(step)));
      code.append(");\n");
    }
    row.whyUnknown().ifPresent(why -> code.append(call("unknown", opcode, why)));
    if (row.cycles() != 1 || row.cyclesIfTaken() != 1) {
      code.append(call("cycles", opcode, row.cycles(), row.cyclesIfTaken()));
    }
    if (!code.isEmpty()) {
      int bytes = 48 + 8 * row.steps().map(List::size).orElse(0);
      entries.add(new Sharder.Entry(opcode, CodeBlock.of("$L", code), bytes));
    }
  }

  private void add(String subject, String method, Object... arguments) {
    String name = Identifiers.claim(Identifiers.of(subject), names);
    entries.add(new Sharder.Entry(name, CodeBlock.of("$L", call(method, arguments)), 20));
  }

  private static String call(String method, Object... arguments) {
    List<String> texts = new ArrayList<>();
    for (Object each : arguments) {
      texts.add(
          each instanceof String text
              ? JavaText.quoted(text)
              : each instanceof Number number
                  ? JavaText.literal(number.longValue())
                  : each.toString());
    }
    return "table." + method + "(" + String.join(", ", texts) + ");\n";
  }
}
