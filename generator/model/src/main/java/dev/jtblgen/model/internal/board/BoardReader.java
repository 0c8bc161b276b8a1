package dev.jtblgen.model.internal.board;

import static dev.jtblgen.model.internal.board.BoardRecords.error;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.board.BoardModel.AssemblyRoutines;
import dev.jtblgen.model.internal.board.BoardModel.ClangTarget;
import dev.jtblgen.model.internal.board.BoardModel.FixedSection;
import dev.jtblgen.model.internal.board.BoardModel.Ports;
import dev.jtblgen.model.internal.board.BoardModel.SystemCalls;
import dev.jtblgen.model.internal.board.BoardModel.VectorTable;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.machine.MachineModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the records of {@code Board.td}, and gives defaults to a description that has none. */
public final class BoardReader {
  private static final String SYMBOL = "[A-Za-z_.][\\w.$]*";

  private final Description description;
  private final RecordNames names;
  private final BoardRecords records;
  private final InstructionModel instructions;
  private final MachineModel machine;
  private final MemoryMap memory;

  private BoardReader(
      Description description, InstructionModel instructions, MachineModel machine) {
    this.description = description;
    this.names = description.names();
    this.records = new BoardRecords(description);
    this.instructions = instructions;
    this.machine = machine;
    this.memory = new MemoryMap(records, machine);
  }

  public static BoardModel read(
      Description description, InstructionModel instructions, MachineModel machine) {
    return new BoardReader(description, instructions, machine).board();
  }

  private BoardModel board() {
    memory.readStated();
    Optional<SystemCalls> calls =
        records
            .atMostOne("SystemCalls")
            .map(it -> HostReader.systemCalls(it, instruction(it, "Call", 0).orElseThrow(), names));
    HostReader host = new HostReader(memory);
    Optional<Ports> ports = records.atMostOne("Ports").map(host::ports);
    if (calls.isEmpty() && !memory.holdsPrograms()) {
      memory.addDefaults(machine, host.addresses());
      ports = ports.or(() -> Optional.of(HostReader.portsBelow(memory.defaultOrigin())));
    }
    return new BoardModel(
        memory.regions(),
        memory.codeSpace(),
        calls,
        ports.orElseGet(HostReader::noPorts),
        startUp(),
        clangTargets());
  }

  private Optional<String> instruction(Definition record, String field, int operands) {
    Optional<String> name = record.findDef(field).map(names::of);
    for (Instruction each : instructions.instructions()) {
      if (name.filter(each.name()::equals).isPresent()
          && each.operands().flat().size() != operands) {
        throw error(
            record,
            field,
            "'%s' must have %s; write a pseudo-instruction whose Steps give the others"
                .formatted(each.name(), operands == 0 ? "no operands" : "one operand"));
      }
    }
    return name;
  }

  private BoardModel.StartUp startUp() {
    Optional<Definition> record = records.atMostOne("StartUp");
    Set<String> sections = new HashSet<>();
    return new BoardModel.StartUp(
        record.flatMap(it -> instruction(it, "Reset", 0)),
        record.flatMap(it -> instruction(it, "Halt", 0)),
        record.flatMap(it -> it.findDef("ThreadPointer")).map(names::of).or(this::threadPointer),
        description.readEach(records.all("VectorTable"), this::vectorTable),
        description.readEach(records.all("FixedSection"), it -> fixedSection(it, sections)),
        description.readEach(records.all("AssemblyRoutines"), BoardReader::routines));
  }

  /** The reserved register from which the patterns find thread-local variables. */
  private Optional<String> threadPointer() {
    return description.records().derivedFrom("Pattern").stream()
        .filter(it -> it.hasField("PatternToMatch"))
        .filter(
            it ->
                recordsIn(it.getValue("PatternToMatch"))
                    .anyMatch(node -> node.name().equals("thread_address")))
        .flatMap(it -> recordsIn(it.getValue("ResultInstrs")))
        .filter(it -> it.isSubclassOf("Register"))
        .map(names::of)
        .filter(it -> machine.reserved().contains(it))
        .filter(it -> !machine.zeroRegister().equals(Optional.of(it)))
        .findFirst();
  }

  private static Stream<Definition> recordsIn(Value value) {
    if (value instanceof Value.Dag dag) {
      return Stream.concat(
          dag.operatorDef().stream(),
          dag.arguments().stream().flatMap(it -> recordsIn(it.value())));
    }
    if (value instanceof Value.ListValue list) {
      return list.elements().stream().flatMap(BoardReader::recordsIn);
    }
    return value instanceof Value.Def def ? Stream.of(def.definition()) : Stream.empty();
  }

  private static List<String> symbols(Definition record) {
    List<String> symbols = record.getStrings("Symbols");
    if (symbols.isEmpty() || !symbols.stream().allMatch(it -> it.matches(SYMBOL))) {
      throw error(record, "Symbols", "list the names of one or more symbols, such as \"_start\"");
    }
    return symbols;
  }

  private static AssemblyRoutines routines(Definition record) {
    return new AssemblyRoutines(symbols(record), record.getString("Text").stripIndent().strip());
  }

  private VectorTable vectorTable(Definition record) {
    return new VectorTable(
        codeAddress(record, "TableAddress"), symbols(record), instruction(record, "Jump", 1));
  }

  private FixedSection fixedSection(Definition record, Set<String> earlier) {
    String name = record.getString("SectionName");
    if (!name.matches(SYMBOL) || !earlier.add(name)) {
      throw error(record, "SectionName", "give the name of a section that has no address yet");
    }
    return new FixedSection(name, codeAddress(record, "SectionAddress"));
  }

  private long codeAddress(Definition record, String field) {
    long address = record.getInt(field);
    if (memory.holderOf(memory.codeSpace(), address).isEmpty()) {
      throw error(record, field, "no ROM or RAM for code has the address 0x%x".formatted(address));
    }
    return address;
  }

  private List<ClangTarget> clangTargets() {
    List<ClangTarget> targets = new ArrayList<>();
    for (Definition record : records.all("ClangTarget")) {
      String triple = record.getString("ClangTriple");
      if (!triple.matches("\\w[\\w.-]*")) {
        throw error(record, "ClangTriple", "write a whole triple, such as riscv32-unknown-elf");
      }
      List<String> flags = new ArrayList<>(List.of("--target=" + triple));
      flags.addAll(record.getStrings("Flags"));
      if (!record.getStrings("Flags").stream().allMatch(BoardReader::describesTheMachine)) {
        throw error(
            record, "Flags", "each flag starts with -m, -f, -D or -U, and names no file to load");
      }
      targets.add(0, new ClangTarget(flags, names.of(record.getDefs("Features"))));
    }
    return targets;
  }

  private static boolean describesTheMachine(String flag) {
    return flag.matches("-[mfDU].+") && !flag.matches("-(mllvm|f(pass-)?plugin).*");
  }
}
