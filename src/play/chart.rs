//! The page that shows a pack's adversaries among the SRD's.

use minijinja::{Value, context};

use super::balance::Measure;
use super::fight::telling::whole_percent;
use super::standing::YARDSTICK_LEVEL;
use super::{frame, telling};
use crate::game::model::pack::About;
use crate::game::value::keyword::AdversaryClass;

/// Tells a chart, which may be replaced, from any other file.
pub const MARK: &str = "<meta name=\"generator\" content=\"eemc balance\">";

/// `own` are set off from `others`. Those that cannot be fought are listed below the chart.
pub fn page(
    pack: &About,
    assumptions: Vec<String>,
    own: &[Measure<'_>],
    others: &[Measure<'_>],
) -> String {
    let mut all: Vec<_> = own.iter().map(|one| (one, true)).collect();
    all.extend(others.iter().map(|one| (one, false)));
    all.sort_by_key(|(one, _)| {
        std::cmp::Reverse(one.standing.fight.as_ref().map(|fight| fight.danger()))
    });
    let bars = all.iter().filter_map(|(one, is_own)| bar(one, *is_own));

    let idle = own.iter().filter(|one| one.standing.fight.is_none());
    let variables = context! {
        title => format!("Balance of {}", pack.name),
        pack => pack.name.as_str(),
        assumptions,
        level => YARDSTICK_LEVEL,
        bars => bars.collect::<Vec<_>>(),
        has_others => !others.is_empty(),
        idle => idle.map(|one| one.name.to_owned()).collect::<Vec<_>>(),
    };
    frame::render(
        include_str!("../../templates/balance.html"),
        pack,
        variables,
    )
}

/// Every figure is for the Level and Class at which it fought.
fn bar(measure: &Measure<'_>, is_own: bool) -> Option<Value> {
    let fight = measure.standing.fight.as_ref()?;
    let is_fought = |class: AdversaryClass| class == fight.class;
    let threat = measure.classes.iter().find(|one| is_fought(one.class))?;
    let mut cells = measure.hits_to_defeat.iter();
    let toughness = cells.find(|cell| cell.level == fight.level && is_fought(cell.class));

    let dread = |dread: Option<f64>| dread.map(|dread| format!("{dread:.2}"));
    let forecast = &fight.forecast;
    Some(context! {
        name => measure.name,
        tag => format!("L{}-{}", fight.level, fight.class.letter()),
        own => is_own,
        width => format!("{:.1}", forecast.courage_lost_share * 100.0),
        lost => whole_percent(forecast.courage_lost_share),
        wins => whole_percent(forecast.win_share),
        verdict => forecast.verdict.word(),
        dread => dread(threat.threat.dread_per_round),
        total_dread => dread(threat.threat.total_dread_per_round),
        attacks => toughness.map_or("–".into(), telling::attacks),
        not_modelled => fight.gaps.not_modelled.clone(),
    })
}
