/** Many sets made from a few. */
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Gives a member a run id, a system and a title that no other copy has. */
const renamed = (text, number) =>
  text
    .replace(/^run-id: *["']?AAS-[\d-]{11}/m, `$&copy${number}-`)
    .replace(/^system: *["']?[^"'\r\n]*/m, `$& ${number}`)
    .replace(/^# \S+/m, `$& ${number}`);

/** Writes `count` sets into `folder`, copying each of `originals` in turn, and returns their size in bytes. */
export function writeCopies(originals, count, folder) {
  let bytes = 0;
  for (let number = 0; number < count; number++) {
    const [original, copy] = [originals[number % originals.length], join(folder, String(number))];
    let manifest = 'type: agentic-system-analyses/types/agentic-system-analysis-set.md\nmembers:\n';
    mkdirSync(copy, { recursive: true });
    for (const name of readdirSync(original).filter((file) => file.endsWith('.md'))) {
      const text = renamed(readFileSync(join(original, name), 'utf8'), number);
      writeFileSync(join(copy, name), text);
      manifest += `  ${name}:\n    sha256: "${createHash('sha256').update(text).digest('hex')}"\n`;
      bytes += Buffer.byteLength(text);
    }
    writeFileSync(join(copy, 'ARTIFACT.yaml'), manifest);
  }
  return bytes;
}
