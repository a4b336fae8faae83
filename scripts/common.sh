# shellcheck shell=bash
# Sourced first by every script: moves to the checkout's root, makes TOCS_BUILD
# absolute, and turns off all that wrangler would send or fetch unasked.

started_in=$PWD

# absolute PATH resolves a path that the user gave, against the folder that they are in.
absolute() {
  case $1 in
    /*) echo "$1" ;;
    *) echo "$started_in/$1" ;;
  esac
}

CDPATH='' cd -P -- "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1
TOCS_BUILD=$(absolute "${TOCS_BUILD:-$PWD/build}")
export TOCS_BUILD

export WRANGLER_SEND_METRICS=false
export WRANGLER_SEND_ERROR_REPORTS=false
export WRANGLER_HIDE_BANNER=true # the banner checks for updates
export CLOUDFLARE_CF_FETCH_ENABLED=false
export CLOUDFLARE_LOAD_DEV_VARS_FROM_DOT_ENV=false
export X_LOCAL_EXPLORER=false

say() { echo "==> $*" >&2; }

die() {
  echo "build.sh: $*" >&2
  exit 1
}

wrong_usage() {
  echo "build.sh: $*" >&2
  exit 2
}

have() { command -v "$1" >/dev/null 2>&1; }

# host_target prints this machine as OS-ARCH, the way that `build.sh dist` names it.
host_target() { echo "$(go env GOHOSTOS)-$(go env GOHOSTARCH)"; }

# A release is built with these. So is all else, to share its compiled packages.
if have go; then
  GOFLAGS="$(go env GOFLAGS) -trimpath"
  export GOFLAGS CGO_ENABLED=0
fi
