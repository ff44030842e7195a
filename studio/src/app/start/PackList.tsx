import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { explainStorage, type StoredPack } from "../../storage/database";
import { amendPack, deletePack, listPacks, loadPack, type Stored } from "../../storage/library";
import { downloadZip } from "../../transfer/download";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Menu, type MenuItems } from "../../ui/Menu";
import { backupOf } from "../backup";
import { now } from "../clock";
import { addressOf, type Navigation } from "../Navigation";
import { reporting } from "../reporting";
import { TaskStatus } from "../TaskStatus";
import { useTask } from "../useTask";
import { ago, counted, fileStem } from "../../ui/words";

export function PackList({ navigation }: { navigation: Navigation }): JSX.Element | null {
  const [stored, setStored] = useState<StoredPack[]>([]);
  const [failure, setFailure] = useState<string>();
  const [doomed, setDoomed] = useState<StoredPack>();

  async function refresh(): Promise<void> {
    try {
      setStored(await listPacks());
      setFailure(undefined);
    } catch (error) {
      setFailure(`${explainStorage(error)} What you write here is kept only if you download it.`);
    }
  }

  useEffect(() => {
    const onFocus = (): void => void refresh();
    onFocus();
    window.addEventListener("focus", onFocus);
    return () => window.removeEventListener("focus", onFocus);
  }, []);

  const stranded = navigation.stranded.value.map((session) => session.saver.record.value);
  const isStranded = (pack: StoredPack): boolean => stranded.some(({ id }) => id === pack.id);
  const packs = [...stranded, ...stored.filter((pack) => !isStranded(pack))];

  function menuOf(pack: StoredPack): MenuItems {
    const download = reporting(() => downloadSource(pack).then(refresh));
    const duplicate = reporting(async () => navigation.create(pack.name, (await load(pack)).files));
    return [
      { label: "Download a zip", icon: "download", onSelect: download },
      { label: "Open a copy", icon: "copy", onSelect: duplicate },
      "separator",
      { label: "Delete…", icon: "trash", danger: true, onSelect: () => setDoomed(pack) },
    ];
  }

  return (
    <>
      <TaskStatus task={{ doing: undefined, failure }} />
      {packs.length > 0 && (
        <section class="stack" aria-labelledby="your-packs">
          <h2 id="your-packs">Your packs</h2>
          <ul class="pack-list">
            {packs.map((pack) => (
              <PackCard key={pack.id} pack={pack} menu={isStranded(pack) ? [] : menuOf(pack)} />
            ))}
          </ul>
        </section>
      )}
      {doomed && (
        <DeleteDialog
          pack={doomed}
          onClose={() => {
            setDoomed(undefined);
            void refresh();
          }}
        />
      )}
    </>
  );
}

function PackCard({ pack, menu }: { pack: StoredPack; menu: MenuItems }): JSX.Element {
  const backup = backupOf(pack, now.value);

  return (
    <li class="pack-card card">
      <span class="pack-cover cloth" aria-hidden="true">
        {/\p{L}/u.exec(pack.name.replace(/^(the|an?) /i, ""))?.[0]}
      </span>
      <div class="grow">
        <h3>
          <a href={addressOf(pack.id)}>{pack.name}</a>
        </h3>
        <p class="muted">
          {pack.entryCount !== undefined && `${counted(pack.entryCount, "entry", "entries")} · `}
          Changed {ago(pack.changed, now.value)}
        </p>
        <p class={backup.isOverdue ? "badge warning" : "badge"}>
          <Icon name={pack.folder ? "folder" : "box"} />
          {backup.summary}
        </p>
      </div>
      {menu.length > 0 && <Menu label={`More for ${pack.name}`} items={menu} />}
    </li>
  );
}

function DeleteDialog({ pack, onClose }: { pack: StoredPack; onClose: () => void }): JSX.Element {
  const task = useTask();

  const actions = (
    <>
      <Button autofocus onClick={onClose}>
        Keep it
      </Button>
      <Button icon="download" onClick={() => task.run("Zipping…", () => downloadSource(pack))}>
        Download a zip
      </Button>
      <Button
        variant="danger"
        onClick={() => task.run("Deleting…", () => deletePack(pack.id).then(onClose))}
      >
        Delete for good
      </Button>
    </>
  );

  return (
    <Dialog title={`Delete ${pack.name}?`} onClose={onClose} actions={actions}>
      <div class="stack">
        <p>
          The pack and its whole history leave this browser. This cannot be undone.
          {pack.folder && ` Its folder, ${pack.folder.handle.name}, stays as it is.`}
        </p>
        <TaskStatus task={task} />
      </div>
    </Dialog>
  );
}

async function downloadSource(pack: StoredPack): Promise<void> {
  const { record, files } = await load(pack);
  await downloadZip(files, `${fileStem(record.name)}-source`);

  const zipped = { at: Date.now(), revision: record.revision };
  await amendPack(pack.id, (current) => ({ ...current, zipped }));
}

async function load(pack: StoredPack): Promise<Stored> {
  const stored = await loadPack(pack.id);
  if (!stored) throw new Error(`${pack.name} has been deleted in another tab.`);
  return stored;
}
