package dev.jtblgen.ptx.internal.opencl;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites one call of OpenCL's {@code printf}, whose format is a known string, as calls of {@code
 * vprintf} with C's formats.
 */
final class PrintfCall {
  private final Instruction call;
  private final VprintfCalls output;
  private final Function<Value, @Nullable String> literals;
  private final IrBuilder builder;
  private final Iterator<Value> arguments;

  private final StringBuilder format = new StringBuilder();
  private final List<Value> values = new ArrayList<>();
  private Value status = Constant.Int.of(Type.I32, 0);

  PrintfCall(Instruction call, VprintfCalls output, Function<Value, @Nullable String> literals) {
    this.call = call;
    this.output = output;
    this.literals = literals;
    this.builder = IrBuilder.before(call);
    this.arguments = call.arguments().subList(1, call.arguments().size()).iterator();
  }

  void replace(String original) {
    for (PrintfFormat.Piece piece : PrintfFormat.parse(original, call.position())) {
      if (piece instanceof PrintfFormat.Text text) {
        format.append(text.text());
      } else {
        convert((PrintfFormat.Conversion) piece);
      }
    }
    flush();
    call.replaceWith(status);
  }

  /** A vector is printed as its lanes, with commas between them. */
  private void convert(PrintfFormat.Conversion conversion) {
    List<Value> stars = new ArrayList<>();
    while (stars.size() < conversion.stars()) {
      Value amount = next(conversion);
      require(amount.type() instanceof Type.Int, conversion, amount);
      stars.add(builder.resize(amount, Type.I32, true));
    }
    Value value = next(conversion);
    int lanes = value.type() instanceof Type.Vector vector ? vector.length() : 1;
    require(lanes == conversion.lanes(), conversion, value);
    for (int lane = 0; lane < lanes; lane++) {
      if (values.size() + stars.size() >= VprintfCalls.MOST_ARGUMENTS) {
        flush();
      }
      Value scalar =
          promote(
              conversion,
              lanes == 1 ? value : builder.extractElement(value, Constant.Int.of(Type.I32, lane)));
      format.append(lane == 0 ? "%" : ",%").append(conversion.layout());
      // The host formats the text, and its long may have 32 bits.
      format.append(scalar.type().equals(Type.I64) ? "ll" : "").append(conversion.letter());
      values.addAll(stars);
      values.add(scalar);
    }
  }

  /** A scalar as an {@code int}, a {@code long long}, a {@code double} or a generic pointer. */
  private Value promote(PrintfFormat.Conversion conversion, Value value) {
    Type type = value.type();
    switch (conversion.letter()) {
      case 's', 'p' -> {
        require(type instanceof Type.Pointer, conversion, value);
        String text = conversion.letter() == 's' ? literals.apply(value) : null;
        return output.generic(builder, text == null ? value : output.string(text));
      }
      case 'c', 'd', 'i', 'o', 'u', 'x', 'X' -> {
        require(type instanceof Type.Int || type instanceof Type.Pointer, conversion, value);
        return integer(
            conversion, type instanceof Type.Int ? value : builder.reinterpret(value, Type.I64));
      }
      default -> {
        require(type == Type.DOUBLE || type == Type.FLOAT || type == Type.HALF, conversion, value);
        return type == Type.DOUBLE ? value : builder.cast(Opcode.FPEXT, value, Type.DOUBLE);
      }
    }
  }

  private Value integer(PrintfFormat.Conversion conversion, Value value) {
    Type printed =
        switch (conversion.letter() == 'c' ? "" : conversion.length()) {
          case "hh" -> Type.I8;
          case "h" -> Type.I16;
          case "", "hl" -> Type.I32;
          default -> Type.I64;
        };
    boolean isSigned = conversion.letter() == 'd' || conversion.letter() == 'i';
    return builder.resize(
        builder.resize(value, printed, isSigned),
        printed.equals(Type.I64) ? Type.I64 : Type.I32,
        isSigned);
  }

  private void flush() {
    Value result = output.print(builder, output.string(format.toString()), values);
    status = status instanceof Constant ? result : builder.binary(Opcode.OR, status, result);
    format.setLength(0);
    values.clear();
  }

  private Value next(PrintfFormat.Conversion conversion) {
    if (!arguments.hasNext()) {
      throw new IrException(
          call.position(), "printf has no argument for '" + conversion.spelling() + "'");
    }
    return arguments.next();
  }

  private void require(boolean fits, PrintfFormat.Conversion conversion, Value value) {
    if (!fits) {
      throw new IrException(
          call.position(),
          "printf's '"
              + conversion.spelling()
              + "' cannot print a value of the type "
              + value.type());
    }
  }
}
