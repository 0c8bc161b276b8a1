package dev.jtblgen.codegen.spi;

import java.util.function.Consumer;

/**
 * One named step of a compilation.
 *
 * @param <T> what the pass works on: a {@link ModuleContext} before instructions are selected, and
 *     a {@link MachineFunction} afterwards
 */
public interface Pass<T> {
  /** What {@code jllc --print-after} calls the pass: words in lower case, joined by hyphens. */
  String name();

  /**
   * Changes the code in place.
   *
   * @throws dev.jtblgen.ir.IrException if the target cannot compile the code
   */
  void run(T code);

  /** A pass that needs no class of its own. */
  static <T> Pass<T> of(String name, Consumer<T> body) {
    return new Pass<>() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public void run(T code) {
        body.accept(code);
      }
    };
  }
}
