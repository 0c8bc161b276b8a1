package dev.jtblgen.outputs.internal;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.Patch;
import dev.jtblgen.outputs.internal.SourceChanges.Change;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The start of a unified diff, in little time however much has changed. */
final class BoundedDiff {
  private static final int CONTEXT = 3;
  private static final int WIDEST_LINE = 240;

  /** Finding the shortest diff takes time and memory that are quadratic in its length. */
  private static final int MOST_EDITS = 2000;

  private BoundedDiff() {}

  static List<String> of(Change change, int mostLines) {
    List<String> before = linesOf(change.before());
    List<String> after = linesOf(change.after());
    if (before.equals(after)) {
      return List.of(change.file() + " differs only in its line endings; see .gitattributes");
    }
    Patch<String> patch;
    boolean isWhole = true;
    try {
      patch = DiffUtils.diff(before, after, new Limit());
    } catch (CancellationException tooLong) {
      patch = firstChange(before, after);
      isWhole = false;
    }
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            change.before() == null ? "/dev/null" : change.file().toString(),
            change.after() == null ? "/dev/null" : change.file().toString(),
            before,
            patch,
            CONTEXT);
    List<String> shown = new ArrayList<>();
    for (String line : diff.subList(0, Math.min(diff.size(), mostLines))) {
      shown.add(line.length() > WIDEST_LINE ? line.substring(0, WIDEST_LINE) + "..." : line);
    }
    if (!isWhole || diff.size() > mostLines) {
      shown.add("... and more in this file");
    }
    return shown;
  }

  private static List<String> linesOf(@Nullable String text) {
    return text == null ? List.of() : text.lines().toList();
  }

  private static Patch<String> firstChange(List<String> before, List<String> after) {
    int end = Arrays.mismatch(before.toArray(), after.toArray()) + MOST_EDITS / 2;
    Patch<String> start =
        DiffUtils.diff(
            before.subList(0, Math.min(end, before.size())),
            after.subList(0, Math.min(end, after.size())));
    Patch<String> first = new Patch<>();
    first.addDelta(start.getDeltas().get(0));
    return first;
  }

  private static final class Limit implements DiffAlgorithmListener {
    @Override
    public void diffStart() {}

    @Override
    public void diffStep(int edits, int most) {
      if (edits > MOST_EDITS) {
        throw new CancellationException();
      }
    }

    @Override
    public void diffEnd() {}
  }
}
