# Class-data archives, for launch.sh. A launcher that wants one defines `train`: typical runs, each a
# call of `rehearse`.

train() { :; }

# Runs the tool in $root, and notes which classes it loads. It may write in $scratch.
rehearse() {
  "$java" -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$scratch/loaded" \
    -cp "$class_path" "$main_class" "$@"
  # Each run numbers its classes afresh, and only those of other class loaders need the numbers.
  sed -e '/ source: /d' -e 's/ id: [0-9]*$//' "$scratch/loaded" |
    # A class that has two lambdas alike needs two lines, so repeats get a count that keeps them.
    awk '{ print ++count[$0], $0 }' >>"$scratch/classes"
}

# Sets `description` to a copy of RV32, with a cache of its own. The first run compiles it.
copy_description() {
  export JTBLGEN_CACHE="$scratch/cache"
  description=$scratch/RV32/RV32.td
  cp -R examples/rv32/src/main/resources "$scratch/RV32" && chmod -R u+w "$scratch/RV32"
}

# The next run compiles only a part of the description again.
edit_description() {
  # shellcheck disable=SC2016 # The dollars are TableGen's.
  echo 'def : Pat<(mul i32:$a, (i32 2)), (ADD $a, $a)>;' >>"$description"
}

# A JVM refuses an archive of other jars, another place or another JVM, and then starts with none at
# all. The stamp holds the edition, and has the JVM's time.
has_archive() {
  for each in ${jar:+"$jar"} "$libraries"/*.jar; do
    # shellcheck disable=SC3013 # Every sh in use has -nt and -ot.
    [ ! "$each" -nt "$archive" ] || return
  done
  # shellcheck disable=SC3013
  [ -f "$archive" ] && [ -f "$archive.stamp" ] &&
    [ ! "$java" -nt "$archive.stamp" ] && [ ! "$java" -ot "$archive.stamp" ] &&
    IFS= read -r stamped <"$archive.stamp" && [ "$stamped" = "$edition" ]
}

# An empty archive tells other launchers not to try: one is at work, or it has failed.
make_archive() (
  exec </dev/null >/dev/null 2>&1
  # It is code, so nobody else may write it.
  umask go-w
  cd "$root" && mkdir -p "${archive%/*}" && scratch=$(mktemp -d "$archive.XXXXXX") || exit
  trap 'rm -rf "$scratch"' EXIT
  trap 'rm -f "$archive"; exit 1' HUP INT TERM
  rm -f "$archive"
  printf '%s\n' "$edition" >"$archive.stamp" && touch -r "$java" "$archive.stamp" && : >"$archive" || exit
  train
  [ -s "$scratch/classes" ] && awk '!seen[$0]++' "$scratch/classes" | cut -d ' ' -f 2- >"$scratch/list" &&
    "$java" -Xshare:dump -XX:SharedClassListFile="$scratch/list" -XX:SharedArchiveFile="$scratch/archive" \
      -cp "$class_path" &&
    mv -f "$scratch/archive" "$archive"
)
