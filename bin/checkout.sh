# What launch.sh does only in a checkout: it builds the jars if they are missing or stale.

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

# Standard input belongs to the tool.
maven() {
  (cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip -pl "$module" -am package) </dev/null >&2
}

build() {
  if ! command -v mvn >/dev/null 2>&1; then
    echo "error: the jars must be built, and that needs Maven (mvn) on the PATH" >&2
    exit 1
  fi
  lock
  if is_stale; then
    echo "Building $module ..." >&2
    waiting Building maven || exit 1
    touch "$jar.stamp"
  fi
  rm -f "$root/.build-lock"
  trap - EXIT HUP INT TERM
}

locate() {
  jar=$root/$module/target/jtblgen-${module##*/}.jar
  if [ -L "$root/.build-lock" ] && [ -w "$root" ] || is_stale; then
    build
  fi
  libraries=$root/$module/target/lib
  class_path="$jar:$libraries/*"
  training=$root/backends/tools/src/training
  saxpy=$root/backends/sim/src/test/kernels/saxpy
  archive=$root/$module/target/${main_class##*.}.jsa
  edition=$root
}
