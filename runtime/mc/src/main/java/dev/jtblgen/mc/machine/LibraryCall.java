package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Optional;

/**
 * A routine that computes one operation.
 *
 * @param name its symbol
 * @param condition for a comparison, the one that it decides
 * @param test for a comparison, how the routine's result then relates to 0
 */
public record LibraryCall(
    String name,
    Operation operation,
    ValueType result,
    List<ValueType> operands,
    Optional<Condition> condition,
    Optional<Condition> test) {}
