package dev.jtblgen.emit.internal.tables;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.Sharder;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.InstructionModel.FlagField;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the named fields of {@code TSFlags}: their places, their accessors and their values. */
public final class TargetFields {
  /** What a row says of {@code TSFlags}: words such as {@code Unit=2}, and the remaining bits. */
  public record Values(List<String> words, long unnamed) {}

  private record Field(
      String name, FlagField model, Optional<OperandEnum> enumeration, boolean sharesBits) {}

  private final List<Field> fields = new ArrayList<>();
  private final Map<Long, Values> known = new HashMap<>();

  /** The bits of the fields that overlap another. */
  private final long sharedBits;

  public TargetFields(InstructionModel model) {
    List<FlagField> all = model.flagFields();
    Set<String> taken = new HashSet<>();
    for (FlagField each : all) {
      boolean sharesName = all.stream().filter(it -> it.field().equals(each.field())).count() > 1;
      fields.add(
          new Field(
              Identifiers.claim(
                  each.field() + (sharesName ? "At" + Collections.min(each.bits()) : ""), taken),
              each,
              model.enumerations().stream()
                  .filter(it -> each.enumeration().equals(Optional.of(it.name())))
                  .findFirst(),
              all.stream().filter(it -> !Collections.disjoint(it.bits(), each.bits())).count()
                  > 1));
    }
    sharedBits =
        fields.stream()
            .filter(Field::sharesBits)
            .flatMap(field -> field.model().bits().stream())
            .mapToLong(place -> 1L << place)
            .reduce(0, (some, more) -> some | more);
  }

  List<Sharder.Entry> declarations() {
    List<Sharder.Entry> entries = new ArrayList<>();
    for (Field field : fields) {
      List<String> arguments = new ArrayList<>(List.of(field.name(), runs(field.model().bits())));
      field.enumeration().ifPresent(it -> arguments.add(cases(it)));
      CodeBlock list = JavaText.list(arguments.stream().map(JavaText::string).toList());
      entries.add(
          new Sharder.Entry(
              "Field_" + field.name(),
              Sharder.statement(CodeBlock.of("table.field($L)", list)),
              20));
    }
    return entries;
  }

  private static String cases(OperandEnum enumeration) {
    return enumeration.cases().stream()
        .map(it -> it.name() + "=" + it.value())
        .collect(joining(" "));
  }

  /** The places as a description writes them, the highest bit first: {@code 11-10, 5-4}. */
  private static String runs(List<Integer> places) {
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= places.size(); end++) {
      if (end == places.size() || places.get(end) != places.get(end - 1) + 1) {
        runs.add(0, (end - start == 1 ? "" : places.get(end - 1) + "-") + places.get(start));
        start = end;
      }
    }
    return String.join(", ", runs);
  }

  List<MethodSpec> accessors(TargetTypes types) {
    return fields.stream().map(field -> accessor(field, types)).toList();
  }

  private static MethodSpec accessor(Field field, TargetTypes types) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(field.model().accessor())
            .addJavadoc(JavaText.comment("The field " + field.model().field() + " of TSFlags."))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .addParameter(RuntimeTypes.OPCODE, "opcode");
    CodeBlock value = CodeBlock.of("TABLE.field(opcode, $L)", JavaText.string(field.name()));
    if (field.model().enumeration().isPresent()) {
      ClassName type = types.enumeration(field.model().enumeration().get());
      return method.returns(type).addStatement("return $T.of($L)", type, value).build();
    }
    int width = field.model().bits().size();
    if (width == 1) {
      return method.returns(boolean.class).addStatement("return $L != 0", value).build();
    }
    return width < Integer.SIZE
        ? method.returns(int.class).addStatement("return (int) $L", value).build()
        : method.returns(long.class).addStatement("return $L", value).build();
  }

  /** The fields of an instruction that are not 0. */
  public Values of(Instruction instruction) {
    // Thousands of instructions have the same flags, which mean the same unless fields overlap.
    return (instruction.targetFlags() & sharedBits) == 0
        ? known.computeIfAbsent(instruction.targetFlags(), flags -> read(instruction))
        : read(instruction);
  }

  private Values read(Instruction instruction) {
    List<String> words = new ArrayList<>();
    long unnamed = instruction.targetFlags();
    for (Field field : fields) {
      List<Integer> places = field.model().bits();
      long value = 0;
      long mask = 0;
      for (int index = 0; index < places.size(); index++) {
        value |= ((instruction.targetFlags() >>> places.get(index)) & 1) << index;
        mask |= 1L << places.get(index);
      }
      if (value != 0 && (!field.sharesBits() || assigns(instruction, field.model()))) {
        words.add(field.name() + "=" + spell(field, value));
        unnamed &= ~mask;
      }
    }
    return new Values(List.copyOf(words), unnamed);
  }

  private static String spell(Field field, long value) {
    return field
        .enumeration()
        .flatMap(it -> it.withValue(value))
        .map(OperandEnum.Case::name)
        .orElse(Long.toString(value));
  }

  /** Where two formats keep different fields in the same bits, an instruction has only its own. */
  private static boolean assigns(Instruction instruction, FlagField field) {
    return instruction.record().hasField(field.field())
        && instruction.record().assignments("TSFlags").stream()
            .anyMatch(
                it ->
                    it.bits().equals(field.bits())
                        && it.valueSpan().text().strip().startsWith(field.field()));
  }
}
