package dev.jtblgen.codegen.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.AssemblyRegister;
import dev.jtblgen.codegen.internal.graph.AssemblyRegister.Access;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.AssemblyConstraints;
import dev.jtblgen.codegen.internal.lower.AssemblyConstraints.Operand;
import dev.jtblgen.codegen.internal.lower.AssemblyTemplate;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.spi.InitialData;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.Constraint;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers one call of inline assembly. Each word of an operand passes through a variable of its own,
 * which selection copies to or from a register of the statement.
 */
public final class StatementLowering {
  private final AssemblyDialect dialect;
  private final FunctionContext context;
  private final Legalizer graph;
  private final OperandValues values;
  private final Instruction call;
  private final List<List<GraphNode>> arguments;
  private final AssemblyConstraints constraints;
  private final List<Operand> operands;
  private final List<Type> types = new ArrayList<>();
  private final List<AssemblyTemplate.Part> template;
  private final List<AssemblyRegister> registers = new ArrayList<>();
  private final List<Spelling> spellings = new ArrayList<>();

  private StatementLowering(
      AssemblyDialect dialect,
      FunctionContext context,
      Instruction call,
      List<List<GraphNode>> arguments) {
    InlineAsm assembly = (InlineAsm) call.callee();
    this.dialect = dialect;
    this.context = context;
    this.graph = context.graph();
    this.values = new OperandValues(context);
    this.call = call;
    this.arguments = arguments;
    this.constraints = AssemblyConstraints.of(assembly);
    this.operands = constraints.operands();
    this.template =
        AssemblyTemplate.parse(
            assembly.text(), operands.size() + constraints.labelCount(), context.position());
    Iterator<Type> results = constraints.resultsOf(call).iterator();
    for (Operand each : operands) {
      if (each.isIndirect()) {
        types.add(each.pointeeOf(call, context));
      } else {
        types.add(each.isOutput() ? results.next() : each.argumentOf(call).type());
      }
    }
  }

  /**
   * Builds the statement, and returns the scalars of its result.
   *
   * @param ofFrame the registers that the function's frame needs for itself
   */
  public static List<GraphNode> lower(
      AssemblyDialect dialect,
      FunctionContext context,
      Instruction call,
      List<List<GraphNode>> arguments,
      List<Register> ofFrame) {
    return new StatementLowering(dialect, context, call, arguments).lower(ofFrame);
  }

  private List<GraphNode> lower(List<Register> ofFrame) {
    List<OperandChoice> choices = choose();
    for (int number = 0; number < operands.size(); number++) {
      spellings.add(place(number, choices));
    }
    constraints.clobbers().forEach(this::clobber);
    ofFrame.forEach(this::requireUntouched);
    int uid = dialect.numberOf(call);
    List<AssemblyStatement.Exit> exits = exits(uid);
    Spelling.InRegisters taken =
        exits.isEmpty() ? null : add(holderOfNumber(exits), List.of(), Access.WRITTEN);

    boolean isBigEndian = context.layout().data().isBigEndian();
    TextWriter text =
        new TextWriter(dialect, template, spellings, uid, isBigEndian, context.position());
    Detail detail =
        new Detail.Statement(new AssemblyStatement(registers, text, exits, dialect), registers);
    graph.append(new GraphNode(Operation.INLINE_ASM, ValueType.OTHER, detail));

    List<GraphNode> result = new ArrayList<>();
    for (int number = 0; number < operands.size(); number++) {
      if (operands.get(number).isOutput()
          && spellings.get(number) instanceof Spelling.InRegisters output) {
        List<GraphNode> scalars = values.join(types.get(number), read(output));
        if (operands.get(number).isIndirect()) {
          context.store(types.get(number), scalars, placeOf(number));
        } else {
          result.addAll(scalars);
        }
      }
    }
    if (taken != null) {
      result.addAll(values.join(Type.I8, read(taken)));
    }
    return result;
  }

  private List<AssemblyStatement.Exit> exits(int uid) {
    List<AssemblyStatement.Exit> exits = new ArrayList<>();
    for (int at = 0; constraints.labelCount() > 0 && at <= constraints.labelCount(); at++) {
      String label = dialect.machine.labelPrefix() + "asm" + uid + "_" + at;
      ValueType type = usual(ValueType.I8).word();
      exits.add(
          new AssemblyStatement.Exit(
              label,
              List.of(),
              AssemblyJumps.constant(dialect.selector, type, at, context.position())));
      if (at > 0) {
        spellings.add(new Spelling.Address(new MachineOperand.Symbol(label)));
      }
    }
    return exits;
  }

  /** A register that the instruction of each exit can write. */
  private OperandRegisters holderOfNumber(List<AssemblyStatement.Exit> exits) {
    RegisterClass narrowest =
        exits.stream()
            .map(it -> dialect.instructions.describe(it.setting().opcode()).operands().get(0))
            .map(output -> requireNonNull(output.type().requiredClass()))
            .min(Comparator.comparingInt(it -> dialect.registers.describe(it).members().size()))
            .orElseThrow();
    return OperandRegisters.of(usual(ValueType.I8).word(), 1, narrowest);
  }

  /** The first alternative that suits every operand. */
  private List<OperandChoice> choose() {
    int alternatives = operands.stream().mapToInt(Operand::alternativeCount).max().orElse(1);
    List<OperandChoice> choices = new ArrayList<>();
    int alternative = 0;
    while (choices.size() < operands.size()) {
      int number = choices.size();
      Optional<OperandChoice> choice = choose(number, alternative);
      if (choice.isPresent()) {
        choices.add(choice.get());
      } else if (++alternative < alternatives) {
        choices.clear();
      } else {
        throw unsuitable(number, alternative - 1);
      }
    }
    return choices;
  }

  private Optional<OperandChoice> choose(int number, int alternative) {
    Operand operand = operands.get(number);
    boolean isValue = !operand.isOutput() && !operand.isIndirect();
    List<GraphNode> scalars = isValue ? arguments.get(operand.argument()) : List.of();
    return OperandChoice.of(
        dialect,
        operand.codes(alternative),
        () -> values.typeOf(types.get(number)),
        scalars.size() == 1 ? scalars.get(0) : null,
        operand.argument() >= 0);
  }

  private IrException unsuitable(int number, int alternative) {
    String constraint = "the constraint \"" + operands.get(number).text() + "\" ";
    for (String code : operands.get(number).codes(alternative)) {
      Constraint stated = dialect.constraint(code);
      if (stated == null && code.startsWith("{")) {
        return unknownRegister(code);
      } else if (stated == null && !code.matches("[rpinsgXmoV<>]")) {
        return graph.refuse(
            constraint + "is not in the description: add one from jtblgen/InlineAssembly.td");
      } else if (stated instanceof Constraint.Immediate
          || (stated == null && code.matches("[ins]"))) {
        return graph.refuse(constraint + "needs a constant of the kind that it allows");
      }
    }
    return graph.refuse(constraint + "has no register for " + types.get(number));
  }

  private IrException unknownRegister(String name) {
    return graph.refuse(
        "the inline assembly names '%s', which is no register of the target: add a RegisterName"
            .formatted(name.replaceAll("[{}]", "")));
  }

  private Spelling place(int number, List<OperandChoice> choices) {
    Operand operand = operands.get(number);
    OperandChoice choice = choices.get(number);
    if (choice instanceof OperandChoice.Known known) {
      return known.spelling();
    }
    if (choice instanceof OperandChoice.Tied tie) {
      if (operand.isOutput() || tie.output() >= number || !operands.get(tie.output()).isOutput()) {
        throw graph.refuse("the constraint \"" + operand.text() + "\" names no earlier output");
      }
      if (choices.get(tie.output()) instanceof OperandChoice.Memory) {
        context.store(types.get(number), scalarsOf(number), placeOf(tie.output()));
      }
      return spellings.get(tie.output());
    }
    int source = operand.isOutput() ? choices.indexOf(new OperandChoice.Tied(number)) : number;
    if (choice instanceof OperandChoice.Memory memory) {
      return isMentioned(number) || isMentioned(source)
          ? inMemory(number, memory.form())
          : new Spelling.Unmentioned();
    }
    OperandRegisters holder = ((OperandChoice.Registers) choice).holder();
    // A register variable with no value, such as one that names the stack pointer, is left alone.
    boolean isRead = source >= 0 && (holder.fixed().isEmpty() || !isUndefined(source));
    Access written = operand.isEarlyClobber() ? Access.WRITTEN_EARLY : Access.WRITTEN;
    return add(
        holder,
        isRead ? values.split(types.get(source), scalarsOf(source), holder) : List.of(),
        operand.isOutput() ? written : Access.KEPT);
  }

  private boolean isMentioned(int number) {
    return template.stream()
        .anyMatch(it -> it instanceof AssemblyTemplate.Reference named && named.number() == number);
  }

  private boolean isUndefined(int number) {
    return operands.get(number).argumentOf(call) instanceof Constant constant
        && InitialData.isUndefined(constant);
  }

  private Spelling inMemory(int number, Constraint.@Nullable Memory form) {
    if (form == null) {
      throw graph.refuse(
          "the description does not say how inline assembly writes memory: add a MemoryConstraint");
    }
    Type type = types.get(number);
    Place place =
        operands.get(number).isIndirect()
            ? placeOf(number)
            : values.inFrame(type, scalarsOf(number), type);
    GraphNode address = (GraphNode) place.address();
    OperandRegisters base =
        form.base() == null
            ? usual(address.type())
            : dialect
                .holders
                .inClass(address.type(), List.of(requireNonNull(form.base())))
                .orElseThrow(() -> unsuitable(number, 0));
    int first = add(base, values.split(Type.PTR, List.of(address), base), Access.KEPT).first();
    return new Spelling.InMemory(first, form, context.layout().data().allocationSize(type));
  }

  private OperandRegisters usual(ValueType integer) {
    return dialect.holders.inUsualClass(integer, /* onlyIntegers= */ true).orElseThrow();
  }

  private Place placeOf(int number) {
    long alignment = context.layout().data().alignment(types.get(number));
    return context.placeOf(operands.get(number).addressOf(call), alignment, false);
  }

  private List<GraphNode> scalarsOf(int number) {
    return operands.get(number).isIndirect()
        ? context.load(types.get(number), placeOf(number))
        : arguments.get(operands.get(number).argument());
  }

  private Spelling.InRegisters add(OperandRegisters holder, List<GraphNode> words, Access access) {
    Spelling.InRegisters spelling = new Spelling.InRegisters(registers.size(), holder);
    int each = holder.count() / holder.registerCount();
    for (int at = 0; at < holder.registerCount(); at++) {
      List<Variable> before = variables(holder.word(), words.isEmpty() ? 0 : each);
      for (int word = 0; word < before.size(); word++) {
        graph.write(before.get(word), words.get(at * each + word));
      }
      registers.add(
          new AssemblyRegister(
              holder.registerClass(),
              holder.fixed().isEmpty() ? null : holder.fixed().get(at),
              holder.parts(),
              before,
              variables(holder.word(), access == Access.KEPT ? 0 : each),
              access));
    }
    return spelling;
  }

  private static List<Variable> variables(ValueType type, int count) {
    return Stream.generate(() -> new Variable(type)).limit(count).toList();
  }

  private List<GraphNode> read(Spelling.InRegisters output) {
    return registers
        .subList(output.first(), output.first() + output.holder().registerCount())
        .stream()
        .flatMap(each -> each.after().stream())
        .map(graph::read)
        .toList();
  }

  /** A statement with no text may still read the register, as an output. */
  private void requireUntouched(Register kept) {
    boolean hasText = !((InlineAsm) call.callee()).text().isBlank();
    for (AssemblyRegister each : registers) {
      if ((each.isRead() || (each.isWritten() && hasText))
          && (kept.equals(each.fixed())
              || dialect.registers.aliases(kept).stream()
                  .anyMatch(it -> it.equals(each.fixed())))) {
        throw graph.refuse(
            "the inline assembly changes %s, which this function needs for its frame"
                .formatted(dialect.registers.describe(kept).assemblyName()));
      }
    }
  }

  /** A clobber is written early, so that no operand shares it. */
  private void clobber(String name) {
    for (Register each : dialect.named(name).orElseThrow(() -> unknownRegister(name))) {
      if (!each.equals(dialect.machine.stackPointer())
          && !dialect.flags.contains(each)
          && registers.stream().noneMatch(it -> it.isWritten() && each.equals(it.fixed()))) {
        registers.add(
            new AssemblyRegister(
                null, each, List.of(), List.of(), List.of(), Access.WRITTEN_EARLY));
      }
    }
  }
}
