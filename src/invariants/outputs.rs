//! Every output, read back as its own reader would, shows the text of the source.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::exports::EXPORTS;
use super::exports::homebrewery_mark;
use super::reading::Seen;
use super::sample::Sample;
use crate::base::quoting::string;
use crate::compile::pipeline::Analysis;
use crate::game::prose::markdown::entity;
use crate::game::prose::rich::{Node, Rich};
use crate::publish::build::{Target, build};
use crate::publish::render::html;
use crate::publish::render::terminal::{self, Style};
use crate::publish::view::EntryView;
use crate::publish::view::book::BookView;

/// The same text in each sort of place that an output treats in its own way.
struct Sources {
    chapter: Rich,
    description: Rich,
    ability: Rich,
    row: Rich,
}

/// The prose is put in a chapter, a description, an ability and a row, and each output is read.
pub fn outputs(prose: &str) {
    // The readers below take these for what the outputs add.
    if [
        "From Other Books",
        "Tale",
        "fen",
        "Eel",
        "UUID",
        "%%9",
        "%%-",
    ]
    .iter()
    .any(|it| prose.contains(it))
    {
        return;
    }
    let analysis = compiled(prose);
    let (data, entries) = (analysis.book.data(), analysis.book.own.entries());
    let mut has_embed = false;
    for chapter in &data.chapters {
        chapter
            .text
            .visit(&mut |node| has_embed |= matches!(node, Node::Embed { .. }));
    }
    if analysis.has_errors() || has_embed {
        return;
    }

    let eel = &entries.adversaries[0];
    let sources = Sources {
        chapter: data.chapters[0].text.clone(),
        description: eel.head.description.clone().unwrap_or_default(),
        ability: eel.abilities[0].text.clone(),
        row: entries.tables[0].rolls.rows[0].text.clone(),
    };
    let targets = [&[Target::Md][..], &EXPORTS].concat();
    let built = build(&analysis, &targets, &|_| {});
    let file = |path: &str| {
        let exported = built.exports.iter().flat_map(|export| &export.files);
        let found = built
            .outputs
            .iter()
            .chain(exported)
            .find(|file| file.path == path);
        String::from_utf8(found.expect(path).bytes.clone()).expect("it is text")
    };

    // With its quotes and dashes as typed. Their setting has a property of its own.
    let page = html::page(&BookView::new(&analysis.book)).expect("it has no theme");
    for source in sources.all() {
        shows(source, Shown::Markdown, &file("fen.md"));
        shows(source, Shown::Html, &page);
        shows(source, Shown::DataPack, &String::from(source.clone()));
        shows(source, Shown::Dependent, &String::from(source.clone()));
    }
    shows(&sources.row, Shown::Roll20, &file("tables.txt"));
    in_homebrewery(&sources, &file("paste.txt"));
    in_obsidian(&sources, &file);
    in_foundry(&sources, &file);
    in_a_terminal(&sources, &analysis);
}

impl Sources {
    fn all(&self) -> [&Rich; 4] {
        [&self.chapter, &self.description, &self.ability, &self.row]
    }
}

fn compiled(prose: &str) -> Analysis {
    let framed = |place: &str| format!("In the {place}.\n\n{prose}\n\nThe end.");
    let [description, ability, row] =
        ["description", "ability", "row"].map(|it| string(&framed(it)));
    let content = format!(
        "[[adversary]]\nname = 'Eel'\ntype = 'creeper'\ndescription = {description}\n\
         [[adversary.ability]]\nname = 'Bite'\ntext = {ability}\n\
         [[table]]\nname = 'Eels'\ndie = 'd6'\nrows.1-6 = {row}\n"
    );
    let chapter = format!("# Tale\n\n{}", framed("chapter"));
    Sample::new(&content, "", &chapter).compiled()
}

#[derive(Clone, Copy, Debug)]
enum Shown {
    Markdown,
    Html,
    /// As any program reads it.
    DataPack,
    /// The data pack, as eemc reads it for a pack that builds on this one.
    Dependent,
    Homebrewery,
    Roll20,
    Terminal,
}

#[track_caller]
fn shows(source: &Rich, form: Shown, output: &str) {
    let reading = match form {
        Shown::Markdown | Shown::DataPack | Shown::Homebrewery => Seen::of_markdown(output),
        Shown::Html => Seen::of_html(output.split("<main>").last().unwrap_or_default()),
        Shown::Dependent => Seen::of_nodes(Rich::from(output.to_owned()).blocks(), str::to_owned),
        Shown::Roll20 => {
            let brackets = output.replace("<%%91%%>", "[").replace("<%%93%%>", "]");
            Seen::of_plain(&brackets.replace("<%%-%%>", "--"))
        }
        Shown::Terminal => Seen::of_plain(output),
    };
    let picture: fn(&str) -> String = match form {
        Shown::Markdown | Shown::Html => |_| String::new(),
        Shown::Homebrewery => |alt| match alt {
            "" => "(Picture)".into(),
            alt => format!("(Picture: {alt})"),
        },
        _ => str::to_owned,
    };

    let with_stress = !matches!(form, Shown::Roll20 | Shown::Terminal);
    let expected = Seen::of_nodes(source.blocks(), picture).spelt(with_stress);
    let found = reading.spelt(with_stress);
    // A link that can hold no label is followed by an arrow, which brings a space of its own.
    let has_arrow = output.contains('→') || output.contains(&entity('→'));
    let is_shown = if has_arrow {
        found.replace(' ', "").contains(&expected.replace(' ', ""))
    } else {
        found.contains(&expected)
    };
    assert!(
        is_shown,
        "{form:?} should show\n{expected}\nbut shows\n{found}\nin\n{output}"
    );
}

fn in_homebrewery(sources: &Sources, brew: &str) {
    let unmarked = |line: &str| match homebrewery_mark(line) {
        Some(mark) => line.replace(mark, "<!-- -->"),
        None => line.replace("#### Eel, continued", ""),
    };
    let lines: Vec<String> = brew.lines().map(unmarked).collect();
    for source in sources.all() {
        // A block that is taller than a column is cut, and a table's header is then repeated.
        let mut nodes = 0;
        source.visit(&mut |_| nodes += 1);
        if nodes < 40 && source.to_plain().len() < 300 {
            shows(source, Shown::Homebrewery, &lines.join("\n"));
        }
    }
}

fn in_obsidian(sources: &Sources, file: &dyn Fn(&str) -> String) {
    static WIKI_LINK: LazyLock<Regex> = LazyLock::new(|| {
        let targets = r"!\[\[(fen-m\.svg)|\[\[(?:From Other Books|Tale)";
        Regex::new(&format!(r"(?:{targets})(?:\\?\|([^\]]*))?\]\]")).expect("it is fixed")
    });
    let unlinked = |text: &str| {
        let link = |link: &Captures<'_>| match link.get(1) {
            Some(_) => "![](picture)".into(),
            None => format!(
                "[{}](note)",
                link[2].chars().map(entity).collect::<String>()
            ),
        };
        WIKI_LINK.replace_all(text, link).into_owned()
    };

    let (adversary, table) = (file("Adversaries/Eel.md"), file("Tables/Eels.md"));
    shows(
        &sources.chapter,
        Shown::Markdown,
        &unlinked(&file("Chapters/Tale.md")),
    );
    let (block, prose) = adversary
        .split_once("\n```\n")
        .expect("it has a stat block");
    shows(&sources.description, Shown::Markdown, &unlinked(prose));

    // Fantasy Statblocks strips the backslash from `\#`, and looks for links in the raw text.
    let (_, ability) = block.rsplit_once("    desc: ").expect("it has an ability");
    let ability: String = serde_json::from_str(ability).expect("the YAML string is also JSON");
    let ability = unlinked(&ability);
    assert!(!ability.contains("\\#"), "{ability}");
    assert_eq!(
        ability.matches('[').count(),
        ability.matches("](").count(),
        "{ability}"
    );
    shows(&sources.ability, Shown::Markdown, &ability);

    // Dice Roller rolls what follows "`dice:", and a `$` in a result is a pattern to it.
    shows(&sources.row, Shown::Markdown, &unlinked(&table));
    let row = table.lines().find_map(|line| line.strip_prefix("| 1-6 | "));
    let result = row
        .and_then(|row| row.strip_suffix(" |"))
        .expect("it has the row");
    assert!(
        !result.contains('$') && !result.contains("`dice:"),
        "{result}"
    );
    shows(&sources.row, Shown::Markdown, &unlinked(result));
}

fn in_foundry(sources: &Sources, file: &dyn Fn(&str) -> String) {
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"@UUID\[[^\]]*\]\{([^}]*)\}").expect("it is fixed"));
    const PAGE: &str = "/pages/0/text/content";
    for (source, path, field) in [
        (&sources.chapter, "journal/chapter-one-md", PAGE),
        (&sources.description, "journal/adversary-eel", PAGE),
        (&sources.ability, "journal/adversary-eel", PAGE),
        (&sources.row, "journal/table-eels", PAGE),
        (&sources.row, "tables/table-eels", "/results/0/description"),
    ] {
        let document = file(&format!("src/{path}.json"));
        let document: Value = serde_json::from_str(&document).expect("it is JSON");
        let html = document
            .pointer(field)
            .and_then(Value::as_str)
            .expect(field);
        let unlinked = LINK.replace_all(html, "<a>$1</a>");
        assert!(
            !unlinked.contains("[["),
            "Foundry would roll part of {html}"
        );
        shows(source, Shown::Html, &unlinked);
    }
}

fn in_a_terminal(sources: &Sources, analysis: &Analysis) {
    let style = Style {
        colour: false,
        width: 1 << 20,
    };
    let mut shown = String::new();
    for entry in analysis.book.own.entries().iter() {
        shown += &terminal::entry(&EntryView::new(entry, &analysis.book), style);
    }
    for source in [&sources.description, &sources.ability, &sources.row] {
        shows(source, Shown::Terminal, &shown);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frame_is_a_sound_pack() {
        assert!(!compiled("[[Bandit]] ![](m.svg) [x](one.md#tale)").has_errors());
    }

    #[test]
    fn known_traps_are_passed() {
        for prose in [
            "Two **[[Bandit]]**s and **a***b*c",
            "Roll a d2:\n\n7. Newt\n8. Toad\n\n3) Boot",
            "It flees to room #3 with 5$'s worth of `[gold]`dice: 1d6",
            "[![crest](m.svg)](#tale), [*the* mill ](one.md)and",
            "[a [trusty] [[Bandit]]](https://a.b)",
        ] {
            assert!(!compiled(prose).has_errors(), "{prose}");
            outputs(prose);
        }
    }
}
