//! All that typst can reach: the templates, their data, the pack's images and fonts. No disk,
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
use crate::game::model::fonts;
use crate::game::model::theme::{Image, Theme};
use crate::publish::render::templates;
use crate::publish::view::book::BookView;

/// The templates import these from /eemc/, where no theme replaces them. The other built-in ones
/// are there too, so that any mix of them with a theme's copies works.
const FIXED: [(&str, &str); 3] = [
    ("data.typ", "#let data = json(\"/data.json\")"),
    (
        "labels.typ",
        include_str!("../../../../templates/labels.typ"),
    ),
    ("page.typ", include_str!("../../../../templates/page.typ")),
];

/// The built-in fonts and then the pack's, with the faults in the manifest's font settings.
pub fn fonts(theme: &Theme) -> (Vec<Font>, Vec<Diagnostic>) {
    let mut fonts: Vec<Font> = fonts::UPRIGHT
        .into_iter()
        .chain(fonts::STYLED)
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
    /// `json` holds the names and texts of the data files.
    pub fn new(
        main: &str,
        json: impl IntoIterator<Item = (&'static str, String)>,
        view: &BookView<'_>,
        fonts: &[Font],
    ) -> BookWorld {
        let builtins = templates::BUILTINS.iter().map(|it| (it.name, it.text));
        let own = view.book.assets.theme.templates.iter();
        let own = own.map(|(name, template)| (name.as_str(), template.text.as_str()));
        let fixed = builtins.clone().chain(FIXED).chain([("main.typ", main)]);
        let sources = builtins
            .chain(own)
            .map(|(name, text)| (name.to_owned(), text))
            .chain(fixed.map(|(name, text)| (format!("eemc/{name}"), text)))
            .filter(|(path, _)| path.ends_with(".typ"))
            .filter_map(|(path, text)| Some((file_id(&path)?, text)))
            .map(|(id, text)| (id, Source::new(id, text.into())));

        let images = view.images.values().enumerate();
        let images =
            images.map(|(at, image)| (image_path(at, image), Bytes::new(image.bytes.clone())));
        let json = json.into_iter();
        let files = images.chain(json.map(|(name, text)| (name.into(), Bytes::from_string(text))));
        BookWorld {
            main: file_id("eemc/main.typ").expect("the path is fixed"),
            sources: sources.collect(),
            files: files
                .filter_map(|(path, bytes)| Some((file_id(&path)?, bytes)))
                .collect(),
            fonts: fonts.to_vec(),
            font_book: LazyHash::new(FontBook::from_fonts(fonts)),
        }
    }

    /// The data and the pictures.
    pub fn files(&self) -> impl Iterator<Item = &[u8]> {
        self.files.values().map(Bytes::as_slice)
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
