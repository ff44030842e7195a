//! Every name, text and picture of a made-up pack holds a word of its own. The players' edition
//! must have each word that is for players, and no other in any byte of any file.

use std::io::{Cursor, Read};

use base64::Engine;
use proptest::prelude::*;

use crate::common::{MANIFEST, Scratch, seeded};

const TARGETS: &str = "md,html,json,foundry,obsidian,homebrewery,roll20";

struct Maker {
    choices: std::vec::IntoIter<u8>,
    folder: Scratch,
    public: Vec<String>,
    private: Vec<String>,
    /// Names to link to.
    names: Vec<String>,
    toml: String,
}

/// An entry or a part, and whether players get it.
#[derive(Clone)]
struct Thing {
    name: String,
    is_public: bool,
}

impl Maker {
    fn choose(&mut self, count: usize) -> usize {
        usize::from(self.choices.next().expect("there are enough")) % count
    }

    fn word(&mut self, is_public: bool) -> String {
        let number = self.public.len() + self.private.len();
        let letters = number
            .to_string()
            .bytes()
            .map(|it| char::from(it + 49))
            .collect::<String>();
        let word = format!("zq{letters}z");
        let words = if is_public {
            &mut self.public
        } else {
            &mut self.private
        };
        words.push(word.clone());
        word
    }

    fn picture(&mut self, is_public: bool) -> String {
        let word = self.word(is_public);
        self.folder.write(format!("{word}.svg"), svg(&word));
        format!("{word}.svg")
    }

    /// Markdown with a secret in it, and a link that gives no name away.
    fn text(&mut self, is_public: bool) -> String {
        let at = self.choose(self.names.len());
        let link = format!("[[{}|there]]", self.names[at]);
        let (open, hidden) = (self.word(is_public), self.word(false));
        match self.choose(6) {
            0 => format!("{open} {link} <!-- {hidden} -->"),
            1 => format!("{open} {link}\n> [!secret] {hidden} (L1-G)"),
            2 => format!("- {open}\n  > [!secret]\n  > a[^1]\n\n[^1]: {hidden}"),
            3 => format!("> [!note] {open}\n> > [!secret] {hidden}"),
            4 => format!(
                "{open}\n\n> [!secret] {hidden}\n> ![]({})",
                self.picture(false)
            ),
            _ => format!("{open} %%{hidden}%% ![]({})", self.picture(is_public)),
        }
    }

    fn line(&mut self, line: &str) {
        self.toml.extend([line, "\n"]);
    }

    fn prose(&mut self, keys: &str, is_public: bool) {
        for key in keys.split(' ') {
            let text = self.text(is_public);
            self.line(&format!("{key} = {text:?}"));
        }
    }

    /// Starts an entry or a part, which says `gm_only` or not by chance.
    fn start(&mut self, header: &str, by_default: bool, is_in_public: bool) -> Thing {
        let said = [None, Some(true), Some(false), Some(false)][self.choose(4)];
        let is_public = is_in_public && said.map_or(by_default, |gm_only| !gm_only);
        let name = self.word(is_public);
        self.line(&format!("[[{header}]]\nname = '{name}'"));
        if let Some(gm_only) = said {
            self.line(&format!("gm_only = {gm_only}"));
        }
        self.prose("secret", false);
        Thing { name, is_public }
    }

    fn entry(&mut self, kind: &str, lines: &str) -> Thing {
        let by_default = !["adversary", "encounter_table", "location"].contains(&kind);
        let entry = self.start(kind, by_default, true);
        self.prose("description", entry.is_public);
        let picture = self.picture(entry.is_public);
        self.line(&format!("image = '{picture}'\n{lines}"));
        self.names.push(entry.name.clone());
        entry
    }

    fn adversaries(&mut self) -> Thing {
        let stats = "level = 1\nclasses = 'G'\nparley = 1\nattack = 0\ndefense = 0\ndread = 'd6'";
        let hidden = self.word(false);
        self.line(&format!(
            "[[adversary]]\nname = '{hidden}'\ngm_only = true\n{stats}"
        ));
        self.prose("description combat", false);
        let ability = self.word(false);
        self.line(&format!("[[adversary.ability]]\nname = '{ability}'"));
        self.prose("text", false);

        let name = self.word(true);
        self.line(&format!(
            "[[adversary]]\nname = '{name}'\ngm_only = false\nextends = '{hidden}'"
        ));
        let own = self.entry("adversary", stats);
        self.prose("social defeat", own.is_public);
        own
    }

    fn tables(&mut self, foe: &Thing) -> Thing {
        let met = self.entry("encounter_table", "die = 'd2'");
        self.prose("rows.1-2", met.is_public);
        let first = self.entry("table", "die = 'd2'\ncolumns = ['A', 'B']");
        let cells = [(); 3].map(|()| self.text(first.is_public));
        self.line(&format!(
            "rows.1 = {{ cells = {:?}, then = '{}' }}\nrows.2 = [{:?}, '[[{}|one]] (L1-G)']",
            &cells[..2],
            met.name,
            cells[2],
            foe.name
        ));

        let (name, effect) = (self.word(true), self.word(false));
        let hidden = self.word(false);
        self.line(&format!(
            "[[trait_table]]\nname = '{hidden}'\ngm_only = true\ndie = 'd4'\n\
             rows.1-4 = '[{name}] {effect}'\n\
             [[trait_table]]\nname = 'Has {name}'\ndie = 'd4'\nrows.1-4 = '[{name}]'"
        ));
        met
    }

    fn places(&mut self, met: &Thing) -> String {
        let region = self.entry("region", &format!("perilous = '{}'", met.name));
        let yard = self.entry("location", "").name;
        let location = self.entry("location", "");
        let mut last = String::new();
        for _ in 0..3 {
            let area = self.start("location.area", true, location.is_public);
            self.prose("read text", area.is_public);
            self.line("at = [9, 9]");
            if !last.is_empty() {
                let [text, secret] = [(); 2].map(|()| self.text(false));
                self.line(&format!(
                    "exits = [{{ to = '{last}', secret = {secret:?} }}, \
                     {{ to = '{yard}', text = {text:?}, gm_only = true }}]"
                ));
            }
            last = format!("{}#{}", location.name, area.name);
            self.names.push(last.clone());
        }

        let legend = format!(
            "legend = {{ f = {{ terrain = 'forest', region = '{}' }} }}",
            region.name
        );
        let map = self.entry("hex_map", &format!("grid = 'f f'\n{legend}"));
        for at in ["0101", "0201"] {
            self.start("hex_map.hex", true, map.is_public);
            self.line(&format!("at = '{at}'\nlocation = '{}'", location.name));
            self.prose("text", false);
            self.names.push(format!("{}#{at}", map.name));
        }
        last
    }

    fn people(&mut self, foe: &Thing, home: &str) {
        let item = self.entry("item", "type = 'magic'\nslots = 1");
        self.prose("curse", false);
        let stats = format!("stats = '{} (L1-G)'\nhome = '{home}'", foe.name);
        let npc = self.entry("npc", &stats);
        self.prose("wants quirk", npc.is_public);
        self.prose("knows", false);
        let (item, npc) = (item.name, npc.name);
        self.entry(
            "shop",
            &format!("keeper = '{npc}'\nhome = '{home}'\nstock = ['{item}']"),
        );

        let class = self.entry("class", "courage = 13\ndread = 'd6'").name;
        let homeland = self
            .entry("homeland", "proficiencies = ['A']\nequipment = ['B (1)']")
            .name;
        let folk = self
            .entry(
                "folk",
                &format!("size = 'small'\nhomelands = ['{homeland}']"),
            )
            .name;
        let character = self.entry(
            "character",
            &format!(
                "class = '{class}'\nfolk = '{folk}'\nhomeland = '{homeland}'\nlevel = 1\n\
                 equipment = ['{item}']\n\
                 attributes = {{ vim = 2, vigor = 1, knack = 0, knowhow = -1 }}"
            ),
        );
        self.prose("ideal flaw quest", character.is_public);
    }

    /// Its entries show in the book only where they are embedded.
    fn dependency(&mut self) -> String {
        let (open, hidden) = (self.word(true), self.word(false));
        let (title, secret) = (self.word(false), self.word(false));
        self.folder
            .write("base/eem.toml", MANIFEST.replace("fen", "base"));
        self.folder.write(
            "base/a.toml",
            format!(
                "[[condition]]\nname = '{hidden}'\ngm_only = true\n\
                 [[condition]]\nname = '{open}'\nsecret = '{secret}'\n\
                 description = \"[[{hidden}|a]]\\n> [!secret] {title}\""
            ),
        );
        self.names.extend([open.clone(), hidden.clone()]);
        format!("![[{open}]]\n\n![[{hidden}]]")
    }

    fn chapters(&mut self, embeds: &str) {
        let (file, title, heading) = (self.word(false), self.word(false), self.word(false));
        let truth = format!("# {title}\n\n## {heading}\n\n{}", self.text(false));
        self.folder.write(format!("{file}.md"), truth);

        let mut intro = format!("[a]({file}.md#{heading}) [[{title}|b]]\n\n{embeds}\n\n");
        for name in self.names.clone() {
            let embed = if name.contains('#') { "" } else { "!" };
            intro += &format!("{embed}[[{name}|it]]\n\n");
        }
        intro += &self.text(true);
        self.folder.write("intro.md", intro);

        // The made-up entries need not keep the game's rules.
        let relaxed = [
            "homeland-proficiencies",
            "homeland-equipment",
            "folk-options",
        ];
        let relaxed = relaxed.map(|code| format!("{code} = 'allow'\n")).concat();
        self.folder.write(
            "eem.toml",
            format!(
                "{MANIFEST}chapters = ['intro.md', {{ path = '{file}.md', gm_only = true }}]\n\
                 [dependencies]\nbase = {{ path = 'base' }}\n\
                 [lints]\nclass-abilities = 'allow'\nsecret-leak = 'allow'\n{relaxed}"
            ),
        );
    }
}

fn made(choices: Vec<u8>) -> Maker {
    let mut maker = Maker {
        choices: choices.into_iter(),
        folder: Scratch::empty(),
        public: Vec::new(),
        private: Vec::new(),
        names: vec!["Bandit".into()],
        toml: String::new(),
    };
    let embeds = maker.dependency();
    let foe = maker.adversaries();
    let met = maker.tables(&foe);
    let home = maker.places(&met);
    maker.people(&foe, &home);
    maker.chapters(&embeds);
    maker.folder.write("fen.toml", &maker.toml);
    maker
}

fn svg(word: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='90' height='90' id='{word}'/>")
}

/// All the names and bytes of an edition's files, unpacked, in lower case.
fn published(folder: &Scratch, edition: &str) -> String {
    let arguments = [
        "build",
        "--to",
        TARGETS,
        "--edition",
        edition,
        "--out",
        edition,
    ];
    folder.run(&arguments).exits(0);
    let mut all = Vec::new();
    for file in walkdir::WalkDir::new(folder.path(edition)) {
        let path = file.unwrap().into_path();
        if path.is_file() {
            unpack(
                &path.to_string_lossy(),
                &std::fs::read(&path).unwrap(),
                &mut all,
            );
        }
    }
    String::from_utf8_lossy(&all).to_ascii_lowercase()
}

fn unpack(name: &str, bytes: &[u8], all: &mut Vec<u8>) {
    all.extend_from_slice(name.as_bytes());
    if name.ends_with(".zip") {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        for at in 0..zip.len() {
            let (mut file, mut inner) = (zip.by_index(at).unwrap(), Vec::new());
            file.read_to_end(&mut inner).unwrap();
            unpack(
                &file.enclosed_name().unwrap().to_string_lossy(),
                &inner,
                all,
            );
        }
    } else if name.ends_with(".log") {
        // LevelDB's log is not compressed, but each block starts with a header, even within a word.
        all.extend(bytes.chunks(1 << 15).flat_map(|block| block.iter().skip(7)));
    } else {
        assert!(!name.ends_with(".ldb"), "{name} may be compressed");
        all.extend_from_slice(bytes);
        for data in String::from_utf8_lossy(bytes).split(";base64,").skip(1) {
            let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
            let data = data.split(|c| !is_base64(c)).next().unwrap();
            let picture = base64::engine::general_purpose::STANDARD.decode(data);
            unpack("", &picture.unwrap_or_default(), all);
        }
    }
}

/// Those that `text` holds.
fn words_in(text: &str) -> std::collections::HashSet<&str> {
    let word = |(at, _): (usize, &str)| Some(&text[at..at + 3 + text[at + 2..].find('z')?]);
    text.match_indices("zq").filter_map(word).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(4) })]

    #[test]
    fn players_get_their_words_and_no_others(choices in prop::collection::vec(any::<u8>(), 400)) {
        let maker = made(choices);
        let text = published(&maker.folder, "players");
        let found = words_in(&text);
        for word in &maker.private {
            prop_assert!(!found.contains(word.as_str()), "{word} leaks from\n{}", maker.toml);
        }
        for word in &maker.public {
            prop_assert!(found.contains(word.as_str()), "{word} is lost from\n{}", maker.toml);
        }
    }
}

/// So the search above is one that would find them.
#[test]
fn the_full_edition_has_every_word_but_the_comments() {
    let maker = made(vec![1; 400]);
    let text = published(&maker.folder, "full");
    let found = words_in(&text);
    for word in maker.private.iter().chain(&maker.public) {
        assert!(
            found.contains(word.as_str()),
            "{word} is lost from\n{}",
            maker.toml
        );
    }
}
