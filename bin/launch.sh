# Shared by the launchers, which set `root` and then call: launch MODULE MAIN_CLASS ARGUMENT...
# They may also set `jvm_flags`, `initial_heap` and `more_sources`, and define `train`: typical runs,
# each a call of `rehearse`, whose classes go into a class-data archive.
# Users add flags of their own with JTBLGEN_JAVA_OPTS.

train() { :; }

is_stale() {
  [ -f "$jar" ] || return 0
  # Maven leaves a jar alone if its bytes are the same, so a build by a launcher leaves a stamp.
  built=$jar
  [ ! -f "$jar.stamp" ] || built=$jar.stamp
  # Folders are compared too, because deleting a file changes only its folder.
  # shellcheck disable=SC2086 # It is a list of words.
  [ -n "$(cd "$root" && find pom.xml td/pom.xml td/*/ ./*/*/pom.xml ./*/*/src/main ${more_sources-} \
    \( -path 'td/target*' -o -path './examples/*' \) -prune -o -newer "$jar" -newer "$built" -print 2>/dev/null | head -n 1)" ]
}

# Making a symbolic link is atomic on every system, and it names its owner in the same step.
lock() {
  until ln -s "$$" "$root/.build-lock" 2>/dev/null; do
    if [ ! -w "$root" ]; then
      echo "error: the jars must be built, but $root is not writable" >&2
      exit 1
    fi
    owner=$(readlink "$root/.build-lock") || continue
    if ps -p "$owner" >/dev/null 2>&1 || kill -0 "$owner" 2>/dev/null; then
      sleep 1
    elif [ "$(readlink "$root/.build-lock")" = "$owner" ]; then
      rm -f "$root/.build-lock"
    fi
  done
  trap 'rm -f "$root/.build-lock"' EXIT
  trap 'exit 1' HUP INT TERM
}

build() {
  if ! command -v mvn >/dev/null 2>&1; then
    echo "error: the jars must be built, and that needs Maven (mvn) on the PATH" >&2
    exit 1
  fi
  lock
  if is_stale; then
    echo "Building $module ..." >&2
    # Standard input belongs to the tool.
    (cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip -pl "$module" -am package) </dev/null >&2 || exit 1
    touch "$jar.stamp"
  fi
  rm -f "$root/.build-lock"
  trap - EXIT HUP INT TERM
}

# Runs the tool in the checkout, and notes which classes it loads. It may write in $scratch.
rehearse() {
  "$java" -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$scratch/loaded" \
    -cp "$class_path" "$main_class" "$@"
  # Each run numbers its classes afresh, and only those of other class loaders need the numbers.
  sed -e '/ source: /d' -e 's/ id: [0-9]*$//' "$scratch/loaded" >>"$scratch/classes"
}

# A JVM refuses an archive of other jars, another place or another JVM, and then starts with none at
# all. The stamp holds the place, and has the JVM's time.
has_archive() {
  for each in "$jar" "${jar%/*}"/lib/*.jar; do
    # shellcheck disable=SC3013 # Every sh in use has -nt and -ot.
    [ ! "$each" -nt "$archive" ] || return
  done
  # shellcheck disable=SC3013
  [ -f "$archive" ] && [ -f "$archive.stamp" ] &&
    [ ! "$java" -nt "$archive.stamp" ] && [ ! "$java" -ot "$archive.stamp" ] &&
    IFS= read -r place <"$archive.stamp" && [ "$place" = "$root" ]
}

# An empty archive tells other launchers not to try: one is at work, or it has failed.
make_archive() (
  cd "$root" && scratch=$(mktemp -d "$archive.XXXXXX") || exit
  trap 'rm -rf "$scratch"' EXIT
  trap 'rm -f "$archive"; exit 1' HUP INT TERM
  rm -f "$archive"
  printf '%s\n' "$root" >"$archive.stamp" && touch -r "$java" "$archive.stamp" && : >"$archive" || exit
  train
  [ -s "$scratch/classes" ] && awk '!seen[$0]++' "$scratch/classes" >"$scratch/list" &&
    "$java" -Xshare:dump -XX:SharedClassListFile="$scratch/list" -XX:SharedArchiveFile="$scratch/archive" \
      -cp "$class_path" &&
    mv -f "$scratch/archive" "$archive"
)

launch() {
  module=$1
  main_class=$2
  shift 2
  jar="$root/$module/target/jtblgen-${module##*/}.jar"
  if [ -L "$root/.build-lock" ] && [ -w "$root" ] || is_stale; then
    build
  fi
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  java=$(command -v "$java" || echo "$java")
  class_path="$jar:$root/$module/target/lib/*"
  archive="$root/$module/target/${main_class##*.}.jsa"
  has_archive || make_archive </dev/null >/dev/null 2>&1
  has_archive && [ -s "$archive" ] || archive=
  # The JVM will not start if the user's limit is below the initial size.
  case "${JTBLGEN_JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" in
    *-Xmx* | *MaxHeapSize*) initial_heap= ;;
  esac
  # A short run spends much of its time on the first touch of each page.
  pages=/sys/kernel/mm/transparent_hugepage/enabled
  if [ -r "$pages" ] && IFS= read -r pages <"$pages" && [ "${pages#*\[madvise\]}" != "$pages" ]; then
    jvm_flags="-XX:+UseTransparentHugePages ${jvm_flags-}"
  fi
  # The JVM logs its warnings, as about an archive that it cannot use, on standard output.
  # Moving the archive to a random address would touch every page of it.
  # shellcheck disable=SC2086 # The flags are lists of words.
  exec "$java" -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable ${archive:+"-XX:SharedArchiveFile=$archive"} \
    -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 \
    ${initial_heap:+"-Xms$initial_heap"} ${jvm_flags-} ${JTBLGEN_JAVA_OPTS-} -cp "$class_path" "$main_class" "$@"
}
