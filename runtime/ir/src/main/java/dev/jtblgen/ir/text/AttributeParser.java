package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.internal.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads attributes and calling conventions. */
final class AttributeParser {
  private static final Set<String> WITH_TYPE =
      words("byref byval elementtype inalloca preallocated sret");
  private static final Set<String> ON_VALUES =
      words(
          """
          align alignstack allocalign allocptr byref byval captures dead_on_return dead_on_unwind
          dereferenceable dereferenceable_or_null elementtype immarg inalloca initializes inreg
          nest noalias nocapture noext nofpclass nofree nonnull noundef preallocated range readnone
          readonly returned signext sret swiftasync swifterror swiftself writable writeonly zeroext
          """);
  private static final Set<String> ON_FUNCTIONS =
      words(
          """
          alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent
          coro_elide_safe coro_only_destroy_when_complete denormal_fpenv
          disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable
          inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory minsize
          mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison
          nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge nonlazybind
          nooutline noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage
          nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize
          preallocated presplitcoroutine readnone readonly returns_twice safestack sanitize_address
          sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag
          sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread
          sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp
          sspreq sspstrong strictfp uwtable vscale_range willreturn writeonly
          """);
  private static final Set<String> WITH_ARGUMENTS =
      words(
          """
          alignstack allockind allocsize captures denormal_fpenv dereferenceable
          dereferenceable_or_null initializes memory nofpclass range vscale_range
          """);
  private static final Set<String> MAY_HAVE_ARGUMENTS = words("dead_on_return uwtable");
  private static final Set<String> CONVENTIONS =
      words(
          """
          ptx_kernel ptx_device spir_kernel spir_func amdgpu_kernel amdgpu_gfx amdgpu_cs amdgpu_vs
          amdgpu_ps amdgpu_gs amdgpu_hs amdgpu_ls amdgpu_es amdgpu_cs_chain amdgpu_cs_chain_preserve
          amdgpu_gfx_whole_wave aarch64_vector_pcs aarch64_sve_vector_pcs
          aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1
          aarch64_sme_preservemost_from_x2
          """);

  /** The attributes in braces, and the offset of what follows them. */
  record Group(Attributes attributes, int end) {}

  private final Lexer lexer;
  private final Outline outline;
  private final TypeParser types;
  private final Map<Integer, Group> groups;

  AttributeParser(Lexer lexer, SharedTables tables, TypeParser types) {
    this.lexer = lexer;
    this.outline = tables.outline;
    this.groups = tables.groups;
    this.types = types;
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().replace('\n', ' ').split(" "));
  }

  CallingConvention convention() {
    String word = lexer.is(Lexer.Kind.WORD) ? lexer.text() : "";
    if (word.startsWith("cc") && (word.length() == 2 || Character.isDigit(word.charAt(2)))) {
      lexer.advance();
      String number =
          word.length() > 2 ? word.substring(2) : lexer.take(Lexer.Kind.INTEGER, "a number");
      return new CallingConvention("cc " + number);
    }
    if (word.endsWith("cc") || CONVENTIONS.contains(word)) {
      return new CallingConvention(lexer.take());
    }
    return CallingConvention.C;
  }

  /** Reads the attributes of a parameter or a result. */
  Attributes onValue() {
    if (!isAttribute(ON_VALUES)) {
      return Attributes.NONE;
    }
    List<Attributes.Attribute> all = new ArrayList<>();
    while (isAttribute(ON_VALUES)) {
      all.add(attribute());
    }
    return bounded(all);
  }

  /** Reads the attributes of a function or a call, with those of the groups that it names. */
  Attributes onFunction() {
    Attributes result = Attributes.NONE;
    while (true) {
      if (lexer.is(Lexer.Kind.HASH) && lexer.isNumbered()) {
        Attributes group = group(lexer.take());
        result = result.all().isEmpty() ? group : merge(result, group);
      } else if (isAttribute(ON_FUNCTIONS)) {
        result = merge(result, new Attributes(List.of(attribute())));
      } else {
        return result;
      }
    }
  }

  /**
   * Joins two lists. An attribute of {@code second} replaces one of the same name in {@code first}.
   */
  Attributes merge(Attributes first, Attributes second) {
    Set<String> replaced = new HashSet<>();
    for (Attributes.Attribute attribute : second.all()) {
      replaced.add(attribute.name());
    }
    List<Attributes.Attribute> all = new ArrayList<>();
    for (Attributes.Attribute attribute : first.all()) {
      if (!replaced.contains(attribute.name())) {
        all.add(attribute);
      }
    }
    all.addAll(second.all());
    return bounded(all);
  }

  private Attributes bounded(List<Attributes.Attribute> all) {
    if (all.size() > Limits.ATTRIBUTES) {
      throw lexer.error("nothing may have over " + Limits.ATTRIBUTES + " attributes");
    }
    return new Attributes(all);
  }

  /** As in LLVM, a group that is never defined is empty. */
  private Attributes group(String number) {
    Integer definition = outline.attributeGroups.get(number);
    if (definition == null) {
      return Attributes.NONE;
    }
    Group known = groups.get(definition);
    if (known != null) {
      return known.attributes();
    }
    int resume = lexer.offset();
    lexer.seek(definition);
    Attributes group = groupBody();
    lexer.seek(resume);
    return group;
  }

  Attributes groupBody() {
    int start = lexer.offset();
    Group known = groups.get(start);
    if (known != null) {
      lexer.seek(known.end());
      return known.attributes();
    }
    lexer.expect('{');
    List<Attributes.Attribute> all = new ArrayList<>();
    while (!lexer.accept('}')) {
      if (!isAttribute(ON_FUNCTIONS) && !lexer.is("align")) {
        throw lexer.expected("a function attribute or '}'");
      }
      all.add(attribute());
    }
    Attributes group = bounded(all);
    groups.put(start, new Group(group, lexer.offset()));
    return group;
  }

  private boolean isAttribute(Set<String> known) {
    return lexer.is(Lexer.Kind.STRING)
        || (lexer.is(Lexer.Kind.WORD) && known.contains(lexer.text()));
  }

  private Attributes.Attribute attribute() {
    if (lexer.is(Lexer.Kind.STRING)) {
      String name = lexer.take();
      return new Attributes.Attribute(name, lexer.accept('=') ? lexer.string() : "", null, true);
    }
    String name = lexer.take();
    String value = "";
    Type type = null;
    if (name.equals("align") || name.equals("alignstack")) {
      boolean parenthesized = !lexer.accept('=') && lexer.accept('(');
      value = Long.toString(lexer.alignment());
      if (parenthesized) {
        lexer.expect(')');
      }
    } else if (WITH_TYPE.contains(name)) {
      lexer.expect('(');
      type = types.valueType();
      lexer.expect(')');
    } else if (WITH_ARGUMENTS.contains(name)
        || (lexer.is('(') && MAY_HAVE_ARGUMENTS.contains(name))) {
      value = lexer.parenthesized();
    }
    return new Attributes.Attribute(name, value, type, false);
  }
}
