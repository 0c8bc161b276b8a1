# Shared by the launchers, which set `root` and then call: launch MODULE MAIN_CLASS ARGUMENT...
# They may also set `jvm_flags`, `collector`, `initial_heap` and `more_sources`, and define `train` (see archive.sh).
# Users add flags of their own with JTBLGEN_JAVA_OPTS.

. "$root/bin/archive.sh"

# waiting TEXT COMMAND...: runs the command, and counts the seconds if standard error is a terminal.
waiting() {
  text=$1
  shift
  if [ ! -t 2 ] || [ "${TERM-}" = dumb ]; then
    "$@"
    return
  fi
  (
    seconds=0
    while sleep 1 && kill -0 "$$" 2>/dev/null; do
      seconds=$((seconds + 1))
      printf '\r\033[K%s (%d s)\r' "$text" "$seconds"
    done
  ) </dev/null >&2 &
  counter=$!
  "$@"
  set -- "$?"
  kill "$counter" && wait "$counter" 2>/dev/null
  printf '\r\033[K' >&2
  return "$1"
}

# Sets `libraries`, `class_path`, `archive`, and `edition`, which changes with the jars. The inputs
# of `train` are in the folders `training` and `saxpy`.
locate() {
  libraries=$root/lib
  class_path="$libraries/*"
  training=$libraries/training
  saxpy=$training
  # The folder may be read-only, and is shared by users and JVMs.
  cache=${JTBLGEN_CACHE:-${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/jtblgen}
  case $cache in /*) ;; *) cache=$PWD/$cache ;; esac
  place=$(printf '%s\n' "$root" "$java" | cksum)
  archive=$cache/launchers/${place%% *}/${main_class##*.}.jsa
  # Every build's jars have the same date, which is all that the JVM compares but their size.
  # shellcheck disable=SC2012 # Nothing is parsed.
  edition=$(LC_ALL=C ls -lic "$libraries" | cksum)
}

# A checkout has a `locate` of its own, which builds the jars.
if [ -f "$root/bin/checkout.sh" ]; then
  . "$root/bin/checkout.sh"
fi

launch() {
  module=$1
  main_class=$2
  shift 2
  jar=
  if ! java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || [ ! -x "$java" ]; then
    echo "error: no java ${JAVA_HOME:+"in $JAVA_HOME/bin "}was found; install a JDK, 17 or later, and put it on the PATH or in JAVA_HOME" >&2
    exit 1
  fi
  locate
  case " $* " in
    " --help " | " -help ") ;;
    *) has_archive || waiting "Preparing ${0##*/} to start quickly" make_archive ;;
  esac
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
  if [ -t 2 ]; then
    jvm_flags="-Djtblgen.terminal=true ${jvm_flags-}"
  fi
  # Java 17 takes the encoding of file names from the locale, and in an ASCII one cannot open "é.td".
  if [ -d /usr/lib/locale ] || [ -f /etc/alpine-release ]; then
    export LC_ALL=C.UTF-8
  fi
  # The JVM logs its warnings, as about an archive that it cannot use, on standard output.
  set -f
  # shellcheck disable=SC2086 # The flags are lists of words.
  exec "$java" "-XX:+Use${collector:-Serial}GC" -XX:-UsePerfData -Xlog:disable ${archive:+"-XX:SharedArchiveFile=$archive"} \
    ${initial_heap:+"-Xms$initial_heap"} ${jvm_flags-} ${JTBLGEN_JAVA_OPTS-} -cp "$class_path" "$main_class" "$@"
}
