import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Place } from "../compiler/messages";
import { Button } from "../ui/Button";
import { Menu } from "../ui/Menu";
import { Notice } from "../ui/Notice";
import { Tabs, type Tab } from "../ui/Tabs";
import { FirstSteps } from "./FirstSteps";
import { FormEditor } from "./form/FormEditor";
import { actionsFor } from "./outline/partActions";
import { addVariant } from "./state/actions";
import { kindAt, partAt, titleOf } from "./state/parts";
import { isPicture, pictureUrl } from "./state/pictures";
import { isSame, keyOf } from "./state/places";
import { useDesk } from "./state/Desk";
import { TextEditor } from "./text/TextEditor";

const VIEWS: Tab<"form" | "text">[] = [
  { id: "form", label: "Form", icon: "pencil" },
  { id: "text", label: "Text", icon: "code" },
];

/** The middle pane: the selection as a form, as text, or as a picture. */
export function Editor({ onBrowse }: { onBrowse: () => void }): JSX.Element {
  const desk = useDesk();
  const selected = desk.selected.value;
  const shown = desk.shown.value;
  const report = desk.report.value;

  // A form stays until the next one's values have come. Text needs nothing from the compiler.
  const kind = kindAt(desk, selected);
  const isManifest = isSame(selected, desk.manifest);
  const hasForm = kind !== undefined || isManifest;
  const isForm = hasForm && desk.view.value === "form";
  const syntaxFault = report.faults.find((it) => it.isSyntax && it.place.file === selected.file);

  useLayoutEffect(() => {
    // A file that cannot be read opens as text, at the error, and stays so while it is mended.
    if (!syntaxFault || desk.view.peek() === "text") return;
    desk.view.value = "text";
    desk.wantedSpot.value = syntaxFault;
  }, [syntaxFault !== undefined, isForm, selected.file]);

  const { part } = partAt(desk, selected);
  const actions = actionsFor(desk, selected);
  let eyebrow = part ? "Chapter" : "File";
  if (hasForm) eyebrow = kind?.form.noun ?? titleOf(desk, selected);

  return (
    <section
      class="pane editor"
      aria-label="Editor"
      aria-busy={!desk.isSettled.value || shown?.place !== selected}
    >
      <div class="pane-bar row">
        <h2 class="editor-title grow">
          <span class="eyebrow">{eyebrow}</span>{" "}
          {!isForm && <span class="muted">{selected.file}</span>}
        </h2>
        {kind?.extendable && part && (
          <Button
            small
            variant="quiet"
            icon="branch"
            title="A new entry that starts from this one"
            onClick={() => addVariant(desk, kind.key, part.name)}
          >
            Variant
          </Button>
        )}
        {hasForm && (
          <Tabs
            label="How to edit"
            tabs={VIEWS}
            selected={desk.view.value}
            onSelect={(view) => (desk.view.value = view)}
          />
        )}
        {actions.length > 0 && <Menu label="More actions" items={actions} />}
      </div>
      {desk.failure.value && <Notice tone="error">{desk.failure.value}</Notice>}
      {isForm && shown && (
        <div key={keyOf(shown.place)} class="editor-scroll">
          {isManifest && report.entries.length + report.chapters.length === 0 && (
            <FirstSteps onBrowse={onBrowse} />
          )}
          <ShownForm />
        </div>
      )}
      {!isForm && <FileView key={selected.file} place={selected} />}
    </section>
  );
}

function ShownForm(): JSX.Element | null {
  const desk = useDesk();
  const shown = desk.shown.value;
  if (shown?.reading.type !== "record") {
    return desk.isSettled.value && shown?.place === desk.selected.value ? <Gone /> : null;
  }

  const form = kindAt(desk, shown.place)?.form ?? desk.description.manifest;
  return <FormEditor place={shown.place} form={form} reading={shown.reading} />;
}

function FileView({ place: { file } }: { place: Place }): JSX.Element {
  const desk = useDesk();
  const content = desk.pack.files.value.get(file);
  const isImage = isPicture(desk.description, file);
  const url = useMemo(() => isImage && content && pictureUrl(file, content), [content]);

  if (content === undefined) return <Gone />;
  if (url) return <img class="editor-picture" src={url} alt={`The picture ${file}`} />;
  if (typeof content === "string") return <TextEditor file={file} />;
  return <p class="editor-empty muted">This file is not UTF-8 text, so it is kept as it is.</p>;
}

function Gone(): JSX.Element {
  return (
    <p class="editor-empty muted">This is not in the pack. Choose something in the outline.</p>
  );
}
