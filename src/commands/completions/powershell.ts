import { escapedJson } from "../../platform/json.ts";
import type { Outline } from "./outline.ts";

/** Only ASCII: PowerShell takes curly quotes for quotes, and 5.1 misreads a program's UTF-8. */
const jsonLiteral = (value: unknown): string => `'${escapedJson(value, /[^ -&(-~]/g)}'`;

export function powershellScript(outline: Outline): string {
  return `Register-ArgumentCompleter -Native -CommandName clawback, clawback.exe -ScriptBlock {
  param($typed, $line, $cursor)
  Set-StrictMode -Off
  $outline = ConvertFrom-Json ${jsonLiteral(outline)}
  $words = @($line.CommandElements | Select-Object -Skip 1 |
      Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
  $command = if ($words) { $outline.commands | Where-Object name -CEQ $words[0] } else { $outline }
  function Get-Value($word) { ($command.options | Where-Object spellings -CContains $word).value }

  $operand = $command.operand
  $value = $null
  foreach ($word in $words | Select-Object -Skip 1) {
    if ($value) { $value = $null }
    elseif ($word.StartsWith('-')) { $value = Get-Value $word }
    else { $operand = $null }
  }
  $prefix = ''
  if ($typed -match '^(--[^=]+)=') { $prefix = $Matches[0]; $value = Get-Value $Matches[1] }
  elseif (-not $value -and -not $typed.StartsWith('-')) { $value = $operand }

  # When nothing is returned, PowerShell offers paths.
  if ($value.kind -eq 'path') { return }
  function Write-Offer($text, $tip) {
    if (-not $text.StartsWith($typed)) { return }
    [Management.Automation.CompletionResult]::new($text, $text, 'ParameterValue', $tip)
  }
  if ($value) {
    foreach ($choice in $value.choices) { Write-Offer "$prefix$choice" $choice }
  } elseif (-not $words -and -not $typed.StartsWith('-')) {
    foreach ($each in $outline.commands) { Write-Offer $each.name $each.summary }
  } else {
    foreach ($option in $command.options) {
      foreach ($spelling in $option.spellings) { Write-Offer $spelling $option.summary }
    }
  }
}`;
}
