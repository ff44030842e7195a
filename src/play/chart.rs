//! The page that shows a pack's adversaries among the SRD's.

use minijinja::{Environment, Value, context};

use super::balance::{Measure, Pc, steps};
use crate::base::words::{percent, shortened};
use crate::game::model::pack::About;

/// Tells a chart, which may be replaced, from any other file.
pub const MARK: &str = "<meta name=\"generator\" content=\"eemc balance\">";

/// The width of the longest bar that the scale allows.
const PLOT: f64 = 440.0;

/// `own` are set off from `others`. Those that never attack are listed below the chart.
pub fn page(pack: &About, pc: &Pc, own: &[Measure<'_>], others: &[Measure<'_>]) -> String {
    let all = own
        .iter()
        .map(|one| (one, true))
        .chain(others.iter().map(|one| (one, false)));
    let mut bars: Vec<_> = all
        .filter_map(|(one, is_own)| Some((one.dread_per_round?, one, is_own)))
        .collect();
    bars.sort_by_key(|bar| std::cmp::Reverse(steps(bar.0)));
    let most = bars.first().map_or(1.0, |bar| bar.0.max(1.0));
    let sizes = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = sizes
        .into_iter()
        .find(|step| most <= *step as f64 * 8.0)
        .unwrap_or(u64::MAX);
    let last_tick = (most / step as f64).ceil();
    let x = |dread: f64| format!("{:.1}", dread.max(0.0) / (last_tick * step as f64) * PLOT);
    let ticks: Vec<Value> = (0..=last_tick as u64)
        .map(|tick| context! { label => tick * step, x => x((tick * step) as f64) })
        .collect();
    let bar = |(dread, one, is_own): &(f64, &Measure<'_>, bool)| {
        let hits = || one.hits_to_defeat.iter().map(|cell| cell.hits);
        let hits = match (hits().flatten().min(), hits().flatten().max()) {
            (Some(least), _) if hits().any(|hits| hits.is_none()) => format!("{least}+"),
            (Some(least), Some(most)) if least < most => format!("{least}–{most}"),
            (least, _) => least.map_or("–".into(), |hits| hits.to_string()),
        };
        context! {
            name => one.name, label => shortened(one.name, 24), own => *is_own,
            width => x(*dread), hits,
            dread => format!("{dread:.2}"), hit_chance => one.hit_chance.map(percent),
            risked => one.counterattack_dread_risked.map(|dread| format!("{dread:.2}")),
        }
    };
    let idle = own.iter().filter(|one| one.dread_per_round.is_none());
    let variables = context! {
        title => pack.name.as_str(), credit => pack.credit.as_str(),
        notice => pack.notice.as_deref(),
        pc => pc.to_string(),
        bars => bars.iter().map(bar).collect::<Vec<_>>(), ticks,
        has_others => !others.is_empty(),
        idle => idle.map(|one| one.name.to_owned()).collect::<Vec<_>>(),
    };
    let template = include_str!("../../templates/balance.html");
    Environment::new()
        .render_named_str("balance.html", template, variables)
        .expect("the chart is tested")
        + "\n"
}
