package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.machine.VaListModel;
import java.util.List;

/** Writes the statements that give a machine its {@code VaList}. */
final class VaListEmitter {
  private static final ClassName VA_LIST = ClassName.get("dev.jtblgen.mc.machine", "VaList");

  private VaListEmitter() {}

  static CodeBlock emit(VaListModel list, TargetTypes types) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (VaListModel.Row row : list.rows()) {
      code.addStatement(
          "$1T $2L =$Wnew $1T($3L,$W$4L,$W$5L,$W$6L)",
          VA_LIST.nestedClass("Row"),
          nameOf(row),
          RuntimeTypes.valueType(row.type()),
          row.offset(),
          row.slotBytes(),
          JavaText.constants(types.register(), row.registers()));
    }
    code.addStatement(
        "$1T vaList = new $1T($2L)",
        VA_LIST.nestedClass("Builder"),
        JavaText.list(list.architectures().stream().map(JavaText::string).toList()));
    for (VaListModel.Field field : list.fields()) {
      code.addStatement("vaList.$L", call(field, list.rows()));
    }
    list.countedRow()
        .ifPresent(it -> code.addStatement("vaList.countedRow($L)", nameOf(list.rows().get(it))));
    list.countRegister()
        .ifPresent(
            it ->
                code.addStatement(
                    "vaList.countRegister($L)", JavaText.constants(types.register(), List.of(it))));
    return code.addStatement("machine.vaList(vaList.build())").build();
  }

  private static CodeBlock call(VaListModel.Field field, List<VaListModel.Row> rows) {
    String row = field.row().map(it -> nameOf(rows.get(it))).orElse("");
    CodeBlock type = field.type().map(RuntimeTypes::valueType).orElse(CodeBlock.of(""));
    return switch (field.kind()) {
      case COUNT -> CodeBlock.of("count($L, $L, $L, $L)", type, row, field.offset(), field.step());
      case INDEX -> CodeBlock.of("index($L, $L, $L)", type, row, field.offset());
      case NEXT_ON_STACK -> CodeBlock.of("nextOnStack()");
      case NEXT_SAVED -> CodeBlock.of("nextSaved($L)", row);
      case SAVE_AREA -> CodeBlock.of("saveArea($L, $L)", row, field.offset());
      case STACK_BASE -> CodeBlock.of("stackBase()");
    };
  }

  private static String nameOf(VaListModel.Row row) {
    return "savedFrom" + row.registers().get(0);
  }
}
