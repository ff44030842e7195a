//! Reads a built data pack, which may have been edited or made by another program.

use std::sync::LazyLock;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::base::limits;
use crate::base::words::{printable, quoted, shortened};
use crate::game::model::Entry;
use crate::game::model::pack::{DataPack, FORMAT};
use crate::game::value::id::slug;

pub fn schema() -> Schema {
    SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<DataPack>()
}

/// An error completes the sentence "The file …".
pub fn read(bytes: &[u8]) -> Result<DataPack, String> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let json: Value = serde_json::from_str(&text).map_err(|error| {
        format!(
            "is not a data pack: its JSON breaks off at line {}",
            error.line()
        )
    })?;
    match json.get("format").and_then(Value::as_u64) {
        None | Some(0) => return Err("is not a data pack: it has no `format`".into()),
        Some(format) if format > FORMAT.into() => {
            return Err(format!(
                "has format {format}, and needs a newer eemc: this one reads up to format {FORMAT}"
            ));
        }
        Some(_) => {}
    }
    check_shape(&json)?;
    let pack: DataPack =
        serde_json::from_value(json).map_err(|error| damaged(&printable(&error.to_string())))?;
    check_meaning(&pack).map_err(|what| damaged(&what))?;
    Ok(pack)
}

fn damaged(what: &str) -> String {
    format!("is a damaged data pack: {}", shortened(what, 200))
}

/// The schema finds the place of a fault, which the JSON reader alone cannot.
fn check_shape(json: &Value) -> Result<(), String> {
    static VALIDATOR: LazyLock<jsonschema::Validator> = LazyLock::new(|| {
        jsonschema::options()
            .offline()
            .build(schema().as_value())
            .expect("the generated schema is valid")
    });
    let Err(error) = VALIDATOR.validate(json) else {
        return Ok(());
    };
    let place = match error.instance_path().as_str() {
        "" => "it".to_owned(),
        path => quoted(&path[1..]),
    };
    Err(damaged(&match error.kind() {
        jsonschema::error::ValidationErrorKind::Required { property } => {
            format!("{place} has no {property}")
        }
        _ => format!(
            "{place} cannot be {}",
            quoted(&error.instance().to_string())
        ),
    }))
}

/// What later steps rely on, and a schema cannot say.
fn check_meaning(data: &DataPack) -> Result<(), String> {
    if semver::Version::parse(&data.pack.version).is_err() || slug(&data.pack.id) != data.pack.id {
        return Err("its id or version is not well formed".into());
    }
    for entry in data.entries.iter() {
        let (id, adversary) = (entry.id(), entry.as_adversary());
        let abilities = adversary
            .into_iter()
            .flat_map(|adversary| &adversary.abilities);
        let mut tables = abilities
            .flat_map(|ability| &ability.tables)
            .chain(entry.as_table().map(|table| &table.rolls));
        let is_sound = id.pack() == data.pack.id
            && id.kind() == Some(entry.kind())
            && slug(id.slug()) == id.slug()
            && id.part().is_none()
            && !entry.name().contains(char::is_control)
            && has_sound_parts(entry)
            && has_sound_numbers(entry)
            && tables.all(|table| {
                table.die.ways().is_some()
                    && table.picks <= limits::DICE_COUNT
                    && table.columns.len() <= limits::COLUMNS
                    && table.has_sound_columns()
            })
            && adversary.is_none_or(|adversary| {
                (0..=limits::NUMBER / limits::LEVEL).contains(&adversary.courage_per_level)
                    && adversary.level.is_none_or(|levels| {
                        levels.min >= -limits::LEVEL && levels.max <= limits::LEVEL
                    })
            });
        if !is_sound {
            return Err(format!(
                "{} has an id, name or number that no pack can have",
                quoted(id.as_str())
            ));
        }
    }
    Ok(())
}

/// A part's slug becomes an anchor.
fn has_sound_parts(entry: Entry<'_>) -> bool {
    if let Entry::Location(location) = entry
        && location
            .areas
            .iter()
            .any(|area| area.id.entry() != *entry.id())
    {
        return false;
    }
    if let Entry::HexMap(map) = entry
        && (map.hexes.iter()).any(|hex| hex.id != entry.id().with_part(&hex.at.to_string()))
    {
        return false;
    }
    entry.parts().iter().all(|part| {
        let has_control =
            part.name.contains(char::is_control) || part.key.contains(char::is_control);
        !part.slug.is_empty() && slug(part.slug) == part.slug && !has_control
    })
}

fn has_sound_numbers(entry: Entry<'_>) -> bool {
    let Entry::Character(pc) = entry else {
        return true;
    };
    let stats = [pc.level, pc.courage, pc.attack, pc.defense, pc.block];
    let mut numbers = stats.iter().chain(pc.skills.values());
    // Courage is the sum of two numbers.
    numbers.all(|number| number.unsigned_abs() <= 2 * limits::NUMBER.unsigned_abs())
}
