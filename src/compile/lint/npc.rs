use super::Linter;
use super::level_tags::{self, LEVEL_TAG_FORMAT};
use crate::base::words::quoted;
use crate::compile::parse::kinds::npc as source;
use crate::compile::resolve::npc::tag;
use crate::game::model::npc::Npc;
use crate::game::value::range::Levels;

pub fn check(source: &source::Npc, npc: &Npc, linter: &mut Linter<'_>) {
    let Some(stats) = source.stats.get() else {
        return;
    };
    let Some(tag) = tag(stats) else {
        let message = format!("{} does not end in a level tag", quoted(&stats.whole.value));
        let help = "Name an adversary, then its Level and Class in parentheses: \"Bandit (L2-B)\".";
        return linter.report(LEVEL_TAG_FORMAT.at(stats.whole.span, message, help));
    };

    if let Err(flaw) = &tag.value {
        linter.report(level_tags::flawed(flaw, "this", tag.span));
    }
    if let Some(mention) = &npc.stats {
        level_tags::check_fit(mention, tag.span, linter);
        level_tags::check_limit(Levels::only(mention.level), tag.span, linter);
    }
}
