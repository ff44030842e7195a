//! A hex map, as the page paints on it.

use super::places::Place;

messages! {
    pub struct MapView {
        /// The map as the book prints it.
        pub svg: String,
        /// In the units of the SVG's `viewBox`, which starts at 0, 0.
        pub width: f64,
        pub height: f64,
        /// Both are 0 while the map has no grid that can be read.
        pub columns: usize,
        pub rows: usize,
        /// Row by row.
        pub hexes: Vec<MapHex>,
        /// The legend's letters, and then one for each terrain that it lacks.
        pub brushes: Vec<Brush>,
    }

    pub struct MapHex {
        /// "0302"
        pub at: String,
        /// The `points` of a polygon.
        pub outline: String,
        /// Its number, terrain, region and name.
        pub label: String,
        /// Its record, if it has one.
        pub keyed: Option<Place>,
    }

    pub struct Brush {
        pub letter: String,
        pub label: String,
        /// One hex of it.
        pub svg: String,
    }
}
