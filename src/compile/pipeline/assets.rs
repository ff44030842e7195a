//! Reads the files that a pack names: chapters, images, fonts and templates. None may lie outside it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::content::Folder;
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE, UNKNOWN_REFERENCE};
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::files::{failed, has_extension, is_hidden, normalized, relative};
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::base::words::quoted;
use crate::compile::parse::kinds::manifest::{self as source, Manifest};
use crate::compile::parse::read::{Field, FilePath, Name, tidied};
use crate::game::model::theme::{Assets, Font, Image, Template, Theme};
use crate::game::prose::Prose;
use crate::game::prose::origin::{Origin, Traced};
use crate::game::prose::rich::{Node, Rich};
use crate::game::prose::verbatim::verbatim;

/// Holds the templates that replace the built-in ones.
pub const THEME_FOLDER: &str = "theme";

impl Folder<'_> {
    /// The file or folder that `typed` names, if it is there and inside the pack.
    fn locate(&mut self, typed: &str, span: Span, is_folder: bool) -> Option<PathBuf> {
        let path = normalized(&self.root.join(typed.replace('\\', "/")));
        let noun = if is_folder { "folder" } else { "file" };
        let exists = || {
            if is_folder {
                self.files.is_folder(&path)
            } else {
                self.files.is_file(&path)
            }
        };
        let is_outside = self.gate.within(&path).is_err();
        let fault = if is_outside {
            let help = format!(
                "Copy the {noun} into the pack's folder, and give its path there. Links may not lead out either."
            );
            UNKNOWN_REFERENCE.at(span, format!("this {noun} lies outside the pack"), help)
        } else if exists() {
            return Some(path);
        } else {
            let beside = path
                .parent()
                .and_then(|folder| self.gate.list(folder, &|_| false).ok())
                .unwrap_or_default();
            let names = beside
                .iter()
                .filter_map(|listed| listed.path.file_name()?.to_str());
            let meant = nearest(
                &path.file_name().unwrap_or_default().to_string_lossy(),
                names,
            );
            let advice = match self.sources.text(span).replace("\\\\", "").contains('\\') {
                true => "In quotes a backslash starts an escape, so write / between folders.",
                false => "Check the path; letter case matters.",
            };
            let help = did_you_mean(meant, advice);
            UNKNOWN_REFERENCE.at(
                span,
                format!(
                    "the pack has no {noun} {}",
                    quoted(&relative(&path, self.root))
                ),
                help,
            )
        };
        self.faults.push(fault);
        None
    }

    fn read_prose<T>(
        &mut self,
        path: &Path,
        parse: impl Fn(Traced<'_>) -> T,
    ) -> io::Result<Option<T>> {
        let Some(id) = self.read_text(path)? else {
            return Ok(None);
        };
        let text = Traced {
            text: self.sources.get(id).text.as_str().into(),
            origin: Origin::new(id, 0),
        };
        Ok(Some(parse(tidied(text, 0, &mut self.faults))))
    }

    /// Each with its path from the pack's folder.
    pub fn read_chapters(&mut self, manifest: &Manifest) -> io::Result<Vec<(String, Prose)>> {
        let mut chapters = Vec::new();
        let mut first_listed = BTreeMap::new();
        for name in manifest
            .pack
            .get()
            .into_iter()
            .flat_map(|pack| pack.chapters.items())
        {
            let Some(path) = self.locate(&name.value.0, name.span, false) else {
                continue;
            };
            let first = *first_listed.entry(path.clone()).or_insert(name.span);
            if first != name.span {
                let fault = INVALID_VALUE.at(
                    name.span,
                    "this chapter is listed twice",
                    "Remove one of the two.",
                );
                self.faults.push(fault.related(first, "first listed here"));
            } else if has_extension(&path, "toml") {
                let help = "Entries are found without being listed. A chapter is a Markdown file, such as \"intro.md\".";
                self.faults.push(INVALID_VALUE.at(
                    name.span,
                    "a TOML file cannot be a chapter",
                    help,
                ));
            } else if let Some(prose) = self.read_prose(&path, Prose::parse)? {
                chapters.push((relative(&path, self.root), prose));
            }
        }
        Ok(chapters)
    }

    fn read_bytes(&mut self, path: &Path, span: Span) -> io::Result<Option<Vec<u8>>> {
        self.other_inputs.push(path.into());
        match self.gate.read(path, limits::ASSET_BYTES) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                let message = format!(
                    "{} is larger than {} MB",
                    quoted(&relative(path, self.root)),
                    limits::ASSET_BYTES >> 20
                );
                self.faults.push(INPUT_LIMIT.at(
                    span,
                    message,
                    "Use a smaller file. For print, 300 dots an inch is plenty.",
                ));
                Ok(None)
            }
            Err(error) => Err(failed("read", path, &error)),
        }
    }

    /// Returns the path under which the image is kept.
    fn read_image(
        &mut self,
        typed: &str,
        span: Span,
        images: &mut BTreeMap<String, Image>,
    ) -> io::Result<Option<String>> {
        let Some(path) = self.locate(typed, span, false) else {
            return Ok(None);
        };
        let name = relative(&path, self.root);
        if !images.contains_key(&name) {
            let Some(bytes) = self.read_bytes(&path, span)? else {
                return Ok(None);
            };
            let Some(media_type) = media_type(&bytes) else {
                let help = "Save it as PNG, JPEG, GIF, WebP or SVG.";
                self.faults.push(INVALID_VALUE.at(
                    span,
                    format!("{} is not a picture that a book can hold", quoted(&name)),
                    help,
                ));
                return Ok(None);
            };
            images.insert(
                name.clone(),
                Image {
                    bytes: bytes.into(),
                    media_type,
                    span,
                },
            );
        }
        Ok(Some(name))
    }

    pub fn read_assets(
        &mut self,
        manifest: &Manifest,
        used_images: &[At<String>],
    ) -> io::Result<Assets> {
        let mut assets = Assets::default();
        for image in used_images {
            self.read_image(&image.value, image.span, &mut assets.images)?;
        }
        let mut named_image = |field: Option<&Field<FilePath>>| match field.and_then(Field::at) {
            Some((path, span)) => self.read_image(&path.0, span, &mut assets.images),
            None => Ok(None),
        };
        assets.cover = named_image(manifest.pack.get().map(|pack| &pack.cover))?;
        assets.logo = named_image(manifest.release.get().map(|release| &release.logo))?;
        let license = manifest
            .release
            .get()
            .and_then(|release| release.license_file.at());
        if let Some(path) = license.and_then(|(path, span)| self.locate(&path.0, span, false)) {
            assets.license = self.read_prose(&path, |text| match has_extension(&path, "md") {
                true => without_references(&Prose::parse(text).rich),
                false => verbatim(&text.text),
            })?;
        }
        if let Some(theme) = manifest.theme.get() {
            assets.theme = self.read_theme(theme)?;
        }
        if !manifest.pack.is_absent() {
            assets.theme.templates = self.read_templates()?;
        }
        Ok(assets)
    }

    fn read_theme(&mut self, source: &source::Theme) -> io::Result<Theme> {
        let default = Theme::default();
        let colour = |field: &Field<source::Colour>, default: String| {
            field.get().map_or(default, |colour| colour.0.clone())
        };
        let family = |field: &Field<Name>| {
            field.at().map(|(name, span)| At {
                value: name.0.clone(),
                span,
            })
        };
        Ok(Theme {
            paper: source.paper.copied().unwrap_or(default.paper),
            accent: colour(&source.accent, default.accent),
            background: colour(&source.background, default.background),
            text: colour(&source.text, default.text),
            low_ink: source.low_ink.copied().unwrap_or(false),
            templates: BTreeMap::new(),
            fonts: source.fonts.at().map_or(Ok(Vec::new()), |(folder, span)| {
                self.read_fonts(&folder.0, span)
            })?,
            body_font: family(&source.body_font),
            heading_font: family(&source.heading_font),
        })
    }

    fn read_fonts(&mut self, folder: &str, span: Span) -> io::Result<Vec<Font>> {
        let Some(folder) = self.locate(folder, span, true) else {
            return Ok(Vec::new());
        };
        let mut fonts = Vec::new();
        let mut listed = self.gate.list(&folder, &|folder| !is_hidden(folder))?;
        listed.retain(|file| {
            !is_hidden(&file.path)
                && ["ttf", "otf", "ttc", "otc"]
                    .iter()
                    .any(|kind| has_extension(&file.path, kind))
        });
        if listed.is_empty() {
            self.faults.push(INVALID_VALUE.at(
                span,
                "there are no fonts in this folder",
                "Put .ttf or .otf files in it, or remove `fonts`.",
            ));
        }
        for file in listed {
            let name = relative(&file.path, self.root);
            if let Some(path) = self.locate(&name, span, false) {
                fonts.extend(self.read_bytes(&path, span)?.map(|bytes| Font {
                    path: name,
                    bytes: bytes.into(),
                    span,
                }));
            }
        }
        Ok(fonts)
    }

    fn read_templates(&mut self) -> io::Result<BTreeMap<String, Template>> {
        let (folder, mut templates) = (self.root.join(THEME_FOLDER), BTreeMap::new());
        if !self.files.is_folder(&folder)
            || self.locate(THEME_FOLDER, Span::start_of(0), true).is_none()
        {
            return Ok(templates);
        }
        for file in self.gate.list(&folder, &|_| false)? {
            let is_template = ["html", "css", "js", "md", "typ"]
                .iter()
                .any(|kind| has_extension(&file.path, kind));
            let name = relative(&file.path, self.root);
            if !is_template
                || is_hidden(&file.path)
                || self.locate(&name, Span::start_of(0), false).is_none()
            {
                continue;
            }
            if let Some(id) = self.read_text(&file.path)? {
                templates.insert(
                    relative(&file.path, &folder),
                    Template {
                        text: self.sources.get(id).text.clone(),
                        file: id,
                    },
                );
            }
        }
        Ok(templates)
    }
}

/// A licence is someone else's text, in which brackets are only brackets.
fn without_references(text: &Rich) -> Rich {
    text.edited(&mut |node| match node {
        Node::Entry { label, .. } => *node = Node::text(format!("[[{label}]]")),
        Node::Embed { label, .. } => {
            *node = Node::Group(
                crate::game::prose::rich::Group::Paragraph,
                vec![Node::text(format!("![[{label}]]"))],
            )
        }
        Node::Trait(name) => *node = Node::text(format!("[{name}]")),
        Node::Image { alt, .. } => *node = Node::text(alt.clone()),
        _ => {}
    })
}

fn media_type(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "image/png",
        [0xff, 0xd8, 0xff, ..] => "image/jpeg",
        [b'G', b'I', b'F', b'8', ..] => "image/gif",
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'E',
            b'B',
            b'P',
            ..,
        ] => "image/webp",
        _ if bytes.windows(4).take(4096).any(|tag| tag == b"<svg") => "image/svg+xml",
        _ => return None,
    })
}
