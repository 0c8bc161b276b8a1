package dev.jtblgen.sim.internal.amdil;

import java.util.Set;

/** What a device can do. A program without metadata names none, and may use everything. */
record Device(String name, int generation, int wavefront, Set<Ability> abilities) {
  /** What the generation alone does not tell. */
  enum Ability {
    DOUBLES("double precision"),
    FMA("fused multiply-add"),
    SIGNED_24("signed 24-bit multiplication"),
    ARENA("arena UAVs"),
    MANY_UAVS("more than 12 UAVs");

    private final String description;

    Ability(String description) {
      this.description = description;
    }
  }

  static final Device UNNAMED = new Device("this device", 7, 64, Set.of(Ability.values()));

  static Device named(Token word) {
    String name = word.text();
    return switch (name) {
      case "rv710" -> new Device(name, 4, 16, Set.of());
      case "rv730" -> new Device(name, 4, 32, Set.of());
      case "rv770" -> new Device(name, 4, 64, Set.of(Ability.DOUBLES));
      case "cedar" -> new Device(name, 5, 16, Set.of(Ability.ARENA));
      case "redwood" -> new Device(name, 5, 32, Set.of(Ability.ARENA));
      case "juniper" -> new Device(name, 5, 64, Set.of(Ability.ARENA));
      case "cypress" ->
          new Device(name, 5, 64, Set.of(Ability.ARENA, Ability.DOUBLES, Ability.FMA));
      case "caicos", "turks", "barts" -> new Device(name, 6, 64, Set.of(Ability.ARENA));
      case "cayman", "kauai", "trinity" ->
          new Device(
              name, 6, 64, Set.of(Ability.ARENA, Ability.DOUBLES, Ability.FMA, Ability.SIGNED_24));
      // Mesa's SI is an HD7XXX part that was given juniper's abilities and resources.
      case "SI" -> new Device(name, 7, 64, Set.of(Ability.ARENA));
      case "tahiti", "pitcairn", "capeverde" ->
          new Device(
              name,
              7,
              64,
              Set.of(Ability.MANY_UAVS, Ability.DOUBLES, Ability.FMA, Ability.SIGNED_24));
      default -> throw word.error("unknown device '" + name + "'");
    };
  }

  /** The bytes of LDS, and also of GDS, that a kernel may use. */
  int onChipBytes() {
    return generation == 4 ? 0 : 32768;
  }

  int rawUavs() {
    return generation == 4 ? 1 : abilities.contains(Ability.MANY_UAVS) ? 1024 : 12;
  }

  void require(int first, Token user) {
    if (generation < first) {
      throw user.error(
          "'%s' needs HD%dXXX or later, but %s is HD%dXXX"
              .formatted(user.text(), first, name, generation));
    }
  }

  void require(Ability ability, Token user) {
    if (!abilities.contains(ability)) {
      throw user.error(
          "'" + user.text() + "' needs " + ability.description + ", which " + name + " lacks");
    }
  }
}
