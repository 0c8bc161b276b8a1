// Features and predicates. Included by Target.td.

// `+key` in a feature string turns the feature on, with all that it implies. While it is on, it
// gives `value` to the subtarget's `attribute`: see jtblgen/Attributes.td.
class SubtargetFeature<string key, string attribute, string value, string description,
                       list<SubtargetFeature> implies = []> {
  string Name = key;
  string FieldName = attribute;
  string Value = value;
  string Desc = description;
  list<SubtargetFeature> Implies = implies;

  // The tags of the warnings that are not wanted for this record.
  list<string> NoWarn = [];
}

// A Java expression over `subtarget`, such as "subtarget.hasFp64()".
class Predicate<string condition> {
  string CondString = condition;

  // Accepted.
  bit AssemblerMatcherPredicate = false;
  dag AssemblerCondDag = ?;
  string PredicateName = "";
  bit RecomputePerFunction = false;
}

// Mixed into an instruction or pattern that exists only when all the predicates hold.
class Requires<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}

// Accepted.
class Deprecated<SubtargetFeature feature> {
  SubtargetFeature DeprecatedFeatureMask = feature;
}
