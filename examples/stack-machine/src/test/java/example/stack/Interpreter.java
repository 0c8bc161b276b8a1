package example.stack;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/** Runs the machine's text. It shares no code with the compiler. */
final class Interpreter {
  private record Routine(
      int frameBytes, int alignment, List<String[]> code, Map<String, Integer> labels) {}

  private static final int MEMORY_BYTES = 1 << 20;
  private static final long MOST_STEPS = 200_000_000;

  private final ByteBuffer memory =
      ByteBuffer.allocate(MEMORY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private final Map<String, Integer> symbols = new HashMap<>();
  private final Map<Integer, Routine> routines = new HashMap<>();
  private final Deque<Integer> stack = new ArrayDeque<>();

  /** The first free byte of memory. Nothing is at the null pointer. */
  private int free = 16;

  private long steps;

  Interpreter(String text) {
    List<String[]> lines = text.lines().map(line -> line.strip().split(" ", -1)).toList();
    for (String[] line : lines) {
      if (line[0].equals(".data")) {
        symbols.put(line[1], allocate(Integer.parseInt(line[2]), Integer.parseInt(line[3])));
      } else if (line[0].equals(".func")) {
        symbols.put(line[1], allocate(1, 4));
      }
    }
    int start = 0;
    for (String[] line : lines) {
      switch (line[0]) {
        case ".data" -> start = valueOf(line[1]);
        case ".word", ".address" -> {
          int addend = line.length > 3 ? valueOf(line[3]) : 0;
          int at = start + valueOf(line[1]);
          memory.putInt(at, memory.getInt(at) | (valueOf(line[2]) + addend));
        }
        case ".func" -> {
          start = valueOf(line[1]);
          routines.put(
              start,
              new Routine(valueOf(line[2]), valueOf(line[3]), new ArrayList<>(), new HashMap<>()));
        }
        default -> {
          Routine routine = requireNonNull(routines.get(start));
          if (line[0].endsWith(":")) {
            routine.labels().put(line[0].replace(":", ""), routine.code().size());
          } else {
            routine.code().add(line);
          }
        }
      }
    }
  }

  private int allocate(int bytes, int alignment) {
    int start = (free + alignment - 1) & -alignment;
    free = start + bytes;
    return start;
  }

  /** A number, a symbol, or a symbol with an offset. */
  private int valueOf(String text) {
    int sum = 0;
    for (String term : text.split("(?=[+-])", -1)) {
      Integer address = symbols.get(term);
      sum += address != null ? address : (int) Long.parseLong(term);
    }
    return sum;
  }

  /** Calls a function, and returns every word that is then on the stack, the deepest first. */
  List<Integer> call(String function, int... words) {
    stack.clear();
    for (int word : words) {
      stack.addLast(word);
    }
    run(valueOf(function));
    return List.copyOf(stack);
  }

  private void run(int address) {
    Routine routine = requireNonNull(routines.get(address), "no function is at this address");
    int callersFree = free;
    int frame = allocate(routine.frameBytes(), routine.alignment());
    Map<String, Integer> locals = new HashMap<>();
    for (int next = 0; ; ) {
      if (++steps > MOST_STEPS) {
        throw new IllegalStateException("the program does not end");
      }
      String[] instruction = routine.code().get(next++);
      switch (instruction[0]) {
        case "const" -> push(valueOf(instruction[1]));
        case "frame" -> push(frame);
        case "get" -> push(requireNonNull(locals.get(instruction[1]), "the local was never set"));
        case "set" -> locals.put(instruction[1], pop());
        case "load8" -> push(Byte.toUnsignedInt(memory.get(pop())));
        case "load16" -> push(Short.toUnsignedInt(memory.getShort(pop())));
        case "load32" -> push(memory.getInt(pop()));
        case "store8" -> memory.put(pop(), (byte) pop());
        case "store16" -> memory.putShort(pop(), (short) pop());
        case "store32" -> memory.putInt(pop(), pop());
        case "jump", "jump_if" -> {
          if (instruction[0].equals("jump") || pop() != 0) {
            next = requireNonNull(routine.labels().get(instruction[1]));
          }
        }
        case "call" -> run(pop());
        case "return" -> {
          free = callersFree;
          return;
        }
        case "trap" -> throw new IllegalStateException("trap");
        default -> {
          int right = pop();
          push(operation(instruction[0]).applyAsInt(pop(), right));
        }
      }
    }
  }

  private static IntBinaryOperator operation(String name) {
    return switch (name) {
      case "add" -> (a, b) -> a + b;
      case "sub" -> (a, b) -> a - b;
      case "mul" -> (a, b) -> a * b;
      case "sdiv" -> (a, b) -> a / b;
      case "udiv" -> Integer::divideUnsigned;
      case "and" -> (a, b) -> a & b;
      case "or" -> (a, b) -> a | b;
      case "xor" -> (a, b) -> a ^ b;
      case "shl" -> (a, b) -> a << b;
      case "srl" -> (a, b) -> a >>> b;
      case "sra" -> (a, b) -> a >> b;
      case "eq" -> (a, b) -> a == b ? 1 : 0;
      case "ne" -> (a, b) -> a != b ? 1 : 0;
      case "lt" -> (a, b) -> a < b ? 1 : 0;
      case "ult" -> (a, b) -> Integer.compareUnsigned(a, b) < 0 ? 1 : 0;
      default -> throw new IllegalArgumentException("no instruction is called " + name);
    };
  }

  private void push(int word) {
    stack.addLast(word);
  }

  private int pop() {
    return stack.removeLast();
  }
}
