//! All that typst can reach: the templates, one JSON file, the pack's images and fonts. No disk,
//! no date.

use std::collections::HashMap;
use std::sync::LazyLock;

use typst::diag::{FileError, FileResult};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt};

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::INVALID_VALUE;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::words::{and_list, quoted};
use crate::game::model::theme::{Assets, Image, Theme};
use crate::publish::render::templates;

/// The templates import it from a place of its own, so that any of them may be a theme's copy.
const LABELS: &str = include_str!("../../../../templates/labels.typ");

const BUILTIN_FONTS: [&[u8]; 4] = [
    include_bytes!("../../../../templates/fonts/LibertinusSerif-Regular.otf"),
    include_bytes!("../../../../templates/fonts/LibertinusSerif-Italic.otf"),
    include_bytes!("../../../../templates/fonts/LibertinusSerif-Bold.otf"),
    include_bytes!("../../../../templates/fonts/LibertinusSerif-BoldItalic.otf"),
];

/// The built-in fonts and then the pack's, with the faults in the manifest's font settings.
pub fn fonts(theme: &Theme) -> (Vec<Font>, Vec<Diagnostic>) {
    let mut fonts: Vec<Font> = BUILTIN_FONTS
        .into_iter()
        .flat_map(|bytes| Font::iter(Bytes::new(bytes)))
        .collect();
    let mut faults = Vec::new();
    for file in &theme.fonts {
        let before = fonts.len();
        fonts.extend(Font::iter(Bytes::new(file.bytes.clone())));
        if fonts.len() == before {
            let help = "Replace it with a TrueType or OpenType file, or remove it.";
            faults.push(INVALID_VALUE.at(
                file.span,
                format!("{} is not a font", quoted(&file.path)),
                help,
            ));
        }
    }
    let families: std::collections::BTreeSet<&str> = fonts
        .iter()
        .map(|font| font.info().family.as_str())
        .collect();
    for wanted in theme.body_font.iter().chain(&theme.heading_font) {
        if !families
            .iter()
            .any(|family| family.eq_ignore_ascii_case(&wanted.value))
        {
            let advice = format!(
                "The fonts are {}. Put others in the folder that `fonts` names.",
                and_list(&families)
            );
            let help = did_you_mean(nearest(&wanted.value, families.iter().copied()), &advice);
            faults.push(INVALID_VALUE.at(
                wanted.span,
                format!("there is no font called {}", quoted(&wanted.value)),
                help,
            ));
        }
    }
    (fonts, faults)
}

/// `at` is the image's place among the book's. An author's own file name might not suit typst.
pub fn image_path(at: usize, image: &Image) -> String {
    let format = image
        .media_type
        .trim_start_matches("image/")
        .trim_end_matches("+xml");
    format!("/images/{at}.{format}")
}

pub struct BookWorld {
    main: FileId,
    sources: HashMap<FileId, Source>,
    files: HashMap<FileId, Bytes>,
    fonts: Vec<Font>,
    font_book: LazyHash<FontBook>,
}

fn file_id(path: &str) -> Option<FileId> {
    Some(RootedPath::new(VirtualRoot::Project, VirtualPath::new(path).ok()?).intern())
}

impl BookWorld {
    pub fn new(main: &str, data: String, assets: &Assets, fonts: &[Font]) -> BookWorld {
        let theme = &assets.theme;
        let main_id = file_id("eemc/main.typ").expect("the path is fixed");
        let labels_id = file_id("eemc/labels.typ").expect("the path is fixed");
        let names = templates::BUILTINS
            .iter()
            .map(|builtin| builtin.name)
            .chain(theme.templates.keys().map(String::as_str));
        let texts = names
            .filter(|name| name.ends_with(".typ"))
            .filter_map(|name| Some((file_id(name)?, templates::text(name, theme)?)));
        let sources = texts
            .chain([(main_id, main), (labels_id, LABELS)])
            .map(|(id, text)| (id, Source::new(id, text.into())));
        let images = assets
            .images
            .values()
            .enumerate()
            .map(|(at, image)| (image_path(at, image), Bytes::new(image.bytes.clone())));
        let files = images.chain([("data.json".into(), Bytes::from_string(data))]);
        BookWorld {
            main: main_id,
            sources: sources.collect(),
            files: files
                .filter_map(|(path, bytes)| Some((file_id(&path)?, bytes)))
                .collect(),
            fonts: fonts.to_vec(),
            font_book: LazyHash::new(FontBook::from_fonts(fonts)),
        }
    }
}

fn not_found(id: FileId) -> FileError {
    FileError::NotFound(id.vpath().get_without_slash().into())
}

impl typst::World for BookWorld {
    fn library(&self) -> &LazyHash<Library> {
        static LIBRARY: LazyLock<LazyHash<Library>> =
            LazyLock::new(|| LazyHash::new(Library::default()));
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.font_book
    }

    fn main(&self) -> FileId {
        self.main
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        self.sources.get(&id).cloned().ok_or_else(|| not_found(id))
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        self.files.get(&id).cloned().ok_or_else(|| not_found(id))
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
