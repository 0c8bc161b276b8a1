package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.assembly.ObjectsModel;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes the calls that tell the assembler's table of ELF's numbers and the relocation types. */
final class ObjectsEmitter {
  private final TargetTypes types;

  private ObjectsEmitter(TargetTypes types) {
    this.types = types;
  }

  /** The calls in their order, each under a name that stays when others are added. */
  static Map<String, CodeBlock> calls(ObjectsModel model, TargetTypes types) {
    Map<String, CodeBlock> calls = new LinkedHashMap<>();
    CodeBlock.Builder file =
        CodeBlock.builder()
            .add("table.elf().target($L, $L)", JavaText.string(model.target()), model.is64Bit());
    model.machine().ifPresent(machine -> addMachine(machine, file));
    for (ObjectsModel.Flags each : model.flags()) {
      file.add("\n.flags($L", hex(each.bits()));
      each.predicates().forEach(predicate -> file.add(", $S", predicate));
      file.add(")");
    }
    calls.put("elf", file.build());
    ObjectsEmitter emitter = new ObjectsEmitter(types);
    model.types().forEach(type -> calls.put("relocation" + type.number(), emitter.type(type)));
    return calls;
  }

  private static String hex(long bits) {
    return "0x" + Long.toHexString(bits);
  }

  private static void addMachine(ObjectsModel.Machine machine, CodeBlock.Builder code) {
    code.add("\n.machine($L, $L)", machine.number(), machine.hasAddends());
    if (machine.agreedFlags() != 0) {
      code.add("\n.agreedFlags($L)", hex(machine.agreedFlags()));
    }
    if (!machine.spareTypes().isEmpty()) {
      code.add("\n.spareTypes($L, $L)", machine.spareTypes().get(0), machine.spareTypes().get(1));
    }
    if (machine.threadPointerOffset() != 0 || machine.threadControlBlock() != 0) {
      code.add("\n.threads($L, $L)", machine.threadPointerOffset(), machine.threadControlBlock());
    }
    if (!machine.codeSymbol().isEmpty()) {
      code.add("\n.codeSymbol($L)", JavaText.string(machine.codeSymbol()));
    }
    if (!machine.attributeSection().isEmpty()) {
      code.add(
          "\n.attributes($L, $L)",
          JavaText.string(machine.attributeSection()),
          JavaText.string(machine.attributeVendor()));
    }
  }

  private CodeBlock type(ObjectsModel.Type type) {
    CodeBlock start = CodeBlock.of("$L, $L", type.number(), JavaText.string(type.name()));
    CodeBlock.Builder code = CodeBlock.builder().add("table.elf()");
    if (type.place() instanceof ObjectsModel.Field field) {
      code.add(".operand($L, $T.$L, $S)", start, types.opcode(), field.opcode(), field.operand());
      field
          .conditions()
          .forEach((name, value) -> code.add("$Z.where($S, $L)", name, JavaText.number(value)));
      addSum(field.sum(), code);
    } else if (type.place() instanceof ObjectsModel.Datum datum) {
      code.add(".data($L, $L)", start, datum.width());
      code.add(
          switch (datum.action()) {
            case REPLACE -> "";
            case ADD -> "$Z.adds()";
            case SUBTRACT -> "$Z.subtracts()";
          });
      addSum(datum.sum(), code);
    } else if (type.place() instanceof ObjectsModel.Padding padding) {
      code.add(".padding($L, $L)", start, padding.nopBytes());
    } else {
      code.add(".marker($L)", start);
    }
    return code.build();
  }

  private void addSum(ObjectsModel.Sum sum, CodeBlock.Builder code) {
    if (!sum.parts().isEmpty()) {
      code.add(
          "$Z.parts($L)",
          sum.parts().stream()
              .map(part -> CodeBlock.of("$T.$L", types.relocations(), part))
              .collect(CodeBlock.joining(", ")));
    }
    code.add(
        switch (sum.base()) {
          case ADDRESS -> "";
          case THREAD_POINTER_OFFSET -> "$Z.threadPointerOffset()";
          case THREAD_BLOCK_OFFSET -> "$Z.threadBlockOffset()";
          case GOT_ENTRY -> "$Z.gotEntry()";
          case GOT_THREAD_ENTRY -> "$Z.gotThreadEntry()";
          case PAIRED_DISTANCE -> "$Z.pairedDistance()";
        });
    code.add(sum.isRelative() ? "$Z.relative()" : "");
    code.add(sum.isChecked() ? "" : "$Z.unchecked()");
    if (sum.wholeBits() != 0) {
      code.add("$Z.wholeBits($L)", sum.wholeBits());
    }
    code.add(sum.usesAddend() ? "" : "$Z.withoutAddend()");
    code.add(sum.isWritten() ? "" : "$Z.linkerOnly()");
  }
}
