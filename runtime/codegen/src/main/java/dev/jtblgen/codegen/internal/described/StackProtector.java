package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.transform.Allocas;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Puts a copy of a secret word above the arrays of a frame, and checks it before each return. An
 * array that overflows must pass that word to reach the saved registers.
 */
final class StackProtector {
  /** The attributes that ask for protection, the weakest first. */
  static final List<String> LEVELS = List.of("ssp", "sspstrong", "sspreq");

  private static final String FAILURE = "__stack_chk_fail";
  private static final long USUAL_BUFFER_BYTES = 8;

  /** How much harm an overflow of a local may do. The most harmful lie next to the guard. */
  private enum Risk {
    NONE,
    ADDRESS_TAKEN,
    SMALL_ARRAY,
    LARGE_ARRAY
  }

  private final IrModule module;
  private final DataLayout layout;
  private final Type word;

  private StackProtector(ModuleContext context, int wordBits) {
    this.module = context.module();
    this.layout = context.layout().data();
    this.word = new Type.Int(wordBits);
  }

  /**
   * Prevents the inlining that would put a body in a caller with weaker protection, or that would
   * copy a naked function.
   */
  static void keepCalls(IrModule module) {
    for (IrFunction callee : module.functions()) {
      boolean isNaked = callee.hasAttribute("naked");
      for (Use use : isNaked || levelOf(callee) >= 0 ? callee.uses() : List.<Use>of()) {
        Instruction call = use.user();
        if (call.isCall()
            && callee.equals(call.calledFunction())
            && (isNaked
                || (levelOf(callee) > levelOf(call.block().function())
                    && !call.hasAttribute("alwaysinline")))) {
          call.setAttributes(call.attributes().withKeyword("noinline"));
        }
      }
    }
  }

  private static int levelOf(IrFunction function) {
    int level = LEVELS.size() - 1;
    while (level >= 0 && !function.hasAttribute(LEVELS.get(level))) {
      level--;
    }
    return level;
  }

  static void run(ModuleContext context, int wordBits) {
    StackProtector protector = new StackProtector(context, wordBits);
    for (IrFunction function : context.module().functions()) {
      if (!function.isDeclaration() && levelOf(function) >= 0 && !function.hasAttribute("naked")) {
        protector.protectIfNeeded(function);
      }
    }
  }

  private void protectIfNeeded(IrFunction function) {
    String stated = function.attributes().function().value("stack-protector-buffer-size");
    long large =
        stated != null && stated.matches("\\d{1,18}") ? Long.parseLong(stated) : USUAL_BUFFER_BYTES;
    Map<Instruction, Risk> risks = new LinkedHashMap<>();
    function.instructions(Opcode.ALLOCA).forEach(each -> risks.put(each, riskOf(each, large)));
    Risk worst = risks.values().stream().max(Comparator.naturalOrder()).orElse(Risk.NONE);
    Risk least = List.of(Risk.LARGE_ARRAY, Risk.ADDRESS_TAKEN, Risk.NONE).get(levelOf(function));
    if (worst.compareTo(least) < 0) {
      return;
    }
    // Locals are laid out upwards, in the order of their allocas.
    IrBuilder builder = IrBuilder.before(function.entry().first());
    builder.setPosition(function.position());
    Instruction slot = builder.alloca(word, layout.alignment(word), 0);
    risks.entrySet().stream()
        .filter(each -> Allocas.isInFrame(each.getKey()))
        .sorted(Map.Entry.comparingByValue())
        .forEach(each -> each.getKey().moveBefore(slot));
    Value guard = guard();
    IrBuilder start = IrBuilder.before(requireNonNull(slot.next()));
    start.store(volatileLoad(start, guard), slot).addFlag(Flag.VOLATILE);

    List<Instruction> returns = function.instructions(Opcode.RET);
    BasicBlock failure = returns.isEmpty() ? null : failure(function);
    for (Instruction each : returns) {
      Instruction before = each.previous();
      Instruction leaving = before != null && before.has(Flag.MUSTTAIL) ? before : each;
      BasicBlock checking = each.block();
      BasicBlock rest = checking.splitAt(leaving, "");
      IrBuilder check = new IrBuilder(checking);
      check.setPosition(each.position());
      check.branch(
          check.compare(Predicate.EQ, volatileLoad(check, slot), volatileLoad(check, guard)),
          rest,
          requireNonNull(failure));
    }
  }

  private Instruction volatileLoad(IrBuilder builder, Value pointer) {
    Instruction load = builder.load(word, pointer, layout.alignment(word));
    load.addFlag(Flag.VOLATILE);
    return load;
  }

  private BasicBlock failure(IrFunction function) {
    BasicBlock block = function.addBlock("");
    IrBuilder builder = new IrBuilder(block);
    builder.setPosition(function.position());
    Type.Function signature = new Type.Function(Type.VOID, List.of(), false);
    Global routine = module.global(FAILURE);
    builder.call(
        signature,
        routine != null
            ? routine
            : module.add(new IrFunction(FAILURE, signature, layout.programAddressSpace())),
        List.of());
    builder.unreachable();
    return block;
  }

  private Value guard() {
    String name = "__stack_chk_guard";
    for (Metadata.Node flag : module.namedMetadata().getOrDefault("llvm.module.flags", List.of())) {
      String value = Objects.requireNonNullElse(flag.text(2), "");
      if ("stack-protector-guard-symbol".equals(flag.text(1)) && !value.isEmpty()) {
        name = value;
      } else if ("stack-protector-guard".equals(flag.text(1)) && !value.matches("(global)?")) {
        throw new IrException(
            flag.position(), "the stack protector's guard must be a global, not '" + value + "'");
      }
    }
    Global known = module.global(name);
    return known != null ? known : module.add(new GlobalVariable(name, word, 0));
  }

  private Risk riskOf(Instruction alloca, long large) {
    if (!Allocas.isInFrame(alloca)) {
      return Risk.LARGE_ARRAY;
    }
    long bytes =
        ((Constant.Int) alloca.operand(0)).unsignedLong() == 1
            ? largestArrayIn(alloca.elementType(), new HashSet<>())
            : Allocas.sizeOf(alloca, layout);
    if (bytes >= 0) {
      return bytes >= large ? Risk.LARGE_ARRAY : Risk.SMALL_ARRAY;
    }
    return alloca.uses().stream().anyMatch(use -> use.index() != use.user().pointerIndex())
        ? Risk.ADDRESS_TAKEN
        : Risk.NONE;
  }

  /** In bytes, or -1 if the type has no array. */
  private long largestArrayIn(Type type, Set<Type> seen) {
    if (type instanceof Type.Array) {
      return layout.allocationSize(type);
    }
    return type instanceof Type.Struct struct && seen.add(struct)
        ? struct.fields().stream().mapToLong(field -> largestArrayIn(field, seen)).max().orElse(-1)
        : -1;
  }
}
