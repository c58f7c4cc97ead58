# The set-up steps of ./dev, which defines the variables. A step that takes long leaves a stamp:
# a digest of its inputs, written last, so that a step that was interrupted runs again.

step() { echo "==> $*" >&2; }

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Covers the checkout's own path too: neither a conda prefix nor a native module can be moved.
digest() { { echo "$root" && sha256sum -- "$@"; } | sha256sum; }

is_stamped() { [ -f "$1" ] && [ "$(<"$1")" = "$2" ]; }

# Installs the toolchain and the packages, then runs the steps named. One run at a time does so.
set_up() {
  [ "$(uname -s)" = Linux ] || fail './dev needs Linux, as kube-apiserver does. Use a container or a virtual machine.'
  cd "$root"
  mkdir -p .yarn
  (
    flock --nonblock 9 || { step 'Waiting for another ./dev to finish its set-up' && flock 9; }
    for task in install_toolchain install_packages "$@"; do "$task"; done
  ) 9>>.yarn/setup.lock
}

install_toolchain() {
  local stamp=$tools/.stamp inputs installer
  inputs=$(digest environment.yml)
  is_stamped "$stamp" "$inputs" && return

  installer=$(type -P micromamba mamba conda | sed -n 1p) || true
  [ -n "$installer" ] || fail \
    'The toolchain comes from conda-forge, and none of micromamba, mamba and conda is on PATH.' \
    'micromamba is a single file and needs no root:' \
    '  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html'

  step "Installing Node, Yarn, Git, Flux, Kubernetes, Gitea and PostgreSQL into .tools/ with ${installer##*/}"
  rm -rf "$tools"
  "$installer" env create --yes --prefix "$tools" --file environment.yml >&2
  echo "$inputs" >"$stamp"
}

package_inputs() { digest environment.yml .yarnrc.yml yarn.lock package.json {packages,plugins}/*/package.json; }

install_packages() {
  local stamp=node_modules/.stamp
  is_stamped "$stamp" "$(package_inputs)" && return

  [ -f node_modules/better-sqlite3/build/Release/better_sqlite3.node ] || require_compiler
  step 'Installing the packages (the first time, about three minutes, with SQLite to compile)'
  # The headers must be those of our Node, whatever ~/.npmrc says. At -O3, SQLite takes minutes more to compile.
  CFLAGS=-O1 CXXFLAGS=-O1 npm_config_nodedir=$tools npm_config_build_from_source=true JOBS=max yarn install >&2
  package_inputs >"$stamp"
}

require_compiler() {
  local program missing=()
  for program in "${CXX:-g++}" make python3; do
    has "${program%% *}" || missing+=("$program")
  done
  [ ${#missing[@]} = 0 ] || fail \
    "SQLite is compiled from source, which needs: ${missing[*]}" \
    '  Debian, Ubuntu: sudo apt-get install g++ make python3' \
    '  Fedora:         sudo dnf install gcc-c++ make python3'
}

# packages/sandbox/src/browser/launchBrowser.ts looks for the same names.
has_browser() { has chromium || has chromium-browser || has google-chrome || has google-chrome-stable; }

install_browser() {
  has_browser && return
  if [ "$(id -u)" = 0 ] && has apt-get; then
    step "Installing Debian's Chromium"
    { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends chromium fonts-liberation; } >&2 || true
  fi
  has_browser || fail \
    'The browser test needs Chromium or Chrome on PATH.' \
    '  Debian: sudo apt-get install chromium' \
    '  Fedora: sudo dnf install chromium'
}

# The snapshot is of a Node that has run nothing.
build_cli() {
  yarn workspace @plumbline/cli build >&2
  if [ ! -f "$node_snapshot" ]; then
    node --snapshot-blob "$node_snapshot.new" --build-snapshot /dev/null
    mv "$node_snapshot.new" "$node_snapshot"
  fi
  node packages/cli/scripts/precompile.js "${cli_node_flags[@]}"
}

build_app() {
  local stamp=packages/app/dist/.stamp sources inputs
  mapfile -t sources < <(
    find packages/{app,model} plugins/plumbline{,-common} \
      \( -name node_modules -o -name dist -o -name '*.test.*' \) -prune -o -type f -print | sort
  )
  inputs=$(digest yarn.lock app-config.yaml "${sources[@]}")
  is_stamped "$stamp" "$inputs" && return

  step 'Building the Backstage app (about a minute)'
  # Leaves out the size of each of some 300 chunks.
  yarn workspace @plumbline/app build | sed '/ dist.static./d' >&2
  echo "$inputs" >"$stamp"
}

# Replaces this shell, so that signals reach the script itself.
run_sandbox_script() {
  exec node --require @backstage/cli/config/nodeTransform.cjs "packages/sandbox/src/$1" "${@:2}"
}
