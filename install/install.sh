#!/bin/sh
# Installs Clawback on Linux or macOS: picks the archive, verifies it, and runs `clawback install`.
# Nothing runs before the last line, so a download that was cut short does nothing.
set -eu

# The release workflow fills this in.
releases=''
oldest_glibc_minor=27
oldest_macos=12

usage() {
  cat <<'EOT'
Usage: install.sh [--from FOLDER|URL] [--version X.Y.Z] [options of clawback install]

  --from      Where SHA256SUMS and the archive are. The default is this script's own folder
              if they are there, and otherwise the release that is online.
  --version   The release to install. The default is the latest.

Other options, such as --with-codex, go to `clawback install`.
EOT
}

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

check_libc() {
  libc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || libc=$(ldd --version 2>&1 | head -n 1)
  case $libc in
    *musl*) fail "this system uses musl, as Alpine does. Clawback needs glibc 2.$oldest_glibc_minor or later." ;;
    *[Ll][Ii][Bb][Cc]*' 2.'[0-9]*)
      minor=${libc##* 2.}
      minor=${minor%%[!0-9]*}
      [ "$minor" -ge "$oldest_glibc_minor" ] ||
        fail "this system has glibc 2.$minor. Clawback needs 2.$oldest_glibc_minor or later."
      ;;
  esac
  [ "$(getconf LONG_BIT 2>/dev/null)" != 32 ] ||
    fail "this system runs 32-bit programs. Clawback needs a 64-bit one."
}

check_macos() {
  macos=$(sw_vers -productVersion 2>/dev/null) || return 0
  [ "${macos%%.*}" -ge "$oldest_macos" ] ||
    fail "this is macOS $macos. Clawback needs $oldest_macos or later."
}

why_it_does_not_start() {
  page=$(getconf PAGESIZE 2>/dev/null) || page=''
  case ${TMPDIR-/} in
    /*) ;;
    *) echo "TMPDIR must be a full path, or not be set." && return ;;
  esac
  case $platform:$page in
    linux-arm64:16384 | linux-arm64:65536)
      echo "This kernel has pages of $page bytes, and Clawback's runtime needs one with 4096." ;;
    *) echo "If ${TMPDIR:-/tmp} forbids programs, set TMPDIR to another folder." ;;
  esac
}

pick_platform() {
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=macos ;;
    MINGW* | MSYS* | CYGWIN*) fail "on Windows, run install.ps1 in PowerShell." ;;
    *) fail "there is no Clawback for $(uname -s), only for Linux, macOS and Windows." ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) cpu=x64 ;;
    aarch64 | arm64) cpu=arm64 ;;
    *) fail "there is no Clawback for $(uname -m) processors, only for x64 and arm64." ;;
  esac
  if [ "$os" = linux ]; then
    check_libc
  else
    check_macos
    # Under Rosetta, uname says x86_64.
    [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" != 1 ] || cpu=arm64
  fi
  platform=$os-$cpu
}

pick_source() {
  [ -z "$from" ] || return 0
  # Piped into a shell, $0 is the shell's name, and the working folder must not pass for ours.
  if [ "${0%.sh}" != "$0" ] && [ -f "$(dirname -- "$0")/SHA256SUMS" ]; then
    from=$(dirname -- "$0")
  elif [ -z "$releases" ]; then
    fail "this copy belongs to no published release. Pass --from with a release's folder or address."
  elif [ -n "$version" ]; then
    from=$releases/download/v$version
  else
    from=$releases/latest/download
  fi
}

# Even a local file is copied first, so that what is verified is what is unpacked.
fetch() {
  case $from in
    https://* | http://*)
      if has curl; then
        curl --fail --silent --show-error --location --proto-redir =https --connect-timeout 30 \
          --output "$work/$1" "${from%/}/$1"
      elif has wget; then
        wget -q -T 30 -O "$work/$1" "${from%/}/$1"
      else
        fail "curl or wget is needed to download. Or get the files by hand, and pass --from FOLDER."
      fi || fail "could not download ${from%/}/$1"
      ;;
    *)
      [ -f "$from/$1" ] || fail "there is no $1 in $from"
      cat <"$from/$1" >"$work/$1" || fail "could not copy $from/$1 to $work"
      ;;
  esac
}

# Sets $archive and $expected. The list may have been saved with CRLF, a BOM, or as UTF-16.
pick_archive() {
  entries=$(LC_ALL=C tr -cd '\t\n -~' <"$work/SHA256SUMS" |
    sed -n "s/^\([0-9A-Fa-f]\{64\}\)[[:blank:]*]*\(clawback-[0-9A-Za-z.+-]*-$platform\.tar\.gz\)[[:blank:]]*\$/\1 \2/p" |
    grep -F " clawback-${version:+$version-$platform}") ||
    fail "SHA256SUMS in $from lists no archive ${version:+of version $version }for $platform."
  [ "$(printf '%s\n' "$entries" | wc -l)" -eq 1 ] ||
    fail "SHA256SUMS in $from lists several archives for $platform. Pick one with --version."
  archive=${entries#* }
  expected=$(printf '%s' "${entries%% *}" | tr A-F a-f)
}

verify() {
  if has sha256sum; then
    actual=$(sha256sum <"$work/$archive")
  elif has shasum; then
    actual=$(shasum -a 256 <"$work/$archive")
  elif has openssl; then
    actual=$(openssl dgst -sha256 -r <"$work/$archive")
  else
    fail "sha256sum, shasum or openssl is needed to verify the archive."
  fi
  [ "${actual%% *}" = "$expected" ] ||
    fail "checksum mismatch for $archive, so nothing was installed. Get it again.
  expected $expected
  found    ${actual%% *}"
}

main() {
  from='' version=''
  # Our options are taken out, and the rest go round to the end of the list in their order.
  left=$#
  while [ "$left" -gt 0 ]; do
    word=$1
    shift
    left=$((left - 1))
    case $word in
      --from | --version)
        [ "$left" -gt 0 ] || fail "$word needs a value."
        word=$word=$1
        shift
        left=$((left - 1))
        ;;
    esac
    case $word in
      --from= | --version= | --from=--* | --version=--*) fail "${word%%=*} needs a value." ;;
      --from=*) from=${word#*=} ;;
      --version=*) version=${word#*=} && version=${version#v} ;;
      -h | --help) usage && return ;;
      *) set -- "$@" "$word" ;;
    esac
  done

  pick_platform
  pick_source
  work=$(mktemp -d "${TMPDIR:-/tmp}/clawback.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM
  fetch SHA256SUMS
  pick_archive
  fetch "$archive"
  verify
  printf 'Verified %s\n' "$archive"
  tar -xzf "$work/$archive" -C "$work" clawback || fail "could not unpack $archive"
  "$work/clawback" version </dev/null >/dev/null ||
    fail "Clawback does not start here. $(why_it_does_not_start)"
  "$work/clawback" install "$@" </dev/null
}

main "$@"
