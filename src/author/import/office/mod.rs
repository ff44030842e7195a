//! The files of word processors and spreadsheets, as the text and cells that they hold.

mod archive;
pub mod word;
pub mod workbook;

pub use archive::Archive;

pub enum Opened<'a> {
    Text,
    Word(Archive<'a>),
    Excel(Archive<'a>),
    OpenSheets(Archive<'a>),
}

/// The extensions of the files that are read, and are not text.
pub const EXTENSIONS: [&str; 3] = ["docx", "xlsx", "ods"];

const FORMATS: &str = "eemc imports text, Markdown, CSV, .docx, .xlsx and .ods.";
const AS_DOCX: &str = "Save it as .docx, and import that.";
const AS_XLSX: &str = "Save it as .xlsx or CSV, and import that.";
const PICTURE: &str = "Put it in your pack's folder, and show it in a chapter or as an `image`.";
const UNPACK: &str = "Unpack it, and import the files in it one by one.";

/// How a file starts, what it then is, and what to do about it.
const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (
        b"%PDF-",
        "a PDF",
        "Import the document that it was made from, or copy its text into a file.",
    ),
    (b"{\\rtf", "an RTF document", AS_DOCX),
    (b"\x89PNG", "a PNG picture", PICTURE),
    (b"\xff\xd8\xff", "a JPEG picture", PICTURE),
    (b"GIF87a", "a GIF picture", PICTURE),
    (b"GIF89a", "a GIF picture", PICTURE),
    (b"II*\0", "a TIFF picture", FORMATS),
    (b"MM\0*", "a TIFF picture", FORMATS),
    (b"8BPS\0", "a Photoshop picture", FORMATS),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"Rar!\x1a", "a RAR archive", UNPACK),
    (
        b"\0\xffKA",
        "an Affinity document",
        "Copy its text into a file, and import that.",
    ),
    (
        b"\x06\x06\xed\xf5",
        "an InDesign document",
        "Copy its text into a file, and import that.",
    ),
    (b"SQLite format 3\0", "an SQLite database", FORMATS),
    (b"\x7fELF", "a program", FORMATS),
    (b"MZ\x90\0", "a program", FORMATS),
];

/// Goes by the bytes, as a name may be wrong or missing. An error is a sentence or two.
pub fn open<'a>(bytes: &'a [u8], extension: &str) -> Result<Opened<'a>, String> {
    let refusal = |what: &str, advice: &str| Err(format!("this is {what}. {advice}"));
    if let Some((_, what, advice)) = SIGNATURES
        .iter()
        .find(|(start, ..)| bytes.starts_with(start))
    {
        return refusal(what, advice);
    }
    if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") {
        return refusal("a WebP picture", PICTURE);
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return match extension {
            "doc" => refusal("an old Word document", AS_DOCX),
            "xls" => refusal("an old Excel workbook", AS_XLSX),
            _ => refusal(
                "an Office file that has a password, or is in an old format",
                "Save it as .docx or .xlsx without a password, and import that.",
            ),
        };
    }
    if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
        if EXTENSIONS.contains(&extension) {
            return Err(format!(
                "this is no .{extension} file, though it is named like one. Save it again."
            ));
        }
        return Ok(Opened::Text);
    }

    let archive = Archive::open(bytes)?;
    let media_type = archive.bytes("mimetype").unwrap_or_default();
    let has = |folder: &str| archive.names().any(|name| name.starts_with(folder));
    match media_type.rsplit(|byte| b"./".contains(byte)).next() {
        Some(b"spreadsheet") => Ok(Opened::OpenSheets(archive)),
        Some(b"text") => refusal("an OpenDocument text", AS_DOCX),
        Some(b"presentation") => refusal("a presentation", FORMATS),
        Some(b"epub+zip") => refusal("an EPUB book", FORMATS),
        _ if has("word/") => Ok(Opened::Word(archive)),
        _ if has("xl/workbook.bin") => refusal("a binary Excel workbook", AS_XLSX),
        _ if has("xl/") => Ok(Opened::Excel(archive)),
        _ if has("ppt/") => refusal("a PowerPoint presentation", FORMATS),
        _ if has("index/document.iwa") => refusal(
            "a Pages or Numbers file",
            "Export it to Word or Excel, and import that.",
        ),
        _ => refusal("a zip archive", UNPACK),
    }
}

/// Whether bytes that have no signature are no text in any encoding, unless it is UTF-16.
pub fn is_binary(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(4096)];
    let is_control = |byte: &&u8| matches!(byte, 1..=8 | 0x0e..=0x1a | 0x1c..=0x1f);
    start.iter().filter(is_control).count() * 20 > start.len()
}

pub fn not_text() -> String {
    format!("this is a binary file, not text. {FORMATS}")
}
