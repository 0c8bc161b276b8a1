package dev.jtblgen.tools.internal.cc;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.mc.assembler.AssemblyTable;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.machine.Directive;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.VariadicSlots;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The machine for which jcc builds, as the command line has chosen it.
 *
 * @param processor as {@code -mcpu} names it; empty if the flag is missing
 * @param statedBoard empty if the description has no encodings
 */
public record Platform(
    DescribedTarget target,
    String processor,
    String features,
    TargetTables tables,
    MachineDescription machine,
    Optional<Board> statedBoard) {

  /** {@code regions} gives the board the memories of the command line. */
  public static Platform of(
      Target target, String processor, String features, UnaryOperator<Board> regions) {
    if (target instanceof DescribedTarget described) {
      Optional<MachineDescription> machine = described.machine(processor, features);
      if (machine.isPresent()) {
        TargetTables tables = described.tables(processor, features);
        return new Platform(
            machine.get().libraryCalls().isEmpty() && !(target instanceof CodeGenTarget)
                ? new SuppliedTarget(described)
                : described,
            processor,
            features,
            tables,
            machine.get().withSuppliedRoutines(),
            tables.board().map(regions));
      }
    }
    throw new CommandException(
        "the target '%s' is no Machine, so jcc cannot build programs for it"
            .formatted(target.name()));
  }

  Board board() {
    return statedBoard.orElseThrow(Platform::noEncodings);
  }

  static AssemblyTable assemblyOf(TargetTables tables) {
    return tables.assembly().orElseThrow(Platform::noEncodings);
  }

  private static CommandException noEncodings() {
    return new CommandException(
        "no instruction of the target has Inst bits, so jcc can go no further than -S");
  }

  /** What assembly and objects call a function or a variable of C. */
  String symbolOf(String name) {
    return machine.directive(Directive.GLOBAL_PREFIX) + name;
  }

  /** The opposite of {@link #symbolOf}. */
  Optional<String> nameInC(String symbol) {
    String prefix = symbolOf("");
    return symbol.startsWith(prefix)
        ? Optional.of(symbol.substring(prefix.length()))
        : Optional.empty();
  }

  int pointerBits() {
    return machine.pointer().bits();
  }

  /** The most bytes to which the machine aligns a variable argument. */
  long variadicAlignment() {
    return VariadicSlots.mostAlignment(machine, machine.arguments(), tables.registers());
  }

  boolean isBigEndian() {
    return List.of(machine.dataLayout().split("-", -1)).contains("E");
  }

  /** The flags of the description's {@code ClangTarget}. The first flag gives the triple. */
  List<String> statedClangFlags() {
    return statedBoard.map(Board::clangFlags).orElse(List.of());
  }
}
