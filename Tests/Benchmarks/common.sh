# shellcheck shell=bash
# Sourced by each benchmark: installs the release build (or TICKLINE_EXECUTABLE), starts a gateway, and cleans up at the end.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d /tmp/tickline-benchmark.XXXXXX)
started=()

cleanup() {
    local home
    for home in "$work"/home-*; do HOME=$home tickline refresh --stop >/dev/null 2>&1 || true; done
    kill "${started[@]}" 2>/dev/null || true
    rm -rf "$work"
}
trap cleanup EXIT

# install_from SOURCE PREFIX
install_from() {
    "$1/integrations/install" "$2" >/dev/null 2>"$work/build.log" || { cat "$work/build.log" >&2 && exit 1; }
}

if [[ ${TICKLINE_EXECUTABLE-} ]]; then
    install -D "$TICKLINE_EXECUTABLE" "$work/bin/tickline"
else
    install_from "$here/../.." "$work"
fi
python3 "$here/gateway.py" >"$work/port" &
started+=($!)
until [[ -s $work/port ]]; do sleep 0.05; done
unset XDG_CONFIG_HOME XDG_CACHE_HOME XDG_STATE_HOME XDG_DATA_HOME TICKLINE_OFFLINE NO_COLOR
TICKLINE_GATEWAY=http://127.0.0.1:$(<"$work/port")
export PATH=$work/bin:$PATH LANG=C.UTF-8 TICKLINE_GATEWAY

# new_home NAME COUNT [INTERVAL]: makes a home with settings and COUNT priced favorites, and switches to it.
new_home() {
    export HOME=$work/home-$1
    mkdir -p "$HOME/.config/tickline"
    cat >"$HOME/.config/tickline/config.jsonc" <<JSON
{ // What a user might well have.
  "theme": "classic", "locale": "de_DE", "interval": ${3:-15},
  "symbols": { "S1": { "label": "First", "decimals": 1, "pin": true } },
}
JSON
    seq -f S%g "$2" | xargs tickline add >/dev/null
}

# Builds 0.3.0, unless BASELINE names a build of it.
build_baseline() {
    [[ -z ${BASELINE-} ]] || return 0
    git clone -q "$here/../.." "$work/released"
    git -C "$work/released" checkout -q 6e5ec39
    install_from "$work/released" "$work/released"
    export BASELINE=$work/released/bin/tickline
}

# with_stand SCRIPT ARGUMENT...: runs a script that serves prices over TLS, with a certificate that is trusted
# beside the system's.
with_stand() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost \
        -addext subjectAltName=DNS:localhost -keyout "$work/key.pem" -out "$work/certificate.pem" 2>/dev/null
    # Reading the system's certificates is most of what a run of curl costs.
    cat /etc/ssl/certs/ca-certificates.crt "$work/certificate.pem" >"$work/trusted.pem"
    export WORK=$work CURL_CA_BUNDLE=$work/trusted.pem PYTHONDONTWRITEBYTECODE=1
    python3 "$here/$1" "$work/certificate.pem" "$work/key.pem" "${@:2}"
}
