#!/usr/bin/env bash
# Gets the Action its binary. `fetch` takes the release for the tag in use, if there is one, and
# sets the outputs that the later steps go by; `build` compiles the Action's own source.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]//\\//}")/.."

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# The binary embeds rules and tables, so every kind of file counts. Names count as well as contents:
# a rule's folder is its family.
source_digest() {
  local files
  files=$(find cmd internal policies -name testdata -prune -o -type f ! -name '*_test.*' -print | LC_ALL=C sort)
  { echo "$files" && tr '\n' '\0' <<<"$files" | xargs -0 cat go.mod go.sum; } | sha256
}

case "${RUNNER_OS-}" in
  Windows) os=windows program=cattleguard.exe ;;
  macOS) os=darwin program=cattleguard ;;
  *) os=linux program=cattleguard ;;
esac
case "${RUNNER_ARCH-}" in
  X64) arch=amd64 ;;
  ARM64) arch=arm64 ;;
  X86) arch=386 ;;
  ARM) arch=armv6l ;;
  *) arch=unknown ;;
esac

get() {
  curl --fail --silent --show-error --location --retry 2 --connect-timeout 10 --max-time 300 "$@"
}

download() {
  local base=$1 dir=$2 archive="cattleguard_${os}_$arch.tar.gz"
  get --output "$dir/checksums.txt" "$base/checksums.txt" || return 1
  get --output "$dir/$archive" "$base/$archive" || return 1
  if ! grep -qxF "$(sha256 <"$dir/$archive")  $archive" "$dir/checksums.txt"; then
    echo "::warning::$archive does not match its checksum, and is not used"
    return 1
  fi
  (cd "$dir" && tar -xzf "$archive" "$program")
}

fetch() {
  local digest dir ready=false
  # The runner's folder names this action. Inside another composite action, github.action_ref names that one.
  local release='/_actions/([^/]+/[^/]+)/(v[0-9]+\.[0-9]+\.[0-9]+[-.0-9A-Za-z]*)$'
  digest=$(source_digest)
  dir="${RUNNER_TEMP//\\//}/cattleguard-bin/$digest"
  mkdir -p "$dir"
  if [[ -f "$dir/$program" ]]; then
    ready=true
  elif [[ "$PWD" =~ $release ]]; then
    local repository=${BASH_REMATCH[1]} tag=${BASH_REMATCH[2]}
    if download "$GITHUB_SERVER_URL/$repository/releases/download/$tag" "$dir"; then
      ready=true
    else
      rm -f "$dir/$program"
      echo "No usable release for $tag; building from source."
    fi
  fi
  {
    echo "binary=$dir/$program"
    echo "ready=$ready"
    echo "cache-key=cattleguard-$os-$arch-$digest"
  } >>"$GITHUB_OUTPUT"
}

# install_go unpacks a Go that only this script uses: setup-go would change the job's PATH and GOTOOLCHAIN.
install_go() {
  local dir=$1 archive=go.tar.gz url
  [[ $os != windows ]] || archive=go.zip
  url="${CATTLEGUARD_GO_DOWNLOADS:-https://dl.google.com/go}/go$(sed -n 's/^go //p' go.mod).$os-$arch.${archive#go.}"
  mkdir -p "$dir"
  get --output "$dir/$archive" "$url"
  if [[ "$(sha256 <"$dir/$archive")" != "$(get "$url.sha256")" ]]; then
    # A mirror's address may hold a password.
    echo "::error::${url/:\/\/*@/://} does not match its checksum"
    return 1
  fi
  (cd "$dir" && if [[ $os == windows ]]; then unzip -qo "$archive"; else tar -xzf "$archive"; fi)
}

build() {
  local go=go private="${RUNNER_TEMP//\\//}/cattleguard-go"
  unset GOOS GOARCH GOFLAGS
  # From 1.21 on, Go itself fetches the version that go.mod asks for.
  if ! (cd / && go version) 2>/dev/null | grep -Eq 'go1\.(2[1-9]|[3-9][0-9])'; then
    install_go "$private"
    unset GOROOT
    go="$private/go/bin/go"
  fi
  GOTOOLCHAIN=auto GOWORK=off CGO_ENABLED=0 "$go" build -buildvcs=false -ldflags '-s -w' -o "$BINARY" ./cmd/check
}

case "${1-}" in
  fetch | build) "$1" ;;
  *)
    echo "usage: $0 fetch|build" >&2
    exit 2
    ;;
esac
