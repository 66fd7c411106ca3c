# shellcheck shell=bash
# Starts the JVM, for a checkout's launcher and the installed one alike. Needs a function named fail.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
[[ -z ${JAVA_HOME:-} || -x $java ]] || fail "JAVA_HOME is $JAVA_HOME, which holds no bin/java. Correct it or unset it."

# launch APP_FOLDER ARGUMENT...: becomes the program. WEIR_JAVA_OPTIONS comes last, so that it wins.
launch() {
  local app=$1 tuning=(-XX:+UseSerialGC -Xmn128m -XX:MaxRAMPercentage=50) own_options signals=()
  shift
  case ${1:-} in
    # In smaller regions each column of a large fabric would be a humongous object.
    serve | write) tuning=(-XX:+UseG1GC -XX:G1HeapRegionSize=8m -XX:+ExitOnOutOfMemoryError) ;;
    collect | guard) tuning+=(-XX:+ExitOnOutOfMemoryError) ;;
    inspect) tuning+=(-XX:TieredStopAtLevel=1) ;; # Reading is over before the optimising compiler would pay off.
    # So are these, which mostly ask a running Weir. scripts/archive-classes saves what they load.
    '' | -h | --help | -V | --version | advice | cable | cables | completion | host | hosts | incidents | job | jobs | manager | report | settings | silence | status)
      tuning=(-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData)
      [[ ! -r $app/classes.jsa ]] || tuning+=("-XX:SharedArchiveFile=$app/classes.jsa" '-Xlog:cds*=off')
      ;;
  esac
  read -ra own_options <<<"${WEIR_JAVA_OPTIONS:-}"
  # A shell starts background jobs with SIGINT ignored, and the JVM would keep it so.
  ! env --default-signal=INT true 2>/dev/null || signals=(env --default-signal=INT)
  exec "${signals[@]}" "$java" "${tuning[@]}" "${own_options[@]}" -jar "$app/quarkus-run.jar" "$@"
}
