// Made from src/studio/messages/ by `UPDATE=1 cargo test`.

/**
 * The answer to each type of request.
 */
export type Answer = { "describe": Description } | { "start": Array<PackFile> } | { "sync": null } | { "check": Report } | { "read": Reading } | { "edit": Changed } | { "suggest": Array<Suggestion> } | { "complete": Completions | null } | { "preview": Preview } | { "map": MapView | null } | { "browse": Array<BorrowedEntry> } | { "roll": Array<Rolled> } | { "balance": Balance | null } | { "publish": Published } | { "picture": Published } | { "import": Imported } | { "languageServer": Array<JsonValue> } | { "refused": string };

export type Balance = {
/**
 * What was found, in sentences.
 */
findings: Array<string>,
/**
 * What was assumed, in sentences.
 */
assumptions: Array<string>,
/**
 * A small table with a header row, and a label at the start of each row.
 */
grid: Array<Array<string>>,
/**
 * The party's numbers, as they were taken.
 */
party: Array<PartyField>,
/**
 * Null if it cannot be fought.
 */
fights: FightGrid | null, };

/**
 * An entry of the SRD or of a dependency.
 */
export type BorrowedEntry = { id: string, kind: string, name: string,
/**
 * The title of its pack.
 */
pack: string,
/**
 * Whether `add` can extend it.
 */
extendable: boolean, };

export type Brush = { letter: string, label: string,
/**
 * One hex of it.
 */
svg: string, };

export type Change = { "type": "set", place: Place, value: JsonValue, } | { "type": "rename", entry: Place, name: string, } | { "type": "add", kind: string, name: string | null, extends: string | null, } | { "type": "insert", list: Place, index: number | null, values: Array<JsonValue>, } | { "type": "pasteRows", list: Place, index: number | null, text: string, } | { "type": "renumber", list: Place, } | { "type": "duplicate", place: Place, } | { "type": "remove", place: Place, } | { "type": "move", place: Place, to: Place, } | { "type": "paint", map: Place, hexes: Array<string>, brush: string, } | { "type": "resize", map: Place, columns: number, rows: number, } | { "type": "keyHex", map: Place, at: string, } | { "type": "addChapter", title: string, } | { "type": "addTemplate", name: string, } | { "type": "addImported", toml: string, } | { "type": "addDependency", json: string, } | { "type": "fix", fault: string, fix: number, };

/**
 * What to do to the files. The compiler's own copies change only by `sync`.
 */
export type Changed = { write: Array<PackFile>, remove: Array<string>,
/**
 * Where the new or moved thing is.
 */
select: Place | null, };

export type Completions = {
/**
 * The text to replace, in UTF-16 units.
 */
from: number, to: number, options: Array<Suggestion>, };

/**
 * How a value is entered. `set` takes what `read` gives, and takes a number as typed text too.
 */
export type Control = { "type": "text", suggests: boolean, } | { "type": "longText" } | { "type": "hexGrid" } | { "type": "prose" } | { "type": "flag" } | { "type": "number", min: number | null, max: number | null, signed: boolean, } | { "type": "short", examples: Array<string>, } | { "type": "choice", choices: Array<string>, many: boolean, } | { "type": "reference", kinds: Array<string>, } | { "type": "picture" } | { "type": "fonts", extensions: Array<string>, } | { "type": "pin" } | { "type": "colour" } | { "type": "list", item: Control, } | { "type": "map", value: Control, } | { "type": "record", form: Form, } | { "type": "rows", form: Form, };

export type Description = { version: string,
/**
 * In the order of the book.
 */
kinds: Array<KindForm>, manifest: Form, manifestFile: string, targets: Array<TargetInfo>,
/**
 * The file name extensions of pictures, without dots.
 */
pictureExtensions: Array<string>, mostPictureBytes: number, mostTextBytes: number,
/**
 * Those of the files that `import` reads, and that are not text.
 */
importExtensions: Array<string>, mostImportBytes: number, };

export type Fault = {
/**
 * For the change `fix`.
 */
id: string, code: string, isError: boolean,
/**
 * Something is yet to be filled in, and nothing is wrong.
 */
isUnfinished: boolean,
/**
 * The file cannot be read as TOML here, so it has no forms.
 */
isSyntax: boolean, message: string, help: string,
/**
 * The innermost field, or else the record, the entry or the file.
 */
place: Place,
/**
 * From 1.
 */
line: number,
/**
 * From 0, in UTF-16 units.
 */
column: number,
/**
 * The title of each.
 */
fixes: Array<string>, };

export type FightCell = {
/**
 * "97%"
 */
text: string,
/**
 * The fight in a few sentences.
 */
detail: string, winShare: number,
/**
 * nuisance, fair, hard, deadly, wipe or stalemate.
 */
verdict: string, };

/**
 * The party's chance to win at each Level and Class.
 */
export type FightGrid = {
/**
 * A title, and then each Level.
 */
header: Array<string>, rows: Array<FightRow>, };

export type FightRow = {
/**
 * The Class.
 */
label: string, cells: Array<FightCell | null>, };

export type Form = {
/**
 * As it stands in a sentence: "adversary", "Condition".
 */
noun: string, help: string, fields: Array<FormField>, };

export type FormField = { key: string, label: string, help: string, required: boolean,
/**
 * Few authors need it, so a form may fold it away while it is empty.
 */
rare: boolean,
/**
 * It titles its record.
 */
isName: boolean,
/**
 * What holds while it is empty.
 */
default: string | null,
/**
 * The heading of the run of fields that it is in.
 */
section: string | null, control: Control, };

export type ImportNote = {
/**
 * From 1, or 0 if it is about no one line.
 */
line: number,
/**
 * "line 3", "sheet Loot, row 3", a file of `pack`, or nothing.
 */
place: string, message: string,
/**
 * The author's words that it is about.
 */
kept: string,
/**
 * The entries do not hold what the author typed.
 */
isLoss: boolean, };

export type Imported = { toml: string, entries: Array<ImportedEntry>, notes: Array<ImportNote>,
/**
 * The entries as a page.
 */
html: string,
/**
 * For a draft: a whole pack, with its chapters, its pictures and those entries.
 */
pack: Array<PackFile> | null, };

export type ImportedEntry = { kind: string, name: string, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KindForm = {
/**
 * The first step of an entry's place.
 */
key: string,
/**
 * "Adversaries"
 */
plural: string,
/**
 * Whether `add` can extend an entry of it.
 */
extendable: boolean, form: Form, };

export type MapHex = {
/**
 * "0302"
 */
at: string,
/**
 * The `points` of a polygon.
 */
outline: string,
/**
 * Its number, terrain, region and name.
 */
label: string,
/**
 * Its record, if it has one.
 */
keyed: Place | null, };

export type MapView = {
/**
 * The map as the book prints it.
 */
svg: string,
/**
 * In the units of the SVG's `viewBox`, which starts at 0, 0.
 */
width: number, height: number,
/**
 * Both are 0 while the map has no grid that can be read.
 */
columns: number, rows: number,
/**
 * Row by row.
 */
hexes: Array<MapHex>,
/**
 * The legend's letters, and then one for each terrain that it lacks.
 */
brushes: Array<Brush>, };

export type OutlineChapter = { file: string, title: string, gmOnly: boolean,
/**
 * Where the manifest lists it, for `move` and `remove`, and to `set` its `gm_only`.
 */
listed: Place, };

export type OutlineEntry = { place: Place, kind: string,
/**
 * Empty while it has none.
 */
name: string,
/**
 * From 1.
 */
line: number,
/**
 * Its id in the HTML.
 */
anchor: string, };

/**
 * A file of the pack. Its path starts at the pack's folder, and has `/` on every system.
 */
export type PackFile = { path: string, text: string, } | { path: string, base64: string, };

export type PartyField = {
/**
 * Its name in the request.
 */
key: string, label: string, value: string, };

/**
 * Each as it was typed. One that is absent or empty has its usual value.
 */
export type PartyTerms = { pcs?: string, courage?: string, attack?: string, defense?: string, block?: string, dread?: string,
/**
 * How many of the adversary they face.
 */
count?: string, };

/**
 * An entry, as `["adversary", 2]`, or something in one, as `["table", 0, "rows", 3, "text"]`.
 * Rows go by position. With no steps it is a whole file: the manifest, or a chapter.
 */
export type Place = { file: string, path: Array<Step>, };

export type Preview = {
/**
 * A whole page, in the pack's theme. A theme may hold a stranger's scripts.
 */
html: string,
/**
 * The id of the element to scroll to.
 */
anchor: string | null, };

export type Previewed = { "type": "part", place: Place, } | { "type": "book", at: Place | null, } | { "type": "borrowed", id: string, };

/**
 * With an error among the faults there are no files.
 */
export type Published = {
/**
 * As `eemc build` writes them, from its output folder.
 */
files: Array<PackFile>,
/**
 * What the target could not carry, in sentences.
 */
losses: Array<string>,
/**
 * What was made, in sentences, such as the size of a printed book's spine.
 */
report: Array<string>,
/**
 * Where errors of layout stopped a PDF: its pages, with the places marked in red.
 */
drafts: Array<PackFile>, faults: Array<Fault>, };

/**
 * What a form shows.
 */
export type Reading = { "type": "record",
/**
 * What the author wrote, by key. Rows are lists of `Row`.
 */
values: JsonValue,
/**
 * What an entry takes from the one that it extends, in the same shape.
 */
inherited: JsonValue,
/**
 * The names of the entries and chapters that refer to it.
 */
users: Array<string>, } | { "type": "broken", line: number, column: number, } | { "type": "gone" };

export type Report = { id: string, name: string,
/**
 * In the order of the book.
 */
chapters: Array<OutlineChapter>,
/**
 * By kind, and then in the order of the book.
 */
entries: Array<OutlineEntry>, faults: Array<Fault>, };

export type Request = { "type": "describe" } | { "type": "start", name: string, srdText?: boolean, } | { "type": "sync", reset: boolean, write: Array<PackFile>, remove: Array<string>, } | { "type": "check" } | { "type": "read", place: Place, } | { "type": "edit", change: Change, } | { "type": "suggest", place: Place, } | { "type": "complete", text: string, cursor: number, } | { "type": "preview", of: Previewed, } | { "type": "map", place: Place, } | { "type": "browse" } | { "type": "roll", place: Place, seed: number, modifier: number, advantage: boolean, disadvantage: boolean, } | { "type": "balance", place: Place, party?: PartyTerms, } | { "type": "publish", target: string,
/**
 * "full", the default, or "players".
 */
edition?: string, } | { "type": "picture", place: Place, } | { "type": "import", file: PackFile, } | { "type": "languageServer", message: JsonValue, };

/**
 * One roll on one table. Those that it led to follow it.
 */
export type Rolled = { table: string,
/**
 * How many tables led here.
 */
depth: number,
/**
 * "9 (d12 +2, Advantage: rolled 7 and 3)"
 */
throw: string,
/**
 * Its position among the rows of the form, for the table that was asked for.
 */
row: number | null, text: string,
/**
 * Whom the party meets, with counts and Courage.
 */
adversaries: Array<string>, };

/**
 * A row in a `Reading`. `set` on its `roll` step, beside the form's keys, changes its roll.
 */
export type Row = {
/**
 * "3" or "3-5". It is worked out where the author gave none.
 */
roll: string,
/**
 * "16.7%", if the table's die is sound.
 */
odds: string | null,
/**
 * From 0 to 1.
 */
chance: number | null,
/**
 * By the keys of the row's form.
 */
values: JsonValue, };

/**
 * A path is a list of these. In JSON, it reads `["adversary", 2, "name"]`.
 */
export type Step = number | string;

export type Suggestion = {
/**
 * What to write.
 */
text: string, label: string,
/**
 * Such as its kind and its pack.
 */
detail: string, };

export type TargetInfo = { key: string, title: string, purpose: string,
/**
 * It takes seconds for a long book.
 */
isSlow: boolean, };
