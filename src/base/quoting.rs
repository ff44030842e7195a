//! Text as TOML. Whatever writes a string or a key into an author's file asks here.

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

/// A string on one line.
pub fn string(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// A string that takes as many lines as the text has.
pub fn prose(text: &str) -> String {
    if !text.contains('\n') {
        return string(text);
    }
    TomlStringBuilder::new(text).as_ml_basic().to_toml_value()
}

/// One part of a key, in quotes only if it needs them.
pub fn key(text: &str) -> String {
    let builder = TomlKeyBuilder::new(text);
    let key = builder.as_unquoted().unwrap_or(builder.as_basic());
    key.to_toml_key()
}

/// Words as they must be typed between these quotes, or between none.
pub fn between(text: &str, quotes: &str) -> String {
    match quotes {
        "" => text.into(),
        // Single quotes have no escapes, and names are compared without their apostrophes.
        "'" | "'''" if text.contains(quotes) => text.replace('\'', "’"),
        "'" | "'''" => text.into(),
        _ => {
            let whole = string(text);
            whole[1..whole.len() - 1].into()
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_is_read_back(text in "[a-b\"'\\\\\n\r\t .#é\u{0}\u{1b}\u{7f}]{0,12}") {
            let values = [string(&text), prose(&text), format!("\"{}\"", between(&text, "\""))];
            for value in values {
                let table: toml::Table = format!("{} = {value}", key(&text)).parse().unwrap();
                prop_assert_eq!(table[&text].as_str(), Some(text.as_str()));
            }
        }
    }
}
