//! Reads the files that a pack names: images, fonts and templates.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use super::content::Folder;
use super::named::Wanted;
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE};
use crate::base::files::{failed, has_any_extension, has_extension, is_hidden, relative};
use crate::base::gate::{FONTS, TEMPLATES, real_place};
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::base::words::quoted;
use crate::compile::parse::kinds::manifest::{self as source, Manifest};
use crate::compile::parse::labels::with_english_tags;
use crate::compile::parse::read::{Field, FilePath, Name, tidied};
use crate::game::model::theme::{Assets, Font, Image, Print, Template, Theme};
use crate::game::prose::origin::{Origin, Traced};
use crate::game::prose::rich::{Group, Node, Rich, plain_text};
use crate::game::prose::verbatim::verbatim;
use crate::game::prose::{Pasted, Prose};
use crate::game::value::colour::{Palette, Rgb};

/// Holds the templates that replace the built-in ones.
pub const THEME_FOLDER: &str = "theme";

/// The book's images. A file is read once, however often and by whatever path it is named.
#[derive(Default)]
struct Gallery {
    by_name: BTreeMap<String, Image>,
    by_real_path: HashMap<PathBuf, Result<Image, Unfit>>,
}

#[derive(Clone, Copy)]
enum Unfit {
    TooLarge,
    NoPicture,
    /// With it, all the images and fonts together are too large.
    OneTooMany,
}

impl Folder<'_> {
    pub fn read_assets(
        &mut self,
        manifest: &Manifest,
        used_images: &[At<String>],
        pasted: Vec<Pasted>,
    ) -> io::Result<Assets> {
        let mut gallery = Gallery::default();
        for image in used_images {
            self.read_image(&image.value, image.span, &mut gallery)?;
        }

        for Pasted { path, bytes, span } in pasted {
            let Some(media_type) = media_type(&bytes) else {
                self.faults.push(INVALID_VALUE.at(
                    span,
                    "the picture in this text is damaged, or of a sort that a book cannot hold",
                    "Save it as a PNG or JPEG file in the pack, and give its path here.",
                ));
                continue;
            };
            let image = Image {
                media_type,
                bytes,
                span,
            };
            gallery.by_name.entry(path).or_insert(image);
        }

        let mut assets = Assets::default();
        if let Some((path, span)) = manifest.pack.get().and_then(|pack| pack.cover.at()) {
            assets.cover = self.read_image(&path.0, span, &mut gallery)?;
        }
        if let Some(release) = manifest.release.get() {
            if let Some((path, span)) = release.logo.at() {
                assets.logo = self.read_image(&path.0, span, &mut gallery)?;
            }
            assets.license = self.read_license(&release.license_file)?;
        }
        if let Some(print) = manifest.print.get() {
            assets.print = self.read_print(print, &mut gallery)?;
        }
        assets.images = gallery.by_name;
        assets.srd_text = manifest.srd_text().is_some();

        if let Some(theme) = manifest.theme.get() {
            assets.theme = self.read_theme(theme)?;
        }
        assets.theme.labels = self.labels.clone();
        if !manifest.pack.is_absent() {
            assets.theme.templates = self.read_templates()?;
        }
        Ok(assets)
    }

    pub(super) fn read_prose<T>(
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
        let text = tidied(text, 0, &mut self.faults);
        Ok(Some(parse(with_english_tags(text, &self.labels))))
    }

    fn read_license(&mut self, field: &Field<FilePath>) -> io::Result<Option<Rich>> {
        let Some((typed, span)) = field.at() else {
            return Ok(None);
        };
        let Some(path) = self.locate(&typed.0, span, Wanted::Prose) else {
            return Ok(None);
        };
        if has_extension(&path, "md") {
            self.read_prose(&path, |text| without_references(&Prose::parse(text).rich))
        } else {
            self.read_prose(&path, |text| verbatim(&text.text))
        }
    }

    /// Returns the name under which the image is kept.
    fn read_image(
        &mut self,
        typed: &str,
        span: Span,
        gallery: &mut Gallery,
    ) -> io::Result<Option<String>> {
        let Some(path) = self.locate(typed, span, Wanted::File) else {
            return Ok(None);
        };
        let real_path = real_place(&path, self.files);
        let image = match gallery.by_real_path.get(&real_path) {
            Some(known) => known.clone(),
            None => {
                let image = self.read_bytes(&path)?.and_then(|bytes| {
                    Ok(Image {
                        media_type: media_type(&bytes).ok_or(Unfit::NoPicture)?,
                        bytes: bytes.into(),
                        span,
                    })
                });
                gallery.by_real_path.insert(real_path, image.clone());
                image
            }
        };

        let name = self.name_of(typed);
        match image {
            Ok(image) => {
                gallery.by_name.entry(name.clone()).or_insert(image);
                Ok(Some(name))
            }
            Err(unfit) => {
                self.report_unfit(unfit, &name, span);
                Ok(None)
            }
        }
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Result<Vec<u8>, Unfit>> {
        self.other_inputs.push(path.into());
        let room = limits::ALL_ASSETS_BYTES - self.asset_bytes;
        match self.gate.read(path, room.min(limits::ASSET_BYTES)) {
            Ok(bytes) => {
                self.asset_bytes += bytes.len();
                Ok(Ok(bytes))
            }
            Err(error) if error.kind() != io::ErrorKind::FileTooLarge => {
                Err(failed("read", path, &error))
            }
            Err(_) if room < limits::ASSET_BYTES => Ok(Err(Unfit::OneTooMany)),
            Err(_) => Ok(Err(Unfit::TooLarge)),
        }
    }

    fn report_unfit(&mut self, unfit: Unfit, name: &str, span: Span) {
        let name = quoted(name);
        self.faults.push(match unfit {
            Unfit::TooLarge => INPUT_LIMIT.at(
                span,
                format!("{name} is larger than {} MB", limits::ASSET_BYTES >> 20),
                "Use a smaller file. For print, 300 dots an inch is plenty.",
            ),
            Unfit::OneTooMany => INPUT_LIMIT.at(
                span,
                format!(
                    "with {name}, the pictures and fonts come to more than {} MB",
                    limits::ALL_ASSETS_BYTES >> 20
                ),
                "Use smaller files, or split the pack. For print, 300 dots an inch is plenty.",
            ),
            Unfit::NoPicture => INVALID_VALUE.at(
                span,
                format!("{name} is not a picture that a book can hold"),
                "Save it as PNG, JPEG, GIF, WebP or SVG.",
            ),
        });
    }

    fn read_theme(&mut self, source: &source::Theme) -> io::Result<Theme> {
        let default = Theme::default();
        let [accent, background, text] = [&source.accent, &source.background, &source.text]
            .map(|field| Rgb::parse(&field.get()?.0));
        let palette = Palette::around(accent, background, text);
        let family = |field: &Field<Name>| {
            field.at().map(|(name, span)| At {
                value: name.0.clone(),
                span,
            })
        };
        let fonts = match source.fonts.at() {
            Some((folder, span)) => self.read_fonts(&folder.0, span)?,
            None => Vec::new(),
        };
        let paper = source.paper.copied().unwrap_or(default.paper);
        let columns = if paper.is_small() { 1 } else { default.columns };
        let font_size = source.font_size.get();
        Ok(Theme {
            accent: palette.accent.to_string(),
            background: palette.background.to_string(),
            text: palette.text.to_string(),
            has_colours: accent.or(background).or(text).is_some(),
            paper,
            columns: source.columns.small().unwrap_or(columns),
            font_size: font_size.map_or(default.font_size, |size| size.0),
            cover_text: source.cover_text.copied() != Some(false),
            page_references: source.page_references.copied() != Some(false),
            low_ink: source.low_ink.copied().unwrap_or(false),
            templates: BTreeMap::new(),
            labels: default.labels,
            fonts,
            body_font: family(&source.body_font),
            heading_font: family(&source.heading_font),
        })
    }

    fn read_print(&mut self, source: &source::Print, gallery: &mut Gallery) -> io::Result<Print> {
        let default = Print::default();
        let back_cover = match source.back_cover.at() {
            Some((path, span)) => self.read_image(&path.0, span, gallery)?,
            None => None,
        };
        let page_multiple = source.page_multiple.small();
        Ok(Print {
            bleed: source.bleed.get().map_or(default.bleed, |bleed| bleed.0),
            spine: source.spine.get().map(|spine| spine.0),
            page_multiple: page_multiple.unwrap_or(default.page_multiple),
            back_cover,
            blurb: source.blurb.get().map(|blurb| blurb.0.clone()),
        })
    }

    fn read_fonts(&mut self, folder: &str, span: Span) -> io::Result<Vec<Font>> {
        let Some(folder) = self.locate(folder, span, Wanted::Folder) else {
            return Ok(Vec::new());
        };
        let mut listed = self.gate.list(&folder, &|folder| !is_hidden(folder))?;
        listed.retain(|file| !is_hidden(&file.path) && has_any_extension(&file.path, FONTS));
        if listed.is_empty() {
            self.faults.push(INVALID_VALUE.at(
                span,
                "there are no fonts in this folder",
                "Put .ttf or .otf files in it, or remove `fonts`.",
            ));
        }

        let mut fonts = Vec::new();
        for file in listed {
            let name = relative(&file.path, self.root);
            let Some(path) = self.locate(&name, span, Wanted::File) else {
                continue;
            };
            match self.read_bytes(&path)? {
                Ok(bytes) => fonts.push(Font {
                    path: name,
                    bytes: bytes.into(),
                    span,
                }),
                Err(unfit) => self.report_unfit(unfit, &name, span),
            }
        }
        Ok(fonts)
    }

    fn read_templates(&mut self) -> io::Result<BTreeMap<String, Template>> {
        // No key names the folder, so its faults stand at the top of the manifest.
        let span = Span::start_of(0);
        let mut templates = BTreeMap::new();
        let on_disk = self
            .finder
            .on_disk(self.root, &self.root.join(THEME_FOLDER));
        if !self.files.is_folder(&on_disk) {
            return Ok(templates);
        }
        let Some(folder) = self.locate(THEME_FOLDER, span, Wanted::Folder) else {
            return Ok(templates);
        };

        for file in self.gate.list(&folder, &|_| false)? {
            if is_hidden(&file.path) || !has_any_extension(&file.path, TEMPLATES) {
                continue;
            }
            let name = relative(&file.path, self.root);
            if let Some(path) = self.locate(&name, span, Wanted::File)
                && let Some(id) = self.read_text(&path)?
            {
                let text = self.sources.get(id).text.clone();
                templates.insert(relative(&path, &folder), Template { text, file: id });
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
            *node = Node::Group(Group::Paragraph, vec![Node::text(format!("![[{label}]]"))])
        }
        Node::Trait(name) => *node = Node::text(format!("[{name}]")),
        Node::Group(Group::Figure(_), _) => {
            *node = Node::paragraph(Node::Text(plain_text(node.children())))
        }
        Node::Image { alt, .. } => *node = Node::text(alt.clone()),
        _ => {}
    })
}

/// Nothing, unless the bytes are a picture that a book can hold.
pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"\x89PNG") {
        Some("image/png")
    } else if bytes.starts_with(b"\xff\xd8\xff") {
        Some("image/jpeg")
    } else if bytes.starts_with(b"GIF8") {
        Some("image/gif")
    } else if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") {
        Some("image/webp")
    } else if bytes.windows(4).take(4096).any(|tag| tag == b"<svg") {
        Some("image/svg+xml")
    } else {
        None
    }
}
