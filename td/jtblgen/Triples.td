// The triples that clang writes for a target. Include this file after Target.td.

#ifndef JTBLGEN_TRIPLES_TD
#define JTBLGEN_TRIPLES_TD

// A module whose triple matches `pattern` is for this target, so its target-cpu and target-features
// count. It also has `features`. In the pattern, a * stands for any text:
//
//   def : Triple<"armv7*">;
//   def : Triple<"armv7*-*hf", [FeatureHardFloat]>;
class Triple<string pattern, list<SubtargetFeature> features = []> {
  string TriplePattern = pattern;
  list<SubtargetFeature> Features = features;
}

#endif
