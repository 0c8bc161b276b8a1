package dev.jtblgen.emit.internal.search;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.search.SearchModel;
import dev.jtblgen.model.internal.search.SearchModel.Cell;
import dev.jtblgen.model.internal.search.SearchModel.Column;
import dev.jtblgen.model.internal.search.SearchModel.Lookup;
import dev.jtblgen.model.internal.search.SearchModel.Row;
import dev.jtblgen.model.internal.search.SearchModel.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * Writes a class for each table. The rows and each index are in nested classes of their own, so the
 * JVM builds each when it is first used.
 */
public final class SearchEmitter {
  private static final ClassName INDEX = ClassName.get("dev.jtblgen.mc.search", "Index");
  private static final int ROW_BYTES = 16;

  /**
   * An overestimate of a value's code, since a name also adds three entries to the constant pool.
   */
  private static final int VALUE_BYTES = 12;

  private final Table table;
  private final TargetTypes types;
  private final ClassName name;
  private final ClassName row;
  private final Set<String> typeNames;

  private SearchEmitter(Table table, TargetTypes types) {
    this.table = table;
    this.types = types;
    this.name = types.enumeration(table.name());
    this.row = name.nestedClass(table.rowType());
    this.typeNames = new HashSet<>(List.of(table.name(), table.rowType(), "Rows"));
  }

  public static List<TypeSpec> emit(SearchModel model, String packageName) {
    TargetTypes types = new TargetTypes(packageName, model.target(), false);
    List<TypeSpec> files = new ArrayList<>();
    model.enumerations().forEach(each -> files.addAll(ValueEnumEmitter.emit(each, types)));
    model.tables().forEach(each -> files.add(new SearchEmitter(each, types).emit()));
    return files;
  }

  private TypeSpec emit() {
    TypeSpec.Builder type =
        Members.finalClass(name, table.description())
            .addMethod(Members.privateConstructor())
            .addType(rowRecord())
            .addMethod(
                MethodSpec.methodBuilder("rows")
                    .addJavadoc("Every row, in the table's order.\n")
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                    .returns(RuntimeTypes.listOf(row))
                    .addStatement("return Rows.ALL")
                    .build());
    table.lookups().forEach(lookup -> addLookup(type, lookup));
    return type.addType(rows()).build();
  }

  private TypeSpec rowRecord() {
    return TypeSpec.recordBuilder(row)
        .addJavadoc("One row.\n")
        .addModifiers(Modifier.PUBLIC)
        .recordConstructor(
            MethodSpec.constructorBuilder().addParameters(parameters(table.columns())).build())
        .build();
  }

  private List<ParameterSpec> parameters(List<Column> columns) {
    return columns.stream()
        .map(it -> ParameterSpec.builder(typeOf(it), it.name()).build())
        .toList();
  }

  private void addLookup(TypeSpec.Builder owner, Lookup lookup) {
    String holder = Identifiers.claim(Identifiers.type(lookup.name()) + "Index", typeNames);
    TypeName found = lookup.result().map(this::typeOf).orElse(row);
    owner.addMethod(
        MethodSpec.methodBuilder(lookup.name())
            .addJavadoc(JavaText.comment(describe(lookup)))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(lookup.isRange() ? RuntimeTypes.listOf(found) : RuntimeTypes.optionalOf(found))
            .addParameters(parameters(lookup.key()))
            .addStatement(
                "return $L.INDEX.$L($L)$L",
                holder,
                lookup.isRange() ? "all" : "first",
                key(lookup, "$L"),
                lookup
                    .result()
                    .map(column -> CodeBlock.of(".map($T::$L)", row, column.name()))
                    .orElse(CodeBlock.of("")))
            .build());
    owner.addType(
        holder(holder)
            .addField(
                FieldSpec.builder(
                        ParameterizedTypeName.get(INDEX, row),
                        "INDEX",
                        Modifier.STATIC,
                        Modifier.FINAL)
                    .initializer("new $T<>(rows(), row -> $L)", INDEX, key(lookup, "row.$L()"))
                    .build())
            .build());
  }

  private static String describe(Lookup lookup) {
    if (lookup.result().isPresent()) {
      return "The related instruction, if there is one.";
    }
    boolean hasText = lookup.key().stream().anyMatch(it -> it.kind() == SearchModel.Kind.TEXT);
    return (lookup.isRange() ? "The rows" : "The first row")
        + " with this "
        + lookup.key().stream().map(Column::name).collect(joining(" and "))
        + (hasText ? ", ignoring case." : ".");
  }

  /** The key of a lookup; {@code format} makes a column's value of its name. */
  private static CodeBlock key(Lookup lookup, String format) {
    List<CodeBlock> parts = new ArrayList<>();
    for (Column column : lookup.key()) {
      CodeBlock value = CodeBlock.of(format, column.name());
      parts.add(
          switch (column.kind()) {
            case TEXT -> CodeBlock.of("$T.ignoringCase($L)", INDEX, value);
            // Two constants with one value are one key.
            case ENUM -> CodeBlock.of("$L.value()", value);
            default -> value;
          });
    }
    return parts.size() == 1
        ? parts.get(0)
        : CodeBlock.of("$T.of($L)", List.class, CodeBlock.join(parts, ", "));
  }

  private TypeSpec rows() {
    TypeName list = RuntimeTypes.listOf(row);
    TypeSpec.Builder type =
        holder("Rows")
            .addField(
                FieldSpec.builder(list, "ALL", Modifier.STATIC, Modifier.FINAL)
                    .initializer("build()")
                    .build());
    Sharder sharder =
        new Sharder(
            "add",
            List.of(ParameterSpec.builder(list, "rows").build()),
            code -> code,
            calls -> calls.stream().map(Sharder.Call::statement).collect(CodeBlock.joining("")));
    List<MethodSpec> helpers = new ArrayList<>();
    return type.addMethod(
            MethodSpec.methodBuilder("build")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(list)
                .addStatement("$T rows = new $T<>()", list, ArrayList.class)
                .addCode(
                    sharder.spread(table.rows().stream().map(this::entry).toList(), type, helpers))
                .addStatement("return $T.copyOf(rows)", List.class)
                .build())
        .addMethods(helpers)
        .build();
  }

  private static TypeSpec.Builder holder(String name) {
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
  }

  private Sharder.Entry entry(Row each) {
    List<CodeBlock> values = new ArrayList<>();
    int count = each.cells().size();
    for (Cell cell : each.cells()) {
      values.add(expression(table.columns().get(values.size()), cell));
      count += cell instanceof Cell.Several several ? several.names().size() : 0;
    }
    return new Sharder.Entry(
        each.name(),
        CodeBlock.of("rows.add(new $T($L));\n", row, CodeBlock.join(values, ", ")),
        ROW_BYTES + VALUE_BYTES * count);
  }

  private CodeBlock expression(Column column, Cell cell) {
    if (cell instanceof Cell.Numeric number) {
      return column.kind() == SearchModel.Kind.BOOLEAN
          ? CodeBlock.of("$L", number.value() != 0)
          : JavaText.number(number.value());
    } else if (cell instanceof Cell.Text text) {
      return JavaText.string(text.text());
    } else if (cell instanceof Cell.Named named) {
      return CodeBlock.of("$T.$L", typeOf(column), named.name());
    }
    return CodeBlock.of(
        "$T.of($L)",
        Set.class,
        ((Cell.Several) cell)
            .names().stream()
                .map(feature -> CodeBlock.of("$T.$L", types.feature(), feature))
                .collect(CodeBlock.joining(", ")));
  }

  private TypeName typeOf(Column column) {
    return switch (column.kind()) {
      case BOOLEAN -> TypeName.BOOLEAN;
      case INT -> TypeName.INT;
      case LONG -> TypeName.LONG;
      case TEXT, NAME -> ClassName.get(String.class);
      case OPCODE -> types.opcode();
      case REGISTER -> types.register();
      case FEATURE -> types.feature();
      case FEATURES -> ParameterizedTypeName.get(ClassName.get(Set.class), types.feature());
      case ENUM -> types.enumeration(column.enumeration());
    };
  }
}
