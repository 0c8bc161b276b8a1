package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Cancellation;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.PoisonedNames;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.internal.term.Ancestry;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Layout;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Everything that one load has defined so far, and the state that its passes share. */
public final class World {
  private static final int STEPS_BETWEEN_CHECKS = 1 << 14;

  public final Symbols symbols;
  public final Reporter reporter;
  public final Speculation speculation;
  public final Layout noFields = new Layout();
  public final Ancestry noParents = new Ancestry();

  public final Map<String, Entity> classes = new HashMap<>();
  public final Map<String, Entity> defs = new HashMap<>();
  public final List<Entity> defsInOrder = new ArrayList<>();

  /** The top-level defvars and defsets. */
  public final Map<String, Term> globals = new HashMap<>();

  public final PoisonedNames lostNames = new PoisonedNames();

  public final Folder folder;
  public final Inheritance inheritance;
  public final DefFinalizer finisher;
  public final ClassCalls calls;

  /** Is told of each def that an operator finds by its name, and of the operator's place. */
  public @Nullable ObjLongConsumer<Entity> onLookup;

  /** The innermost statement being evaluated. */
  public long statementAt;

  /** How much text had been opened when that statement was parsed. */
  public int sourceBytes;

  /**
   * Incremented whenever a result depends on more than the term and the pass, and so must not be
   * cached.
   */
  int uncacheableResults;

  private final Symbol errorName;
  private int generatedNames;
  private int passes;
  private long steps;
  private long nextCheck;

  public World(Symbols symbols, Reporter reporter, Speculation speculation) {
    this.symbols = symbols;
    this.reporter = reporter;
    this.speculation = speculation;
    this.errorName = symbols.intern("<error>");
    this.folder = new Folder(this);
    this.inheritance = new Inheritance(this);
    this.finisher = new DefFinalizer(this);
    this.calls = new ClassCalls(this);
  }

  /** Frees the records, so that there is enough memory to report an out-of-memory error. */
  public void release() {
    onLookup = null;
    defs.clear();
    defsInOrder.clear();
    globals.clear();
    calls.forget();
    reporter.inProgress.clear();
  }

  /** Accounts for work; a step is about the time of one operator, or 16 bytes of memory. */
  public void spend(long count) {
    steps += count;
    if (steps > nextCheck) {
      long allowed = Limit.STEPS.most + (long) Limit.STEPS_PER_BYTE * sourceBytes;
      if (steps > allowed) {
        throw Limit.STEPS.exceededAt(Place.NONE);
      }
      Cancellation.check();
      nextCheck = Math.min(allowed, steps + STEPS_BETWEEN_CHECKS);
    }
  }

  int newPass() {
    return ++passes;
  }

  public String nextGeneratedName() {
    return "anonymous_" + generatedNames++;
  }

  public Entity newRecord(Term name, boolean isAnonymous, long at) {
    return new Entity(name, isAnonymous, at, noParents, noFields);
  }

  void addDef(Entity def) {
    Limit.RECORDS.check(defsInOrder.size() + 1);
    def.ordinal = defsInOrder.size();
    defsInOrder.add(def);
    defs.put(def.name, def);
  }

  /** A stand-in for a value whose error has been reported. */
  public Term poison(Type type) {
    return new Variable(errorName, type, Term.POISONED);
  }

  /** The names to suggest for an unknown one. After many errors they are not worth a search. */
  public Iterable<String> candidates(Iterable<String> known) {
    return reporter.errorCount() < 50 ? known : List.of();
  }
}
