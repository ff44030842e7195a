//! What makes the HTML a GM's screen: its styles, its script, and the data that the script plays
//! from. The script knows no rule of the game. Each comes to it from here, as numbers.

mod data;
pub mod dice;
pub mod rolls;
mod script;
mod style;

use serde::Serialize;

pub use script::script;
pub use style::style;

/// JSON that can stand in a script, or in an attribute between single quotes.
pub fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("every key is a string or a number");
    if !json.contains(['<', '>', '&', '\'']) {
        return json;
    }
    json.replace('<', "\\u003c")
        .replace('>', "\\u003e")
        .replace('&', "\\u0026")
        .replace('\'', "\\u0027")
}
