//! `build --to print` and `--to png`, covers and pictures.

use super::pages::{filler, with_chapters, words};
use super::{poppler, text};
use crate::common::{MANIFEST, Scratch, creature};

/// A plain picture of 200 × 200 pixels, as a GIF whose one frame is a single pixel.
const SEAL: &[u8] = b"GIF89a\xc8\0\xc8\0\x80\0\0\x10\x20\x30\xff\xff\xff\
    ,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";

/// The numbers of the last page's box.
fn page_box(pack: &Scratch, file: &str, name: &str) -> Vec<f64> {
    let info = poppler(pack, "pdfinfo", &["-box", "-l", "999", file]);
    let (_, rest) = info.rsplit_once(&format!("{name}:")).unwrap();
    let numbers = rest.split_whitespace().take(4);
    numbers.map(|number| number.parse().unwrap()).collect()
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn the_interior_has_bleed_a_gutter_and_a_blank_last_page() {
    let wide = format!("{}|\n{}|\n", "|Wheelbarrow".repeat(8), "|-".repeat(8));
    let chapter = format!("# Mud\n{}{wide}", filler(14));
    let pack = with_chapters("[theme]\npaper = '6x9'", &[chapter], &creature("Eel", ""));
    let said = pack.run(&["build", "--to", "print"]).exits(0).stderr;
    let pages = words(&pack, "fen-interior.pdf");
    assert!(pages.len().is_multiple_of(4) && pages.last().unwrap().is_empty());
    assert!(said.contains(&format!("{} pages", pages.len())), "{said}");

    let boxes = |name| page_box(&pack, "fen-interior.pdf", name);
    assert_eq!(boxes("TrimBox"), [9.0, 9.0, 441.0, 657.0]);
    assert_eq!(boxes("BleedBox"), [0.0, 0.0, 450.0, 666.0]);
    for (page, number) in pages.iter().zip(1..) {
        let (left, right) = if number % 2 == 1 {
            (54.0, 36.0)
        } else {
            (36.0, 54.0)
        };
        for word in page {
            let is_across = word.left >= 9.0 + left && word.right <= 441.0 - right;
            assert!(
                is_across && word.top >= 45.0 && word.bottom <= 621.0,
                "{number}: {word:?}"
            );
        }
    }

    for file in ["fen-interior.pdf", "fen-cover.pdf"] {
        let bytes = std::fs::read(pack.path("build").join(file)).unwrap();
        let raw = String::from_utf8_lossy(&bytes);
        assert_eq!(
            raw.matches("/BleedBox").count(),
            raw.matches("/MediaBox").count()
        );
        for unwanted in ["/SMask", "/ca ", "/CA ", "/Annots", "/Transparency"] {
            assert!(!raw.contains(unwanted), "{file} has {unwanted}");
        }
    }
    let spine = (pages.len() as f64 / 444.0 + 0.06) * 72.0;
    let width = page_box(&pack, "fen-cover.pdf", "MediaBox")[2];
    assert!((width - (882.0 + spine)).abs() < 0.02, "{width}");
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn the_settings_for_print_are_followed() {
    let settings = "[print]\nspine = '0.5in'\nbleed = 0\npage_multiple = 6\nblurb = 'blurb1x'";
    let pack = with_chapters(settings, &[], &creature("Eel", ""));
    pack.run(&["build", "--to", "print"]).exits(0);
    assert_eq!(words(&pack, "fen-interior.pdf").len(), 6);
    assert_eq!(
        page_box(&pack, "fen-cover.pdf", "TrimBox"),
        [0.0, 0.0, 1260.0, 792.0]
    );
    let cover = &words(&pack, "fen-cover.pdf")[0];
    assert!(
        cover
            .iter()
            .any(|it| it.text == "blurb1x" && it.right < 612.0)
    );
    assert!(
        cover
            .iter()
            .any(|it| it.text == "Fen" && it.left > 612.0 && it.right < 648.0)
    );
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_small_picture_is_not_swollen_and_print_says_what_it_needs() {
    let pack = with_chapters("", &["![A seal](seal.gif)".into()], "");
    pack.write("seal.gif", SEAL);
    assert!(
        !pack
            .run(&["build", "--to", "pdf"])
            .exits(0)
            .stderr
            .contains("warning")
    );
    assert!(poppler(&pack, "pdfimages", &["-list", "fen.pdf"]).contains(" 150   150 "));

    let said = pack.run(&["build", "--to", "print"]).exits(0).stderr;
    assert!(
        said.contains("[low-resolution]") && said.contains("400 × 400"),
        "{said}"
    );
    assert!(said.contains("print it smaller"), "{said}");

    let manifest = pack.read("eem.toml") + "\n[print]\nback_cover = \"seal.gif\"";
    pack.write("eem.toml", manifest);
    let said = pack.run(&["build", "--to", "print"]).exits(0).stderr;
    assert!(said.contains("printed on the cover"), "{said}");
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_full_page_picture_runs_into_the_bleed_on_either_side() {
    let plate = "![Night](night.svg){.page}\n\n";
    let pack = with_chapters("", &[format!("# Mud\n{}{plate}{plate}", filler(2))], "");
    let night = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 85 110'>\
                 <rect width='85' height='110' fill='#414141'/></svg>";
    pack.write("night.svg", night);
    pack.run(&["build", "--to", "print"]).exits(0);
    for page in ["4", "5"] {
        let arguments = [
            "-gray",
            "-r",
            "8",
            "-f",
            page,
            "-l",
            page,
            "fen-interior.pdf",
        ];
        let picture = poppler(&pack, "pdftoppm", &arguments);
        assert!(picture.ends_with(&"A".repeat(70 * 90)), "{page}");
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_finished_cover_is_left_untouched() {
    let settings = "cover = 'seal.gif'\n[theme]\ncover_text = false";
    let pack = Scratch::pack(&creature("Eel", ""));
    pack.write("eem.toml", format!("{MANIFEST}{settings}"));
    pack.write("seal.gif", SEAL);
    pack.run(&["build", "--to", "pdf"]).exits(0);
    assert!(text(&pack, "fen.pdf").starts_with('\x0c'));
    let pictures = poppler(&pack, "pdfimages", &["-list", "-l", "1", "fen.pdf"]);
    assert!(pictures.contains(" 200   200 "));
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn each_entry_is_a_picture_of_its_own_size() {
    let damp = "[[condition]]\nname = 'Bog Eel'\ndescription = 'Wet.'\n";
    let pack = Scratch::pack(&(creature("Bog Eel", "") + damp));
    let size = |name: &str| {
        let png = std::fs::read(pack.path("build/fen-png").join(name)).unwrap();
        [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
    };
    pack.run(&["build", "--to", "png"]).exits(0);
    let (eel, condition) = (size("bog-eel.png"), size("bog-eel--condition.png"));
    assert!(eel[0] > 1000 && condition[1] < 300 && eel[1] > 2 * condition[1]);

    pack.write("fen.toml", creature("Pike", ""));
    pack.run(&["build", "--to", "png"]).exits(0);
    assert!(!pack.path("build/fen-png/bog-eel.png").exists());
}
