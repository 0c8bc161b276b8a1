package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.emit.internal.facts.TargetFacts;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.asm.AsmWriter;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.AsmWriterModel.Piece;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;

/**
 * The generator checks each {@code AsmString} and the runtime splits it again. This compares the
 * two, under LLVM's library, where a hook prints every operand.
 */
final class WrittenText {
  private WrittenText() {}

  static void assertAsChecked(RecordSet records, Compiled compiled)
      throws ReflectiveOperationException {
    TargetModel model = TargetFacts.read(records).target().orElseThrow().model();
    Class<?> hooksType = compiled.type(model.name() + "Hooks");
    InvocationHandler recorder =
        (proxy, method, arguments) -> {
          ((AsmStream) arguments[3])
              .text(call(method.getName(), (int) arguments[1], (String) arguments[2]));
          return null;
        };
    Object hooks = Proxy.newProxyInstance(compiled, new Class<?>[] {hooksType}, recorder);
    Object table = compiled.type(model.name() + "InstructionInfo").getField("TABLE").get(null);
    List<InstructionDescriptor> instructions = ((InstructionInfo) table).instructions();
    String suffix = "";
    for (AsmWriterModel variant : model.writers()) {
      Class<?> type =
          compiled.type(
              model.name() + "AsmWriter" + (suffix.isEmpty() ? "" : suffix + variant.variant()));
      AsmWriter writer = (AsmWriter) type.getConstructor(hooksType).newInstance(hooks);
      for (int index = 0; index < instructions.size(); index++) {
        AsmWriterModel.Syntax checked = variant.instructions().get(index);
        assertWithMessage(checked.opcode())
            .that(writer.print(MachineInstruction.of(instructions.get(index).opcode())))
            .isEqualTo(checked.pieces().stream().map(WrittenText::text).collect(joining()));
      }
      suffix = "Variant";
    }
  }

  private static String text(Piece piece) {
    if (piece instanceof Piece.Hooked hooked) {
      return call(hooked.hook().name(), hooked.operand(), hooked.modifier());
    }
    return piece instanceof Piece.Operand plain
        ? call("printOperand", plain.operand(), "")
        : ((Piece.Text) piece).text();
  }

  private static String call(String hook, int operand, String modifier) {
    return "<" + hook + " " + operand + " " + modifier + ">";
  }
}
