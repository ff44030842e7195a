//! The frame of the pages that draw a result.

use minijinja::{Environment, Value, context};

use crate::game::model::pack::About;

/// Fills a template that extends `frame.html`. An author's text is escaped there.
pub fn render(template: &str, pack: &About, variables: Value) -> String {
    let mut environment = Environment::new();
    environment
        .add_template("frame.html", include_str!("../../templates/chart.html"))
        .expect("the frame is tested");
    let variables = context! {
        credit => pack.credit.as_str(),
        notice => pack.notice.as_deref(),
        page => variables,
    };
    let page = environment.render_named_str("page.html", template, variables);
    page.expect("each page is tested") + "\n"
}
