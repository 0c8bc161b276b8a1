package dev.jtblgen.emit.internal.tables;

import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.assembly.AssemblyModel;
import dev.jtblgen.model.internal.assembly.TargetConventions;
import java.util.Map;

/** Writes the statements that give a table the byte order and namespaces of an LLVM target. */
final class ConventionsEmitter {
  private ConventionsEmitter() {}

  /** The statements see {@code table}, {@code subtarget} and {@code architecture}. */
  static CodeBlock settings(TargetConventions conventions, UserCode userCode) {
    CodeBlock.Builder code = CodeBlock.builder().addStatement("table.requireByteOrder()");
    for (TargetConventions.Storage each : conventions.storages()) {
      code.add("if (architecture.matches($S)", each.architectures());
      if (!each.condition().equals("true")) {
        code.add(" && $L", userCode.copy(each.condition(), Map.of()));
      }
      code.beginControlFlow(")").addStatement(byteOrder(each.order()));
      each.shuffles().forEach(shuffle -> code.addStatement("table.shuffle($S)", shuffle));
      if (each.hasBigEndianData()) {
        code.addStatement("table.bigEndianData()");
      }
      code.endControlFlow();
    }
    if (conventions.namespaces().isEmpty()) {
      code.addStatement("table.requireNamespaceOrder()");
    }
    for (TargetConventions.Namespace each : conventions.namespaces()) {
      code.addStatement(
          "table.nextNamespace($S, $L)", each.name(), userCode.copy(each.condition(), Map.of()));
    }
    return code.build();
  }

  static CodeBlock byteOrder(AssemblyModel.StorageOrder order) {
    return CodeBlock.of(
        "table.byteOrder($L, $L, $L)",
        order.isBigEndian(),
        order.unitBytes(),
        order.isHighUnitFirst());
  }
}
