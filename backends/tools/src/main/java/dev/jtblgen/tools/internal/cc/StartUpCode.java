package dev.jtblgen.tools.internal.cc;

import static dev.jtblgen.tools.internal.cc.RunTimeIr.constraint;

import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.board.Board.SystemCalls;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What runs before {@code main} and after it, as IR. The linker defines the addresses it uses. */
final class StartUpCode {
  static final String ENTRY = "_start";

  /**
   * The stack pointer is lowered by the bytes that a callee may write above it, and is then
   * aligned.
   */
  private static final String START =
      """
      declare void @__start_program() noreturn
      define void @_start() naked noreturn {
        %s
        %%below = add $word %%top, %d
        %%aligned = and $word %%below, %d
        %%pointer = add $word %%aligned, %d
        call void asm sideeffect "", "%s,~{memory}"($word %%pointer)
        call void @__start_program()
        unreachable
      }
      """;

  /** An operating system leaves the number of arguments on the stack, and their addresses above. */
  private static final String ARGUMENTS_ON_STACK =
      """
      %block = load volatile ptr, ptr @"\\01__first_stack"
      %number = load $size, ptr %block
      %arguments = getelementptr ptr, ptr %block, $size 1
      %last = getelementptr ptr, ptr %arguments, $size %number
      %environment = getelementptr ptr, ptr %last, $size 1
      """;

  private static final String NO_ARGUMENTS =
      """
      %arguments = alloca ptr
      store ptr null, ptr %arguments
      %environment = getelementptr ptr, ptr %arguments, $size 0
      %number = add $size 0, 0
      """;

  private final RunTimeIr ir;
  private final MachineDescription machine;
  private final Board board;
  private final StringBuilder declarations = new StringBuilder();

  private StartUpCode(RunTimeIr ir) {
    this.ir = ir;
    this.machine = ir.platform().machine();
    this.board = ir.platform().board();
  }

  /**
   * The body of the module that defines {@link #ENTRY} or {@code __start_program}, which the entry
   * calls; empty for any other name.
   */
  static Optional<String> define(String name, RunTimeIr ir) {
    return switch (name) {
      case ENTRY -> Optional.of(new StartUpCode(ir).entry());
      case "__start_program" -> Optional.of(new StartUpCode(ir).program());
      default -> Optional.empty();
    };
  }

  /** The body of the module that defines {@code exit}. */
  static String exit(RunTimeIr ir) {
    StartUpCode code = new StartUpCode(ir);
    String destructors = code.callEach("__fini_array", true);
    return code.declarations
        + """
        declare void @_exit($int signext)
        define void @exit($int signext %%status) noreturn {
          %s
          call void @_exit($int signext %%status)
          unreachable
        }
        """
            .formatted(destructors);
  }

  /** Whether a program can be given its thread pointer. */
  static boolean setsThreadPointer(Board board) {
    return board.startUp().threadPointer().isPresent() || threadPointerCall(board).isPresent();
  }

  private static Optional<SystemCalls> threadPointerCall(Board board) {
    return board.systemCalls().filter(it -> it.setThreadPointer().isPresent());
  }

  private boolean isLoadedBySystem() {
    return board.regions().isEmpty();
  }

  private String entry() {
    String stackPointer = constraint(machine.stackPointer());
    String top =
        isLoadedBySystem()
            ? """
              %%top = call $word asm sideeffect "", "=%s"()
              %%block = inttoptr $word %%top to ptr
              store volatile ptr %%block, ptr %s
              """
                .formatted(stackPointer, external("__first_stack", 0))
            : "%%top = ptrtoint ptr %s to $word".formatted(external("__stack", 0));
    String function =
        START.formatted(
            board.startUp().reset().map(ir::execute).orElse("") + top,
            -headroom(),
            isLoadedBySystem() ? -machine.stackAlignment() : -1,
            -machine.frame().stackBias(),
            stackPointer);
    return declarations + function;
  }

  private long headroom() {
    int word = machine.pointer().bytes();
    long written =
        Math.max(
            machine.callRules().callersArea(),
            machine.frame().linkSaveOffset().stream().map(it -> it + word).sum());
    return -(-written & -machine.stackAlignment());
  }

  private String program() {
    StringBuilder steps = new StringBuilder();
    if (isLoadedBySystem()) {
      declarations.append("@\"\\01__first_stack\" = global ptr null\n");
    } else {
      romSpace().ifPresent(space -> steps.append(copyData(space)));
      steps.append(loop("__bss", "$word", false, "", "store volatile $word 0, ptr %$.at\n"));
    }
    if (setsThreadPointer(board)) {
      steps.append(threadPointer()).append(threadPointerOfLibrary());
    }
    steps.append(callEach("__preinit_array", false)).append(callEach("__init_array", false));
    return declarations
        + """
        declare signext $int @main($int signext, ptr, ptr)
        declare void @exit($int signext)
        define void @__start_program() noreturn {
          %s%s
          %%count = %s
          %%status = call signext $int @main($int signext %%count, ptr %%arguments, ptr %%environment)
          call void @exit($int signext %%status)
          unreachable
        }
        """
            .formatted(
                isLoadedBySystem() ? ARGUMENTS_ON_STACK : NO_ARGUMENTS,
                steps,
                RunTimeIr.resized("%number", ir.model().pointerBits(), ir.model().intBits()));
  }

  private String threadPointer() {
    String value =
        "%%thread = ptrtoint ptr %s to $word\n".formatted(external("__thread_pointer", 0));
    Optional<SystemCalls> calls = threadPointerCall(board);
    if (calls.isPresent()) {
      // Only a call tells the compiler which registers the system may change.
      declarations
          .append("define internal void @set_thread_pointer($word %thread) noinline {\n")
          .append(
              ir.systemCall(
                  calls.get(),
                  calls.get().setThreadPointer().orElseThrow(),
                  List.of(new RunTimeIr.Value("%thread", ir.platform().pointerBits()))))
          .append("ret void\n}\n");
      return value + "call void @set_thread_pointer($word %thread)\n";
    }
    return value
        + "call void asm sideeffect \"\", \"%s,~{memory}\"($word %%thread)\n"
            .formatted(constraint(board.startUp().threadPointer().orElseThrow()));
  }

  /** For a processor that may lack the register, picolibc keeps the pointer in a variable. */
  private String threadPointerOfLibrary() {
    declarations.append("declare extern_weak void @_set_tls(ptr)\n");
    return """
        %%has_library = icmp ne $code @_set_tls, null
        br i1 %%has_library, label %%tell_library, label %%told_library
        tell_library:
          call void @_set_tls(ptr %s)
          br label %%told_library
        told_library:
        """
        .formatted(external("__tls_base", 0));
  }

  /**
   * The address space of the ROM that holds the initial values of variables; empty if there is no
   * ROM.
   */
  private Optional<Integer> romSpace() {
    return Stream.of(0, board.codeSpace())
        .filter(
            space ->
                board.regions().stream().anyMatch(it -> it.space() == space && !it.isWritable()))
        .findFirst();
  }

  /**
   * The stores are volatile, so that the loop does not become a call of a routine that needs
   * initialized data.
   */
  private String copyData(int space) {
    String pointer = "ptr addrspace(" + space + ")";
    String cursor =
        "%%$.from = phi %s [%s, %%$.enter], [%%$.after, %%$.body]\n"
            .formatted(pointer, external("__data_source", space));
    String body =
        """
        %%$.value = load $word, %1$s %%$.from
        %%$.after = getelementptr $word, %1$s %%$.from, $size 1
        store volatile $word %%$.value, ptr %%$.at
        """
            .formatted(pointer);
    return loop("__data", "$word", false, cursor, body);
  }

  /** Calls the functions that a range lists. */
  private String callEach(String range, boolean backward) {
    String load = "%$.callee = load volatile $code, ptr " + (backward ? "%$.next\n" : "%$.at\n");
    String call = "call addrspace(" + ir.functionSpace() + ") void %$.callee()\n";
    return loop(range, "$code", backward, "", ir.callsPointers() ? load + call : load);
  }

  /** Whether a linked program has a constructor or a destructor that this code was to call. */
  static boolean hasListedFunctions(ElfFile program) {
    return Stream.of("__preinit_array", "__init_array", "__fini_array")
        .anyMatch(
            range -> !valueOf(range + "_start", program).equals(valueOf(range + "_end", program)));
  }

  private static Optional<Long> valueOf(String symbol, ElfFile program) {
    return program.symbol(symbol).map(ElfSymbol::value);
  }

  /**
   * A loop from the symbol {@code RANGE_start} to {@code RANGE_end}, or backward. The loop's local
   * names start with {@code $.}. The pointers {@code $.at} and {@code $.next} are the two ends of
   * the current element.
   */
  private String loop(String range, String element, boolean backward, String phis, String body) {
    String start = external(range + "_start", 0);
    String end = external(range + "_end", 0);
    return """
        br label %%$.enter
        $.enter:
          br label %%$.test
        $.test:
          %%$.at = phi ptr [%s, %%$.enter], [%%$.next, %%$.body]
          %s
          %%$.more = icmp ne ptr %%$.at, %s
          br i1 %%$.more, label %%$.body, label %%$.done
        $.body:
          %%$.next = getelementptr %s, ptr %%$.at, $size %d
          %s
          br label %%$.test
        $.done:
        """
        .formatted(
            backward ? end : start, phis, backward ? start : end, element, backward ? -1 : 1, body)
        .replace("$.", range + ".");
  }

  /**
   * Declares a symbol that the linker defines, whose name never has the machine's prefix. Its type
   * is an empty array, so that the compiler does not assume that two such symbols have different
   * addresses.
   */
  private String external(String name, int space) {
    String symbol = "@\"\\01" + name + "\"";
    declarations.append("%s = external addrspace(%d) global [0 x i8]\n".formatted(symbol, space));
    return symbol;
  }
}
