import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--ink)" },
  { tag: [tags.atom, tags.number, tags.bool], color: "var(--focus)", fontWeight: "600" },
  { tag: tags.heading, color: "var(--accent)", fontWeight: "700" },
  { tag: tags.heading1, color: "var(--accent)", fontWeight: "700", fontSize: "1.7em" },
  { tag: tags.heading2, color: "var(--accent)", fontWeight: "700", fontSize: "1.3em" },
  { tag: tags.strong, fontWeight: "700" },
  { tag: [tags.emphasis, tags.quote], fontStyle: "italic" },
  { tag: tags.link, color: "var(--accent)" },
  { tag: [tags.processingInstruction, tags.url], color: "var(--faint)" },
]);

export function isMarkdown(file: string): boolean {
  return /\.(md|markdown)$/i.test(file);
}

/** A chapter looks like a page, and anything else like code. */
export function appearance(file: string): Extension {
  const common = [
    syntaxHighlighting(colours),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": `Text of ${file}`, tabindex: "0" }),
  ];

  if (isMarkdown(file)) {
    return [
      common,
      markdown({ base: markdownLanguage, completeHTMLTags: false }),
      EditorView.editorAttributes.of({ class: "chapter" }),
      EditorView.contentAttributes.of({ spellcheck: "true", autocapitalize: "sentences" }),
    ];
  }
  const language = /\.toml$/i.test(file) ? StreamLanguage.define(toml) : [];
  return [common, language, lineNumbers(), highlightActiveLine()];
}
