/** Saving an export, and copying a picture. */
import { backend, type ExportRequest, type SceneRequest } from '../../backend';
import { call } from '../../state/analysis';
import { attempt, notify, withProgress } from '../../state/notices';

/** Asks where it goes and writes it. Returns the path, unless the user cancelled or it failed. */
export async function save(request: ExportRequest, propose: () => Promise<string>): Promise<string | undefined> {
  const title = request.format === 'markdown' ? 'Name the folder for the set' : 'Save the export';
  const [path] = (await attempt(async () => backend.pick(title, { what: 'save', name: await propose() }))) ?? [];
  if (!path) return undefined;
  return withProgress('Exporting', (options) => call('save_export', { request, path }, options).then(() => path));
}

export async function copyPicture(scene: SceneRequest): Promise<void> {
  await withProgress('Drawing the picture', async (options) => {
    await backend.copyImage(await call('picture', { scene }, options));
    notify('Copied the picture.');
  });
}
