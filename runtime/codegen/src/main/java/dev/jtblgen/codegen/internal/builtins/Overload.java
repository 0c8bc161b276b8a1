package dev.jtblgen.codegen.internal.builtins;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One built-in at one list of parameter types: its result, if any, and how to compute it. */
record Overload(@Nullable SourceType result, Function<Call, List<Term>> expansion) {}
