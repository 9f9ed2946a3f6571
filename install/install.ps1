<#
.SYNOPSIS
Installs Clawback on Windows: picks the archive, verifies it, and runs `clawback install`.

.PARAMETER From
The folder or address that holds SHA256SUMS and the archive. The default is this script's own
folder if they are there, and otherwise the release that is online.

.PARAMETER Version
The release to install. The default is the latest.

.EXAMPLE
.\install.ps1 -From E:\clawback --with-codex

Other options go to `clawback install`.
#>
[CmdletBinding(PositionalBinding = $false)]
param(
  [string] $From,
  [string] $Version,
  [Parameter(ValueFromRemainingArguments = $true)] [string[]] $InstallOptions = @()
)

# Written for Windows PowerShell 5.1 as well. The block keeps its settings and functions out of the
# session of someone who pipes the script into Invoke-Expression.
& {
  $ErrorActionPreference = 'Stop'
  $ProgressPreference = 'SilentlyContinue' # drawing it slows 5.1's downloads many times over

  # The release workflow fills this in.
  $releases = ''
  $Version = $Version -replace '^v'

  function Get-Platform {
    if ($env:OS -ne 'Windows_NT') { throw 'this script is for Windows. On Linux and macOS, run install.sh.' }
    # A 32-bit PowerShell finds the real processor in the first of these.
    $cpu = if ($env:PROCESSOR_ARCHITEW6432) { $env:PROCESSOR_ARCHITEW6432 } else { $env:PROCESSOR_ARCHITECTURE }
    # An x64 PowerShell on an Arm machine is told AMD64, and only the identifier gives it away.
    if ($cpu -eq 'ARM64' -or $env:PROCESSOR_IDENTIFIER -like 'ARMv* (64-bit)*') { return 'windows-arm64' }
    if ($cpu -eq 'AMD64') { return 'windows-x64' }
    throw "there is no Clawback for $cpu processors, only for x64 and arm64."
  }

  function Get-Source {
    if ($From) { return $From.TrimEnd('/') }
    if ($PSScriptRoot -and (Test-Path -LiteralPath (Join-Path $PSScriptRoot 'SHA256SUMS'))) { return $PSScriptRoot }
    if (-not $releases) {
      throw "this copy belongs to no published release. Pass -From with a release's folder or address."
    }
    if ($Version) { "$releases/download/v$Version" } else { "$releases/latest/download" }
  }

  # Even a local file is copied first, so that what is verified is what is unpacked.
  function Copy-ReleaseFile($source, $name, $work) {
    $copy = Join-Path $work $name
    if ($source -match '^https?://') {
      [Net.ServicePointManager]::SecurityProtocol = [Net.ServicePointManager]::SecurityProtocol -bor 'Tls12'
      try { $response = Invoke-WebRequest -UseBasicParsing -Uri "$source/$name" }
      catch { throw "could not download $source/${name}: $($_.Exception.Message)" }
      [IO.File]::WriteAllBytes($copy, $response.RawContentStream.ToArray())
    } elseif (Test-Path -LiteralPath "$source/$name" -PathType Leaf) {
      [IO.File]::Copy((Convert-Path -LiteralPath "$source/$name"), $copy)
    } else {
      throw "there is no $name in $source"
    }
    $copy
  }

  function Select-Archive($source, $checksums, $platform) {
    $wanted = if ($Version) { [regex]::Escape($Version) } else { '[0-9a-z.+-]+' }
    $entries = @(foreach ($line in [IO.File]::ReadAllLines($checksums)) {
        if ($line -match "^([0-9a-f]{64})[\s*]+(clawback-$wanted-$platform\.zip)\s*$") {
          @{ Checksum = $Matches[1].ToLower(); Name = $Matches[2] }
        }
      })
    if ($entries.Count -eq 1) { return $entries[0] }
    if ($entries.Count -gt 1) {
      throw "SHA256SUMS in $source lists several archives for $platform. Pick one with -Version."
    }
    throw "SHA256SUMS in $source lists no archive $(if ($Version) { "of version $Version " })for $platform."
  }

  # Not Get-FileHash, which 5.1 cannot find when it inherits PowerShell 7's module path.
  function Get-Checksum($path) {
    $digest = [Security.Cryptography.SHA256]::Create().ComputeHash([IO.File]::ReadAllBytes($path))
    [BitConverter]::ToString($digest).Replace('-', '').ToLower()
  }

  function Install-Clawback($work) {
    $platform = Get-Platform
    $source = Get-Source
    $entry = Select-Archive $source (Copy-ReleaseFile $source 'SHA256SUMS' $work) $platform
    $archive = Copy-ReleaseFile $source $entry.Name $work
    $actual = Get-Checksum $archive
    if ($actual -ne $entry.Checksum) {
      throw "checksum mismatch for $($entry.Name), so nothing was installed. Get it again.`n" +
      "  expected $($entry.Checksum)`n  found    $actual"
    }
    "Verified $($entry.Name)"

    Add-Type -AssemblyName System.IO.Compression.FileSystem
    [IO.Compression.ZipFile]::ExtractToDirectory($archive, (Join-Path $work 'unpacked'))
    & (Join-Path $work 'unpacked/clawback.exe') install @InstallOptions
    if ($LASTEXITCODE -ne 0) { throw "clawback install failed, with exit code $LASTEXITCODE." }
  }

  $work = Join-Path ([IO.Path]::GetTempPath()) "clawback-$([guid]::NewGuid())"
  try {
    $null = [IO.Directory]::CreateDirectory($work)
    Install-Clawback $work
  } catch {
    # With no script file, `exit` would close the user's window.
    if (-not $PSCommandPath) { throw }
    [Console]::Error.WriteLine("install.ps1: $($_.Exception.Message)")
    exit 1
  } finally {
    Remove-Item -LiteralPath $work -Recurse -Force -ErrorAction SilentlyContinue
  }
}
