# shellcheck shell=bash
# Builds the program when the sources have changed. Needs packages.sh.

# The files that the program is made from, relative to the current folder, each ended by a NUL.
source_files() {
  find . \( -name target -o -name node_modules -o -name .git -o -name .build \) -prune -o -type f \
    \( -name pom.xml -o -path '*/src/main/*' -o -path './web-ui/*' -o -path './.mvn/*' -o -path ./server/openapi.json \) -print0 |
    LC_ALL=C sort -z
}

# app_folder ROOT: prints where the program for the sources as they are now is, or will be once built.
# Each build has a folder of its own, so that a new one does not pull the jars from under a running Weir.
app_folder() (
  unset LD_PRELOAD CDPATH
  cd "$1" || exit
  local version builds=$1/.build
  version=$(source_files | xargs -0 sha256sum | sha256sum | cut -c1-16)
  if [[ ! -d $builds/$version && (! -w $1 || (-e $builds && ! -w $builds)) ]]; then
    builds=${XDG_CACHE_HOME:-$HOME/.cache}/weir/build
  fi
  printf '%s\n' "$builds/$version"
)

# build ROOT APP_FOLDER
build() (
  unset LD_PRELOAD CDPATH
  cd "$1" || exit
  local tree=$PWD builds=${2%/*} version=${2##*/}
  [[ $builds == "$1/.build" ]] || tree=$builds/sources # The checkout is someone else's, so build a copy.
  check_build_versions
  mkdir -p "$builds" || fail "cannot write to $builds"
  exec 9>"$builds/lock"
  flock 9
  [[ ! -d $builds/$version ]] || return 0
  if [[ $tree != "$PWD" ]]; then
    { rm -rf "$tree" && mkdir "$tree" && source_files | xargs -0 cp --parents -t "$tree"; } || fail "cannot copy the sources to $tree"
  fi
  say "building (a minute or two the first time); the log is $builds/log"
  if ! (cd "$tree" && mvn -B -DskipTests -pl cli -am package) </dev/null >"$builds/log" 2>&1 9>&-; then
    tail -n 30 "$builds/log" >&2
    fail "the build failed; the whole log is $builds/log"
  fi
  rm -rf "$builds/new"
  { cp -r "$tree/cli/target/quarkus-app" "$builds/new" && mv "$builds/new" "$builds/$version"; } || fail "cannot write to $builds"
  scripts/archive-classes "$builds/$version" 9>&- || true
  # Keep the three newest.
  find "$builds" -mindepth 1 -maxdepth 1 -type d -name '????????????????' -printf '%T@ %p\0' |
    sort -zrn | tail -zn +4 | cut -zd' ' -f2- | xargs -0r rm -rf
)

# ensure_app ROOT: installs all that is missing, and sets app to WEIR_APP or else to a build of the sources.
ensure_app() {
  need default-jdk-headless java-17-openjdk-devel has "${JAVA_HOME:+$JAVA_HOME/bin/}java"
  if [[ -n ${WEIR_APP:-} ]]; then
    app=$WEIR_APP
    [[ -f $app/quarkus-run.jar ]] || fail "WEIR_APP is $app, which holds no quarkus-run.jar"
  else
    app=$(app_folder "$1")
    [[ -d $app ]] || need_build_tools
  fi
  install_missing
  [[ -d $app ]] || build "$1" "$app"
}
