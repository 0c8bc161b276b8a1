# Shared by the launchers, which set `root` and then call: launch MODULE MAIN_CLASS ARGUMENT...
# They may also set `jvm_flags`. Users add flags of their own with JTBLGEN_JAVA_OPTS.

is_stale() {
  [ -f "$jar" ] || return 0
  # Maven leaves a jar alone if its bytes are the same, so a build by a launcher leaves a stamp.
  built=$jar
  [ ! -f "$jar.stamp" ] || built=$jar.stamp
  # Folders are compared too, because deleting a file changes only its folder.
  [ -n "$(cd "$root" && find pom.xml td/pom.xml td/*/ ./*/*/pom.xml ./*/*/src/main \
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

launch() {
  module=$1
  main_class=$2
  shift 2
  jar="$root/$module/target/jtblgen-${module##*/}.jar"
  if [ -L "$root/.build-lock" ] && [ -w "$root" ] || is_stale; then
    build
  fi
  # shellcheck disable=SC2086 # The flags are lists of words.
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:+UseSerialGC -XX:-UsePerfData ${jvm_flags-} ${JTBLGEN_JAVA_OPTS-} \
    -cp "$jar:$root/$module/target/lib/*" "$main_class" "$@"
}
