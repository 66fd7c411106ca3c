# shellcheck shell=sh
# What the health check, the prolog and the epilog share. Each reads it in a subshell with 'here' set to this folder,
# so that no mistake here or in the settings can become the failure for which Slurm drains a host.

PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
WEIR_URL='' WEIR_TOKEN_FILE='' WEIR_CA_FILE='' WEIR_FABRIC='' WEIR_TIMEOUT=2 WEIR_ACT=yes WEIR_RUN_DIR=/run/weir-slurm
# shellcheck source=deploy/slurm/settings.conf
. "${here:?}/settings.conf"
export PATH LC_ALL=C

# Weir resumes a host only if the reason for which it was drained begins so.
OURS='weir: '

# Slurm throws away what these scripts print, but someone who runs them by hand sees it.
say() {
  printf 'weir: %s\n' "$1" >&2
  logger -t weir -- "$1" 2>/dev/null || true
}

node=${SLURMD_NODENAME:-$(hostname -s)}
case $node in
  # Slurm would read these as several hosts.
  '' | [Aa][Ll][Ll] | [!A-Za-z0-9]* | *[!A-Za-z0-9._+-]*)
    say "'$node' is not the name of one host"
    exit 0
    ;;
esac

# While this file exists the host is known not to be drained by Weir, so a healthy host never asks slurmctld.
not_drained=$WEIR_RUN_DIR/$node.not-drained

# ask PATH: prints Weir's answer, or fails. The token reaches curl through a pipe, since anyone can read its arguments.
ask() {
  token=''
  [ -z "$WEIR_TOKEN_FILE" ] || token=$(tr -d '[:space:]' <"$WEIR_TOKEN_FILE") || return
  if [ -n "$token" ]; then printf 'Authorization: Bearer %s\n' "$token"; fi |
    curl --disable --silent --show-error --fail --globoff --get --header @- --max-time "$WEIR_TIMEOUT" \
      ${WEIR_CA_FILE:+--cacert "$WEIR_CA_FILE"} ${WEIR_FABRIC:+--data-urlencode "fabric=$WEIR_FABRIC"} \
      --url "${WEIR_URL%/}/api/v1/$1"
}

# Sets verdict to drain, fit, unproven or unknown, and reason to a line of plain text.
# shellcheck disable=SC2034 # Its callers read them.
ask_about_host() {
  answer=$(ask "hosts/$node/verdict") || answer='unknown Weir gave no answer.'
  answer=$(printf '%s\n' "$answer" | head -n 1 | tr -d '\n"' | tr -c '[:print:]' '?' | cut -c1-200)
  verdict=${answer%% *}
  reason=${answer#* }
}

slurm() {
  timeout -s KILL 5 scontrol "$@"
}

# Sets standing to ours if Weir has drained the host, to theirs if it is out for any other reason, or else to serving.
look_at_node() {
  shown=$(slurm show node "$node") || return
  state=$(printf '%s\n' "$shown" | sed -n 's/^   State=\([^ ]*\).*/\1/p' | head -n 1)
  why=$(printf '%s\n' "$shown" | sed -n 's/^   Reason=//p' | head -n 1)
  case $state/$why in
    /*) return 1 ;;
    *DRAIN*/"$OURS"*) standing=ours ;;
    *DRAIN*/ | */?*) standing=theirs ;;
    *) standing=serving ;;
  esac
}

acts() {
  [ "$WEIR_ACT" = yes ]
}

# Someone else's reason stays, or Weir would later resume a host that they want out.
drain() {
  acts || { say "would drain $node: $reason" && return; }
  rm -f "$not_drained"
  look_at_node && [ "$standing" = serving ] &&
    slurm update "NodeName=$node" State=DRAIN "Reason=$OURS$reason" && say "drained $node: $reason"
}

# UNDRAIN, unlike RESUME, leaves a host down that Slurm has meanwhile found dead.
resume() {
  acts && [ ! -e "$not_drained" ] && look_at_node || return
  if [ "$standing" = ours ]; then
    slurm update "NodeName=$node" State=UNDRAIN && say "resumed $node: $reason"
  else
    mkdir -p "$WEIR_RUN_DIR" && true >"$not_drained"
  fi
}
