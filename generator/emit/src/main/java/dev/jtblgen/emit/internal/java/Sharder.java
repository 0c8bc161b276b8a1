package dev.jtblgen.emit.internal.java;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;

/** Spreads the statements of one very long method over methods and classes that fit the JVM. */
public final class Sharder {
  /** At five constants for each 20 bytes of code, this keeps clear of a class's 65,535. */
  private static final int CLASS_BYTES = 150_000;

  /** A part that is loaded for one of its entries should take about a millisecond. */
  private static final int PART_BYTES = 48_000;

  /**
   * The least weight of a row. Even a short row has strings, which take time to load and room in
   * the constant pool.
   */
  private static final int LEAST_ROW_BYTES = 160;

  /**
   * The code for one record.
   *
   * @param name an identifier that no other entry has
   * @param bytes at least its size in bytecode
   */
  public record Entry(String name, CodeBlock code, int bytes) {}

  /** A call of the method that holds the entries from {@code firstName} on. */
  public record Call(String firstName, CodeBlock statement) {}

  private final String stem;
  private final List<ParameterSpec> parameters;
  private final UnaryOperator<CodeBlock> enclose;
  private final Function<List<Call>, CodeBlock> dispatch;
  private final int methodBytes;

  /**
   * Describes the method.
   *
   * @param enclose makes a method body of the code of some entries
   * @param dispatch makes a method body of calls
   */
  public Sharder(
      String stem,
      List<ParameterSpec> parameters,
      UnaryOperator<CodeBlock> enclose,
      Function<List<Call>, CodeBlock> dispatch) {
    this(stem, parameters, enclose, dispatch, Runs.METHOD_BYTES);
  }

  private Sharder(
      String stem,
      List<ParameterSpec> parameters,
      UnaryOperator<CodeBlock> enclose,
      Function<List<Call>, CodeBlock> dispatch,
      int methodBytes) {
    this.methodBytes = methodBytes;
    this.stem = stem;
    this.parameters = parameters;
    this.enclose = enclose;
    this.dispatch = dispatch;
  }

  /** Adds a public constant {@code TABLE}, which {@code entries} fill in through {@code table}. */
  public static void addTable(
      TargetTypes types,
      TypeSpec.Builder owner,
      ClassName type,
      String javadoc,
      List<Entry> entries) {
    List<MethodSpec> helpers = new ArrayList<>();
    owner.addField(
        FieldSpec.builder(type, "TABLE", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc(JavaText.comment(javadoc))
            .initializer("buildTable()")
            .build());
    owner.addMethod(
        MethodSpec.methodBuilder("buildTable")
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .returns(type)
            .addStatement("$1T table = new $1T()", type.nestedClass("Builder"))
            .addCode(filling(types, type, "define").spread(entries, owner, helpers))
            .addStatement("return table.build()")
            .build());
    owner.addMethods(helpers);
  }

  /**
   * As {@link #addTable}, but a large table is in classes that are loaded as they are needed. The
   * entries are in the order of their names, by which the table finds the class.
   *
   * @param heading the statements that come before the entries, and that no part holds
   */
  public static void addTableInParts(
      TargetTypes types,
      TypeSpec.Builder owner,
      ClassName type,
      String javadoc,
      List<Entry> heading,
      List<Entry> entries) {
    ToIntFunction<Entry> weight = entry -> Math.max(entry.bytes(), LEAST_ROW_BYTES);
    List<Entry> statements = new ArrayList<>();
    Set<String> taken = new HashSet<>(entries.stream().map(Entry::name).toList());
    heading.forEach(
        it ->
            statements.add(new Entry(Identifiers.claim(it.name(), taken), it.code(), it.bytes())));
    if (entries.stream().mapToLong(weight::applyAsInt).sum() <= CLASS_BYTES) {
      statements.addAll(entries);
      addTable(types, owner, type, javadoc, statements);
      return;
    }
    statements.add(new Entry("AllParts", CodeBlock.of("table.parts(new AllParts());\n"), 12));
    addTable(types, owner, type, javadoc, statements);
    Sharder parts = filling(types, type, "define");
    List<List<Entry>> runs = Runs.split(entries, Entry::name, weight, PART_BYTES);
    List<TypeSpec> classes = new ArrayList<>();
    List<Entry> offers = new ArrayList<>();
    for (List<Entry> run : runs) {
      String label = Runs.label(runs, run, Entry::name);
      String first = offers.isEmpty() ? "" : run.get(0).name();
      classes.add(parts.holder(label, run));
      CodeBlock offer = CodeBlock.of("if (table.wants($S)) $L.define(table);\n", first, label);
      offers.add(new Entry(first.isEmpty() ? label : first, offer, 14));
    }
    List<MethodSpec> helpers = new ArrayList<>();
    CodeBlock body = filling(types, type, "offer").overMethods(offers, helpers);
    owner
        .addType(
            TypeSpec.classBuilder("AllParts")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(type.nestedClass("Parts"))
                .addMethod(
                    Members.override("define", TypeName.VOID)
                        .addParameters(parts.parameters)
                        .addCode(body)
                        .build())
                .addMethods(helpers)
                .build())
        .addTypes(classes);
  }

  private static Sharder filling(TargetTypes types, ClassName table, String stem) {
    return sequence(
        types, stem, List.of(ParameterSpec.builder(table.nestedClass("Builder"), "table").build()));
  }

  /** For a method that fills a table, and so runs all its entries in order. */
  public static Sharder sequence(TargetTypes types, String stem, List<ParameterSpec> parameters) {
    return new Sharder(
        stem,
        parameters,
        code -> code,
        calls -> calls.stream().map(Call::statement).collect(CodeBlock.joining("")),
        types.tableMethodBytes());
  }

  /** Returns the method's body. What it calls goes into {@code helpers}, or into nested classes. */
  public CodeBlock spread(List<Entry> entries, TypeSpec.Builder owner, List<MethodSpec> helpers) {
    List<List<Entry>> classes = Runs.split(entries, Entry::name, Entry::bytes, CLASS_BYTES);
    if (classes.size() == 1) {
      return overMethods(entries, helpers);
    }
    List<Call> calls = new ArrayList<>();
    for (List<Entry> run : classes) {
      String first = run.get(0).name();
      String label = Runs.label(classes, run, Entry::name);
      owner.addType(holder(label, run));
      calls.add(call(first, label + "." + stem));
    }
    return dispatch.apply(calls);
  }

  private TypeSpec holder(String name, List<Entry> entries) {
    List<MethodSpec> methods = new ArrayList<>();
    MethodSpec entrance = method(stem, overMethods(entries, methods));
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .addMethod(entrance)
        .addMethods(methods)
        .build();
  }

  private CodeBlock overMethods(List<Entry> entries, List<MethodSpec> methods) {
    List<List<Entry>> runs = Runs.split(entries, Entry::name, Entry::bytes, methodBytes);
    if (runs.size() == 1) {
      return body(entries);
    }
    List<Call> calls = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (List<Entry> run : runs) {
      String first = run.get(0).name();
      String name =
          Identifiers.claim(Identifiers.of(stem + Runs.label(runs, run, Entry::name)), taken);
      methods.add(method(name, body(run)));
      calls.add(call(first, name));
    }
    return dispatch.apply(calls);
  }

  private CodeBlock body(List<Entry> entries) {
    CodeBlock.Builder code = CodeBlock.builder();
    entries.forEach(entry -> code.add(entry.code()));
    return enclose.apply(code.build());
  }

  private MethodSpec method(String name, CodeBlock body) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .addParameters(parameters)
        .addCode(body)
        .build();
  }

  private Call call(String firstName, String method) {
    String arguments = parameters.stream().map(ParameterSpec::name).collect(joining(", "));
    return new Call(firstName, CodeBlock.of("$L($L);\n", method, arguments));
  }

  /** One statement. */
  public static CodeBlock statement(CodeBlock expression) {
    return CodeBlock.builder().addStatement(expression).build();
  }
}
