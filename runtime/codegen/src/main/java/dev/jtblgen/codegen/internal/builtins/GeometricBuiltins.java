package dev.jtblgen.codegen.internal.builtins;

import static dev.jtblgen.codegen.internal.builtins.Shape.ELEMENT;
import static dev.jtblgen.codegen.internal.builtins.Shape.SAME;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OpenCL's geometric functions. Halves are computed as floats. */
final class GeometricBuiltins {
  private static final int MAX_LANES = 4;

  private GeometricBuiltins() {}

  /** A function of the lanes of one or two vectors; with one, it is given twice. */
  private interface Geometry {
    List<Term> apply(List<Term> first, List<Term> last);
  }

  static @Nullable Overload find(String name, Overloads forms) {
    int lanes = forms.first().lanes();
    if (lanes > MAX_LANES) {
      return null;
    }
    return switch (name) {
      case "dot" -> of(forms, ELEMENT, 2, (p, q) -> List.of(Norms.dot(p, q)));
      case "cross" -> lanes < 3 ? null : of(forms, SAME, 2, GeometricBuiltins::cross);
      case "length" -> of(forms, ELEMENT, 1, (p, q) -> List.of(Norms.length(p)));
      case "distance" -> of(forms, ELEMENT, 2, (p, q) -> List.of(Norms.length(difference(p, q))));
      case "normalize" -> of(forms, SAME, 1, (p, q) -> Norms.normalize(p));
      case "fast_length" -> of(forms, ELEMENT, 1, (p, q) -> List.of(Norms.fastLength(p)));
      case "fast_distance" ->
          of(forms, ELEMENT, 2, (p, q) -> List.of(Norms.fastLength(difference(p, q))));
      case "fast_normalize" -> of(forms, SAME, 1, (p, q) -> Norms.fastNormalize(p));
      default -> null;
    };
  }

  private static @Nullable Overload of(Overloads forms, Shape result, int arity, Geometry body) {
    Numeric element = forms.first().element();
    return forms.whole(
        result,
        Collections.nCopies(arity, SAME),
        call -> {
          List<Term> first = inWorkingType(call.lanes(0));
          List<Term> last = arity == 1 ? first : inWorkingType(call.lanes(1));
          return body.apply(first, last).stream().map(lane -> lane.to(element)).toList();
        });
  }

  private static List<Term> inWorkingType(List<Term> lanes) {
    return lanes.stream().map(ScalarMath::inWorkingType).toList();
  }

  private static List<Term> difference(List<Term> p, List<Term> q) {
    return Code.zip(List.of(p, q), in -> in.get(0).minus(in.get(1)));
  }

  private static List<Term> cross(List<Term> p, List<Term> q) {
    List<Term> result = new ArrayList<>();
    for (int lane = 0; lane < 3; lane++) {
      int next = (lane + 1) % 3;
      int last = (lane + 2) % 3;
      result.add(p.get(next).times(q.get(last)).minus(p.get(last).times(q.get(next))));
    }
    if (p.size() == MAX_LANES) {
      result.add(p.get(0).like(0));
    }
    return result;
  }
}
