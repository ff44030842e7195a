//! `eemc import` on documents and workbooks, and on other files that are not text.

use std::io::{Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::common::{Scratch, each, seeded};
use crate::import_drafts::{PNG, STATS, built, imported, unprinted, with_words};

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Each as its id, its type and its target.
fn relations(all: &[(&str, &str, &str)]) -> String {
    let one = |(id, sort, target): &(&str, &str, &str)| {
        let mode = if *sort == "hyperlink" {
            "TargetMode='External'"
        } else {
            ""
        };
        format!("<Relationship Id='{id}' Type='{RELATION}/{sort}' Target='{target}' {mode}/>")
    };
    format!(
        "<Relationships>{}</Relationships>",
        all.iter().map(one).collect::<String>()
    )
}

/// Spells out `<w:` for `<`, and makes a run of `{words}`.
fn word_part(root: &str, xml: &str) -> String {
    let xml = xml
        .replace('{', "<r><t>")
        .replace('}', "</t></r>")
        .replace(" val=", " w:val=");
    let xml = format!("<{root} xmlns:w='w' xmlns:r='r'>{xml}</{root}>");
    xml.replace('<', "<w:").replace("<w:/", "</w:")
}

/// A document from a German Word, with one footnote, one comment and one picture to refer to.
fn document(body: &str, footnote: &str) -> Scratch {
    let styles = "<style w:styleId='Titel'><name val='Title'/></style>\
        <style w:styleId='berschrift1'><name val='heading 1'/></style>\
        <style w:styleId='Raum'><name val='Raum'/><basedOn val='Unter'/></style>\
        <style w:styleId='Unter'><name val='Unter'/><pPr><outlineLvl val='1'/></pPr></style>";
    let numbering = "<abstractNum w:abstractNumId='0'>\
        <lvl w:ilvl='0'><start val='1'/><numFmt val='decimal'/><lvlText val='%1.'/></lvl>\
        <lvl w:ilvl='1'><numFmt val='bullet'/><lvlText val='o'/></lvl></abstractNum>\
        <num w:numId='1'><abstractNumId val='0'/></num>";
    let related = relations(&[
        ("s", "styles", "styles.xml"),
        ("n", "numbering", "numbering.xml"),
        ("f", "footnotes", "footnotes.xml"),
        ("c", "comments", "/word/comments.xml"),
        ("i", "image", "media/image1.png"),
        ("h", "hyperlink", "https://example.com/a"),
    ]);
    let footnotes = format!(
        "<footnote w:id='-1'><p/></footnote><footnote w:id='1'><p>{{{footnote}}}</p></footnote>"
    );
    let comments = "<comment w:id='0' w:author='Editor'><p>{unsaid}</p></comment>";
    let scratch = Scratch::empty();
    let parts = [
        (
            "word/document.xml",
            word_part("document", &format!("<body>{body}</body>")),
        ),
        ("word/styles.xml", word_part("styles", styles)),
        ("word/numbering.xml", word_part("numbering", numbering)),
        ("word/footnotes.xml", word_part("footnotes", &footnotes)),
        ("word/comments.xml", word_part("comments", comments)),
        ("word/_rels/document.xml.rels", related),
    ];
    let picture = BASE64_STANDARD.decode(PNG).unwrap();
    let mut parts: Vec<(&str, &[u8])> = parts
        .iter()
        .map(|(name, xml)| (*name, xml.as_bytes()))
        .collect();
    parts.push(("word/media/image1.png", &picture));
    scratch.write("draft.docx", zipped(&parts));
    scratch
}

fn styled(style: &str, words: &str) -> String {
    format!("<p><pPr><pStyle val='{style}'/></pPr>{{{words}}}</p>")
}

fn item(level: u8, words: &str) -> String {
    format!("<p><pPr><numPr><ilvl val='{level}'/><numId val='1'/></numPr></pPr>{{{words}}}</p>")
}

fn lines(text: &str) -> String {
    text.lines()
        .map(|line| format!("<p>{{{line}}}</p>"))
        .collect()
}

/// `^` is merged with the cell above, and a cell that ends in `>` covers two columns.
fn table(rows: &str) -> String {
    let cell = |text: &str| match (text, text.strip_suffix('>')) {
        ("^", _) => "<tc><tcPr><vMerge/></tcPr><p/></tc>".into(),
        (_, Some(text)) => format!("<tc><tcPr><gridSpan val='2'/></tcPr><p>{{{text}}}</p></tc>"),
        _ => format!("<tc><p>{{{text}}}</p></tc>"),
    };
    let row = |row: &str| format!("<tr>{}</tr>", row.split(',').map(cell).collect::<String>());
    format!(
        "<tbl>{}</tbl>",
        rows.split(';').map(row).collect::<String>()
    )
}

fn text_box(inner: &str) -> String {
    let content = format!("<txbxContent>{inner}</txbxContent>");
    format!(
        "<p><r><AlternateContent><Choice><drawing>{content}</drawing></Choice>\
         <Fallback><pict>{content}</pict></Fallback></AlternateContent></r></p>"
    )
}

const PICTURE: &str =
    "<p><r><drawing><inline><docPr descr='A map'/><blip r:embed='i'/></inline></drawing></r></p>";
const CHANGES: &str = "<p>{It is }<del><r><delText>unsaid</delText></r></del><ins>{@}</ins>\
                       <r><commentReference w:id='0'/></r></p>";

#[test]
fn a_document_becomes_a_pack() {
    let body = [
        styled("Titel", "The Drowned Mill"),
        styled("berschrift1", "The Road"),
        "<p>{5 * 2 is }<r><rPr><b/></rPr><t>ten </t></r><hyperlink r:id='h'>{here}</hyperlink>\
         <r><footnoteReference w:id='1'/></r></p>"
            .into(),
        CHANGES.replace('@', "new"),
        PICTURE.into(),
        styled("Raum", "Toll Toad"),
        lines(&format!(
            "{STATS}\nCroak (B): All Close suffer 1 Dread.\nThe road goes on."
        )),
        table("Inns>;d2,Sign,Keeper;1,Eel,Bo;2,Boot,^"),
        text_box(&lines("Mind the mud.")),
        styled("berschrift1", "To Do"),
        item(0, "Draw") + &item(1, "Ink") + &item(0, "Print"),
        lines("☐ Cover\n☒ Title"),
    ];
    let scratch = document(&body.concat(), "Or so.");
    let data = imported(&scratch, "draft.docx");
    assert_eq!(data["pack"]["name"], "The Drowned Mill");
    assert_eq!(
        scratch.read("pack/chapters/01-the-road.md"),
        "# The Road\n\n5 \\* 2 is **ten** [here](https://example.com/a)[^1]\n\nIt is new\n\n\
         <!-- Editor: unsaid -->\n\n![A map](../art/image1.png)\n\n![[Toll Toad]]\n\n\
         The road goes on.\n\n![[Inns]]\n\n> [!note]\n> Mind the mud.\n\n[^1]: Or so.\n"
    );
    assert_eq!(
        scratch.read("pack/chapters/02-to-do.md"),
        "# To Do\n\n1. Draw\n   - Ink\n2. Print\n\n- [ ] Cover\n- [x] Title\n"
    );
    assert_eq!(
        each(&data["adversaries"][0]["abilities"], "name"),
        json!(["Croak"])
    );
    assert_eq!(
        each(&data["tables"][0]["rows"], "cells"),
        json!([["Eel", "Bo"], ["Boot", "Bo"]])
    );
}

fn pieces() -> Vec<String> {
    vec![
        styled("Titel", "@"),
        styled("berschrift1", "@ @"),
        styled("Raum", "@"),
        lines("It is @ &lt;!-- @ --&gt; %% @ %% [@] ^@"),
        lines("[^@]: @\n# @\n[a]: @\n``` @"),
        lines(&format!("@\n{STATS}\n@: It bites @.")),
        lines("☐ @\n• @"),
        lines("Roll 1d2:"),
        item(0, "@") + &item(0, "@"),
        item(1, "@"),
        table("d2,@;1,@;2,@"),
        table("@>;d4,@,@;1,@>;2,@,@;3-4,@,^;@>"),
        table("@;@"),
        table("@,@ | @;@,@").replace("<tc><p>", &format!("<tc>{}<p>", item(0, "@"))),
        format!(
            "<tbl><tr><tc>{}</tc><tc>{}</tc></tr></tbl>",
            table("@,@"),
            lines("@")
        ),
        text_box(&lines("@")).replacen('@', "Boxed", 2),
        format!(
            "<p><r><pict><txbxContent>{}</txbxContent></pict></r></p>",
            lines(&format!("@\n{STATS}\nIt is @."))
        ),
        format!("<sdt><sdtPr/><sdtContent>{}</sdtContent></sdt>", lines("@")),
        "<p><hyperlink r:id='h'>{@}</hyperlink>{ }<hyperlink w:anchor='x'>{@}</hyperlink></p>"
            .into(),
        "<p><r><fldChar w:fldCharType='begin'/></r><r><instrText>HYPERLINK \"https://a.example\"\
         </instrText></r><r><fldChar w:fldCharType='separate'/></r>{@}\
         <r><fldChar w:fldCharType='end'/></r><r><br/></r>{@}</p>"
            .into(),
        CHANGES.into(),
        PICTURE.into(),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 40, ..seeded(3) })]

    #[test]
    fn no_word_of_a_document_is_lost(pieces in prop::collection::vec(select(pieces()), 70..90)) {
        let cited = "<p>{So.}<r><footnoteReference w:id='1'/></r></p>";
        let (body, mut words) = with_words(&(pieces.concat() + cited));
        words.push("Footnoted".into());
        let scratch = document(&body, "Footnoted");
        imported(&scratch, "draft.docx");
        prop_assert_eq!(unprinted(&scratch, words), [""; 0]);
        prop_assert!(!built(&scratch, "md").contains("unsaid"));
    }
}

/// Each sheet is a name and its rows. `#45000` is that day.
fn excel(sheets: &[(&str, &str)], more_rows: &str) -> Vec<u8> {
    let cell = |text: &str| match (text.strip_prefix('#'), text.parse::<f64>()) {
        (Some(day), _) => format!("<c s='1'><v>{day}</v></c>"),
        (_, Ok(number)) => format!("<c><v>{number:.1}</v></c>"),
        _ => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |row: &str| {
        format!(
            "<row>{}</row>",
            row.split(',').map(cell).collect::<String>()
        )
    };
    let (mut parts, mut listed, mut related) = (Vec::new(), String::new(), String::new());
    for (at, (name, rows)) in sheets.iter().enumerate() {
        let rows: String = rows.lines().map(row).collect();
        let xml = format!("<worksheet><sheetData>{rows}{more_rows}</sheetData></worksheet>");
        parts.push((format!("xl/worksheets/s{at}.xml"), xml));
        listed += &format!("<sheet name='{name}' r:id='s{at}'/>");
        related += &format!(
            "<Relationship Id='s{at}' Type='{RELATION}/worksheet' Target='worksheets/s{at}.xml'/>"
        );
    }
    let styles =
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='16'/></cellXfs></styleSheet>";
    parts.extend([
        (
            "_rels/.rels".into(),
            relations(&[("w", "officeDocument", "xl/workbook.xml")]),
        ),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r='{RELATION}'><sheets>{listed}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{related}</Relationships>"),
        ),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    let parts: Vec<(String, String)> = parts
        .into_iter()
        .map(|(name, xml)| (name, xml.replace('\'', "\"")))
        .collect();
    zipped(&Vec::from_iter(
        parts
            .iter()
            .map(|(name, xml)| (name.as_str(), xml.as_bytes())),
    ))
}

fn open_sheet(rows: &str, more_rows: &str) -> Vec<u8> {
    let cell = |text: &str| {
        format!(
            "<table:table-cell office:value-type='string'>\
             <text:p>{text}</text:p></table:table-cell>"
        )
    };
    let row = |row: &str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            row.split(',').map(cell).collect::<String>()
        )
    };
    let content = format!(
        "<office:spreadsheet xmlns:office='o' xmlns:table='t' xmlns:text='x'>\
         <table:table table:name='Sheet1'>{}{more_rows}</table:table></office:spreadsheet>",
        rows.lines().map(row).collect::<String>()
    );
    zipped(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b"<manifest/>"),
        ("content.xml", content.replace('\'', "\"").as_bytes()),
    ])
}

const BEASTS: &str = "Name,Level,Classes,Parley,Attack,Defense,Dread\nEel,3,B,1,2,-1,1d8";
const INNS: &str = "d2,Sign,Keeper\n1,Eel,Bo\n2,Boot,Tam";

fn import(name: &str, bytes: &[u8]) -> crate::common::Run {
    let scratch = Scratch::empty();
    scratch.write(name, bytes);
    scratch.run(&["import", name])
}

#[test]
fn a_workbook_is_read_as_its_csv_is() {
    // LibreOffice ends a sheet with the empty rows that are left.
    let rest = "<table:table-row table:number-rows-repeated='1048000'>\
                <table:table-cell table:number-columns-repeated='1024'/></table:table-row>";
    for rows in [BEASTS, INNS] {
        let expected = import("a.csv", rows.as_bytes()).exits(0).stdout;
        assert_eq!(
            import("a.xlsx", &excel(&[("Sheet1", rows)], ""))
                .exits(0)
                .stdout,
            expected
        );
        assert_eq!(
            import("a.ods", &open_sheet(rows, rest)).exits(0).stdout,
            expected
        );
    }

    let spoiled = BEASTS.replace("Eel,3", "Eel,#45359");
    let run = import(
        "a.xlsx",
        &excel(&[("Beasts", &spoiled), ("Empty", ""), ("Inns", INNS)], ""),
    )
    .exits(1);
    assert!(run.stdout.contains("name = \"Eel\"") && run.stdout.contains("name = \"Inns\""));
    let error = "a.xlsx, sheet Beasts, row 2: error: a spreadsheet turned this Level into a date";
    assert!(run.stderr.contains(error), "{}", run.stderr);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let far_cells: String = (9..99)
        .map(|row| format!("<row r='{row}'><c r='XFD{row}'><v>1</v></c></row>"))
        .collect();
    let repeated = "<table:table-row table:number-rows-repeated='99999'><table:table-cell \
        table:number-columns-repeated='999' office:value-type='float' office:value='1'/>\
        </table:table-row>";
    let deep = format!(
        "<d><body>{}{}</body></d>",
        "<sdt>".repeat(999),
        "</sdt>".repeat(999)
    );
    let whole = zipped(&[("word/document.xml", b"<d><body/></d>")]);

    // Its directory says that the part unpacks to 2 GB.
    let mut swollen = whole.clone();
    let directory = swollen
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    swollen[directory + 27] = 0x7f;

    let files: [(&str, &[u8], &str); 13] = [
        ("a.pdf", b"%PDF-1.7\n1 Eel\n2 Boot", "this is a PDF"),
        ("a.docx", b"%PDF-1.7", "this is a PDF"),
        (
            "a.png",
            &BASE64_STANDARD.decode(PNG).unwrap(),
            "this is a PNG picture",
        ),
        (
            "a.doc",
            b"\xd0\xcf\x11\xe0\xa1\xb1",
            "this is an old Word document",
        ),
        (
            "a.odt",
            &zipped(&[("mimetype", b"application/vnd.oasis.opendocument.text")]),
            "OpenDocument text",
        ),
        (
            "a.zip",
            &zipped(&[("a.txt", b"1 Eel")]),
            "this is a zip archive",
        ),
        ("a.bin", &[1, 2, 3, 0xff, 4], "this is a binary file"),
        ("a.docx", &whole[..40], "this file is damaged"),
        ("a.docx", &whole, "this document is empty"),
        ("a.docx", &swollen, "unpacks to more than 48 MiB"),
        (
            "a.docx",
            &zipped(&[("word/document.xml", deep.as_bytes())]),
            "nested more than",
        ),
        (
            "a.xlsx",
            &excel(&[("A", INNS)], &far_cells),
            "more than 1000000 cells",
        ),
        (
            "a.ods",
            &open_sheet(INNS, repeated),
            "more than 1000000 cells",
        ),
    ];
    for (name, bytes, message) in files {
        let said = import(name, bytes).exits(2).stderr;
        assert!(said.contains(message), "{name}: {said}");
    }
}
