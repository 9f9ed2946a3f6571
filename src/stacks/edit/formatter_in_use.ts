// Where a project lists several formatters, its own files show which one it formats with.
import { stat } from "../../platform/files.ts";
import { gitOutput } from "../../platform/git.ts";
import { extname, join } from "../../platform/paths.ts";
import { fingerprint } from "../../platform/text.ts";
import { readState, type Session, writeState } from "../../state/session.ts";
import { isThirdParty, projectsOf } from "../detect.ts";
import { type Folder, pathIn } from "../folder.ts";
import { asToolFailure } from "../launch.ts";
import type { EditedFile } from "./edited_file.ts";
import { exactText, withPlainEnds } from "./exact_text.ts";
import { isGenerated } from "./generated.ts";
import type { TextFormatter } from "./text_formatter.ts";

const SAMPLES = 4;
const MAX_SAMPLE_BYTES = 32 << 10;
const MAX_CONSIDERED = 500;

interface SampleFile {
  readonly file: string;
  readonly text: string;
}

/** The one in whose style most samples are, else the first. It is settled once for a session. */
export async function formatterInUse(
  formatters: readonly TextFormatter[],
  edited: EditedFile,
  session: Session,
): Promise<TextFormatter> {
  const project = projectsOf(edited.folder)[0].folder;
  const state = `formatter-${fingerprint(project.path + extname(edited.file))}`;
  const settled = readState(session, state)?.name;
  const known = formatters.find(({ name }) => name === settled);
  if (known) return known;

  const winner = await mostMatching(formatters, await samplesOf(project, edited));
  writeState(session, state, { name: winner.name });
  return winner;
}

async function mostMatching(
  formatters: readonly TextFormatter[],
  samples: readonly SampleFile[],
): Promise<TextFormatter> {
  const scores = formatters.map(() => 0);
  for (const { file, text } of samples) {
    await Promise.all(formatters.map(async ({ format }, i) => {
      if (scores[i] < 0) return;
      try {
        // A formatter that ignores the file would leave the blank lines too.
        if (withPlainEnds(await format(file, `${text}\n\n\n`)) === text) scores[i]++;
      } catch (error) {
        if (asToolFailure(error).kind !== "syntax") scores[i] = -1;
      }
    }));
    // A config's word holds unless the files contradict it, and a missing tool contradicts nothing.
    const isConfirmed = scores[0] < 0 || (scores[0] > 0 && scores[0] === Math.max(...scores));
    if (isConfirmed && formatters[0].isSetUp && !formatters[1].isSetUp) return formatters[0];
  }
  return formatters[scores.indexOf(Math.max(...scores))];
}

/** The largest files of its kind, on which formatters most likely disagree, and the file as it was. */
async function samplesOf(project: Folder, edited: EditedFile): Promise<SampleFile[]> {
  const { root } = project;
  const pattern = `*${extname(edited.file)}`;
  const listed = await gitOutput(project.path, ["ls-files", "-z", "--", pattern]);
  const others = (listed?.split("\0", MAX_CONSIDERED) ?? []).filter(Boolean)
    .map((name) => pathIn(project, name))
    .filter((file) => file !== edited.file && !isThirdParty(root, file))
    .map((file) => ({ file, size: stat(join(root.path, file))?.size ?? 0 }))
    .filter(({ size }) => size <= MAX_SAMPLE_BYTES)
    .sort((a, b) => b.size - a.size).slice(0, SAMPLES)
    .map(({ file }) => ({ file, text: exactText(join(root.path, file)) ?? "" }));
  return [...others, { file: edited.file, text: (await edited.earlier()).text }]
    .map(({ file, text }) => ({ file, text: withPlainEnds(text) }))
    .filter(({ file, text }) => text && !isGenerated(file, text));
}
