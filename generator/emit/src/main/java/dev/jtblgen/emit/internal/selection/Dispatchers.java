package dev.jtblgen.emit.internal.selection;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Runs;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** Adds the methods that choose which patterns to try, none of them too long for the JIT. */
final class Dispatchers {
  private static final int BYTES_FOR_A_CASE = 40;

  private record Case(String label, Attempt attempt) {}

  private final TypeSpec.Builder holder;

  Dispatchers(TypeSpec.Builder holder) {
    this.holder = holder;
  }

  static MethodSpec.Builder method(String name) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PRIVATE)
        .returns(RuntimeTypes.PATTERN_MATCH)
        .addParameter(RuntimeTypes.NODE, "root");
  }

  /** The first match of some attempts. Several get a method called {@code name}. */
  Attempt inTurn(String name, List<Attempt> attempts) {
    if (attempts.size() == 1) {
      return attempts.get(0);
    }
    List<List<Attempt>> runs =
        Runs.split(attempts, Attempt::name, Attempt::bytes, Runs.METHOD_BYTES);
    if (runs.size() == 1) {
      return finish(method(name), name, attempts);
    }
    return inTurn(
        name,
        runs.stream()
            .map(run -> inTurn(name + Runs.label(runs, run, each -> "_" + each.name()), run))
            .toList());
  }

  /** Ends a method with the first match of a few attempts. */
  Attempt finish(MethodSpec.Builder method, String name, List<Attempt> attempts) {
    if (attempts.isEmpty()) {
      method.addStatement("return null");
    } else {
      method.addStatement("$T best = $L", RuntimeTypes.PATTERN_MATCH, attempts.get(0).call());
      for (Attempt attempt : attempts.subList(1, attempts.size())) {
        method.addStatement("if (best == null) best = $L", attempt.call());
      }
      method.addStatement("return best");
    }
    holder.addMethod(method.build());
    return Attempt.calling(name);
  }

  /** A switch on a string, such as {@code root.name()}, with the attempts for each value. */
  Attempt switchOn(String name, String subject, SortedMap<String, List<Attempt>> attempts) {
    List<Case> cases = new ArrayList<>();
    attempts.forEach(
        (label, all) ->
            cases.add(new Case(label, inTurn(name + "Like_" + all.get(0).name(), all))));
    List<List<Case>> runs =
        Runs.split(
            cases,
            Case::label,
            each -> BYTES_FOR_A_CASE + each.attempt().bytes(),
            Runs.METHOD_BYTES);
    if (runs.size() == 1) {
      addSwitch(method(name), subject, cases);
      return Attempt.calling(name);
    }
    Function<Case, String> wordsOf = each -> "_" + each.attempt().name();
    MethodSpec.Builder entrance = method(name).addStatement("$T name = $L", String.class, subject);
    for (int index = 0; index < runs.size(); index++) {
      String part = name + Runs.label(runs, runs.get(index), wordsOf);
      if (index + 1 < runs.size()) {
        CodeBlock next = JavaText.string(runs.get(index + 1).get(0).label());
        entrance.addCode("if (name.compareTo($L) < 0) ", next);
      }
      entrance.addStatement("return $L(root, name)", part);
      addSwitch(method(part).addParameter(String.class, "name"), "name", runs.get(index));
    }
    holder.addMethod(entrance.build());
    return Attempt.calling(name);
  }

  private void addSwitch(MethodSpec.Builder method, String subject, List<Case> cases) {
    method.addCode("return switch ($L) {\n$>", subject);
    for (Case each : cases) {
      method.addStatement("case $L -> $L", JavaText.string(each.label()), each.attempt().call());
    }
    holder.addMethod(method.addStatement("default -> null").addCode("$<};\n").build());
  }
}
